//! A scripted OpenAI-compatible server, for faults and for replies that a small model cannot give.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Request {
    pub at: Instant,
    pub authorization: String,
    pub body: Value,
}

impl Request {
    /// The text of each message.
    pub fn messages(&self) -> Vec<&str> {
        self.body["messages"].as_array().unwrap().iter().map(|message| message["content"].as_str().unwrap()).collect()
    }
}

pub struct Endpoint {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

pub fn says(text: &str) -> Response {
    let choice = json!({"message": {"role": "assistant", "content": text}, "finish_reason": "stop"});
    Json(json!({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})).into_response()
}

pub fn writes(code: &str) -> Response {
    says(&format!("Here it is.\n```python\n{code}```"))
}

pub fn refuses(status: u16, message: &str) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(json!({"error": {"message": message}}))).into_response()
}

impl Endpoint {
    /// `script` is given each request, and how many came before it.
    pub fn start(script: impl Fn(&Request, usize) -> Response + Send + Sync + 'static) -> Self {
        let (requests, script) = (Arc::<Mutex<Vec<Request>>>::default(), Arc::new(script));
        let seen = requests.clone();
        let answer = async move |headers: HeaderMap, Json(body): Json<Value>| {
            let authorization = headers.get("authorization").map_or("", |value| value.to_str().unwrap()).into();
            let request = Request { at: Instant::now(), authorization, body };
            let earlier = seen.lock().map(|mut seen| (seen.len(), seen.push(request.clone())).0).unwrap();
            tokio::task::spawn_blocking(move || script(&request, earlier)).await.unwrap()
        };
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        listener.set_nonblocking(true).unwrap();
        let router = Router::new().route("/v1/chat/completions", axum::routing::post(answer));
        let serve = async { axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), router).await };
        std::thread::spawn(|| tokio::runtime::Runtime::new().unwrap().block_on(serve));
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}
