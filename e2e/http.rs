//! What a browser's safety rests on, and the site without JavaScript.

use reqwest::header::{CONTENT_SECURITY_POLICY, COOKIE, LOCATION, ORIGIN, SET_COOKIE};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, StatusCode, redirect};
use serde_json::Value;

use crate::server::{DOUBLE, Machine, Server};

const LOGIN: [(&str, &str); 2] = [("name", "host"), ("password", "a long password")];

fn client() -> Client {
    Client::builder().redirect(redirect::Policy::none()).build().unwrap()
}

/// Creates the host, and returns its `Set-Cookie`.
async fn create_host(server: &mut Server) -> String {
    let reply = client().post(server.next_link()).form(&LOGIN).send().await.unwrap();
    reply.headers()[SET_COOKIE].to_str().unwrap().into()
}

#[tokio::test]
async fn sessions_resist_other_sites() {
    let machine = Machine::new();
    let mut server = machine.serve("--no-starter");
    let (cookie, client, url) = (create_host(&mut server).await, client(), &server.url);
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"));
    let invite = || client.post(format!("{url}/api/v1/invitations")).header(COOKIE, cookie.split(';').next().unwrap());
    assert_eq!(invite().header(ORIGIN, url).send().await.unwrap().status(), StatusCode::OK);
    assert_eq!(invite().header(ORIGIN, "https://example.org").send().await.unwrap().status(), StatusCode::FORBIDDEN);
    assert_eq!(invite().header("sec-fetch-site", "same-site").send().await.unwrap().status(), StatusCode::FORBIDDEN);

    for (next, lands) in [("/upload", "/upload"), ("//example.org", "/ml2b/tasks"), ("/\\example.org", "/ml2b/tasks")] {
        let reply = client.post(format!("{url}/sign-in")).query(&[("next", next)]).form(&LOGIN).send().await.unwrap();
        assert_eq!(reply.headers()[LOCATION], lands);
    }
    let page = client.get(format!("{url}/account")).header("accept", "text/html").send().await.unwrap();
    assert_eq!(page.headers()[LOCATION], "/sign-in?next=%2Faccount");
    let policy = page.headers()[CONTENT_SECURITY_POLICY].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("'unsafe-"));
}

#[tokio::test]
async fn pages_and_exports_work_without_javascript() {
    let machine = Machine::new();
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 1");
    let (token, server, client) = (machine.token("member", "member"), machine.serve("--no-starter"), client());
    let get =
        async |path: &str| client.get(format!("{}{path}", server.url)).send().await.unwrap().text().await.unwrap();
    let form = Form::new()
        .text("suite", "lines")
        .text("system", "=<i>model")
        .part("file", Part::text(DOUBLE).file_name("mine.py"));
    let reply = client.post(format!("{}/upload", server.url)).bearer_auth(token).multipart(form).send().await.unwrap();
    assert_eq!(reply.headers()[LOCATION], "/runs/3");
    for run in [1, 3] {
        assert!(get(&format!("/api/v1/runs/{run}?wait=60")).await.contains("\"scored\""));
    }
    for path in [
        "/",
        "/ml2b?language=&labels=&q=",
        "/ml2b/tasks/lines/line",
        "/runs",
        "/runs/3",
        "/submissions/2",
        "/api/v1/ml2b/board/systems.svg",
    ] {
        let text = get(path).await;
        assert!(text.contains("=&lt;i&gt;model") && !text.contains("<i>") && !text.contains("<b>"), "{path}");
    }
    assert!(get("/api/v1/ml2b/board.csv").await.contains(",'=<i>model,member,self-reported,graded,0.5,"));
    assert_eq!(get("/api/v1/runs/99").await, r#"{"error":"there is no run 99"}"#);
    assert!(get("/api/v1/ml2b/board?language=xx").await.starts_with(r#"{"error":"#));

    let text = get("/api/openapi.json").await;
    let document: Value = serde_json::from_str(&text).unwrap();
    assert!(document["paths"]["/api/v1/ml2b/submissions"]["post"].is_object());
    for reference in text.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
}
