//! Measures and calibrates a network on families that it never saw.

use std::ops::Range;

use crate::examples::Example;
use crate::network::{Network, Scores, softmax};
use crate::subjects::MARK;

const ALPHABETS: [(&str, Range<usize>); 3] =
    [("digits", 0..10), ("upper case", 10..36), ("lower case", 36..MARK)];
/// The edges of the bands of confidence in which it is compared with accuracy.
const BANDS: [f32; 7] = [0.0, 0.5, 0.7, 0.9, 0.99, 0.999, 1.01];

/// An example's true class, and what the network made of it.
pub(crate) struct Trial {
    class: usize,
    scores: Scores,
}

pub(crate) fn trials(network: &mut Network, examples: &[Example]) -> Vec<Trial> {
    let scores = examples.chunks(crate::BATCH).flat_map(|batch| network.scores(batch));
    scores.zip(examples).map(|(scores, example)| Trial { class: example.class, scores }).collect()
}

/// The factor on the scores that makes the true classes likeliest (temperature scaling).
pub(crate) fn best_sharpness(trials: &[Trial]) -> f32 {
    let loss = |sharpness: f32| {
        -trials.iter().map(|trial| softmax(&trial.scores, sharpness)[trial.class].ln()).sum::<f32>()
    };
    let tried =
        (35..65).map(|step| step as f32 / 50.0).map(|sharpness| (loss(sharpness), sharpness));
    tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |best| best.1)
}

/// The share read right in each alphabet, when the alphabet is known.
pub(crate) fn accuracies(trials: &[Trial]) -> String {
    let each = ALPHABETS.map(|(name, alphabet)| {
        format!("{name} {:.2}%", percent(readings(trials, alphabet).map(|(_, is_right)| is_right)))
    });
    each.join(", ")
}

/// Prints how well characters are told from other things, and whether confidences come true.
pub(crate) fn print_reliability(trials: &[Trial]) {
    let refusals = |is_character: bool| {
        let of_kind = trials.iter().filter(move |trial| (trial.class < MARK) == is_character);
        percent(of_kind.map(|trial| softmax(&trial.scores, 1.0)[MARK..].iter().sum::<f32>() > 0.5))
    };
    println!(
        "called no character: {:.2}% of characters, {:.2}% of other things",
        refusals(true),
        refusals(false)
    );
    let all: Vec<_> =
        ALPHABETS.into_iter().flat_map(|(_, alphabet)| readings(trials, alphabet)).collect();
    let mut error = 0.0;
    for band in BANDS.windows(2) {
        let within: Vec<_> =
            all.iter().filter(|reading| (band[0]..band[1]).contains(&reading.0)).collect();
        let total: f64 = within.iter().map(|reading| f64::from(reading.0)).sum();
        let claimed = 100.0 * total / within.len().max(1) as f64;
        let right = percent(within.iter().map(|reading| reading.1));
        error += (claimed - right).abs() * within.len() as f64 / all.len() as f64;
        println!(
            "confidence from {:<5}: {:>6} glyphs, {claimed:.2}% claimed, {right:.2}% right",
            band[0],
            within.len()
        );
    }
    println!("expected calibration error: {error:.2}%");
}

/// For each character of `alphabet`, the confidence of the best guess in it, and whether that is right.
fn readings(trials: &[Trial], alphabet: Range<usize>) -> impl Iterator<Item = (f32, bool)> {
    trials.iter().filter_map(move |trial| {
        let truth = alphabet.clone().position(|class| class == trial.class)?;
        let odds = &softmax(&trial.scores, 1.0)[alphabet.clone()];
        let best = odds.iter().copied().fold(0.0, f32::max);
        Some((best / odds.iter().sum::<f32>(), odds[truth] == best))
    })
}

fn percent(outcomes: impl Iterator<Item = bool>) -> f64 {
    let (hits, all) =
        outcomes.fold((0_u32, 0_u32), |(hits, all), hit| (hits + u32::from(hit), all + 1));
    100.0 * f64::from(hits) / f64::from(all.max(1))
}
