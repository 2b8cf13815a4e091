//! Grids and lists as people type and save them.

use gamevision_words::{Dictionary, Direction, Error, Puzzle, parse_word_list};

use crate::puzzle;

fn refusal(text: &str) -> String {
    text.parse::<Puzzle>().expect_err(text).to_string()
}

#[test]
fn separators_case_endings_and_titles_do_not_matter() {
    let rows = ["BGZN", "PAWW", "DWRX", "FRLK"];
    let clean = puzzle(&rows.join("/"));
    let titles = ["", "Animals", "ANIMALS", "Word search no. 3", "MY PUZZLE", "# x", "4x4", "4 4"];
    for title in titles.into_iter().chain(["sep=;", "Pets,,,", "Puzzle 1:", "Cats/Dogs"]) {
        for separator in ["", " ", "  ", "\t", ",", ", ", ";", " | ", "\",\""] {
            for ending in ["\n", "\r\n", "\r", " \n\n", ",,\n"] {
                let spread = |row: &str| row.chars().map(String::from).collect::<Vec<_>>();
                let grid = rows.map(|row| spread(row).join(separator) + ending).concat();
                for grid in [grid.to_lowercase(), grid] {
                    let text = format!("\u{feff}{title}{ending}{grid}");
                    assert_eq!(puzzle(&text), clean, "{text:?}");
                }
            }
        }
    }
}

#[test]
fn a_first_row_that_only_resembles_a_title_is_kept() {
    for text in
        ["CATS\nABCD\nEFGH", "Bgzn\nabcd\nefgh", "Cats\nDogs\nBird", "QU TH A\nB C D\nE F G"]
    {
        assert_eq!(puzzle(text).rows(), 3, "{text:?}");
    }
}

#[test]
fn a_long_tile_has_several_spellings() {
    let clean = Puzzle::from_rows([["QU", "A"], ["B", "?"]]).unwrap();
    for text in ["Qu A\nB ?", "[qu]a\nb*", "QuA\nB?", "QU,A\nB,?"] {
        assert_eq!(puzzle(text), clean, "{text:?}");
    }
    let json =
        r#"{"grid":["QA","B?"],"tiles":[{"cell":[0,0],"text":"QU"}],"rules":"line","words":[]}"#;
    assert_eq!(serde_json::to_string(&clean).unwrap(), json);
}

#[test]
fn a_ragged_row_is_named_wherever_it_is() {
    for wrong in ["CAT", "CATCH", "C A T"] {
        for row in 0..4 {
            let mut rows = ["ABCD"; 4];
            rows[row] = wrong;
            let message = refusal(&rows.join("\n"));
            assert!(message.contains(&format!("row {} has", row + 1)), "{message}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("", "no letters"),
        ("..\n..", "no letters"),
        ("AB\nC0", "row 2, column 2 holds \"0\""),
        ("A!CD\nEFGH", "row 1, column 2 holds \"!\""),
        ("XQZ\nABCD\nEFGH", "start it with `#`"),
        ("ABCD\nEFGH\n\nCAT", "put `words:` before them"),
        ("rules: bent\nAB", "expected line or path"),
        (r#"{"board": {"cards": []}}"#, "missing field `grid`"),
        (r#"{"grid": ["AB"], "tiles": [{"cell": [1, 0], "text": "QU"}]}"#, "outside the grid"),
        (&"A".repeat(Puzzle::MAX_SIDE + 1), "too many columns"),
        (&"A\n".repeat(Puzzle::MAX_SIDE + 1), "too many rows"),
        (&format!("A\nwords: {}", "long ".repeat(40)), "too long"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn lists_are_read_however_they_are_kept() {
    for list in [
        "ice cream\npie",
        "\u{feff}Desserts:\r\n\r\n1. Ice-Cream \r\n2) PIE (3)\r\npie",
        "\"ice cream\";\"pie\";;",
        "# sweet\n- icecream\t* pie",
    ] {
        let listed = puzzle("A").with_words(parse_word_list(list).unwrap()).unwrap();
        assert_eq!(listed.words(), ["ICECREAM", "PIE"], "{list:?}");
        assert_eq!(puzzle(&format!("A\nWords:\n{list}")), listed);
    }
    assert!(matches!(parse_word_list("# none\n"), Err(Error::NoWords)));
    assert!(matches!("12\n".parse::<Dictionary>(), Err(Error::NoWords)));
}

#[test]
fn directions_parse_from_their_names_and_compass_points() {
    for direction in Direction::ALL {
        assert_eq!(direction.to_string().parse::<Direction>().unwrap(), direction);
    }
    assert_eq!("SE".parse::<Direction>().unwrap(), Direction::DownRight);
}
