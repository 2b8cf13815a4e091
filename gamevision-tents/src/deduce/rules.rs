//! The deductions that a person makes, one function each. Each looks at one place of a position.

use super::position::Position;
use super::{Rule, Step};
use crate::matching::{Group, Matching};
use crate::puzzle::touch;
use crate::{Cell, Line, Tile, Violation};

/// A step if the rule gives anything new, or else the dead end that it has met.
pub(super) type Finding = Result<Option<Step>, Violation>;

fn grass(rule: Rule, cells: impl Iterator<Item = Cell>) -> Finding {
    Ok(Some(Step { rule, tents: Vec::new(), grass: cells.collect() }).filter(Step::has_marks))
}

fn tents(rule: Rule, cells: impl Iterator<Item = Cell>) -> Finding {
    Ok(Some(Step { rule, tents: cells.collect(), grass: Vec::new() }).filter(Step::has_marks))
}

fn pairing(tree: Cell, tent: Cell) -> Finding {
    Ok(Some(Step { rule: Rule::Pairing { tree, tent }, tents: Vec::new(), grass: Vec::new() }))
}

fn without_owner(position: &Position, cells: impl Iterator<Item = Cell>) -> Finding {
    let is_ownerless = |&cell: &Cell| position.is_empty(cell) && position.owners(cell).count() == 0;
    grass(Rule::NoTreeBeside, cells.filter(is_ownerless))
}

pub(super) fn far_from_trees(position: &Position) -> Finding {
    without_owner(position, position.board.cells_with(Tile::Empty))
}

pub(super) fn beside_paired_tree(position: &Position, tree: Cell) -> Finding {
    if !position.is_paired(tree) {
        return Ok(None);
    }
    without_owner(position, position.board.beside(tree))
}

pub(super) fn around_tent(position: &Position, tent: Cell) -> Finding {
    let around = position.board.around(tent);
    match around.clone().find(|&cell| position.is_tent(cell)) {
        Some(other) => Err(Violation::Touching { tents: [tent, other] }),
        None => grass(Rule::AroundTent { tent }, around.filter(|&cell| position.is_empty(cell))),
    }
}

pub(super) fn count_line(position: &Position, line: Line) -> Finding {
    let empties = position.board.cells_in(line).filter(|&cell| position.is_empty(cell));
    match (position.needs(line), empties.clone().count()) {
        (None, _) if position.board.clue(line).is_some() => Err(Violation::TooManyTents { line }),
        (Some(0), _) => grass(Rule::LineFull { line }, empties),
        (Some(needs), room) if needs > room => Err(Violation::TooFewTents { line }),
        (Some(needs), room) if needs == room => tents(Rule::LineExhausted { line }, empties),
        _ => Ok(None),
    }
}

pub(super) fn last_owner(position: &Position, tent: Cell) -> Finding {
    let mut owners = position.owners(tent);
    match (owners.next(), owners.next()) {
        _ if position.is_paired(tent) => Ok(None),
        (None, _) => Err(Violation::TentWithoutTree { tent }),
        (Some(tree), None) => pairing(tree, tent),
        _ => Ok(None),
    }
}

pub(super) fn last_option(position: &Position, tree: Cell) -> Finding {
    let mut options = position.options(tree);
    match (options.next(), options.next()) {
        _ if position.is_paired(tree) => Ok(None),
        (None, _) => Err(Violation::TreeWithoutTent { tree }),
        (Some(tent), None) if position.is_tent(tent) => pairing(tree, tent),
        (Some(cell), None) => tents(Rule::LastOption { tree }, [cell].into_iter()),
        _ => Ok(None),
    }
}

pub(super) fn touches_all_options(position: &Position, tree: Cell) -> Finding {
    if position.is_paired(tree) {
        return Ok(None);
    }
    let is_in_the_way = |&cell: &Cell| {
        position.is_empty(cell) && position.options(tree).all(|it| it != cell && touch(it, cell))
    };
    grass(Rule::TouchesAllOptions { tree }, position.board.around(tree).filter(is_in_the_way))
}

/// The most tents that fit in the empty cells of a line, before and after each place in it.
struct Room {
    /// `before[i]` is for the cells before the `i`th; `from[i]` for it and those after it.
    before: Vec<usize>,
    from: Vec<usize>,
}

impl Room {
    fn new(position: &Position, cells: &[Cell]) -> Self {
        let pack = |cells: &mut dyn Iterator<Item = &Cell>| {
            let (mut room, mut is_tent) = (0, false);
            let rooms = cells.map(|&cell| {
                is_tent = !is_tent && position.is_empty(cell);
                room += usize::from(is_tent);
                room
            });
            [0].into_iter().chain(rooms).collect::<Vec<_>>()
        };
        let mut from = pack(&mut cells.iter().rev());
        from.reverse();
        Self { before: pack(&mut cells.iter()), from }
    }

    /// The room that is left without the cells up to `reach` from the one at `index`.
    fn without(&self, index: usize, reach: usize) -> usize {
        self.before[index.saturating_sub(reach)] + self.from.get(index + reach + 1).unwrap_or(&0)
    }
}

pub(super) fn runs(position: &Position, line: Line) -> Finding {
    let Some(needs @ 1..) = position.needs(line) else { return Ok(None) };
    let cells: Vec<_> = position.board.cells_in(line).collect();
    let room = Room::new(position, &cells);
    if room.from[0] < needs {
        return Err(Violation::TooFewTents { line });
    }
    let needed = (0..cells.len()).filter(|&index| room.without(index, 0) < needs);
    tents(Rule::Runs { line }, needed.map(|index| cells[index]))
}

pub(super) fn beside_runs(position: &Position, line: Line) -> Finding {
    let Some(needs @ 1..) = position.needs(line) else { return Ok(None) };
    let cells: Vec<_> = position.board.cells_in(line).collect();
    let room = Room::new(position, &cells);
    let needed = (0..cells.len()).filter(|&index| room.without(index, 1) < needs);
    let mut beside: Vec<_> = needed.flat_map(|index| position.board.beside(cells[index])).collect();
    beside.retain(|&cell| position.is_empty(cell) && !Line::through(cell).contains(&line));
    beside.sort_unstable();
    grass(Rule::BesideRuns { line }, beside.into_iter())
}

/// Trees with just enough options between them, or tents with just enough trees.
pub(super) fn matching(position: &Position) -> Finding {
    let (trees, tents) = (position.unpaired(Tile::Tree), position.unpaired(Tile::Tent));
    let options = Matching::new(trees.clone(), |tree| position.options(tree))
        .map_err(|tree| Violation::TreeWithoutTent { tree })?;
    let owners = Matching::new(tents.clone(), |tent| position.owners(tent))
        .map_err(|tent| Violation::TentWithoutTree { tent })?;
    let of_trees = trees.filter_map(|tree| options.group(tree));
    let of_tents = tents.filter_map(|tent| owners.group(tent));
    let mut groups = (of_trees.map(|Group { seekers, choices }| (seekers, choices)))
        .chain(of_tents.map(|Group { seekers, choices }| (choices, seekers)));
    Ok(groups.next().map(|(mut trees, mut tents)| {
        trees.sort_unstable();
        tents.sort_unstable();
        let new = tents.iter().copied().filter(|&cell| position.is_empty(cell)).collect();
        Step { rule: Rule::Matching { trees, tents }, tents: new, grass: Vec::new() }
    }))
}
