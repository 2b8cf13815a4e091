//! Grids and lists as people type and save them.

use gamevision_words::{Dictionary, Direction, Error, Puzzle, Rules, parse_word_list};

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
fn a_pasted_grid_is_read_without_what_stands_around_it() {
    let clean = puzzle("BGZN/PAWW/DWRX");
    for text in [
        "bgzn paww dwrx",
        "Today's board\nbgzn, paww, dwrx",
        "b g z n; p a w w; d w r x",
        "grid: BGZN/PAWW/DWRX",
        "Animals\n```text\nBGZN\nPAWW\nDWRX\n```",
        "```json\n{\"grid\": [\"BGZN\", \"PAWW\", \"DWRX\"]}\n```",
        "| **B** | G | Z | N |\n|:-:|---|---|---|\n| P | A | W | W |\n| D | W | R | X |",
        "┌─┬─┬─┬─┐\n│B│G│Z│N│\n├─┼─┼─┼─┤\n│P│A│W│W│\n│D│W│R│X│\n└─┴─┴─┴─┘",
        "Animals\n  1 2 3 4\n1 B G Z N 1\n2 P A W W 2\n3 D W R X 3\n  1 2 3 4",
        " 0123\n0BGZN\n1PAWW\n2DWRX",
        ",A,B,C,D\n1,B,G,Z,N\n2,P,A,W,W\n3,D,W,R,X",
        "  1 2 3 4\nA B G Z N\nB P A W W\nC D W R X",
        "Row 1: BGZN\nRow 2: PAWW\nRow 3: DWRX",
        "1. B G Z N\n2. P A W W\n3. D W R X",
        "[['B', 'G', 'Z', 'N'], ['P', 'A', 'W', 'W'], ['D', 'W', 'R', 'X']]",
        "grid = [\n    [B, G, Z, N],\n    [P, A, W, W],\n    [D, W, R, X],\n]",
        "['BGZN', 'PAWW', 'DWRX']",
        "board = [\"BGZN\",\n \"PAWW\",\n \"DWRX\"]",
        "BGZN\nPAWW\n\nDWRX",
    ] {
        assert_eq!(puzzle(text), clean, "{text}");
    }
}

#[test]
fn letters_on_one_line_are_a_square_for_paths() {
    let parse = |text| Puzzle::parse_with_rules(text, Rules::Path).unwrap();
    assert_eq!(parse("abcdefghi"), parse("abc/def/ghi"));
    assert_eq!(parse("abcdefghqu"), parse("abc/def/gh[qu]"));
    let row = puzzle("abcdefghi").with_rules(Rules::Path);
    assert_eq!((row.rows(), &puzzle(&row.to_string())), (1, &row));
}

#[test]
fn a_list_is_told_from_the_grid_and_parted_into_its_words() {
    for grid in ["C A T S\nO X E N\nW O L F\nQ J Z V", "CATS\nOXEN\nWOLF\nQJZV"] {
        let clean = puzzle(grid).with_words(["cats", "wolf", "oxen"]).unwrap();
        for list in [
            "words: cats wolf oxen",
            "words = ['cats', 'wolf', 'oxen']",
            "Words:\nCATS      WOLF\nOXEN",
            "Word list\n#1 cats\n#2 wolf\n#3 oxen",
            "## Words\n- cats\n- wolf\n- oxen",
            "Can you find these animals:\n| cats | wolf |\n|---|---|\n| oxen | |",
            "\nCATS\nWOLF\nOXEN",
            "\nCATS WOLF OXEN",
            "\ncats, wolf, oxen",
            "\n1. cats 2. wolf\n3. oxen",
        ] {
            assert_eq!(puzzle(&format!("{grid}\n{list}")), clean, "{grid}\n{list}");
        }
        for above in ["Find: cats, wolf, oxen", "Animals\nwords: cats wolf oxen\n"] {
            assert_eq!(puzzle(&format!("{above}\n{grid}")), clean, "{above}\n{grid}");
        }
        assert_eq!(puzzle(&format!("Words: animals\n{grid}")), puzzle(grid));
    }
    assert_eq!(puzzle("aseost\nwords: tea\nsea\nate").words(), ["TEA", "SEA", "ATE"]);
    let phrases = puzzle("REDFOX\nTEAPOT\nwords: red fox, ice cream, tea");
    assert_eq!(phrases.words(), ["REDFOX", "ICECREAM", "TEA"]);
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
        ("A B C\nD E F\n\nCAT\nDOG", "line 4: are these rows, or words"),
        ("XQZ\nJKV\n\nCAT\nDOG", "line 4: are these rows, or words"),
        ("tops eart nil gdem", "row 3 has 3 cells"),
        ("1 CAT\n2 DOG\n4 OWL", "holds \"1\""),
        ("rules: bent\nAB", "expected line, path, any, cover or falling"),
        (r#"{"board": {"cards": []}}"#, "missing field `grid`"),
        (r#"{"grid": ["AB"], "tiles": [{"cell": [1, 0], "text": "QU"}]}"#, "outside the grid"),
        (&"A".repeat(Puzzle::MAX_SIDE + 1), "too many columns"),
        (&"A\n".repeat(Puzzle::MAX_SIDE + 1), "too many rows"),
        (&format!("A\nwords: {}", "long-".repeat(40)), "too long"),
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
