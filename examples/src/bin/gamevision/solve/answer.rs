//! What comes of a file, board by board.

use anyhow::Context;
use gamevision_core::game::Report;
use gamevision_core::image::RgbImage;
use gamevision_core::sheet::Sheet;
use serde::Serialize;

use crate::extras::Extras;
use crate::failure::{Failure, Status};

/// A file gives at least one entry, and then its end.
pub(super) enum Event {
    Entry(Box<Entry>),
    End {
        /// How many more boards it shows, which are not answered.
        other_boards: usize,
    },
}

/// What is printed for one board, or for a file or a page that gave none.
pub(super) struct Entry {
    /// Of a file with pages, counted from one.
    pub(super) page: Option<usize>,
    pub(super) result: Result<Answer, Failure>,
}

pub(super) struct Answer {
    pub(super) report: Report,
    pub(super) extras: Extras,
    pub(super) times: Times,
    /// Which of its picture's boards it is, counted from one, if there are several.
    pub(super) number: Option<usize>,
    /// Why a picture that was asked for is not written.
    pub(super) unwritten: Option<anyhow::Error>,
}

impl Answer {
    /// Draws the hints, if they were asked for, or else the answer.
    pub(super) fn draw(&self, picture: &mut RgbImage) {
        match &self.extras.hints {
            Some(hints) => hints.iter().for_each(|hint| self.report.draw_hint(picture, hint)),
            None => self.report.draw(picture),
        }
    }

    /// Like [`Self::draw`], on a sheet of its own.
    pub(super) fn sheet(&self) -> anyhow::Result<Sheet> {
        let sheet = match &self.extras.hints {
            Some(hints) => self.report.board().sheet().map(|sheet| sheet.with_list(hints)),
            None => self.report.sheet(),
        };
        sheet.with_context(|| format!("{} can't be drawn", self.report.board().game()))
    }
}

impl Entry {
    pub(super) fn status(&self, accept_doubts: bool) -> Status {
        match &self.result {
            Err(failure) => failure.status,
            Ok(Answer { unwritten: Some(_), .. }) => Status::Failed,
            Ok(Answer { report, .. }) => {
                let is_doubted = !accept_doubts && !report.doubts().is_empty();
                let is_answered = !is_doubted && report.is_answer();
                if is_answered { Status::Answered } else { Status::Unanswered }
            }
        }
    }
}

/// Milliseconds. `decode` is the decoder's or the PDF renderer's work alone;
/// all else up to the puzzle is `read`.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Times {
    pub(super) decode: f64,
    pub(super) read: f64,
    pub(super) solve: f64,
}
