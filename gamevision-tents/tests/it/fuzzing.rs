//! Seeded damage to every text form. Nothing may panic, and what still parses must be a sound board.

use fastrand::Rng;
use gamevision_tents::{Budget, Error, Puzzle};

use crate::boards::{parse, planted};

const SCRAPS: &[&str] = &[
    "0",
    "9",
    "128",
    "255",
    "4294967296",
    "18446744073709551615",
    "-",
    "?",
    ".",
    "T",
    "a",
    "_",
    "z",
    "x",
    ",",
    ";",
    "\t",
    " ",
    "\n",
    "\r",
    "\"",
    "#",
    ":",
    "/",
    "{",
    "}",
    "[",
    "]",
    "null",
    "%2c",
    "é",
    "🌲",
    "\u{feff}",
    "\0",
    "?tents/",
    "tents.html#",
    "3x3:",
];

fn damage(text: &mut Vec<char>, rng: &mut Rng) {
    let start = rng.usize(..=text.len());
    let end = text.len().min(start + [0, 1, 1, 8, 1000][rng.usize(..5)]);
    let patch: Vec<_> = match rng.u8(..4) {
        0 => Vec::new(),
        1 => text[start..end].repeat(2),
        _ => SCRAPS[rng.usize(..SCRAPS.len())].chars().collect(),
    };
    text.splice(start..end, patch);
}

fn forms(puzzle: &Puzzle) -> [String; 6] {
    [
        puzzle.to_string(),
        puzzle.to_string().replace(' ', ",").replace('.', ""),
        puzzle.to_tatham_id().unwrap(),
        puzzle.to_puzz_link().unwrap(),
        serde_json::to_string(puzzle).unwrap(),
        serde_json::to_string_pretty(&serde_json::json!({"board": puzzle})).unwrap(),
    ]
}

#[test]
fn damaged_text_is_a_board_or_an_error_with_a_real_place() {
    let rng = &mut Rng::with_seed(1);
    let (mut boards, mut errors) = (0, 0);
    for _ in 0..8000 {
        for form in forms(&planted(rng.usize(1..7), rng.usize(1..7), 12, rng)) {
            let mut symbols: Vec<_> = form.chars().collect();
            (0..rng.u8(1..4)).for_each(|_| damage(&mut symbols, rng));
            let text = String::from_iter(symbols);
            match text.parse::<Puzzle>() {
                Ok(puzzle) => {
                    boards += 1;
                    assert_eq!(parse(&puzzle.to_string()), puzzle, "{text:?}");
                    let explanation = puzzle.explain_within(&Budget::steps(100_000));
                    if let Some(solution) = explanation.outcome().solution() {
                        assert_eq!(puzzle.verify(solution.tents()), Ok(()), "{text:?}");
                    }
                }
                Err(Error::Syntax { line, column, .. }) => {
                    errors += 1;
                    let text = text.replace("\r\n", "\n");
                    let shown = text.split(['\n', '\r']).nth(line - 1).expect(&text);
                    assert!((1..=shown.chars().count() + 1).contains(&column), "{text:?}");
                }
                Err(error) => assert!(matches!(error, Error::Size { .. }), "{text:?}"),
            }
        }
    }
    assert!(boards > 2000 && errors > 2000, "{boards} boards, {errors} errors");
}

#[test]
fn a_cut_off_url_or_json_text_is_never_a_board() {
    let [.., url, bare, report] = forms(&planted(6, 7, 30, &mut Rng::with_seed(2)));
    for form in [url, bare, report] {
        assert!((0..form.len()).all(|length| form[..length].parse::<Puzzle>().is_err()), "{form}");
    }
}
