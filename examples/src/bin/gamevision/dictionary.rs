//! The flags that choose a dictionary, and `gamevision dictionary`, which saves it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use gamevision_words::{Dictionary, parse_word_list};

use crate::failure::Status;
use crate::input::InputArguments;
use crate::output::Writer;

#[derive(Args)]
pub(crate) struct DictionaryArguments {
    /// Use this dictionary, in any alphabet, in place of the English one: a list, or a saved one
    #[arg(long, value_name = "FILE")]
    pub(crate) dictionary: Option<PathBuf>,
    /// Add the words in this file to the dictionary
    #[arg(long, value_name = "FILE")]
    pub(crate) add_words: Option<PathBuf>,
    /// Take the words in this file out of the dictionary
    #[arg(long, value_name = "FILE")]
    pub(crate) remove_words: Option<PathBuf>,
}

impl DictionaryArguments {
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        [&self.dictionary, &self.add_words, &self.remove_words].into_iter().flatten()
    }

    pub(crate) fn load(&self, input: InputArguments) -> Result<Dictionary> {
        let mut dictionary = match &self.dictionary {
            Some(path) if is_saved(path) => {
                open(path).with_context(|| path.display().to_string())?
            }
            Some(path) => input.parse(path, str::parse)?,
            None => Dictionary::english(),
        };
        if let Some(path) = &self.add_words {
            dictionary = input.parse(path, |text| dictionary.with_words(parse_word_list(text)?))?;
        }
        if let Some(path) = &self.remove_words {
            dictionary =
                input.parse(path, |text| dictionary.without_words(parse_word_list(text)?))?;
        }
        Ok(dictionary)
    }
}

/// A pipe can't be looked into and then read again, so only a file can be a saved one.
fn is_saved(path: &Path) -> bool {
    let mut start = [0; Dictionary::SIGNATURE.len()];
    let read = |mut file| std::io::Read::read_exact(&mut file, &mut start);
    path.is_file() && fs::File::open(path).and_then(read).is_ok() && start == *Dictionary::SIGNATURE
}

fn open(path: &Path) -> Result<Dictionary> {
    Ok(Dictionary::from_bytes(&fs::read(path)?)?)
}

#[derive(Args)]
pub(crate) struct Arguments {
    /// Where to save it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    dictionary: DictionaryArguments,
    #[command(flatten)]
    input: InputArguments,
}

pub(crate) fn run(Arguments { out, dictionary, input }: &Arguments) -> Result<Status> {
    Writer::sparing(dictionary.files()).write(out, &dictionary.load(*input)?.to_bytes())?;
    Ok(Status::Answered)
}
