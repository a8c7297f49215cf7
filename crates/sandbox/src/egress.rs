//! A forward proxy on a Unix socket: a sandbox's only way out, and only to the hosts that its task names.

use std::net::{IpAddr, SocketAddr};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpStream, UnixListener, UnixStream};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use url::{Host, Url};

const MAX_CONNECTIONS: usize = 64;
const MAX_HEAD_BYTES: u64 = 32 << 10;
const MAX_REFUSALS: usize = 50;
const CONNECT_WITHIN: Duration = Duration::from_secs(30);

/// `example.org` allows it and its subdomains on ports 80 and 443; `example.org:8080` on that port.
#[derive(Clone, Debug)]
pub struct Allowed {
    host: Host,
    port: Option<u16>,
}

impl FromStr for Allowed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let with_port = text.rsplit_once(':').and_then(|(host, port)| Some((host, Some(port.parse().ok()?))));
        let (host, port) = with_port.unwrap_or((text, None));
        let host = Host::parse(host).ok().filter(|_| !text.contains('*'));
        host.map(|host| Self { host, port })
            .ok_or_else(|| format!("{text:?} is not a host name or address, with or without a port"))
    }
}

impl Allowed {
    fn admits(&self, host: &Host, port: u16) -> bool {
        let beneath = matches!((host, &self.host), (Host::Domain(name), Host::Domain(parent)) if name.ends_with(&format!(".{parent}")));
        (*host == self.host || beneath) && self.port.map_or(matches!(port, 80 | 443), |own| own == port)
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let special =
                matches!(v4.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
            !(special || v4.is_private() || v4.is_loopback() || v4.is_link_local())
        }
        // Global unicast, less the tunnels that embed an IPv4 address.
        IpAddr::V6(v6) => {
            matches!(v6.segments(), [0x2000..=0x3fff, ..]) && !matches!(v6.segments(), [0x2002, ..] | [0x2001, 0, ..])
        }
    }
}

/// Dropping it closes every connection.
pub(crate) struct Egress {
    pub socket: PathBuf,
    gate: Arc<Gate>,
    _serving: AbortOnDropHandle<()>,
}

struct Gate {
    allowed: Vec<Allowed>,
    refusals: Mutex<Vec<String>>,
}

impl Egress {
    /// `socket` must be in a private folder, since the sandbox's user may be anyone.
    pub fn open(socket: PathBuf, allowed: Vec<Allowed>) -> Result<Self> {
        let listener = UnixListener::bind(&socket).with_context(|| format!("cannot listen on {}", socket.display()))?;
        std::fs::set_permissions(&socket, PermissionsExt::from_mode(0o666))?;
        let gate = Arc::new(Gate { allowed, refusals: Mutex::default() });
        Ok(Self { socket, gate: gate.clone(), _serving: AbortOnDropHandle::new(tokio::spawn(serve(listener, gate))) })
    }

    pub fn refusals(&self) -> Vec<String> {
        self.gate.refusals.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Egress {
    fn drop(&mut self) {
        std::fs::remove_file(&self.socket).ok();
    }
}

async fn serve(listener: UnixListener, gate: Arc<Gate>) {
    let mut connections = JoinSet::new();
    while let Ok((client, _)) = listener.accept().await {
        connections.spawn(gate.clone().relay(client));
        if connections.len() >= MAX_CONNECTIONS {
            connections.join_next().await;
        }
    }
}

struct Request {
    host: Host,
    port: u16,
    /// What to send on first; nothing for a CONNECT tunnel.
    forward: Option<Vec<u8>>,
}

fn parse(head: &[u8]) -> Option<Request> {
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(head).ok().filter(httparse::Status::is_complete)?;
    let (method, target) = (request.method?, request.path?);
    let url = if method == "CONNECT" {
        Url::parse(&format!("https://{target}")).ok()?
    } else {
        Url::parse(target).ok().filter(|url| url.scheme() == "http")?
    };
    let forward = (method != "CONNECT").then(|| {
        use url::Position::{AfterPort, AfterQuery, BeforeHost, BeforePath};
        let (path, host) = (&url[BeforePath..AfterQuery], &url[BeforeHost..AfterPort]);
        let mut head = format!("{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n").into_bytes();
        let replaced =
            |name: &str| ["host", "connection", "proxy-connection"].iter().any(|own| name.eq_ignore_ascii_case(own));
        for header in request.headers.iter().filter(|header| !replaced(header.name)) {
            head.extend([header.name.as_bytes(), b": ", header.value, b"\r\n"].concat());
        }
        [head, b"\r\n".into()].concat()
    });
    Some(Request { host: url.host()?.to_owned(), port: url.port_or_known_default()?, forward })
}

impl Gate {
    async fn relay(self: Arc<Self>, client: UnixStream) -> Result<()> {
        let (mut client, mut head) = (BufReader::new(client).take(MAX_HEAD_BYTES), Vec::new());
        while !head.ends_with(b"\r\n\r\n") {
            ensure!(client.read_until(b'\n', &mut head).await? > 0, "the request is cut short or too long");
        }
        let (mut client, Some(request)) = (client.into_inner(), parse(&head)) else {
            bail!("this is not a request for a proxy")
        };
        let mut server = match self.connect(&request).await {
            Ok(server) => server,
            Err(reason) => {
                let refusal = format!("{:.253}:{}: {reason}", request.host.to_string(), request.port);
                let reply = format!(
                    "HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{refusal}",
                    refusal.len()
                );
                self.record(refusal);
                return Ok(client.write_all(reply.as_bytes()).await?);
            }
        };
        match request.forward {
            Some(head) => server.write_all(&head).await?,
            None => client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?,
        }
        tokio::io::copy_bidirectional(&mut client, &mut server).await?;
        Ok(())
    }

    /// Connects to the very addresses that it checked, so that a second look-up cannot lead elsewhere.
    async fn connect(&self, Request { host, port, .. }: &Request) -> Result<TcpStream> {
        let listed = |host: &Host| self.allowed.iter().any(|allowed| allowed.admits(host, *port));
        ensure!(listed(host), "the task does not allow this host");
        let mut addresses: Vec<SocketAddr> = tokio::net::lookup_host(format!("{host}:{port}")).await?.collect();
        addresses.retain(|address| match address.ip() {
            address if is_public(address) => true,
            IpAddr::V4(address) => listed(&Host::Ipv4(address)),
            IpAddr::V6(address) => listed(&Host::Ipv6(address)),
        });
        ensure!(!addresses.is_empty(), "its address is private, and the task does not list that address");
        Ok(timeout(CONNECT_WITHIN, TcpStream::connect(&*addresses)).await??)
    }

    fn record(&self, refusal: String) {
        let mut refusals = self.refusals.lock().unwrap_or_else(PoisonError::into_inner);
        if refusals.len() < MAX_REFUSALS && !refusals.contains(&refusal) {
            refusals.push(refusal);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_public_addresses_count_as_public() {
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.0.1 192.168.0.1 255.255.255.255 ::1 fe80::1 fd00::1 \
            ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::";
        assert!(private.split_whitespace().all(|address| !is_public(address.parse().unwrap())));
        assert!(["203.0.113.7", "2001:db8::7"].iter().all(|address| is_public(address.parse().unwrap())));
    }

    proptest! {
        #[test]
        fn a_name_admits_only_itself_and_its_subdomains(prefix in "([a-z]{1,3}[.@/]?){0,2}", suffix in "(\\.[a-z]{2})?", port in prop_oneof![Just(443), 1..1000u16]) {
            let head = format!("CONNECT {prefix}example.org{suffix}:{port} HTTP/1.1\r\n\r\n");
            let request = parse(head.as_bytes()).unwrap();
            let host = request.host.to_string();
            let expected = format!(".{host}").ends_with(".example.org") && [80, 443].contains(&request.port);
            prop_assert_eq!("Example.org".parse::<Allowed>().unwrap().admits(&request.host, request.port), expected);
        }
    }
}
