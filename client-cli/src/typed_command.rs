//! A typed line: a move, or one of a few words.

use boardwire_games::{Family, Move, normalize_typed};
use boardwire_protocol::Offer;

use crate::game_loop::Action;
use crate::picture::list_moves;
use crate::step_draft;
use crate::view::Game;

const MOST_MOVES_SUGGESTED: usize = 12;

/// The legal move of a game file that `line` names. Such a move may be any word, and wins over a command.
pub(crate) fn legal_move(line: &str, game: &Game) -> Option<Action> {
    Some(Action::Move(game.awaited()?, Move::find_typed(line, game.legal_moves())?))
}

/// A command may begin with `/`, which tells `/draw` from a move called `draw`.
pub(crate) fn without_slash(line: &str) -> &str {
    line.trim().strip_prefix('/').unwrap_or(line)
}

/// What `line` asks for, `None` being to leave, or else why it cannot be done.
pub(crate) fn interpret(line: &str, game: Option<&Game>) -> Result<Option<Action>, String> {
    if let Some(chosen) = game.and_then(|game| legal_move(line, game)) {
        return Ok(Some(chosen));
    }
    // In a game that has had a move called `draw`, typing it at the wrong moment must not offer a draw.
    if let Some(game) = game.filter(|game| game.is_file() && game.is_playing() && !game.is_spectator()) {
        let played: Vec<Move> = game.state().history.iter().flatten().flatten().copied().collect();
        if played.iter().any(|played| normalize_typed(&played.to_string()) == normalize_typed(line)) {
            return Err(why_illegal(game));
        }
    }
    let line = without_slash(line);
    let (first, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = normalize_typed(first);
    if rest.is_empty() && matches!(word.as_str(), "quit" | "exit" | "q") {
        return Ok(None);
    }
    match (word.as_str(), rest.trim().parse()) {
        ("accept", Ok(room)) => return Ok(Some(Action::AcceptInvitation(room))),
        ("decline", Ok(room)) => return Ok(Some(Action::DeclineInvitation(room))),
        _ => {}
    }
    let game = game.ok_or("the game has not started; type quit to stop waiting")?;
    match (word.as_str(), rest.trim()) {
        ("say" | "chat", text) => return say(text, game).map(Some),
        ("rows", "") if game.family() == Family::Gomoku => return Ok(Some(Action::TurnRowsOver)),
        ("block", "") if game.opponent().is_some() => return Ok(Some(Action::BlockOpponent)),
        ("report", "") if game.opponent().is_some() => {
            return Err("report needs a reason, as in: report insults".into());
        }
        ("report", reason) if game.opponent().is_some() => return Ok(Some(Action::ReportOpponent(reason.into()))),
        _ => {}
    }
    let seat = game.awaited().or(game.my_seats().next()).ok_or("a spectator can only type say TEXT or quit")?;
    let word = normalize_typed(line);
    if game.is_finished() && game.state().tournament.is_some() {
        return Err("the game is over, and a tournament has no rematches; type quit to leave".into());
    } else if game.is_finished() {
        return match word.as_str() {
            "rematch" | "again" | "yes" | "y" | "accept" => Ok(Some(Action::Offer(Offer::Rematch))),
            "withdraw" | "cancel" if game.you_offer(Offer::Rematch) => Ok(Some(Action::Decline(Offer::Rematch))),
            "no" | "n" | "decline" => Ok(None),
            _ => Err("the game is over; type y to play again or n to leave".into()),
        };
    }
    if !game.is_playing() {
        return Err("the game has not started; type quit to stop waiting".into());
    }
    Ok(Some(match (word.as_str(), game.offer_to_answer()) {
        ("resign", _) => Action::Resign(seat),
        ("draw", _) => Action::Offer(Offer::Draw),
        ("accept" | "yes" | "y", Some(offer)) => Action::Offer(offer),
        ("decline" | "no" | "n", Some(offer)) => Action::Decline(offer),
        ("takeback" | "take back" | "undo", _) => game.check_takeback().map(|()| Action::Offer(Offer::Takeback))?,
        _ if game.is_file() => return Err(why_illegal(game)),
        _ if game.is_in_opening() => {
            game.check_turn(seat)?;
            let choices =
                if game.step_options().len() > 1 { step_draft::choices(game) + ", or " } else { String::new() };
            return Err(format!("the opening is not over: type {choices}a cell such as h8"));
        }
        _ => {
            let chosen = game.parse_move(line).map_err(|expected| format!("that is not a move: {expected}"))?;
            game.check_move(seat, chosen)?;
            Action::Move(seat, chosen)
        }
    }))
}

fn why_illegal(game: &Game) -> String {
    let not_awaited = game.awaited().or(game.you()).and_then(|seat| game.check_turn(seat).err());
    not_awaited.unwrap_or_else(|| {
        format!("that is not a legal move; the moves are {}", list_moves(game.legal_moves(), MOST_MOVES_SUGGESTED))
    })
}

fn say(text: &str, game: &Game) -> Result<Action, String> {
    match text {
        _ if game.online.is_none() => Err("there is no chat in a local game".into()),
        "" => Err("say needs some text, as in: say good luck".into()),
        text => Ok(Action::Say(text.into())),
    }
}
