//! The tracker on hand-held videos of each game, with blur, glare, a passing hand and three changes.

use gamevision_benches::video::{GRACE, score};
use gamevision_scenes::video::Video;

fn holds_still(mut video: Video) {
    video.size = [720, 540];
    let score = score(&video).unwrap();
    assert!(score.silent.is_empty() && score.needless.is_empty(), "{score:?}");
    assert!(score.delays.iter().all(|delay| delay.is_some_and(|it| it <= GRACE)), "{score:?}");
    assert!(score.worst_offset < 15.0 && score.read < video.frames() * 2 / 3, "{score:?}");
}

#[test]
fn tents() {
    holds_still(Video::of_tents(0));
}

#[test]
fn set() {
    holds_still(Video::of_set(0));
}

#[test]
fn words() {
    holds_still(Video::of_words(1));
}
