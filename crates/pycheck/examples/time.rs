//! Prints the seconds that one check of a file takes, for `bench/run.py`.

fn main() -> std::io::Result<()> {
    let code = std::fs::read(std::env::args().nth(1).unwrap_or_default())?;
    let started = std::time::Instant::now();
    std::hint::black_box(pycheck::check(&code, None));
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
