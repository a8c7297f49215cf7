//! The `sealbench` binary: the command line, and the web server that it starts.

#![recursion_limit = "256"]

mod cli;
mod web;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = cli::Arguments::parse();
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(std::io::stderr().is_terminal());
    log.with_target(false).with_max_level(tracing::Level::WARN).init();
    let json = arguments.globals.json;
    let outcome = tokio::runtime::Runtime::new().map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(arguments.run());
        // A first install may still be running, and is safe to abandon.
        runtime.shutdown_background();
        outcome
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        if json {
            println!("{}", serde_json::json!({"error": format!("{error:#}")}));
        }
        ExitCode::FAILURE
    })
}
