//! Where members get the prompts and hand in responses, and the host adds a bank.

use api::Labels;
use api::mtm::{BankSummary, MAX_RESPONSES_BYTES};
use leptos::prelude::*;

use super::{describe, no_bank};
use crate::islands::{ResponsesFile, choice, options, system_field};
use crate::parts::suite_tabs;
use crate::{Notice, Page};

fn responses_form(bank: &BankSummary, ids: String, systems: &[String]) -> AnyView {
    let file = |name: &str| format!("/api/v1/mtm/suites/{}/{name}", bank.suite);
    let shown = match bank.labels {
        Labels::Public => "Your responses are shown on the site, with their verdicts.",
        Labels::Sealed => "Only the host sees your responses and their verdicts. You see the scores.",
    };
    let command = format!("sealbench run mtm \\\n  --suite {} \\\n  --model MODEL --base-url URL", bank.suite);
    view! {
        <p>{describe(bank)}</p>
        <div class="columns">
            <div>
                <h2 class="step">"1. Get the prompts"</h2>
                <p class="actions">
                    <a class="button" href=file("prompts.csv")>
                        "CSV"
                    </a>
                    <a class="button" href=file("prompts.jsonl")>
                        "JSON Lines"
                    </a>
                </p>
                <form class="filters" action=file("batch.jsonl")>
                    <label class="wide">"Or as an OpenAI batch, for the model"<input name="model" required /></label>
                    <button>"Download the batch"</button>
                </form>
                <h2>"2. Hand in the responses"</h2>
                <form id="responses" class="stack" method="post" action="/mtm/upload" enctype="multipart/form-data">
                    <input type="hidden" name="suite" value=bank.suite.clone() />
                    <div>
                        <ResponsesFile ids />
                    </div>
                    {system_field(systems.first().cloned(), systems, "Its name on the board.")}
                    <div class="actions">
                        <button class="primary">"Upload and score"</button>
                    </div>
                </form>
            </div>
            <aside>
                <h2>"The file"</h2>
                <p>
                    "CSV or JSON Lines with "<code>"item_id"</code>" and "<code>"output_text"</code>
                    {format!(", or the output of an OpenAI batch as it is. Up to {} MiB.", MAX_RESPONSES_BYTES >> 20)}
                </p>
                <h2>"What counts"</h2>
                <p>
                    "Your latest file replaces the one before, whole. A prompt with no response counts as failed. "
                    {shown}
                </p>
                <h2>"From an endpoint"</h2>
                <pre tabindex="0">{command}</pre>
            </aside>
        </div>
    }
    .into_any()
}

fn host_forms(bank: Option<&BankSummary>) -> AnyView {
    let labels = [
        choice("", "Sealed, unless it is the paper's"),
        choice(Labels::Public, "Public"),
        choice(Labels::Sealed, "Sealed"),
    ];
    let rescore = bank.filter(|bank| matches!(bank.judged_prompts, 1..)).map(|bank| view! {
        <h2>"Judge the imported outputs"</h2>
        <p>
            {format!(
                "So that they rank with new systems. It costs up to {} calls for each, and also repeats calls that failed.",
                bank.judged_prompts,
            )}
        </p>
        <form method="post" action=api::url("/mtm/rescore", &[("suite", &bank.suite)])>
            <button>"Rescore"</button>
        </form>
    });
    view! {
        <h2>"Add a bank, or the authors' files"</h2>
        <p>"Items in YAML, or the authors' CSV files of items, scored outputs and audit labels."</p>
        <form id="import" class="filters" method="post" action="/mtm/import" enctype="multipart/form-data">
            <label>"Suite"<input name="suite" required /></label>
            <label class="wide">"Gold answers"<select name="labels">{options(labels, "")}</select></label>
            <label class="wide">
                "Files"<input type="file" name="file" multiple required accept=".yaml,.yml,.csv,.tsv" />
            </label>
            <button>"Import"</button>
        </form>
        {rescore}
    }
    .into_any()
}

/// The bank comes with its ids, one a line. `systems` are the member's own, newest first.
pub fn upload(
    bank: Option<(BankSummary, String)>,
    suites: &[String],
    systems: &[String],
    is_host: bool,
    notice: Notice,
) -> Page {
    let summary = bank.as_ref().map(|(bank, _)| bank.clone());
    let body = view! {
        <h1>"Upload responses"</h1>
        <p class="lede">"Give each prompt to your model, and hand in what it wrote."</p>
        {summary.as_ref().map(|bank| suite_tabs("/mtm/upload", suites, &bank.suite))}
        {notice.view()}
        {bank.map_or_else(no_bank, |(bank, ids)| responses_form(&bank, ids, systems))}
        {is_host.then(|| host_forms(summary.as_ref()))}
    };
    summary.iter().fold(Page::new("Upload responses", "/mtm/upload", body), |page, bank| page.of_suite(&bank.suite))
}
