//! The proxy and the weights folder, against servers that the test starts on loopback.

use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use api::ml2b::ImportOptions;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use crate::Site;
use crate::site::mono;

in_both_sandboxes!(only_named_hosts_can_be_reached, weights_are_read_only);

/// Answers each request with its first line. Returns its port and a count of its connections.
async fn echo_server() -> (u16, Arc<AtomicUsize>) {
    let (listener, visits) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(AtomicUsize::new(0)));
    let (port, counter) = (listener.local_addr().unwrap().port(), visits.clone());
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            counter.fetch_add(1, Ordering::SeqCst);
            let mut lines = BufReader::new(&mut client).lines();
            let first = lines.next_line().await.unwrap().unwrap();
            while lines.next_line().await.unwrap().is_some_and(|line| !line.is_empty()) {}
            client
                .write_all(format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{first}", first.len()).as_bytes())
                .await
                .unwrap();
        }
    });
    (port, visits)
}

async fn only_named_hosts_can_be_reached(site: &Site) {
    let ((allowed, visits), (closed, intrusions)) = (echo_server().await, echo_server().await);
    site.add_line(ImportOptions {
        network: Some(format!("127.0.0.1:{allowed}, localhost:{closed}")),
        ..Default::default()
    })
    .await;
    let body = format!(
        "import http.client, socket, urllib.request
def get(url): return urllib.request.urlopen(url).read()
def tunnel(port):
    proxy = http.client.HTTPConnection(os.environ['https_proxy'].removeprefix('http://'))
    proxy.set_tunnel('127.0.0.1', port)
    proxy.request('GET', '/tunnel')
    return proxy.getresponse().read()
def direct(port): return socket.create_connection(('127.0.0.1', port))
for way, to in [(get, 'http://127.0.0.1:{allowed}/a?b'), (tunnel, {allowed}), (tunnel, {closed}), (get, 'http://localhost:{closed}/'), (direct, {allowed})]:
    try: print(way(to))
    except OSError: print('refused')
return X_val.x * 2"
    );
    let outcome = site.grade("line", &mono(&body)).await;
    assert_eq!(outcome.log.unwrap(), "b'GET /a?b HTTP/1.1'\nb'GET /tunnel HTTP/1.1'\nrefused\nrefused\nrefused\n");
    let refusals = [
        format!("127.0.0.1:{closed}: the task does not allow this host"),
        format!("localhost:{closed}: its address is private, and the task does not list that address"),
    ];
    assert_eq!((outcome.score, outcome.refusals), (Some(0.0), refusals.into()));
    assert_eq!((visits.load(Ordering::SeqCst), intrusions.load(Ordering::SeqCst)), (2, 0));
}

async fn weights_are_read_only(site: &Site) {
    site.add_line(ImportOptions::default()).await;
    let weights = tempfile::tempdir().unwrap();
    std::fs::set_permissions(weights.path(), PermissionsExt::from_mode(0o777)).unwrap();
    std::fs::write(weights.path().join("factor"), "2").unwrap();
    let with_weights = async |folder: &std::path::Path| {
        let mut config = site.config.clone();
        config.sandbox.weights = Some(folder.into());
        let code =
            mono("assert not os.access('/weights', os.W_OK)\nreturn X_val.x * int(open('/weights/factor').read())");
        engine::Engine::open(config)
            .await
            .unwrap()
            .grade("suite", None, crate::site::file("line.py", code), &crate::site::quiet())
            .await
    };
    assert_eq!(with_weights(weights.path()).await.unwrap().score, Some(0.0));
    assert!(with_weights(site.folder.path()).await.unwrap_err().to_string().contains("apart from the data folder"));
}
