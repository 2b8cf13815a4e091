//! Plays a word search: one word at a time, looking after each whether the board is still there.
//!
//! Strokes through found words make a board harder to read, so it is read again only when
//! something changes away from the word that was just swiped.
//!
//! A board that goes while words are left may only be behind a call or an advert, so the bot waits
//! for it. Without a list it can't know how many words the game wants, and then takes a new board,
//! or the button that leads to one, as the level's end.

use std::collections::{HashSet, VecDeque};

use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use gamevision_core::play::{self, Action};

use crate::{Cell, Found, Reader, Reading, Rules, Search};

/// The share of a cell's width that is watched: its letter, but no stroke that passes its corner.
const CELL_CORE: f32 = 0.4;

/// Swipes each word once, the likeliest first, until the level ends. It is a [`play::Bot`].
#[derive(Debug, Default)]
pub struct Bot {
    reader: Reader,
    search: Search,
    rules: Option<Rules>,
    list: Option<Vec<String>>,
    level: Option<Level>,
    /// Whether the level that ended last was seen with all its listed words marked.
    has_seen_solution: bool,
}

#[derive(Debug)]
struct Level {
    reading: Reading,
    /// Each occurrence of a word that is left.
    queue: VecDeque<Found>,
    swiped: HashSet<String>,
    /// How many words were seen to leave a mark on the board.
    accepted: usize,
    /// The cells of every word swiped, and of the latest one.
    marked: HashSet<Cell>,
    latest: Vec<Cell>,
    /// The screen when the board was last known to be there.
    screen: RgbImage,
    /// Whether the latest screen showed no board.
    has_gone: bool,
}

/// What has become of a board.
enum Change {
    None,
    /// Some tiles have fallen or been replaced.
    Tiles(Box<Reading>),
    /// Another board has come.
    Replaced,
    Gone,
}

impl Bot {
    /// A bot that finds the printed list's words, or else English ones, by the rules that are read.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the screen with this reader.
    #[must_use]
    pub fn with_reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// Looks for words with these options.
    #[must_use]
    pub fn with_search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Plays by these rules, whatever the board looks like.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Looks for these words on every board, in place of a printed list.
    #[must_use]
    pub fn with_list(self, list: Vec<String>) -> Self {
        Self { list: Some(list), ..self }
    }

    /// The error is an action too, which waits.
    fn try_act(&mut self, screen: &RgbImage) -> Result<Action, Action> {
        let Some(level) = &mut self.level else {
            let reading = self.reader.read(screen).map_err(wait)?;
            let level = self.start(reading, screen)?;
            return self.level.insert(level).swipe_next(screen);
        };
        let change = level.change(screen, &mut self.reader);
        level.has_gone = matches!(change, Change::Gone);
        match change {
            Change::None => {
                level.count_mark(screen);
                level.swipe_next(screen)
            }
            // Once every word is swiped, whatever covers the board is the level's end.
            Change::Tiles(reading) if !level.queue.is_empty() || reading.doubts().is_empty() => {
                let swiped = level.swiped.clone();
                let level = Level { swiped, ..self.start(*reading, screen)? };
                self.level.insert(level).swipe_next(screen)
            }
            _ if level.swiped.is_empty() => {
                self.level = None;
                self.try_act(screen)
            }
            change => match (level.words_left(), level.has_list(), change) {
                (0, ..) | (_, false, Change::Replaced) => Ok(self.finish()),
                (left, true, _) => {
                    Err(wait(format!("the board went with {left} of its words left")))
                }
                (left, false, _) => Err(wait(format!(
                    "the board went with {left} of the dictionary's words left, and nothing shows \
                     that the level is over"
                ))),
            },
        }
    }

    fn finish(&mut self) -> Action {
        let is_seen = |level: Level| {
            level.has_list() && level.accepted >= level.reading.puzzle().words().len()
        };
        self.has_seen_solution = self.level.take().is_some_and(is_seen);
        Action::Solved
    }

    fn start(&self, reading: Reading, screen: &RgbImage) -> Result<Level, Action> {
        let reading = self.adjust(reading).map_err(wait)?;
        if let Some(doubt) = reading.doubts().first() {
            return Err(Action::in_doubt(doubt.message()));
        }
        let queue = self.search.run(reading.puzzle()).words().iter().cloned().collect();
        let (swiped, accepted, marked, latest, has_gone) = Default::default();
        let screen = screen.clone();
        Ok(Level { reading, queue, swiped, accepted, marked, latest, screen, has_gone })
    }

    fn adjust(&self, reading: Reading) -> crate::Result<Reading> {
        let rules = self.rules.unwrap_or(reading.puzzle().rules());
        let mut puzzle = reading.puzzle().clone().with_rules(rules);
        if let Some(list) = &self.list {
            puzzle = puzzle.with_typed_words(list.iter().map(String::as_str))?;
        }
        reading.with_puzzle(if self.rules.is_none() { puzzle.with_rules_of_list() } else { puzzle })
    }
}

impl play::Bot for Bot {
    fn act(&mut self, screen: &RgbImage) -> Action {
        self.try_act(screen).unwrap_or_else(|waiting| waiting)
    }

    fn region(&mut self, screen: &RgbImage) -> Option<Quad> {
        Some(match &self.level {
            Some(level) => level.reading.layout().outline(),
            None => self.reader.read(screen).ok()?.layout().outline(),
        })
    }

    fn has_seen_solution(&self) -> bool {
        self.has_seen_solution
    }

    fn end_level(&mut self) -> bool {
        let may_be_won = self.level.as_ref().is_some_and(|it| it.has_gone && !it.has_list());
        if may_be_won {
            self.finish();
        }
        may_be_won
    }
}

impl Level {
    fn has_list(&self) -> bool {
        !self.reading.puzzle().words().is_empty()
    }

    /// How many words are still to be swiped: of the list, if there is one.
    fn words_left(&self) -> usize {
        let list = self.reading.puzzle().words();
        let is_left = |word: &&String| {
            !self.swiped.contains(*word) && (list.is_empty() || list.contains(word))
        };
        self.queue.iter().map(|found| &found.word).filter(is_left).collect::<HashSet<_>>().len()
    }

    fn swipe_next(&mut self, screen: &RgbImage) -> Result<Action, Action> {
        self.screen.clone_from(screen);
        while let Some(found) = self.queue.pop_front() {
            if self.swiped.insert(found.word().to_owned()) {
                self.latest = found.cells().to_vec();
                self.marked.extend(&self.latest);
                let centers = self.latest.iter().map(|&cell| self.reading.layout().center(cell));
                return Ok(Action::Trace(centers.collect()));
            }
        }
        Err(wait(format!("the board is still there after all its {} words", self.swiped.len())))
    }

    /// Counts the latest word if its cells look otherwise now.
    fn count_mark(&mut self, screen: &RgbImage) {
        let is_marked = self.latest.iter().any(|&cell| self.is_repainted(cell, screen));
        self.accepted = (self.accepted + usize::from(is_marked)).min(self.swiped.len());
    }

    fn is_repainted(&self, cell: Cell, screen: &RgbImage) -> bool {
        let core = self.reading.layout().quad(cell).scaled(CELL_CORE);
        play::has_changed(core.bounds(), &self.screen, screen)
    }

    fn change(&self, screen: &RgbImage, reader: &mut Reader) -> Change {
        let (layout, known) = (self.reading.layout(), self.reading.puzzle());
        let is_most = |cells: &[Cell]| 2 * cells.len() > layout.cells().count();
        let repainted: Vec<_> =
            layout.cells().filter(|&it| self.is_repainted(it, screen)).collect();
        if !is_most(&repainted) && repainted.iter().all(|cell| self.latest.contains(cell)) {
            return Change::None;
        }
        let Ok(reading) = reader.read(screen) else { return Change::Gone };
        let shown = reading.puzzle();
        let changed: Vec<_> = layout.cells().filter(|&c| known.tile(c) != shown.tile(c)).collect();
        let is_misread = |cell| !reading.doubts().is_empty() && self.marked.contains(cell);
        if is_most(&changed) {
            if reading.doubts().is_empty() { Change::Replaced } else { Change::Gone }
        } else if changed.iter().all(is_misread) && !self.has_moved(&reading) {
            Change::None
        } else {
            Change::Tiles(Box::new(reading))
        }
    }

    /// Whether the planned points would now miss their cells, as after a scroll or a turn.
    fn has_moved(&self, reading: &Reading) -> bool {
        let (old, new) = (self.reading.layout(), reading.layout());
        old.cells().any(|cell| !new.quad(cell).scaled(CELL_CORE).contains(old.center(cell)))
    }
}

fn wait(reason: impl ToString) -> Action {
    Action::Wait(reason.to_string())
}
