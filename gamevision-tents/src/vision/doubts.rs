//! Gives each place of a decided board its probability, and says where it may be wrong.

use super::Place;
use super::cells::Kind;
use super::clues::Clue;
use super::decide::Verdict;
use super::marks::Marks;
use crate::{Doubt, DoubtKind, Line, Outcome, Puzzle, Result, Tile};

/// By default, a place that is less likely than this to be right is in doubt.
pub(super) const SURE: f32 = 0.8;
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
    /// Whether all is in view and the rules bear it out, so that another look would add nothing.
    pub(super) is_firm: bool,
    least_confidence: f32,
}

impl Assessment {
    /// `clues` are those of the rows and of the columns, as they were seen.
    pub(super) fn new(
        verdict: &Verdict,
        kinds: &[Kind],
        clues: [&[Clue]; 2],
        least_confidence: f32,
    ) -> Result<Self> {
        let best = verdict.best();
        let (puzzle, confidences, doubts) = (best.puzzle.clone(), Vec::new(), Vec::new());
        let mut this = Self { puzzle, confidences, doubts, is_firm: true, least_confidence };
        let hidden = lines(&best.puzzle).filter(|&line| best.puzzle.clue(line).is_none()).count();
        match best.outcome {
            None => this.add(no_solution()),
            Some(Outcome::Multiple { .. }) if hidden > FEW_HIDDEN => {
                let why = "has several solutions as it was read, so a clue may have been missed";
                this.add(doubt(DoubtKind::Uncertain, Place::Board, why));
            }
            Some(_) => {}
        }
        for (side, name) in clues.into_iter().zip(["rows", "columns"]) {
            if side.iter().all(|clue| clue.best().is_none()) {
                let why = format!("shows no clues for its {name}: they may be covered");
                this.add(doubt(DoubtKind::Unreadable, Place::Board, &why));
            }
        }
        for (line, seen) in lines(&best.puzzle).zip(clues.into_iter().flatten()) {
            this.assess_clue(verdict, line, seen, hidden <= FEW_HIDDEN);
        }
        let only = best.outcome.as_ref().filter(|outcome| outcome.is_unique());
        let marks = Marks::new(kinds, only.and_then(Outcome::solution));
        kinds.iter().try_for_each(|kind| this.assess_kind(verdict, &marks, kind))?;
        Ok(this)
    }

    /// Adds a doubt about the trees or the clues, which holds whatever their confidence.
    pub(super) fn add(&mut self, doubt: Doubt<Place>) {
        self.note(doubt);
        self.is_firm = false;
    }

    /// Adds a doubt in the order of the places.
    fn note(&mut self, doubt: Doubt<Place>) {
        self.doubts.insert(self.doubts.partition_point(|own| own.place() <= doubt.place()), doubt);
    }

    fn assess_clue(&mut self, verdict: &Verdict, line: Line, seen: &Clue, most_are_shown: bool) {
        let (place, chosen) = (Place::Clue(line), self.puzzle.clue(line));
        let (agreement, rival) = verdict.agreement(|puzzle| puzzle.clue(line));
        // Without a solution the rules confirm nothing, and looks are all there is.
        let confidence =
            if verdict.best().outcome.is_some() { agreement } else { seen.chance(chosen) };
        let text =
            |clue: Option<usize>| clue.map_or_else(|| "?".to_owned(), |clue| clue.to_string());
        self.confidences.push((place, confidence));
        self.is_firm &= confidence >= SURE;
        let unreadable = |why| doubt(DoubtKind::Unreadable, place, why);
        if seen.chance(chosen) < UNLIKELY && seen.legibility() > 0.5 {
            let looks = text(seen.best());
            let why = format!("looks like {looks}, but the rules need {}", text(chosen));
            self.add(doubt(DoubtKind::Overridden, place, &why).with_alternatives([looks]));
        } else if seen.is_garbled() {
            self.add(unreadable("is covered, or is no number").with_alternatives(rival.map(text)));
        } else if chosen.is_none() && most_are_shown {
            self.add(unreadable("was not seen, though most others were"));
        } else if confidence < self.least_confidence {
            self.note(rival.map(text).map_or(unreadable("could not be read"), |other| {
                let why = format!("was read as {}, but may be {other}", text(chosen));
                doubt(DoubtKind::Uncertain, place, &why).with_alternatives([other])
            }));
        }
    }

    fn assess_kind(&mut self, verdict: &Verdict, marks: &Marks, kind: &Kind) -> Result<()> {
        let is_tree = |puzzle: &Puzzle| puzzle.tile(kind.cells[0]) == Some(Tile::Tree);
        let (best, tree) = (verdict.best(), kind.chance(Tile::Tree));
        let looks = if is_tree(&best.puzzle) { tree } else { 1.0 - tree };
        // Of the many ways to fill hidden cells, only a few were tried.
        let is_checked = best.outcome.is_some() && !kind.is_hidden;
        let agreement = if is_checked { verdict.agreement(is_tree).0 } else { looks };
        let [mark, next, _] = marks.weigh(kind);
        let (tile, confidence, other) = match is_tree(&best.puzzle) {
            true => (Tile::Tree, agreement, mark.0),
            false if agreement < mark.1 || looks < UNLIKELY => {
                (mark.0, agreement * mark.1, Tile::Tree)
            }
            false => (mark.0, agreement * mark.1, next.0),
        };
        let (read, rival) = (name(tile), name(other));
        let is_unsure = confidence < self.least_confidence;
        let reason = if looks < UNLIKELY {
            Some((DoubtKind::Overridden, format!("looks like {rival}, but the rules need {read}")))
        } else if kind.is_hidden || kind.is_covered() && is_unsure {
            Some((DoubtKind::Unreadable, "is covered, or shows something else".to_owned()))
        } else {
            is_unsure
                .then(|| (DoubtKind::Uncertain, format!("was read as {read}, but may be {rival}")))
        };
        self.is_firm &= looks >= UNLIKELY;
        self.is_firm &= !kind.is_covered() || !kind.is_hidden && confidence >= SURE;
        for &cell in &kind.cells {
            self.puzzle.set_tile(cell, tile)?;
            self.confidences.push((Place::Cell(cell), confidence));
            if let Some((kind, why)) = &reason {
                self.note(doubt(*kind, Place::Cell(cell), why).with_alternatives([other.symbol()]));
            }
        }
        Ok(())
    }
}

/// The doubt about a board that breaks the rules.
pub(super) fn no_solution() -> Doubt<Place> {
    let why = "has no solution as it was read, so a tree or a clue is probably wrong";
    doubt(DoubtKind::Inconsistent, Place::Board, why)
}

pub(super) fn doubt(kind: DoubtKind, place: Place, why: &str) -> Doubt<Place> {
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

    fn plain_clues() -> [[Clue; 3]; 2] {
        [[1, 0, 1], [0, 2, 0]].map(|side| side.map(|n| Clue::fake(&[(Some(n), 1.0)])))
    }

    fn assess_with(kinds: &[Kind], clues: &[[Clue; 3]; 2], least_confidence: f32) -> Assessment {
        let clues = [&clues[0][..], &clues[1][..]];
        Assessment::new(&decide(kinds, clues).unwrap(), kinds, clues, least_confidence).unwrap()
    }

    fn assess(rows: &[&str], look: [f32; 5]) -> Assessment {
        assess_with(&kinds(rows, &[('x', look)]), &plain_clues(), SURE)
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
        assert!((0.5..SURE).contains(&confidence), "{confidence}");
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
    fn the_least_confidence_changes_the_doubts_and_nothing_else() {
        let kinds = kinds(&["T..", "x..", "..T"], &[('x', [0.5, 0.5, 0.0, 0.0, 0.0])]);
        let [lax, strict] = [0.4, 0.8].map(|least| assess_with(&kinds, &plain_clues(), least));
        assert_eq!([lax.doubts.len(), strict.doubts.len()], [0, 1]);
        assert!(lax.is_firm && strict.is_firm && lax.confidences == strict.confidences);
    }

    #[test]
    fn a_covered_clue_is_doubted_though_the_rules_tell_it() {
        let mut clues = plain_clues();
        clues[1][1] = Clue::fake(&[(Some(1), 0.5), (Some(2), 0.5)]).garbled();
        let assessment = assess_with(&kinds(&["T..", "...", "..T"], &[]), &clues, 0.0);
        assert_eq!(messages(&assessment), ["the clue of column 2 is covered, or is no number"]);
        assert_eq!(assessment.puzzle.clue(Line::Column(1)), Some(2));
    }

    #[test]
    fn a_covered_cell_is_unreadable() {
        let assessment = assess(&["T..", "#..", "..T"], [0.2; 5]);
        assert_eq!(messages(&assessment), ["row 2, column 1 is covered, or shows something else"]);
    }
}
