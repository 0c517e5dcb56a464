//! A typed line: a move, or one of a few words.

use boardwire_games::normalize_typed;
use boardwire_protocol::Offer;

use crate::game_loop::Action;
use crate::view::Game;

/// What `line` asks for, `None` being to leave, or else why it cannot be done.
pub(crate) fn interpret(line: &str, game: Option<&Game>) -> Result<Option<Action>, String> {
    let (first, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = normalize_typed(first);
    if rest.is_empty() && matches!(word.as_str(), "quit" | "exit" | "q") {
        return Ok(None);
    }
    let game = game.ok_or("the game has not started; type quit to stop waiting")?;
    if matches!(word.as_str(), "say" | "chat") {
        return say(rest, game).map(Some);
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
    let draw_is_offered = game.opponent_offers(Offer::Draw);
    Ok(Some(match word.as_str() {
        "resign" => Action::Resign(seat),
        "draw" => Action::Offer(Offer::Draw),
        "accept" | "yes" | "y" if draw_is_offered => Action::Offer(Offer::Draw),
        "decline" | "no" | "n" if draw_is_offered => Action::Decline(Offer::Draw),
        _ => {
            let chosen = game.kind.parse_move(line).map_err(|expected| format!("that is not a move: {expected}"))?;
            game.check_move(seat, chosen)?;
            Action::Move(seat, chosen)
        }
    }))
}

fn say(text: &str, game: &Game) -> Result<Action, String> {
    match text.trim() {
        _ if game.online.is_none() => Err("there is no chat in a local game".into()),
        "" => Err("say needs some text, as in: say good luck".into()),
        text => Ok(Action::Say(text.into())),
    }
}
