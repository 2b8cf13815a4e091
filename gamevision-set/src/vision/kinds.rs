//! Sorts a table's inks, its fills or its shapes into three kinds, by names and likeness together.
//!
//! A kind's [`Embedding`] lies about the anchor of its standard value, and its cards measure it. So each
//! way to sort the cards has an exact probability, and a beam search finds the likely ways.

use gamevision_core::network::{Embedding, softmax};
use gamevision_core::statistics::sort_by_number;

/// As in `xtask/train/heads.py`.
const ANCHORS: [[f32; 3]; 3] = [[4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]];
/// The beam holds at most so many ways, and none whose log probability is this far behind.
const BEAM_WIDTH: usize = 256;
const BEAM_DEPTH: f32 = 20.0;
const RENAMINGS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]];

/// The probability that two cards are of one kind.
pub(super) fn sameness(one: &Embedding, other: &Embedding) -> f32 {
    let Sortings(ways) = Sortings::new(&[*one, *other]);
    ways.iter().filter(|(values, _)| values[0] == values[1]).map(|(_, chance)| chance).sum()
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
        sort_by_number(&mut order, |&index| cards[index].vagueness());
        let kinds = ANCHORS.map(|anchor| Embedding::unseen(&anchor));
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
        let mean = |at: usize| if at == axis { far } else { 0.0 };
        Embedding::new(&std::array::from_fn(|at| {
            if at < Embedding::OUTPUTS / 2 { mean(at) } else { 2.3 }
        }))
    }

    #[test]
    fn standard_looks_get_their_own_values() {
        let sortings = Sortings::new(&[card(2, 4.0), card(0, 3.8), card(2, 3.7)]);
        assert_eq!(sortings.best(), [2, 0, 2]);
        assert!(sortings.marginals(false)[1][0] > 0.99);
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
