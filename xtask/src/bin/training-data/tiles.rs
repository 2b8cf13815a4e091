//! Examples for the Tents reader: the cells of small boards in any look, and cells of other grids.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Vector};
use gamevision_core::image::RgbImage;
use gamevision_scenes::cells::{self, Content};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::cover::Cover;
use gamevision_scenes::library::Library;
use gamevision_scenes::paint::{Sheet, contrast, luma, mix, rectangle};
use gamevision_scenes::tents::{self, Board, Grass, Look, Page};
use gamevision_scenes::wear::{flicker, harsh, photocopied, show_through, worn};
use gamevision_tents::training::tile_input;

use crate::{Example, askew, turned};

/// The first classes, as boards write them. The last two are "no part of a board" and "covered".
const TILES: &str = ".-TA";
const FOREIGN: usize = TILES.len();
const COVERED: usize = FOREIGN + 1;
/// Of a board's empty and grass cells, which are much alike, this part is taken.
const PLAIN_TAKEN: f32 = 0.4;

pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    match rng.u8(..100) {
        0..6 => other_grid(library, rng),
        6..36 => caption(library, rng),
        _ => board(library, rng),
    }
}

fn board(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let board =
        Board::planted(4, 4, rng.u64(..)).played(rng.within(0.0..1.3).min(1.0), 0, rng.u64(..));
    let (pitch, look) = (rng.scale(15.0..44.0), Look::wide(library, rng.u64(..)));
    let mut look = Look { pitch, page: Page::Tight, ..look };
    // A tent with a dark link below it looks much like a conifer on its trunk.
    if let Some(art) = look.art.as_mut().filter(|_| rng.chance(0.25)) {
        art.link = Some((rng.within(0.04..0.12), rng.color(0.0..360.0, 0.0..0.7, 0.0..0.4)));
        art.overhang = rng.sometimes(0.5, 0.1..0.5);
    }
    let is_thin = rng.chance(0.15);
    if is_thin {
        let (tree, tent, grass) = (look.tree, look.tent, *rng.pick(&[Grass::Dot, Grass::Cross]));
        let art = look.art.filter(|art| !art.marks.is_empty() && luma(art.ink) < 128.0);
        look = Look { pitch, tree, tent, grass, art, ..Look::printable() };
    }
    let mut scene = tents::render(&board, &look);
    if is_thin {
        let back = Look { pitch: pitch * rng.scale(0.7..1.3), ..look.clone() };
        let back = tents::render(&Board::planted(5, 5, rng.u64(..)), &back).picture;
        show_through(&mut scene.picture, &back, rng.within(0.05..0.3));
    }
    let size = scene.picture.dimensions().into();
    let cover = rng.chance(0.08).then(|| Cover::random(size, pitch, library.face(rng), rng));
    cover.iter().for_each(|cover| cover.over(&mut scene.picture));
    let (picture, is_copy) = wear(scene.picture, &look, rng);
    // A photocopy loses grass that is only a colour.
    let is_lost =
        |symbol| is_copy && symbol == '-' && matches!(look.grass, Grass::Filled | Grass::Shaded);
    let mut examples = Vec::new();
    for (&center, &symbol) in scene.centers.iter().flatten().zip(board.grid.iter().flatten()) {
        let class = match cover.as_ref().map_or(0.0, |cover| cover.hides(center, [0.7 * pitch; 2]))
        {
            _ if is_lost(symbol) => None,
            ..0.15 => TILES.find(symbol).filter(|&class| class > 1 || rng.chance(PLAIN_TAKEN)),
            0.5.. => Some(COVERED),
            _ => None,
        };
        examples
            .extend(class.map(|class| example(&picture, center, pitch, class, rng)).transpose()?);
    }
    Ok(examples)
}

/// The picture as it may reach us, and whether that is as a photocopy.
fn wear(mut picture: RgbImage, look: &Look, rng: &mut Rng) -> (RgbImage, bool) {
    let detail = 0.5 * look.pitch;
    match rng.u8(..100) {
        0..7 => return (photocopied(&picture, 0.1 * detail, rng), true),
        7..15 => flicker(&mut picture, look.pitch * rng.scale(0.3..5.0), rng),
        15..35 => return (harsh(picture, detail, rng.within(40.0..80.0), rng), false),
        _ => {}
    }
    (worn(picture, detail, rng.within(40.0..130.0), rng), false)
}

/// Letters and numbers, but for those that serve as a tree, a tent or a mark.
fn other_grid(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let (picture, mut places) = cells::sheet(library, rng);
    places.retain(|place| match place.content {
        Content::Character(character) => !"TAXxOo".contains(character),
        content => content == Content::Several,
    });
    places.iter().map(|place| example(&picture, place.center, place.side, FOREIGN, rng)).collect()
}

/// A cell that a line of text runs through, as it does on squared paper.
fn caption(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let (side, paper) = (rng.scale(18.0..44.0), rng.paper());
    let (mut sheet, ink) = (Sheet::new(96, 64, paper), rng.ink_on(paper));
    let text: String =
        (0..24).map(|_| if rng.chance(0.15) { ' ' } else { rng.alphanumeric() }).collect();
    sheet.text(
        &text,
        library.face(rng),
        [48.0, 32.0 + side * rng.around(0.45)],
        side * rng.within(0.25..0.5),
        ink,
    );
    let (corner, rule) = ([48.0, 32.0].map(|at| at - side / 2.0), mix(paper, ink, rng.f32()));
    sheet.stroke(&rectangle(corner, [side; 2], 0.0), 1.0, rule);
    let picture = worn(sheet.into_picture(), 0.5 * side, contrast(paper, ink), rng);
    Ok(vec![example(&picture, [48.0, 32.0], side, FOREIGN, rng)?])
}

fn example(
    picture: &RgbImage,
    center: [f32; 2],
    side: f32,
    class: usize,
    rng: &mut Rng,
) -> Result<Example> {
    let center = Point::from(center) + Vector::new(rng.around(0.1), rng.around(0.1)) * side;
    let quarters = if rng.chance(0.04) { rng.usize(1..4) } else { 0 };
    let input = tile_input(
        gamevision_core::pixels::rgb_view(picture),
        &turned(askew(center, side, rng), quarters),
    )?;
    Ok(Example { input, targets: vec![class as f32] })
}
