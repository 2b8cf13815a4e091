//! Grows a lattice from a seed, breadth first, placing one mark in each cell that has one.

use nalgebra::Vector2;

use super::frame::Frame;
use super::index::Index;
use crate::geometry::Vector;

/// A cell as its column and row, counted from the seed.
pub(super) type Site = Vector2<i32>;

/// The farthest that growth goes from its seed, in cells.
const REACH: i32 = 127;
const SPAN: usize = 2 * REACH as usize + 1;
/// A cell is predicted from those up to this many steps away.
const NEIGHBORHOOD: i32 = 3;
/// A second mark this many cells to the side shows a word, whose letters stand closer than cells.
const CROWDING: std::ops::Range<f32> = 0.2..0.64;
/// Side neighbours come first, being predicted better. Corner ones lead around gaps.
const NEIGHBORS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A mark in its cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) site: Site,
    pub(super) mark: usize,
    pub(super) frame: Frame,
}

/// One lattice at a time, in buffers that serve again for the next.
pub(super) struct Growth<'a> {
    index: &'a Index<'a>,
    /// How far from its predicted place a mark may be, in cells.
    slack: f32,
    placed: Vec<Placed>,
    /// For each site, one more than its position in `placed`, or zero.
    sites: Vec<u16>,
    taken: Vec<bool>,
}

impl<'a> Growth<'a> {
    pub(super) fn new(index: &'a Index<'a>, slack: f32) -> Self {
        let taken = vec![false; index.marks.len()];
        Self { index, slack, placed: Vec::new(), sites: vec![0; SPAN * SPAN], taken }
    }

    /// Forgets the last lattice, and grows one from mark `start`.
    pub(super) fn grow(&mut self, start: usize, frame: Frame) {
        for old in self.placed.drain(..) {
            self.taken[old.mark] = false;
            slot(old.site).into_iter().for_each(|slot| self.sites[slot] = 0);
        }
        self.spread(Placed { site: Site::zeros(), mark: start, frame });
    }

    /// Grows on beyond rows and columns that have no marks.
    pub(super) fn leap(&mut self) {
        let mut next = 0;
        while let Some(&parent) = self.placed.get(next) {
            let steps = (2..=NEIGHBORHOOD)
                .flat_map(|far| NEIGHBORS[..4].iter().map(move |&step| far * Site::from(step)));
            for step in steps {
                self.try_site(&parent, parent.site + step)
                    .into_iter()
                    .for_each(|child| self.spread(child));
            }
            next += 1;
        }
    }

    /// Places a mark, and all that it leads to.
    fn spread(&mut self, first: Placed) {
        let mut next = self.placed.len();
        self.place(first);
        while let Some(&parent) = self.placed.get(next) {
            for step in NEIGHBORS {
                self.try_site(&parent, parent.site + Site::from(step))
                    .into_iter()
                    .for_each(|child| self.place(child));
            }
            next += 1;
        }
    }

    pub(super) fn placed(&self) -> &[Placed] {
        &self.placed
    }

    pub(super) fn at(&self, site: Site) -> Option<&Placed> {
        self.placed.get(usize::from(self.sites[slot(site)?]).checked_sub(1)?)
    }

    /// The placed marks that predict `site`.
    pub(super) fn around(&self, site: Site) -> impl Iterator<Item = &Placed> + Clone {
        let steps = || -NEIGHBORHOOD..=NEIGHBORHOOD;
        let sites = steps().flat_map(move |y| steps().map(move |x| site + Site::new(x, y)));
        sites.filter_map(|site| self.at(site))
    }

    /// The frame at `site` by the marks `near` it, starting from that of `from`.
    pub(super) fn predict<'p>(
        &self,
        from: &Placed,
        site: Site,
        near: impl Iterator<Item = &'p Placed>,
    ) -> Frame {
        let guess = Frame { center: from.frame.at((site - from.site).cast()), ..from.frame };
        guess.fitted(near.map(|p| ((p.site - site).cast(), self.index.marks[p.mark].center)))
    }

    fn place(&mut self, placed: Placed) {
        self.placed.push(placed);
        self.taken[placed.mark] = true;
        slot(placed.site).into_iter().for_each(|slot| self.sites[slot] = self.placed.len() as u16);
    }

    fn try_site(&self, parent: &Placed, site: Site) -> Option<Placed> {
        slot(site).filter(|&slot| self.sites[slot] == 0)?;
        let near: Vec<_> = self.around(site).collect();
        let frame = self.predict(parent, site, near.iter().copied());
        let sizes = near.iter().map(|placed| self.index.marks[placed.mark].size);
        let size = sizes.sum::<f32>() / near.len() as f32;
        let alike = || {
            let near = self.index.near(frame.center, frame.reach());
            let alike = near.filter(|(_, mark)| mark.is_about(size));
            alike.map(|(index, mark)| (index, frame.steps_to(mark.center), mark.size))
        };
        let misfit =
            |&(_, steps, own): &(usize, Vector, f32)| steps.norm() + (own / size - 1.0).abs();
        let (mark, steps, _) = alike()
            .filter(|&(index, steps, _)| steps.amax() <= self.slack && !self.taken[index])
            .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
        let beside = |gap: Vector| CROWDING.contains(&gap.x.abs()) && gap.y.abs() < CROWDING.start;
        let crowded = alike().any(|(_, other, _)| beside(other - steps));
        (!crowded).then_some(Placed { site, mark, frame })
    }
}

fn slot(site: Site) -> Option<usize> {
    let inside = site.x.abs() <= REACH && site.y.abs() <= REACH;
    inside.then(|| (site.y + REACH) as usize * SPAN + (site.x + REACH) as usize)
}
