//! A Tents board as pieces: the cells in reading order, the rows' clues, and the columns' clues.

use gamevision_core::game::Game;
use gamevision_core::geometry::{Quad, Rect};
use gamevision_core::grid::Lattice;
use gamevision_tents::{
    Cell, DoubtKind, Hint as Help, Line, Outcome, Place, Puzzle, Reading, Refutation, Rule, Step,
    Tile,
};

use crate::request::{Action, Progress};
use crate::view::{
    Board, Content, Doubt, Face, Field, Hint, Mark, MarkKind, Piece, Ruler, counted, saved,
};
use crate::{Result, grid};

const TILES: [(Tile, &str); 4] =
    [(Tile::Empty, "empty"), (Tile::Tree, "tree"), (Tile::Tent, "tent"), (Tile::Grass, "grass")];

#[derive(Debug)]
pub(crate) struct TentsBoard {
    puzzle: Puzzle,
    lattice: Lattice,
    reading: Option<Reading>,
}

impl Board for TentsBoard {
    fn game(&self) -> Game {
        gamevision::TENTS
    }

    fn outline(&self) -> Quad {
        let corners = self.places().flat_map(|place| self.quad(place).corners());
        Rect::around(corners).into()
    }

    fn content(&self, progress: &Progress) -> Result<Content> {
        let places: Vec<_> = self.places().collect();
        let mut puzzle = self.puzzle.clone();
        let mut given = Vec::new();
        for action in &progress.actions {
            match action {
                Action::Correct { piece, values } => {
                    let (place, before) =
                        (*places.get(*piece).ok_or("no such piece")?, puzzle.without_marks());
                    correct(&mut puzzle, place, &values.concat())?;
                    // Hints outlast the player's marks, but not other trees or clues.
                    if puzzle.without_marks() != before {
                        given.clear();
                    }
                }
                Action::Hint if progress.hints_only => {
                    given.push(followed(&puzzle, &given)?.hint());
                }
                _ => {}
            }
        }
        let reading = self.reading.clone().map(|it| it.with_puzzle(puzzle.clone())).transpose()?;
        let all = reading.iter().flat_map(Reading::doubts);
        let doubts: Vec<_> = all.filter(|doubt| !progress.has_confirmed(doubt.message())).collect();
        let doubt = |doubt: &&gamevision_tents::Doubt<Place>| {
            let piece = places.iter().position(|place| place == doubt.place());
            Doubt::new(doubt.message(), Some(self.quad(*doubt.place())), piece)
        };
        let caveat = caveat(doubts.iter().map(|doubt| doubt.kind()));
        let content = Content {
            doubts: doubts.iter().map(doubt).collect(),
            pieces: places.iter().map(|&place| self.piece(&puzzle, place)).collect(),
            rulers: self.rulers(),
            ..Content::default()
        };
        Ok(match progress.hints_only {
            true => {
                let (marks, hint) = self.hints(&puzzle, &given);
                let verdict = caveat.map(|caveat| format!("The hints hold only if {caveat}."));
                Content { verdict: verdict.unwrap_or_default(), marks, hint: Some(hint), ..content }
            }
            false => self.answer(&puzzle, caveat, content),
        })
    }
}

impl TentsBoard {
    pub(crate) fn of_reading(reading: Reading) -> Self {
        let (puzzle, lattice) = (reading.puzzle().clone(), reading.layout().clone());
        Self { puzzle, lattice, reading: Some(reading) }
    }

    pub(crate) fn of_puzzle(puzzle: Puzzle) -> Result<Self> {
        Ok(Self { lattice: grid::plain(puzzle.rows(), puzzle.columns())?, puzzle, reading: None })
    }

    fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.puzzle.rows()).map(Line::Row).chain((0..self.puzzle.columns()).map(Line::Column))
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        self.lattice.cells().map(Place::Cell).chain(self.lines().map(Place::Clue))
    }

    fn quad(&self, place: Place) -> Quad {
        match (&self.reading, place) {
            (Some(reading), _) => reading.outline(place),
            (_, Place::Cell(cell)) => self.lattice.quad(cell),
            (_, Place::Clue(Line::Row(row))) => self.lattice.span(-1.0, row as f32, 1.0, 1.0),
            (_, Place::Clue(Line::Column(at))) => self.lattice.span(at as f32, -1.0, 1.0, 1.0),
            _ => self.lattice.outline(),
        }
    }

    /// A line's ruler begins before its clue, if that comes first.
    fn rulers(&self) -> Vec<Ruler> {
        let cells = self.puzzle.rows() * self.puzzle.columns();
        let with_clue = |(index, (ruler, line)): (usize, (Ruler, Line))| {
            let clue = self.quad(Place::Clue(line));
            let outer = if let Line::Row(_) = line { clue.at(0.0, 0.5) } else { clue.at(0.5, 0.0) };
            let is_first = clue.scaled(2.0).contains(ruler.from.into());
            let from = if is_first { outer.into() } else { ruler.from };
            Ruler { from, clue: Some(cells + index), ..ruler }
        };
        grid::rulers(&self.lattice).zip(self.lines()).enumerate().map(with_clue).collect()
    }

    fn piece(&self, puzzle: &Puzzle, place: Place) -> Piece {
        let (label, face, field, corrected) = match place {
            Place::Clue(line) => {
                let clue = puzzle.clue(line).map(|clue| clue.to_string());
                let text = clue.clone().unwrap_or("?".to_owned());
                let face = Face { look: "clue".to_owned(), text, ..Face::default() };
                let field =
                    Field::number("Tents, or blank if hidden", clue.as_deref().unwrap_or(""));
                let corrected = puzzle.clue(line) != self.puzzle.clue(line);
                (clue.unwrap_or("hidden".to_owned()), face, field, corrected)
            }
            Place::Cell(cell) => {
                let tile = puzzle.tile(cell);
                let name = TILES.iter().find(|it| Some(it.0) == tile).map_or("empty", |it| it.1);
                let icon = matches!(tile, Some(Tile::Tree | Tile::Tent)).then(|| name.to_owned());
                let icons = icon.into_iter().collect();
                let face = Face { look: name.to_owned(), icons, ..Face::default() };
                let field = Field::chosen("It is", name, TILES.map(|(_, name)| name));
                (name.to_owned(), face, field, tile != self.puzzle.tile(cell))
            }
            _ => unreachable!("only cells and clues are pieces"),
        };
        let (name, outline) = (place.to_string(), self.quad(place));
        Piece { name, label, outline, face, corrected, removable: false, fields: vec![field] }
    }

    fn mark(&self, kind: MarkKind, cells: &[Cell]) -> Mark {
        Mark::new(kind, grid::quads(&self.lattice, cells))
    }

    fn answer(&self, puzzle: &Puzzle, caveat: Option<&str>, content: Content) -> Content {
        let outcome = puzzle.solve();
        let Some(solution) = outcome.solution() else {
            let verdict = match outcome {
                Outcome::None { cause, .. } => {
                    format!("As it stands, it has no solution: {cause}.")
                }
                _ => "The search ran out of time.".to_owned(),
            };
            return Content { text: saved(puzzle, &verdict), verdict, ..content };
        };
        let wrong = solution.wrong_marks(puzzle);
        let crossed: Vec<_> = wrong.iter().copied().filter(|&at| !solution.has_tent(at)).collect();
        let tents: Vec<_> =
            solution.tents().filter(|&cell| puzzle.tile(cell) != Some(Tile::Tent)).collect();
        let verdict = verdict(&outcome, crossed.len(), wrong.len() - crossed.len(), caveat);
        Content {
            text: saved(puzzle, &format!("{verdict}\n{solution}")),
            verdict,
            marks: vec![self.mark(MarkKind::Tent, &tents), self.mark(MarkKind::Wrong, &crossed)],
            ..content
        }
    }

    /// The marks of the earlier hints, and the latest hint.
    fn hints(&self, puzzle: &Puzzle, given: &[Help]) -> (Vec<Mark>, Hint) {
        let marks = |hint: &Help| match hint {
            Help::WrongMark { cell, tile, .. } if puzzle.tile(*cell) == Some(*tile) => {
                vec![self.mark(MarkKind::Wrong, &[*cell])]
            }
            Help::Move { step, .. } => {
                vec![
                    self.mark(MarkKind::Grass, step.grass()),
                    self.mark(MarkKind::Tent, step.tents()),
                ]
            }
            _ => Vec::new(),
        };
        let Some((latest, earlier)) = given.split_last() else { return Default::default() };
        let last = !matches!(latest, Help::Move { .. } | Help::WrongMark { .. });
        let mut hint = Hint { message: latest.to_string(), marks: marks(latest), last };
        if let Help::Move { step, .. } = latest {
            hint.message = sentence(step);
            hint.marks.push(self.mark(MarkKind::New, &[step.tents(), step.grass()].concat()));
            hint.marks.insert(0, self.reason(step.rule()));
        }
        if let Some(steps) = supposed(latest) {
            let tents = Vec::from_iter(steps.iter().flat_map(Step::tents).copied());
            let grass = Vec::from_iter(steps.iter().flat_map(Step::grass).copied());
            hint.marks.insert(0, self.mark(MarkKind::SupposedTent, &tents));
            hint.marks.insert(0, self.mark(MarkKind::SupposedGrass, &grass));
            hint.message += " The faint tents and the dots of grass show what would follow.";
        }
        (earlier.iter().flat_map(marks).collect(), hint)
    }

    fn reason(&self, rule: &Rule) -> Mark {
        let [rows, columns] = [self.puzzle.rows(), self.puzzle.columns()].map(|count| count as f32);
        let outlines = match *rule {
            Rule::AroundTent { tent: cell, .. }
            | Rule::LastOption { tree: cell, .. }
            | Rule::TouchesAllOptions { tree: cell, .. } => vec![self.lattice.quad(cell)],
            Rule::LineFull { line, .. }
            | Rule::LineExhausted { line, .. }
            | Rule::Runs { line, .. }
            | Rule::BesideRuns { line, .. } => vec![match line {
                Line::Row(row) => self.lattice.span(0.0, row as f32, columns, 1.0),
                Line::Column(column) => self.lattice.span(column as f32, 0.0, 1.0, rows),
            }],
            Rule::Matching { ref trees, .. } => grid::quads(&self.lattice, trees),
            _ => Vec::new(),
        };
        Mark::new(MarkKind::Reason, outlines)
    }
}

/// The position once these hints are followed, wherever the player has left that to them.
fn followed(puzzle: &Puzzle, hints: &[Help]) -> Result<Puzzle> {
    let mut position = puzzle.clone();
    for hint in hints {
        let changes: Vec<_> = match hint {
            Help::WrongMark { cell, tile, .. } => vec![(*cell, *tile, Tile::Empty)],
            Help::Move { step, .. } => {
                let tents = step.tents().iter().map(|&cell| (cell, Tile::Empty, Tile::Tent));
                tents.chain(step.grass().iter().map(|&it| (it, Tile::Empty, Tile::Grass))).collect()
            }
            _ => Vec::new(),
        };
        for (cell, from, to) in changes {
            if position.tile(cell) == Some(from) {
                position.set_tile(cell, to)?;
            }
        }
    }
    Ok(position)
}

/// The steps from a wrong mark to a dead end, if that is how a hint argues.
fn supposed(hint: &Help) -> Option<&[Step]> {
    match hint {
        Help::WrongMark { reason: Refutation::Contradiction { steps, .. }, .. } => Some(steps),
        Help::Move { step, .. } => match step.rule() {
            Rule::Contradiction { steps, .. } if !steps.is_empty() => Some(steps),
            _ => None,
        },
        _ => None,
    }
}

fn correct(puzzle: &mut Puzzle, place: Place, value: &str) -> Result<()> {
    match (place, value.trim()) {
        (Place::Clue(line), "" | "?") => puzzle.set_clue(line, None)?,
        (Place::Clue(line), number) => {
            let clue = number.parse().or(Err("a clue is a whole number, or blank if hidden"))?;
            puzzle.set_clue(line, Some(clue))?;
        }
        (Place::Cell(cell), value) => {
            let tile = TILES.iter().find(|(_, name)| *name == value).ok_or("no such tile")?;
            puzzle.set_tile(cell, tile.0)?;
        }
        _ => {}
    }
    Ok(())
}

/// What must be so for an answer to hold, given the doubts that stand.
fn caveat(doubts: impl Iterator<Item = DoubtKind>) -> Option<&'static str> {
    doubts.map(|kind| kind == DoubtKind::Overridden).max().map(|is_overruled| match is_overruled {
        true => "the rules were right to overrule what the picture shows: check the doubts",
        false => "it was read right: check the doubts",
    })
}

fn verdict(
    outcome: &Outcome,
    wrong_tents: usize,
    wrong_grass: usize,
    caveat: Option<&str>,
) -> String {
    let mut sentences = Vec::new();
    if wrong_tents > 0 {
        sentences
            .push(format!("Take away {}, crossed out in red.", counted(wrong_tents, "wrong tent")));
    }
    if wrong_grass > 0 {
        sentences
            .push(format!("Grass lies on {} where a tent goes.", counted(wrong_grass, "cell")));
    }
    let verdict = match outcome {
        Outcome::Unique { .. } if sentences.is_empty() && caveat.is_none() => {
            "Solved. There is no other solution"
        }
        Outcome::Unique { .. } => "This is the only solution",
        Outcome::Multiple { .. } => "This is one of several solutions",
        _ => "This is a solution, though there may be others",
    };
    sentences
        .push(caveat.map_or(format!("{verdict}."), |caveat| format!("{verdict}, if {caveat}.")));
    sentences.join(" ")
}

/// A step's reason, and then its move. The picture shows the cells, so they aren't listed.
fn sentence(step: &Step) -> String {
    let (what, count) = match (step.tents().len(), step.grass().len()) {
        (0, grass) => ("grass", grass),
        (1, _) => ("a tent", 1),
        (tents, _) => ("tents", tents),
    };
    let cells =
        if count == 1 { "the pink cell".to_owned() } else { format!("the {count} pink cells") };
    format!("{} Put {what} on {cells}.", step.reason())
}
