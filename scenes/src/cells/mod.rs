//! Grids of cells in every style, for the cell reader and the text detector to learn from.

mod backing;
mod book;
mod edge;
mod glare;
mod layout;
mod lettering;
mod markings;
mod prose;
mod typeface;

use fastrand::Rng;
use image::RgbImage;

use self::backing::Backing;
use self::edge::Edge;
pub(crate) use self::layout::Layout;
pub(crate) use self::lettering::Filling;
use self::lettering::Lettering;
pub(crate) use self::typeface::Typeface;
use crate::chance::Draws;
use crate::cover::Cover;
use crate::library::Library;
use crate::paint::{Position, Sheet, contrast};
use crate::wear::{harsh, worn};

/// The least height of a capital, in pixels.
const LEAST_HEIGHT: f32 = 7.0;
/// A letter is crowded by a neighbour that is nearer than this, in heights of a capital.
const CROWDED: f32 = 0.42;
/// A character with less than the first part hidden is whole, and with more than the second covered.
const HIDDEN: [f32; 2] = [0.05, 0.17];
/// With more than this hidden, nothing of it is left to know it by.
const GONE: f32 = 0.75;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing, or only specks and pencil notes.
    Blank,
    /// Something lies over it.
    Covered,
    /// Something lies over a part of its character, or the picture ends there.
    Remnant,
    /// It is hidden, but looks much like a blank.
    Unseen,
    /// A picture, or a sign that is no letter or digit.
    Other,
    /// Two or three characters.
    Several,
    /// A letter or a digit.
    Character(char),
}

/// A cell of a sheet. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// What it holds.
    pub content: Content,
    /// Its middle.
    pub center: Position,
    /// Its longer side.
    pub side: f32,
    /// The middle of its ink, or of where a letter would be.
    pub ink_center: Position,
    /// The width and height of that.
    pub ink_size: [f32; 2],
    /// Whether it has a neighbour as near as in a word.
    pub is_crowded: bool,
}

/// A small sheet, and those of its cells whose content is beyond dispute. It is no puzzle: each cell
/// has its own font and content, since many looks teach more than many cells of one.
pub fn sheet(library: &Library, rng: &mut Rng) -> (RgbImage, Vec<Place>) {
    let layout = Layout::random([5; 2], rng.scale(LEAST_HEIGHT..26.0), rng);
    let [width, height] = layout.size();
    let mut sheet = Sheet::new(width, height, layout.page);
    let (places, faintest) = if layout.dice.is_none() && rng.chance(0.09) {
        prose::paint(&mut sheet, &layout, library, rng)
    } else {
        paint_grid(&mut sheet, &layout, Filling::Mixed, library, rng)
    };
    finish(sheet, &layout, places, faintest, library, rng)
}

/// Like [`sheet`], for a board of letters. It gives the height of their capitals too.
pub fn board(library: &Library, rng: &mut Rng) -> (RgbImage, Vec<Place>, f32) {
    if rng.chance(0.33) {
        return book::page(library, rng);
    }
    let layout = Layout::random([5; 2], rng.scale(6.0..26.0), rng);
    let ([width, height], typeface) = (layout.size(), Typeface::random(&layout, library, rng));
    let mut sheet = Sheet::new(width, height, layout.page);
    let (places, faintest) =
        paint_grid(&mut sheet, &layout, Filling::Letters(&typeface, &|_| true), library, rng);
    let (picture, places) = finish(sheet, &layout, places, faintest, library, rng);
    (picture, places, layout.height)
}

/// Covers, cuts and wears a sheet whose ink has the contrast `faintest`.
fn finish(
    mut sheet: Sheet,
    layout: &Layout,
    mut places: Vec<Place>,
    faintest: f32,
    library: &Library,
    rng: &mut Rng,
) -> (RgbImage, Vec<Place>) {
    if rng.chance(0.15) {
        let (size, face) = (layout.size(), library.face(rng));
        let cover = if rng.chance(0.7) {
            Cover::random(size, layout.pitch[1], face, rng)
        } else {
            Cover::large(size, 3.0 * layout.pitch[1], face, rng)
        };
        cover.paint(&mut sheet);
        places.retain_mut(|place| {
            // The bare inside of a dialog can't be told from a blank.
            cover.hides(place.center, [1.3 * place.side; 2]) <= 0.97
                && place.hide(cover.hides(place.ink_center, [layout.height; 2]), Content::Covered)
        });
    }
    if rng.chance(0.7) && !places.is_empty() {
        let index = rng.usize(..places.len());
        markings::scribble(&mut sheet, layout, &mut places[index], rng);
    }
    let edge = rng.chance(0.2).then(|| Edge::random(layout, rng));
    if let Some(edge) = &edge {
        places.retain_mut(|place| place.hide(edge.hides(place), Content::Unseen));
    }
    edge.iter().filter(|edge| edge.is_panel).for_each(|e| e.paint_panel(&mut sheet, layout, rng));
    let mut picture = sheet.into_picture();
    if rng.chance(0.12) {
        glare::burn(&mut picture, layout, &mut places, rng);
    }
    let wear = if rng.bool() { harsh } else { worn };
    picture = wear(picture, layout.height, faintest, rng);
    edge.iter().filter(|edge| !edge.is_panel).for_each(|edge| edge.crop(&mut picture));
    (picture, places)
}

impl Place {
    /// Hides this part of its ink, and says whether its content is still beyond dispute.
    fn hide(&mut self, part: f32, gone: Content) -> bool {
        if part > HIDDEN[1] {
            let is_text = matches!(self.content, Content::Character(_) | Content::Several);
            self.content = if is_text && part < GONE { Content::Remnant } else { gone };
        }
        !(HIDDEN[0]..=HIDDEN[1]).contains(&part)
    }
}

/// Gives the cells, and the contrast of their ink.
pub(crate) fn paint_grid(
    sheet: &mut Sheet,
    layout: &Layout,
    filling: Filling,
    library: &Library,
    rng: &mut Rng,
) -> (Vec<Place>, f32) {
    let backing = Backing::random(layout, rng);
    let ink = layout.dice.map_or_else(|| rng.ink_on(backing.tile), |dice| dice.ink);
    let mut grounds = backing.paint(sheet, layout, rng);
    if rng.chance(0.15) {
        let strength = rng.within(0.02..0.13) * contrast(ink, backing.tile) / 255.0;
        markings::show_through(sheet, layout, library.face(rng), strength, rng);
    }
    if layout.dice.is_none() && rng.chance(0.12) {
        markings::bars(sheet, layout, &mut grounds, rng);
    }
    let lettering = Lettering::random(layout, filling, ink, rng);
    let mut places = Vec::new();
    let odd = rng.sometimes(0.3, 0.0..0.25);
    for (index, (center, ground)) in layout.centers().zip(grounds).enumerate() {
        let is_legible = contrast(ink, ground) >= 0.7 * contrast(ink, backing.tile);
        let ink = if is_legible && !rng.chance(odd) { ink } else { rng.ink_on(ground) };
        places.push(lettering.paint(sheet, index, center, [ground, ink], library, rng));
    }
    for row in places.chunks_mut(layout.counts()[0]) {
        for right in 1..row.len() {
            let [a, b] = [row[right - 1], row[right]];
            let gap = b.ink_center[0] - a.ink_center[0] - (a.ink_size[0] + b.ink_size[0]) / 2.0;
            if gap < CROWDED * layout.height && ![a.content, b.content].contains(&Content::Blank) {
                (row[right - 1].is_crowded, row[right].is_crowded) = (true, true);
            }
        }
    }
    if layout.dice.is_none() {
        markings::over_letters(sheet, layout, ink, rng);
    }
    (places, contrast(ink, backing.tile))
}
