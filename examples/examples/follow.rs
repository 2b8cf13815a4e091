//! Follows a camera, and answers each board that it settles on.
//!
//! ```sh
//! ffmpeg -i /dev/video0 -s 1280x720 -pix_fmt nv12 -f rawvideo - | cargo run --release --example follow
//! ```

use std::io::{self, Read};

use gamevision_core::frame::{Format, Frame};
use gamevision_core::game::Games;
use gamevision_core::track::Tracker;

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = Games::new()
        .with(gamevision_tents::Reader::new())
        .with(gamevision_set::Reader::new())
        .with(gamevision_words::Reader::new());
    let mut tracker = Tracker::new(games);
    let mut bytes = vec![0; WIDTH * HEIGHT * 3 / 2];
    while io::stdin().read_exact(&mut bytes).is_ok() {
        let state = tracker.update(&Frame::new(Format::Nv12, &bytes, WIDTH, HEIGHT, WIDTH)?)?;
        if let Some(board) = state.board().filter(|_| state.has_changed()) {
            println!("{board}\n{}", board.solve());
            board.doubts().iter().for_each(|doubt| println!("Doubt: {doubt}"));
        }
    }
    Ok(())
}
