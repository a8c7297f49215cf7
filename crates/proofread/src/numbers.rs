//! Numbers that a translation has lost, whatever digits and separators it writes them with.

const ZEROS: [char; 4] = ['0', '٠', '۰', '０'];
const SEPARATORS: &str = ".,٫٬．";
const SPACES: &str = " \u{a0}\u{202f}\u{2009}";

fn digit(letter: char) -> Option<char> {
    ZEROS.iter().find_map(|&zero| char::from_digit((letter as u32).checked_sub(zero as u32)?, 10))
}

/// Each as it is written with what follows it, and its runs of digits.
fn numbers<'a>(text: &'a str, separators: &[&str]) -> Vec<(&'a str, &'a str, Vec<String>)> {
    let is_separator = |letter| separators.iter().any(|own| own.contains(letter));
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(|letter| digit(letter).is_some()) {
        let mut letters = rest[start..].char_indices().peekable();
        let continues = |letter, next: Option<&(usize, char)>| {
            digit(letter).is_some() || (is_separator(letter) && next.is_some_and(|next| digit(next.1).is_some()))
        };
        let length = std::iter::from_fn(|| letters.next().map(|(at, letter)| (at, continues(letter, letters.peek()))))
            .find(|(_, continues)| !continues);
        let (written, after) = rest[start..].split_at(length.map_or(rest.len() - start, |(at, _)| at));
        found.push((
            written,
            after,
            written.split(is_separator).map(|run| run.chars().filter_map(digit).collect()).collect(),
        ));
        rest = after;
    }
    found
}

pub fn lost<'a>(source: &'a str, text: &str) -> Vec<&'a str> {
    let plain = |digits: &str| digits.trim_start_matches('0').to_owned();
    let kept = [numbers(text, &[SEPARATORS]), numbers(text, &[SEPARATORS, SPACES])].concat();
    let has = |digits: &String| kept.iter().any(|(.., runs)| matches!(&runs[..], [run] if plain(run) == plain(digits)));
    let has_joined = |digits: String| kept.iter().any(|(.., runs)| runs.concat() == digits);
    let is_kept = |(_, after, runs): &(&str, &str, Vec<String>)| {
        let is_afternoon = after
            .trim_start_matches(|letter: char| letter.is_ascii_digit() || ": ".contains(letter))
            .starts_with("p.m");
        let by_the_clock =
            runs[0].parse::<u8>().ok().filter(|hour| is_afternoon && *hour < 12).map(|hour| (hour + 12).to_string());
        // As in the list 1,2,3.
        has_joined(runs.concat()) || runs.iter().all(has) || by_the_clock.as_ref().is_some_and(has)
    };
    numbers(source, &[SEPARATORS]).into_iter().filter(|number| !is_kept(number)).map(|(written, ..)| written).collect()
}
