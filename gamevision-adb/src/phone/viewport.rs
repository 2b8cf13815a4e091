//! Which display is captured and touched.
//!
//! A display has two ids: `screencap` takes the physical one, and `input` and `wm` the logical one.
//! From Android 10, the viewports of `dumpsys display` pair them.

use std::time::Duration;

use super::shell::Shell;
use crate::{Error, Result};

/// The logical id of the display that gets touches by default.
const MAIN: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viewport {
    pub(super) physical: u64,
    logical: u32,
    is_on: bool,
}

impl Viewport {
    /// The display with this physical id, or failing that with this logical one.
    ///
    /// A device that lists none has only its main display to touch, which is 0.
    pub(super) fn named(shell: &Shell, id: u64) -> Result<Self> {
        let mut all = list(shell)?;
        if all.is_empty() {
            all.push(Self { physical: 0, logical: MAIN, is_on: true });
        }
        let by_logical = || all.iter().find(|it| u64::from(it.logical) == id);
        (all.iter().find(|it| it.physical == id).or_else(by_logical).copied()).ok_or_else(|| {
            Error::NoSuchDisplay { id, known: all.iter().map(|it| it.physical).collect() }
        })
    }

    /// The display that is on, and of several the main one.
    pub(super) fn lit(shell: &Shell) -> Result<Option<Self>> {
        Ok(list(shell)?.into_iter().filter(|it| it.is_on).min_by_key(|it| it.logical))
    }

    /// What `input` and `wm` need to be told, with a space in front. Old versions know no `-d`.
    pub(super) fn flag(self) -> String {
        if self.logical == MAIN { String::new() } else { format!(" -d {}", self.logical) }
    }
}

fn list(shell: &Shell) -> Result<Vec<Viewport>> {
    let output = shell.run("dumpsys display", Duration::ZERO)?;
    Ok(parse(&String::from_utf8_lossy(output.stdout())))
}

/// Virtual displays have no physical id, and are left out.
fn parse(dump: &str) -> Vec<Viewport> {
    let viewport = |fields: &str| {
        let fields = fields.split('}').next()?.split(", ");
        let field = |name| fields.clone().find_map(|field| field.strip_prefix(name));
        Some(Viewport {
            physical: field("uniqueId='local:")?.trim_end_matches('\'').parse().ok()?,
            logical: field("displayId=")?.parse().ok()?,
            is_on: field("isActive=") != Some("false"),
        })
    };
    dump.split("DisplayViewport{").skip(1).filter_map(viewport).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DUMP: &str = "  mViewports=[DisplayViewport{type=INTERNAL, isActive=false, displayId=1, \
        uniqueId='local:46', logicalFrame=Rect(0, 0 - 9, 9)}, DisplayViewport{type=VIRTUAL, \
        displayId=5, uniqueId='virtual:cast'}, DisplayViewport{displayId=0, uniqueId='local:47'}]";

    #[test]
    fn each_real_display_has_both_its_ids() {
        let viewport = |physical, logical, is_on| Viewport { physical, logical, is_on };
        assert_eq!(parse(DUMP), [viewport(46, 1, false), viewport(47, 0, true)]);
        for bytes in crate::fuzz::damaged(DUMP.as_bytes()) {
            assert!(parse(&String::from_utf8_lossy(&bytes)).len() <= 2);
        }
    }
}
