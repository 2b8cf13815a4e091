//! A library's end of `benches/compare`: for each operation and form named on standard input, such
//! as `canny into`, its time in milliseconds on standard output, or `none` if the library lacks it.
//!
//! The arguments are the clock (`cpu` or `wall`), the milliseconds for which a call is repeated, the
//! library, a folder of raw pixels, and their width and height.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use cpu_time::ProcessTime;

/// A virtual machine's CPU clock can stand still for a moment, and some call this short goes undisturbed.
const SHORT: Duration = Duration::from_millis(30);

/// One picture, and what the comparison has made of it, as rows of bytes.
pub(crate) struct Raw {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) rgb: Vec<u8>,
    pub(crate) gray: Vec<u8>,
    pub(crate) mask: Vec<u8>,
    pub(crate) edges: Vec<u8>,
}

/// Makes the buffers for a library's operation, and returns the call to time.
pub(crate) type Prepare = fn(&str, &str, &Raw) -> Option<Box<dyn FnMut()>>;

pub(crate) fn serve(prepare: Prepare) -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [clock, turn, library, folder, width, height] = arguments.as_slice() else {
        return Err("this program is run by benches/compare".into());
    };
    let read = |name: &str| fs::read(Path::new(folder).join(name));
    let raw = Raw {
        width: width.parse()?,
        height: height.parse()?,
        rgb: read("rgb")?,
        gray: read("gray")?,
        mask: read("mask")?,
        edges: read("edges")?,
    };
    let (turn, by_wall_clock) = (Duration::from_millis(turn.parse()?), clock == "wall");
    let (mut prepared, mut call) = (String::new(), None);
    for operation in io::stdin().lines() {
        let operation = operation?;
        if operation != prepared {
            // The last call's buffers go first, so that this one may have their memory.
            drop(call.take());
            (call, prepared) = (prepare(library, &operation, &raw), operation);
        }
        match &mut call {
            Some(call) => println!("{}", fastest(call, turn, by_wall_clock).as_secs_f64() * 1e3),
            None => println!("none"),
        }
    }
    Ok(())
}

fn fastest(call: &mut dyn FnMut(), turn: Duration, by_wall_clock: bool) -> Duration {
    let (mut best, mut spent) = (Duration::MAX, Duration::ZERO);
    while spent < turn {
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        call();
        let wall = wall.elapsed();
        let time = if by_wall_clock || wall < SHORT { wall } else { cpu.elapsed() };
        (best, spent) = (best.min(time), spent + time);
    }
    best
}
