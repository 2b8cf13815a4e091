//! Says where a settled reading may still be wrong.
//!
//! Having a solution is no proof: with hidden clues, many misreadings have one. So a reading is
//! doubted where a rival differs from it, where the rules overruled the eye, and where it lacks
//! what a real puzzle has.

use std::collections::BTreeMap;

use super::Place;
use super::cells::Kinds;
use super::clues::Clue;
use super::settle::{Verdict, Version};
use crate::{Doubt, DoubtKind, Line, Outcome, Puzzle, Tile};

/// The rules may overrule the glyph reader up to this cost in silence.
const CLUE_OVERRULED: f32 = 3.5;
/// The same for the looks of the trees: if the clues add up to their number, and if some are hidden.
const TREES_OVERRULED: [f32; 2] = [7.0, 2.0];
/// A mark that is less legible than this is not taken for a clue unless the sums confirm it.
const ILLEGIBLE: f32 = 0.3;
/// Games that hide clues hide more than this, and on both sides.
const FEW_HIDDEN: usize = 2;
/// The confidence of a place in doubt for which no odds are known.
const UNSURE: f32 = 0.5;

/// The doubts of a reading, with the confidence that is left at each of their places.
#[derive(Debug, Default)]
pub(super) struct Doubts(BTreeMap<Place, (Doubt<Place>, f32)>);

impl Doubts {
    /// `clues` are those of the rows and of the columns, as they were seen.
    pub(super) fn new(verdict: &Verdict, kinds: &Kinds, clues: [&[Clue]; 2]) -> Self {
        let mut doubts = Self::default();
        let best = &verdict.best;
        doubts.about_the_whole(best);
        doubts.about_clues(best, clues);
        doubts.about_trees(verdict, kinds);
        for rival in &verdict.rivals {
            doubts.about_rival(best, rival);
        }
        doubts
    }

    pub(super) fn into_list(self) -> impl Iterator<Item = (Doubt<Place>, f32)> {
        self.0.into_values()
    }

    /// The first doubt at a place stands.
    fn add(
        &mut self,
        kind: DoubtKind,
        place: Place,
        why: &str,
        other: Option<String>,
        confidence: f32,
    ) {
        let doubt = Doubt::new(kind, place, format!("{place} {why}")).with_alternatives(other);
        self.0.entry(place).or_insert((doubt, confidence));
    }

    fn about_the_whole(&mut self, best: &Version) {
        let hidden = lines(&best.puzzle).filter(|&line| best.puzzle.clue(line).is_none());
        let hidden: Vec<Line> = hidden.collect();
        if best.outcome.is_none() {
            let why = "has no solution as it was read, so a tree or a clue is probably wrong";
            self.add(DoubtKind::Inconsistent, Place::Board, why, None, 0.0);
        } else if hidden.len() <= FEW_HIDDEN || is_counted(&best.puzzle) {
            for line in hidden {
                let why = "was not seen, though most others were";
                self.add(DoubtKind::Unreadable, Place::Clue(line), why, None, UNSURE);
            }
        } else if matches!(best.outcome, Some(Outcome::Multiple { .. })) {
            let why = "has several solutions as it was read, so a clue may have been missed";
            self.add(DoubtKind::Uncertain, Place::Board, why, None, UNSURE);
        }
    }

    fn about_clues(&mut self, best: &Version, clues: [&[Clue]; 2]) {
        for (line, seen) in lines(&best.puzzle).zip(clues.into_iter().flatten()) {
            let (place, chosen) = (Place::Clue(line), best.puzzle.clue(line));
            let side = if let Line::Row(_) = line {
                best.puzzle.row_clues()
            } else {
                best.puzzle.column_clues()
            };
            let is_confirmed = best.outcome.is_some() && !side.contains(&None);
            let cost = seen.options.iter().find(|option| option.0 == chosen).map_or(0.0, |o| o.1);
            if cost > CLUE_OVERRULED {
                let (looks, is) = (clue_text(seen.best()), clue_text(chosen));
                let why = format!("looks like {looks}, but the rules need {is}");
                self.add(DoubtKind::Overridden, place, &why, Some(looks), UNSURE);
            } else if let Some(legibility) =
                seen.legibility.filter(|&l| l < ILLEGIBLE && !is_confirmed)
            {
                self.add(DoubtKind::Unreadable, place, "could not be read", None, legibility);
            }
        }
    }

    fn about_trees(&mut self, verdict: &Verdict, kinds: &Kinds) {
        let Version { puzzle, forest, .. } = &verdict.best;

        if forest.cost <= TREES_OVERRULED[usize::from(!is_counted(puzzle))] {
            return;
        }
        let plainest: Vec<_> = kinds.trees(verdict.plainest).collect();
        for (cell, tile) in puzzle.tiles() {
            let (why, other) = match (tile == Tile::Tree, plainest.contains(&cell)) {
                (true, false) => ("doesn't look like a tree, but the rules need one", Tile::Empty),
                (false, true) => ("looks like a tree, but the rules need none", Tile::Tree),
                _ => continue,
            };
            self.add(
                DoubtKind::Overridden,
                Place::Cell(cell),
                why,
                Some(other.symbol().into()),
                UNSURE,
            );
        }
    }

    fn about_rival(&mut self, best: &Version, rival: &Version) {
        let confidence = 1.0 / (1.0 + (best.cost - rival.cost).exp());
        for line in lines(&best.puzzle) {
            let [read, other] = [best, rival].map(|version| clue_text(version.puzzle.clue(line)));
            if read != other {
                let why = format!("was read as {read}, but may be {other}");
                self.add(DoubtKind::Uncertain, Place::Clue(line), &why, Some(other), confidence);
            }
        }
        for ((cell, read), (_, other)) in best.puzzle.tiles().zip(rival.puzzle.tiles()) {
            if read != other {
                let why = if read == Tile::Tree { "may not be a tree" } else { "may be a tree" };
                let other = Some(other.symbol().into());
                self.add(DoubtKind::Uncertain, Place::Cell(cell), why, other, confidence);
            }
        }
    }
}

/// Whether a side shows all its clues, which then add up to the number of trees.
fn is_counted(puzzle: &Puzzle) -> bool {
    !puzzle.row_clues().contains(&None) || !puzzle.column_clues().contains(&None)
}

/// The rows, and then the columns.
fn lines(puzzle: &Puzzle) -> impl Iterator<Item = Line> + use<> {
    (0..puzzle.rows()).map(Line::Row).chain((0..puzzle.columns()).map(Line::Column))
}

fn clue_text(clue: Option<usize>) -> String {
    clue.map_or_else(|| "?".to_owned(), |clue| clue.to_string())
}
