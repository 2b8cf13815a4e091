//! Chooses among what the games' readers make of one picture.

use super::GameError;
use crate::ErrorKind;

/// Above this likeness, the other games are not tried.
const SURE: f32 = 0.9;

/// A reading below this likeness gives way to another game's word that its board is cut off.
const PLAUSIBLE: f32 = 0.5;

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
