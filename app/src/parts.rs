//! Pieces that many pages use.

use api::SiteStatus;
use leptos::prelude::*;

/// What the form just sent came to.
pub enum Notice {
    None,
    Done(String),
    Refused(String),
    /// A token or link that is shown this once.
    Secret {
        about: String,
        value: String,
    },
}

impl Notice {
    pub(crate) fn view(self) -> AnyView {
        match self {
            Self::None => ().into_any(),
            Self::Done(text) => view! {
                <p class="notice lines" role="status">
                    {text}
                </p>
            }
            .into_any(),
            Self::Refused(error) => error_notice(Some(error)),
            Self::Secret { about, value } => view! {
                <p class="notice" role="status">
                    {about}
                    " Copy it now; it is not shown again."
                    <code class="secret">{value}</code>
                </p>
            }
            .into_any(),
        }
    }
}

/// A form that is one button, and tells the page's handler what to do.
pub(crate) fn action(action: impl ToString, value: impl ToString, label: &'static str) -> AnyView {
    action_at(None, action, value, label)
}

/// For a page that is shown at more than one address.
pub(crate) fn action_at(
    address: impl Into<Option<String>>,
    action: impl ToString,
    value: impl ToString,
    label: &'static str,
) -> AnyView {
    let address = address.into();
    view! {
        <form method="post" action=address>
            <input type="hidden" name="value" value=value.to_string() />
            <button name="action" value=action.to_string()>
                {label}
            </button>
        </form>
    }
    .into_any()
}

/// Set-up and grading progress, or why nothing is being graded.
pub(crate) fn progress(status: &SiteStatus) -> AnyView {
    let total = status.finished + status.waiting;
    let banner = match (&status.problem, &status.activity) {
        (Some(problem), _) => view! {
            <p class="notice problem">
                <strong>"Grading is not working.  "</strong>
                {problem.clone()}
            </p>
        }.into_any(),
        (_, Some(activity)) => view! {
            <p class="notice working">
                <span>{format!("{activity}…")}</span>
                <progress aria-label="Set-up"></progress>
            </p>
        }.into_any(),
        _ if let Some(reason) = &status.stalled => view! { <p class="notice">{format!("Runs are waiting: {reason}. ")}<a href="/status">"See the status"</a></p> }
        .into_any(),
        _ if status.waiting > 0 => view! {
            <p class="notice working">
                <span>
                    {format!("Grading: {} of {total} done. Figures will change as results arrive.", status.finished)}
                </span>
                <progress aria-label="Grading" max=total value=status.finished></progress>
            </p>
        }
        .into_any(),
        _ => ().into_any(),
    };
    view! {
        <div id="progress" data-live="" role="status">
            {banner}
        </div>
    }
    .into_any()
}

pub(crate) fn time(seconds: i64) -> String {
    jiff::Timestamp::from_second(seconds).map_or(String::new(), |time| time.strftime("%Y-%m-%d %H:%M UTC").to_string())
}

pub(crate) fn fact(term: &'static str, value: impl IntoAny) -> AnyView {
    view! {
        <div>
            <dt>{term}</dt>
            <dd>{value.into_any()}</dd>
        </div>
    }
    .into_any()
}

/// Leptos writes a text area's children unescaped.
pub(crate) fn textarea(name: &'static str, rows: usize, text: &str) -> AnyView {
    view! { <textarea name=name rows=rows dir="auto" inner_html=html_escape::encode_text(text).into_owned()></textarea> }.into_any()
}

pub(crate) fn error_notice(error: Option<String>) -> AnyView {
    error
        .map(|error| {
            view! {
                <p class="notice problem sentence" role="alert">
                    {error}
                </p>
            }
        })
        .into_any()
}

/// A table that scrolls sideways on a narrow screen. A heading that starts with `#` is over numbers.
pub(crate) fn table(label: &'static str, headings: &[&str], rows: impl Iterator<Item = impl IntoAny>) -> AnyView {
    let heading = |text: &&str| {
        view! {
            <th scope="col" class=text.starts_with('#').then_some("number")>
                {text.trim_start_matches('#').to_owned()}
            </th>
        }
    };
    view! {
        <div class="scroll" tabindex="0" role="region" aria-label=label>
            <table>
                <thead>
                    <tr>{headings.iter().map(heading).collect_view()}</tr>
                </thead>
                <tbody>{rows.map(IntoAny::into_any).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Links to the same page for each suite, where there are several.
pub(crate) fn suite_tabs(path: &str, suites: &[String], current: &str) -> AnyView {
    let tab = |name: &String| {
        view! {
            <a href=api::url(path, &[("suite", name)]) aria-current=(name == current).then_some("page")>
                {name.clone()}
            </a>
        }
    };
    (suites.len() > 1)
        .then(|| {
            view! {
                <nav class="tabs" aria-label="Suites">
                    {suites.iter().map(tab).collect_view()}
                </nav>
            }
        })
        .into_any()
}
