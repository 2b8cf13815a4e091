//! The values and bonuses in the corners of a game's tiles.

use fastrand::Rng;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{Sheet, centered, circle};
use gamevision_scenes::words::Board;
use gamevision_words::image::RgbImage;
use gamevision_words::{Bonus, Puzzle, Rules, read};

/// A board of tiles, and its picture. Odd seeds count a letter bonus into the printed value.
fn game(seed: u64) -> (Puzzle, RgbImage) {
    let rng = &mut Rng::with_seed(seed);
    let (pitch, face) = (rng.u32(110..200), [Face::SansBold, Face::Sans][rng.usize(..2)]);
    let corner = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]][rng.usize(..3)];
    let grid = Puzzle::from_rows(Board::random(4, 4, seed).tiles).unwrap().with_rules(Rules::Path);
    let values =
        grid.cells().map(|cell| u32::from(grid.tile(cell).unwrap().as_bytes()[0] % 5) * 2 + 1);
    let mut puzzle = grid.clone().with_values(values).unwrap();
    let mut sheet = Sheet::new(5 * pitch, 5 * pitch, [30, 40, 90]);
    let pitch = pitch as f32;
    for (index, cell) in grid.cells().enumerate() {
        let at = |[x, y]: [f32; 2], reach: f32| {
            [(cell.column, x), (cell.row, y)]
                .map(|(at, way)| pitch * (at as f32 + 1.0 + reach * way))
        };
        let names = if seed % 2 == 1 { ["2L", "3L", "2W", "3W"] } else { ["DL", "TL", "DW", "TW"] };
        let name = (index % 3 == seed as usize % 3).then(|| names[index / 3 % 4]);
        puzzle = puzzle.with_bonus(cell, name.map(|name| name.parse().unwrap())).unwrap();
        let factor = match puzzle.bonus(cell) {
            Some(Bonus::Letter(factor)) if seed % 2 == 1 => factor.into(),
            _ => 1,
        };
        sheet.fill(&centered(at(corner, 0.0), [0.88 * pitch; 2], 0.08 * pitch), [240, 238, 230]);
        sheet.text(grid.tile(cell).unwrap(), face, at(corner, 0.0), 0.33 * pitch, [20; 3]);
        let printed = (factor * puzzle.value(cell).unwrap()).to_string();
        sheet.text(&printed, face, at(corner, 0.3), 0.11 * pitch, [20; 3]);
        if let Some(name) = name {
            let (place, color) = (at([-1.0; 2], 0.34), [[200, 40, 60], [30, 120, 190]][index % 2]);
            sheet.fill(&circle(place, 0.16 * pitch), color);
            sheet.text(name, Face::SansBold, place, 0.1 * pitch, [255; 3]);
        }
    }
    (puzzle, sheet.into_picture())
}

#[test]
fn values_and_bonuses_are_read_in_any_corner_and_show_the_rules() {
    for seed in 0..12 {
        let (puzzle, picture) = game(seed);
        assert_eq!(read(&picture).unwrap().puzzle().to_string(), puzzle.to_string(), "seed {seed}");
    }
}
