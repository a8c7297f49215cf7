//! Signing in, and the forms behind one-time links.

use api::{LinkKind, MIN_PASSWORD_CHARS};
use leptos::prelude::*;

use crate::Page;
use crate::parts::error_notice;

/// What a refused form shows again.
#[derive(Default)]
pub struct Attempt {
    pub name: String,
    pub error: Option<String>,
}

pub(super) fn new_password() -> AnyView {
    view! {
        <label>
            "New password"
            <input type="password" name="password" required minlength=MIN_PASSWORD_CHARS autocomplete="new-password" />
            <small>{format!("At least {MIN_PASSWORD_CHARS} characters.")}</small>
        </label>
    }
    .into_any()
}

fn form_page(
    title: &'static str,
    intro: AnyView,
    attempt: Attempt,
    fixed_name: bool,
    password: AnyView,
    button: &'static str,
) -> Page {
    let body = view! {
        <div class="narrow">
            <h1>{title}</h1>
            <p>{intro}</p>
            <form class="stack" method="post">
                {error_notice(attempt.error)}
                <label>
                    "User name"
                    <input
                        name="name"
                        required
                        maxlength="40"
                        autocomplete="username"
                        autocapitalize="none"
                        value=attempt.name
                        readonly=fixed_name
                    />
                </label>
                {password}
                <div class="actions">
                    <button class="primary">{button}</button>
                </div>
            </form>
        </div>
    };
    Page::new(title, "/sign-in", body)
}

pub fn sign_in(attempt: Attempt, open_sign_up: bool) -> Page {
    let join = if open_sign_up {
        view! { <a href="/sign-up">"Create an account."</a> }.into_any()
    } else {
        "Ask the site's host for an invitation link.".into_any()
    };
    let intro = view! {
        "You need an account to submit. New here? "
        {join}
        " If you have lost your password, the host can give you a reset link."
    };
    let password = view! { <label>"Password"<input type="password" name="password" required autocomplete="current-password" /></label> };
    form_page("Sign in", intro.into_any(), attempt, false, password.into_any(), "Sign in")
}

/// Open sign-up is shown as an invitation.
pub fn join(kind: LinkKind, attempt: Attempt) -> Page {
    let (title, intro, button) = match kind {
        LinkKind::Setup => (
            "Create the host",
            "The host runs this site: imports tasks, invites members and can see every run.",
            "Create the host",
        ),
        LinkKind::Invite => (
            "Join this site",
            "Members upload solutions. Your name appears beside your systems on the board.",
            "Create my account",
        ),
        LinkKind::Annotate => (
            "Join as an annotator",
            "You will compare translations with their English source. If you have an account, sign in and open this link again.",
            "Create my account",
        ),
        LinkKind::Reset => ("Set your password", "This signs you out everywhere else.", "Set password"),
    };
    form_page(title, intro.into_any(), attempt, kind == LinkKind::Reset, new_password(), button)
}

/// An annotator's invitation, opened by someone who is signed in.
pub fn accept(name: &str, secret: &str) -> Page {
    let body = view! {
        <div class="narrow">
            <h1>"Join as an annotator"</h1>
            <p>{format!("The link works once. If it is not meant for {name}, pass it on or sign out.")}</p>
            <form method="post" action=format!("/join/{secret}/accept")>
                <button class="primary">"Accept the invitation"</button>
            </form>
        </div>
    };
    Page::new("Join as an annotator", "/translations", body)
}
