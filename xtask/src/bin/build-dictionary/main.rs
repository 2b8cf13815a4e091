//! Rebuilds the English dictionary of `gamevision-words` from SCOWL's lists.
//!
//! The result is an `fst` map from each word, in upper case and without accents, to its tier: 0 for
//! common, 1 for uncommon, 2 for rare. The same lists always give the same bytes.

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

/// Each word with the commonest tier that has it.
fn read_tiers(folder: &Path) -> Result<BTreeMap<String, u64>> {
    let mut tiers = BTreeMap::new();
    for file in fs::read_dir(folder)? {
        let file = file?;
        let Some((tier, min_length)) = file.file_name().to_str().and_then(use_of) else { continue };
        let list = fs::read_to_string(file.path())?;
        for word in list.lines().filter_map(plain).filter(|word| word.len() >= min_length) {
            let known = tiers.entry(word).or_insert(tier);
            *known = tier.min(*known);
        }
    }
    Ok(tiers)
}

/// The tier and the least length for a list named like `english-words.35`, if it is taken.
fn use_of(file_name: &str) -> Option<(u64, usize)> {
    let (spelling, rest) = file_name.split_once('-')?;
    let (category, size) = rest.split_once('.')?;
    match (category, size.parse::<u8>().ok()?) {
        _ if !SPELLINGS.contains(&spelling) => None,
        ("words" | "upper", ..=35) => Some((0, MIN_LENGTH)),
        ("words", ..=50) => Some((1, MIN_LENGTH)),
        ("words", ..=70) => Some((2, MIN_LENGTH)),
        ("upper", ..=40) => Some((1, MIN_NAME_LENGTH)),
        ("upper", ..=50) => Some((2, MIN_NAME_LENGTH)),
        _ => None,
    }
}

/// The entry as a grid would spell it. Possessives and symbols such as `kW` are no words there.
fn plain(entry: &str) -> Option<String> {
    let word: String = entry.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().skip(1).all(|c| c.is_ascii_lowercase());
    is_word.then(|| word.to_ascii_uppercase())
}
