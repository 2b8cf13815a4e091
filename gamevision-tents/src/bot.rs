//! Plays Tents and Trees: one tap to learn what taps do, then the rest, then a look to confirm.
//!
//! Each round starts from the marks on the screen, so a lost tap is mended like any wrong mark. Its
//! taps go out a few at a time, and only while the whole board is in view.

use std::collections::VecDeque;
use std::iter;

use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use gamevision_core::play::{self, Action};

use crate::{
    Cell, Doubt, DoubtKind, Move, Place, Puzzle, Reader, Reading, Solution, TapCycle, Tile,
};

/// One round finds the cycle and one plays. A board that is still wrong after a few more is being
/// misread, and further taps would only spoil it.
const MAX_ROUNDS: usize = 6;

/// The most taps that a call or an advert can get, if it comes up just after a look.
const TAPS_PER_LOOK: usize = 4;

/// Plays Tents and Trees from the board as it stands. It is a [`play::Bot`].
#[derive(Debug, Default)]
pub struct Bot {
    reader: Reader,
    cycle: Option<TapCycle>,
    level: Option<Level>,
}

#[derive(Debug)]
struct Level {
    /// The board with its marks when the latest round was planned, and at the latest look since.
    planned: Puzzle,
    seen: Puzzle,
    /// The taps of this round that are still to be made.
    queue: VecDeque<Cell>,
    solution: Solution,
    rounds: usize,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Fresh,
    /// This move got a single tap, to show the cycle.
    Probed {
        probe: Move,
        was_last: bool,
    },
    /// The round has a tap for every move.
    Played,
    /// The level has been reported: with its solution on the screen, or because it went.
    Solved {
        is_seen: bool,
    },
}

impl Bot {
    /// A bot that learns the tap cycle from its first tap.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the screen with this reader.
    #[must_use]
    pub fn with_reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// Takes the tap cycle as known.
    #[must_use]
    pub fn with_cycle(self, cycle: TapCycle) -> Self {
        Self { cycle: Some(cycle), ..self }
    }

    /// The error is an action too, which waits.
    fn try_act(&mut self, screen: &RgbImage) -> Result<Action, Action> {
        let reading = self.reader.read(screen).map_err(wait);
        match (&mut self.level, &reading) {
            (Some(level), Ok(reading)) if level.is_shown_by(reading) => {
                return level.plan(reading, &mut self.cycle);
            }
            // Many games take the board away as soon as it is right.
            (Some(level), _) if level.may_be_won() => return Ok(level.finish(false)),
            _ => {}
        }
        let reading = reading?;
        self.level.insert(Level::new(&reading)?).plan(&reading, &mut self.cycle)
    }
}

impl play::Bot for Bot {
    fn act(&mut self, screen: &RgbImage) -> Action {
        self.try_act(screen).unwrap_or_else(|waiting| waiting)
    }

    fn region(&mut self, screen: &RgbImage) -> Option<Quad> {
        Some(self.reader.read(screen).ok()?.layout().outline())
    }

    fn has_seen_solution(&self) -> bool {
        self.level.as_ref().is_some_and(|level| level.stage == Stage::Solved { is_seen: true })
    }
}

impl Level {
    fn new(reading: &Reading) -> Result<Self, Action> {
        if let Some(doubt) = reading.doubts().first() {
            return Err(Action::in_doubt(doubt.message()));
        }
        let outcome = reading.puzzle().solve();
        let solution = outcome.solution().ok_or_else(|| wait("no solution was found"))?.clone();
        let (planned, seen) = (reading.puzzle().clone(), reading.puzzle().clone());
        Ok(Self { planned, seen, queue: VecDeque::new(), solution, rounds: 0, stage: Stage::Fresh })
    }

    /// The trees tell, since clues fade and change colour during play.
    fn is_shown_by(&self, reading: &Reading) -> bool {
        let (known, shown) = (&self.seen, reading.puzzle());
        (known.rows(), known.columns()) == (shown.rows(), shown.columns())
            && known.cells_with(Tile::Tree).eq(shown.cells_with(Tile::Tree))
    }

    /// The reading with the grass that the bot's taps have laid on the way to a tent. The reader
    /// expects none where a tent belongs, and so doubts it.
    fn with_own_grass(&self, reading: &Reading) -> Result<Reading, Action> {
        let mut puzzle = reading.puzzle().clone();
        // The solution is known by now, so only the cells need to be read surely.
        for doubt in reading.doubts() {
            let Place::Cell(cell) = *doubt.place() else { continue };
            let looks_like_grass = match puzzle.tile(cell) {
                Some(Tile::Empty) => doubt.alternatives() == [Tile::Grass.symbol().to_string()],
                tile => tile == Some(Tile::Grass),
            };
            let was_tapped = self.rounds > 0 && self.solution.has_tent(cell);
            if !(was_tapped && looks_like_grass && doubt.kind() == DoubtKind::Uncertain) {
                return Err(Action::in_doubt(doubt.message()));
            }
            puzzle.set_tile(cell, Tile::Grass).map_err(wait)?;
        }
        reading.clone().with_puzzle(puzzle).map_err(wait)
    }

    fn may_be_won(&self) -> bool {
        self.queue.is_empty()
            && matches!(self.stage, Stage::Played | Stage::Probed { was_last: true, .. })
    }

    fn finish(&mut self, is_seen: bool) -> Action {
        self.stage = Stage::Solved { is_seen };
        Action::Solved
    }

    fn plan(&mut self, reading: &Reading, cycle: &mut Option<TapCycle>) -> Result<Action, Action> {
        if matches!(self.stage, Stage::Solved { .. }) {
            return Err(wait("the board is solved, and no other has come"));
        }
        if reading.moves(&self.solution).is_empty() {
            return Ok(self.finish(true));
        }
        if !self.queue.is_empty() {
            return self.tap_on(reading);
        }
        let reading = &self.with_own_grass(reading)?;
        let moves = reading.moves(&self.solution);
        let first = moves[0];
        let previous = std::mem::replace(&mut self.seen, reading.puzzle().clone());
        match self.stage {
            Stage::Fresh => {}
            _ if self.planned.tiles().eq(self.seen.tiles()) => {
                return Err(wait("the board did not change after the last taps"));
            }
            // A slow game may not have shown every tap yet, and a second one would undo it.
            Stage::Played if !previous.tiles().eq(self.seen.tiles()) => {
                return Ok(Action::LookAgain);
            }
            Stage::Probed { probe, .. } => {
                let after = self.seen.tile(probe.cell());
                *cycle = after.and_then(|after| TapCycle::detect(probe.from(), after));
            }
            _ => {}
        }
        if self.rounds == MAX_ROUNDS {
            let cell = first.cell();
            return Err(wait(format!("taps don't put the board right: {cell} is still wrong")));
        }
        self.rounds += 1;
        self.planned = self.seen.clone();
        if let Some(cycle) = *cycle {
            self.stage = Stage::Played;
            self.queue
                .extend(moves.iter().flat_map(|it| iter::repeat_n(it.cell(), it.taps(cycle))));
        } else {
            // A tap on a tent may look the same in either cycle.
            let probe =
                *moves.iter().find(|planned| planned.from() != Tile::Tent).unwrap_or(&first);
            self.stage = Stage::Probed { probe, was_last: moves.len() == 1 };
            self.queue.push_back(probe.cell());
        }
        self.tap_on(reading)
    }

    /// The round's next few taps, unless something lies over the board.
    fn tap_on(&mut self, reading: &Reading) -> Result<Action, Action> {
        let is_covered = |doubt: &&Doubt<Place>| {
            doubt.kind() == DoubtKind::Unreadable && matches!(doubt.place(), Place::Cell(_))
        };
        if let Some(doubt) = reading.doubts().iter().find(is_covered) {
            return Err(Action::in_doubt(doubt.message()));
        }
        // The last tap goes alone, so that a board which goes before it is not taken for won.
        let count = (self.queue.len() - 1).clamp(1, TAPS_PER_LOOK);
        Ok(Action::Tap(self.queue.drain(..count).map(|it| reading.layout().center(it)).collect()))
    }
}

fn wait(reason: impl ToString) -> Action {
    Action::Wait(reason.to_string())
}
