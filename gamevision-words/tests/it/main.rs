//! The search and its text forms, through the public API.

mod answers;
mod dictionaries;
mod fuzz;
mod generating;
mod lists;
mod naive;
mod points;
mod search;
mod spelling;
mod text;
mod whole;

use gamevision_words::{Found, Outcome, Puzzle};

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn words(outcome: &Outcome) -> Vec<&str> {
    outcome.words().iter().map(Found::word).collect()
}
