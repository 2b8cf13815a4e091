//! Chooses the clues of one direction among the lists of numbers that a text has for it.

use super::tokens::{CLUE, Kind, Token};
use crate::Result;

/// The clues that all `lists` agree on, apart from a list that only numbers the lines. There are
/// none without a list.
pub(super) fn agree(lists: &[Vec<Token<'_>>]) -> Result<Vec<Option<usize>>> {
    let mut lists: Vec<_> = lists.iter().map(|it| Ok((it, values(it)?))).collect::<Result<_>>()?;
    if lists.iter().any(|(_, clues)| !is_numbering(clues)) {
        lists.retain(|(_, clues)| !is_numbering(clues));
    }
    let Some(((_, first), others)) = lists.split_first() else { return Ok(Vec::new()) };
    for (tokens, clues) in others {
        if let Some(at) =
            (0..first.len().max(clues.len())).find(|&at| clues.get(at) != first.get(at))
        {
            let place = tokens[at.min(tokens.len() - 1)].place;
            return Err(place.error("this clue is given twice, and differently"));
        }
    }
    Ok(first.clone())
}

fn values(list: &[Token<'_>]) -> Result<Vec<Option<usize>>> {
    let value = |token: &Token<'_>| match token.kind {
        // A token holds any run of digits, so it is here that one may prove too large.
        Kind::Clue(Some(usize::MAX)) => { token.place }.number_for(CLUE).map(Some),
        Kind::Clue(clue) => Ok(clue),
        _ => Err(token.place.expected(CLUE)),
    };
    list.iter().map(value).collect()
}

/// Whether they count up from zero or from one.
fn is_numbering(clues: &[Option<usize>]) -> bool {
    let counts_from = |first| (first..).zip(clues).all(|(number, &clue)| clue == Some(number));
    clues.len() > 1 && (counts_from(0) || counts_from(1))
}
