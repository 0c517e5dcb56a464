//! Who did what under an opening rule, which a file notes beside its moves.

use crate::cell::Cell;
use crate::opening::{Choice, OpeningRule};
use crate::position::Position;

#[derive(Clone)]
pub(super) enum ParsedStep {
    /// A choice that names these cells.
    Cells(Choice, Vec<Cell>),
    /// A choice that places this many of the game's next stones.
    Next(Choice, usize),
}

/// The same game, opened by these steps. `None` if they are illegal, or do not lead to its first moves.
pub(super) fn attach(game: &Position, rule: OpeningRule, steps: &[ParsedStep]) -> Option<Position> {
    let mut opened = game.clone().with_opening_rule(rule).ok()?;
    for step in steps {
        match step {
            ParsedStep::Cells(choice, cells) => opened.play_step(*choice, cells).ok()?,
            &ParsedStep::Next(choice, count) => {
                let next = game.turns().skip(opened.turn() as usize).take(count);
                opened.play_step(choice, &Vec::from_iter(next.flatten().filter_map(|it| it?.cell()))).ok()?;
            }
        }
    }
    game.turns().skip(opened.turn() as usize).try_for_each(|turn| opened.play(turn)).ok()?;
    opened.turns().eq(game.turns()).then_some(opened)
}
