//! A camera's frames, and what to draw over them.

use gamevision::games;
use gamevision_core::frame::{Format, Frame};
use gamevision_core::game::Game;
use gamevision_core::track::{State, Tracker};
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::request::{Action, Progress};
use crate::view::Content;
use crate::{Result, board};

/// Follows the board in front of a camera.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Live {
    tracker: Tracker,
    /// How many hints have been asked for since the board last changed.
    presses: usize,
}

/// The board where it lies in the latest frame. `page/view.js` has the same type.
#[derive(Serialize)]
struct Overlay {
    game: Game,
    title: String,
    settled: bool,
    #[serde(flatten)]
    content: Content,
}

#[wasm_bindgen]
#[expect(clippy::missing_errors_doc, reason = "each error is a sentence for the page to show")]
impl Live {
    /// Looks for the game of this name, or else for any.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str) -> Self {
        Self { tracker: Tracker::new(games()).with_game(games().named(game)), presses: 0 }
    }

    /// Gives one more hint away, from the next frame on.
    pub fn hint(&mut self) {
        self.presses += 1;
    }

    /// Takes a frame as a canvas has it. The overlay is JSON, and null without a board.
    pub fn update(
        &mut self,
        rgba: &[u8],
        width: usize,
        hints_only: bool,
    ) -> Result<String, JsError> {
        let (stride, height) = (4 * width, rgba.len() / (4 * width).max(1));
        let state = self.tracker.update(&Frame::new(Format::Rgba, rgba, width, height, stride)?)?;
        if state.has_changed() {
            self.presses = 0;
        }
        let overlay = self.overlay(&state, hints_only);
        Ok(serde_json::to_string(&overlay.map_err(|cause| JsError::new(&cause.to_string()))?)?)
    }
}

impl Live {
    fn overlay(&self, state: &State, hints_only: bool) -> Result<Option<Overlay>> {
        let Some(board) = state.board() else { return Ok(None) };
        let game = board.game();
        // SET's first hint only counts the sets, which is what players look for first.
        let hints = self.presses + usize::from(game == gamevision::SET);
        let progress = Progress { actions: vec![&Action::Hint; hints], hints_only };
        let mut content = board::of(board)?.content(&progress)?;
        content.finds.clear();
        // One piece gives the size of the lines.
        content.pieces.truncate(1);
        Ok(Some(Overlay { game, title: game.to_string(), settled: state.is_settled(), content }))
    }
}
