//! Warns of flags that had no effect, since no file was of their game or their kind.

use gamevision::{SET, TENTS, WORDS};
use gamevision_core::game::Game;

use super::Arguments;
use super::answer::Entry;
use crate::failure::warn;

/// What the answers have been of.
#[derive(Default)]
pub(super) struct Answered {
    games: Vec<Game>,
    has_picture: bool,
    has_pages: bool,
}

impl Answered {
    pub(super) fn add(&mut self, Entry { page, result }: &Entry) {
        self.has_pages |= page.is_some();
        self.has_picture |= result.as_ref().is_ok_and(|answer| answer.report.board().is_pictured());
        let game = result.as_ref().ok().map(|answer| answer.report.board().game());
        self.games.extend(game.filter(|game| !self.games.contains(game)));
    }

    pub(super) fn warn_of_unused_flags(&self, arguments: &Arguments) {
        // Without an answer, the errors say more.
        if self.games.is_empty() {
            return;
        }
        let flags = [
            (TENTS, &[("--explain", arguments.extras.explain)][..]),
            (SET, &[("--disjoint", arguments.extras.disjoint)]),
            (WORDS, &[("--repeats", arguments.extras.repeats)]),
            (WORDS, &arguments.words.flags()),
        ];
        for (game, flags) in flags.into_iter().filter(|(game, _)| !self.games.contains(game)) {
            for (flag, _) in flags.iter().filter(|(_, is_given)| *is_given) {
                warn(format_args!("{flag} had no effect: it is for {game}"));
            }
        }
        if arguments.crop.is_some() && !self.has_picture {
            warn("--crop had no effect: it is for a picture");
        }
        if arguments.page.is_some() && !self.has_pages {
            warn("--page had no effect: it is for a PDF, or a TIFF of several pages");
        }
    }
}
