//! What the user has done, as the page sends it. `page/view.js` has the same types.

use gamevision_core::game::Game;
use serde::Deserialize;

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
    /// A word game's rules and list. An empty list means the dictionary.
    Search { rules: String, list: String },
    /// Asks for one more hint.
    Hint,
}

/// What has been done to one board.
pub(crate) struct Progress<'a> {
    pub(crate) actions: Vec<&'a Action>,
    /// How many hints were asked for, if the answer is kept back.
    pub(crate) hints: Option<usize>,
}

impl Request {
    pub(crate) fn game(&self) -> Option<Game> {
        gamevision::games().named(self.game.as_ref()?)
    }

    pub(crate) fn progress(&self, game: Game, board: usize) -> Progress<'_> {
        let own = self.edits.iter().filter(|edit| edit.game == game.name() && edit.board == board);
        let actions: Vec<_> = own.map(|edit| &edit.action).collect();
        let hints = actions.iter().filter(|action| matches!(action, Action::Hint)).count();
        Progress { actions, hints: self.hints_only.then_some(hints) }
    }
}

impl Progress<'_> {
    pub(crate) fn has_confirmed(&self, id: &str) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Confirm(own) if own == id))
    }

    /// The hints that were asked for, and whether they are all that there are.
    pub(crate) fn given<T>(&self, hints: impl IntoIterator<Item = T>) -> (Vec<T>, bool) {
        let mut hints = hints.into_iter();
        let given: Vec<_> = hints.by_ref().take(self.hints.unwrap_or(0)).collect();
        let is_last = self.hints > Some(0) && hints.next().is_none();
        (given, is_last)
    }
}
