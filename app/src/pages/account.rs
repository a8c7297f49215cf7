//! A member's own account, and the host's list of members.

use api::{RunQuery, Token, User};
use leptos::prelude::*;

use super::entry::new_password;
use crate::parts::{action, table, time};
use crate::{Notice, Page};

pub fn account(user: User, systems: Vec<String>, tokens: Vec<Token>, site: &str, notice: Notice) -> Page {
    let system = |name: String| {
        let href = api::url("/runs", &RunQuery { system: Some(name.clone()), ..RunQuery::default() });
        view! {
            <li>
                <a href=href dir="auto">
                    {name}
                </a>
            </li>
        }
    };
    let systems = match systems.len() {
        0 => view! { <p>"None yet. "<a href="/ml2b/tasks">"Pick a task"</a>", start from its template and upload it."</p> }.into_any(),
        _ => view! { <ul>{systems.into_iter().map(system).collect_view()}</ul> }.into_any(),
    };
    let token = |token: Token| {
        view! {
            <tr>
                <th scope="row">{token.label}</th>
                <td>{time(token.created_at)}</td>
                <td>{action("revoke_token", token.id, "Revoke")}</td>
            </tr>
        }
    };
    let name = user.name.clone();
    let usage = format!(
        "export SEALBENCH_URL={site} SEALBENCH_TOKEN=…\nsealbench submit solution.py --suite starter --task credit-risk --system my-model --wait"
    );
    let body = view! {
        <div class="heading">
            <h1>{user.name}" "<span class="tag">{user.role.to_string()}</span></h1>
            <form method="post" action="/sign-out">
                <button>"Sign out"</button>
            </form>
        </div>
        {notice.view()}
        <h2>"Your systems"</h2>
        {systems}
        <h2>"API tokens"</h2>
        <p>"A token lets the command line and the JSON API act as you."</p>
        <pre tabindex="0">{usage}</pre>
        {(!tokens.is_empty())
            .then(|| table("API tokens", &["Label", "Created", "Action"], tokens.into_iter().map(token)))}
        <form class="filters" method="post">
            <label>"Label"<input name="value" required maxlength="80" placeholder="laptop" /></label>
            <button name="action" value="create_token">
                "Create token"
            </button>
        </form>
        <h2>"Password"</h2>
        <form class="stack narrow" method="post">
            <input autocomplete="username" value=name hidden />
            <label>
                "Current password"<input type="password" name="value" required autocomplete="current-password" />
            </label>
            {new_password()}
            <div class="actions">
                <button name="action" value="change_password">
                    "Change password"
                </button>
            </div>
        </form>
    };
    Page::new("Your account", "/account", body)
}

pub fn members(users: Vec<User>, open_sign_up: bool, notice: Notice) -> Page {
    let (state, switch) = match open_sign_up {
        true => (
            "Sign-up is open: anyone who can reach this site can join and run code in its sandbox.",
            action("close_sign_up", "", "Close sign-up"),
        ),
        false => (
            "Members join by invitation. A link admits one person and lasts a week.",
            action("open_sign_up", "", "Open sign-up to anyone"),
        ),
    };
    let user = |user: User| {
        view! {
            <tr>
                <th scope="row">{user.name.clone()}</th>
                <td>{user.role.to_string()}</td>
                <td>{action("reset", user.name, "Make a reset link")}</td>
            </tr>
        }
    };
    let body = view! {
        <h1>"Members"</h1>
        <p class="lede">{state}</p>
        {notice.view()}
        <div class="actions">{action("invite", "", "Make an invitation link")}{switch}</div>
        {table("Members", &["Name", "Role", "Password"], users.into_iter().map(user))}
    };
    Page::new("Members", "/members", body)
}
