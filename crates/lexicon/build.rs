//! Packs the word lists and the tables of Han characters, so that they cost nothing to load.

#[path = "src/entry.rs"]
mod entry;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use encoding_rs::{BIG5, EUC_JP, Encoding, GBK};
use entry::{List, fold};
use random_word::Lang;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=corrections.toml");
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("words.fst"), words()?)?;
    Ok(fs::write(Path::new(&out).join("han.rs"), han())?)
}

fn words() -> Result<Vec<u8>, Box<dyn Error>> {
    let corrections: toml::Table = fs::read_to_string("corrections.toml")?.parse()?;
    let (mut entries, mut removed) = (Vec::new(), BTreeMap::<&str, u64>::new());
    let lists = [
        ("en", List::English, random_word::all(Lang::En)),
        ("es", List::Spanish, random_word::all(Lang::Es)),
        ("fr", List::French, random_word::all(Lang::Fr)),
        ("other", List::Other, &[]),
    ];
    for (code, list, words) in lists {
        let listed =
            |key| corrections[code].get(key).and_then(toml::Value::as_str).unwrap_or_default().split_whitespace();
        // The Spanish list has no accents, so its words stand for both spellings.
        let unaccented = if list == List::Spanish { list.spelled(false) | list.spelled(true) } else { 0 };
        for word in words.iter().copied().chain(listed("add")) {
            let folded = if word.is_ascii() { word.to_owned() } else { fold(word) };
            let bits = list.spelled(folded != word) | unaccented;
            entries.push((folded, bits));
        }
        entries.extend(listed("borrowed").map(|word| (fold(word), list.borrowed())));
        listed("remove")
            .chain(listed("borrowed"))
            .for_each(|word| *removed.entry(word).or_default() |= list.spelled(false));
    }
    entries.sort();
    let mut packed = fst::MapBuilder::memory();
    for same in entries.chunk_by(|a, b| a.0 == b.0) {
        let (word, mut bits) = (same[0].0.as_str(), same.iter().fold(0, |all, (_, bits)| all | bits));
        // Spanish would have an accent (version), or it would be an imperative that nobody writes (moved).
        let looks_english = (word.ends_with("ion") && word.len() > 4) || (word.ends_with("ed") && word.len() > 3);
        if looks_english && bits & List::English.spelled(false) != 0 && !["pared", "merced"].contains(&word) {
            bits &= !List::Spanish.spelled(false);
        }
        packed.insert(word, bits & !removed.get(word).unwrap_or(&0))?;
    }
    Ok(packed.into_inner()?)
}

fn han() -> String {
    let code = |encoding: &'static Encoding, han: char| match *encoding.encode(&han.to_string()).0 {
        [lead, trail] => [lead, trail],
        _ => [0, 0],
    };
    let in_gb2312 = |han| matches!(code(GBK, han), [0xb0..=0xf7, 0xa1..=0xfe]);
    let pairs =
        hanconv::RawDictionary::TSCharacters.iter().filter_map(|(from, to)| from.chars().next().zip(to.chars().next()));
    let simplified: BTreeMap<char, char> = pairs.filter(|(from, to)| from != to && !in_gb2312(*from)).collect();
    let is_japanese = |han: &char| {
        let is_chinese = in_gb2312(*han) || code(BIG5, *han)[0] != 0 || simplified.contains_key(han);
        // The first level of JIS X 0208.
        matches!(code(EUC_JP, *han), [0xb0..=0xcf, _]) && !is_chinese
    };
    format!(
        "static JAPANESE: &[char] = &{:?};\nstatic SIMPLIFIED: &[(char, char)] = &{:?};",
        Vec::from_iter(('\u{4e00}'..='\u{9fff}').filter(is_japanese)),
        Vec::from_iter(simplified.clone())
    )
}
