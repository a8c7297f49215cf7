//! The audit queue, its labels and what they add up to.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use api::Language;
use api::mtm::{AuditLabel, AuditQueue, AuditSummary, OUR_SCORER, Subset};
use sqlx::AnyConnection;
use tracks::mtm::audit::Audited;
use tracks::mtm::board::{Member, Results};

use super::banks::Suite;
use crate::db::reserve_ids;
use crate::{Action, Engine, Error, Result, Viewer, blocking};

/// One in this many of the rows that are not flagged is audited too.
const SAMPLING: u64 = 50;

fn scramble(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What one annotator may audit.
struct Remit<'a> {
    user: i64,
    languages: Vec<Language>,
    members: Vec<Member<'a>>,
    suite: &'a Suite,
}

impl Remit<'_> {
    fn subset(&self, (system, scoring): Member, place: usize) -> Option<Subset> {
        let (bank, marks) = (&self.suite.scorer.bank, scoring.marks[place]);
        match &bank.instances[place] {
            instance if !marks.answered || !self.languages.contains(&instance.triplet.response) => None,
            instance if marks.is_flagged(bank.family(instance)) => Some(Subset::Flagged),
            _ => scramble((system.submission, place)).is_multiple_of(SAMPLING).then_some(Subset::Random),
        }
    }

    fn find(&self, submission: i64, item_id: &str) -> Result<(Member<'_>, usize, Subset)> {
        let member = self.members.iter().find(|(system, _)| system.submission == Some(submission));
        let found = member
            .zip(self.suite.scorer.ids.place(item_id))
            .and_then(|(&member, place)| Some((member, place, self.subset(member, place)?)));
        found.ok_or_else(|| Error::not_found("such row in your audit queue"))
    }
}

pub(super) async fn put(
    transaction: &mut AnyConnection,
    suite: i64,
    subject: &str,
    by: Option<(i64, i64)>,
    row: &Audited,
) -> Result<()> {
    let id = reserve_ids(transaction, "mtm_audits", 1).await?;
    sqlx::query(
        "INSERT INTO mtm_audits (id, suite_id, subject, submission_id, user_id, record) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (suite_id, subject) DO UPDATE SET user_id = $5, record = $6",
    )
    .bind(id)
    .bind(suite)
    .bind(subject)
    .bind(by.map(|(submission, _)| submission))
    .bind(by.map(|(_, user)| user))
    .bind(serde_json::to_string(row)?)
    .execute(transaction)
    .await?;
    Ok(())
}

impl Engine {
    async fn remit<'a>(&self, viewer: &Viewer, suite: &'a Suite, results: &'a Results) -> Result<Remit<'a>> {
        let (user, languages) = (viewer.account()?, self.audited_languages(viewer).await?);
        let is_own = |system: &&tracks::mtm::board::System| {
            system.owner.as_ref() == Some(&user.name) && !viewer.may(Action::Administer)
        };
        if languages.is_empty() {
            return Err(Error::Forbidden("only annotators audit; the host appoints them"));
        } else if results.systems.iter().any(|system| is_own(&system)) {
            viewer.require(Action::SeeVerdicts(suite.labels))?;
        }
        let systems = results.systems.iter().filter(|system| !system.is_reference && !is_own(system));
        let members = systems.filter_map(|system| Some((system, system.scoring(Some(OUR_SCORER))?))).collect();
        Ok(Remit { user: user.id, languages, members, suite })
    }

    /// Each with its submission and its annotator, oldest first.
    async fn audited(&self, suite: &Suite) -> Result<Vec<(Option<i64>, Option<i64>, Audited)>> {
        let rows =
            sqlx::query_as("SELECT submission_id, user_id, record FROM mtm_audits WHERE suite_id = $1 ORDER BY id")
                .bind(suite.id);
        let rows: Vec<(Option<i64>, Option<i64>, String)> = rows.fetch_all(&self.db).await?;
        rows.into_iter()
            .map(|(submission, user, record)| Ok((submission, user, serde_json::from_str(&record)?)))
            .collect()
    }

    /// The next row after `skipped` others, or else the one that the annotator returns to.
    pub async fn mtm_audit_queue(
        &self,
        viewer: &Viewer,
        suite: &str,
        skipped: usize,
        back_to: Option<(i64, &str)>,
    ) -> Result<AuditQueue> {
        let suite = self.mtm_suite(Some(suite)).await?;
        let counted = self.mtm_counted(&suite).await?;
        let (remit, audited) = (self.remit(viewer, &suite, &counted.results).await?, self.audited(&suite).await?);
        let done: HashSet<_> = audited.iter().map(|(submission, _, row)| (*submission, row.place)).collect();
        let rows = remit.members.iter().flat_map(|&member| (0..member.1.marks.len()).map(move |place| (member, place)));
        let open = rows.filter(|&(member, place)| {
            remit.subset(member, place).is_some() && !done.contains(&(member.0.submission, place))
        });
        // Each annotator has an order of their own, so that two seldom take the same row.
        let mut open = Vec::from_iter(
            open.map(|(member, place)| (scramble((remit.user, member.0.submission, place)), member, place)),
        );
        let label = |(submission, _, row): &(Option<i64>, _, Audited)| {
            let ([sc, lc, cc], item_id) =
                (row.by_person.map(|label| label == Some(true)), suite.scorer.bank.instances[row.place].id.clone());
            AuditLabel { submission: submission.unwrap_or_default(), item_id, sc, lc, cc }
        };
        let own = Vec::from_iter(audited.iter().filter(|row| row.1 == Some(remit.user)).map(label));
        let position = own.iter().position(|label| Some((label.submission, label.item_id.as_str())) == back_to);
        let (waiting, earlier) = (open.len(), &own[..position.unwrap_or(own.len())]);
        let next = match position.map(|position| &own[position]) {
            Some(label) => {
                Some(remit.find(label.submission, &label.item_id).map(|(member, place, _)| (member, place))?)
            }
            None => (waiting > 0)
                .then(|| *open.select_nth_unstable_by_key(skipped % waiting, |row| row.0).1)
                .map(|(_, member, place)| (member, place)),
        };
        let mut row = None;
        if let Some((member, place)) = next {
            row = self
                .exchanges(&suite, member, &[place])
                .await?
                .pop()
                .map(|row| api::mtm::Exchange { system: None, ..row });
        }
        Ok(AuditQueue {
            waiting,
            done: own.len(),
            row,
            label: position.map(|position| own[position].clone()),
            previous: earlier.iter().rfind(|label| remit.find(label.submission, &label.item_id).is_ok()).cloned(),
        })
    }

    pub async fn mtm_audit_label(&self, viewer: &Viewer, suite: &str, label: &AuditLabel) -> Result<()> {
        let suite = self.mtm_suite(Some(suite)).await?;
        let counted = self.mtm_counted(&suite).await?;
        let remit = self.remit(viewer, &suite, &counted.results).await?;
        let ((_, scoring), place, subset) = remit.find(label.submission, &label.item_id)?;
        let (scorer, by_person) = (scoring.scorer.clone(), [label.sc, label.lc, label.cc].map(Some));
        let row =
            Audited { place, subset, scorer, by_scorer: scoring.marks[place].labels(), by_person, imported: None };
        let mut transaction = self.db.begin().await?;
        put(
            &mut transaction,
            suite.id,
            &format!("{} {place}", label.submission),
            Some((label.submission, remit.user)),
            &row,
        )
        .await?;
        Ok(transaction.commit().await?)
    }

    pub async fn mtm_audit(&self, suite: Option<&str>) -> Result<AuditSummary> {
        let suite = self.mtm_suite(suite).await?;
        let (counted, audited) = (self.mtm_counted(&suite).await?, self.audited(&suite).await?);
        blocking(move || {
            counted.results.audit(&Vec::from_iter(audited.into_iter().map(|(submission, _, row)| (submission, row))))
        })
        .await
    }
}
