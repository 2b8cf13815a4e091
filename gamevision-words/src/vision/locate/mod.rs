//! Proposes lattices: blobs of ink (`blobs`) that stand in rows and columns (`candidate`).

mod blobs;
mod candidate;

use gamevision_core::Stages;
use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Vector;
use gamevision_core::image::RgbImage;

use self::blobs::Blob;
pub(super) use self::candidate::Candidate;
use super::source::{Source, Tone};
use crate::Result;

/// The first view has at most this many pixels: enough for 40 letters across a phone's screen.
const FIRST_PIXELS: f64 = 1.3e6;
/// The shortest side, in pixels, that holds three rows of letters.
const MIN_SIDE: u32 = 24;

/// One way to look for blobs.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    tone: Tone,
    /// How many times the picture is shrunk.
    factor: usize,
    /// Whether faint ink counts even close to strong ink.
    faint: bool,
}

/// The ways to look at a picture, the likeliest to show its letters first.
pub(super) fn views(source: &Source) -> impl Iterator<Item = View> {
    let first = (source.bounds().area() as f64 / FIRST_PIXELS).sqrt().ceil().max(1.0) as usize;
    let view = |tone, factor, faint| View { tone, factor, faint };
    let views = [
        view(Tone::Luma, first, false),
        // Grain, and letters drawn in outline or dots.
        view(Tone::Luma, 3 * first, false),
        // Small letters, and pale ones beside strong lines.
        view(Tone::Luma, first.div_ceil(2), true),
        // Letters that differ from their paper in hue.
        view(Tone::Brightest, first, false),
        view(Tone::Darkest, 2 * first, false),
    ];
    let side = source.bounds().width().min(source.bounds().height());
    views.into_iter().filter(move |view| side / view.factor as u32 >= MIN_SIDE)
}

/// The lattices in one view, the largest first.
pub(super) fn find(source: &Source, view: View, stages: &mut Stages) -> Result<Vec<Candidate>> {
    let gray = source.gray(source.bounds(), view.tone, view.factor)?;
    let blobs = blobs::find(gray.view(), view.factor, view.faint)?;
    let candidates = candidate::propose(&blobs);
    stages.show("lattices", || stage(source.picture(), &blobs, &candidates));
    Ok(candidates)
}

/// Each blob's bounds, and a dot on each cell of each lattice.
fn stage(picture: &RgbImage, blobs: &[Blob], candidates: &[Candidate]) -> RgbImage {
    let mut picture = picture.clone();
    let width = (picture.width().max(picture.height()) as f32 / 1000.0).max(1.0);
    let mut canvas = Canvas::new(&mut picture);
    for blob in blobs {
        let corner = |[x, y]: [f32; 2]| blob.center + Vector::new(x * blob.width, y * blob.height);
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner);
        canvas.outline(&corners, width, Color::distinct(0));
    }
    for (index, lattice) in candidates.iter().map(|candidate| &candidate.lattice).enumerate() {
        let color = Color::distinct(index + 1);
        canvas.outline(&lattice.outline().corners(), 2.0 * width, color);
        lattice.cells().for_each(|cell| canvas.disc(lattice.center(cell), 2.5 * width, color));
    }
    picture
}
