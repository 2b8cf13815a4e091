//! `generate`, for each game.

use serde_json::json;

use crate::{Desk, board};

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
fn every_game_is_drawn_with_its_key_and_read_back_exactly() {
    let desk = Desk::new();
    desk.write("list", "ice cream\nApple pie, trifle, mousse, éclair");
    desk.write("cyrillic", "кошка, собака, лошадь");
    let games = [
        "--hidden 3",
        "--game set",
        "--game set --cards 21",
        "--game words --words list",
        "--game words --words cyrillic",
        "--game words --min-words 100",
    ];
    for (seed, flags) in games.into_iter().enumerate() {
        let solved = |name: &str| {
            let run = desk.run(&format!(
                "generate {flags} --seed {seed} --title Friday --out {name} --key key-{name}.svg"
            ));
            assert_eq!((run.status, &*run.errors), (0, ""), "{flags}");
            board(&desk.run(&format!("solve --json --accept-doubts {name}")).json())
        };
        assert_eq!([solved("new.png"), solved("new.svg")], [(); 2].map(|()| solved("new.txt")));
        let [new, key] =
            ["new.svg", "key-new.svg.svg"].map(|it| String::from_utf8(desk.read(it)).unwrap());
        assert!(new.contains(">Friday<") && key.contains(">Friday<") && key != new);
        assert_eq!(new.contains(">ice cream<"), flags.ends_with("list"));
    }
}

#[test]
fn the_answer_to_a_text_is_drawn_and_a_hint_draws_no_more() {
    let desk = Desk::new();
    for name in crate::TEXTS {
        assert_eq!(desk.run(&format!("solve {name} --out answer.png")).status, 0);
        assert!(gamevision_core::open(desk.path("answer.png")).unwrap().width() > 300);
    }
    let strokes = |flags| {
        assert_eq!(desk.run(&format!("solve words.txt --out answer.svg {flags}")).status, 0);
        String::from_utf8(desk.read("answer.svg")).unwrap().matches("0.35\"").count()
    };
    assert_eq!([strokes(""), strokes("--hint")], [20, 0]);
}

#[test]
fn a_dictionary_is_built_saved_and_used_for_anagrams() {
    let desk = Desk::new();
    desk.write("more", "tearin");
    desk.write("fewer", "retina");
    assert_eq!(desk.run("dictionary --add-words more --remove-words fewer --out own").status, 0);
    let run = desk.pipe(b"retain", "solve - --rules any --blanks 6,T.A.. --dictionary own");
    let found = ["TEARIN", "TRAIN", "RETINA", "RATE"].map(|word| run.out.contains(word));
    assert_eq!((run.status, found), (0, [true, true, false, false]), "{}{}", run.out, run.errors);
    desk.write("own", &desk.read("own")[..999]);
    assert!(
        desk.run("solve words.txt --dictionary own")
            .errors
            .contains("own: the saved dictionary is damaged")
    );
}

#[test]
fn what_can_t_be_generated_says_why() {
    let desk = Desk::new();
    desk.write("list", "horse");
    for (flags, status, cause) in [
        ("--game words --words list --size 4", 2, "HORSE"),
        ("--game words --words list --out list", 2, "not written over"),
        ("--game set --format tatham", 2, "for Tents"),
        ("--size 1 --difficulty easy --key new.txt", 2, "--key is drawn"),
        ("--game words --size 9 --out new.png", 2, "write it as .svg"),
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
