//! Running text, such as a title or a list beside a grid, whose letters fall in cells by chance.

use fastrand::Rng;
use tiny_skia::Transform;

use super::{Content, Layout, Place};
use crate::chance::Draws;
use crate::library::Library;
use crate::paint::{Sheet, contrast};
use crate::scripts::{LOWERCASE, UPPERCASE};

/// A page of text has far more letters than a grid, and should count for no more.
const MOST_PLACES: usize = 20;

/// Gives places for some letters, and the contrast of their ink.
pub(super) fn paint(
    sheet: &mut Sheet,
    layout: &Layout,
    library: &Library,
    rng: &mut Rng,
) -> (Vec<Place>, f32) {
    let ([width, height], ink) = (layout.size().map(|side| side as f32), rng.ink_on(layout.page));
    let (leading, mut places) = (layout.height * rng.within(1.5..2.8), Vec::new());
    for line in 1..(height / leading) as usize {
        let (face, y) = (library.face(rng), line as f32 * leading);
        let alphabet = if face.has_lower_case() && rng.bool() { LOWERCASE } else { UPPERCASE };
        let (mut x, mut left) = (layout.height * rng.within(0.5..2.5), rng.u8(4..9));
        let tracking = layout.height * rng.sometimes(0.3, 0.0..0.15);
        while x < width {
            let letter = rng.character(alphabet);
            let advance = face.width(&letter.to_string(), layout.height) + tracking;
            let place = Transform::from_translate(x + advance / 2.0, y);
            let path =
                face.path(&letter.to_string(), layout.height).and_then(|p| p.transform(place));
            sheet.fill(&path, ink);
            let bounds = path.and_then(|path| path.compute_tight_bounds());
            if let Some(ink) = bounds.filter(|_| x + 2.0 * layout.height < width) {
                let ink_center =
                    [ink.left().midpoint(ink.right()), ink.top().midpoint(ink.bottom())];
                places.push(Place {
                    content: Content::Character(letter),
                    center: [ink_center[0], y + rng.around(0.5 * layout.height)],
                    side: layout.pitch[1].min(3.0 * layout.height),
                    ink_center,
                    ink_size: [ink.width(), ink.height()],
                    is_crowded: true,
                });
            }
            (x, left) = (x + advance.max(1.0), left - 1);
            if left == 0 {
                (x, left) = (x + layout.height * rng.scale(0.4..3.0), rng.u8(4..9));
            }
        }
    }
    rng.shuffle(&mut places);
    places.truncate(MOST_PLACES);
    (places, contrast(ink, layout.page))
}
