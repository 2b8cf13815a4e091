//! `generate`, for each game.

use serde_json::json;

use crate::Desk;

#[test]
fn every_generated_form_is_the_same_puzzle() {
    let desk = Desk::new();
    let solved = |flags: &str| {
        assert_eq!(desk.run(&format!("generate --size 7x6 --seed 3 {flags}")).status, 0);
        desk.run(&format!("solve --json {}", flags.rsplit(' ').next().unwrap())).json()
    };
    let picture = solved("--out new.png");
    assert_eq!(picture["solution"]["status"], "unique");
    assert_eq!(solved("--out new.json")["board"], picture["board"]);
    assert!(desk.read("new.json").starts_with(b"{"));
    for format in ["text", "json", "tatham", "puzz-link"] {
        assert_eq!(solved(&format!("--format {format} --out new"))["board"], picture["board"]);
    }
}

#[test]
fn a_deal_a_word_search_and_a_boggle_board_are_recognised_and_solved() {
    let desk = Desk::new();
    desk.write("list", "кошка\nсобака, лошадь");
    for format in ["text", "json"] {
        let solved = |flags: &str| {
            let new = desk.run(&format!("generate --seed 1 --format {format} {flags}"));
            assert_eq!(new.errors, "");
            desk.pipe(new.out.as_bytes(), "solve --json -").json()
        };
        let count = |array: &serde_json::Value| array.as_array().unwrap().len();
        let deal = solved("--game set --cards 15 --sets 2");
        assert_eq!((count(&deal["board"]["cards"]), count(&deal["solution"]["sets"])), (15, 2));
        let search = solved("--game words --words list --size 9x7 --directions right,down");
        assert_eq!((count(&search["board"]["grid"]), count(&search["solution"]["words"])), (7, 3));
        let boggle = solved("--game words");
        assert_eq!(
            (count(&boggle["board"]["grid"]), &boggle["board"]["rules"]),
            (4, &json!("path"))
        );
    }
}

#[test]
fn what_can_t_be_generated_says_why() {
    let desk = Desk::new();
    desk.write("list", "horse");
    for (flags, status, cause) in [
        ("--game words --words list --size 4", 2, "HORSE"),
        ("--game words --words list --out list", 2, "not written over"),
        ("--game set --format tatham", 2, "for Tents"),
        ("--game set --out new.png", 2, "picture"),
        ("--out new.pdf", 2, "picture"),
        ("--out new.GIF", 2, "picture"),
        ("--game words --out new.docx", 2, "text"),
        ("--format text --out new.png", 2, "text"),
        ("--game set --cards 82", 2, "81"),
        ("--cards 9", 0, "--cards has no effect"),
    ] {
        let run = desk.run(&format!("generate {flags}"));
        assert!(run.status == status && run.errors.contains(cause), "{flags}: {}", run.errors);
    }
}
