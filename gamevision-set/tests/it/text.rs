//! Text and JSON: the forms that are accepted, the errors, and seeded fuzzing.

use gamevision_set::{Card, Puzzle};
use proptest::prelude::*;

use crate::{seeded, tables};

const CLEAN: &str = "2 red striped oval\n1 purple open squiggle\n";
const JSON: &str = r#"{"cards":[{"number":2,"color":"red","shading":"striped","shape":"oval","corners":[[0.0,0.0],[9.5,0.0],[9.5,6.1],[0.0,6.1]]},{"number":1,"color":"purple","shading":"open","shape":"squiggle"}]}"#;

#[test]
fn text_as_people_type_it_gives_the_same_table() {
    for text in [
        "Two striped RED ovals, a hollow violet wave.",
        "a pair of red pills with stripes and one squiggle (purple, outline)",
        "\u{feff}Daily SET, 3 May\r\n\r\n2 red striped oval  \r\n1 purple empty squiggle\r\n",
        "number;colour;shading;shape\n2;red;striped;oval\n\"1\";\"purple\";\"open\";\"squiggle\"",
        "2\tred\tstriped\toval\t1\tpurple\topen\tsquiggle",
        "# mine\n1. 2x red shaded capsules\n2) single blue open squiggle",
        "- 2-red-striped-oval\r- 1_purple_open_squiggle",
        r#"["2 red striped oval", "1 purple open squiggle"]"#,
        "Card 1: 2 red striped ovals, card #2: purple open squiggle x1",
        "#1 2 red striped ovals\n#2: a purple open squiggle\n#3 green solid ovals",
        "a) 2 red striped ovals\nb) 1 purple open squiggle",
        "Cards:\n```text\n7 2 red striped ovals\n8 one purple open squiggle\n```",
        "|#|Number|Colour|Fill|Shape|\n|-|-|-|-|-|\n|1|2|red|striped|oval|\n|2|1|blue|open|wave|",
        "cards = [\n  (2, 'red', 'striped', 'oval'),\n  (1, 'purple', 'open', 'squiggle'),\n]",
        &format!("```json\n{JSON}\n```"),
        JSON,
        &format!("\u{feff} {{\"file\": \"a.png\", \"board\": {}}}\r\n", JSON.to_uppercase()),
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), CLEAN, "{text}");
    }
}

#[test]
fn a_title_is_skipped() {
    for title in ["2021", "3 May 2024", "3/1/2023", "Game 1", "2 sets to find", "1st deal", "#12"] {
        let table: Puzzle = format!("{title}\n{CLEAN}").parse().expect(title);
        assert_eq!(table.to_string(), CLEAN);
    }
}

#[test]
fn a_badly_named_first_card_is_not_taken_for_a_title() {
    for first in [
        "2 rde stirped ovlas",
        "gren soild dimond x2",
        "2 rote gestreifte Ovale",
        "1. 2RSO",
        "#1 2RSO",
        "Card 1: 2RSO",
        "GSD3, 1PES",
        "2 R S O",
        "1213",
        "0,1,2,1",
        "2 🔴🔴",
    ] {
        let message = format!("{first}\n{CLEAN}").parse::<Puzzle>().expect_err(first).to_string();
        assert!(message.starts_with("line 1:"), "{message}");
    }
}

#[test]
fn json_keeps_corners() {
    assert_eq!(serde_json::to_string(&JSON.parse::<Puzzle>().unwrap()).unwrap(), JSON);
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (text, expected) in [
        ("", "no cards"),
        ("1 red open oval\n\n2 rde open oval", "line 3: \"rde\""),
        ("2 rde strpied oval\n1 red open oval", "line 1: \"rde\""),
        ("4 red open ovals", "\"4\""),
        ("2 red ovals, 1 green open oval", "\"2 red ovals\" has no shading"),
        ("2RSO", "\"2RSO\""),
        ("Card 2: red open oval", "has no number"),
        ("1 blue open oval\n2 purple open ovals", "line 2: \"purple\" and \"blue\""),
        ("1 red open oval, 2 pink open ovals", "\"pink\" and \"red\""),
        ("a red oval", "has no shading"),
        ("red open\n2 ovals", "line 1: \"red open\" has no number"),
        ("1 red open oval, one empty red pill", "\"1 red open oval\" is both card 1 and card 2"),
        (&JSON.replace(":2", ":4"), "1, 2 or 3"),
        (&JSON.replace("red", "teal"), "teal"),
        (r#"{"cards": []}"#, "no cards"),
        (r#"{"grid": []}"#, "no `cards`"),
        (&" ".repeat(2 << 20), "limit"),
    ] {
        let message = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(CLEAN.parse::<Card>().unwrap_err().to_string().contains("2 cards"));
}

#[test]
fn damaged_text_is_refused_or_gives_a_table_that_prints_and_parses_again() {
    let mut rng = fastrand::Rng::with_seed(4);
    let pieces =
        ["{", "}", "\"", "\n", "\r", ",", "#", "İ", "\0", "a ", "s", "3.", "1e999", "red "];
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut text: Vec<char> = [CLEAN, JSON][rng.usize(..2)].chars().collect();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=text.len());
            let end = (start + rng.usize(..6)).min(text.len());
            text.splice(start..end, pieces[rng.usize(..pieces.len())].chars());
        }
        if let Ok(table) = String::from_iter(text).parse::<Puzzle>() {
            assert_eq!(table.to_string().parse::<Puzzle>().unwrap(), table);
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_table_survives_text_and_json(table in tables(81, 81)) {
        prop_assert_eq!(&table.to_string().parse::<Puzzle>().unwrap(), &table);
        let json = serde_json::to_string(&table).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Puzzle>(&json).unwrap(), &table);
    }
}
