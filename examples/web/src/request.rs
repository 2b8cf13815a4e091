//! What the user has done, as the page sends it. `page/view.js` has the same types.

use gamevision_core::game::Game;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Request {
    /// None leaves it to the picture.
    game: Option<String>,
    /// An index in reading order, or none for the largest.
    pub(crate) board: Option<usize>,
    edits: Vec<Edit>,
    hints_only: bool,
}

/// An action on one board. It is kept while another board or game is shown.
#[derive(Deserialize)]
struct Edit {
    game: String,
    board: usize,
    action: Action,
}

/// A piece is named by its index in the view as it was after the actions before.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    /// New values for a piece's fields.
    Correct { piece: usize, values: Vec<String> },
    /// A piece that was missed, at a point of the picture.
    Add { at: [f32; 2], values: Vec<String> },
    /// Takes away a piece.
    Remove(usize),
    /// Settles the doubt with this `id`.
    Confirm(String),
    /// How a word game is to be searched.
    Search(WordSearch),
    /// Asks for one more hint.
    Hint,
}

/// A word game's rules, its list, the blanks of its answers, and the words to add to the dictionary
/// and to take out. An empty list means the dictionary.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(crate) struct WordSearch {
    pub(crate) rules: String,
    pub(crate) list: String,
    pub(crate) blanks: String,
    pub(crate) added: String,
    pub(crate) removed: String,
}

/// What has been done to one board.
pub(crate) struct Progress<'a> {
    pub(crate) actions: Vec<&'a Action>,
    /// Whether the answer is kept back.
    pub(crate) hints_only: bool,
}

impl Request {
    pub(crate) fn game(&self) -> Option<Game> {
        gamevision::games().named(self.game.as_ref()?)
    }

    pub(crate) fn progress(&self, game: Game, board: usize) -> Progress<'_> {
        let own = self.edits.iter().filter(|edit| edit.game == game.name() && edit.board == board);
        Progress { actions: own.map(|edit| &edit.action).collect(), hints_only: self.hints_only }
    }
}

impl Progress<'_> {
    pub(crate) fn has_confirmed(&self, id: &str) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Confirm(own) if own == id))
    }

    /// The hints that were asked for since the puzzle was last edited, and whether they are all that
    /// there are. Those before were about another puzzle.
    pub(crate) fn given<T>(&self, hints: impl IntoIterator<Item = T>) -> (Vec<T>, bool) {
        let is_no_edit = |action: &&&Action| matches!(action, Action::Hint | Action::Confirm(_));
        let since = self.actions.iter().rev().take_while(is_no_edit);
        let count = since.filter(|action| matches!(action, Action::Hint)).count();
        let mut hints = hints.into_iter();
        let given: Vec<_> = hints.by_ref().take(count).collect();
        let is_last = count > 0 && hints.next().is_none();
        (given, is_last)
    }
}
