use fastrand::Rng;
use gamevision_tents::{Error, Line, Puzzle};
use proptest::prelude::*;
use serde_json::{json, to_value};

use crate::boards::{lines, marked, parse, planted, seeded};

const PLAIN: &str = "  1 ? 0 1\n1 . T - .\n? . . . .\n1 . . T A";
const JSON: &str = r#"{"rows":[1,null,1],"cols":[1,null,0,1],"grid":[".T-.","....","..TA"]}"#;
const GAME_ID: &str = "4x3:aha,1,0,0,1,1,0,1";
const URL: &str = "https://puzz.link/p?tents/4/3/1g011g1i81";

/// The ways in which people save and type any text.
fn habits(text: &str) -> Vec<String> {
    let each_line = |before, after| text.lines().map(|it| format!("{before}{it}{after}")).collect();
    let titles =
        ["Level 12", "Tents and Trees, no. 5", "8x8", "8x8: easy", "# 1 2", "At a tent.", "***"];
    let mut texts = vec![
        each_line("", "\r\n"),
        each_line("", "\r"),
        each_line("   ", " \t \n"),
        each_line("\n", "\n \n"),
        format!("\u{feff}{text}\n"),
    ];
    texts.extend(titles.map(|title| format!("{title}\n\n{text}")));
    texts
}

#[test]
fn each_form_is_written_as_documented() {
    let mut puzzle = parse(PLAIN);
    assert_eq!(puzzle.to_string(), PLAIN);
    assert_eq!(serde_json::to_string(&puzzle).unwrap(), JSON);
    assert_eq!(puzzle.to_puzz_link().unwrap(), URL);
    assert!(matches!(puzzle.to_tatham_id(), Err(Error::Unwritable { line: Line::Column(1), .. })));
    puzzle.set_clue(Line::Column(1), Some(0)).unwrap();
    puzzle.set_clue(Line::Row(1), Some(0)).unwrap();
    assert_eq!(puzzle.to_tatham_id().unwrap(), GAME_ID);
}

#[test]
fn every_form_survives_the_ways_that_people_save_text() {
    let pretty = serde_json::to_string_pretty(&json!({"game": "tents", "board": parse(PLAIN)}));
    assert_eq!(parse(pretty.as_ref().unwrap()), parse(PLAIN));
    for clean in [PLAIN, JSON, &pretty.unwrap(), GAME_ID, URL] {
        habits(clean).iter().for_each(|text| assert_eq!(parse(text), parse(clean), "{text}"));
    }
    for clean in [PLAIN, GAME_ID, URL] {
        let quoted = clean.lines().map(|line| format!("\"{line}\";;\n")).collect();
        for text in [clean.to_uppercase(), clean.to_lowercase(), quoted] {
            assert_eq!(parse(&text), parse(clean), "{text}");
        }
    }
}

#[test]
fn plain_text_may_be_laid_out_in_many_ways() {
    for text in [
        "1?0 1\n1.T-.\n?....\n1..TA",
        ",1,?,0,1\n1,.,T,-,.\n?,.,.,.,.\n1,.,.,T,A",
        "Title;;;;;\n;1;?;0;1;\n1;;T;-;;\n?;;;;;\n1;;;T;A;\n;;;;;",
        "\t1\t?\t0\t1\n1\t\tT\t-\t\n?\t\t\t\t\n1\t\t\tT\tA",
        "1\t\t?\t0\t1\n1\t\t. T - .\n?\t\t. . . .\n1\t\t. . T A",
        "\"\",\"1\",\"?\",\"0\",\"1\"\n1,\"\",T,\"-\",\"\"\n?,,,,\n1,,,\"T\",A",
        ". T - . 1\n. . . . ?\n. . T A 1\n1 ? 0 1",
        ",T,-,,1\n,,,,?\n,,T,A,1\n1,?,0,1,",
        "  1 ? 0 1\n1 . T - . 1\n? . . . . ?\n1 . . T A 1\n  1 ? 0 1",
        "  1 2 3 4\n1 . T - . 1\n2 . . . . ?\n3 . . T A 1\n  1 ? 0 1",
        "3 4\n 1?01\n1.T-.\n?....\n1..TA",
        "x 1 ? 0 1\n1: _ T - _\n?: _ _ _ _\n1: _ _ T A\nCan you solve it?",
        ". 1\u{fe0f}\u{20e3} ? 0 1\n1 ⬜🌳🟩⬜\u{fe0f}\n? ⬜⬜⬜⬜\n1 ⬜⬜🌲⛺",
        "```text\n  | 1 ? 0 1\n--+--------\n1 | · T - ·\n? | · · · ·\n1 | · · T A\n```",
        "| |1|?|0|1|\n|-|-|-|-|-|\n|**1**| |T|-| |\n|**?**| | | | |\n|**1**| | |T|A|",
        "Rows: 3\nColumns: 4\n1 ? 0 1\n1 .T-.\n? ....\n1 ..TA",
        "rows: 1 ? 1\ncols: 1 ? 0 1\n.T-.\n....\n..TA",
        ".T-.\n....\n..TA\nColumn clues: 1?01\nRow clues: 1?1",
        "rows = [1, None, 1]\ncols = [1, None, 0, 1]\ngrid = ['.T-.', '....', '..TA']",
        "[[1, None, 0, 1], [1, '.', 'T', '-', '.'], [None, '.', '.', '.', '.'], [1, '.', '.', 'T', 'A']]",
        "pzprv3\ntents\n3\n4\n. c1 . 0 1 \n1 . 1 - . \n. . . . . \n1 . . 1 A \n0 0 0 \nhistory:{\n}",
        "p?type=player&pzprv3/tents/3/4/.%201%20.%200%201%20/1 . 1 - . /. . . . . /1 . . 1 A /0 0 0",
        "1\u{a0}? 0 1\n# a remark\n1 . t - .\n? . . . .\n1 . . t a",
    ] {
        habits(text).iter().for_each(|text| assert_eq!(parse(text), parse(PLAIN), "{text}"));
    }
}

#[test]
fn any_mark_that_fills_the_board_is_an_empty_cell() {
    for mark in ["x", "o", "O", "*", "0", "-", "🟩"] {
        for layout in [
            "  1 0 0 1\n1 . T . .\n0 . . . .\n1 . . T .",
            ". T . . 1\n. . . . 0\n. . T . 1\n1 0 0 1",
        ] {
            assert_eq!(parse(&layout.replace('.', mark)), parse(GAME_ID), "{mark}\n{layout}");
        }
    }
}

/// A saved game of `GAME_ID` with these moves, of which the last `undone` are taken back.
fn saved(moves: &[(&str, &str)], undone: usize) -> String {
    let (states, position) =
        ((moves.len() + 1).to_string(), (moves.len() + 1 - undone).to_string());
    let head = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", "Tents"),
        ("PARAMS", "8x8dt"),
        ("CPARAMS", "4x3de"),
        ("DESC", &GAME_ID[4..]),
        ("NSTATES", &states),
        ("STATEPOS", &position),
    ];
    head.iter()
        .chain(moves)
        .map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len()))
        .collect()
}

#[test]
fn a_saved_game_has_the_marks_that_the_player_sees() {
    let board =
        |rows: &str| parse(&format!("rows: 1 0 1\ncols: 1 0 0 1\n{}", rows.replace('/', "\n")));
    let moves = [
        ("MOVE", "N2,0;N3,0;T3,2"),
        ("MOVE", "B3,0"),
        ("RESTART", &GAME_ID[4..]),
        ("SOLVE", "S;T0,0;T3,2"),
    ];
    let positions = ["AT--/----/--TA", ".T../..../..T.", ".T-./..../..TA", ".T--/..../..TA"];
    for (undone, position) in positions.into_iter().enumerate() {
        let texts = habits(&saved(&moves, undone));
        texts.iter().for_each(|text| assert_eq!(parse(text), board(position), "{text}"));
    }
    let whole = saved(&moves, 0);
    for (text, cause) in [
        (&whole[..whole.find("SOLVE").unwrap()], "cut off"),
        (&whole.replace("Tents", "Loopy"), "another puzzle"),
        (&whole.replace("T0,0", "T9,0"), "off the board"),
    ] {
        assert!(text.parse::<Puzzle>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn links_may_come_from_other_pages() {
    let page = "https://example.org/js/tents.html#";
    assert_eq!(
        parse(&format!("{page}{}", GAME_ID.replace(',', "%2C").replace(':', "%3A"))),
        parse(GAME_ID)
    );
    assert_eq!(parse(&GAME_ID.replace(',', "; ").replace(':', "de:")), parse(GAME_ID));
    assert_eq!(parse("http://pzv.jp/p.html?tents_edit/4/3/1.011.1i81/"), parse(URL));
    assert_eq!(parse(&URL.replace("tents/", "tents_play/")), parse(URL));
    for code in [URL, GAME_ID, &format!("{page}{GAME_ID}")] {
        for text in [
            format!("Try {code} today."),
            format!("[Monday]( {code}&from=chat)"),
            format!("`{code}`"),
        ] {
            assert_eq!(parse(&text), parse(code), "{text}");
        }
    }
    assert_eq!(parse("2dt:ab,1,0,1,0"), parse("2x2:ab,1,0,1,0"));
}

#[test]
fn a_link_to_a_variant_is_refused() {
    for address in ["tents/v:/", "tents_edit/v:other/f/", "tents/v%3A/"] {
        let refusal = URL.replace("tents/", address).parse::<Puzzle>().unwrap_err().to_string();
        assert!(refusal.contains("variant"), "{refusal}");
    }
}

#[test]
fn clues_that_run_together_may_have_a_corner() {
    let rows = "1.T-.\n?....\n1..TA";
    assert_eq!(parse(&format!(".1?01\n{rows}")), parse(PLAIN));
    let clean = parse(&format!("1001\n{rows}"));
    for text in [format!(".1001\n{rows}"), format!("x1001\n{rows}"), format!("{rows}\n+1001")] {
        assert_eq!(parse(&text), clean, "{text}");
    }
    assert_eq!(parse(".T-.1\n....?\n..TA1\n1001."), clean);
}

#[test]
fn what_simon_tatham_s_game_copies_has_the_player_s_marks() {
    let copied = |rows: [&str; 2]| {
        let rule = "+---+---+---+---+\n";
        format!("{rule}{}\n{rule}{}\n{rule}| 1 | 0 | 0 |    \n+---+---+---+", rows[0], rows[1])
    };
    for (rows, plain) in [
        ([r"|//\| T | . | 1 |", "|   | . |   | 0 |"], "1 0 0\n1 A T .\n0 - . -"),
        ([r"|//\| T |   | 1 |", "|   |   |   | 0 |"], "1 0 0\n1 A T -\n0 - - -"),
        (["| . | T |   | 1 |", "| . | . | . | 0 |"], "1 0 0\n1 . T -\n0 . . ."),
    ] {
        assert_eq!(parse(&copied(rows)), parse(plain));
        assert!(Puzzle::text_likeness(&copied(rows)) > 0.9);
    }
}

#[test]
fn a_slip_is_reported_with_its_line_column_and_cause() {
    for (text, place, cause) in [
        ("", (1, 1), "no puzzle"),
        ("Some words", (1, 1), "no puzzle"),
        ("1 0\n\n1 é T", (3, 3), "found `é`"),
        ("1 o\n1 . T", (1, 3), "found `o`"),
        ("1 x T\n1 . .\n1 0", (1, 3), "found `x`"),
        ("1 . T", (1, 1), "column clues above"),
        ("1 0", (1, 1), "no rows"),
        ("1 0\n  . T", (2, 3), "no clue"),
        ("1 0\n1 . T .", (2, 1), "3 cells, but there are 2 column clues"),
        ("1 0\n1 .", (2, 1), "but there are 2 column clues"),
        ("1 0\n1 . 1 T", (2, 5), "expected a cell"),
        ("1 0\n1 . T 0", (2, 7), "given twice"),
        ("1 0\n1 . T\n1 0 5", (3, 5), "given twice"),
        ("1 0\n1 . T\n1 1", (3, 3), "given twice"),
        ("1 0\n1 . T 1\n0 . .", (3, 1), "but the first has 2"),
        ("rows: 1 0\ncols: 1 0\n.T", (1, 7), "2 row clues, but 1 rows"),
        ("pzprv3\nlits\n4\n4", (2, 1), "another puzzle"),
        ("pzprv3\ntents\n1\n1\n. 0", (1, 7), "cut off"),
        (",1,,0\n1,,T,", (1, 3), "a clue is blank"),
        ("1 99999999999999999999\n1 . T", (1, 3), "too large"),
        ("4x3:ah,1", (1, 7), "more trees"),
        ("4x3:ahb,1", (1, 7), "past the end"),
        ("4x3:aha,1,0", (1, 12), "the clue of column 3"),
        ("4x3:aha,1,0,0,1,1,0,1,5", (1, 23), "the end of the puzzle"),
        ("8x8dt#12345", (1, 6), "random seed"),
        ("1x1:a,0,0\n1x1:a,0,0", (2, 1), "a second puzzle"),
        ("p?tents/4/3/1g0", (1, 16), "more clues"),
        ("p?tents/4/3/z", (1, 13), "past the last row"),
        ("p?tents/4/3/1g011g1i8", (1, 22), "more trees"),
        ("Title\n{\"é\": 1,\n\n \"é\": x}", (4, 7), "expected value"),
        ("\n{\"rows\": [1], \"cols\": [1], \"grid\": [\"x\"]}", (2, 1), "row 1 has 'x'"),
        ("{\"rows\": [1], \"cols\": [1], \"grid\": [\"..\"]}", (1, 1), "2 cells"),
        ("{\"rows\": [1], \"cols\": [1], \"grid\": []}", (1, 1), "0 rows"),
    ] {
        match text.parse::<Puzzle>() {
            Err(Error::Syntax { line, column, reason, .. }) => {
                assert!(
                    (line, column) == place && reason.contains(cause),
                    "{text}\n{line}:{column} {reason}"
                );
            }
            other => panic!("{text}\n{other:?}"),
        }
    }
}

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    let over = Puzzle::MAX_SIDE + 1;
    for text in [
        format!("{over}x1:a"),
        "4000000000x4000000000:a".to_owned(),
        format!("p?tents/1/{over}/"),
        format!("0\n{}", "0 .\n".repeat(over)),
        format!("0\n{}", "0 .\n".repeat(100_000)),
        format!("{}\n0 .", "0 ".repeat(100_000)),
        json!({"rows": [0], "cols": vec![0; over], "grid": [".".repeat(over)]}).to_string(),
    ] {
        let message = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(message.ends_with(&format!(" {}", Puzzle::MAX_SIDE)), "{message}");
    }
    let long = " ".repeat(Puzzle::MAX_TEXT_BYTES + 1);
    assert!(matches!(long.parse::<Puzzle>(), Err(Error::LongText { .. })));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(rows in 1..60_usize, columns in 1..60_usize, tries in 0..13, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut puzzle = planted(rows, columns, 1_usize << tries, rng);
        puzzle.set_clue(Line::Row(0), Some(rng.usize(..256))).unwrap();
        assert_eq!(parse(&puzzle.to_tatham_id().unwrap()), puzzle);
        let share = rng.f32().sqrt();
        for line in lines(&puzzle).into_iter().filter(|_| rng.f32() < share) {
            puzzle.set_clue(line, None).unwrap();
        }
        assert_eq!(parse(&puzzle.to_puzz_link().unwrap()), puzzle);
        let played = marked(&puzzle, share, rng, |cell| cell.column % 3 == 0);
        assert_eq!(parse(&played.to_string()), played);
        assert_eq!(parse(&to_value(&played).unwrap().to_string()), played);
    }
}
