//! An outcome as text: a line a word, what is missing, and the totals.

use std::fmt;

use gamevision_core::Cell;

use crate::{Missing, Outcome, Rules};

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_words(f)?;
        for missing in self.missing() {
            match missing.nearest() {
                Some(near) => writeln!(f, "{missing}, {}", Route(near.cells(), self.rules()))?,
                None => writeln!(f, "{missing}")?,
            }
        }
        if self.needs_dictionary() {
            return writeln!(
                f,
                "The dictionary is in another alphabet than the grid: a list of words, or a \
                 dictionary in this one, is needed."
            );
        }
        self.write_totals(f)
    }
}

impl Outcome {
    fn write_words(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.distinct();
        let width = words.iter().map(|word| word.text().chars().count()).max().unwrap_or(0);
        if self.score().is_some() && !words.is_empty() {
            writeln!(f, "{:width$}  Boggle  Word Hunt", "")?;
        }
        for word in words {
            let shown = if f.alternate() { word.count() } else { 1 };
            for found in &word.occurrences()[..shown] {
                write!(f, "{:width$}  ", word.text())?;
                if let Some(score) = found.score() {
                    write!(f, "{:>6}  {:>9}  ", score.boggle(), score.word_hunt())?;
                }
                write!(f, "{}", Route(found.cells(), self.rules()))?;
                if word.count() > shown {
                    write!(f, "  ({} times)", word.count())?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }

    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} found under {} rules", self.occurrences_by_word().count(), self.rules())?;
        if let Some(score) = self.score().filter(|_| !self.words().is_empty()) {
            let (boggle, word_hunt) = (score.boggle(), score.word_hunt());
            write!(f, ", worth {boggle} in Boggle and {word_hunt} in Word Hunt")?;
        }
        if self.omitted() > 0 {
            write!(f, ", and {} less likely left out", self.omitted())?;
        }
        writeln!(f, "{}", if self.is_complete() { "" } else { ", before the budget ran out" })
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = self.word();
        match self.nearest() {
            _ if self.is_ruled_out() => {
                write!(f, "{word} runs only in a direction that was ruled out")
            }
            Some(near) => write!(f, "{word} is not in the grid; the nearest is {}", near.text()),
            None => write!(f, "{word} is not in the grid"),
        }
    }
}

/// Where a word runs, counted from one.
struct Route<'a>(&'a [Cell], Rules);

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self([first, .., last], Rules::Line) => write!(f, "{first} to {last}"),
            Self(cells, _) => {
                let short = |cell: &Cell| format!("r{}c{}", cell.row + 1, cell.column + 1);
                f.write_str(&cells.iter().map(short).collect::<Vec<_>>().join(" "))
            }
        }
    }
}
