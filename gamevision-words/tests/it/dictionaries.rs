//! Changing a dictionary, giving it tiers, and saving it.

use gamevision_words::{Commonness, Dictionary, Search};

use crate::{puzzle, words};

#[test]
fn words_are_added_to_english_and_taken_out() {
    let changed =
        Dictionary::english().with_words(["Zorp", "tit"]).unwrap().without_words(["cat"]).unwrap();
    let outcome = Search::new().with_dictionary(changed).run(&puzzle("ZORPCATITSHIT"));
    let found = ["ZORP", "TIT", "HIT", "CAT", "SHIT"].map(|word| words(&outcome).contains(&word));
    assert_eq!(found, [true, true, true, false, false]);
}

#[test]
fn a_column_of_frequencies_gives_tiers() {
    let files =
        ["word,count\nder,9600\nHund,350\nZwiebel,50", "Zwiebel 0.5\r\nder\t96\r\nHund 3.5\r\n"];
    for file in files {
        let dictionary: Dictionary = file.parse().unwrap();
        let tiers = ["der", "Hund", "Zwiebel", "word"].map(|word| dictionary.commonness(word));
        assert_eq!(
            tiers,
            [Some(Commonness::Common), Some(Commonness::Uncommon), Some(Commonness::Rare), None]
        );
    }
}

#[test]
fn a_saved_dictionary_loads_whole_and_any_damage_is_noticed() {
    let bytes = include_bytes!("../data/dictionary-1.bin");
    let loaded = Dictionary::from_bytes(bytes).unwrap();
    let tiers = ["кот", "ток", "año"].map(|word| loaded.commonness(word));
    assert_eq!(tiers, [Commonness::Common, Commonness::Uncommon, Commonness::Rare].map(Some));
    assert_eq!(
        words(&Search::new().with_dictionary(loaded.clone()).run(&puzzle("К?Т"))),
        ["КОТ", "ТОК"]
    );
    assert_eq!(Dictionary::from_bytes(&loaded.to_bytes()).unwrap().commonness("año"), tiers[2]);
    for at in 0..bytes.len() {
        let mut flipped = bytes.to_vec();
        flipped[at] ^= 4;
        assert!(
            Dictionary::from_bytes(&flipped).is_err()
                && Dictionary::from_bytes(&bytes[..at]).is_err()
        );
    }
}
