//! Puts a room's events into words.

use boardwire_games::Seat;
use boardwire_protocol::{ChatLine, Message, Offer, State, Status, printable};

use crate::view::Notification;
use crate::wording;

/// What to say about `event`, given the `state` that it led to. The server reports a withdrawn rematch offer as
/// declined, so only `is_withdrawing` tells the two apart.
pub(super) fn about(event: &Message, state: &State, is_withdrawing: bool) -> Option<Notification> {
    let name = |seat: Seat| state.players[seat].as_ref().map(|player| printable(&player.name));
    let is_me = |seat| state.seat == Some(seat);
    let text = match event {
        Message::Offered(news) if news.offer == Offer::Takeback && is_me(news.seat) => {
            "You asked for a takeback.".into()
        }
        Message::Offered(news) if news.offer == Offer::Takeback => {
            format!("{} asks to take back their last move.", name(news.seat)?)
        }
        Message::Declined(news) if news.offer == Offer::Takeback && is_me(news.seat) => {
            return Some(Notification::Refusal("there is no takeback, and the game goes on".into()));
        }
        Message::Declined(news) if news.offer == Offer::Takeback => "No takeback: the game goes on.".into(),
        Message::Offered(news) if is_me(news.seat) => format!("You offered {}.", wording::offer(news.offer)),
        Message::Offered(news) => format!("{} offers {}.", name(news.seat)?, wording::offer(news.offer)),
        Message::Declined(news) if news.offer == Offer::Draw => "No draw: the game goes on.".into(),
        Message::Declined(news) if news.offer == Offer::Rematch => match (is_me(news.seat), is_withdrawing) {
            (true, true) => "You withdrew your offer of a rematch.".into(),
            (true, false) => "There will be no rematch.".into(),
            (false, _) => format!("{} no longer offers a rematch.", name(news.seat)?),
        },
        Message::Presence(news) if is_me(news.seat) => return None,
        Message::Presence(news) if news.connected => format!("{} is back.", name(news.seat)?),
        Message::Presence(news) => match news.forfeit_in_ms.filter(|_| state.status == Status::Playing) {
            Some(ms) => format!("{} is away and has {} s to return.", name(news.seat)?, ms.div_ceil(1000)),
            None => format!("{} has left.", name(news.seat)?),
        },
        _ => return None,
    };
    Some(Notification::Notice(text))
}

/// The lines of `chat` that come after `heard`, the last one already passed on.
pub(super) fn chat_since(heard: Option<&ChatLine>, chat: &[ChatLine]) -> impl Iterator<Item = Notification> {
    let first_new = chat.iter().rposition(|line| Some(line) == heard).map_or(0, |index| index + 1);
    chat[first_new..].iter().map(chat_line)
}

pub(super) fn chat_line(line: &ChatLine) -> Notification {
    Notification::Chat { from: printable(&line.from.name), is_guest: line.from.guest, text: printable(&line.text) }
}
