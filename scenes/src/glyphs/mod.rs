//! Lone characters and what is mistaken for them, in grey, for the glyph classifier to learn from.

mod camera;
mod outline;
mod subjects;

use fastrand::Rng;
use image::GrayImage;

pub use self::camera::MARGIN;
pub use self::subjects::Subject;
use crate::library::Library;

/// A picture of any subject, light on dark, and the height of a capital in it.
pub fn random(library: &Library, rng: &mut Rng) -> (Subject, GrayImage, f32) {
    loop {
        if let Some((subject, outline)) = subjects::any(library.face(rng), library, rng) {
            let (picture, height) = camera::photograph(outline, rng);
            return (subject, picture, height);
        }
    }
}
