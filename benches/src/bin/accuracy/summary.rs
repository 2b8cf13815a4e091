//! Totals by style and tag, and the bounds that they must keep.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result};

use crate::scorer::Tally;

/// CPU time for decoding, and for everything else up to the reading.
#[derive(Clone, Copy, Default)]
pub(crate) struct Times {
    pub(crate) decode: Duration,
    pub(crate) read: Duration,
}

impl Times {
    pub(crate) fn fastest(self, other: Self) -> Self {
        Self { decode: self.decode.min(other.decode), read: self.read.min(other.read) }
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [decode, read] = [self.decode, self.read].map(|time| time.as_secs_f64() * 1e3);
        write!(f, "decode {decode:.1} ms, read {read:.1} ms, ratio {:.2}", read / decode)
    }
}

/// A count that a named total must reach, or not pass.
#[derive(Clone)]
pub(crate) struct Bound {
    name: String,
    count: usize,
}

impl FromStr for Bound {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, count) = text.split_once('=').context("expected TOTAL=COUNT")?;
        Ok(Self { name: name.to_owned(), count: count.parse()? })
    }
}

#[derive(Default)]
struct Totals(Vec<Tally>);

impl Totals {
    fn add(&mut self, tallies: &[Tally]) {
        for tally in tallies {
            match self.0.iter_mut().find(|total| total.name == tally.name) {
                Some(total) => {
                    total.count += tally.count;
                    total.out_of += tally.out_of;
                }
                None => self.0.push(*tally),
            }
        }
    }

    fn get(&self, name: &str) -> Option<&Tally> {
        self.0.iter().find(|total| total.name == name)
    }
}

#[derive(Default)]
pub(crate) struct Summary {
    all: Totals,
    groups: BTreeMap<String, Totals>,
    times: Times,
}

impl Summary {
    pub(crate) fn add(&mut self, style: &str, tags: &[String], tallies: &[Tally], times: Times) {
        self.all.add(tallies);
        for group in tags.iter().map(|tag| format!("tag {tag}")).chain([format!("style {style}")]) {
            self.groups.entry(group).or_default().add(tallies);
        }
        self.times.decode += times.decode;
        self.times.read += times.read;
    }

    /// A sentence for each bound that is not kept.
    pub(crate) fn breaches(&self, at_least: &[Bound], at_most: &[Bound]) -> Result<Vec<String>> {
        use std::cmp::Ordering::{Greater, Less};
        let mut breaches = Vec::new();
        for (bounds, breach, word) in [(at_least, Less, "least"), (at_most, Greater, "most")] {
            for Bound { name, count } in bounds {
                let total =
                    self.all.get(name).with_context(|| format!("no total is named {name}"))?;
                if total.count.cmp(count) == breach {
                    breaches
                        .push(format!("{name}: {}, but must be at {word} {count}", total.count));
                }
            }
        }
        Ok(breaches)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |total: &Tally| total.name.len().max(9);
        write!(f, "\n{:24}", "")?;
        for total in &self.all.0 {
            write!(f, "  {:>1$}", total.name, width(total))?;
        }
        for (group, totals) in &self.groups {
            write!(f, "\n{group:24}")?;
            for total in &self.all.0 {
                let cell = totals.get(total.name).map(|t| format!("{}/{}", t.count, t.out_of));
                write!(f, "  {:>1$}", cell.unwrap_or_default(), width(total))?;
            }
        }
        writeln!(f, "\n")?;
        for Tally { name, count, out_of } in &self.all.0 {
            let percent = 100.0 * *count as f64 / (*out_of).max(1) as f64;
            writeln!(f, "{name}: {count} of {out_of} ({percent:.1}%)")?;
        }
        writeln!(f, "{}", self.times)
    }
}
