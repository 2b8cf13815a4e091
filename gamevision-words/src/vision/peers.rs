//! Weighs each letter against the others of its board.
//!
//! A board has one font. So a blurred S is known by the clear ones, and a Υ that the network would call Ψ
//! is known by being unlike the Ψs. Cells are sorted into kinds by their [`Embedding`]s, the surest first,
//! and then each kind is named by all its cells.

use std::collections::BTreeMap;

use gamevision_core::network::{Embedding, softmax};
use gamevision_core::ocr::Guess;
use gamevision_core::statistics::sort_by_number;

use crate::letters::base;

/// After the first, each sweep lets the early cells learn from the later ones.
const SWEEPS: usize = 3;
/// So many cells say all that is to be known of a kind's look.
const WITNESSES: usize = 8;
/// A cell that is less likely to be legible is no witness.
const LEGIBLE: f32 = 0.5;
/// The odds that two kinds which look unlike are one letter all the same.
const TWO_FORMS: f32 = 1e-3;

/// The cells of each kind, which goes by a letter without its accent.
type Kinds = BTreeMap<char, Vec<usize>>;

/// Revises the guess of each cell, given its embedding.
pub(super) fn weigh(cells: &[(&Guess, &Embedding)]) -> Vec<Guess> {
    let names: Vec<Guess> = cells.iter().map(|cell| cell.0.map(base)).collect();
    let mut order: Vec<usize> = (0..cells.len()).collect();
    sort_by_number(&mut order, |&index| -names[index].confidence());
    let (mut kinds, mut memberships) = (Kinds::new(), names.clone());
    for &index in order.iter().cycle().take(SWEEPS * order.len()) {
        kinds.values_mut().for_each(|members| members.retain(|&member| member != index));
        let score = |&(letter, chance): &(char, f32)| {
            let members = kinds.get(&letter).into_iter().flatten().rev().take(WITNESSES);
            let kind = members
                .fold(Embedding::unseen(&[]), |kind, &member| kind.joined_by(cells[member].1));
            chance.ln() + kind.log_likelihood(cells[index].1)
        };
        memberships[index] =
            from_logarithms(&names[index], names[index].alternatives().iter().map(score).collect());
        if let Some(letter) =
            memberships[index].best().filter(|_| names[index].no_character() < 1.0 - LEGIBLE)
        {
            kinds.entry(letter).or_default().push(index);
        }
    }
    kinds.retain(|_, members| !members.is_empty());
    let shared = kinds.iter().filter(|kind| kind.1.len() > 1);
    let named: BTreeMap<char, Guess> =
        shared.map(|(&letter, members)| (letter, name(letter, members, &names, &kinds))).collect();
    let revised = |((own, _), (name, membership)): (&(&Guess, _), (&Guess, &Guess))| {
        let through = |letter: char, &(kind, chance): &(char, f32)| {
            chance
                * named
                    .get(&kind)
                    .map_or(f32::from(kind == letter), |name| name.probability(letter))
        };
        let weight = |&(letter, chance): &(char, f32)| {
            let plain: f32 =
                membership.alternatives().iter().map(|kind| through(base(letter), kind)).sum();
            (letter, plain * chance / name.probability(base(letter)))
        };
        own.with_alternatives(own.alternatives().iter().map(weight))
    };
    cells.iter().zip(names.iter().zip(&memberships)).map(revised).collect()
}

/// Which letter a kind is. Its cells share their font's oddities, so they count for less than their number.
fn name(own: char, members: &[usize], names: &[Guess], kinds: &Kinds) -> Guess {
    let score = |&(letter, _): &(char, f32)| {
        let evidence: f32 =
            members.iter().map(|&member| names[member].probability(letter).max(1e-6).ln()).sum();
        let is_taken = letter != own && kinds.contains_key(&letter);
        evidence / (members.len() as f32).sqrt() + if is_taken { TWO_FORMS.ln() } else { 0.0 }
    };
    from_logarithms(
        &names[members[0]],
        names[members[0]].alternatives().iter().map(score).collect(),
    )
}

/// The alternatives of `guess`, with other weights.
fn from_logarithms(guess: &Guess, mut weights: Vec<f32>) -> Guess {
    softmax(&mut weights);
    Guess::new(guess.alternatives().iter().map(|each| each.0).zip(weights), 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each cell has a look, and its probability of being Ψ and not Υ.
    fn weighed(cells: &[(f32, f32)]) -> Vec<Guess> {
        let embedding = |look| {
            Embedding::new(&std::array::from_fn(|at| {
                if at < Embedding::OUTPUTS / 2 { look } else { 3.0 }
            }))
        };
        let cells: Vec<_> = cells
            .iter()
            .map(|&(look, psi)| (Guess::new([('Ψ', psi), ('Υ', 1.0 - psi)], 0.0), embedding(look)))
            .collect();
        weigh(&cells.iter().map(|(guess, look)| (guess, look)).collect::<Vec<_>>())
    }

    #[test]
    fn a_letter_that_is_unlike_its_namesakes_is_another() {
        let guesses = weighed(&[(1.0, 0.999), (1.0, 0.999), (-1.0, 0.9), (-1.0, 0.95), (1.0, 0.4)]);
        assert_eq!(guesses.iter().filter_map(Guess::best).collect::<String>(), "ΨΨΥΥΨ");
        assert!(guesses.iter().all(|guess| guess.confidence() > 0.9));
    }

    #[test]
    fn cells_that_agree_on_a_toss_stay_unsure() {
        assert!(weighed(&[(1.0, 0.55); 6]).iter().all(|guess| guess.confidence() < 0.7));
    }
}
