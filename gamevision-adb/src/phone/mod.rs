//! A real device: everything is a shell command, sent through the server.

mod capture;
mod display;
mod input;
mod screencap;
mod shell;
mod viewport;

use std::time::Duration;

use image::RgbImage;

use self::display::{Size, TouchMap};
use self::input::Input;
pub use self::shell::Output;
use self::shell::Shell;
use self::viewport::Viewport;
use crate::{Device, Gesture, Result, Server};

/// A phone, tablet or emulator that is attached to an adb server. [`Server::phone`] gives one.
#[derive(Clone, Debug)]
pub struct Phone {
    shell: Shell,
    camera: capture::Camera,
    /// The size of the latest screenshot, in whose pixels gestures are given.
    size: Option<Size>,
    /// Worked out at the first gesture for that size.
    touch_map: Option<TouchMap>,
}

impl Server {
    /// The chosen device, or else the only one.
    ///
    /// # Errors
    /// When there is no such device, there are several to choose from, or it is not ready.
    pub fn phone(&self) -> Result<Phone> {
        let serial = self.chosen_serial()?;
        let features = self.query(&format!("host-serial:{serial}:features"))?;
        let has_v2 = features.split(',').any(|feature| feature.trim() == "shell_v2");
        let shell = Shell { server: self.clone(), serial, has_v2 };
        Ok(Phone { shell, camera: capture::Camera::default(), size: None, touch_map: None })
    }
}

impl Phone {
    /// Whether screenshots travel as PNG, which is slower to make but suits a slow link.
    #[must_use]
    pub fn with_png(mut self, png: bool) -> Self {
        self.camera.png = png;
        self
    }

    /// Captures and touches this one of several displays, in place of the one that is on. `dumpsys
    /// SurfaceFlinger --display-id` lists their ids; a logical id, such as 2, will do as well.
    #[must_use]
    pub fn with_display(mut self, id: u64) -> Self {
        self.camera.choose(id);
        (self.size, self.touch_map) = (None, None);
        self
    }

    /// What tells it from other devices.
    pub fn serial(&self) -> &str {
        &self.shell.serial
    }

    /// Runs a program on the device. Each argument is quoted, so it arrives as it is; for pipes
    /// and variables run `["sh", "-c", script]`.
    ///
    /// # Errors
    /// When the device is lost, or the deadline or the limit on output is passed. A program that
    /// fails is no error: see [`Output::status`].
    pub fn shell(&self, arguments: impl IntoIterator<Item: AsRef<str>>) -> Result<Output> {
        self.shell.run(&shell::command_line(arguments), Duration::ZERO)
    }

    fn display_flag(&mut self) -> Result<String> {
        Ok(self.camera.viewport(&self.shell)?.map(Viewport::flag).unwrap_or_default())
    }

    fn touch_map(&mut self) -> Result<TouchMap> {
        if let Some(map) = self.touch_map {
            return Ok(map);
        }
        let size = match self.size {
            Some(size) => size,
            None => self.screenshot()?.dimensions().into(),
        };
        let line = format!("wm size{}", self.display_flag()?);
        let sizes = self.shell.run(&line, Duration::ZERO)?;
        Ok(*self.touch_map.insert(TouchMap::new(size, &String::from_utf8_lossy(sizes.stdout()))))
    }
}

impl Device for Phone {
    fn screenshot(&mut self) -> Result<RgbImage> {
        let before = self.camera.viewport;
        let screen = self.camera.capture(&self.shell)?;
        let size = Some(screen.dimensions().into());
        if (size, self.camera.viewport) != (self.size, before) {
            (self.size, self.touch_map) = (size, None);
        }
        Ok(screen)
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        let to_touch = |gesture: &Gesture| match gesture {
            Gesture::Key(_) => Ok(gesture.clone()),
            _ => self.touch_map()?.apply(gesture),
        };
        let gestures: Vec<_> = gestures.iter().map(to_touch).collect::<Result<_>>()?;
        let program = format!("input{}", self.display_flag()?);
        Input { shell: &self.shell, program }.perform(&gestures)
    }
}
