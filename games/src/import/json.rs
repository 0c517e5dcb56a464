//! Boardwire's own JSON: a server's record, or a game that the arena saved. It can hold any kind of game.

use serde::Deserialize;

use super::error::{Error, quote_up_to};
use super::opening_steps::{self, ParsedStep};
use super::parsed_game::clean_name;
use super::problem::Problem;
use super::replay::explain_illegal;
use super::{Imported, LeftOut, Options};
use crate::board::{Board, Layout, LayoutError};
use crate::catalogue::{Family, GameKind};
use crate::cell::Cell;
use crate::game::IllegalMove;
use crate::moves::{Move, Turn};
use crate::opening::{OpeningRule, Step};
use crate::outcome::Outcome;
use crate::position::Position;
use crate::rows::Rows;
use crate::seat::Seat;

const LONGEST_DETAIL: usize = 200;

#[derive(Deserialize)]
struct Saved {
    game: GameKind,
    /// Only a server's record has one.
    status: Option<String>,
    players: [Player; 2],
    board: Board,
    history: Vec<Turn>,
    result: Option<Outcome>,
    forbidden_move: Option<Cell>,
    opening_rule: Option<OpeningRule>,
    opening_steps: Option<Vec<Step>>,
}

#[derive(Deserialize)]
struct Player {
    name: String,
    bot: Option<bool>,
}

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read(text: &str, options: &Options) -> Result<Imported, Error> {
    let saved: Saved = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let detail = message.rsplit_once(" at line ").map_or(message.as_str(), |(detail, _)| detail);
        Error::at(error.line(), Problem::BadJson { detail: quote_up_to(detail, LONGEST_DETAIL) })
    })?;
    if saved.status.is_some_and(|status| status != "finished") {
        return Err(Error::whole(Problem::InProgress));
    }
    let game = options.game.filter(|_| saved.game.family() == Family::Gomoku).unwrap_or(saved.game);
    let mut position =
        start(game, &saved.board).map_err(|error| Error::whole(Problem::BadJson { detail: error.to_string() }))?;
    if saved.opening_rule.is_some() {
        position = position.with_passes();
    }
    let rows = if game.family() == Family::Gomoku { options.rows } else { Rows::Top };
    let height = position.layout().rows();
    let name = |played: Move| played.cell().map_or(played, |cell| rows.renumber(cell, height).into()).to_string();
    for (&turn, number) in saved.history.iter().zip(1..) {
        let played = || turn.into_iter().flatten().map(name).collect::<Vec<_>>().join(", ");
        position.play(turn).map_err(|illegal| Error::new(None, Some(number), explain_illegal(illegal, played())))?;
    }
    if let Some(rule) = saved.opening_rule.filter(|rule| rule.check_suits(game).is_ok()) {
        let steps = saved.opening_steps.into_iter().flatten().map(|step| ParsedStep::Cells(step.choice, step.cells));
        let misfit = || Error::whole(Problem::BadJson { detail: "opening_steps do not lead to its history".into() });
        position = opening_steps::attach(&position, rule, &Vec::from_iter(steps)).ok_or_else(misfit)?;
    }
    let is_foul = |&cell: &Cell| matches!(position.check(Seat::First, cell.into()), Err(IllegalMove::Forbidden(..)));
    let stated = saved.result.map(|result| Outcome::new(result.winner, result.reason));
    Ok(Imported {
        players: saved.players.each_ref().map(|player| clean_name(player.name.chars())),
        computers: saved.players[0].bot.zip(saved.players[1].bot).map(Into::into),
        outcome: position.outcome().cloned().or(stated),
        forbidden_move: saved.forbidden_move.filter(is_foul),
        position,
        rules_are_guessed: false,
        games_in_file: 1,
        left_out: LeftOut::default(),
        rows: None,
    })
}

fn start(game: GameKind, board: &Board) -> Result<Position, LayoutError> {
    let position = Position::new(game, board.layout()?)?;
    match position.board().snakes {
        Some(snakes) if !is_fit_for_snakes(position.layout(), &snakes.concat()) => Err(LayoutError::Shape),
        _ => Ok(position),
    }
}

/// The engines count on the wall around the field, and on free starting cells.
fn is_fit_for_snakes(layout: &Layout, heads: &[Cell]) -> bool {
    let is_edge =
        |cell: &Cell| [0, layout.rows() - 1].contains(&cell.row) || [0, layout.cols() - 1].contains(&cell.col);
    layout.cells().filter(is_edge).all(|cell| layout.is_wall(cell)) && heads.iter().all(|&head| layout.is_free(head))
}
