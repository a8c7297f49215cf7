//! Findings, each on its line of the source. The upload page and a run's page share this.

use api::{Finding, Step};
use leptos::prelude::*;

pub const TOO_GOOD: &str = "its error is under a tenth of the reference baseline's, on a task whose answers are public";
const MAX_LINE_CHARS: usize = 200;

pub(crate) fn lines(source: &str) -> Vec<&str> {
    source.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).collect()
}

/// With no source, only their kinds and messages.
pub(crate) fn list(findings: &[Finding], source: &str) -> AnyView {
    let lines = lines(source);
    let item = |finding: &Finding| {
        let own = Vec::from_iter(finding.line.map(|line| Step { line, note: String::new() }));
        let step = |step: &Step| {
            let text = lines.get((step.line as usize).wrapping_sub(1)).map_or("", |text| text.trim());
            view! {
                <li class:cause=Some(step.line) == finding.line>
                    <b>{step.line}</b>
                    <code>{text.chars().take(MAX_LINE_CHARS).collect::<String>()}</code>
                    <small>{step.note.replace('`', "")}</small>
                </li>
            }
        };
        let steps = if finding.path.is_empty() { &own } else { &finding.path };
        let part = |(place, text): (usize, &str)| match place % 2 {
            0 => text.to_owned().into_any(),
            _ => view! { <code>{text.to_owned()}</code> }.into_any(),
        };
        let is_grave = finding.kind.breaks_contract() || finding.kind.flags_run();
        view! {
            <li>
                <p>
                    <span class="tag" class:failed=is_grave>
                        {finding.kind.title()}
                    </span>
                    " "
                    {finding.message.split('`').enumerate().map(part).collect_view()}
                </p>
                <ol class="path">{steps.iter().map(step).collect_view()}</ol>
            </li>
        }
    };
    view! { <ul class="findings">{findings.iter().map(item).collect_view()}</ul> }.into_any()
}
