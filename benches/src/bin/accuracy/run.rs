//! Reads each picture of a manifest and judges the result.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gamevision_benches::manifest::{self, Entry};
use gamevision_benches::timed;
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_core::picture::Encoded;

use crate::Arguments;
use crate::scorer::{Scorer, Tally};
use crate::summary::{Summary, Times};

/// How many mistakes or doubts of one picture are printed.
const DETAILS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Right,
    FalseAlarm,
    Doubted,
    SilentlyWrong,
    Refused,
}

pub(crate) fn score<S: Scorer>(arguments: &Arguments) -> Result<Summary> {
    let mut entries = manifest::load::<S::Truth>(&arguments.manifest)?;
    entries.retain(|entry| {
        let fits = |word: &String| {
            entry.style == *word || entry.has_tag(word) || entry.file.contains(word)
        };
        (arguments.only.is_empty() || arguments.only.iter().any(fits))
            && !arguments.except.iter().any(fits)
    });
    ensure!(!entries.is_empty(), "no picture to score");
    entries.iter_mut().for_each(S::apply_tags);
    let (mut scorer, mut summary) = (S::default(), Summary::default());
    for entry in &entries {
        score_one(&mut scorer, entry, arguments, &mut summary).context(entry.file.clone())?;
    }
    Ok(summary)
}

fn score_one<S: Scorer>(
    scorer: &mut S,
    entry: &Entry<S::Truth>,
    arguments: &Arguments,
    summary: &mut Summary,
) -> Result<()> {
    let bytes = match arguments.copy {
        Some(copy) => copy.of(&entry.path)?,
        None => std::fs::read(&entry.path)?,
    };
    let (reading, mut times) = read(scorer, &bytes)?;
    for _ in 1..arguments.repeat {
        times = times.fastest(read(scorer, &bytes)?.1);
    }
    let (verdict, details) = judge::<S>(&reading, entry.truth.as_ref());
    if verdict != Verdict::Right || arguments.verbose {
        println!("{:<14} {} ({times})", verdict.name(), entry.file);
        details.iter().for_each(|detail| println!("    {detail}"));
    }
    if let Some(folder) = &arguments.debug {
        let picture = gamevision_core::picture::from_bytes(&bytes)?;
        write_stages(scorer, picture, &folder.join(entry.file.replace(['/', '\\'], "-")))?;
    }
    let mut tallies = verdict.tallies(entry.truth.is_some());
    tallies.extend(S::tallies(reading.as_ref().ok(), entry));
    summary.add(&entry.style, &entry.tags, &tallies, times);
    Ok(())
}

/// The outer error is the file's, the inner one the reader's refusal.
fn read<S: Scorer>(scorer: &mut S, bytes: &[u8]) -> Result<(Result<S::Reading>, Times)> {
    let (encoded, checking) = timed(|| Encoded::new(bytes));
    let (decoded, decode) = timed(|| encoded?.decode());
    let decoded = decoded?;
    let (picture, turning) = timed(|| decoded.into_upright());
    let (reading, read) = timed(|| scorer.read(&picture, &mut Stages::none()));
    Ok((reading, Times { decode, read: checking + turning + read }))
}

fn judge<S: Scorer>(
    reading: &Result<S::Reading>,
    truth: Option<&S::Truth>,
) -> (Verdict, Vec<String>) {
    let (reading, mistakes) = match (reading, truth) {
        (Err(_), None) => return (Verdict::Right, Vec::new()),
        (Err(refusal), Some(_)) => return (Verdict::Refused, vec![refusal.to_string()]),
        (Ok(reading), None) => (reading, vec!["there is no board".to_owned()]),
        (Ok(reading), Some(truth)) => (reading, S::mistakes(reading, truth)),
    };
    let doubts = S::doubts(reading);
    let verdict = match (mistakes.is_empty(), doubts.is_empty()) {
        (true, true) => Verdict::Right,
        (true, false) => Verdict::FalseAlarm,
        (false, false) => Verdict::Doubted,
        (false, true) => Verdict::SilentlyWrong,
    };
    (verdict, [abridged("mistake", mistakes), abridged("doubt", doubts)].concat())
}

fn abridged(kind: &str, lines: Vec<String>) -> Vec<String> {
    let more = (lines.len() > DETAILS).then(|| format!("and {} more", lines.len() - DETAILS));
    lines.into_iter().take(DETAILS).chain(more).map(|line| format!("{kind}: {line}")).collect()
}

fn write_stages<S: Scorer>(scorer: &mut S, mut picture: RgbImage, folder: &Path) -> Result<()> {
    let mut stages = Vec::new();
    let keep = |name: &str, stage| stages.push((name.to_owned(), stage));
    let reading = scorer.read(&picture, &mut Stages::new(keep));
    if let Ok(reading) = reading {
        S::draw(&reading, &mut picture);
        stages.push(("answer".to_owned(), picture));
    }
    std::fs::create_dir_all(folder)?;
    for (index, (name, stage)) in stages.iter().enumerate() {
        stage.save(folder.join(format!("{index:02}-{name}.png")))?;
    }
    Ok(())
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::FalseAlarm => "false alarm",
            Self::Doubted => "wrong, doubted",
            Self::SilentlyWrong => "SILENTLY WRONG",
            Self::Refused => "refused",
        }
    }

    fn tallies(self, has_board: bool) -> Vec<Tally> {
        let silent = Tally::whether("silently wrong", self == Self::SilentlyWrong);
        if !has_board {
            return vec![Tally::whether("non-boards refused", self == Self::Right), silent];
        }
        let right = Tally::whether("right", matches!(self, Self::Right | Self::FalseAlarm));
        vec![right, silent, Tally::whether("false alarms", self == Self::FalseAlarm)]
    }
}
