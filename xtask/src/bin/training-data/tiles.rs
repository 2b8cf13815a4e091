//! Examples for the Tents reader: the cells of small boards in any look, and cells of other grids.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Vector};
use gamevision_core::image::RgbImage;
use gamevision_scenes::cells::{self, Content};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::cover::Cover;
use gamevision_scenes::library::Library;
use gamevision_scenes::tents::{self, Board, Look, Page};
use gamevision_scenes::wear::worn;
use gamevision_tents::training::tile_input;

use crate::{Example, askew, turned};

/// The first classes, as boards write them. The last is "no part of a board".
const TILES: &str = ".-TA";
const FOREIGN: usize = TILES.len();
/// Of a board's empty and grass cells, which are much alike, this part is taken.
const PLAIN_TAKEN: f32 = 0.4;

pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    if rng.chance(0.06) { other_grid(library, rng) } else { board(library, rng) }
}

fn board(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let board =
        Board::planted(4, 4, rng.u64(..)).played(rng.within(0.0..1.3).min(1.0), 0, rng.u64(..));
    let (pitch, look) = (rng.scale(15.0..44.0), Look::wide(library, rng.u64(..)));
    let mut scene = tents::render(&board, &Look { pitch, page: Page::Tight, ..look });
    let size = scene.picture.dimensions().into();
    let cover = rng.chance(0.05).then(|| Cover::random(size, pitch, library.face(rng), rng));
    cover.iter().for_each(|cover| cover.over(&mut scene.picture));
    let picture = worn(scene.picture, 0.5 * pitch, rng.within(40.0..130.0), rng);
    let mut examples = Vec::new();
    for (&center, &symbol) in scene.centers.iter().flatten().zip(board.grid.iter().flatten()) {
        let class = match cover.as_ref().map_or(0.0, |cover| cover.hides(center, [0.7 * pitch; 2]))
        {
            ..0.15 => TILES.find(symbol).filter(|&class| class > 1 || rng.chance(PLAIN_TAKEN)),
            0.5.. => Some(FOREIGN),
            _ => None,
        };
        examples
            .extend(class.map(|class| example(&picture, center, pitch, class, rng)).transpose()?);
    }
    Ok(examples)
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

fn example(
    picture: &RgbImage,
    center: [f32; 2],
    side: f32,
    class: usize,
    rng: &mut Rng,
) -> Result<Example> {
    let center = Point::from(center) + Vector::new(rng.around(0.1), rng.around(0.1)) * side;
    let quarters = if rng.chance(0.04) { rng.usize(1..4) } else { 0 };
    let input = tile_input(picture, &turned(askew(center, side, rng), quarters))?;
    Ok(Example { input, targets: vec![class as f32] })
}
