//! The pages of a PDF as pictures.
//!
//! A PDF is a program, which can run for ever or overflow the stack, and the renderer has no way to
//! be cancelled. So it runs in a second process of this command, which is ended when its time is up.
//! That process takes the file on standard input, and answers with a [`Message`] on a line for the
//! file and then for each page, a picture's values following its line.

mod pages;
mod render;

use serde::{Deserialize, Serialize};

pub(crate) use self::pages::Pages;
pub(crate) use self::render::{Arguments, render};
use crate::failure::Failure;

/// The hidden subcommand that draws.
pub(crate) const SUBCOMMAND: &str = "render-pdf";

/// Every page is drawn with this many pixels: A4 at 200 dots an inch. A scan's page is often given
/// in its own pixels, so the size that a page claims says little.
pub(crate) const PAGE_PIXELS: u32 = 4_000_000;

#[derive(Serialize, Deserialize)]
enum Message {
    /// The pages that will follow, counted from one.
    Opened {
        first: usize,
        last: usize,
    },
    Picture {
        width: u16,
        height: u16,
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
    #[error("there is no page {wanted}: the last is {last}")]
    NoSuchPage { wanted: usize, last: usize },
    #[error("too many pages: {actual}, where the limit is {limit}; choose one with --page")]
    TooManyPages { actual: usize, limit: usize },
    #[error("too many pixels in one of the PDF's pictures: {actual}, where the limit is {limit}")]
    TooManyPixels { actual: u64, limit: u64 },
    #[error(
        "the PDF took more than {seconds} seconds to open or to draw a page, which is the limit"
    )]
    TooSlow { seconds: u64 },
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        use Refusal::{TooManyPages, TooManyPixels, TooSlow};
        let kind = match refusal {
            Refusal::CutOff => "truncated",
            Refusal::Encrypted => "encrypted",
            Refusal::Damaged(_) => "damaged",
            Refusal::NoSuchPage { .. } => "no_page",
            TooManyPages { .. } | TooManyPixels { .. } | TooSlow { .. } => "too_large",
        };
        Self::new(kind, refusal)
    }
}
