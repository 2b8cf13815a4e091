//! `gamevision text`.

use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::Sheet;
use serde_json::json;

use crate::Desk;

fn desk() -> Desk {
    let (desk, mut sheet) = (Desk::new(), Sheet::new(400, 200, [20, 40, 90]));
    sheet.text("Score: -800", Face::SansBold, [110.0, 40.0], 16.0, [255; 3]);
    sheet.text("2:18", Face::Sans, [300.0, 150.0], 24.0, [255, 220, 80]);
    sheet.into_picture().save(desk.path("screen.png")).unwrap();
    desk
}

#[test]
fn the_lines_of_a_screen_are_printed_in_order() {
    let run = desk().run("text screen.png");
    assert_eq!((run.status, &*run.out, &*run.errors), (0, "Score: -800\n2:18\n", ""));
}

#[test]
fn a_crop_gives_its_lines_in_their_places_in_the_whole_picture() {
    let record = desk().run("text --json --crop 50%,50%,50%,50% screen.png").json();
    let [line] = &record["lines"].as_array().unwrap()[..] else { panic!("{record}") };
    assert_eq!((&record["file"], &line["text"]), (&json!("screen.png"), &json!("2:18")));
    let top = line["corners"][0][1].as_f64().unwrap();
    assert!((top - 138.0).abs() < 6.0 && line["confidence"].as_f64() > Some(0.9), "{line}");
}

#[test]
fn no_text_and_bad_input_have_their_statuses() {
    let desk = desk();
    for (line, status, cause) in [
        ("text --crop 0,100,200,100 screen.png", 1, "no text was found"),
        ("text words.txt", 2, "not a picture"),
        ("text --alphabet 01あ screen.png", 2, "'あ'"),
    ] {
        let run = desk.run(line);
        assert_eq!((run.status, &*run.out), (status, ""), "{line}");
        assert!(run.errors.contains(cause), "{}", run.errors);
    }
}
