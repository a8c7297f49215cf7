//! Prints the seconds that the rules take on a bank and a file of responses, for the benchmark.

use tracks::mtm::bank::Bank;
use tracks::mtm::scorer::Scorer;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (files, mut bank) =
        (std::env::args().skip(1).map(std::fs::read).collect::<Result<Vec<_>, _>>()?, Bank::default());
    tracks::mtm::composed::add_items(&mut bank, &files[0])?;
    let scorer = Scorer::new(bank)?;
    let (texts, _) = scorer.ids.arrange(responses::read(&files[1])?)?;
    let started = std::time::Instant::now();
    std::hint::black_box(scorer.mark_all(&texts));
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
