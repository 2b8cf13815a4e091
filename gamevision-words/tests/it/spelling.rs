//! Words that a grid spells otherwise than its list or its dictionary does.

use gamevision_words::Search;

use crate::{puzzle, words};

#[test]
fn a_letter_may_be_printed_plain_or_as_two() {
    for (grid, entry) in [
        ("FORET", "forêt"),
        ("ΟΔΟΣ", "οδός"),
        ("ЕЛКА", "ёлка"),
        ("NINO", "niño"),
        ("LODZ", "Łódź"),
        ("BAER", "Bär"),
        ("BAR", "Bär"),
        ("COEUR", "cœur"),
        ("BLAABAER", "blåbær"),
        ("LÖWE", "Loewe"),
        ("ŒUF", "oeuf"),
        ("ARBOL\nÑXXXX", "árbol"),
    ] {
        let listed = puzzle(grid).with_words([entry]).unwrap();
        let search = Search::new().with_dictionary(entry.parse().unwrap());
        for outcome in [listed.solve(), search.run(&puzzle(grid))] {
            assert_eq!(words(&outcome), [entry.to_uppercase()], "{grid}");
            assert_eq!(outcome.words()[0].cells().len(), listed.columns());
        }
    }
}

#[test]
fn a_dictionary_s_accents_count_where_the_grid_prints_them() {
    for (grid, dictionary, expected) in [
        ("BAR/ÖXX", "bär", &[][..]),
        ("NINO/ÑXXX", "niño", &[]),
        ("KAT/ŁXX", "kąt", &[]),
        ("КРАИ", "край", &[]),
        ("COTE", "côte\ncote\ncôté", &["COTE"]),
    ] {
        let outcome = Search::new().with_dictionary(dictionary.parse().unwrap()).run(&puzzle(grid));
        assert_eq!(words(&outcome), expected, "{grid}");
    }
}

#[test]
fn a_dotted_capital_i_loses_no_word() {
    for (grid, dictionary, expected) in [
        ("KEDİ/KIRX", "kedi\nİzmir\nkır\nkir", &["KEDİ", "KIR"][..]),
        ("KEDİ", "kedi\nİzmir", &["KEDI"]),
        ("BIRD", "bird\nİzmir", &["BIRD"]),
        ("KEDİ/KIRX", "KEDİ\nKİR", &["KEDİ"]),
    ] {
        let outcome = Search::new().with_dictionary(dictionary.parse().unwrap()).run(&puzzle(grid));
        assert_eq!(words(&outcome), expected, "{dictionary}");
    }
}
