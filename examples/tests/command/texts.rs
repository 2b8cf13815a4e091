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
        "https://puzz.link/p?tents_play/4/4/10011010i85",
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

#[test]
fn a_failed_download_is_no_puzzle() {
    let desk = Desk::new();
    for (content, what) in [
        ("Forbidden", "Forbidden"),
        ("UNAUTHORIZED\n", "UNAUTHORIZED"),
        ("Access Denied", "Access Denied"),
        ("404 page not found\n", "404 page"),
        ("Zugriff verweigert", "Zugriff"),
        ("Forbidden\n\nYou don't have permission to access this resource.", "Forbidden"),
        (r#"{"error": "expired"}"#, "expired"),
        ("<!DOCTYPE html>\n<html><body>Sign in</body></html>", "HTML"),
        ("<?xml version=\"1.0\"?><Error>AccessDenied</Error>", "XML"),
    ] {
        let run = desk.pipe(content.as_bytes(), "solve -");
        let says_so = run.errors.contains("not a picture") && run.errors.contains(what);
        assert!(run.status == 2 && says_so, "{content}: {}{}", run.out, run.errors);
    }
    for (content, flags) in [("403", ""), ("Forbidden", "--game words")] {
        desk.write("level.png", content);
        let run = desk.run(&format!("solve {flags} level.png"));
        assert!(run.status == 2 && run.errors.contains("not a picture"), "{}", run.errors);
    }
    assert_eq!(desk.pipe(b"Forbidden", "solve --game words -").status, 0);
}

#[test]
fn another_kind_of_file_is_named() {
    let desk = Desk::new();
    let entry = |name: &str| [&b"PK\x03\x04"[..], &[0; 26], name.as_bytes()].concat();
    for (content, what) in [
        (entry("word/document.xml"), "DOCX"),
        (entry("level.png"), "ZIP"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0".to_vec(), "MP4"),
        (br"{\rtf1\ansi CATS\par OXEN}".to_vec(), "RTF"),
    ] {
        let run = desk.pipe(&content, "solve -");
        let says_so = run.errors.contains("not a picture") && run.errors.contains(what);
        assert!(run.status == 2 && says_so, "{what}: {}", run.errors);
    }
    // A row may start as a program or a song does.
    assert_eq!(desk.pipe(b"MZAB\nCDEF", "solve -").status, 0);
}

#[test]
fn text_in_another_encoding_is_refused_until_that_is_named() {
    let desk = Desk::new();
    desk.write("grid", "ŻÓŁW\nКОТЫ");
    for (label, entry, word) in [
        ("iso-8859-2", &b"\xbf\xf3\xb3w"[..], "ŻÓŁW"),
        ("windows-1251", b"\xea\xee\xf2", "КОТ"),
        ("utf-16le", b"\x3a\x04\x3e\x04\x42\x04", "КОТ"),
    ] {
        desk.write("list", entry);
        for flag in ["--dictionary", "--words"] {
            let run = desk.run(&format!("solve {flag} list grid"));
            assert!(run.status == 2 && run.errors.contains("--encoding"), "{}", run.errors);
            let named = desk.run(&format!("solve --json --encoding {label} {flag} list grid"));
            assert_eq!(named.json()["solution"]["words"][0]["word"], word);
        }
        let new = desk.run(&format!("generate --game words --words list --encoding {label}"));
        assert!(new.out.contains(word), "{}", new.errors);
    }
    assert!(desk.run("solve --encoding klingon grid").errors.contains("klingon"));
}
