//! What the menu offers during a game and after it.

use boardwire_games::{Family, Move};
use boardwire_protocol::Offer;

use super::play::Choice;
use crate::game_loop::Action;
use crate::view::Game;
use crate::wording;

/// The first closes the menu, and the last leaves or resigns.
pub(super) fn choices(game: &Game) -> Vec<(String, Choice)> {
    let mut choices = vec![("Back to the game".to_owned(), Choice::Close)];
    if game.is_playing() {
        choices.extend(offers(game));
    }
    if let Some(seat) = game.awaited().filter(|_| game.may_pass_now()) {
        choices.push(act("Pass", Action::Move(seat, Move::pass())));
    }
    if game.family() == Family::Gomoku {
        choices.push(act("Turn the row numbers over", Action::TurnRowsOver));
    }
    if game.opponent().is_some() {
        choices.push(act("Block your opponent", Action::BlockOpponent));
        choices.push(("Report your opponent".into(), Choice::Report));
    }
    for seat in game.my_seats().filter(|_| game.is_playing()) {
        let label =
            if game.you().is_some() { "Resign".into() } else { format!("{} resigns", wording::name(game, seat)) };
        choices.push(act(&label, Action::Resign(seat)));
    }
    // Resigning leads to a tournament game that is due, and leaving would forfeit that one too.
    if !game.tournament_game_is_due() {
        let resigns = game.online.is_some() && game.is_playing();
        choices.push((if resigns { "Resign and leave" } else { "Leave" }.to_owned(), Choice::Leave));
    }
    choices
}

/// The answers come first.
fn offers(game: &Game) -> Vec<(String, Choice)> {
    let mut choices = Vec::new();
    for (offer, name) in [(Offer::Draw, "draw"), (Offer::Takeback, "takeback")] {
        if game.opponent_offers(offer) {
            choices.push(act(&format!("Accept the {name}"), Action::Offer(offer)));
            choices.push(act(&format!("Decline the {name}"), Action::Decline(offer)));
        }
    }
    if !game.opponent_offers(Offer::Draw) {
        let label = if game.you().is_some() { "Offer a draw" } else { "Agree a draw" };
        choices.push(act(label, Action::Offer(Offer::Draw)));
    }
    if !game.opponent_offers(Offer::Takeback) && game.check_takeback().is_ok() {
        let label = if game.online.is_some() { "Ask for a takeback" } else { "Take back a move" };
        choices.push(act(label, Action::Offer(Offer::Takeback)));
    }
    choices
}

fn act(label: &str, action: Action) -> (String, Choice) {
    (label.to_owned(), Choice::Act(action))
}
