//! Finds the likeliest chains of characters that cover a line's slices, by dynamic programming.

use std::ops::Range;

use super::slices::Sliced;
use crate::geometry::Rect;
use crate::ocr::Guess;

/// The odds of a cut through ink, beside a gap: an m is likelier than an r and an n that touch.
const CUT: f64 = 0.1;
/// The odds that a stack too low for a character is indeed none.
const SKIP_SMALL: f64 = 0.5;
/// The least odds of any run, so that an icon stays in the line as a character that is none.
const LEAST: f64 = 1e-4;
/// How many texts are kept.
const KEPT: usize = 8;

/// Some slices in a row, read as one character.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) span: Range<usize>,
    pub(super) bounds: Rect,
    pub(super) guess: Guess,
}

/// One link of a chain: a run, or slices that are skipped.
struct Link {
    span: Range<usize>,
    run: Option<usize>,
    odds: f64,
}

/// Every link, in the order of their ends.
fn links(line: &Sliced, runs: &[Run]) -> Vec<Link> {
    let read = runs.iter().enumerate().map(|(index, run)| {
        let cut = if line.is_cut(run.span.start) { CUT } else { 1.0 };
        let odds = cut * f64::from(1.0 - run.guess.no_character()).max(LEAST);
        Link { span: run.span.clone(), run: Some(index), odds }
    });
    let skipped = line.stack_spans().map(|span| {
        let odds = if line.is_small(span.clone()) {
            SKIP_SMALL
        } else {
            LEAST.powi(span.len() as i32 + 1)
        };
        Link { span, run: None, odds: odds.max(f64::MIN_POSITIVE) }
    });
    let mut links: Vec<Link> = read.chain(skipped).collect();
    links.sort_by_key(|link| link.span.end);
    links
}

/// The runs of the likeliest chain, from left to right.
pub(super) fn likeliest(line: &Sliced, runs: &[Run]) -> Vec<usize> {
    let links = links(line, runs);
    let mut best: Vec<(f64, Option<&Link>)> = vec![(f64::NEG_INFINITY, None); line.len() + 1];
    best[0].0 = 0.0;
    for link in &links {
        let score = best[link.span.start].0 + link.odds.ln();
        if score > best[link.span.end].0 {
            best[link.span.end] = (score, Some(link));
        }
    }
    let backwards = std::iter::successors(best[line.len()].1, |link| best[link.span.start].1);
    let mut chosen: Vec<usize> = backwards.filter_map(|link| link.run).collect();
    chosen.reverse();
    chosen
}

/// The likeliest texts over all chains, with their probabilities.
pub(super) fn texts(line: &Sliced, runs: &[Run]) -> Vec<(String, f32)> {
    // Up to each slice: the likeliest texts, and the odds of all texts.
    let mut texts: Vec<Vec<(String, f64)>> = vec![Vec::new(); line.len() + 1];
    let mut totals = vec![0.0; line.len() + 1];
    (texts[0], totals[0]) = (vec![(String::new(), 1.0)], 1.0);
    for Link { span, run, odds } in links(line, runs) {
        totals[span.end] += totals[span.start] * odds;
        let endings: Vec<(Option<char>, f64)> = match run {
            Some(run) => (runs[run].guess.alternatives().iter().take(KEPT))
                .map(|&(character, probability)| (Some(character), odds * f64::from(probability)))
                .collect(),
            None => vec![(None, odds)],
        };
        let (before, after) = texts.split_at_mut(span.end);
        extend(&before[span.start], &endings, &mut after[0]);
    }
    let total = totals[line.len()];
    let whole = texts
        .pop()
        .unwrap_or_default()
        .into_iter()
        .filter(|(text, odds)| !text.is_empty() && *odds > 0.0);
    whole.map(|(text, odds)| (text, (odds / total) as f32)).collect()
}

/// Adds to `texts` each of `starts` with each of `endings`, keeping the likeliest. All are ranked.
fn extend(
    starts: &[(String, f64)],
    endings: &[(Option<char>, f64)],
    texts: &mut Vec<(String, f64)>,
) {
    for (start, start_odds) in starts {
        for &(ending, ending_odds) in endings {
            let odds = start_odds * ending_odds;
            if texts.get(KEPT - 1).is_some_and(|last| odds <= last.1) {
                break;
            }
            let mut text = start.clone();
            text.extend(ending);
            match texts.iter_mut().find(|other| other.0 == text) {
                Some(same) => same.1 += odds,
                None => texts.push((text, odds)),
            }
            texts.sort_by(|a, b| b.1.total_cmp(&a.1));
            texts.truncate(KEPT);
        }
    }
}
