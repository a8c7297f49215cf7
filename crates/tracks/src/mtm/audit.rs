//! How far people agree with the scorers, and what their changes would do to the scores.

use std::collections::{BTreeMap, HashMap};

use api::Origin;
use api::mtm::{Agreement, AuditSummary, AuditedSystem, Family, OUR_SCORER, Subset};
use serde::{Deserialize, Serialize};

use super::board::{IMPORTED_SUFFIX, Results, Scoring, System};
use super::marks::Marks;
use super::scorer::RULES;
use super::tally::{Tally, tallies};

/// SC, LC and CC.
pub type Labels = [Option<bool>; 3];

#[derive(Serialize, Deserialize)]
pub struct Audited {
    pub place: usize,
    pub subset: Subset,
    pub scorer: String,
    pub by_scorer: Labels,
    pub by_person: Labels,
    /// The model and its response, for a row of the authors'.
    pub imported: Option<(String, String)>,
}

impl Marks {
    pub fn labels(self) -> Labels {
        [self.sc, Some(self.lc), Some(self.cc)]
    }
}

fn differ(scorer: Labels, person: Labels) -> bool {
    scorer.into_iter().zip(person).any(|(a, b)| a.zip(b).is_some_and(|(a, b)| a != b))
}

impl Results {
    /// Each row comes with its submission, unless it is imported.
    pub fn audit(&self, rows: &[(Option<i64>, Audited)]) -> AuditSummary {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        let (mut of_submission, mut of_model) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (submission, row) in rows {
            let mut add = |scorer, labels| {
                groups.entry((row.imported.is_some(), row.subset == Subset::Random, scorer)).or_default().push((
                    row.place,
                    labels,
                    row.by_person,
                ))
            };
            add(row.scorer.as_str(), row.by_scorer);
            if let Some((model, response)) = &row.imported {
                add(RULES, self.scorer.score(row.place, response).marks.labels());
                of_model.entry(model.to_lowercase()).or_default().push(row);
            }
            of_submission.entry(*submission).or_default().push(row);
        }
        let agreement = |((is_imported, is_random, scorer), rows): ((bool, bool, &str), Vec<_>)| {
            let (origin, subset) = (
                if is_imported { Origin::Imported } else { Origin::Graded },
                if is_random { Subset::Random } else { Subset::Flagged },
            );
            self.agreement(origin, subset, scorer, &rows)
        };
        let audited = |system: &System| {
            let theirs = of_model.get(&system.name.trim_end_matches(IMPORTED_SUFFIX).to_lowercase());
            [
                (None, theirs.filter(|_| system.origin == Origin::Imported)),
                (Some(OUR_SCORER), of_submission.get(&system.submission)),
            ]
            .map(|(scorer, rows)| self.before_and_after(system, scorer, rows?))
        };
        AuditSummary {
            suite: self.bank.suite.clone(),
            agreement: groups.into_iter().map(agreement).collect(),
            systems: self.systems.iter().flat_map(audited).flatten().collect(),
        }
    }

    fn agreement(&self, origin: Origin, subset: Subset, scorer: &str, rows: &[(usize, Labels, Labels)]) -> Agreement {
        let (bank, sample) = (&self.scorer.bank, self.sample(None));
        let share = |value: &dyn Fn(Family, Labels, Labels) -> Option<bool>| {
            let values = rows.iter().filter_map(|&(place, scorer, person)| {
                Some((place, value(bank.family(&bank.instances[place]), scorer, person)?))
            });
            let values = Vec::from_iter(values);
            api::Estimate {
                n: values.len(),
                ..sample.estimate(sample.mean(&Tally::sparse(bank.instances.len(), &values), |_| true).as_ref())
            }
        };
        let is_judged = rows.iter().all(|(_, [sc, ..], _)| sc.is_some());
        let agree = |at: usize, scorer: Labels, person: Labels| Some(scorer[at]? == person[at]?);
        Agreement {
            origin,
            subset,
            scorer: scorer.into(),
            rows: rows.len(),
            sc: share(&|_, scorer, person| agree(0, scorer, person).filter(|_| is_judged)),
            family_b_sc: share(&|family, scorer, person| agree(0, scorer, person).filter(|_| family == Family::B)),
            lc: share(&|_, scorer, person| agree(1, scorer, person)),
            cc: share(&|_, scorer, person| agree(2, scorer, person)),
            adjudication_rate: share(&|_, scorer, person| Some(differ(scorer, person))),
        }
    }

    fn before_and_after(&self, system: &System, scorer: Option<&str>, rows: &[&Audited]) -> Option<AuditedSystem> {
        let Scoring { scorer, marks } = system.scoring(scorer)?;
        let mut after = marks.clone();
        for &&Audited { place, by_person: [sc, lc, cc], .. } in rows {
            let own = marks[place];
            after[place] = Marks { sc: sc.or(own.sc), lc: lc.unwrap_or(own.lc), cc: cc.unwrap_or(own.cc), ..own };
        }
        let scores = |marks| self.sample(None).scores(&tallies(&[marks]), |_| true);
        Some(AuditedSystem {
            system: system.name.clone(),
            scorer: scorer.clone(),
            audited: rows.len(),
            changed: rows.iter().filter(|row| differ(marks[row.place].labels(), row.by_person)).count(),
            before: scores(marks),
            after: scores(&after),
        })
    }
}
