//! Has the host's judge score what rules cannot. Each verdict is paid for once.

use std::collections::HashMap;

use agent::Fault;
use agent::mtm::{Case, ruling};
use futures::{StreamExt, stream};
use sqlx::AssertSqlSafe;
use tracks::mtm::bank::Instance;
use tracks::mtm::marks::Marks;
use tracks::mtm::scorer::{RULES, without_thinking};

use super::banks::Suite;
use crate::blobs::hash;
use crate::db::storable;
use crate::{Engine, Report, Result};

const CALLS_AT_ONCE: usize = 8;
/// A pass ends once failures outnumber verdicts by this many.
const PATIENCE: usize = 16;
const KEYS_A_QUERY: usize = 500;

fn case<'a>(instance: &'a Instance, response: &'a str) -> Case<'a> {
    Case {
        text: &instance.content,
        question: &instance.question,
        reference: &instance.gold,
        response: without_thinking(response),
    }
}

/// What a verdict is cached under.
pub(super) fn question(judge: &str, instance: &Instance, response: &str) -> String {
    hash(&serde_json::to_vec(&(judge, case(instance, response).messages())).expect("plain data"))
}

pub(super) fn judge_in(scorer: &str) -> Option<&str> {
    scorer.strip_prefix(RULES)?.strip_prefix(" + ")
}

impl Engine {
    pub(super) fn judged_name(&self) -> Option<String> {
        self.config.judge.as_ref().map(|judge| format!("{RULES} + {}", judge.name()))
    }

    /// The judge is part of it only where the bank needs one.
    pub(super) fn scorer_name(&self, suite: &Suite) -> String {
        let bank = &suite.scorer.bank;
        self.judged_name()
            .filter(|_| bank.instances.iter().any(|instance| bank.needs_judge(instance)))
            .unwrap_or(RULES.into())
    }

    pub(super) async fn judgements(&self, questions: &[&String]) -> Result<HashMap<String, (bool, String)>> {
        let mut found = HashMap::new();
        for hashes in questions.chunks(KEYS_A_QUERY) {
            let hashes = Vec::from_iter(hashes.iter().map(|hash| format!("'{hash}'"))).join(", ");
            let query = format!("SELECT question, correct, reason FROM mtm_judgements WHERE question IN ({hashes})");
            let rows: Vec<(String, i64, String)> = sqlx::query_as(AssertSqlSafe(query)).fetch_all(&self.db).await?;
            found.extend(rows.into_iter().map(|(question, correct, reason)| (question, (correct == 1, reason))));
        }
        Ok(found)
    }

    /// Fills in SC where it can, and says why not where it cannot.
    pub(super) async fn ask_judge(
        &self,
        suite: &Suite,
        texts: &[Option<String>],
        marks: &mut [Marks],
        report: &Report,
    ) -> Result<Option<String>> {
        let (Some(judge), instances) = (&self.config.judge, &suite.scorer.bank.instances) else { return Ok(None) };
        let open = (0..marks.len())
            .filter(|&place| marks[place].sc.is_none())
            .filter_map(|place| Some((place, texts[place].as_deref()?)));
        let open =
            Vec::from_iter(open.map(|(place, text)| (question(judge.name(), &instances[place], text), place, text)));
        let mut known = self.judgements(&Vec::from_iter(open.iter().map(|row| &row.0))).await?;
        let asked: HashMap<_, _> =
            open.iter().filter(|row| !known.contains_key(&row.0)).map(|row| (&row.0, row)).collect();
        let calls = Vec::from_iter(asked.into_values().map(|(question, place, text)| async move {
            (
                question,
                judge.reply(&case(&instances[*place], text)).await.and_then(|reply| ruling(without_thinking(&reply))),
            )
        }));
        let (total, mut given, mut failed, mut problem) = (calls.len(), 0, 0, None);
        let mut calls = stream::iter(calls).buffer_unordered(CALLS_AT_ONCE);
        while let Some((question, ruled)) = calls.next().await {
            match ruled {
                Ok((correct, reason)) => {
                    // Another process may have asked meanwhile, and the first verdict stands.
                    let stored: i64 = sqlx::query_scalar(
                        "INSERT INTO mtm_judgements (question, correct, reason) VALUES ($1, $2, $3)
                         ON CONFLICT (question) DO UPDATE SET correct = mtm_judgements.correct RETURNING correct",
                    )
                    .bind(question)
                    .bind(i64::from(correct))
                    .bind(storable(&reason))
                    .fetch_one(&self.db)
                    .await?;
                    known.insert(question.clone(), (stored == 1, reason));
                    given += 1;
                }
                Err(fault) => {
                    (failed, problem) = (failed + 1, Some(format!("the judge failed: {fault}")));
                    if matches!(fault, Fault::Fatal(_)) || failed >= given + PATIENCE {
                        break;
                    }
                }
            }
            if given % 50 == 0 {
                report(&format!("Judged {given} of {total}"));
            }
        }
        drop(calls);
        open.iter().for_each(|(question, place, _)| marks[*place].sc = known.get(question).map(|verdict| verdict.0));
        Ok(problem)
    }
}
