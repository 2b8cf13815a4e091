use gamevision_scenes::degrade;
use gamevision_scenes::tents::{Board, Cells, Look, Page, Scene, render};
use image::{RgbImage, imageops};
use ndarray::{Array2, s};

use super::*;
use crate::{Cell, pixels};

const LINES: Cells = Cells::Ruled { width: 0.02, dashed: false, border: 1.0 };

fn scene(rows: usize, columns: usize, look: &Look) -> Scene {
    render(&Board::planted(rows, columns, 1).played(0.4, 0, 2), look)
}

fn grids(picture: &RgbImage) -> Vec<RuledLattice> {
    find_ruled(pixels::gray_view(&imageops::grayscale(picture))).collect()
}

fn size(grid: &RuledLattice) -> (usize, usize) {
    (grid.lattice().rows(), grid.lattice().columns())
}

#[test]
fn cells_are_found_however_they_are_parted() {
    let partings = [
        LINES,
        Cells::Ruled { width: 0.08, dashed: false, border: 2.0 },
        Cells::Ruled { width: 0.02, dashed: true, border: 0.0 },
        Cells::Tiles { gap: 0.04, radius: 0.0 },
        Cells::Tiles { gap: 0.18, radius: 0.2 },
    ];
    for (cells, pitch) in partings.into_iter().flat_map(|cells| [(cells, 17.0), (cells, 70.0)]) {
        let mut look = Look { cells, pitch, page: Page::Desktop, ..Look::phone() };
        look.palette.line = [120; 3];
        let scene = scene(6, 9, &look);
        let grids = grids(&scene.picture);
        let sizes: Vec<_> = grids.iter().map(size).collect();
        let grid = grids.iter().find(|grid| size(grid) == (6, 9));
        let lattice = grid.unwrap_or_else(|| panic!("{cells:?} at {pitch}: {sizes:?}")).lattice();
        for cell in lattice.cells() {
            let miss = lattice.center(cell) - Point::from(scene.centers[cell.row][cell.column]);
            assert!(
                miss.norm() < (0.05 * pitch).max(2.5),
                "{cells:?} at {pitch}: {cell} is off by {miss}"
            );
        }
    }
}

#[test]
fn the_gap_between_tiles_is_measured() {
    let cells = Cells::Tiles { gap: 0.15, radius: 0.1 };
    let gap = grids(&scene(5, 5, &Look { cells, ..Look::phone() }).picture)[0].gap();
    assert!((gap - 0.15).abs() < 0.03, "{gap}");
}

#[test]
fn slant_and_perspective_are_followed() {
    let picture =
        scene(14, 12, &Look { pitch: 30.0, page: Page::Captioned, ..Look::printable() }).picture;
    for (degrees, keystone) in [(3.0, 0.0), (-16.0, 0.0), (0.0, 0.35), (9.0, -0.25)] {
        let grids = grids(&degrade::slanted(&picture, degrees, keystone));
        assert_eq!(grids.first().map(size), Some((14, 12)), "{degrees}°, {keystone}");
    }
}

#[test]
fn a_curled_page_is_followed() {
    let scene = scene(14, 14, &Look { pitch: 30.0, page: Page::Captioned, ..Look::printable() });
    let (width, height) = scene.picture.dimensions();
    let sag = |x: f32| 80.0 * (x / width as f32 - 0.5).powi(2);
    let curled = RgbImage::from_fn(width, height, |x, y| {
        imageops::interpolate_bilinear(&scene.picture, x as f32, y as f32 + sag(x as f32))
            .unwrap_or([255; 3].into())
    });
    let grid = &grids(&curled)[0];
    assert_eq!(size(grid), (14, 14));
    for cell in grid.lattice().cells() {
        let [x, y] = scene.centers[cell.row][cell.column];
        assert!((grid.lattice().center(cell) - Point::new(x, y - sag(x))).norm() < 2.0, "{cell}");
    }
}

#[test]
fn a_grid_ends_at_a_shaded_or_mottled_background_and_at_its_neighbor() {
    let backgrounds: [fn(usize, usize) -> usize; 3] = [
        |_, y| 60 + y / 6 * 4 % 160,
        |x, y| 120 + (x / 5 * 7 + y / 5 * 13).pow(2) % 23,
        |x, y| if x > 225 && (x.is_multiple_of(30) || y.is_multiple_of(30)) { 0 } else { 255 },
    ];
    for (number, background) in backgrounds.into_iter().enumerate() {
        let page = Array2::from_shape_fn((270, 391), |(y, x)| match (x, y) {
            (30..=180, 30..=210) => {
                if x.is_multiple_of(30) || y.is_multiple_of(30) {
                    0
                } else {
                    255
                }
            }
            _ => background(x, y) as u8,
        });
        assert!(find_ruled(page.view()).any(|grid| size(&grid) == (6, 5)), "background {number}");
    }
}

#[test]
fn each_grid_of_a_page_is_found_once_and_the_larger_first() {
    let look = Look { pitch: 30.0, ..Look::printable() };
    let mut page = RgbImage::from_pixel(600, 320, [255; 3].into());
    imageops::replace(&mut page, &scene(3, 3, &look).picture, 0, 0);
    imageops::replace(&mut page, &scene(8, 10, &look).picture, 200, 10);
    assert_eq!(grids(&page).iter().map(size).collect::<Vec<_>>(), [(8, 10), (3, 3)]);
}

#[test]
fn every_grid_of_a_worksheet_is_found_when_each_is_skipped_over() {
    let board = scene(5, 5, &Look { pitch: 24.0, ..Look::printable() }).picture;
    let mut page = RgbImage::from_pixel(720, 540, [255; 3].into());
    for Cell { row, column } in Cell::all(3, 4) {
        imageops::replace(&mut page, &board, 180 * column as i64, 180 * row as i64);
    }
    let gray = imageops::grayscale(&page);
    let (mut grids, mut places) = (find_ruled(pixels::gray_view(&gray)), Vec::new());
    while let Some(grid) = grids.next() {
        grids.skip_over(grid.lattice().outline());
        let center = grid.lattice().outline().center() / 180.0;
        places.push(Cell::new(center.y as usize, center.x as usize));
    }
    places.sort();
    assert_eq!(places, Vec::from_iter(Cell::all(3, 4)));
}

#[test]
fn a_grid_goes_on_behind_a_strip_and_its_hidden_cells_are_named() {
    let scene = scene(9, 7, &Look::printable());
    let line = |cells: f32| (scene.centers[0][0][1] + (cells - 0.5) * scene.pitch) as usize;
    for (strip, rows) in [(0.0..0.0, 0..0), (4.0..5.0, 4..5), (5.1..7.9, 5..8), (-0.5..0.5, 0..1)] {
        let mut gray = pixels::gray_view(&imageops::grayscale(&scene.picture)).to_owned();
        gray.slice_mut(s![line(strip.start)..line(strip.end), ..]).fill(200);
        let mut grids = find_ruled(gray.view());
        grids.next().unwrap();
        let hidden = Vec::from_iter(Cell::all(9, 7).filter(|cell| rows.contains(&cell.row)));
        let found = grids.behind_covers().map(|it| (it.lattice().rows(), it.hidden().to_vec()));
        assert_eq!(found, (!hidden.is_empty()).then_some((9, hidden)), "{strip:?}");
    }
}

#[test]
fn a_small_grid_is_found_among_the_many_longer_lines_of_a_long_page() {
    let page = Array2::from_shape_fn((6000, 400), |(y, x)| match (x, y) {
        (90..=240, 3000..=3150) if x.is_multiple_of(30) || y.is_multiple_of(30) => 0,
        (_, ..2900 | 3300..) if y % 16 < 4 => 0,
        _ => 255,
    });
    assert!(find_ruled(page.view()).any(|grid| size(&grid) == (5, 5)));
}

#[test]
fn a_grid_that_runs_out_of_the_picture_says_so() {
    let scene = scene(8, 8, &Look::printable());
    assert!(!grids(&scene.picture)[0].is_cut_off());
    let (width, height) = (scene.picture.width(), scene.centers[5][0][1] as u32);
    let grids = grids(&imageops::crop_imm(&scene.picture, 0, 0, width, height).to_image());
    assert_eq!((size(&grids[0]), grids[0].is_cut_off()), ((5, 8), true));
}

#[test]
fn a_line_of_cells_that_is_mostly_black_belongs_at_either_end_or_between() {
    for (column, turned) in
        [0, 4, 9].into_iter().flat_map(|column| [(column, false), (column, true)])
    {
        let board = Array2::from_shape_fn((440, 440), |(y, x)| {
            let is_on_board = [y, x].iter().all(|at| (20..422).contains(at));
            let is_line = [y, x].iter().any(|at| (20..22).contains(&(at % 40)));
            let is_black =
                (x + 20) / 40 == column + 1 && [2, 3, 4, 5, 6, 8, 9].contains(&((y + 20) / 40));
            if is_on_board && (is_line || is_black) { 0 } else { 255 }
        });
        let view = if turned { board.t() } else { board.view() };
        assert_eq!(size(&find_ruled(view).next().unwrap()), (10, 10), "{column} {turned}");
    }
}

#[test]
fn a_chessboard_needs_no_lines_and_any_layout_will_do() {
    let shade = |(y, x): (usize, usize)| if (y / 24 + x / 24).is_multiple_of(2) { 90 } else { 200 };
    let board = Array2::from_shape_fn((5 * 24, 7 * 24), shade);
    for (view, expected) in
        [(board.view(), (5, 7)), (board.t(), (7, 5)), (board.slice(s![..;-1, ..]), (5, 7))]
    {
        let grid = find_ruled(view).next().unwrap();
        assert_eq!(size(&grid), expected);
        assert!((grid.lattice().center(Cell::new(1, 1)) - Point::new(35.5, 35.5)).norm() < 0.5);
    }
}

#[test]
fn pictures_without_cells_have_no_grid() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pictures = [
        Array2::zeros((0, 0)),
        Array2::zeros((1, 50_000)),
        Array2::from_elem((300, 300), 128),
        Array2::from_shape_simple_fn((400, 400), || rng.u8(..)),
        Array2::from_shape_fn((400, 400), |(y, x)| ((y + x) % 2 * 255) as u8),
        Array2::from_shape_fn((400, 400), |(y, _)| if y.is_multiple_of(25) { 0 } else { 255 }),
    ];
    for (number, picture) in pictures.iter().enumerate() {
        assert_eq!(find_ruled(picture.view()).next(), None, "picture {number}");
    }
}
