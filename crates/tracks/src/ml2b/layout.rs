//! Decides which task, language and repeat each file of an upload is for, from its path.

use std::collections::{BTreeMap, HashMap};

use api::Language;

const EVERY: &str = "all";
const REPEAT_WORDS: [&str; 4] = ["repeat", "run", "rep", "seed"];
const FILLER: [&str; 8] =
    ["solution", "solutions", "submission", "submissions", "code", "main", "model", "predictions"];

pub struct Suite<'a> {
    /// Each task's name and the languages of its statements.
    pub tasks: Vec<(&'a str, &'a [Language])>,
    pub repeats: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub task: usize,
    pub language: Language,
    pub repeat: i64,
    pub file: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Clues {
    task: Option<usize>,
    language: Option<Language>,
    repeat: Option<i64>,
    /// The file's name has other words, so a language or a number in it may be part of something else, as in
    /// `gemma-2-it`.
    unclear: bool,
}

/// `task` and `language` stand in where a path names none, and may be `all`. For a lone file they overrule its name.
/// A file that names no repeat fills them all.
pub fn place(suite: &Suite, paths: &[&str], task: Option<&str>, language: Option<&str>) -> Result<Vec<Slot>, String> {
    let given_tasks = task.map(|name| suite.tasks_named(name)).transpose()?;
    let every_language = language.is_some_and(|name| name.eq_ignore_ascii_case(EVERY));
    let given_language = language.filter(|_| !every_language).map(str::parse::<Language>).transpose()?;
    let read = |path: &&str| suite.clues(path, paths[0]).map_err(|reason| format!("{path}: {reason}"));
    let mut clues: Vec<Clues> = match paths {
        [lone] if !lone.contains('/') => {
            let named = suite.read_part(stem(lone));
            let unclear = named.unclear && words(stem(lone)).iter().any(|word| word.parse::<Language>().is_ok());
            vec![Clues {
                task: named.task.filter(|_| task.is_none()),
                language: named.language.filter(|_| language.is_none()),
                repeat: None,
                unclear,
            }]
        }
        _ => paths.iter().map(read).collect::<Result<_, _>>()?,
    };
    if clues.iter().any(|clues| clues.repeat == Some(0)) {
        clues.iter_mut().flat_map(|clues| &mut clues.repeat).for_each(|repeat| *repeat += 1);
    }
    let mut taken = HashMap::new();
    for (file, (path, clues)) in paths.iter().zip(clues).enumerate() {
        let only_task = (suite.tasks.len() == 1).then(|| vec![0]);
        let tasks = clues.task.map(|task| vec![task]).or(given_tasks.clone()).or(only_task);
        let tasks = tasks.ok_or_else(|| {
            format!(
                "{path}: which task is it for? Choose one, or name the file or its folder after one of: {}",
                suite.names()
            )
        })?;
        if let Some(repeat) = clues.repeat.filter(|&repeat| repeat > suite.repeats) {
            return Err(format!(
                "{path}: this is repeat {repeat}, but the suite counts {} a task and language",
                suite.repeats
            ));
        }
        for task in tasks {
            let (name, offered) = suite.tasks[task];
            let languages = match clues.language.or(given_language) {
                Some(language) if offered.contains(&language) => vec![language],
                Some(language) => return Err(format!("{path}: {name} has no statement in {}", language.name())),
                None if every_language => offered.to_vec(),
                None if clues.unclear && offered.len() > 1 => {
                    return Err(format!(
                        "{path}: which language is it for? Choose one, or name the file after one, as in en.py"
                    ));
                }
                None => offered.iter().copied().min().into_iter().collect(),
            };
            for language in languages {
                for repeat in clues.repeat.map_or(1..=suite.repeats, |repeat| repeat..=repeat) {
                    if let Some(other) = taken.insert((task, language, repeat), file) {
                        return Err(format!(
                            "{} and {path} are both for {name} in {}, repeat {repeat}",
                            paths[other],
                            language.name()
                        ));
                    }
                }
            }
        }
    }
    let mut slots: Vec<Slot> =
        taken.into_iter().map(|((task, language, repeat), file)| Slot { task, language, repeat, file }).collect();
    slots.sort_unstable();
    Ok(slots)
}

/// What container agents leave: `INVOCATION/TASK-LANGUAGE-python-FOLD/submission/submission.py`, beside logs and artifacts.
/// If there is any such file, gives a path to place each run's folder by, and its solution among `paths` if it left one.
/// Several invocations for one task and language are its repeats, in order. `others` are the upload's other files.
pub fn agent_outputs(paths: &[&str], others: &[String]) -> Option<Vec<(String, Option<usize>)>> {
    /// The folders above a run's folder, and that folder's name up to its language.
    fn run_of(path: &str) -> Option<(&str, &str)> {
        let cell = &path[..path.find("-python-")?];
        Some(cell.rsplit_once('/').unwrap_or(("", cell)))
    }
    let is_solution = |path: &str| path.ends_with("submission/submission.py");
    let is_agents = |path: &&str| {
        is_solution(path) && (run_of(path).is_some() || paths.iter().any(|other| other.contains("logs/")))
    };
    let (mut cells, mut placed) = (BTreeMap::<_, BTreeMap<_, Option<usize>>>::new(), Vec::new());
    for (file, path) in paths.iter().copied().chain(others.iter().map(String::as_str)).enumerate() {
        let solution = (file < paths.len() && is_solution(path)).then_some(file);
        match run_of(path) {
            Some((invocation, cell)) => {
                let found = cells.entry(cell).or_default().entry(invocation).or_default();
                *found = found.or(solution);
            }
            None => placed.extend(solution.map(|file| (path.to_owned(), Some(file)))),
        }
    }
    for (cell, invocations) in &cells {
        let name = |repeat: usize| if invocations.len() == 1 { "submission".into() } else { repeat.to_string() };
        placed.extend(
            (1..).zip(invocations.values()).map(|(repeat, &file)| (format!("{cell}/{}.py", name(repeat)), file)),
        );
    }
    paths.iter().any(is_agents).then_some(placed)
}

/// Without the extension, and without the ` (1)` that a browser adds to a second download.
fn stem(path: &str) -> &str {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let copy =
        stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('(')).filter(|(_, count)| count.parse::<u32>().is_ok());
    copy.map_or(stem, |(name, _)| name)
}

fn words(text: &str) -> Vec<String> {
    text.split(|char: char| !char.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn repeat_number(word: &str) -> Option<i64> {
    let digits = REPEAT_WORDS.iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

impl Suite<'_> {
    fn names(&self) -> String {
        self.tasks.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    }

    fn tasks_named(&self, wanted: &str) -> Result<Vec<usize>, String> {
        match self.tasks.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted)) {
            Some(task) => Ok(vec![task]),
            None if wanted.eq_ignore_ascii_case(EVERY) => Ok((0..self.tasks.len()).collect()),
            None => Err(format!("there is no task {wanted:?}; the suite has: {}", self.names())),
        }
    }

    /// Folders that say nothing are allowed only as a wrapping, so that a misspelt language cannot pass for English.
    fn clues(&self, path: &str, first_path: &str) -> Result<Clues, String> {
        let parts: Vec<&str> = stem(path).split('/').collect();
        let mut wrapping = first_path.split('/');
        let mut found = Clues::default();
        for (depth, part) in parts.iter().enumerate() {
            let (wraps, clues) = (wrapping.next() == Some(part) && found == Clues::default(), self.read_part(part));
            if !clues.unclear || depth + 1 == parts.len() {
                found = Clues {
                    task: agree(found.task, clues.task, "tasks")?,
                    language: agree(found.language, clues.language, "languages")?,
                    repeat: agree(found.repeat, clues.repeat, "repeats")?,
                    unclear: clues.unclear,
                };
            } else if !wraps {
                return Err(format!(
                    "the folder {part:?} is not a task, a language or a repeat; use TASK/LANGUAGE/REPEAT.py"
                ));
            }
        }
        Ok(found)
    }

    fn read_part(&self, part: &str) -> Clues {
        let mut rest = words(part);
        let mut clues = Clues::default();
        let mentions = self.tasks.iter().enumerate().filter_map(|(task, (name, _))| {
            let name = words(name);
            Some((name.len(), rest.windows(name.len()).position(|window| window == name)?, task))
        });
        if let Some((length, start, task)) = mentions.max() {
            rest.drain(start..start + length);
            clues.task = Some(task);
        }
        let add = |mut clues: Clues, word: &String| {
            match repeat_number(word) {
                Some(repeat) => clues.repeat = agree(clues.repeat, Some(repeat), "").ok()?,
                None => clues.language = agree(clues.language, Some(word.parse().ok()?), "").ok()?,
            }
            Some(clues)
        };
        rest.retain(|word| !FILLER.contains(&word.as_str()) && !REPEAT_WORDS.contains(&word.as_str()));
        rest.iter().try_fold(clues, add).unwrap_or(Clues { unclear: true, ..clues })
    }
}

fn agree<T: PartialEq>(first: Option<T>, second: Option<T>, what: &str) -> Result<Option<T>, String> {
    match (first, second) {
        (Some(first), Some(second)) if first != second => Err(format!("the path names two {what}")),
        (first, second) => Ok(first.or(second)),
    }
}
