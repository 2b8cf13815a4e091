//! What characters stand on: the bare page, ruled cells, tiles, discs, dice, or the margin of a board.

use fastrand::Rng;

use super::Layout;
use crate::chance::Draws;
use crate::paint::{Color, Position, Sheet, circle, mix, polyline, rectangle};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Bare,
    Ruled,
    Tiles,
    Discs,
}

pub(super) struct Backing {
    style: Style,
    /// The colour of most cells.
    pub(super) tile: Color,
}

impl Backing {
    pub(super) fn random(layout: &Layout, rng: &mut Rng) -> Self {
        use Style::{Bare, Discs, Ruled, Tiles};
        let style = *rng.pick(&[Bare, Bare, Bare, Ruled, Ruled, Ruled, Tiles, Tiles, Tiles, Discs]);
        let is_cramped = layout.height > if style == Discs { 0.6 } else { 0.78 } * layout.unit();
        let style = if is_cramped { Bare } else { style };
        let is_plain = style == Bare || style == Ruled && rng.chance(0.7);
        let tile = if is_plain { layout.page } else { rng.paper() };
        Self { style, tile: layout.dice.map_or(tile, |dice| dice.body) }
    }

    /// Gives the colour in the middle of each cell.
    pub(super) fn paint(&self, sheet: &mut Sheet, layout: &Layout, rng: &mut Rng) -> Vec<Color> {
        if let Some(dice) = layout.dice {
            let paint = |center: Position| {
                let center = center.map(|at| at + rng.around(0.06 * layout.unit()));
                dice.paint(sheet, center, layout.unit(), rng.around(15.0), rng);
                dice.body
            };
            return layout.centers().map(paint).collect();
        }
        let (accent, accented) = (rng.any_color(), rng.sometimes(0.3, 0.1..0.5));
        let least = (layout.height / layout.unit() + 0.2).clamp(0.72, 0.95);
        let (share, radius) = (rng.within(least..0.98), rng.sometimes(0.7, 0.0..0.3));
        let (edge, drop) = (rng.sometimes(0.4, 0.01..0.07), rng.sometimes(0.4, 0.02..0.08));
        let (edge_color, missing) = (rng.any_color(), rng.sometimes(0.1, 0.2..0.7));
        let (is_chequered, shading) = (rng.chance(0.05), rng.sometimes(0.25, 0.05..0.25));
        let (mut grounds, columns) = (Vec::new(), layout.counts()[0]);
        for (index, center) in layout.centers().enumerate() {
            let is_accented = if is_chequered {
                (index / columns + index % columns) % 2 == 0
            } else {
                rng.chance(accented)
            };
            let color = if is_accented { accent } else { self.tile };
            let shape = |drop: f32| {
                let [x, y] = [center[0], center[1] + drop * layout.unit()];
                let around = |size: [f32; 2], radius: f32| {
                    rectangle([x - size[0] / 2.0, y - size[1] / 2.0], size, radius)
                };
                match self.style {
                    Style::Bare | Style::Ruled => around(layout.pitch, 0.0),
                    Style::Tiles => around(layout.pitch.map(|p| p * share), radius * layout.unit()),
                    Style::Discs => circle([x, y], share.max(0.85) * layout.unit() / 2.0),
                }
            };
            if rng.chance(missing) || color == layout.page {
                grounds.push(layout.page);
                continue;
            }
            let is_raised = matches!(self.style, Style::Tiles | Style::Discs);
            if is_raised && drop > 0.0 {
                sheet.fill(&shape(drop), mix(color, [0; 3], 0.35));
            }
            match is_raised && shading > 0.0 {
                true => sheet.fade(&shape(0.0), [color, mix(color, [0; 3], shading)]),
                false => sheet.fill(&shape(0.0), color),
            }
            if is_raised && edge > 0.0 {
                sheet.stroke(&shape(0.0), edge * layout.unit(), edge_color);
            }
            grounds.push(color);
        }
        if self.style == Style::Ruled || rng.chance(0.12) {
            let drawn = if self.style == Style::Ruled { 1.0 - missing } else { 0.25 };
            rules(sheet, layout, drawn, rng.ink_on(self.tile), rng);
        }
        if rng.chance(0.12) {
            sheet.roughen(rng.within(0.05..0.3), layout.height * rng.scale(0.08..1.5), rng);
        }
        grounds
    }
}

/// This part of the lines between cells, some heavier than others.
fn rules(sheet: &mut Sheet, layout: &Layout, part: f32, color: Color, rng: &mut Rng) {
    let room = (layout.unit() - layout.height).max(1.0);
    let (width, is_dashed) = ((rng.scale(0.01..0.07) * layout.unit()).max(0.6), rng.chance(0.06));
    let [start, end] = layout.corners();
    for (axis, at) in (0..2).flat_map(|axis| layout.edges[axis].iter().map(move |&at| (axis, at))) {
        let point = |along: f32| -> Position { if axis == 0 { [at, along] } else { [along, at] } };
        let width = (width * if rng.chance(0.15) { 2.5 } else { 1.0 }).min(room / 2.0);
        let (dashes, duty) = if is_dashed { (30, 0.45) } else { (1, 1.0) };
        for dash in 0..if rng.chance(part) { dashes } else { 0_u8 } {
            let ends = [0.0, duty].map(|part| (f32::from(dash) + part) / f32::from(dashes));
            sheet.stroke(
                &polyline(
                    &ends.map(|part| {
                        point(start[1 - axis] + part * (end[1 - axis] - start[1 - axis]))
                    }),
                ),
                width,
                color,
            );
        }
    }
}
