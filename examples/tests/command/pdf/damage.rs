//! Pages of which a part is lost: that costs a board only where it may have been part of one.

use gamevision_scenes::degrade;
use serde_json::json;

use super::book::{Page, book, cut, deflated};
use super::{page, tents};
use crate::Desk;

#[test]
fn a_board_of_which_a_part_is_lost_is_not_answered() {
    let desk = Desk::new();
    let picture = gamevision_core::open(desk.path("words.png")).unwrap();
    let scan = |filters, data| Page::filtered(picture.width(), picture.height(), filters, data);
    let jpeg = cut(degrade::jpeg_file(&picture, 80), 0.5);
    let in_hex: String = jpeg.iter().map(|byte| format!("{byte:02x}")).collect();
    let with_han = ["ABCDEFGH", "IJKLMNOP", "QRS中UVWX", "YZABCDEF", "GHIJKLMN"].map(String::from);
    for (name, page) in [
        ("JPEG", scan("/DCTDecode", jpeg.clone())),
        ("JPEG as text", scan("/ASCIIHexDecode /DCTDecode", in_hex.into())),
        ("deflated", scan("/FlateDecode", cut(deflated(&picture), 0.6))),
        ("plain", scan("", cut(picture.to_vec(), 0.6))),
        ("drawing", page(5).0.with_drawing_cut_to(0.7)),
        ("form", Page::default().with_broken_form(400)),
        ("tree", Page::tents(&tents(0)).with_broken_picture([150, 630, 30, 30])),
        ("letter", Page::letters(&with_han)),
    ] {
        let run = desk.pipe(&book(&[page], ""), "solve --json -");
        let kind = &run.lines()[0]["error"]["kind"];
        assert_eq!((run.status, kind), (2, &json!("damaged")), "{name}: {}", run.out);
    }
}

#[test]
fn a_broken_logo_costs_nothing() {
    let desk = Desk::new();
    let board = || Page::tents(&tents(0));
    for page in [
        board().with_broken_picture([10, 10, 20, 20]),
        board().with_broken_picture([90, 40, 400, 80]),
        board().with_broken_form(30),
    ] {
        let cover = Page::titled("Cover").with_broken_picture([10, 10, 40, 40]);
        let file = book(&[cover, page], "");
        assert_eq!(desk.pipe(&file, "solve --json -").json()["board"], json!(tents(0)));
    }
}

#[test]
fn a_page_that_fails_is_named_beside_the_answer() {
    let desk = Desk::new();
    let broken = Page::picture(8, 8, b"no JPEG".to_vec());
    let beside_a_board = Page::tents(&tents(1)).with_broken_picture([100, 50, 300, 300]);
    desk.write("book", book(&[Page::tents(&tents(0)), broken, beside_a_board], ""));
    let plain = desk.run("solve book");
    assert!(plain.status == 2 && plain.out.contains("1 other board"), "{}", plain.out);
    assert!(plain.errors.contains("book, page 2: ") && plain.errors.contains("book, page 3: "));

    let [line] = &desk.run("solve --json book").lines()[..] else { panic!("not one line") };
    let failed = &line["page_errors"][0];
    assert_eq!(
        json!([line["board"], line["other_boards"], failed["page"], failed["error"]["kind"]]),
        json!([tents(0), 1, 2, "damaged"])
    );
}
