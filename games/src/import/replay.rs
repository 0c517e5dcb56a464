//! Plays a parsed game's stones, by the rules that fit them best.

use super::parsed_game::{ParsedGame, Stone};
use super::{Error, Imported, Options, Problem, opening_steps};
use crate::board::LayoutError;
use crate::catalogue::GameKind;
use crate::cell::Cell;
use crate::game::IllegalMove;
use crate::moves::Move;
use crate::outcome::{Outcome, Reason};
use crate::position::Position;
use crate::rows::Rows;
use crate::seat::Seat;

const ANY_RULES: [GameKind; 3] = [GameKind::GOMOKU, GameKind::GOMOKU_STANDARD, GameKind::RENJU];
const USUAL_SIZES: [u32; 3] = [15, 20, 25];
const SET_UP_REORDERINGS: usize = 16;

struct Replay {
    position: Position,
    forbidden_move: Option<Cell>,
}

/// The stone at `index` cannot be played.
pub(super) struct IllegalStone {
    index: usize,
    illegal: IllegalMove,
}

pub(super) fn best_fit(parsed: ParsedGame, options: &Options) -> Result<Imported, Error> {
    let size = parsed.size.map(|(size, _)| size).or(options.size).unwrap_or_else(|| size_for(&parsed, options));
    let fits = |game: &&GameKind| game.layout(Some(size), 0).is_ok();
    let named: Vec<GameKind> =
        options.game.map_or_else(|| parsed.rules.iter().filter(fits).copied().collect(), |game| vec![game]);
    let candidates = if named.is_empty() { &ANY_RULES } else { named.as_slice() };
    let size_line = parsed.size.map(|(_, line)| line);
    let first = empty_board(candidates[0], size).map_err(|problem| Error::new(size_line, None, problem))?;

    // A file that names its cells is quoted as it is written.
    let naming = if parsed.rows == Rows::Bottom { Rows::Bottom } else { options.rows };
    let mut best = replay(&parsed, first, naming);
    for other in candidates[1..].iter().filter_map(|&game| empty_board(game, size).ok()) {
        let other = replay(&parsed, other, naming);
        if fit_score(&other, &parsed) > fit_score(&best, &parsed) {
            best = other;
        }
    }
    let best = best.map_err(|(_, error)| error)?;
    if let Some((seat, line)) =
        parsed.to_play.filter(|&(seat, _)| seat != parsed.next_seat() && best.outcome().is_none())
    {
        return Err(parsed.wrong_side_to_play(seat, line));
    }
    // Steps that do not fit the moves, as after editing in another program, are only a note that is out of date.
    let opened = parsed.opening.and_then(|(rule, steps)| opening_steps::attach(&best.position, rule, &steps));
    Ok(Imported {
        outcome: best.outcome().or(parsed.outcome),
        position: opened.unwrap_or(best.position),
        rows: None,
        players: parsed.players,
        forbidden_move: best.forbidden_move,
        rules_are_guessed: named.is_empty(),
        games_in_file: 1,
        computers: parsed.computers,
        left_out: parsed.left_out,
    })
}

fn empty_board(game: GameKind, size: u32) -> Result<Position, Problem> {
    let position = game.layout(Some(size), 0).and_then(|layout| Position::new(game, layout));
    position.map_err(|error| match error {
        LayoutError::SizeOutOfRange { min, max } => Problem::SizeOutOfRange { game: game.id().into(), size, min, max },
        _ => Problem::FixedSize { game: game.id().into(), size },
    })
}

fn size_for(parsed: &ParsedGame, options: &Options) -> u32 {
    let named = options.game.or(parsed.rules.first().copied());
    let implied = parsed.implied_size.filter(|&size| named.is_none_or(|game| game.layout(Some(size), 0).is_ok()));
    let holds = |&size: &u32| parsed.stones.iter().flat_map(|it| it.cell).all(|it| it.row.max(it.col) < size as i32);
    let usual = implied.into_iter().chain(USUAL_SIZES).find(holds).unwrap_or(USUAL_SIZES[2]);
    // Rules with a fixed board size keep it, so that the error names the stone that is off the board.
    named.filter(|game| game.layout(Some(usual), 0).is_err()).map_or(usual, |_| USUAL_SIZES[0])
}

/// Rules are better if they let more stones be played, and then if they end the game as the file says it ended.
fn fit_score(replayed: &Result<Replay, (usize, Error)>, parsed: &ParsedGame) -> (usize, bool) {
    let winner = |outcome: &Outcome| outcome.winner;
    match replayed {
        Ok(replay) => {
            let stated = parsed.outcome.as_ref().map(winner);
            (parsed.stones.len(), stated.is_some() && stated == replay.outcome().as_ref().map(winner))
        }
        Err((played, _)) => (*played, false),
    }
}

/// An error comes with the number of stones that could be played.
fn replay(parsed: &ParsedGame, start: Position, naming: Rows) -> Result<Replay, (usize, Error)> {
    let (size, start) = (start.layout().rows() as u32, if parsed.keeps_passes { start.with_passes() } else { start });
    let renumbered = |stones: &[Stone], rows| Vec::from_iter(stones.iter().map(|stone| stone.renumbered(rows, size)));
    let mut stones = renumbered(&parsed.stones, parsed.rows);
    let mut reorderings = 0..SET_UP_REORDERINGS;
    loop {
        let mut position = start.clone();
        let Err(failure) = play_all(&mut position, &stones) else {
            return Ok(Replay { position, forbidden_move: None });
        };
        if failure.index < parsed.set_up {
            let set_up = &mut stones[..parsed.set_up];
            if reorderings.next().is_some_and(|attempt| reorder(set_up, &failure, attempt)) {
                continue;
            }
        } else if let (IllegalMove::Forbidden(cell, _), true) = (failure.illegal, failure.index + 1 == stones.len()) {
            return Ok(Replay { position, forbidden_move: Some(cell) });
        }
        return Err((failure.index, failure.explain(&renumbered(&stones, naming))));
    }
}

/// Set-up stones have no order, so this tries another: a forbidden stone may be legal earlier, and a winning one must
/// come last. Returns whether it changed anything.
fn reorder(set_up: &mut [Stone], failure: &IllegalStone, attempt: usize) -> bool {
    match failure.illegal {
        IllegalMove::Forbidden(..) => set_up.swap(failure.index, 2 * attempt % failure.index),
        IllegalMove::GameOver if (set_up.len() - failure.index).is_multiple_of(2) => {
            set_up.swap(failure.index - 1, set_up.len() - 1);
        }
        _ => return false,
    }
    true
}

pub(super) fn play_all(position: &mut Position, stones: &[Stone]) -> Result<(), IllegalStone> {
    let mut stones = stones.iter().enumerate();
    stones.try_for_each(|(index, stone)| {
        position
            .play_next(stone.cell.map_or_else(Move::pass, Move::Place))
            .map_err(|illegal| IllegalStone { index, illegal })
    })
}

impl IllegalStone {
    pub(super) fn explain(&self, stones: &[Stone]) -> Error {
        let stone = stones[self.index];
        let problem = match self.illegal {
            IllegalMove::NoPasses | IllegalMove::CellExpected => Problem::Pass { seat: Seat::BOTH[self.index % 2] },
            illegal => explain_illegal(illegal, stone.name()),
        };
        Error::at_move(stone.line, self.index, problem)
    }
}

/// `cell` is the move's name in the error message.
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
