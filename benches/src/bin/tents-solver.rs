//! Checks the Tents solver on a folder of text puzzles, and fails on any wrong answer.
//!
//! The folder holds `puzzles.jsonl` (boards with `solution` and the number of `solutions`),
//! `tatham.txt` (game IDs, each with one solution) and `planted.jsonl` (solvable boards).

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use gamevision_benches::{manifest, timed};
use gamevision_core::text;
use gamevision_tents::{Budget, Outcome, Puzzle, Solution, Tile};
use serde::Deserialize;
use serde_json::json;

/// Each time is the best of this many rounds over all the puzzles. Going round, and not repeating
/// one puzzle, keeps the processor from learning its branches.
const ROUNDS: usize = 3;

/// Checks the Tents solver on a folder of text puzzles.
#[derive(Parser)]
struct Arguments {
    /// The folder with puzzles.jsonl, tatham.txt and planted.jsonl.
    folder: PathBuf,
    /// Print each puzzle and its time as a line of JSON, for benches/tents/cadical.py.
    #[arg(long)]
    times: bool,
}

#[derive(Deserialize)]
struct Case {
    id: String,
    #[serde(flatten)]
    puzzle: Puzzle,
    solution: Option<Vec<String>>,
    /// One, or two for several. A planted board has no count.
    solutions: Option<usize>,
}

impl Case {
    /// The work that is timed: a published puzzle's verdict, or a planted board's first solution.
    fn solve(&self) -> (Option<Solution>, Option<Solution>) {
        if self.solutions.is_none() {
            return (self.puzzle.first_solution(&Budget::unlimited()), None);
        }
        match self.puzzle.solve() {
            Outcome::Unique { solution, .. } => (Some(solution), None),
            Outcome::Multiple { solution, other, .. } => (Some(solution), Some(other)),
            _ => (None, None),
        }
    }

    /// Checks the answer, the explanation and the formats, and names the puzzle's grade.
    fn check(&self) -> Result<String> {
        let puzzle = &self.puzzle;
        let (Some(solution), other) = self.solve() else { bail!("no verdict with a solution") };
        [&solution].into_iter().chain(&other).try_for_each(|it| puzzle.verify(it.tents()))?;
        let Some(solutions) = self.solutions else { return Ok("planted".to_owned()) };
        ensure!(solutions == 1 + usize::from(other.is_some()), "wrong verdict on uniqueness");
        if let (Some(rows), 1) = (&self.solution, solutions) {
            ensure!(solution.to_string() == rows.join("\n"), "wrong solution");
        }
        let mut played = puzzle.clone();
        for &tent in puzzle.explain().steps().iter().flat_map(|step| step.tents()) {
            played.set_tile(tent, Tile::Tent)?;
        }
        puzzle.verify(played.cells_with(Tile::Tent)).context("wrong explanation")?;
        let forms = [Ok(puzzle.to_string()), puzzle.to_puzz_link(), puzzle.to_tatham_id()];
        for form in forms.into_iter().flatten() {
            ensure!(form.parse::<Puzzle>()? == *puzzle, "{form} reads back differently");
        }
        Ok(puzzle.grade().map_or("several solutions".to_owned(), |grade| grade.to_string()))
    }
}

fn load(folder: &Path) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = manifest::json_lines(&folder.join("puzzles.jsonl"))?;
    let path = folder.join("tatham.txt");
    let ids = text::decode(&std::fs::read(&path).with_context(|| path.display().to_string())?)?;
    for (number, line) in text::lines(&ids) {
        let id = format!("{}, line {number}", path.display());
        let puzzle = line.parse().with_context(|| id.clone())?;
        cases.push(Case { id, puzzle, solution: None, solutions: Some(1) });
    }
    cases.extend(manifest::json_lines(&folder.join("planted.jsonl"))?);
    Ok(cases)
}

fn check(cases: &[Case]) -> Result<()> {
    let mut right = BTreeMap::<String, usize>::new();
    for case in cases {
        match case.check() {
            Ok(kind) => *right.entry(kind).or_default() += 1,
            Err(error) => println!("{}: {error:#}", case.id),
        }
    }
    right.iter().for_each(|(kind, count)| println!("{count:5} {kind}"));
    let total: usize = right.values().sum();
    println!("{total:5} right of {}", cases.len());
    ensure!(total == cases.len(), "some answers are wrong");
    Ok(())
}

fn print_times(cases: &[Case]) {
    let mut best = vec![Duration::MAX; cases.len()];
    for _ in 0..ROUNDS {
        for (case, best) in cases.iter().zip(&mut best) {
            // Both clocks can only overstate: one counts waiting, the other is slow to read.
            let (wall, cpu) = timed(|| {
                let start = Instant::now();
                black_box(case.solve());
                start.elapsed()
            });
            *best = wall.min(cpu).min(*best);
        }
    }
    for (case, best) in cases.iter().zip(best) {
        let (first, second) = case.solve();
        let mut line = json!(case.puzzle);
        line["group"] = json!(if case.solutions.is_some() { "published" } else { "planted" });
        line["seconds"] = json!(best.as_secs_f64());
        line["solutions"] = json!(first.iter().chain(&second).count());
        println!("{line}");
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let cases = load(&arguments.folder)?;
    if arguments.times {
        print_times(&cases);
        return Ok(());
    }
    check(&cases)
}
