//! Which game a text is taken for, and whose error a slip in it gets.

use serde_json::json;

use crate::Desk;

#[test]
fn every_form_of_a_game_s_text_is_recognised() {
    let desk = Desk::new();
    let id = "4x4:ahe,1,0,0,1,1,0,1,0";
    let tents = [
        &format!("Today's: https://example.org/puzzles/js/tents.html#{id}"),
        &id.replace("4x4", "4"),
        &format!(
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Tents\n\
             CPARAMS :5:4x4de\nDESC    :19:{}\nNSTATES :1:1\nSTATEPOS:1:1",
            &id[4..]
        ),
        "https://puzz.link/p?tents_play/v:/4/4/10011010i85",
        "pzprv3\ntents\n4\n4\n. 1 0 0 1\n1 . 1 . .\n0 . . . .\n1 . . 1 .\n0 . . . .",
        "rows: 1 0 1 0\ncols: 1 0 0 1\n.T..\n....\n..T.\n....",
        "```\n 1001\n1⬜🌲⬜⬜\n0⬜⬜⬜⬜\n1⬜⬜🌲⬜\n0⬜⬜⬜⬜\n```",
        "  1 0 0 1\n1 o T o o\n0 o o o o\n1 o o T o\n0 o o o o",
        "| |1|0|0|1|\n|-|-|-|-|-|\n|1| |T| | |\n|0| | | | |\n|1| | |T| |\n|0| | | | |",
    ];
    let tents_board = json!({"rows": [1, 0, 1, 0], "cols": [1, 0, 0, 1], "grid": [".T..", "....", "..T.", "...."]});
    for text in tents {
        assert_eq!(desk.pipe(text.as_bytes(), "solve --json -").json()["board"], tents_board);
    }
    for (game, text) in [
        ("set", "A long title for a very short table\n2 red striped ovals"),
        ("set", "Card 1: one red open oval\nCard 2: two red open pill"),
        ("set", "#1 2 red striped ovals"),
        ("words", "TAT\nATA\nTAT"),
        ("words", ".A.\nTAT\n.T."),
        ("words", "  1 2 3\n1 C A T\n2 T A N\n3 A N T"),
        ("words", "RED\nONE\nTWO"),
        ("words", "O N E X\nO V A L\nO P E N\nWords:\none, red, oval, open"),
        ("words", "tops eart nils gdem"),
    ] {
        assert_eq!(desk.pipe(text.as_bytes(), "solve --json -").json()["game"], game, "{text}");
    }
}

#[test]
fn a_slip_gets_the_error_of_its_own_game() {
    let desk = Desk::new();
    for (game, text) in [
        ("Tents", "Monday's puzzle\n  1 0 0\n1 . T .\n0 . Q .\n0 . . ."),
        ("Tents", "  1 0 0\n1 . x .\n0 . . ."),
        ("Tents", "5x5:cf_gd_,1,0"),
        ("Tents", "8x8dt#12345"),
        ("Tents", "https://example.org/js/tents.html#8de%23123"),
        ("Tents", "https://puzz.link/p?tents/5/5/!"),
        ("Tents", "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Loopy"),
        ("Tents", r#"{"board": {"cols": [1], "grid": ["T",]}}"#),
        ("SET", "2 rde stirped ovlas"),
        ("SET", "2RSO 1GED\n3PSS"),
        ("SET", r#"{"file": "a.png", "board": {"cards": [}}"#),
        ("word search", "4x4: animals, birds\nBGZN\nPAWW\nDWRX\nFRL"),
        ("word search", r#"{"grid": ["AB",]}"#),
    ] {
        let run = desk.pipe(text.as_bytes(), "solve -");
        assert!(run.status == 2 && run.errors.contains(&format!("-: {game}")), "{}", run.errors);
    }
}

#[test]
fn the_flags_help_to_read_a_grid_and_its_list() {
    let desk = Desk::new();
    desk.write("list", "top pea\n");
    let run = desk.pipe(b"topseartnilsgdem", "solve --json --rules path --words list -").json();
    assert_eq!(run["board"]["grid"], json!(["TOPS", "EART", "NILS", "GDEM"]));
    assert_eq!(run["board"]["words"], json!(["TOP", "PEA"]));
}
