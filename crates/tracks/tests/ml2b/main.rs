mod analysis;
mod board;
mod importing;
mod probe;
mod uploads;
