//! Sorts a table's inks, its fills or its shapes into three kinds, by names and likeness together.
//!
//! The network gives each card an embedding, and says how precise that is. A kind has an embedding
//! of its own, which its cards measure, and which lies about the anchor of its standard value. All
//! of that is Gaussian, so each way to sort the cards has an exact probability, and the network was
//! trained on just that (after Silnova and others, "Probabilistic embeddings for speaker
//! diarization", 2020). A beam search finds the likely ways.

use gamevision_core::nalgebra::SVector;
use gamevision_core::network::softmax;
use gamevision_core::statistics::sort_by_number;

pub(super) const AXES: usize = 12;
/// As in `xtask/train/heads.py`: how far each value's anchor lies along its own axis, and the
/// largest logarithm of a precision.
const ANCHOR: f32 = 4.0;
const MOST_LOG_PRECISION: f32 = 8.0;
/// The beam holds at most so many ways, and none whose log probability is this far behind.
const BEAM_WIDTH: usize = 256;
const BEAM_DEPTH: f32 = 20.0;
const RENAMINGS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]];

type Axes = SVector<f32, AXES>;

/// A Gaussian belief about what a kind looks like.
#[derive(Clone, Copy, Debug)]
pub(super) struct Embedding {
    mean: Axes,
    variance: Axes,
}

impl Embedding {
    /// From the network's means, and the logarithms of their precisions.
    pub(super) fn new(outputs: &[f32]) -> Self {
        let variance = |log: f32| (-log.clamp(-MOST_LOG_PRECISION, MOST_LOG_PRECISION)).exp();
        let [mean, log_precision] =
            [0, AXES].map(|at| Axes::from_row_slice(&outputs[at..][..AXES]));
        Self { mean, variance: log_precision.map(variance) }
    }

    /// The probability that two cards are of one kind.
    pub(super) fn sameness(&self, other: &Self) -> f32 {
        let ways = Sortings::new(&[*self, *other]).0;
        ways.iter().filter(|(values, _)| values[0] == values[1]).map(|(_, chance)| chance).sum()
    }

    /// What is known of a value's kind before any card is seen.
    fn anchor(value: usize) -> Self {
        Self { mean: Axes::ith(value, ANCHOR), variance: Axes::repeat(1.0) }
    }

    /// The log likelihood of a card, if it is of this kind.
    fn log_likelihood(&self, card: &Self) -> f32 {
        let (error, variance) = (card.mean - self.mean, self.variance + card.variance);
        let volume = variance.cast::<f64>().product().ln() as f32;
        -(error.component_div(&variance).dot(&error) + volume) / 2.0
    }

    /// What is known of this kind once a card is of it.
    fn joined_by(&self, card: &Self) -> Self {
        let gain = self.variance.component_div(&(self.variance + card.variance));
        let mean = self.mean + gain.component_mul(&(card.mean - self.mean));
        Self { mean, variance: gain.component_mul(&card.variance) }
    }
}

/// A way to sort some of the cards.
#[derive(Clone)]
struct Partial {
    kinds: [Embedding; 3],
    values: Vec<usize>,
    log_probability: f32,
}

/// The likely ways to give each card a value, with their probabilities, the likeliest first.
pub(super) struct Sortings(Vec<(Vec<usize>, f32)>);

impl Sortings {
    pub(super) fn new(cards: &[Embedding]) -> Self {
        // The clearest cards go first, so that the beam drops nothing on a vague one's word.
        let mut order: Vec<usize> = (0..cards.len()).collect();
        sort_by_number(&mut order, |&index| cards[index].variance.map(f32::ln).sum());
        let kinds = [0, 1, 2].map(Embedding::anchor);
        let mut beam = vec![Partial { kinds, values: vec![0; cards.len()], log_probability: 0.0 }];
        for index in order {
            let card = &cards[index];
            let step = |way: &Partial, value: usize| {
                way.log_probability + way.kinds[value].log_likelihood(card)
            };
            let mut steps: Vec<_> = beam
                .iter()
                .flat_map(|way| [0, 1, 2].map(|value| (step(way, value), way, value)))
                .collect();
            sort_by_number(&mut steps, |step| -step.0);
            let kept =
                steps.iter().take(BEAM_WIDTH).filter(|step| steps[0].0 - step.0 <= BEAM_DEPTH);
            let take = |&(log_probability, way, value): &(f32, &Partial, usize)| {
                let mut way = Partial { log_probability, ..way.clone() };
                (way.kinds[value], way.values[index]) = (way.kinds[value].joined_by(card), value);
                way
            };
            beam = kept.map(take).collect();
        }
        let mut chances: Vec<f32> = beam.iter().map(|way| way.log_probability).collect();
        softmax(&mut chances);
        Self(beam.into_iter().map(|way| way.values).zip(chances).collect())
    }

    /// Each card's value in the likeliest way.
    pub(super) fn best(&self) -> &[usize] {
        &self.0[0].0
    }

    /// The log of how much likelier a card's look is among the other `cards` than in just any deck.
    pub(super) fn belonging(&self, cards: &[Embedding], own: usize) -> f32 {
        let anchors = [0, 1, 2].map(Embedding::anchor);
        let mut kinds = anchors;
        for (index, &value) in self.best().iter().enumerate().filter(|other| other.0 != own) {
            kinds[value] = kinds[value].joined_by(&cards[index]);
        }
        let [among_them, anywhere] = [kinds, anchors].map(|kinds| {
            kinds.iter().map(|kind| f64::from(kind.log_likelihood(&cards[own])).exp()).sum::<f64>()
        });
        (among_them / anywhere).ln() as f32
    }

    /// Each card's probability of each value. Where names are arbitrary, ways that differ only in
    /// them count as one.
    pub(super) fn marginals(&self, are_names_arbitrary: bool) -> Vec<[f32; 3]> {
        let renamings = if are_names_arbitrary { &RENAMINGS[..] } else { &RENAMINGS[..1] };
        let mut marginals = vec![[0.0; 3]; self.best().len()];
        for (values, chance) in &self.0 {
            let changes = |to: &&[usize; 3]| {
                values.iter().zip(self.best()).filter(|&(&own, &best)| to[own] != best).count()
            };
            let to = renamings.iter().min_by_key(changes).unwrap_or(&RENAMINGS[0]);
            marginals.iter_mut().zip(values).for_each(|(card, &value)| card[to[value]] += chance);
        }
        marginals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(axis: usize, far: f32) -> Embedding {
        Embedding { mean: Axes::ith(axis, far), variance: Axes::repeat(0.1) }
    }

    #[test]
    fn standard_looks_get_their_own_values() {
        let sortings = Sortings::new(&[card(2, 4.0), card(0, 3.8), card(2, 3.7)]);
        assert_eq!(sortings.best(), [2, 0, 2]);
        assert!(sortings.marginals(false)[1][0] > 0.99);
    }

    #[test]
    fn a_fourth_look_does_not_belong() {
        let cards = [0, 1, 2, 0, 1, 2, 0, 1, 2, 7].map(|axis| card(axis, 4.0));
        let sortings = Sortings::new(&cards);
        assert!(sortings.belonging(&cards, 0) > 0.0 && sortings.belonging(&cards, 9) < -10.0);
    }

    #[test]
    fn unknown_looks_are_sorted_surely_though_their_names_are_a_toss() {
        let sortings = Sortings::new(&[5, 6, 7, 5, 6, 7].map(|axis| card(axis, 3.0)));
        let best = sortings.best();
        assert!(
            best[..3] == best[3..]
                && best[0] != best[1]
                && best[1] != best[2]
                && best[0] != best[2]
        );
        assert!(sortings.marginals(true)[0][best[0]] > 0.99);
        assert!((sortings.marginals(false)[0][best[0]] - 1.0 / 3.0).abs() < 0.01);
    }
}
