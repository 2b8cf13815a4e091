//! Gives each place of a decided board its probability, and says where it may be wrong.

use super::Place;
use super::cells::Kind;
use super::clues::Clue;
use super::decide::Verdict;
use super::marks::Marks;
use crate::{Doubt, DoubtKind, Line, Outcome, Puzzle, Result, Tile};

/// A place that is less likely than this to be right is in doubt.
const SURE: f32 = 0.8;
/// The rules have overridden the eye if they choose what looked less likely than this.
const UNLIKELY: f32 = 0.02;
/// Games that hide clues hide more than this.
const FEW_HIDDEN: usize = 2;

/// A board with the player's marks, and how far each place can be trusted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Assessment {
    pub(super) puzzle: Puzzle,
    /// For each clue and each cell, the probability that it is right.
    pub(super) confidences: Vec<(Place, f32)>,
    pub(super) doubts: Vec<Doubt<Place>>,
}

impl Assessment {
    /// `clues` are those of the rows and of the columns, as they were seen.
    pub(super) fn new(verdict: &Verdict, kinds: &[Kind], clues: [&[Clue]; 2]) -> Result<Self> {
        let best = verdict.best();
        let mut this =
            Self { puzzle: best.puzzle.clone(), confidences: Vec::new(), doubts: Vec::new() };
        let hidden = lines(&best.puzzle).filter(|&line| best.puzzle.clue(line).is_none()).count();
        match best.outcome {
            None => this.doubts.push(no_solution()),
            Some(Outcome::Multiple { .. }) if hidden > FEW_HIDDEN => {
                let why = "has several solutions as it was read, so a clue may have been missed";
                this.doubts.push(doubt(DoubtKind::Uncertain, Place::Board, why));
            }
            Some(_) => {}
        }
        for (line, seen) in lines(&best.puzzle).zip(clues.into_iter().flatten()) {
            this.assess_clue(verdict, line, seen, hidden <= FEW_HIDDEN);
        }
        let only = best.outcome.as_ref().filter(|outcome| outcome.is_unique());
        let marks = Marks::new(kinds, only.and_then(Outcome::solution));
        kinds.iter().try_for_each(|kind| this.assess_kind(verdict, &marks, kind))?;
        this.doubts.sort_by_key(|doubt| *doubt.place());
        Ok(this)
    }

    fn assess_clue(&mut self, verdict: &Verdict, line: Line, seen: &Clue, most_are_shown: bool) {
        let (place, chosen) = (Place::Clue(line), self.puzzle.clue(line));
        let (agreement, rival) = verdict.agreement(|puzzle| puzzle.clue(line));
        // Without a solution the rules confirm nothing, and looks are all there is.
        let confidence =
            if verdict.best().outcome.is_some() { agreement } else { seen.chance(chosen) };
        let text =
            |clue: Option<usize>| clue.map_or_else(|| "?".to_owned(), |clue| clue.to_string());
        let (kind, why, other) = if seen.chance(chosen) < UNLIKELY && seen.legibility() > 0.5 {
            let why =
                format!("looks like {}, but the rules need {}", text(seen.best()), text(chosen));
            (DoubtKind::Overridden, why, Some(seen.best()))
        } else if chosen.is_none() && most_are_shown {
            (DoubtKind::Unreadable, "was not seen, though most others were".to_owned(), None)
        } else if confidence >= SURE {
            return self.confidences.push((place, confidence));
        } else if let Some(other) = rival {
            (
                DoubtKind::Uncertain,
                format!("was read as {}, but may be {}", text(chosen), text(other)),
                rival,
            )
        } else {
            (DoubtKind::Unreadable, "could not be read".to_owned(), None)
        };
        self.confidences.push((place, confidence));
        self.doubts.push(doubt(kind, place, &why).with_alternatives(other.map(text)));
    }

    fn assess_kind(&mut self, verdict: &Verdict, marks: &Marks, kind: &Kind) -> Result<()> {
        let is_tree = |puzzle: &Puzzle| puzzle.tile(kind.cells[0]) == Some(Tile::Tree);
        let (best, tree) = (verdict.best(), kind.chance(Tile::Tree));
        let looks = if is_tree(&best.puzzle) { tree } else { 1.0 - tree };
        let agreement = if best.outcome.is_some() { verdict.agreement(is_tree).0 } else { looks };
        let [mark, next, _] = marks.weigh(kind);
        let (tile, confidence, other) = match is_tree(&best.puzzle) {
            true => (Tile::Tree, agreement, mark.0),
            false if agreement < mark.1 || looks < UNLIKELY => {
                (mark.0, agreement * mark.1, Tile::Tree)
            }
            false => (mark.0, agreement * mark.1, next.0),
        };
        let (read, rival) = (name(tile), name(other));
        let reason = if looks < UNLIKELY {
            Some((DoubtKind::Overridden, format!("looks like {rival}, but the rules need {read}")))
        } else if confidence >= SURE {
            None
        } else if kind.foreign() > 0.5 {
            Some((DoubtKind::Unreadable, "is covered, or shows something else".to_owned()))
        } else {
            Some((DoubtKind::Uncertain, format!("was read as {read}, but may be {rival}")))
        };
        for &cell in &kind.cells {
            self.puzzle.set_tile(cell, tile)?;
            self.confidences.push((Place::Cell(cell), confidence));
            let own = reason.iter().map(|(kind, why)| doubt(*kind, Place::Cell(cell), why));
            self.doubts.extend(own.map(|doubt| doubt.with_alternatives([other.symbol()])));
        }
        Ok(())
    }
}

/// The doubt about a board that breaks the rules.
pub(super) fn no_solution() -> Doubt<Place> {
    let why = "has no solution as it was read, so a tree or a clue is probably wrong";
    doubt(DoubtKind::Inconsistent, Place::Board, why)
}

fn doubt(kind: DoubtKind, place: Place, why: &str) -> Doubt<Place> {
    Doubt::new(kind, place, format!("{place} {why}"))
}

fn name(tile: Tile) -> &'static str {
    match tile {
        Tile::Empty => "empty",
        Tile::Grass => "grass",
        Tile::Tree => "a tree",
        Tile::Tent => "a tent",
    }
}

/// The rows, and then the columns.
fn lines(puzzle: &Puzzle) -> impl Iterator<Item = Line> + use<> {
    (0..puzzle.rows()).map(Line::Row).chain((0..puzzle.columns()).map(Line::Column))
}

#[cfg(test)]
mod tests {
    use super::super::cells::fakes::kinds;
    use super::super::decide::decide;
    use super::*;
    use crate::Cell;

    fn assess(rows: &[&str], look: [f32; 5]) -> Assessment {
        let kinds = kinds(rows, &[('x', look)]);
        let clues = [[1, 0, 1], [0, 2, 0]].map(|side| side.map(|n| Clue::fake(&[(Some(n), 1.0)])));
        let clues = [&clues[0][..], &clues[1][..]];
        Assessment::new(&decide(&kinds, clues).unwrap(), &kinds, clues).unwrap()
    }

    fn messages(assessment: &Assessment) -> Vec<String> {
        assessment.doubts.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_mark_that_may_be_another_is_doubted_with_its_probability() {
        let assessment = assess(&["T..", "x..", "..T"], [0.5, 0.5, 0.0, 0.0, 0.0]);
        assert_eq!(messages(&assessment), ["row 2, column 1 was read as grass, but may be empty"]);
        let place = Place::Cell(Cell::new(1, 0));
        let &(_, confidence) = assessment.confidences.iter().find(|own| own.0 == place).unwrap();
        assert!((0.5..0.65).contains(&confidence));
    }

    #[test]
    fn a_tree_that_only_the_rules_see_is_overridden() {
        let assessment = assess(&["T..", "...", "..x"], [1.0, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(
            messages(&assessment),
            ["row 3, column 3 looks like empty, but the rules need a tree"]
        );
    }

    #[test]
    fn a_covered_cell_is_unreadable() {
        let assessment = assess(&["T..", "#..", "..T"], [0.2; 5]);
        assert_eq!(messages(&assessment), ["row 2, column 1 is covered, or shows something else"]);
    }
}
