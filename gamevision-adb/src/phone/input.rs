//! Sends gestures as `input` commands, several to a shell, and never twice.

use std::time::Duration;

use super::shell::{MAX_PORTABLE_LINE, Shell};
use crate::gesture::Pixel;
use crate::{Error, Gesture, Result, path};

/// What one call of `input` may cost: old versions start a Java process for each.
const TIME_PER_CALL: Duration = Duration::from_secs(1);

/// Room for the longest call, with its separator.
const BYTES_PER_CALL: usize = 64;

const CALLS_PER_SHELL: usize = MAX_PORTABLE_LINE / BYTES_PER_CALL;

/// A drag is one shell, so that nothing on this side can end it with the finger down.
const MAX_DRAG_POINTS: usize = 100;

/// Slow enough that the last move of a swipe ends close to the lift.
const STAND_IN_SWIPE_MILLISECONDS: u32 = 800;

/// How far from its line a point of a straight drag may lie, in pixels: rounding, and a little skew.
const STRAIGHT_WITHIN: f32 = 4.0;

pub(super) struct Input<'a> {
    pub(super) shell: &'a Shell,
    /// `input`, with the flag for a display.
    pub(super) program: String,
}

impl Input<'_> {
    pub(super) fn perform(&self, gestures: &[Gesture]) -> Result<()> {
        let most_points = gestures.iter().map(|gesture| gesture.points().len()).max();
        Error::check_limit("points in a drag", most_points.unwrap_or(0), MAX_DRAG_POINTS)?;
        let is_drag = |gesture: &Gesture| matches!(gesture, Gesture::Drag { .. });
        let batches = gestures.chunk_by(|a, b| !is_drag(a) && !is_drag(b));
        batches.flat_map(|batch| batch.chunks(CALLS_PER_SHELL)).try_for_each(|batch| match batch {
            [Gesture::Drag { through }] => self.drag(through),
            _ => self.send(batch),
        })
    }

    fn drag(&self, through: &[Pixel]) -> Result<()> {
        let (Some(&from), Some(&to)) = (through.first(), through.last()) else { return Ok(()) };
        let is_straight = through.len() > 1 && path::follows(through, &[from, to], STRAIGHT_WITHIN);
        match self.send(&[Gesture::Drag { through: through.to_vec() }]) {
            // No call of the drag was understood, so this is no repeat.
            Err(Error::DragUnsupported) if is_straight => {
                self.send(&[Gesture::Swipe { from, to, milliseconds: STAND_IN_SWIPE_MILLISECONDS }])
            }
            Err(error @ (Error::CutOff | Error::Frozen | Error::Failed { .. })) => {
                // The finger may still be down. If it can't be lifted, the first error says why.
                let _ = self.shell.run(&self.line(&[motion("UP", to)]), Duration::ZERO);
                Err(error)
            }
            result => result,
        }
    }

    fn send(&self, gestures: &[Gesture]) -> Result<()> {
        let calls: Vec<_> = gestures.iter().flat_map(calls).collect();
        let work = gestures.iter().map(Gesture::duration).sum::<Duration>();
        let output =
            self.shell.run(&self.line(&calls), work + TIME_PER_CALL * calls.len() as u32)?;
        // Many versions exit with zero whatever went wrong.
        let said = [output.stderr(), output.stdout()].concat();
        let text = String::from_utf8_lossy(&said);
        if text.contains("INJECT_EVENTS") {
            Err(Error::InputRefused)
        } else if text.contains("Unknown command: motionevent") {
            Err(Error::DragUnsupported)
        } else if output.status() != 0
            || ["Error", "Exception", "Unknown"].iter().any(|w| text.contains(w))
        {
            Err(Error::failed("input", &said))
        } else {
            Ok(())
        }
    }

    fn line(&self, calls: &[String]) -> String {
        let commands = calls.iter().map(|arguments| format!("{} {arguments}", self.program));
        commands.collect::<Vec<_>>().join(" && ")
    }
}

/// The arguments of each call of `input` that makes the gesture.
fn calls(gesture: &Gesture) -> Vec<String> {
    let swipe = |[x, y]: Pixel, [to_x, to_y]: Pixel, milliseconds: u32| {
        vec![format!("swipe {x} {y} {to_x} {to_y} {milliseconds}")]
    };
    match *gesture {
        Gesture::Tap { at: [x, y] } => vec![format!("tap {x} {y}")],
        Gesture::LongPress { at, milliseconds } => swipe(at, at, milliseconds),
        Gesture::Swipe { from, to, milliseconds } => swipe(from, to, milliseconds),
        Gesture::Key(key) => vec![format!("keyevent {}", key.code())],
        Gesture::Drag { ref through } => {
            let down = through.first().map(|&at| motion("DOWN", at));
            let moves = through.iter().skip(1).map(|&at| motion("MOVE", at));
            let up = through.last().map(|&at| motion("UP", at));
            down.into_iter().chain(moves).chain(up).collect()
        }
    }
}

fn motion(action: &str, [x, y]: Pixel) -> String {
    format!("motionevent {action} {x} {y}")
}
