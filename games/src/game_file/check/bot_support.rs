//! Checks what only the bots depend on: `guess`, `evaluate`, and that reading a state leaves it as it was.

use serde_json::Value;

use super::{fault, file_game};
use crate::game_file::fault::GameFault;
use crate::game_file::instance::Member;
use crate::game_file::simulator::Simulator;
use crate::position::Position;
use crate::seat::Seat;
use crate::view::View;

/// For a position in play. Returns the first function that changed its state, if one did.
pub(super) fn check(simulator: &mut Simulator<'_>, position: &Position) -> Result<Option<Member>, GameFault> {
    let game = file_game(position);
    if game.file.has(Member::View) && game.file.has(Member::Guess) {
        for seat in Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)) {
            check_guess(simulator, position, seat)?;
        }
    }
    game.now.as_ref().map_or(Ok(None), |now| find_mutation(simulator, &now.state))
}

fn check_guess(simulator: &mut Simulator<'_>, position: &Position, seat: Seat) -> Result<(), GameFault> {
    let Some(view) = position.view(Some(seat)) else { return Ok(()) };
    let misfit = |detail: &str| {
        let rule = format!("made a state that does not fit the view of seat {}", seat.index());
        fault(file_game(position).file, Member::Guess, &rule).with_detail(detail)
    };
    simulator.load_view(view, seat)?;
    let guessed = simulator.save_after(Member::Guess)?;
    let unusable = |fault: GameFault| misfit(&format!("given it, {fault}"));
    let seen = simulator.view(seat).map_err(unusable)?;
    if let Some(difference) = difference(&view.to_value(), &seen.to_value(), "view") {
        return Err(misfit(&difference));
    }
    simulator.load(&guessed)?;
    if !simulator.awaited().map_err(unusable)?[seat] {
        return Err(misfit("that seat is not to move in it"));
    }
    simulator.legal_moves().map(drop).map_err(unusable)
}

/// The innermost place at which two values differ, in words.
fn difference(real: &Value, guessed: &Value, path: &str) -> Option<String> {
    let inner = match (real, guessed) {
        _ if real == guessed => return None,
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().find_map(|(key, field)| difference(field, &guessed[key], &format!("{path}.{key}")))
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            (0..items.len()).find_map(|index| difference(&items[index], &others[index], &format!("{path}[{index}]")))
        }
        _ => None,
    };
    inner.or_else(|| Some(format!("{path} is {real}, and with the guess it is {guessed}")))
}

fn find_mutation(simulator: &mut Simulator<'_>, state: &View) -> Result<Option<Member>, GameFault> {
    let mut first = None;
    simulator.load(state)?;
    for member in [Member::Result, Member::ToMove, Member::Moves, Member::Evaluate] {
        match member {
            Member::Result => simulator.result().map(drop),
            Member::ToMove => simulator.awaited().map(drop),
            Member::Moves => simulator.legal_moves().map(drop),
            _ => Seat::BOTH.into_iter().try_for_each(|seat| simulator.evaluate(seat).map(drop)),
        }?;
        if !simulator.save().is_ok_and(|after| after == *state) {
            first.get_or_insert(member);
            simulator.load(state)?;
        }
    }
    Ok(first)
}
