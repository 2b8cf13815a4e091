//! Goes through a file's pages, with a new renderer after each page that stops one.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::Arc;

use gamevision_core::geometry::Rect;
use gamevision_core::image::RgbImage;

use super::process::Renderer;
use super::{Message, Refusal, damaged};
use crate::failure::Failure;
use crate::page::{self, Page};

/// After so many pages have stopped the renderer, the rest are likely to take as long.
const MAX_STOPS: usize = 3;

/// Gives each page with its number.
pub(crate) struct Pages {
    file: Arc<Vec<u8>>,
    numbers: RangeInclusive<usize>,
    renderer: Option<Renderer>,
    stops: usize,
}

impl Pages {
    /// All pages of the file, or `only` one.
    pub(crate) fn open(file: Vec<u8>, only: Option<NonZero<usize>>) -> Result<Self, Failure> {
        let file = Arc::new(file);
        let wanted = only.map_or(1..=usize::MAX, |page| page.get()..=page.get());
        let (renderer, count) = start(&file, &wanted)?;
        Ok(Self { file, numbers: page::numbers(count, only)?, renderer: Some(renderer), stops: 0 })
    }

    fn draw(&mut self, number: usize) -> Result<Page, Failure> {
        let last = *self.numbers.end();
        if self.stops == MAX_STOPS {
            self.numbers = last + 1..=last;
            return Err(Refusal::TooManyStops { last }.into());
        }
        let received = self.receive(number..=last);
        self.stops += usize::from(received.is_err());
        match received? {
            (Message::Picture { width, height, lost }, values) => {
                let picture = RgbImage::from_raw(width.into(), height.into(), values);
                let lost = lost
                    .into_iter()
                    .map(|[x, y, right, bottom]| Rect::from_edges(x, y, right, bottom));
                Ok(Page {
                    picture: picture.expect("its size set their number"),
                    lost: lost.collect(),
                })
            }
            (message, _) => Err(refusal(message)),
        }
    }

    /// The message for the first of `rest`. A renderer that gives none is dropped.
    fn receive(&mut self, rest: RangeInclusive<usize>) -> Result<(Message, Vec<u8>), Failure> {
        let mut renderer = match self.renderer.take() {
            Some(renderer) => renderer,
            None => start(&self.file, &rest)?.0,
        };
        let received = renderer.receive()?;
        self.renderer = Some(renderer);
        Ok(received)
    }
}

impl Iterator for Pages {
    type Item = (usize, Result<Page, Failure>);

    fn next(&mut self) -> Option<Self::Item> {
        let number = self.numbers.next()?;
        Some((number, self.draw(number)))
    }
}

/// A renderer that has opened the file, and how many pages it found.
fn start(file: &Arc<Vec<u8>>, pages: &RangeInclusive<usize>) -> Result<(Renderer, usize), Failure> {
    let mut renderer = Renderer::start(Arc::clone(file), pages)?;
    match renderer.receive()? {
        (Message::Opened { pages }, _) => Ok((renderer, pages)),
        (message, _) => Err(refusal(message)),
    }
}

fn refusal(message: Message) -> Failure {
    match message {
        Message::Refused(refusal) => refusal.into(),
        _ => damaged("the renderer is out of step").into(),
    }
}
