//! The client, recordings and the play loop, through the public API.

mod faults;
mod phone;
mod play;
mod recording;

use gamevision_adb::image::RgbImage;
use gamevision_adb::{Phone, Server};
use gamevision_stand_in::{Android, Model, Rig};

/// Attaches devices to a server of the test's own.
type Attach = fn(&[Android]) -> Rig;

/// Runs each function against the simulated server and, when asked, against the real one.
macro_rules! on_both_servers {
    ($($name:ident),* $(,)?) => {
        mod simulated {
            $(#[test] fn $name() { super::$name(gamevision_stand_in::Rig::simulated) })*
        }
        mod real {
            $(#[test] #[ignore = "needs adb"] fn $name() { super::$name(gamevision_stand_in::Rig::real) })*
        }
    };
}
use on_both_servers;

/// No two rows or columns are alike, and it spans several packets.
fn picture() -> RgbImage {
    RgbImage::from_fn(240, 400, |x, y| [x as u8, y as u8, (y / 2) as u8].into())
}

fn android(model: Model) -> Android {
    Android::new(model, picture())
}

fn server(rig: &Rig) -> Server {
    Server::at("127.0.0.1", rig.port())
}

/// Checks a device of each model, all on one server.
fn for_each_model(attach: Attach, models: &[Model], check: impl Fn(Model, &Android, Phone)) {
    let androids: Vec<_> = models.iter().copied().map(android).collect();
    let rig = attach(&androids);
    for ((&model, android), serial) in models.iter().zip(&androids).zip(rig.serials()) {
        check(model, android, server(&rig).with_serial(serial).phone().unwrap());
    }
}

/// One with the v2 shell, and one from before it.
fn new_and_old() -> [Model; 2] {
    [34, 23].map(|sdk| Model { sdk, ..Model::default() })
}
