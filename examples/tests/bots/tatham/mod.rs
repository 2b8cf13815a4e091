//! The Tents bot against a game that we did not write, from pixels alone and by that game's verdict.

mod desktop;

use std::sync::{Arc, Mutex};

use gamevision_stand_in::{Android, App, Model, Rig};
use gamevision_tents::{Cell, Tile};

use self::desktop::Desktop;
use crate::{play_command, said};

const WINDOWS: [[u32; 2]; 3] = [[600, 660], [720, 1100], [1200, 860]];

/// Places a right tent and a wrong one, and lays grass where a tent belongs.
fn play_a_little(desktop: &mut Desktop) {
    let reading = gamevision_tents::read(&desktop.picture()).unwrap();
    let outcome = reading.puzzle().solve();
    let solution = outcome.solution().unwrap();
    let tents: Vec<_> = solution.tents().collect();
    let wrong = reading.puzzle().cells_with(Tile::Empty).find(|&cell| !solution.has_tent(cell));
    let center = |cell: Cell| reading.layout().center(cell).into();
    for (cell, button) in [(tents[0], 1), (wrong.unwrap(), 1), (tents[1], 3)] {
        let before = desktop.picture();
        desktop.click(center(cell), button);
        desktop.wait_until(|picture| *picture != before);
    }
}

/// Plays the board that `seed` gives. The odd ones start part-played.
fn wins(side: usize, seed: usize) {
    let mut desktop =
        Desktop::start(&format!("{side}x{side}dt#{seed}"), WINDOWS[seed % WINDOWS.len()]);
    if seed % 2 == 1 {
        play_a_little(&mut desktop);
    }
    if seed == 1 {
        assert!(!desktop.flashes(), "an unsolved board must not flash");
    }
    let desktop = Arc::new(Mutex::new(desktop));
    let rig = Rig::real(&[Android::new(Model::default(), Arc::clone(&desktop))]);
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let output = play_command(&rig, folder, "tents").output().unwrap();
    // The device's threads must let go first, or the tests could exit while one is ending Xvfb.
    drop(rig);
    while Arc::strong_count(&desktop) > 1 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    said(output, 0);
    assert!(desktop.lock().unwrap().flashes(), "the game does not call it won");
}

macro_rules! boards {
    ($($name:ident: $side:literal, $seed:literal;)*) => {$(
        #[test]
        #[ignore = "needs adb, Xvfb, xdotool and sgt-puzzles"]
        fn $name() {
            wins($side, $seed);
        }
    )*};
}

boards! {
    wins_5x5: 5, 0;
    wins_6x6: 6, 1;
    wins_7x7: 7, 2;
    wins_8x8: 8, 3;
    wins_9x9: 9, 4;
    wins_10x10: 10, 5;
    wins_11x11: 11, 6;
    wins_12x12: 12, 7;
    wins_14x14: 14, 8;
    wins_15x15: 15, 9;
}
