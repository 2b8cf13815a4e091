//! Lists and dictionaries that hold more than their words.

use gamevision_words::{Dictionary, Search, parse_word_list};

use crate::{puzzle, words};

const GRID: &str = "CATSQ\nOXENW\nWOLFZ\nTHEJK\nPETQV";

fn found_with(dictionary: &str) -> Vec<String> {
    let outcome = Search::new().with_dictionary(dictionary.parse().unwrap()).run(&puzzle(GRID));
    let mut found: Vec<_> = words(&outcome).into_iter().map(str::to_owned).collect();
    found.sort();
    found
}

#[test]
fn definitions_are_no_part_of_a_dictionary_or_a_list() {
    for text in [
        "CAT the usual pet [n CATS]\nOXEN <ox=n> [n]\nWOLF to eat fast [v WOLFED, WOLFING]",
        "CAT A pet.\nOXEN Cattle\nWOLF The wild dog",
        "cat\tthe usual pet\noxen\tcattle\nwolf\ta wild dog, no pet",
        "cat: pet\noxen: cattle\nwolf: no pet",
        "Animals:\n1. cat - the usual pet\n2. oxen\n3. wolf – a wild dog; no pet",
        "cat (pet)\noxen (plural; see ox)\nwolf",
        "cat,\"a pet, the usual one\"\noxen,cattle\nwolf,a dog that is wild",
        "CAT pet\nOXEN cattle\nWOLF canine",
        "CAT\tpet\nOXEN\tcattle\nWOLF\tcanine",
        "CAT\u{a0}the\u{a0}pet\nOXEN\u{a0}cattle\nWOLF\u{a0}canine",
        "cat\u{a0}– pet\noxen -- cattle\nwolf—canine",
        "cat\tn.\tpet\noxen\tn.\tcattle\nwolf\tv.\tgobble",
        "cat = a small pet\noxen = two of a kind\nwolf = no pet",
    ] {
        assert_eq!(found_with(text), ["CAT", "OXEN", "WOLF"], "{text}");
        let listed = puzzle(GRID).with_words(parse_word_list(text).unwrap()).unwrap();
        assert_eq!(listed.words(), ["CAT", "OXEN", "WOLF"], "{text}");
    }
}

#[test]
fn a_dictionary_is_read_however_it_is_kept() {
    for text in [
        "3\ncat/S. po:nom is:pet\noxen po:nom\nwolf/the\tpet",
        "cat/SM\noxen po:nom\nwolf/M",
        "cat the usual pet\noxen cattle\nwolf a wild dog",
        "cat n. pet\noxen n. cattle\nwolf v. gobble",
        "cat # the pet\noxen\nwolf",
        "cat 5310\noxen\t12\nwolf,408",
        "cat/oxen/wolf",
        "cat / oxen\nwolf",
        "cat oxen wolf",
        "Pets: cat\nOthers: oxen, wolf",
        "['cat', 'oxen', 'wolf']",
        "cat (1), oxen (2), wolf (3)",
    ] {
        assert_eq!(found_with(text), ["CAT", "OXEN", "WOLF"], "{text}");
    }
    let phrases: Dictionary = "ice cream\ncup of tea\ncat\nwolf\noxen".parse().unwrap();
    assert!(["icecream", "cupoftea"].iter().all(|entry| phrases.commonness(entry).is_some()));
    let unclear = "cat small pet\nwolf wild dog".parse::<Dictionary>().unwrap_err().to_string();
    assert!(unclear.contains("line 1"), "{unclear}");
}

#[test]
fn words_may_stand_between_slashes_or_the_commas_of_any_script() {
    for separator in ["，", "、", "；", "／", "/", " / ", "\u{3000}", "، "] {
        let list = ["中国", "北京", "你好"].join(separator);
        for heading in ["words: ", "Words："] {
            let listed = puzzle(&format!("中国人\n北京大\n你好世\n{heading}{list}"));
            assert_eq!(listed.words(), ["中国", "北京", "你好"], "{heading}{list}");
        }
    }
    assert_eq!(puzzle("中，国\n北，京"), puzzle("中国\n北京"));
}

#[test]
fn notes_and_an_answer_key_below_a_list_are_no_part_of_it() {
    for below in [
        "* They run E, and S.\n\nAnswer Key: CATS E @ (1, 1), WOLF E @ (1, 3)",
        "Words can go in any direction\nGood luck!",
        "Note: no diagonals\nTip: start with the long ones.\n© www.example.org",
        "ANSWER KEY\nCATS right\nWOLF right",
        "\nSolution\nCATS.\n.....\nWOLF.",
        "## Answers\n- CATS: row 1, across",
    ] {
        let list = format!("CATS\nWOLF\n{below}");
        for heading in ["Find these words:\n", "\n"] {
            let text = format!("{GRID}\n{heading}{list}");
            assert_eq!(puzzle(&text).words(), ["CATS", "WOLF"], "{text}");
        }
        assert_eq!(parse_word_list(&list).unwrap(), ["CATS", "WOLF"], "{list}");
    }
    let text = format!("{GRID}\n\nInstructions:\nCircle them all.\n\nWords:\ncats\nwolf");
    assert_eq!(puzzle(&text).words(), ["CATS", "WOLF"]);
    assert_eq!(
        parse_word_list("map\nDirections: north, south").unwrap(),
        ["map", "north", "south"]
    );
    let list =
        ["lock", "key", "answer", "Solution", "Cup of tea", "St. John", "A bird in the hand"];
    assert_eq!(parse_word_list(&list.join("\n")).unwrap(), list);
}
