//! One PostgreSQL server for this process, on a private socket.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use sqlx::{AssertSqlSafe, Connection, PgConnection};

/// Stops the server and removes its files once standard input closes, which is when the tests end, however they end.
const SCRIPT: &str = r#"
    for bin in /usr/lib/postgresql/*/bin; do PATH=$bin:$PATH; done
    folder=$(mktemp -d) && cd "$folder" || exit
    initdb -D data -U test -A trust -E UTF8 --no-sync >&2 &&
        pg_ctl -D data -l log -w -o "-k $folder -c listen_addresses= -c fsync=off -c max_connections=500" start >&2 &&
        echo "$folder" && read -r _
    pg_ctl -D data -m immediate stop >/dev/null
    rm -rf "$folder"
"#;

static SERVER: LazyLock<(Child, PathBuf)> = LazyLock::new(|| {
    // PostgreSQL refuses to run as root.
    let as_nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];
    let prefix = if rustix::process::geteuid().is_root() { &as_nobody[..] } else { &[] };
    let mut command = Command::new("env");
    command.args(prefix).args(["sh", "-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut keeper = command.spawn().unwrap();
    let folder = std::io::BufRead::lines(std::io::BufReader::new(keeper.stdout.take().unwrap())).next();
    (keeper, folder.expect("PostgreSQL did not start; ./dev test installs it").unwrap().into())
});

pub async fn new_database() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let url = |database: &str| format!("postgres://test@localhost/{database}?host={}", SERVER.1.display());
    let name = format!("test{}", COUNT.fetch_add(1, Ordering::Relaxed));
    let mut admin = PgConnection::connect(&url("postgres")).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut admin).await.unwrap();
    url(&name)
}
