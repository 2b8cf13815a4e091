//! Seeded damage to valid texts: whatever parses must solve, and must print as it parses.

use gamevision_words::{Budget, Dictionary, Puzzle, Search, parse_word_list};

const SEEDS: [&str; 4] = [
    "Animals\nB G Z\n[QU] ? .\nD É R\nrules: path\nwords: bar, 2. ice cream",
    "bgzn/paww/dwrx",
    "QuA\r\nßЖ\r\n",
    r#"{"board":{"grid":["QA","B?"],"tiles":[{"cell":[0,0],"text":"QU"}],"words":["qua"]}}"#,
];

const SPLINTERS: &str = "\n\r\t ,;|\"[]{}/#:?*.-09AuQßẞŉΐİǰᾷ\u{301}\u{345}\u{feff}\0कि한\u{1161}🙂";

fn damaged(rng: &mut fastrand::Rng) -> String {
    let splinters: Vec<_> = SPLINTERS.chars().collect();
    let mut text: Vec<_> = SEEDS[rng.usize(..SEEDS.len())].chars().collect();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=text.len());
        let end = (start + rng.usize(..3)).min(text.len());
        let count = rng.usize(..3);
        text.splice(start..end, (0..count).map(|_| splinters[rng.usize(..splinters.len())]));
    }
    text.into_iter().collect()
}

#[test]
fn damaged_puzzles_are_refused_or_survive_printing() {
    let (mut rng, mut parsed) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..40_000 {
        let text = damaged(&mut rng);
        let Ok(puzzle) = text.parse::<Puzzle>() else { continue };
        parsed += 1;
        assert!(!puzzle.solve_within(&Budget::steps(500)).to_string().is_empty());
        for printed in [puzzle.to_string(), serde_json::to_string(&puzzle).unwrap()] {
            assert_eq!(printed.parse().ok().as_ref(), Some(&puzzle), "{text:?} as {printed:?}");
        }
    }
    assert!(parsed > 1_000, "only {parsed} parsed");
}

#[test]
fn damaged_lists_are_refused_or_searchable() {
    let (mut rng, grid) = (fastrand::Rng::with_seed(2), crate::puzzle("B?\nÉQ"));
    for _ in 0..500 {
        let text = damaged(&mut rng);
        let (Ok(list), Ok(dictionary)) = (parse_word_list(&text), text.parse::<Dictionary>())
        else {
            continue;
        };
        let search = Search::new().with_dictionary(dictionary.without_accents()).with_all(true);
        assert!(search.run(&grid.clone().with_words(list).unwrap()).is_complete());
    }
}
