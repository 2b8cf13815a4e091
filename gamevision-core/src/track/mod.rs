//! Follows a board through a stream of frames, and gives an answer that holds still.
//!
//! | step | module |
//! |---|---|
//! | find how the camera has moved since the last frame | `motion` |
//! | find what else has changed, and read the frame only if something has or is unsure | `scene` |
//! | count each reading as a vote at each place of the board | `evidence`, `tally` |

mod evidence;
mod motion;
mod scene;
mod tally;

use self::evidence::Evidence;
use self::scene::{Scene, Unrest};
use crate::game::{Board, Game, Games};
use crate::pixels::ToRgb;
use crate::warp::Homography;
use crate::{ErrorKind, Result, Stages};

/// While nothing is unsure, a scene is read again after so many frames: if it has changed and come
/// to rest; if something keeps moving in it; and in any case, since a change may be slow or faint.
const WHEN_CHANGED: u32 = 2;
const WHEN_MOVING: u32 = 5;
const WHEN_STEADY: u32 = 30;

/// Follows the board of one stream. Its memory doesn't grow with the stream's length.
///
/// ```
/// # use gamevision_core::{game::Games, image::RgbImage, track::Tracker};
/// # fn watch(games: Games, frames: Vec<RgbImage>) -> gamevision_core::Result<()> {
/// let mut tracker = Tracker::new(games);
/// for frame in &frames {
///     let state = tracker.update(frame)?;
///     if let Some(board) = state.board().filter(|_| state.has_changed()) {
///         println!("{}", board.solve());
///     }
/// }
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Tracker {
    games: Games,
    game: Option<Game>,
    evidence: Evidence,
    previous: Option<Scene>,
    last_read: Option<LastRead>,
}

/// The frame that was read last, and what has happened since.
#[derive(Debug)]
struct LastRead {
    scene: Scene,
    motion: Homography,
    frames: u32,
    was_at_rest: bool,
}

impl Tracker {
    /// A tracker of a board of any of these games. Of several boards it follows the largest.
    pub fn new(games: Games) -> Self {
        Self { games, game: None, evidence: Evidence::default(), previous: None, last_read: None }
    }

    /// Looks for this game alone, or with `None` for any.
    #[must_use]
    pub fn with_game(self, game: Option<Game>) -> Self {
        Self { game, ..self }
    }

    /// Takes the next frame. One of another size than the last starts a new stream.
    ///
    /// # Errors
    /// When the frame hasn't three channels, or a reader fails. A frame without a board is no error.
    pub fn update(&mut self, frame: &impl ToRgb) -> Result<State> {
        let before = self.evidence.board().cloned();
        let scene = Scene::new(frame.to_rgb()?.view())?;
        let previous = self.previous.take().filter(|previous| previous.size() == scene.size());
        if previous.is_none() {
            (self.evidence, self.last_read) = Default::default();
        }
        let previous = previous.as_ref().unwrap_or(&scene);
        let motion = scene.motion_from(previous);
        self.evidence.follow(&motion);
        if let Some(last) = &mut self.last_read {
            (last.motion, last.frames) = (last.motion.then(&motion), last.frames + 1);
        }
        let unrest = scene.unrest(previous, &motion)?;
        let was_read = self.needs_reading(&scene, &unrest)?;
        if was_read {
            let reading = self.read(&*frame.to_rgb_image()?)?;
            self.evidence.add(reading.as_ref(), &unrest);
            let (scene, motion) = (scene.clone(), Homography::identity());
            self.last_read =
                Some(LastRead { scene, motion, frames: 0, was_at_rest: !unrest.reaches(None) });
        }
        self.previous = Some(scene);
        let board = self.evidence.board().cloned();
        let has_changed = was_read && !evidence::is_same_puzzle(before.as_ref(), board.as_ref());
        Ok(State { board, is_settled: self.evidence.is_settled(), has_changed, was_read })
    }

    fn needs_reading(&self, scene: &Scene, unrest: &Unrest) -> Result<bool> {
        let soonest = if unrest.reaches(None) { WHEN_MOVING } else { WHEN_CHANGED };
        Ok(match &self.last_read {
            Some(last) if !self.evidence.is_contested() && last.frames < WHEN_STEADY => {
                last.frames >= soonest
                    && (!last.was_at_rest || scene.differs(&last.scene, &last.motion)?)
            }
            _ => true,
        })
    }

    fn read(&mut self, picture: &image::RgbImage) -> Result<Option<Board>> {
        let (expected, stages) = (self.evidence.expected_game(), &mut Stages::none());
        let read = match self.game {
            Some(game) => self.games.read(picture, Some(game), stages),
            None => self.games.read_expecting(picture, expected, stages),
        };
        match read {
            Err(error) if matches!(error.kind(), ErrorKind::NoBoard | ErrorKind::CutOff) => {
                Ok(None)
            }
            read => read.map(Some),
        }
    }
}

/// What a [`Tracker`] knows after a frame.
#[derive(Clone, Debug)]
pub struct State {
    board: Option<Board>,
    is_settled: bool,
    has_changed: bool,
    was_read: bool,
}

impl State {
    /// The board that settled last, where it lies now. Its cards or cells keep their indices until
    /// it changes. There is none before one has settled, nor once it has gone.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    /// Whether there is a board, and the latest frames don't speak against it. It may have doubts.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Whether the board has come, gone or become another puzzle with this frame.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Whether the frame was read, and not only followed.
    pub fn was_read(&self) -> bool {
        self.was_read
    }
}
