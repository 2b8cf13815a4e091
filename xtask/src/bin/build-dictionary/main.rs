//! Rebuilds the English dictionary of `gamevision-words` from SCOWL's lists.
//!
//! The result is an `fst` map from each word, in upper case and without accents, to its tier: 0 for
//! common, 1 for uncommon, 2 for rare. A name has 4 more. The same lists always give the same bytes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The spellings that are taken, as SCOWL names them.
const SPELLINGS: [&str; 5] = ["english", "american", "british", "british_z", "variant_1"];

/// SCOWL's lists hold every single letter.
const MIN_LENGTH: usize = 2;

/// Shorter names turn up in every grid by chance.
const MIN_NAME_LENGTH: usize = 4;

/// Added to the tier of a word that is better known with a capital than without.
const NAME: u64 = 4;

/// Rebuilds the English dictionary of gamevision-words from SCOWL's lists.
#[derive(Parser)]
struct Arguments {
    /// The folder of SCOWL's final lists, in UTF-8 (Debian's `scowl` package)
    #[arg(long, default_value = "/usr/share/dict/scowl")]
    scowl: PathBuf,
    /// The file to write
    #[arg(long, default_value = "gamevision-words/data/english.fst")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { scowl, out } = Arguments::parse();
    let tiers = read_tiers(&scowl).with_context(|| format!("reading {}", scowl.display()))?;
    ensure!(!tiers.is_empty(), "{} holds none of SCOWL's lists", scowl.display());
    let map = fst::Map::from_iter(tiers)?;
    fs::write(&out, map.as_fst().as_bytes())
        .with_context(|| format!("writing {}", out.display()))?;
    println!("{} words in {} bytes", map.len(), map.as_fst().size());
    Ok(())
}

/// What is taken from one of SCOWL's lists.
struct List {
    tier: u64,
    min_length: usize,
    /// SCOWL's size: the smaller, the better known its words are.
    size: u8,
    has_capitals: bool,
}

/// Each word with the commonest tier that has it, and whether it is a name.
fn read_tiers(folder: &Path) -> Result<BTreeMap<String, u64>> {
    let mut words = BTreeMap::new();
    for file in fs::read_dir(folder)? {
        let file = file?;
        let Some(list) = file.file_name().to_str().and_then(use_of) else { continue };
        let text = fs::read_to_string(file.path())?;
        for word in text.lines().filter_map(plain).filter(|word| word.len() >= list.min_length) {
            let entry = (list.size, list.has_capitals, list.tier);
            let best_known = words.entry(word).or_insert(entry);
            *best_known = entry.min(*best_known);
        }
    }
    let value = |(_, is_name, tier)| tier + NAME * u64::from(is_name);
    Ok(words.into_iter().map(|(word, entry)| (word, value(entry))).collect())
}

/// The use of a list named like `english-words.35`, if it is taken.
fn use_of(file_name: &str) -> Option<List> {
    let (spelling, rest) = file_name.split_once('-')?;
    let (category, size) = rest.split_once('.')?;
    let size = size.parse().ok()?;
    let (tier, min_length) = match (category, size) {
        _ if !SPELLINGS.contains(&spelling) => return None,
        ("words" | "upper", ..=35) => (0, MIN_LENGTH),
        ("words", ..=50) => (1, MIN_LENGTH),
        ("words", ..=70) => (2, MIN_LENGTH),
        ("upper", ..=40) => (1, MIN_NAME_LENGTH),
        ("upper", ..=50) => (2, MIN_NAME_LENGTH),
        _ => return None,
    };
    Some(List { tier, min_length, size, has_capitals: category == "upper" })
}

/// The entry as a grid would spell it. Possessives and symbols such as `kW` are no words there.
fn plain(entry: &str) -> Option<String> {
    let word: String = entry.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().skip(1).all(|c| c.is_ascii_lowercase());
    is_word.then(|| word.to_ascii_uppercase())
}
