//! The site's campaigns, and the form that starts one.

use api::translation::{Dashboard, TextTrack};
use leptos::prelude::*;

use super::{SECTION, home, own_work, title};
use crate::islands::{choice, options};
use crate::{Notice, Page};

/// `startable` is the suites that have no campaign, for the host.
pub fn campaigns(all: &[Dashboard], startable: &[(TextTrack, String)], notice: Notice) -> Page {
    let campaign = |Dashboard { campaign, finding, .. }: &Dashboard| {
        view! {
            <section>
                <h2>
                    <a href=home(campaign)>{title(campaign)}</a>
                </h2>
                <p>{finding.clone()}</p>
                {own_work(campaign, None)}
            </section>
        }
    };
    let suites = startable
        .iter()
        .map(|(track, suite)| choice(format!("{track}/{suite}"), format!("{}: {suite}", track.title())));
    let start = (!startable.is_empty()).then(|| {
        view! {
            <h2>"Start a campaign"</h2>
            <p>"It takes each of the suite's languages. You can change them, and its gates, on its page."</p>
            <form class="filters" method="post">
                <label class="wide">"Suite"<select name="suite">{options(suites, "")}</select></label>
                <label>
                    "Ratings for each text"<input type="number" name="ratings" value="2" min="1" max="10" required />
                </label>
                <button class="primary">"Start"</button>
            </form>
        }
    });
    let body = view! {
        <h1>"Translations"</h1>
        <p class="lede">
            "A gap between languages means little if a translation is wrong. Annotators check them here, blind to one another."
        </p>
        {notice.view()}
        {all
            .is_empty()
            .then(|| {
                view! {
                    <p class="empty">"The host has not started a campaign, so no translation is validated yet."</p>
                }
            })}
        {all.iter().map(campaign).collect_view()}
        {start}
    };
    Page::new("Translations", SECTION, body)
}
