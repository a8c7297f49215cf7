//! The real binary, as its users meet it: in Chromium, over HTTP and on the command line.

mod browser;
mod command_line;
mod first_start;
mod http;
mod secrets;
mod server;
mod soak;
