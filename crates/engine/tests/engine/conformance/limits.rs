use std::time::Duration;

use api::FailureKind::*;
use api::ml2b::ImportOptions;
use api::{Control, Status};
use engine::{Target, Viewer};

use crate::Site;
use crate::site::{assert_fails, eventually, file, is_sleeping, mono};

in_both_sandboxes!(
    each_limit_holds_is_named_and_keeps_the_log,
    nothing_outlives_a_run,
    a_crash_or_bad_output_is_named,
    cancelling_kills
);

/// Memory that the kernel holds, and no process shows.
const SOCKET_HOG: &str = "import socket
for _ in range(3): os.fork()
pairs = [socket.socketpair() for _ in range(450)]
for end in sum(pairs, ()): end.send(bytes(2**18), socket.MSG_DONTWAIT)
time.sleep(30)";

/// A length of sleep by which a process can be found.
fn marker() -> u32 {
    rand::random_range(100_000..1_000_000_000)
}

async fn each_limit_holds_is_named_and_keeps_the_log(site: &Site) {
    for (memory, body, kind, cause) in [
        (400, "hoard = [b'x' * 2**20 for _ in range(2000)]\ntime.sleep(30)", Memory, "400 MiB"),
        (
            400,
            "for _ in range(3):\n    if not os.fork(): break\nhoard = b'x' * 150 * 2**20\ntime.sleep(30)",
            Memory,
            "400 MiB",
        ),
        (400, SOCKET_HOG, Memory, "400 MiB"),
        (2000, "for _ in range(1000): subprocess.Popen(['sleep', '60'])", Processes, "256"),
        (2000, "subprocess.run(['bash', '-c', 'f() { f & f & sleep 60; }; f'])\ntime.sleep(30)", Processes, "256"),
        (2000, "with open('hoard', 'wb') as file:\n    for _ in range(2000): file.write(b'x' * 2**20)", Disk, ""),
        (2000, "subprocess.run('head -c 2G /dev/zero > hoard', shell=True)\nreturn X_val.x", Disk, ""),
        (2000, "for _ in range(200): print('started' * 150_000)", Log, "8 MiB"),
    ] {
        site.add_line(ImportOptions { memory_limit: Some(memory), time_limit: Some(60), ..Default::default() }).await;
        let outcome = site.grade("line", &mono(&format!("print('started')\n{body}"))).await;
        assert_fails(&outcome, kind, cause);
        assert!(outcome.log.unwrap().contains("started") || body.contains("bash"), "{body}");
    }
}

#[tokio::test]
async fn bubblewrap_has_no_memory_that_it_cannot_count() {
    let site = Site::with_line(ImportOptions::default()).await;
    for way in ["mmap.mmap(-1, 4096)", "mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096)", "os.memfd_create('a')"] {
        assert_fails(&site.grade("line", &mono(&format!("import mmap\n{way}"))).await, Runtime, "OSError");
    }
}

async fn nothing_outlives_a_run(site: &Site) {
    site.add_line(ImportOptions { time_limit: Some(3), ..Default::default() }).await;
    let child = marker();
    let start = format!(
        "import signal\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\nsubprocess.Popen(['sleep', '{child}'], start_new_session=True)\nprint('started')"
    );
    let endless = site.grade("line", &mono(&format!("{start}\nwhile True: pass"))).await;
    assert_fails(&endless, Timeout, "3 s");
    assert_eq!((endless.log.as_deref(), is_sleeping(child)), (Some("started\n"), false));
    let polite = site.grade("line", &mono(&format!("{start}\nreturn X_val.x * 2"))).await;
    assert_eq!((polite.score, is_sleeping(child)), (Some(0.0), false));
}

async fn a_crash_or_bad_output_is_named(site: &Site) {
    site.add_line(ImportOptions::default()).await;
    for (body, kind, cause) in [
        ("os._exit(3)", Runtime, "status 3"),
        ("os.abort()", Runtime, "signal 6"),
        ("import xgboost", Import, "xgboost"),
        ("return X_val.x.repeat(10**6)", InvalidPrediction, "over the limit"),
        ("return {'x': 1}", InvalidPrediction, "got dict"),
    ] {
        assert_fails(&site.grade("line", &mono(body)).await, kind, cause);
    }
}

async fn cancelling_kills(site: &Site) {
    site.add_line(ImportOptions::default()).await;
    let (working, child, host) = (site.work(false), marker(), &Viewer::Operator);
    let code = mono(&format!("print('started')\nsubprocess.run(['sleep', '{child}'])"));
    let submission = site.submit(host, "model", vec![file("line.py", code)]).await.unwrap();
    let outcome = async || site.first_run(host, &submission, Duration::ZERO).await.outcome;
    eventually("the run has started", async || outcome().await.log.unwrap() == "started\n" && is_sleeping(child)).await;
    site.engine.control(host, Target::Submission(submission.id), Control::Cancel).await.unwrap();
    eventually("its process is gone", async || !is_sleeping(child)).await;
    assert_eq!((outcome().await.status, outcome().await.log.as_deref()), (Status::Cancelled, Some("started\n")));
    site.idle().await;
    drop(working);
    eventually("the worker has left", async || site.engine.queue().await.unwrap().workers.is_empty()).await;
    site.engine.close().await.unwrap();
}
