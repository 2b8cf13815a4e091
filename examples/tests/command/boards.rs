//! Pictures with several boards or pages, parts of pictures, and boards in doubt.

use std::io::Cursor;

use gamevision_core::image::{RgbImage, imageops};
use gamevision_tents::{Generator, Line, Puzzle};
use serde_json::{Value, json};
use tiff::encoder::{TiffEncoder, colortype::RGB8};

use crate::{Desk, PICTURES, board};

fn tents(side: usize) -> Puzzle {
    Generator::new(side, side).with_seed(side as u64).generate().unwrap()
}

/// Three boards, of which the last is the largest.
fn worksheet(desk: &Desk) -> [Value; 3] {
    let mut page = RgbImage::from_pixel(1000, 1100, [255; 3].into());
    let boards = [(6, 20, 20), (7, 520, 20), (9, 20, 520)].map(|(side, x, y)| {
        imageops::replace(&mut page, &tents(side).render(), x, y);
        json!(tents(side))
    });
    page.save(desk.path("page.png")).unwrap();
    boards
}

#[test]
fn every_board_of_a_picture_is_answered_or_else_the_largest_and_the_others_counted() {
    let desk = Desk::new();
    let boards = worksheet(&desk);
    let every = desk.run("solve --json --every page.png").lines();
    assert_eq!(every.iter().map(|line| line["board"].clone()).collect::<Vec<_>>(), boards);
    assert!(every.iter().all(|line| line.get("other_boards").is_none()));
    assert!(desk.run("solve --every page.png").out.contains("page.png, board 3: Tents"));

    let one = desk.run("solve --json page.png").json();
    assert_eq!((&one["board"], &one["other_boards"]), (&boards[2], &json!(2)));
    assert!(desk.run("solve page.png").out.contains("2 other boards"));
}

#[test]
fn boards_of_several_games_on_one_page_are_all_answered() {
    let desk = Desk::new();
    let mut page = RgbImage::from_pixel(1300, 900, [255; 3].into());
    imageops::replace(&mut page, &tents(7).render(), 20, 100);
    imageops::replace(&mut page, &gamevision_core::open(desk.path("words.png")).unwrap(), 620, 20);
    page.save(desk.path("page.png")).unwrap();
    let every = desk.run("solve --json --every page.png").lines();
    let words = board(&desk.run("solve --json words.txt").json());
    assert_eq!(every.iter().map(board).collect::<Vec<_>>(), [json!(tents(7)), words]);
    let largest = desk.run("solve --json page.png").json();
    assert_eq!((&largest["game"], &largest["other_boards"]), (&json!("words"), &json!(1)));

    let mut games = gamevision_core::game::Games::new()
        .with(gamevision_words::Reader::new())
        .with(gamevision_tents::Reader::new());
    let reports = games.solve_all(&page).unwrap();
    assert_eq!(reports.iter().map(|it| it.game()).collect::<Vec<_>>(), ["tents", "words"]);
}

#[test]
fn a_tiff_s_pages_are_read_as_a_pdf_s_are() {
    let desk = Desk::new();
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let cover = RgbImage::from_pixel(300, 400, [255; 3].into());
    for page in [cover, tents(6).render(), tents(7).render()] {
        encoder.write_image::<RGB8>(page.width(), page.height(), &page).unwrap();
    }
    let file = file.into_inner();
    desk.write("scan.tif", &file);
    let pages = |flags| -> Vec<_> {
        let lines = desk.run(&format!("solve --json {flags} scan.tif")).lines().into_iter();
        lines.map(|line| json!([line["page"], line["board"], line["other_boards"]])).collect()
    };
    assert_eq!(pages(""), [json!([2, tents(6), 1])]);
    assert_eq!(pages("--every"), [json!([2, tents(6), null]), json!([3, tents(7), null])]);
    assert_eq!(pages("--page 3"), [json!([3, tents(7), null])]);
    let mut games = gamevision_core::game::Games::new().with(gamevision_tents::Reader::new());
    assert!(games.solve(&file).unwrap().is_answer());

    let cut = desk.pipe(&file[..file.len() - 9000], "solve -");
    assert!(cut.status == 2 && cut.errors.contains("page 3"), "{}", cut.errors);
    assert!(cut.out.contains("page 2: Tents"));
}

#[test]
fn a_crop_picks_out_one_board() {
    let desk = Desk::new();
    let boards = worksheet(&desk);
    for (crop, board) in [("0,0,480,480", 0), ("50%,0,50%,45%", 1), ("0,500,9999,9999", 2)] {
        let answer = desk.run(&format!("solve --json --crop {crop} page.png")).json();
        assert_eq!((&answer["board"], answer.get("other_boards")), (&boards[board], None));
    }
    for crop in ["1000,0,5,5", "0,0,0,9", "1,2,3", "0,0,101%,9", "4294967295,0,4294967295,9"] {
        let run = desk.run(&format!("solve --crop {crop} page.png"));
        assert!(run.status == 2 && run.errors.contains("--crop"), "{crop}: {}", run.errors);
    }
}

#[test]
fn a_crop_s_positions_are_those_of_the_whole_picture() {
    let desk = Desk::new();
    let first_center = |report: &Value| -> [f64; 2] {
        let first = &report["layout"]["centers"][0];
        serde_json::from_value(if first[0].is_array() { &first[0] } else { first }.clone()).unwrap()
    };
    for name in PICTURES {
        let picture = gamevision_core::open(desk.path(name)).unwrap();
        let mut framed = RgbImage::new(picture.width() + 70, picture.height() + 30);
        imageops::replace(&mut framed, &picture, 70, 30);
        framed.save(desk.path("framed.bmp")).unwrap();
        let alone = desk.run(&format!("solve --json {name}")).json();
        let part = desk.run("solve --json --crop 70,30,100%,100% framed.bmp").json();
        let ([x, y], [moved_x, moved_y]) = (first_center(&alone), first_center(&part));
        assert!((moved_x - x - 70.0).hypot(moved_y - y - 30.0) < 0.3, "{name}");
        assert_eq!(board(&part), board(&alone));
    }
}

#[test]
fn doubts_come_first_and_the_verdict_owns_up_to_them() {
    let desk = Desk::new();
    let mut misprint = tents(7);
    let clue = misprint.clue(Line::Row(2)).unwrap();
    misprint.set_clue(Line::Row(2), Some(clue + 1)).unwrap();
    misprint.render().save(desk.path("misprint.png")).unwrap();
    let doubts = desk.run("solve --json misprint.png").lines()[0]["doubts"].to_string();
    let proviso = if doubts.contains("overridden") { "rules overrode" } else { "places in doubt" };
    let out = desk.run("solve misprint.png").out;
    assert!(out.lines().nth(2).unwrap().starts_with("Doubt:"), "{out}");
    let verdict = out.lines().last().unwrap();
    assert!(verdict.contains("solution") && verdict.contains(proviso), "{out}");
}
