//! An outcome as text: a line a word, what is missing, and the totals.

use std::fmt;

use gamevision_core::Cell;

use crate::{Missing, Outcome, Rules, Score, Solution};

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
        if self.rules().uses_every_tile() {
            return self.write_solutions(f);
        }
        self.write_totals(f)?;
        match self.other() {
            Some(other) => writeln!(f, "\nIf words may bend:").and_then(|()| other.fmt(f)),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.words().iter().map(|found| found.word())).join(", "))
    }
}

impl Outcome {
    fn write_words(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.distinct();
        let width = words.iter().map(|word| word.text().chars().count()).max().unwrap_or(0);
        if let Some(score) = self.score().filter(|_| !words.is_empty()) {
            let heading = if score.points().is_some() { "Points" } else { "Boggle  Word Hunt" };
            writeln!(f, "{:width$}  {heading}", "")?;
        }
        for word in words {
            let shown = if f.alternate() { word.count() } else { 1 };
            for found in &word.occurrences()[..shown] {
                write!(f, "{:width$}  ", word.text())?;
                if let Some(points) = found.score().and_then(Score::points) {
                    write!(f, "{points:>6}  ")?;
                } else if let Some(score) = found.score() {
                    write!(f, "{:>6}  {:>9}  ", score.boggle(), score.word_hunt())?;
                }
                write!(f, "{}", Route(found.fallen(), self.rules()))?;
                if word.count() > shown {
                    write!(f, "  ({} times)", word.count())?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }

    fn write_solutions(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solutions().iter().skip(1).try_for_each(|other| writeln!(f, "Or: {other}"))?;
        let which =
            if self.solutions().is_empty() { "No words were found that" } else { "These words" };
        write!(f, "{which} use every tile, under {} rules", self.rules())?;
        writeln!(f, "{}", if self.is_complete() { "" } else { ", and the search was cut short" })
    }

    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} found under {} rules", self.occurrences_by_word().count(), self.rules())?;
        if let Some(points) = self.score().and_then(Score::points) {
            write!(f, ", worth {points} points")?;
        } else if let Some(score) = self.score().filter(|_| !self.words().is_empty()) {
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
