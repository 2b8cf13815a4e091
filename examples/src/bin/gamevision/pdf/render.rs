//! The process that draws: it opens the file with hayro, checks the limits, and sends each page.

use std::alloc::System;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::{process, thread};

use anyhow::Result;
use cap::Cap;
use clap::Args;
use gamevision_core::picture::MAX_PIXELS;
use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::object::dict::keys::{HEIGHT, WIDTH};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::{MEMORY_LIMIT, Message, PAGE_PIXELS, Refusal, damaged, fonts, inspect, streams};
use crate::failure::Status;

/// The system's limits differ from one system to the next. This one is set only in the renderer.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// The longest side of a page's picture.
const MAX_SIDE: f32 = 16_000.0;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The length of the file on standard input
    bytes: usize,
    /// The first page to draw, counted from one
    first: usize,
    /// The last
    last: usize,
}

pub(crate) fn render(&Arguments { bytes, first, last }: &Arguments) -> Result<Status> {
    // It fails only if more is in use already.
    let _ = ALLOCATOR.set_limit(bytes.saturating_add(MEMORY_LIMIT));
    let mut file = vec![0; bytes];
    io::stdin().read_exact(&mut file)?;
    // The command holds the other end open for as long as it lives.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(Status::Failed as i32);
    });
    let pdf = match open(file) {
        Ok(pdf) => pdf,
        Err(refusal) => return send(&Message::Refused(refusal), &[]).map(|()| Status::Failed),
    };
    send(&Message::Opened { pages: pdf.pages().len() }, &[])?;
    for page in pdf.pages().iter().take(last).skip(first.saturating_sub(1)) {
        let (message, values) = draw(page).unwrap_or_else(|it| (Message::Refused(it), Vec::new()));
        send(&message, values.as_flattened())?;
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
    // hayro would mend a cut-off file, and draw part of a board. What follows the last end mark is either more of the file, or something that a server added.
    let [end, object] = [&b"%%EOF"[..], b" obj"]
        .map(|mark| file.windows(mark.len()).rposition(|window| window == mark));
    if end.is_none() || object > end {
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
        _ if pdf.pages().is_empty() => Err(damaged("it has no pages")),
        _ => Ok(pdf),
    }
}

fn draw<'a>(page: &'a Page<'a>) -> Result<(Message, Vec<[u8; 3]>), Refusal> {
    let (width, height) = page.render_dimensions();
    let scale = (PAGE_PIXELS as f32 / (width * height)).sqrt().min(MAX_SIDE / width.max(height));
    if !scale.is_normal() || scale * width.min(height) < 1.0 {
        return Err(damaged("the page has no size"));
    }
    if !streams::has_whole_drawing(page) {
        return Err(damaged("the page's drawing is cut off"));
    }
    let font_resolver = Arc::new(fonts::resolve);
    let settings = InterpreterSettings { font_resolver, ..InterpreterSettings::default() };
    let pixmap = hayro::render(
        page,
        // A cache that outlived the page would grow with the book.
        &RenderCache::new(),
        &settings,
        // Square pixels, enlarged, would give a coarse scan's digits edges that they don't have.
        &RenderSettings { force_image_interpolation: true, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    let lost = inspect::lost_parts(page, scale, settings).into_iter();
    let lost = lost.map(|it| [it.x0, it.y0, it.x1, it.y1].map(|edge| edge as i32)).collect();
    let colors = pixmap.data().iter().map(|it| [it.r, it.g, it.b]).collect();
    Ok((Message::Picture { width: pixmap.width(), height: pixmap.height(), lost }, colors))
}
