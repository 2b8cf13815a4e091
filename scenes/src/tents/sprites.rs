//! Trees, tents and grass marks, each drawn in a cell that reaches from 0 to 1.

use fastrand::Rng;

use super::look::{Grass, Look, Tent, Tree};
use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Sheet, circle, mix, polygon, polyline, rectangle};

const BLACK: [u8; 3] = [0; 3];

/// What the look's own art has for a cell, if anything.
pub(super) fn own(sheet: &mut Sheet, look: &Look, symbol: char, rng: &mut Rng) {
    let Some((art, kind)) = look.art.as_ref().zip("TA-".find(symbol)) else { return };
    let (sprites, size) = ([&art.trees, &art.tents, &art.marks][kind], art.size[kind]);
    let overhang = if symbol == 'T' { art.overhang } else { 0.0 };
    if !sprites.is_empty() {
        let stray = if symbol == '-' { (1.0 - size) / 3.0 } else { 0.0 };
        let middle = [0.5, 0.5 - overhang / 2.0].map(|at| at + rng.around(stray));
        rng.pick(sprites).paint(sheet, middle, [size, size + overhang], art.ink);
    }
}

pub(super) fn tree(sheet: &mut Sheet, look: &Look) {
    let (leaves, ink) = (look.palette.leaves, look.palette.ink);
    let shade = mix(leaves, BLACK, 0.22);
    if look.tree != Tree::Letter {
        sheet.fill(&rectangle([0.44, 0.6], [0.12, 0.25], 0.02), look.palette.trunk);
    }
    match look.tree {
        Tree::Round => sheet.fill(&circle([0.5, 0.4], 0.26), leaves),
        Tree::Bushy => {
            for (center, color) in
                [([0.34, 0.48], shade), ([0.66, 0.48], shade), ([0.5, 0.34], leaves)]
            {
                sheet.fill(&circle(center, 0.19), color);
            }
        }
        Tree::Conifer => {
            for (top, half, base) in [(0.38, 0.3, 0.74), (0.25, 0.24, 0.56), (0.13, 0.17, 0.39)] {
                sheet.fill(&polygon(&[[0.5, top], [0.5 + half, base], [0.5 - half, base]]), leaves);
                sheet.fill(&polygon(&[[0.5, top], [0.5 + half, base], [0.5, base]]), shade);
            }
        }
        Tree::Poplar => {
            sheet.fill(&rectangle([0.33, -0.16], [0.34, 0.84], 0.17), leaves);
            sheet.fill(&rectangle([0.5, 0.0], [0.12, 0.56], 0.06), shade);
        }
        Tree::Outlined => {
            sheet.fill(&circle([0.5, 0.4], 0.25), look.palette.empty);
            sheet.stroke(&circle([0.5, 0.4], 0.25), 0.06, ink);
        }
        Tree::Letter => sheet.text("T", Face::SansBold, [0.5, 0.5], 0.55, leaves),
    }
}

pub(super) fn tent(sheet: &mut Sheet, look: &Look) {
    let canvas = look.palette.canvas;
    let (top, left, right) = ([0.5, 0.22], [0.17, 0.78], [0.83, 0.78]);
    let door = polygon(&[[0.5, 0.5], [0.61, 0.78], [0.39, 0.78]]);
    match look.tent {
        Tent::Triangle => sheet.fill(&polygon(&[top, right, left]), canvas),
        Tent::Ridge => {
            sheet.fill(&polygon(&[top, right, left]), canvas);
            sheet.fill(&polygon(&[top, right, [0.5, 0.78]]), mix(canvas, BLACK, 0.16));
            sheet.fill(&door, mix(canvas, BLACK, 0.7));
        }
        Tent::Tipi => {
            sheet.stroke(&polyline(&[[0.57, 0.17], left, right, [0.43, 0.17]]), 0.06, canvas);
            sheet.fill(&door, canvas);
        }
        Tent::Dome => {
            let arc = (0..=12_u8).map(|step| (f32::from(step) * 15.0).to_radians().sin_cos());
            let dome: Vec<_> =
                arc.map(|(sin, cos)| [0.5 + 0.33 * cos, 0.78 - 0.46 * sin]).collect();
            sheet.fill(&polygon(&dome), canvas);
            sheet.fill(&door, mix(canvas, BLACK, 0.7));
        }
    }
}

pub(super) fn grass(sheet: &mut Sheet, look: &Look) {
    let color = mix(look.palette.ink, look.palette.empty, 0.3);
    match look.grass {
        Grass::Filled | Grass::Shaded => {}
        Grass::Dot => sheet.fill(&circle([0.5, 0.5], 0.09), color),
        Grass::Cross => {
            for (from, to) in [(0.32, 0.68), (0.68, 0.32)] {
                sheet.stroke(&polyline(&[[from, 0.32], [to, 0.68]]), 0.06, color);
            }
        }
    }
}
