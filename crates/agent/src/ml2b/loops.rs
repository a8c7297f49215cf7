//! Single shot and ReAct. Both speak plain text, so they need no support for tools.

use api::ml2b::Task;
use api::{Message, Speaker, Transcript};

use super::code::{blocks, is_whole, without_thoughts};
use super::{Prompt, extract_code};
use crate::{Client, Fault};

const SINGLE_SHOT: &str = "You are a machine-learning engineer. Reply with the whole file in one Python code block.";
const REACT: &str = "You are a machine-learning engineer who works in steps. In each reply, think briefly, then write one of \
two lines and one Python code block.

Action: run
The block runs as a script of its own, in which `data` is the training data, and you see what it prints. Nothing is kept \
between steps.

Action: submit
The block is your whole solution file, and ends your work unless it breaks the rules.";

/// Where a ReAct loop's code runs.
pub trait Environment {
    /// What the code printed. An error is the machine's fault, not the code's.
    fn run(&self, code: &str) -> impl Future<Output = anyhow::Result<String>>;
}

pub struct Solution {
    /// Empty if the model wrote none.
    pub code: String,
    pub transcript: Transcript,
}

struct Conversation<'a>(&'a Client, Transcript);

impl<'a> Conversation<'a> {
    fn new(client: &'a Client, agent: String, instructions: String) -> Self {
        let (model, messages) =
            (client.endpoint.model.clone(), vec![Message { role: Speaker::System, content: instructions }]);
        Self(client, Transcript { model, agent, messages, ..Transcript::default() })
    }

    async fn ask(&mut self, content: String) -> Result<String, Fault> {
        let Self(client, transcript) = self;
        transcript.messages.push(Message { role: Speaker::User, content });
        let (reply, tokens) = client.complete(&transcript.messages).await?;
        transcript.tokens += tokens;
        // Some providers refuse an empty message.
        let content = if reply.trim().is_empty() { "(no reply)".into() } else { reply.clone() };
        transcript.messages.push(Message { role: Speaker::Assistant, content });
        Ok(reply)
    }
}

pub async fn single_shot(client: &Client, prompt: Prompt, task: &Task) -> Result<Solution, Fault> {
    let mut talk = Conversation::new(client, format!("single shot, {} prompt", prompt.style), SINGLE_SHOT.into());
    let reply = talk.ask(prompt.write(task)).await?;
    Ok(Solution { code: extract_code(&reply, |code| prompt.finish(code)), transcript: talk.1 })
}

/// If the steps or the model's context run out, the last solution that it wrote counts.
pub async fn react(
    client: &Client,
    prompt: Prompt,
    task: &Task,
    environment: &impl Environment,
    steps: u32,
) -> Result<Solution, Fault> {
    let agent = format!("ReAct of up to {steps} steps, {} prompt", prompt.style);
    let mut talk = Conversation::new(client, agent, format!("{REACT}\n\nYou have {steps} step(s)."));
    let (mut next, mut solution) = (prompt.write(task), String::new());
    for left in (0..steps).rev() {
        let reply = match talk.ask(next).await {
            Err(Fault::TooLong(_)) if left + 1 < steps => break,
            reply => reply?,
        };
        let code = extract_code(&reply, |code| prompt.finish(code));
        // A whole solution with no action named can only be meant as the answer.
        let submits = action(&reply).map_or_else(|| is_whole(&code), |action| action == "submit");
        if (submits && !code.is_empty()) || is_whole(&code) {
            solution.clone_from(&code);
        }
        let observation = match blocks(&reply).pop() {
            _ if submits => match objections(&solution, task) {
                objections if objections.is_empty() => break,
                objections => format!("The file was not accepted.\n{objections}"),
            },
            _ if left == 0 => break,
            Some(code) => environment.run(&code).await.map_err(|error| Fault::Gap(format!("{error:#}")))?,
            None => "There is no Python code block in your reply.".into(),
        };
        let reminder =
            if left == 1 { "This is your last step, so submit.".into() } else { format!("{left} steps are left.") };
        next = format!(
            "Observation:\n{}\n\n{reminder}",
            Some(observation.trim()).filter(|text| !text.is_empty()).unwrap_or("(no output)")
        );
    }
    Ok(Solution { code: solution, transcript: talk.1 })
}

/// The last one that the reply names, however it is emphasised.
fn action(reply: &str) -> Option<&'static str> {
    let named = |line: &str| {
        let letters: String = line.chars().filter(char::is_ascii_alphabetic).take(20).collect();
        let rest = letters.to_lowercase().strip_prefix("action")?.to_owned();
        ["run", "submit"].into_iter().find(|action| rest.starts_with(action))
    };
    without_thoughts(reply).lines().rev().find_map(named)
}

/// Only breaches of the contract, since a hint about leaks would change the rate that is measured.
fn objections(code: &str, task: &Task) -> String {
    let findings = pycheck::check(code.as_bytes(), Some(&task.contract));
    let breaches = findings.iter().filter(|finding| finding.kind.breaks_contract());
    breaches
        .map(|found| {
            format!("{}{}\n", found.line.map_or(String::new(), |line| format!("Line {line}: ")), found.message)
        })
        .collect()
}
