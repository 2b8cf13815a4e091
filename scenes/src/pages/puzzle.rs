//! A word search on a page or in an app, with its list and all that stands around it.

use fastrand::Rng;

use super::surroundings::Surroundings;
use super::{GridCell, Page};
use crate::cells::{self, Content, Filling, Layout, Place, Typeface};
use crate::chance::Draws;
use crate::clutter::Clutter;
use crate::cover::Cover;
use crate::library::Library;
use crate::paint::{Sheet, rectangle};

/// A grid's side is at most about so many pixels, since the detector sees no more at once.
const LONGEST: f32 = 280.0;

/// Any word search whose capitals are `height` pixels high. A few are grids of other things.
pub fn puzzle(library: &Library, height: f32, rng: &mut Rng) -> Page {
    let layout = layout(height, rng);
    let mut margins = [(); 4].map(|()| match rng.u8(..10) {
        0..3 => rng.within(-0.35..0.4) * layout.unit(),
        3..6 => rng.within(1.0..4.0) * height.min(12.0),
        _ => rng.within(4.0..12.0) * height.min(12.0),
    });
    if rng.chance(0.12) {
        margins[rng.usize(..4)] = -layout.unit() * rng.within(0.5..1.2);
    }
    let [left, top, right, bottom] = margins;
    let size = [(0, left + right), (1, top + bottom)]
        .map(|(axis, more)| (layout.size()[axis] as f32 + more).max(8.0) as u32);
    let layout = layout.shifted([left, top]);
    let ground = if rng.chance(0.65) && layout.dice.is_none() { layout.page } else { rng.paper() };
    let mut sheet = Sheet::new(size[0], size[1], ground);
    let clutter = Clutter { library, ground, unit: 3.0 * height };
    match rng.u8(..10) {
        _ if layout.dice.is_some() => clutter.things(&mut sheet, rng.usize(..5), rng),
        0..4 => clutter.widgets(&mut sheet, rng.usize(1..14), rng),
        _ => {}
    }
    let mut typeface = Typeface::random(&layout, library, rng);
    typeface.is_shaken = layout.dice.is_some() && rng.chance(0.8);
    Surroundings { layout: &layout, face: typeface.face, ground, library }.paint(&mut sheet, rng);
    pane(&mut sheet, &layout, rng);
    let (places, contrast) = lettered(&mut sheet, &layout, &typeface, library, rng);
    let cover = rng.chance(0.2).then(|| match rng.bool() {
        true => Cover::random(size, layout.pitch[1], library.face(rng), rng),
        false => Cover::large(size, layout.pitch[1] * rng.scale(1.0..4.0), library.face(rng), rng),
    });
    cover.iter().for_each(|cover| cover.paint(&mut sheet));
    if rng.chance(0.12) && !places.is_empty() {
        let whole = rectangle([0.0; 2], size.map(|side| side as f32), 0.0);
        let radii = [(); 2].map(|()| layout.unit() * rng.scale(0.8..4.0));
        let middle = rng.pick(&places).center;
        (0..rng.u8(1..4)).for_each(|_| sheet.shine(&whole, middle, radii, 1.0));
    }
    let cell = |place: &Place| GridCell {
        center: place.center,
        steps: [[layout.pitch[0], 0.0], [0.0, layout.pitch[1]]],
        height,
        covered: cover.as_ref().map_or(0.0, |cover| cover.hides(place.center, [height; 2])),
    };
    let (mut lines, cells) = (sheet.lines(), places.iter().map(cell).collect());
    // The numbers in a grid's cells may pass for lines or not.
    let [start, end] = layout.corners();
    for line in &mut lines {
        let is_inside = |at: &[f32; 2]| (0..2).all(|i| (start[i]..end[i]).contains(&at[i]));
        if line.ends.iter().all(is_inside) {
            line.shown.fill(false);
        }
    }
    let is_photo = layout.dice.is_some() || rng.chance(0.3);
    Page { picture: sheet.into_picture(), lines, cells }
        .captured(height, contrast, is_photo, library, rng)
}

fn layout(height: f32, rng: &mut Rng) -> Layout {
    let most = ((LONGEST / (2.2 * height)) as usize).max(4);
    let side =
        if rng.chance(0.4) { *rng.pick(&[3, 4, 4, 4, 4, 5, 5, 6]) } else { rng.usize(6..20) }
            .min(most);
    let counts = [
        side,
        if rng.chance(0.6) { side } else { (side + rng.usize(..7)).saturating_sub(3).max(3) },
    ];
    Layout::random(counts, height, rng)
}

/// Clears the grid's place, and perhaps frames it.
fn pane(sheet: &mut Sheet, layout: &Layout, rng: &mut Rng) {
    let ([start, end], padding) = (layout.corners(), layout.unit() * rng.sometimes(0.7, 0.0..0.35));
    let size = [0, 1].map(|axis| end[axis] - start[axis] + 2.0 * padding);
    let pane =
        rectangle(start.map(|at| at - padding), size, rng.sometimes(0.5, 0.0..2.0) * padding);
    sheet.fill(&pane, layout.page);
    if rng.chance(0.4) {
        sheet.stroke(&pane, layout.height * rng.scale(0.05..0.4), rng.ink_on(layout.page));
    }
}

/// Paints the grid. Gives the cells of a word search that hold letters, and their contrast.
fn lettered(
    sheet: &mut Sheet,
    layout: &Layout,
    typeface: &Typeface,
    library: &Library,
    rng: &mut Rng,
) -> (Vec<Place>, f32) {
    let [columns, rows] = layout.counts();
    let (kind, power) = (rng.u8(..100), rng.within(0.9..2.2));
    let gaps = rng.within(0.01..0.07);
    let is_lettered = |index: usize| {
        let [x, y] = [(index % columns, columns), (index / columns, rows)]
            .map(|(at, count)| (2 * at + 1) as f32 / count as f32 - 1.0);
        match kind {
            0..5 if columns.min(rows) > 6 => x.abs().powf(power) + y.abs().powf(power) < 1.1,
            5..11 => !Rng::with_seed(index as u64 ^ u64::from(power.to_bits())).chance(gaps),
            _ => true,
        }
    };
    let filling = match kind {
        90..95 if layout.dice.is_none() => Filling::Numbers(typeface.face),
        95.. if layout.dice.is_none() => Filling::Figures,
        _ => Filling::Letters(typeface, &is_lettered),
    };
    let (mut places, contrast) = cells::paint_grid(sheet, layout, filling, library, rng);
    if (5..8).contains(&kind) {
        let blanks =
            layout.centers().zip(&places).filter(|(_, place)| place.content == Content::Blank);
        for (center, _) in blanks {
            let corner = [0, 1].map(|axis| center[axis] - layout.pitch[axis] / 2.0);
            sheet.fill(&rectangle(corner, layout.pitch, 0.0), [30; 3]);
        }
    }
    places.retain(|place| matches!(place.content, Content::Character(_) | Content::Several));
    (places, contrast)
}
