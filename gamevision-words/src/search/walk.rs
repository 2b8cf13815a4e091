//! Walks the grid and an index of words together, depth first, while some word starts that way.

use std::borrow::Cow;
use std::collections::BTreeSet;

use fst::raw::{Fst, Node};
use gamevision_core::{Cell, Exhausted, Meter};

use super::trail::{Step, Trail};
use crate::dictionary::Index;
use crate::puzzle::{GAP, OR, REST, WILDCARD};
use crate::spelling::Spelling;

/// Calls `report` with each occurrence of a word of `index`: its text, its number and its cells.
pub(super) fn find(
    index: &Index,
    trail: Trail<'_>,
    meter: &mut Meter<'_>,
    report: impl FnMut(&str, u64, &[Cell]),
) -> Result<(), Exhausted> {
    let tiles = trail.puzzle().distinct_tiles();
    let readings: Vec<_> = tiles.iter().map(|tile| readings(tile, index)).collect();
    let (fst, mut starts) = (index.fst(), trail.starts());
    let mut walk = Walk { fst, readings: &readings, trail, word: String::new(), report };
    let root = Prefix { node: fst.root(), value: 0 };
    starts.try_for_each(|start| walk.enter(start, &root, meter))
}

/// What a tile may be read as.
fn readings(tile: &str, index: &Index) -> Vec<String> {
    let spellings = |reading: &str| {
        let is_known = reading.chars().all(|c| index.alphabet().contains(&c));
        // An accent that no word has can only be in the way.
        Spelling::ALL.map(|way| way.replacing(reading, |_| !is_known))
    };
    match tile {
        GAP => Vec::new(),
        WILDCARD => index.alphabet().iter().map(char::to_string).collect(),
        _ => tile
            .trim_matches(REST)
            .split(OR)
            .flat_map(spellings)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
    }
}

/// A place in the index.
struct Prefix<'a> {
    node: Node<'a>,
    value: u64,
}

struct Walk<'a, F> {
    fst: &'a Fst<Cow<'static, [u8]>>,
    /// By distinct tile.
    readings: &'a [Vec<String>],
    trail: Trail<'a>,
    word: String,
    report: F,
}

impl<'a, F: FnMut(&str, u64, &[Cell])> Walk<'a, F> {
    fn enter(
        &mut self,
        step: Step<'a>,
        before: &Prefix<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let readings = self.readings_at(step.cell);
        meter.spend(readings.len() as u64)?;
        for reading in readings {
            let Some(prefix) = self.extend(before, reading.as_bytes()) else { continue };
            self.trail.push(step.cell);
            self.word.push_str(reading);
            if prefix.node.is_final() && !self.is_found_backwards() {
                let value = prefix.value + prefix.node.final_output().value();
                (self.report)(&self.word, value, self.trail.cells());
            }
            for way in 0..self.trail.ways(step) {
                if let Some(next) = self.trail.next(step, way) {
                    self.enter(next, &prefix, meter)?;
                }
            }
            self.word.truncate(self.word.len() - reading.len());
            self.trail.pop();
        }
        Ok(())
    }

    fn extend(&self, prefix: &Prefix<'a>, bytes: &[u8]) -> Option<Prefix<'a>> {
        let follow = |prefix: &Prefix<'a>, &byte: &u8| {
            let transition = prefix.node.transition(prefix.node.find_input(byte)?);
            let value = prefix.value + transition.out.value();
            Some(Prefix { node: self.fst.node(transition.addr), value })
        };
        let (first, rest) = bytes.split_first()?;
        rest.iter().try_fold(follow(prefix, first)?, |prefix, byte| follow(&prefix, byte))
    }

    /// Whether the same word was already found on these cells from the other end.
    fn is_found_backwards(&self) -> bool {
        let cells = self.trail.cells();
        let read = |rest, &cell| {
            self.readings_at(cell).iter().find_map(|reading| str::strip_prefix(rest, reading))
        };
        cells.last() < cells.first()
            && cells.iter().rev().try_fold(self.word.as_str(), read) == Some("")
            && self.trail.is_reversible()
    }

    fn readings_at(&self, cell: Cell) -> &'a [String] {
        &self.readings[self.trail.puzzle().tile_index(cell)]
    }
}
