//! Scores the tracker on a generated video.

use std::time::Duration;

use anyhow::{Context, Result};
use gamevision_core::game::{Board, Games};
use gamevision_core::geometry::Point;
use gamevision_core::track::Tracker;
use gamevision_scenes::video::{FRAMES_PER_TAKE, Video};

/// A change must show within so many frames. Until then the board before it is not wrong.
pub const GRACE: usize = 15;

/// How the tracker did.
#[derive(Debug, Default)]
pub struct Score {
    /// For each take, in which of its frames its board was first given, counted from one.
    pub delays: Vec<Option<usize>>,
    /// The frames whose board was wrong without a doubt.
    pub silent: Vec<usize>,
    /// The frames in which the board changed to anything but the true one.
    pub needless: Vec<usize>,
    /// How many frames had the right board, with a doubt.
    pub doubted: usize,
    /// How far the first cell or card of a right board was from its place at most, in pixels.
    pub worst_offset: f32,
    /// How many frames were read.
    pub read: usize,
    /// The tracker's CPU time.
    pub time: Duration,
}

/// Follows `video`, without naming the game.
///
/// # Errors
/// When a reader fails, or a take's text is no puzzle.
pub fn score(video: &Video) -> Result<Score> {
    let truths = video.takes.iter().map(|take| Ok(content(&games().parse(&take.text, None)?)));
    let truths = truths.collect::<Result<Vec<_>>>()?;
    let (mut tracker, mut score) = (Tracker::new(games()), Score::default());
    score.delays.resize(truths.len(), None);
    for index in 0..video.frames() {
        let frame = video.frame(index);
        let (state, time) = crate::timed(|| tracker.update(&frame));
        let state = state?;
        score.time += time;
        score.read += usize::from(state.was_read());
        let (take, moment) = (index / FRAMES_PER_TAKE, index % FRAMES_PER_TAKE);
        let shown = state.board().map(content);
        let is_right = shown.as_ref() == Some(&truths[take]);
        score.needless.extend((state.has_changed() && !is_right).then_some(index));
        let Some(board) = state.board() else { continue };
        let is_late = take > 0 && moment < GRACE && shown.as_ref() == Some(&truths[take - 1]);
        if is_right {
            score.delays[take].get_or_insert(moment + 1);
            score.doubted += usize::from(!board.doubts().is_empty());
            let offset =
                first(board).context("it has no layout")? - Point::from(video.first(index));
            score.worst_offset = score.worst_offset.max(offset.norm());
        } else if !is_late && board.doubts().is_empty() {
            score.silent.push(index);
        }
    }
    Ok(score)
}

fn games() -> Games {
    Games::new()
        .with(gamevision_tents::Reader::new())
        .with(gamevision_set::Reader::new())
        .with(gamevision_words::Reader::new())
}

/// The board as text. A list that is printed in columns has no one order.
fn content(board: &Board) -> String {
    let sorted = board.puzzle().and_then(|grid: &gamevision_words::Puzzle| {
        let words: std::collections::BTreeSet<_> = grid.words().iter().collect();
        grid.clone().with_words(words).ok()
    });
    sorted.map_or_else(|| board.to_string(), |grid| grid.to_string())
}

fn first(board: &Board) -> Option<Point> {
    let tents = board.reading().map(|it: &gamevision_tents::Reading| it.layout().at(0.5, 0.5));
    let words = board.reading().map(|it: &gamevision_words::Reading| it.layout().at(0.5, 0.5));
    tents.or(words).or_else(|| board.reading::<gamevision_set::Reading>()?.layout().center(0))
}
