//! The process that draws: it opens the file with hayro, checks the limits, and sends each page.

use std::io::{self, Read, Write};
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::Args;
use gamevision_core::picture::MAX_PIXELS;
use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::object::dict::keys::{HEIGHT, WIDTH};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::{Message, PAGE_PIXELS, Refusal};
use crate::failure::Status;

/// The most pages that are read in one go: more than a puzzle book has.
const MAX_PAGES: usize = 500;

/// The longest side of a page's picture.
const MAX_SIDE: f32 = 16_000.0;

const END_MARK: &[u8] = b"%%EOF";

/// How far from the end of a file its end mark may be, as readers commonly allow.
const TAIL_BYTES: usize = 1024;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The only page to draw
    page: Option<NonZero<usize>>,
}

pub(crate) fn render(arguments: &Arguments) -> Result<Status> {
    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file)?;
    let opened = open(file).and_then(|pdf| Ok((range(&pdf, arguments.page)?, pdf)));
    let ((first, last), pdf) = match opened {
        Ok(opened) => opened,
        Err(refusal) => return send(&Message::Refused(refusal), &[]).map(|()| Status::Failed),
    };
    send(&Message::Opened { first, last }, &[])?;
    for page in &pdf.pages()[first - 1..last] {
        match draw(page) {
            Ok(pixmap) => {
                let colors: Vec<_> = pixmap.data().iter().map(|it| [it.r, it.g, it.b]).collect();
                let (width, height) = (pixmap.width(), pixmap.height());
                send(&Message::Picture { width, height }, colors.as_flattened())?;
            }
            Err(refusal) => send(&Message::Refused(refusal), &[])?,
        }
    }
    Ok(Status::Answered)
}

fn send(message: &Message, values: &[u8]) -> Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "{}", serde_json::to_string(message)?)?;
    output.write_all(values)?;
    Ok(output.flush()?)
}

fn open(file: Vec<u8>) -> Result<Pdf, Refusal> {
    // hayro would mend a cut-off file, and draw part of a board.
    let end = file.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1);
    let tail = &file[end.saturating_sub(TAIL_BYTES)..end];
    if !tail.windows(END_MARK.len()).any(|window| window == END_MARK) {
        return Err(Refusal::CutOff);
    }
    let pdf = Pdf::new(file).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => Refusal::Encrypted,
        LoadPdfError::Invalid => damaged("its pages can't be found"),
    })?;
    let streams = pdf.objects().into_iter().filter_map(|object| object.into_stream());
    let pixels = streams.filter_map(|stream| {
        let side = |key| stream.dict().get::<u32>(key).map(u64::from);
        Some(side(WIDTH)? * side(HEIGHT)?)
    });
    match pixels.max() {
        Some(actual) if actual > MAX_PIXELS => {
            Err(Refusal::TooManyPixels { actual, limit: MAX_PIXELS })
        }
        _ => Ok(pdf),
    }
}

/// The first and the last page to draw.
fn range(pdf: &Pdf, only: Option<NonZero<usize>>) -> Result<(usize, usize), Refusal> {
    match (only.map(NonZero::get), pdf.pages().len()) {
        (_, 0) => Err(damaged("it has no pages")),
        (Some(wanted), last) if wanted > last => Err(Refusal::NoSuchPage { wanted, last }),
        (Some(wanted), _) => Ok((wanted, wanted)),
        (None, actual) if actual > MAX_PAGES => {
            Err(Refusal::TooManyPages { actual, limit: MAX_PAGES })
        }
        (None, last) => Ok((1, last)),
    }
}

fn draw<'a>(page: &'a Page<'a>) -> Result<Pixmap, Refusal> {
    let (width, height) = page.render_dimensions();
    let scale = (PAGE_PIXELS as f32 / (width * height)).sqrt().min(MAX_SIDE / width.max(height));
    if !scale.is_normal() || scale * width.min(height) < 1.0 {
        return Err(damaged("the page has no size"));
    }
    let has_lost_picture = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&has_lost_picture);
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let pixmap = hayro::render(
        page,
        // A cache that outlived the page would grow with the book.
        &RenderCache::new(),
        &InterpreterSettings { warning_sink, ..InterpreterSettings::default() },
        // Square pixels, enlarged, would give a coarse scan's digits edges that they don't have.
        &RenderSettings { force_image_interpolation: true, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    if has_lost_picture.load(Ordering::Relaxed) {
        return Err(damaged("a picture on the page can't be decoded"));
    }
    Ok(pixmap)
}

fn damaged(reason: &str) -> Refusal {
    Refusal::Damaged(reason.to_owned())
}
