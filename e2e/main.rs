//! The real binary, as its users meet it: in Chromium, over HTTP and on the command line.

mod agents;
mod browser;
mod command_line;
mod endpoint;
mod first_start;
mod forecasts;
mod http;
mod models;
mod mtm;
mod secrets;
mod server;
mod small_model;
mod soak;
mod study;
mod translation;
