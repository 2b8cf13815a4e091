//! The device: an app behind the programs that a bot runs.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

use image::RgbImage;

use crate::screencap;
use crate::shell::Output;

const DISPLAY_WARNING: &str = "[Warning] Multiple displays were found, but no display id was \
                               specified!\nA display ID can be specified with -d.\n";

const REFUSAL: &str = "java.lang.SecurityException: Injecting to another application requires \
                       INJECT_EVENTS permission\n";

/// How often a swipe reports a move.
const MILLISECONDS_PER_MOVE: u32 = 16;

/// What is on the screen.
pub trait App: Send {
    /// The screen now, upright.
    fn picture(&mut self) -> RgbImage;

    /// Takes a touch, in the picture's pixels.
    fn touch(&mut self, touch: Touch, at: [f32; 2]);
}

/// A picture is an app that ignores touches.
impl App for RgbImage {
    fn picture(&mut self) -> RgbImage {
        self.clone()
    }

    fn touch(&mut self, _: Touch, _: [f32; 2]) {}
}

/// A shared app, which its test can still ask for a verdict.
impl<A: App> App for Arc<Mutex<A>> {
    fn picture(&mut self) -> RgbImage {
        self.lock().unwrap().picture()
    }

    fn touch(&mut self, touch: Touch, at: [f32; 2]) {
        self.lock().unwrap().touch(touch, at);
    }
}

/// A phase of a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// The finger lands.
    Down,
    /// It moves.
    Move,
    /// It lifts.
    Up,
}

/// Where the app is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// On the first display.
    Main,
    /// On the cover of a folded phone. That is the main display for touches, but not the first for
    /// captures, which is off.
    Cover,
    /// On the main display for touches, while the first for captures is lit too, and shows a launcher.
    MainBesideFirst,
    /// On a second display, while the first shows a launcher.
    Second,
}

/// What sets one phone apart from another.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// Android's API level, which decides the protocols, headers and commands.
    pub sdk: u32,
    /// The pixel format of raw captures.
    pub format: u32,
    /// Quarter turns of the screen.
    pub rotation: u32,
    /// By how much `wm size` is overridden, while captures stay at the physical size.
    pub override_scale: Option<f32>,
    /// Whether `screencap` warns of them.
    pub has_several_displays: bool,
    /// Which display shows the app.
    pub screen: Screen,
    /// Whether it opens no service, as BlueStacks with its ADB switch off.
    pub refuses_services: bool,
    /// Whether injected input is forbidden.
    pub refuses_input: bool,
    /// Whether this computer is trusted.
    pub is_authorized: bool,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            sdk: 34,
            format: 1,
            rotation: 0,
            override_scale: None,
            has_several_displays: false,
            screen: Screen::Main,
            refuses_services: false,
            refuses_input: false,
            is_authorized: true,
        }
    }
}

impl Model {
    /// The physical ids, which `screencap` takes, of the first display and of the other.
    pub const DISPLAY_IDS: [u64; 2] = [4_619_827_259_835_644_672, 4_619_827_551_948_147_201];

    /// The physical id of the app's display, and the logical one that `input` and `wm` take.
    fn display(self) -> (u64, &'static str) {
        match self.screen {
            Screen::Main => (Self::DISPLAY_IDS[0], "0"),
            Screen::Cover | Screen::MainBesideFirst => (Self::DISPLAY_IDS[1], "0"),
            Screen::Second => (Self::DISPLAY_IDS[1], "2"),
        }
    }

    /// The line of `dumpsys display` that pairs the ids, from Android 10.
    fn viewports(self) -> String {
        let viewport = |is_active: bool, (physical, logical): (u64, &str)| {
            format!(
                "DisplayViewport{{type=INTERNAL, valid=true, isActive={is_active}, \
                 displayId={logical}, uniqueId='local:{physical}', logicalFrame=Rect(0, 0 - 9, 9)}}"
            )
        };
        let first = match self.screen {
            _ if self.sdk < 29 => return String::new(),
            Screen::Main => String::new(),
            Screen::Cover => viewport(false, (Self::DISPLAY_IDS[0], "1")) + ", ",
            Screen::MainBesideFirst => viewport(true, (Self::DISPLAY_IDS[0], "1")) + ", ",
            Screen::Second => viewport(true, (Self::DISPLAY_IDS[0], "0")) + ", ",
        };
        format!("  mViewports=[{first}{}]\n", viewport(true, self.display()))
    }

    pub(crate) fn features(self) -> &'static str {
        if self.sdk >= 24 { "shell_v2,cmd" } else { "" }
    }
}

/// Something that goes wrong with a call of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It runs, but writes nothing.
    Silence,
    /// It runs, but its stream closes halfway through the reply.
    Cut,
    /// It runs, but the device leaves for good halfway through the reply.
    Unplug,
    /// It runs, but never answers.
    Freeze,
}

/// A handle on a device. Its clones are the same device.
#[derive(Clone)]
pub struct Android(Arc<Mutex<State>>);

pub(crate) struct State {
    pub(crate) model: Model,
    pub(crate) is_unplugged: bool,
    app: Box<dyn App>,
    faults: VecDeque<(&'static str, Fault)>,
    inputs: Vec<String>,
}

impl Android {
    /// A device that shows `app`.
    pub fn new(model: Model, app: impl App + 'static) -> Self {
        let (app, faults, inputs) = (Box::new(app), VecDeque::new(), Vec::new());
        Self(Arc::new(Mutex::new(State { model, is_unplugged: false, app, faults, inputs })))
    }

    /// Spoils the next call of `program`, once the faults injected before have happened.
    pub fn inject(&self, program: &'static str, fault: Fault) {
        self.state().faults.push_back((program, fault));
    }

    /// Folds or unfolds the phone, or moves the app to another display.
    pub fn show_on(&self, screen: Screen) {
        self.state().model.screen = screen;
    }

    /// The arguments of each call of `input` that took effect.
    pub fn inputs(&self) -> Vec<String> {
        self.state().inputs.clone()
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl fmt::Debug for Android {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Android").field(&self.state().model).finish()
    }
}

impl State {
    pub(crate) fn take_fault(&mut self, program: &str) -> Option<Fault> {
        self.faults.pop_front_if(|(spoiled, _)| *spoiled == program).map(|(_, fault)| fault)
    }

    pub(crate) fn run(&mut self, command: &[&str]) -> Output {
        let (_, logical_id) = self.model.display();
        match *command {
            ["echo", ref words @ ..] => Output::success(words.join(" ") + "\n"),
            ["getprop", "ro.build.version.sdk"] => Output::success(format!("{}\n", self.model.sdk)),
            ["dumpsys", "input"] => {
                Output::success(format!("Touch:\n  SurfaceOrientation: {}\n", self.model.rotation))
            }
            ["dumpsys", "display"] => Output::success(self.model.viewports()),
            ["wm", "size"] => self.run(&["wm", "size", "-d", "0"]),
            ["wm", "size", "-d", id] if id == logical_id => Output::success(self.sizes()),
            ["wm", "size", "-d", _] => Output::success("Physical size: 9x9\n".to_owned()),
            ["screencap", ref flags @ ..] => self.screencap(flags),
            ["input", ..] if self.model.refuses_input => Output::failure(255, REFUSAL),
            ["input", "-d", id, ..] if id != logical_id => Output::default(),
            ["input", first, ..] if first != "-d" && logical_id != "0" => Output::default(),
            ["input", "-d", _, ref arguments @ ..] | ["input", ref arguments @ ..] => {
                match self.input(arguments) {
                    Some(()) => Output::default(),
                    None => Output::failure(
                        0,
                        &format!("Error: Unknown command: {}\n", arguments.first().unwrap_or(&"")),
                    ),
                }
            }
            _ => Output::failure(127, &format!("sh: {}: not found\n", command.join(" "))),
        }
    }

    fn screencap(&mut self, flags: &[&str]) -> Output {
        let chosen = flags.iter().skip_while(|&&flag| flag != "-d").nth(1);
        let id = chosen.map_or(Some(Model::DISPLAY_IDS[0]), |id| id.parse().ok());
        let picture = match self.model.screen {
            Screen::Main => self.app.picture(),
            _ if id == Some(self.model.display().0) => self.app.picture(),
            _ if id != Some(Model::DISPLAY_IDS[0]) => {
                return Output::failure(1, "Invalid display\n");
            }
            Screen::Cover => RgbImage::new(9, 9),
            Screen::MainBesideFirst | Screen::Second => {
                RgbImage::from_pixel(9, 9, [40, 90, 160].into())
            }
        };
        let has_several = self.model.has_several_displays || self.model.screen != Screen::Main;
        Output {
            stdout: screencap::encode(picture, self.model, flags.contains(&"-p")),
            stderr: if has_several && chosen.is_none() {
                DISPLAY_WARNING.into()
            } else {
                Vec::new()
            },
            status: 0,
        }
    }

    /// `wm size` tells the unturned sizes.
    fn sizes(&mut self) -> String {
        let (width, height) = self.app.picture().dimensions();
        let [width, height] =
            if self.model.rotation % 2 == 1 { [height, width] } else { [width, height] };
        let size = |scale: f32| {
            format!("{}x{}\n", (width as f32 * scale).round(), (height as f32 * scale).round())
        };
        let overridden =
            self.model.override_scale.map(|scale| format!("Override size: {}", size(scale)));
        format!("Physical size: {}{}", size(1.0), overridden.unwrap_or_default())
    }

    fn input(&mut self, arguments: &[&str]) -> Option<()> {
        let scale = self.model.override_scale.unwrap_or(1.0);
        let point = |x: &str, y: &str| {
            Some([x.parse::<f32>().ok()? / scale, y.parse::<f32>().ok()? / scale])
        };
        match *arguments {
            ["tap", x, y] => self.stroke(point(x, y)?, point(x, y)?, 0),
            ["swipe", x, y, to_x, to_y, milliseconds] => {
                let moves = milliseconds.parse::<u32>().ok()? / MILLISECONDS_PER_MOVE;
                self.stroke(point(x, y)?, point(to_x, to_y)?, moves);
            }
            ["motionevent", action, x, y] if self.model.sdk >= 29 => {
                let phases = [("DOWN", Touch::Down), ("MOVE", Touch::Move), ("UP", Touch::Up)];
                let (_, touch) = phases.into_iter().find(|&(name, _)| name == action)?;
                self.app.touch(touch, point(x, y)?);
            }
            ["keyevent", _] => {}
            _ => return None,
        }
        self.inputs.push(arguments.join(" "));
        Some(())
    }

    /// As on a real device, the last move falls short and only the lift reaches `to`.
    fn stroke(&mut self, from: [f32; 2], to: [f32; 2], moves: u32) {
        self.app.touch(Touch::Down, from);
        for share in (0..moves).map(|step| step as f32 / moves as f32) {
            self.app.touch(Touch::Move, [0, 1].map(|i| from[i] + (to[i] - from[i]) * share));
        }
        self.app.touch(Touch::Up, to);
    }
}
