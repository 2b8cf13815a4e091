//! The pages of a PDF as pictures.
//!
//! A PDF is a program, which can run for ever, overflow the stack or fill the memory, and the renderer
//! has no way to be cancelled. So it runs in a second process of this command, which is ended at a
//! limit, and started again for the next page. That process takes the file on standard input, and
//! answers with a [`Message`] on a line for the file and then for each page, a picture's values
//! following its line.

mod fonts;
mod inspect;
mod pages;
mod process;
mod render;
mod streams;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::pages::Pages;
pub(crate) use self::render::{Arguments, render};
use crate::failure::Failure;

/// The hidden subcommand that draws.
pub(crate) const SUBCOMMAND: &str = "render-pdf";

/// Every page is drawn with this many pixels: A4 at 200 dots an inch. A scan's page is often given
/// in its own pixels, so the size that a page claims says little.
pub(crate) const PAGE_PIXELS: u32 = 4_000_000;

/// For opening the file, and for each page. A scanned page takes well under a second.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// What the renderer may take beside the file itself: room for a colour scan at 600 dots an inch.
const MEMORY_LIMIT: usize = 512 << 20;

#[derive(Serialize, Deserialize)]
enum Message {
    Opened {
        pages: usize,
    },
    Picture {
        width: u16,
        height: u16,
        /// The left, top, right and bottom of each part that could not be drawn.
        lost: Vec<[i32; 4]>,
    },
    Refused(Refusal),
}

#[derive(Serialize, Deserialize, thiserror::Error, Debug)]
enum Refusal {
    #[error("the PDF file is cut off: copy or download it again")]
    CutOff,
    #[error("the PDF file is encrypted: open it with its password, and print it to a new PDF")]
    Encrypted,
    #[error("the PDF file is damaged: {0}")]
    Damaged(String),
    #[error("too many pixels in one of the PDF's pictures: {actual}, where the limit is {limit}")]
    TooManyPixels { actual: u64, limit: u64 },
    #[error("it took more than {} seconds to draw, which is the limit", TIME_LIMIT.as_secs())]
    TooSlow,
    #[error("it takes more than {} MiB of memory to draw, which is the limit", MEMORY_LIMIT >> 20)]
    TooMuchMemory,
    #[error(
        "the pages from here to {last} are left out, since so many failed: try one with --page"
    )]
    TooManyStops { last: usize },
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        use Refusal::{TooManyPixels, TooManyStops, TooMuchMemory, TooSlow};
        let kind = match refusal {
            Refusal::CutOff => "truncated",
            Refusal::Encrypted => "encrypted",
            Refusal::Damaged(_) => "damaged",
            TooManyPixels { .. } | TooSlow | TooMuchMemory | TooManyStops { .. } => "too_large",
        };
        Self::new(kind, refusal)
    }
}

fn damaged(reason: &str) -> Refusal {
    Refusal::Damaged(reason.to_owned())
}
