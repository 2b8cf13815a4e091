//! Chooses among what the games' readers make of one picture, or among the games for one text.

use super::Board;
use crate::geometry::Rect;
use crate::{Error, ErrorKind, Result};

/// Above this likeness, the other games are not tried.
const SURE: f32 = 0.9;

/// A reading below this likeness gives way to another game's word that its board is cut off.
const PLAUSIBLE: f32 = 0.5;

/// Prose looks this much like a game's text by chance.
const LEAST_TEXT_LIKENESS: f32 = 0.25;

/// The game that `text` looks most like, of `games` with their likenesses to it. Its look decides, and
/// not which parser accepts it, so that a puzzle with a slip in it gets its own game's error.
pub(super) fn recognize_text<G>(
    text: &str,
    games: impl IntoIterator<Item = (G, f32)>,
) -> Result<G> {
    let likely = games.into_iter().filter(|(_, likeness)| *likeness > LEAST_TEXT_LIKENESS);
    let likest = likely.max_by(|(_, a), (_, b)| a.total_cmp(b));
    likest.map(|(game, _)| game).ok_or_else(|| Error::not_a_puzzle(text))
}

/// The reading that is most like its game. `attempts` has each reader's result, and is taken only as
/// far as the first reading that is sure. The error is the first that is not about the board, or
/// else a game's word that its board is cut off.
pub(super) fn recognize<T>(
    attempts: impl IntoIterator<Item = Result<T>>,
    likeness: impl Fn(&T) -> f32,
) -> Result<T> {
    let (mut best, mut cut_off) = (None, None);
    for attempt in attempts {
        match attempt {
            Ok(reading) if likeness(&reading) > SURE => return Ok(reading),
            Ok(reading) => {
                best.take_if(|best| likeness(best) < likeness(&reading));
                best.get_or_insert(reading);
            }
            Err(error) => match error.kind() {
                ErrorKind::NoBoard => {}
                ErrorKind::CutOff => cut_off = Some(error),
                _ => return Err(error),
            },
        }
    }
    match cut_off {
        Some(error) if best.as_ref().is_none_or(|best| likeness(best) < PLAUSIBLE) => Err(error),
        _ => best.ok_or(Error::NoBoard),
    }
}

/// The boards of other games in a picture in which one game's were `found`: those of the other
/// readers' `attempts` that are plausible and lie apart.
pub(super) fn recognize_others(
    found: &[Board],
    attempts: impl IntoIterator<Item = Result<Vec<Board>>>,
) -> Result<Vec<Board>> {
    let are_apart = |a: &Board, b: &Board| {
        let overlap = |(a, b): (Rect, Rect)| a.contains(b.center()) || b.contains(a.center());
        a.bounds().zip(b.bounds()).is_some_and(|both| !overlap(both))
    };
    let mut others = Vec::new();
    for attempt in attempts {
        let boards = match attempt {
            Err(error) if matches!(error.kind(), ErrorKind::NoBoard | ErrorKind::CutOff) => {
                continue;
            }
            boards => boards?,
        };
        for board in boards.into_iter().filter(|board| board.likeness() > PLAUSIBLE) {
            if found.iter().chain(&others).all(|known| are_apart(known, &board)) {
                others.push(board);
            }
        }
    }
    Ok(others)
}
