use api::SiteStatus;
use api::forecasts::PublishedStudy;
use api::ml2b::Board;
use api::mtm::Published;
use leptos::prelude::*;

use crate::Page;
use crate::ml2b::{empty_site, summary};
use crate::parts::progress;

pub fn home(
    board: Option<&Board>,
    mtm: &Published,
    forecasts: &PublishedStudy,
    status: &SiteStatus,
    has_host: bool,
) -> Page {
    let point = |heading: &'static str, text: &'static str| {
        view! {
            <section>
                <h3>{heading}</h3>
                <p>{text}</p>
            </section>
        }
    };
    let first_start = (!has_host).then(|| view! {
        <p class="notice">
            "This site has no host yet. If it is yours, open the one-time link that the server printed when it started."
        </p>
    });
    let body = view! {
        <section class="hero">
            <h1>"Leaderboards whose numbers can be trusted"</h1>
            <p class="lede">
                "Sealbench examines language models and ML agents. It runs their code in a sandbox that never holds the answers, and gives every ranking with its uncertainty."
            </p>
            <div class="actions">
                <a class="button primary" href="/ml2b">
                    "See the leaderboard"
                </a>
                <a class="button" href="/ml2b/tasks">
                    "Try a task"
                </a>
            </div>
        </section>
        {first_start}
        {progress(status)}
        <section>
            <h2>"ML2B: can an agent build an ML pipeline from a task in any language?"</h2>
            <div id="summary" data-live="">
                {board.map_or_else(|| empty_site(status), summary)}
            </div>
        </section>
        <section>
            <h2>"MTM-Bench: which language costs a model most, that of instruction, content or response?"</h2>
            {crate::mtm::summary(mtm)}
        </section>
        <section>
            <h2>"Forecasts: who can tell how far an idea will move a score, before it is run?"</h2>
            {crate::forecasts::summary(forecasts)}
        </section>
        <h2>"How a score is made"</h2>
        <div class="points">
            {point(
                "Labels stay sealed",
                "A solution gets the training data and the validation features, with no network. It hands back predictions, and the server alone scores them.",
            )}
            {point(
                "The latest attempt counts",
                "Never the best one. A task that a system skips counts as failed, so choosing what to submit cannot raise a rank.",
            )}
            {point(
                "Noise is shown",
                "Each figure on the board has a 95% interval over tasks, and systems that cannot be told apart are marked as such.",
            )}
        </div>
    };
    Page::new("Leaderboards for LLMs and ML agents", "/", body).refresh_while(status.is_busy(), 1500)
}
