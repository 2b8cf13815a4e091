//! Chooses among what the games' readers make of one picture, or among the games for one text.

use super::GameError;
use crate::geometry::Rect;
use crate::statistics::sort_by_number;
use crate::{Error, ErrorKind};

/// Above this likeness, the other games are not tried.
const SURE: f32 = 0.9;

/// A reading below this likeness gives way to another game's word that its board is cut off.
const PLAUSIBLE: f32 = 0.5;

/// Prose looks this much like a game's text by chance.
const LEAST_TEXT_LIKENESS: f32 = 0.25;

/// The game that `text` looks most like, of `games` with their likenesses to it. Its look decides, and
/// not which parser accepts it, so that a puzzle with a slip in it gets its own game's error.
///
/// # Errors
/// [`Error::NotAPuzzle`] when it looks like none.
pub fn recognize_text<G>(
    text: &str,
    games: impl IntoIterator<Item = (G, f32)>,
) -> Result<G, Error> {
    let likely = games.into_iter().filter(|(_, likeness)| *likeness > LEAST_TEXT_LIKENESS);
    let likest = likely.max_by(|(_, a), (_, b)| a.total_cmp(b));
    likest.map(|(game, _)| game).ok_or_else(|| Error::not_a_puzzle(text))
}

/// The reading that is most like its game, or `None` if no game found a board. `attempts` has each
/// reader's result, and is taken only as far as the first reading that is sure.
///
/// # Errors
/// The first that is not about the board, or else a game's word that its board is cut off.
pub fn recognize<T, E: GameError>(
    attempts: impl IntoIterator<Item = Result<T, E>>,
    likeness: impl Fn(&T) -> f32,
) -> Result<Option<T>, E> {
    let (mut best, mut cut_off) = (None, None);
    for attempt in attempts {
        match attempt {
            Ok(reading) if likeness(&reading) > SURE => return Ok(Some(reading)),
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
        _ => Ok(best),
    }
}

/// The boards of other games in a picture in which one game's were `found`: those of the other
/// readers' `attempts` that are plausible and lie apart.
///
/// # Errors
/// The first that is not about the board.
pub fn recognize_others<T, E: GameError>(
    found: &[T],
    attempts: impl IntoIterator<Item = Result<Vec<T>, E>>,
    likeness: impl Fn(&T) -> f32,
    bounds: impl Fn(&T) -> Option<Rect>,
) -> Result<Vec<T>, E> {
    let are_apart = |a: &T, b: &T| {
        let overlap = |(a, b): (Rect, Rect)| a.contains(b.center()) || b.contains(a.center());
        bounds(a).zip(bounds(b)).is_some_and(|both| !overlap(both))
    };
    let mut others = Vec::new();
    for attempt in attempts {
        let boards = match attempt {
            Err(error) if matches!(error.kind(), ErrorKind::NoBoard | ErrorKind::CutOff) => {
                continue;
            }
            boards => boards?,
        };
        for board in boards.into_iter().filter(|board| likeness(board) > PLAUSIBLE) {
            if found.iter().chain(&others).all(|known| are_apart(known, &board)) {
                others.push(board);
            }
        }
    }
    Ok(others)
}

/// Sorts into rows, each from the left. A row has all whose middles are level with its highest.
pub fn sort_for_reading<T>(mut items: &mut [T], bounds: impl Fn(&T) -> Rect) {
    sort_by_number(items, |item| bounds(item).center().y);
    while let Some(highest) = items.first().map(&bounds) {
        let beside =
            items[1..].partition_point(|item| bounds(item).center().y < highest.bottom() as f32);
        let (row, rest) = items.split_at_mut(1 + beside);
        sort_by_number(row, |item| bounds(item).center().x);
        items = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_of_a_tilted_page_are_kept_together() {
        let in_order = [(0, 30), (120, 15), (240, 0), (10, 150), (130, 135)];
        let mut corners = [3, 2, 4, 0, 1].map(|index| in_order[index]);
        sort_for_reading(&mut corners, |&(x, y)| Rect::new(x, y, 100, 100));
        assert_eq!(corners, in_order);
    }
}
