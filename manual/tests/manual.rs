//! Runs the examples that `build.rs` takes from the README and the manual.
//!
//! They open files by bare names and find adb through the environment, both of which belong to a
//! whole process. So each test starts this program again, in a scratch folder with the samples and
//! pointed at a stand-in phone, and its example runs there.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Point;
use gamevision_core::image::RgbImage;
use gamevision_scenes::words::{Board, Look, render};
use gamevision_stand_in::{Android, Model, Rig};

/// Set in the process that runs an example.
const IS_SET_UP: &str = "GAMEVISION_MANUAL_IS_SET_UP";

/// Each sample, and the name by which the examples open it.
const SAMPLES: [(&str, &str); 3] =
    [("tents.png", "level.png"), ("set.jpg", "table.jpg"), ("words.png", "puzzle.png")];

type Result = std::result::Result<(), Box<dyn Error>>;

macro_rules! example {
    ($name:ident, $($code:tt)*) => {
        #[test]
        #[allow(unused_variables, reason = "an example may end with the value that it shows")]
        fn $name() -> Result {
            if env::var_os(IS_SET_UP).is_none() {
                return set_up_and_run(stringify!($name));
            }
            $($code)*
            Ok(())
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/examples.rs"));

fn set_up_and_run(test: &str) -> Result {
    let (folder, samples) = (tempfile::tempdir()?, Path::new("../samples"));
    for (sample, name) in SAMPLES {
        fs::copy(samples.join(sample), folder.path().join(name))?;
    }
    let screen = gamevision_core::open(samples.join("tents.png"))?;
    let rig = Rig::simulated(&[Android::new(Model::default(), screen)]);
    let output = Command::new(env::current_exe()?)
        .args(["--exact", test])
        .current_dir(&folder)
        .env(IS_SET_UP, "1")
        .env("ADB_SERVER_SOCKET", format!("tcp:127.0.0.1:{}", rig.port()))
        .env_remove("ANDROID_SERIAL")
        .output()?;
    let said = String::from_utf8([output.stdout, output.stderr].concat())?;
    assert!(output.status.success() && said.contains(" 1 passed"), "{said}");
    Ok(())
}

/// The letter grid that the examples transcribe.
fn bark() -> RgbImage {
    render(&Board::new(&["BGZN", "PAWW", "DWRX", "FRLK"]), &Look::phone()).picture
}

/// Black digits on white, with a square of paper for each.
fn digits(text: &str) -> RgbImage {
    let mut picture = RgbImage::from_pixel(40 * text.len() as u32, 40, [255; 3].into());
    let middle = Point::new(picture.width() as f32 / 2.0, 20.0);
    Canvas::new(&mut picture).text(text, middle, 20.0, Color::BLACK);
    picture
}
