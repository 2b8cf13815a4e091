//! Examples for the first look, which guesses the game: small scenes, anywhere on any page.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::image::{RgbImage, imageops};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::library::Library;
use gamevision_scenes::paint::{Sheet, rectangle};
use gamevision_scenes::words::Backing;
use gamevision_scenes::{degrade, set, tents, words};

use crate::Example;

/// About how wide a board is drawn, in pixels.
const WIDTH: f32 = 200.0;
/// On how many pages each scene is put.
const PAGES: usize = 3;

pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let game = rng.usize(..3);
    let mut scene = [tents_scene, words_scene, set_scene][game](library, rng);
    if game < 2 && rng.chance(0.15) {
        scene = degrade::slanted(&scene, rng.around(20.0), rng.around(0.2));
    }
    let example = |_| {
        let input = gamevision_core::game::Look::training_input(&on_a_page(&scene, library, rng))?;
        Ok(Example { input, targets: vec![game as f32] })
    };
    (0..PAGES).map(example).collect()
}

fn tents_scene(library: &Library, rng: &mut Rng) -> RgbImage {
    let side = rng.scale(4.0..24.0) as usize;
    let board = tents::Board::planted(side, side, rng.u64(..));
    let board = board.played(rng.sometimes(0.4, 0.2..1.0), 0, rng.u64(..));
    let (page, pitch) = (tents::Page::Tight, (WIDTH / side as f32).max(12.0));
    tents::render(&board, &tents::Look { page, pitch, ..tents::Look::wide(library, rng.u64(..)) })
        .picture
}

fn words_scene(library: &Library, rng: &mut Rng) -> RgbImage {
    let is_tile_game = rng.chance(0.45);
    let side = if is_tile_game { rng.usize(3..=6) } else { rng.scale(5.0..22.0) as usize };
    let listed =
        if side > 7 { &["HERON", "FINCH", "SWIFT", "WREN"][..rng.usize(..=4)] } else { &[] };
    let mut board = words::Board::solved(listed, side, side, rng.u64(..));
    board.found.retain(|_| rng.chance(0.4));
    let mut look = words::Look::random(rng.u64(..));
    if is_tile_game {
        // From afar, bold letters on tiles of any colour are much like cards.
        look.backing = *rng.pick(&[Backing::Tiles, Backing::Tiles, Backing::Tiles, Backing::Discs]);
        (look.page, look.scores) = (rng.any_color(), rng.chance(0.3));
        look.tile = if rng.chance(0.5) { rng.any_color() } else { rng.paper() };
        look.ink = rng.ink_on(look.tile);
    }
    let (pitch, letter) = ([(WIDTH / side as f32).max(12.0); 2], rng.within(0.25..0.7));
    words::render(&board, &words::Look { pitch, letter, face: library.face(rng), ..look }).picture
}

fn set_scene(_: &Library, rng: &mut Rng) -> RgbImage {
    let seed = rng.u64(..);
    let mut look = if rng.chance(0.25) { set::Look::screen(seed) } else { set::Look::photo(seed) };
    look.view.card_length = WIDTH / 4.0;
    look.camera = look.camera.map(|camera| set::Camera { blur: [0.4; 2], ..camera });
    set::render(&set::deal(*rng.pick(&[3, 9, 12, 12, 12, 15]), seed), &look).picture
}

/// The scene with a margin, in which there may be bars, pictures and words.
fn on_a_page(scene: &RgbImage, library: &Library, rng: &mut Rng) -> RgbImage {
    let size = [scene.width(), scene.height()]
        .map(|side| side as f32 * (1.0 + rng.sometimes(0.65, 0.0..0.9)));
    let ground = if rng.chance(0.7) { scene[(0, 0)].0 } else { rng.paper() };
    let mut sheet = Sheet::new(size[0] as u32, size[1] as u32, ground);
    for _ in 0..rng.u8(..10) {
        let (at, extent) = (size.map(|side| side * rng.f32()), WIDTH * rng.scale(0.04..0.25));
        match rng.u8(..3) {
            0 => sheet
                .fill(&rectangle(at, [extent * rng.scale(1.0..9.0), extent], 4.0), rng.any_color()),
            1 => library.sprite(rng).paint(&mut sheet, at, [extent; 2], rng.ink_on(ground)),
            _ => {
                sheet.text("Daily Puzzle", library.face(rng), at, extent / 3.0, rng.ink_on(ground));
            }
        }
    }
    let mut page = sheet.into_picture();
    let room = [page.width() - scene.width(), page.height() - scene.height()];
    let [x, y] = room.map(|room| (room as f32 * (0.5 + rng.around(0.5))) as i64);
    imageops::replace(&mut page, scene, x, y);
    page
}
