//! `run mtm`: asks a model every prompt that it has not answered yet, and submits all its answers.

use std::collections::HashSet;
use std::fs;
use std::io::Write;

use agent::{Client, Fault};
use anyhow::{Context, Result, bail, ensure};
use api::mtm::Prompt;
use api::{Message, Speaker};
use futures::{StreamExt, stream};
use serde_json::{Value, json};

use crate::cli::Globals;
use crate::cli::output::Output;
use crate::cli::run::{BYTES_A_TOKEN, Run};
use crate::cli::serve::stop_on_signal;
use crate::cli::site::Site;

/// So many failures before any answer mean that the request itself is wrong.
const PATIENCE: usize = 16;
const KEPT: &str = "What is answered is kept; the same command goes on from there.";

/// A file of responses that grows by a line with each answer.
struct Draft {
    file: fs::File,
    lines: String,
    answered: HashSet<String>,
}

impl Draft {
    fn open(globals: &Globals, maker: &str) -> Result<Self> {
        fs::create_dir_all(globals.drafts())?;
        let path = globals.drafts().join(format!("mtm-{}.jsonl", blake3::hash(maker.as_bytes()).to_hex()));
        let mut file = fs::File::options().create(true).append(true).open(&path)?;
        file.try_lock().ok().context("the same run is already going on")?;
        // A kill may have cut the last line short.
        file.write_all(b"\n")?;
        let mut draft = Self { file, lines: String::new(), answered: HashSet::new() };
        fs::read(path)?
            .split(|byte| *byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .for_each(|row| draft.note(&row));
        Ok(draft)
    }

    fn note(&mut self, row: &Value) {
        self.answered.extend(row["item_id"].as_str().map(String::from));
        self.lines += &format!("{row}\n");
    }

    fn add(&mut self, row: Value) -> Result<()> {
        self.note(&row);
        Ok(self.file.write_all(format!("{row}\n").as_bytes())?)
    }
}

pub async fn run(options: Run, globals: &Globals, output: &Output) -> Result<()> {
    let Run { suite, task, language, model, .. } = &options;
    options.refuse_ml2b_choices()?;
    let (site, system) = (Site::open_as_member(globals).await?.with_bank(Some(suite)).await?, options.system());
    site.check_system(&system).await?;
    let prompts = site.prompts(suite).await?;
    let names = |prompt: &Prompt, name: &str| {
        [&prompt.core_id, &prompt.family.to_string()].iter().any(|own| own.eq_ignore_ascii_case(name))
    };
    if let Some(unknown) = task.iter().find(|name| !prompts.iter().any(|prompt| names(prompt, name))) {
        bail!("{suite} has no base item or family {unknown:?}");
    }
    let is_chosen = |prompt: &&Prompt| {
        (task.is_empty() || task.iter().any(|name| names(prompt, name)))
            && (language.is_empty() || language.contains(&prompt.triplet.response))
    };
    ensure!(
        prompts.iter().any(|prompt| is_chosen(&prompt)),
        "no prompt of {suite} asks for a response in those languages"
    );
    let settings = (&model.model, model.max_tokens, model.temperature, &model.extra);
    let mut draft = Draft::open(globals, &format!("{:?} {system} {settings:?} {}", globals.server(), json!(prompts)))?;
    let (left, done_before) = (
        Vec::from_iter(prompts.iter().filter(is_chosen).filter(|prompt| !draft.answered.contains(&prompt.item_id))),
        draft.answered.len(),
    );
    if options.dry_run {
        let (tokens, example) = (
            left.iter().map(|own| own.prompt.len()).sum::<usize>() / BYTES_A_TOKEN,
            left.first().map(|own| &own.prompt),
        );
        let sized = json!({"system": system, "most_calls": left.len(), "done_before": done_before, "prompt_tokens": tokens, "prompt": example});
        return output.print(&sized, |_| {
            format!(
                "{}\n\n{system}: {} call(s) of about {tokens} prompt tokens in all, and {done_before} done before.",
                example.map_or("", |text| text),
                left.len()
            )
        });
    }
    let (client, interrupted) = (model.connect(Some(0.0))?, stop_on_signal()?);
    let work = async {
        let gaps = ask(&client, &left, options.concurrency.map_or(4, usize::from), &mut draft, output).await?;
        let scored = site.submit_responses(suite, &system, draft.lines.clone().into(), false).await?;
        anyhow::Ok((gaps, if options.no_wait { scored } else { site.judged(scored, &output.report).await? }))
    };
    let (gaps, scored) = match interrupted.run_until_cancelled(work).await.context("interrupted").flatten() {
        Err(error) if !draft.answered.is_empty() => bail!("{error:#}\n{KEPT}"),
        ended => ended?,
    };
    let (usage, written) = (client.usage().await, draft.answered.len() - done_before);
    let mut answer = json!(scored);
    let summary = json!({"written": written, "done_before": done_before, "tokens": usage.tokens, "cut_off": usage.cut_off, "gaps": gaps});
    answer
        .as_object_mut()
        .into_iter()
        .for_each(|answer| answer.extend(summary.as_object().cloned().unwrap_or_default()));
    output.print(&answer, |_| {
        let (asked, given) = (usage.tokens.prompt_tokens, usage.tokens.completion_tokens);
        let cut_off = (usage.cut_off > 0).then(|| format!("Replies cut off at the token limit, which count as they are: {}.\n", usage.cut_off));
        let gaps = gaps.last().map(|gap| format!("{} gap(s) are not the model's failures; run the same command again to fill them. The last: {}\n", gaps.len(), gap["reason"]));
        let notes: String = cut_off.into_iter().chain(gaps).collect();
        format!("{system}: {written} answered, {done_before} done before; {asked} prompt and {given} completion tokens.\n{notes}{}", super::result(&scored, &site))
    })
}

/// Returns the gaps.
async fn ask(
    client: &Client,
    prompts: &[&Prompt],
    at_once: usize,
    draft: &mut Draft,
    output: &Output,
) -> Result<Vec<Value>> {
    let call = async |own: &&Prompt| {
        (own.item_id.clone(), client.complete(&[Message { role: Speaker::User, content: own.prompt.clone() }]).await)
    };
    let (mut replies, mut gaps, mut answered) =
        (stream::iter(prompts).map(call).buffer_unordered(at_once), Vec::new(), 0);
    while let Some((id, reply)) = replies.next().await {
        match reply {
            Ok((text, _)) => draft.add(json!({"item_id": id, "output_text": text})).map(|()| answered += 1)?,
            Err(Fault::Fatal(reason)) => bail!(reason),
            Err(fault) if draft.answered.is_empty() && gaps.len() + 1 >= PATIENCE.min(prompts.len()) => {
                bail!("no prompt was answered: {fault}")
            }
            Err(fault) => gaps.push(json!({"item_id": id, "reason": fault.to_string()})),
        }
        if (answered + gaps.len()) % 10 == 0 {
            (output.report)(&format!("Answered {answered} of {}; {} gap(s)", prompts.len(), gaps.len()));
        }
    }
    Ok(gaps)
}
