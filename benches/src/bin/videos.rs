//! Follows generated videos of each game, and prints how right and how quick the tracker is.

use anyhow::Result;
use clap::{Parser, ValueEnum};
use gamevision_benches::video::{self, GRACE, Score};
use gamevision_scenes::video::Video;

#[derive(Parser)]
struct Arguments {
    /// How many videos of each game
    #[arg(long, default_value_t = 4)]
    count: u64,
    /// The seed of the first
    #[arg(long, default_value_t = 1000)]
    seed: u64,
    /// What happens in them, besides the board's changes
    #[arg(long, default_value = "mishaps")]
    scene: Scene,
    /// Print each video's score too
    #[arg(long)]
    each: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scene {
    /// The camera is on a stand
    Steady,
    /// It is held in a hand
    Shaking,
    /// There are also blurred frames, glare and a passing hand
    Mishaps,
}

fn main() -> Result<()> {
    let Arguments { count, seed, scene, each } = Arguments::parse();
    println!(
        "| game | changes shown in {GRACE} frames | slowest | frames silently wrong | needless changes | frames right but doubted | frames read | frames a second |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let games: [(_, fn(_) -> _); 3] =
        [("Tents", Video::of_tents), ("SET", Video::of_set), ("Words", Video::of_words)];
    for (name, film) in games {
        let (mut scores, mut frames) = (Vec::new(), 0);
        for seed in seed..seed + count {
            let mut video = film(seed);
            video.has_mishaps = scene == Scene::Mishaps;
            video.shake *= f32::from(scene != Scene::Steady);
            frames += video.frames();
            scores.push(video::score(&video)?);
            if each {
                eprintln!("{name} {seed}: {:?}", scores[scores.len() - 1]);
            }
        }
        let total = |part: fn(&Score) -> usize| scores.iter().map(part).sum::<usize>();
        let delays = || scores.iter().flat_map(|score| &score.delays).flatten();
        let seconds: f64 = scores.iter().map(|score| score.time.as_secs_f64()).sum();
        println!(
            "| {name} | {} of {} | {} | {} of {frames} | {} | {} | {} | {:.0} |",
            delays().filter(|&&delay| delay <= GRACE).count(),
            total(|score| score.delays.len()),
            delays().max().unwrap_or(&0),
            total(|score| score.silent.len()),
            total(|score| score.needless.len()),
            total(|score| score.doubted),
            total(|score| score.read),
            frames as f64 / seconds,
        );
    }
    Ok(())
}
