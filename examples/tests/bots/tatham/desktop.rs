//! Simon Tatham's Tents on a virtual display, whose framebuffer is a file and whose mouse is
//! `xdotool`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use gamevision_adb::image::RgbImage;
use gamevision_stand_in::{App, Touch};
use tempfile::TempDir;

const GAME: &str = "/usr/games/sgt-tents";
const FRAMEBUFFER: &str = "Xvfb_screen0";
const TRUNK: [u8; 3] = [0x99, 0x66, 0x00];

/// Twice as long as the flash.
const FLASH_WINDOW: Duration = Duration::from_millis(600);

/// A busy machine may skip a whole flash.
const FLASH_ATTEMPTS: usize = 4;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Unlike a kill, this lets Xvfb remove its socket.
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

pub(super) struct Desktop {
    game: Option<Process>,
    _server: Process,
    display: String,
    folder: TempDir,
}

impl Desktop {
    /// The game with this ID, in a window that fills a screen of this size.
    pub(super) fn start(id: &str, [width, height]: [u32; 2]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-wr"]);
        server.args(["-screen", "0", &format!("{width}x{height}x24"), "-fbdir"]).arg(folder.path());
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb has started").unwrap());
        let mut desktop = Self { game: None, _server: server, display, folder };

        let game = desktop.command(GAME).arg(id).stderr(Stdio::null()).spawn();
        desktop.game = Some(Process(game.expect("sgt-puzzles is installed")));
        desktop.wait_until(|picture| picture.pixels().any(|pixel| pixel.0 == TRUNK));
        let small = desktop.picture();
        let window = "search --onlyvisible --name ^Tents$";
        desktop.xdotool(&format!("{window} windowsize --sync %1 {width} {height} windowfocus %1"));
        desktop.wait_until(|picture| *picture != small);
        desktop
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // With nothing inherited, GTK finds no real display or session bus to talk to.
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("DISPLAY", &self.display).env("HOME", self.folder.path());
        command.env("NO_AT_BRIDGE", "1").env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    fn xdotool(&self, arguments: &str) {
        let status = self.command("xdotool").args(arguments.split(' ')).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {arguments}");
    }

    pub(super) fn click(&self, [x, y]: [f32; 2], button: u8) {
        self.xdotool(&format!("mousemove {x:.0} {y:.0} mousedown {button} mouseup {button}"));
    }

    /// Waits for a picture that stays, and for which `is_ready` holds.
    pub(super) fn wait_until(&mut self, is_ready: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let mut previous = RgbImage::default();
        for _ in 0..150 {
            thread::sleep(Duration::from_millis(200));
            let picture = self.picture();
            if picture == previous && is_ready(&picture) {
                return picture;
            }
            previous = picture;
        }
        panic!("the game's window did not come to show what was expected");
    }

    /// The game's own verdict. Its trees vanish for a moment on the winning move and on no other,
    /// so the last move is taken back and made again while a trunk is watched.
    pub(super) fn flashes(&mut self) -> bool {
        let picture = self.wait_until(|picture| picture.pixels().any(|pixel| pixel.0 == TRUNK));
        let trunk = picture.pixels().position(|pixel| pixel.0 == TRUNK).unwrap();
        let file = File::open(self.folder.path().join(FRAMEBUFFER)).unwrap();
        // The pixels are at the end of the file.
        let offset = file.metadata().unwrap().len() - 4 * (picture.len() / 3 - trunk) as u64;
        let is_gone = || {
            let mut pixel = [0; 4];
            file.read_exact_at(&mut pixel, offset).unwrap();
            // Grass shows in its place. A trunk that is marked as an error is red.
            let [_, green, red, _] = pixel;
            green > red
        };
        (0..FLASH_ATTEMPTS).any(|_| {
            self.xdotool("key u r");
            let start = Instant::now();
            let mut polls = std::iter::repeat_with(|| thread::sleep(Duration::from_millis(5)));
            polls.find(|()| is_gone() || start.elapsed() > FLASH_WINDOW);
            start.elapsed() <= FLASH_WINDOW
        })
    }
}

impl App for Desktop {
    /// The file is in XWD format: a big-endian header, a palette, and blue, green, red and a pad.
    fn picture(&mut self) -> RgbImage {
        let file = fs::read(self.folder.path().join(FRAMEBUFFER)).unwrap();
        let [width, height] = [4, 5].map(|field| u32::from_be_bytes(file.as_chunks().0[field]));
        let (pixels, _) = file[file.len() - (4 * width * height) as usize..].as_chunks();
        let rgb: Vec<_> = pixels.iter().map(|&[b, g, r, _]| [r, g, b]).collect();
        RgbImage::from_raw(width, height, rgb.into_flattened()).unwrap()
    }

    fn touch(&mut self, touch: Touch, at: [f32; 2]) {
        if touch == Touch::Up {
            self.click(at, 1);
        }
    }
}
