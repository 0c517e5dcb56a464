//! Plays a draft's stones, by the rules that fit them best.

use super::draft::{Draft, Stone};
use super::{Error, Imported, Options, Problem};
use crate::board::LayoutError;
use crate::catalogue::GameKind;
use crate::cell::Cell;
use crate::game::IllegalMove;
use crate::outcome::{Outcome, Reason};
use crate::position::Position;
use crate::seat::Seat;

const ANY_RULES: [GameKind; 3] = [GameKind::GOMOKU, GameKind::GOMOKU_STANDARD, GameKind::RENJU];
const USUAL_SIZES: [u32; 3] = [15, 20, 25];
const SET_UP_REORDERINGS: usize = 16;

struct Replay {
    position: Position,
    forbidden_move: Option<Cell>,
}

/// The stone at `index` cannot be played.
pub(super) struct Stuck {
    index: usize,
    illegal: IllegalMove,
}

pub(super) fn best_fit(draft: Draft, options: &Options) -> Result<Imported, Error> {
    let size = draft.size.map(|(size, _)| size).or(options.size).unwrap_or_else(|| size_for(&draft, options));
    let fits = |game: &&GameKind| game.layout(Some(size), 0).is_ok();
    let named: Vec<GameKind> =
        options.game.map_or_else(|| draft.rules.iter().filter(fits).copied().collect(), |game| vec![game]);
    let candidates = if named.is_empty() { &ANY_RULES } else { named.as_slice() };
    let size_line = draft.size.map(|(_, line)| line);
    let first = empty_board(candidates[0], size).map_err(|problem| Error::new(size_line, None, problem))?;

    let mut best = replay(&draft, first);
    for other in candidates[1..].iter().filter_map(|&game| empty_board(game, size).ok()) {
        let other = replay(&draft, other);
        if merit(&other, &draft) > merit(&best, &draft) {
            best = other;
        }
    }
    let best = best.map_err(|(_, error)| error)?;
    if let Some((seat, line)) = draft.to_play.filter(|&(seat, _)| seat != draft.next_seat() && best.outcome().is_none())
    {
        return Err(draft.wrong_side_to_play(seat, line));
    }
    Ok(Imported {
        outcome: best.outcome().or(draft.outcome),
        position: best.position,
        players: draft.players,
        forbidden_move: best.forbidden_move,
        rules_are_guessed: named.is_empty(),
        games_in_file: 1,
        computers: draft.computers,
        left_out: draft.left_out,
    })
}

fn empty_board(game: GameKind, size: u32) -> Result<Position, Problem> {
    let position = game.layout(Some(size), 0).and_then(|layout| Position::new(game, layout));
    position.map_err(|error| match error {
        LayoutError::SizeOutOfRange { min, max } => Problem::SizeOutOfRange { game: game.id().into(), size, min, max },
        _ => Problem::FixedSize { game: game.id().into(), size },
    })
}

fn size_for(draft: &Draft, options: &Options) -> u32 {
    let named = options.game.or(draft.rules.first().copied());
    let implied = draft.implied_size.filter(|&size| named.is_none_or(|game| game.layout(Some(size), 0).is_ok()));
    let holds = |&size: &u32| draft.stones.iter().all(|stone| stone.cell.row.max(stone.cell.col) < size as i32);
    let usual = implied.into_iter().chain(USUAL_SIZES).find(holds).unwrap_or(USUAL_SIZES[2]);
    // Rules that have one size keep it, so that a stray stone is the error.
    named.filter(|game| game.layout(Some(usual), 0).is_err()).map_or(usual, |_| USUAL_SIZES[0])
}

/// Rules are better if they let more stones be played, and then if they end the game as the file says it ended.
fn merit(replayed: &Result<Replay, (usize, Error)>, draft: &Draft) -> (usize, bool) {
    let winner = |outcome: &Outcome| outcome.winner;
    match replayed {
        Ok(replay) => {
            let stated = draft.outcome.as_ref().map(winner);
            (draft.stones.len(), stated.is_some() && stated == replay.outcome().as_ref().map(winner))
        }
        Err((played, _)) => (*played, false),
    }
}

/// An error comes with the number of stones that could be played.
fn replay(draft: &Draft, start: Position) -> Result<Replay, (usize, Error)> {
    let mut stones = draft.stones.clone();
    let mut reorderings = 0..SET_UP_REORDERINGS;
    loop {
        let mut position = start.clone();
        let Err(stuck) = play_all(&mut position, &stones) else { return Ok(Replay { position, forbidden_move: None }) };
        if stuck.index < draft.set_up {
            let set_up = &mut stones[..draft.set_up];
            if reorderings.next().is_some_and(|attempt| reorder(set_up, &stuck, attempt)) {
                continue;
            }
        } else if let (IllegalMove::Forbidden(cell, _), true) = (stuck.illegal, stuck.index + 1 == stones.len()) {
            return Ok(Replay { position, forbidden_move: Some(cell) });
        }
        return Err((stuck.index, stuck.explain(&stones)));
    }
}

/// A forbidden stone may be allowed earlier, and a winning one must come last. Returns whether anything was tried.
fn reorder(set_up: &mut [Stone], stuck: &Stuck, attempt: usize) -> bool {
    match stuck.illegal {
        IllegalMove::Forbidden(..) => set_up.swap(stuck.index, 2 * attempt % stuck.index),
        IllegalMove::GameOver if (set_up.len() - stuck.index).is_multiple_of(2) => {
            set_up.swap(stuck.index - 1, set_up.len() - 1);
        }
        _ => return false,
    }
    true
}

pub(super) fn play_all(position: &mut Position, stones: &[Stone]) -> Result<(), Stuck> {
    let mut stones = stones.iter().enumerate();
    stones.try_for_each(|(index, stone)| {
        position.play_next(stone.cell.into()).map_err(|illegal| Stuck { index, illegal })
    })
}

impl Stuck {
    pub(super) fn explain(&self, stones: &[Stone]) -> Error {
        let stone = stones[self.index];
        Error::at_move(stone.line, self.index, explain_illegal(self.illegal, stone.name()))
    }
}

/// `cell` is what the error is to call the move.
pub(super) fn explain_illegal(illegal: IllegalMove, cell: String) -> Problem {
    match illegal {
        IllegalMove::GameOver => Problem::AfterTheEnd { cell },
        IllegalMove::OffBoard { rows, .. } => Problem::OffBoard { cell, size: rows },
        IllegalMove::CellTaken(_) => Problem::CellTaken { cell },
        IllegalMove::Forbidden(_, foul) => Problem::Forbidden { cell, foul: foul.to_string() },
        // Only JSON can give a move of the wrong form, or to the wrong seat.
        _ => Problem::BadJson { detail: illegal.to_string() },
    }
}

impl Replay {
    fn outcome(&self) -> Option<Outcome> {
        let by_foul = self.forbidden_move.map(|_| Outcome::new(Some(Seat::Second), Reason::Forfeit));
        by_foul.or_else(|| self.position.outcome().cloned())
    }
}
