//! Sorts the table's inks, fills or shapes into at most three kinds, by comparing them.
//!
//! A labelling gives each card one of the three values. It is likely if cards of one value have
//! close descriptors, and if the network would give them that value. The network can't name what
//! it has never seen, so a whole kind may go against it, at a fixed price. How close is close is
//! left to the table: the score is the likelihood of a Gaussian mixture of unknown variance.
//!
//! The search climbs from the network's own labelling and from Ward's clusterings.

use super::detect::network::{Appearance, Head, softmax};

/// The probability of a kind about which the network's opinion says nothing, and of a card that
/// lies twice.
const ODDITY: f32 = 0.02;

/// The standard deviation of one kind's descriptors on even the cleanest table.
const LEAST_SPREAD: f32 = 0.09;

/// The log likelihood that fitting one more mean gains by chance.
const KIND_COST: f32 = 2.0;

const PERMUTATIONS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A value for each card.
type Labelling = Vec<usize>;

/// For each card, the probability of each value of one attribute. `twins` are the pairs of cards
/// that are the same in every other.
pub(super) fn chances(cards: &[Appearance], twins: &[[usize; 2]]) -> Vec<[f32; 3]> {
    let evidence = cards.iter().map(|card| softmax(card.logits.into()).map(f32::ln)).collect();
    let pool = Pool { points: cards.iter().map(|card| card.descriptor).collect(), evidence, twins };
    let mut rivals = ward(&pool.points);
    rivals.iter_mut().for_each(|start| *start = pool.likeliest(renamings(start)));
    rivals.push(cards.iter().map(|card| card.logits.imax()).collect());
    rivals.extend(rivals.clone().into_iter().map(|start| pool.climb(start)));
    let best = pool.likeliest(rivals.iter().cloned());
    let mut scores = vec![[f32::MIN; 3]; cards.len()];
    for rival in rivals.into_iter().chain(moves(&best)) {
        // Other names for the same kinds give the same sets, so only what is left counts.
        let score = pool.score(&rival);
        let changes = |other: &Labelling| other.iter().zip(&best).filter(|(a, b)| a != b).count();
        let rival = match changes(&rival) {
            1 => rival,
            _ => renamings(&rival).min_by_key(changes).unwrap_or_default(),
        };
        for (scores, value) in scores.iter_mut().zip(rival) {
            scores[value] = scores[value].max(score);
        }
    }
    // Of two kinds that the network gives one value, the other goes to the one it suits less badly.
    let fit = |names: &[usize; 3]| -> f32 {
        best.iter().zip(&pool.evidence).map(|(&value, evidence)| evidence[names[value]]).sum()
    };
    let names = PERMUTATIONS.into_iter().rev().max_by(|a, b| fit(a).total_cmp(&fit(b)));
    let names = names.unwrap_or(PERMUTATIONS[0]);
    let renamed = |scores: [f32; 3]| {
        let mut renamed = scores;
        names.iter().zip(scores).for_each(|(&name, score)| renamed[name] = score);
        softmax(renamed)
    };
    scores.into_iter().map(renamed).collect()
}

struct Pool<'a> {
    points: Vec<Head>,
    /// The network's log probability of each value, for each card.
    evidence: Vec<[f32; 3]>,
    twins: &'a [[usize; 2]],
}

impl Pool<'_> {
    /// A labelling's log probability, but for a constant.
    fn score(&self, labelling: &[usize]) -> f32 {
        let count = labelling.len() as f32;
        let (mut scatter, mut score) = (count * LEAST_SPREAD.powi(2), 0.0);
        for value in (0..3).filter(|value| labelling.contains(value)) {
            let members = (0..labelling.len()).filter(|&card| labelling[card] == value);
            let (points, size) =
                (members.clone().map(|card| self.points[card]), members.clone().count() as f32);
            let mean = points.clone().sum::<Head>() / size;
            scatter += points.map(|point| (point - mean).norm_squared()).sum::<f32>();
            let named: f32 = members.map(|card| self.evidence[card][value]).sum();
            let unknown = ODDITY.ln() - size * 3_f32.ln();
            score += named.max(unknown) + (-(named - unknown).abs()).exp().ln_1p() - KIND_COST;
        }
        let repeats = self.twins.iter().filter(|&&[a, b]| labelling[a] == labelling[b]).count();
        score - count * scatter.ln() + repeats as f32 * ODDITY.ln()
    }

    fn likeliest(&self, labellings: impl Iterator<Item = Labelling>) -> Labelling {
        let scored = labellings.map(|labelling| (self.score(&labelling), labelling));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
    }

    fn climb(&self, mut labelling: Labelling) -> Labelling {
        loop {
            let next = self.likeliest(moves(&labelling).chain(renamings(&labelling)));
            if self.score(&next) > self.score(&labelling) {
                labelling = next;
            } else {
                return labelling;
            }
        }
    }
}

/// The labellings that differ in one card.
fn moves(labelling: &[usize]) -> impl Iterator<Item = Labelling> {
    (0..labelling.len()).flat_map(move |card| {
        [1, 2].map(|step| {
            let mut moved = labelling.to_vec();
            moved[card] = (moved[card] + step) % 3;
            moved
        })
    })
}

/// The labellings that have the same kinds.
fn renamings(labelling: &[usize]) -> impl Iterator<Item = Labelling> {
    PERMUTATIONS.iter().map(|names| labelling.iter().map(|&value| names[value]).collect())
}

/// The last three steps of Ward's agglomerative clustering: three clusters, two and one.
fn ward(points: &[Head]) -> Vec<Labelling> {
    let mut clusters: Vec<(Head, f32)> = points.iter().map(|&point| (point, 1.0)).collect();
    let (mut labelling, mut steps): (Labelling, _) = ((0..points.len()).collect(), Vec::new());
    loop {
        if clusters.len() <= 3 {
            steps.push(labelling.clone());
        }
        let costs = (0..clusters.len()).flat_map(|b| (0..b).map(move |a| (a, b))).map(|(a, b)| {
            let ((one, m), (other, n)) = (clusters[a], clusters[b]);
            ((one - other).norm_squared() * m * n / (m + n), a, b)
        });
        let Some((_, a, b)) = costs.min_by(|x, y| x.0.total_cmp(&y.0)) else { return steps };
        let ((other, n), (one, m)) = (clusters.remove(b), clusters[a]);
        clusters[a] = ((m * one + n * other) / (m + n), m + n);
        for label in &mut labelling {
            *label = if *label == b { a } else { *label - usize::from(*label > b) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cards by where their descriptor lies on a line, and the value that the network favours.
    fn pooled(cards: &[(f32, usize)], sureness: f32) -> Vec<[f32; 3]> {
        let card = |&(at, value): &(f32, usize)| {
            let mut card = Appearance::default();
            (card.descriptor[0], card.logits[value]) = (at, sureness);
            card
        };
        chances(&cards.iter().map(card).collect::<Vec<_>>(), &[])
    }

    fn values(chances: &[[f32; 3]]) -> Vec<Option<usize>> {
        chances.iter().map(|card| card.iter().position(|&chance| chance > 0.9)).collect()
    }

    #[test]
    fn a_kind_that_the_network_takes_for_another_gets_the_value_left_over() {
        let cards = [(0.0, 0), (0.05, 0), (1.0, 2), (1.05, 2), (1.0, 2), (1.7, 2), (1.75, 2)];
        assert_eq!(values(&pooled(&cards, 5.0)), [0, 0, 2, 2, 2, 1, 1].map(Some));
    }

    #[test]
    fn two_kinds_are_not_split_into_three() {
        let cards = [(0.0, 0), (0.2, 0), (0.1, 0), (1.0, 1), (1.2, 1), (0.9, 1)];
        assert_eq!(values(&pooled(&cards, 5.0)), [0, 0, 0, 1, 1, 1].map(Some));
    }

    #[test]
    fn a_card_follows_those_that_look_like_it() {
        let cards = [(0.0, 0), (0.0, 0), (0.0, 0), (1.0, 1), (1.0, 1), (1.0, 1), (0.9, 0)];
        let [named, alike, _] = pooled(&cards, 3.0)[6];
        assert!(alike > named, "{alike} {named}");
    }

    #[test]
    fn cards_that_would_be_twins_are_of_two_kinds() {
        let card = |at: f32| Appearance { descriptor: Head::x() * at, ..Appearance::default() };
        let mut cards = [0.3, 0.3, 0.3, 0.4, 0.4, 0.4].map(card);
        cards.iter_mut().for_each(|card| card.logits[1] = 5.0);
        let kinds = |twins| {
            let chances = chances(&cards, twins);
            (0..3).filter(|&value| chances.iter().any(|card| card[value] > 0.5)).count()
        };
        assert_eq!([kinds(&[]), kinds(&[[0, 3], [1, 4], [2, 5]])], [1, 2]);
    }

    #[test]
    fn a_card_between_two_kinds_stays_in_doubt() {
        let cards = [(0.0, 0), (0.0, 0), (1.0, 1), (1.0, 1), (3.0, 2), (3.0, 2), (0.5, 2)];
        assert_eq!(values(&pooled(&cards, 5.0))[6], None);
    }
}
