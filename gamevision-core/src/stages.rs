//! The pictures that a reader makes on its way, for whoever wants to see them.

use std::borrow::Cow;
use std::fmt;

use image::{DynamicImage, RgbImage};
use ndarray::ArrayView3;

use crate::draw::Canvas;
use crate::pixels::ToRgb;

type Observer<'a> = Box<dyn FnMut(&str, RgbImage) + 'a>;

/// Where a reader sends its stage pictures: edges, lines, lattice, crops.
///
/// They are for looking at. Their names, number and look may change in any release.
///
/// ```
/// use gamevision_core::{Stages, image::GrayImage};
///
/// let mut names = Vec::new();
/// Stages::new(|name, _picture| names.push(name.to_owned())).show("edges", || GrayImage::new(4, 4));
/// assert_eq!(names, ["edges"]);
/// ```
#[derive(Default)]
pub struct Stages<'a> {
    observer: Option<Observer<'a>>,
}

impl<'a> Stages<'a> {
    /// Calls `observer` with each stage's name and picture.
    pub fn new(observer: impl FnMut(&str, RgbImage) + 'a) -> Self {
        Self { observer: Some(Box::new(observer)) }
    }

    /// Nobody looks, so no stage picture is made.
    pub fn none() -> Self {
        Self::default()
    }

    /// The same observer, with `part` and a hyphen before each stage's name.
    pub fn within<'b>(&'b mut self, part: &'b str) -> Stages<'b> {
        match &mut self.observer {
            Some(observer) => {
                Stages::new(move |name, picture| observer(&format!("{part}-{name}"), picture))
            }
            None => Stages::none(),
        }
    }

    /// Offers a stage. `picture` is called only if somebody looks.
    pub fn show<P: Into<DynamicImage>>(&mut self, name: &str, picture: impl FnOnce() -> P) {
        if let Some(observer) = &mut self.observer {
            observer(name, picture().into().into_rgb8());
        }
    }

    /// Offers a stage that is drawn over a copy of `rgb`. `draw` is called only if somebody looks.
    pub fn show_over(
        &mut self,
        name: &str,
        rgb: ArrayView3<'_, u8>,
        draw: impl FnOnce(&mut Canvas),
    ) {
        if let Some(observer) = &mut self.observer
            && let Ok(mut picture) = rgb.to_rgb_image().map(Cow::into_owned)
        {
            draw(&mut Canvas::new(&mut picture));
            observer(name, picture);
        }
    }
}

impl fmt::Debug for Stages<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stages").field("observed", &self.observer.is_some()).finish()
    }
}
