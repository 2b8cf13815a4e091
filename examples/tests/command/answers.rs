//! What the command answers, and how it ends.

use serde_json::json;

use crate::{Desk, PICTURES, Run, TEXTS, board, sorted_words};

const BARK: &[u8] = b"BGZN\nPAWW\nDWRX\nFRLK\n";

#[test]
fn each_picture_is_recognised_and_agrees_with_its_text() {
    let desk = Desk::new();
    for (picture, text) in PICTURES.into_iter().zip(TEXTS) {
        let seen = desk.run(&format!("solve --json --strict --timing {picture}")).json();
        let typed = desk.run(&format!("solve --json {text}")).json();
        assert!(picture.starts_with(seen["game"].as_str().unwrap()));
        assert_eq!(board(&seen), board(&typed));
        assert_eq!(sorted_words(&seen["solution"]), sorted_words(&typed["solution"]));
        assert!(seen["layout"]["centers"].is_array() && seen["ms"]["decode"].as_f64() > Some(0.0));
        assert_eq!((&typed["doubts"], typed.get("ms")), (&json!([]), None));
    }
}

#[test]
fn a_report_can_be_solved_again() {
    let desk = Desk::new();
    for picture in PICTURES {
        let first = desk.run(&format!("solve --json {picture}"));
        let again = desk.pipe(first.out.as_bytes(), "solve --json -").json();
        for field in ["game", "board", "solution"] {
            assert_eq!(again[field], first.json()[field]);
        }
    }
}

#[test]
fn a_bad_file_stops_nothing_and_the_highest_status_wins() {
    let desk = Desk::new();
    desk.write("empty", "");
    desk.write("photo.jpg", b"\0\0\0\x18ftypheic");
    desk.write("half.jpg", &desk.read("set.jpg")[..9000]);
    desk.write("typo", "2 red stripped ovals");
    desk.write("program", b"\x7fELF\x02\x01");
    std::fs::create_dir(desk.path("bare")).unwrap();
    let run = desk.run("solve --json missing empty photo.jpg half.jpg typo program bare set.txt");
    let kinds: Vec<_> = run.lines().iter().map(|line| line["error"]["kind"].clone()).collect();
    let expected =
        ["io", "empty", "unsupported_format", "truncated", "bad_puzzle", "unknown_format", "io"];
    assert_eq!(kinds[..7], expected);
    assert_eq!((run.status, &run.lines()[7]["game"]), (2, &json!("set")));
    assert!(desk.run("solve typo").errors.contains("stripped"));
}

#[test]
fn no_board_and_no_solution_end_with_1_but_no_set_is_an_answer() {
    let desk = Desk::new();
    let other_game = desk.run("solve --json --game tents set.jpg");
    assert_eq!(
        (other_game.status, &other_game.lines()[0]["error"]["kind"]),
        (1, &json!("no_board"))
    );
    let impossible = desk.pipe(br#"{"rows": [0], "cols": [0, 0], "grid": ["T."]}"#, "solve -");
    assert!(impossible.status == 1 && impossible.out.contains("no solution"));
    let none = desk.pipe(b"1 red open oval", "solve -");
    assert!(none.status == 0 && none.out.contains("no set"));
    assert_eq!(desk.run("solve --timeout 0 words.txt").status, 1);
    assert_eq!(desk.pipe("КОТ/ДОМ".as_bytes(), "solve -").status, 1);
    assert_eq!(desk.run("solve --timeout nan words.txt").status, 2);
}

#[test]
fn a_hint_keeps_the_answer_back() {
    let desk = Desk::new();
    for text in TEXTS {
        assert_eq!(desk.run(&format!("solve --hint {text}")).out.matches("Hint:").count(), 1);
        let hints = &desk.run(&format!("solve --json --hint=3 {text}")).json()["hints"];
        assert!(hints[2]["message"].is_string() && hints[2] != hints[1], "{hints}");
    }
    assert!(!desk.run("solve --hint tents.txt").out.contains(" A "));
    assert!(desk.run("solve --json --explain tents.txt").json()["steps"][5]["message"].is_string());
    assert!(desk.run("solve --json --disjoint set.txt").json()["disjoint"]["sets"].is_array());
}

#[test]
fn word_flags_choose_what_is_found() {
    let desk = Desk::new();
    let found = |flags: &str| -> Vec<_> {
        let report = desk.pipe(BARK, &format!("solve --json {flags} -")).json();
        report["solution"]["words"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["word"].clone())
            .collect()
    };
    assert!(["BARK", "BAR", "PAW"].iter().all(|word| found("").contains(&json!(word))));
    assert_eq!(found("--lengths 4 --directions down-right"), ["BARK"]);
    desk.write("list", b"\xff\xfed\0a\0w\0n\0\r\0\n\0");
    assert!(found("--words list").is_empty());
    assert!(found("--dictionary list --rules path").contains(&json!("DAWN")));
}

#[test]
fn words_are_printed_as_a_player_wants_them() {
    let desk = Desk::new();
    let said =
        |grid: &str, flags: &str| desk.pipe(grid.as_bytes(), &format!("solve {flags} -")).out;
    let twice = "CATXCAT\nwords: cat";
    assert!(said(twice, "").contains("(2 times)"));
    assert_eq!(said(twice, "--repeats").matches("CAT  row").count(), 2);
    assert_eq!(said(twice, "--hint=9").matches("Hint:").count(), 2);
    assert!(
        said("XJOHNX", "").contains("JOHN ") && !said("XJOHNX", "--no-names").contains("JOHN ")
    );
    assert!(
        !said("XSHITX", "").contains("SHIT ") && said("XSHITX", "--offensive").contains("SHIT ")
    );
    assert!(said("CAT/SRE", "--rules path").contains("in Word Hunt"));
    for flags in ["", "--hint"] {
        assert!(said("КОТ/ДОМ", flags).contains("`--dictionary`"));
    }
}

#[test]
fn a_dependent_of_the_libraries_gets_the_command_s_json() {
    let desk = Desk::new();
    let mut games = gamevision_core::game::Games::new()
        .with(gamevision_tents::Reader::new())
        .with(gamevision_set::Reader::new())
        .with(gamevision_words::Reader::new());
    for name in PICTURES.into_iter().chain(TEXTS) {
        let line = desk.run(&format!("solve --json {name}")).out;
        let own = games.solve(&desk.read(name)).unwrap();
        assert_eq!(line.trim_end(), format!(r#"{{"file":"{name}",{}"#, &own.json()[1..]));
    }
}

#[test]
fn sets_have_the_letters_of_the_overlay() {
    let out = Desk::new().run("solve set.jpg").out;
    let letters = out.lines().skip_while(|line| !line.ends_with("sets:")).skip(1);
    let letters: Vec<_> = letters.map(|line| line.trim_start().chars().next()).collect();
    let drawn: Vec<_> = (0..letters.len()).map(gamevision_set::Reading::set_label).collect();
    assert!(letters.len() > 1 && letters == drawn, "{out}");
}

#[test]
fn learnt_templates_read_their_picture() {
    let desk = Desk::new();
    assert_eq!(desk.run("learn words.png words.txt --out glyphs").status, 0);
    let report = desk.run("solve --json --ocr templates --templates glyphs words.png").json();
    assert_eq!(report["board"]["grid"], desk.run("solve --json words.txt").json()["board"]["grid"]);
}

#[test]
fn a_transcription_may_be_in_another_alphabet_but_not_of_another_grid() {
    let desk = Desk::new();
    let text = String::from_utf8(desk.read("words.txt")).unwrap();
    let rows: Vec<_> = text.lines().take_while(|line| !line.contains(':')).collect();
    let shifted = |rows: &[&str], first: char| -> String {
        let shift =
            |letter: char| char::from_u32(first as u32 + (letter as u32 - 'A' as u32 + 1) % 26);
        rows.iter().flat_map(|row| row.chars().filter_map(shift).chain(['\n'])).collect()
    };
    let mut swapped = rows.clone();
    swapped.swap(0, 1);
    for (grid, status) in [
        (shifted(&rows, 'Б'), 0),
        (rows.join("\n").replacen('E', "F", 2), 0),
        (shifted(&rows, 'A'), 2),
        (swapped.join("\n"), 2),
        (shifted(&rows.iter().copied().rev().collect::<Vec<_>>(), 'Б'), 2),
    ] {
        let run = desk.pipe(grid.as_bytes(), "learn words.png - --out glyphs");
        assert_eq!((run.status, run.errors.contains("differ")), (status, status == 2), "{grid}");
    }
}

#[test]
fn what_will_have_no_effect_gets_a_warning() {
    let desk = Desk::new();
    for (line, warning) in [
        ("solve --explain set.txt", "--explain"),
        ("solve --disjoint words.txt", "--disjoint"),
        ("solve --rules path tents.txt", "--rules"),
        ("solve --crop 0,0,9,9 tents.txt", "--crop"),
        ("solve --page 2 tents.txt", "--page"),
        ("generate --size 5x3 --difficulty easy --format tatham", "under 4"),
    ] {
        let run = desk.run(line);
        assert!(run.status == 0 && run.errors.contains(warning), "{line}: {}", run.errors);
    }
    assert_eq!(desk.run("solve --explain --disjoint tents.txt set.txt").errors, "");
}

#[test]
fn a_missing_tesseract_is_named() {
    let desk = Desk::new();
    let mut command = desk.command("solve --ocr tesseract words.png");
    let run = Run::from(command.env("PATH", desk.path("")).output().unwrap());
    assert!(run.status == 2 && run.errors.contains("not installed"), "{}", run.errors);
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let desk = Desk::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = desk.command("solve tents.txt");
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        Run::from(command.output().unwrap()).out.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    for line in ["solve tents.txt set.txt", "generate"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(desk.command(line).stdout(writer).output().unwrap());
        assert_eq!((run.status, run.errors.as_str()), (0, ""));
    }
}
