//! A reading in doubt: its status, and what becomes of its doubts when its report is solved again.

use gamevision_core::image::{RgbImage, imageops};
use gamevision_tents::{Cell, Generator, Tile};
use serde_json::{Value, json};

use crate::Desk;

/// Draws a board with a blot on each of two empty cells, and gives the first of those.
fn blot(desk: &Desk) -> Cell {
    let puzzle = Generator::new(8, 8).with_seed(8).generate().unwrap();
    let mut picture = puzzle.render();
    let layout = gamevision_tents::read(&picture).unwrap().layout().clone();
    let is_inner = |cell: &Cell| (2..6).contains(&cell.row) && (2..6).contains(&cell.column);
    let empty: Vec<_> = puzzle.cells_with(Tile::Empty).filter(is_inner).collect();
    for cell in [empty[0], empty[empty.len() - 1]] {
        let area = layout.quad(cell).scaled(1.3).bounds();
        let blot = RgbImage::from_pixel(area.width(), area.height(), [40, 40, 160].into());
        imageops::replace(&mut picture, &blot, area.x().into(), area.y().into());
    }
    picture.save(desk.path("blotted.png")).unwrap();
    empty[0]
}

#[test]
fn doubts_end_with_1_unless_they_are_accepted() {
    let desk = Desk::new();
    blot(&desk);
    for (flags, status) in [("", 1), ("--strict", 1), ("--accept-doubts", 0)] {
        let run = desk.run(&format!("solve {flags} blotted.png"));
        assert!(run.status == status && run.out.contains("only solution"), "{flags}: {}", run.out);
    }
}

#[test]
fn a_report_keeps_each_doubt_until_its_place_is_mended_or_it_is_taken_out() {
    let desk = Desk::new();
    let cell = blot(&desk);
    let mut report = desk.run("solve --json blotted.png").lines().remove(0);
    let again = |report: &Value| {
        let run = desk.pipe(format!("{report:#}").as_bytes(), "solve --json -");
        (run.status, run.lines().remove(0)["doubts"].take())
    };
    assert_eq!(again(&report), (1, report["doubts"].clone()));
    assert!(desk.pipe(report.to_string().as_bytes(), "solve -").out.contains("Doubt:"));

    let mut row = report["board"]["grid"][cell.row].as_str().unwrap().to_owned();
    row.replace_range(cell.column..=cell.column, "A");
    report["board"]["grid"][cell.row] = row.into();
    let mut others = report["doubts"].as_array().unwrap().clone();
    others.retain(|doubt| doubt["place"] != json!({"cell": cell}));
    assert_eq!(others.len() + 1, report["doubts"].as_array().unwrap().len());
    assert_eq!(again(&report), (1, json!(others)));

    report["doubts"] = json!([]);
    assert_eq!(again(&report), (0, json!([])));
}

#[test]
fn a_doubt_that_doesn_t_say_what_was_read_stays_for_any_game_and_any_program() {
    let desk = Desk::new();
    let games = gamevision_core::game::Games::new()
        .with(gamevision_set::Reader::new())
        .with(gamevision_words::Reader::new());
    for (name, place) in [("set.txt", json!({"card": 1})), ("words.txt", json!("list"))] {
        let mut report = desk.run(&format!("solve --json {name}")).json();
        report["doubts"] =
            json!([{"kind": "uncertain", "place": place, "alternatives": [], "message": "faint"}]);
        let run = desk.pipe(report.to_string().as_bytes(), "solve --json -");
        assert_eq!((run.status, &run.lines()[0]["doubts"]), (1, &report["doubts"]));
        assert_eq!(
            Vec::from_iter(
                games
                    .solve_text(&report.to_string())
                    .unwrap()
                    .doubts()
                    .iter()
                    .map(ToString::to_string)
            ),
            ["faint"]
        );
    }
}
