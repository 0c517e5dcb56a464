//! The sentences that both modes use.

pub(crate) mod opening;

use boardwire_games::{Clock, Family, GameKind, Move, OpeningRule, Reason, Rows, Seat};
use boardwire_protocol::message::Invitation;
use boardwire_protocol::{BotWait, Cause, Offer, Player, RatingChange, Status, printable};

use crate::clock_text;
use crate::view::{Game, Notification};

pub(crate) const MARKS: [char; 2] = ['X', 'O'];
pub(crate) const FORBIDDEN: char = '*';
pub(crate) const NEXT_GAME: &str = "Waiting for your next game in the tournament.";
pub(crate) const LOCAL_LINK: &str =
    "This link works only on this machine. To invite others, give --server an address that they can reach.";

pub(crate) fn name(game: &Game, seat: Seat) -> String {
    game.state().players[seat].as_ref().map_or("(free seat)".into(), |player| printable(&player.name))
}

/// The name at the start of a sentence.
pub(crate) fn subject(game: &Game, seat: Seat) -> String {
    if game.you() == Some(seat) { "You".into() } else { name(game, seat) }
}

/// What others need to know besides the name, since anyone can take any name as a guest.
pub(crate) fn badge(player: &Player) -> Option<String> {
    match player.version {
        Some(version) => Some(format!("bot v{version}")),
        None if player.bot => Some("bot".into()),
        None => player.guest.then(|| "guest".into()),
    }
}

pub(crate) fn title(game: &Game) -> String {
    let state = game.state();
    let name = with_rule(&game.name, state.opening_rule);
    match (game.timed, game.replay_length) {
        (true, _) => terms(&game.name, state.opening_rule, state.clock, state.rated),
        (false, Some(_)) => name,
        (false, None) => format!("{name}, no clock"),
    }
}

/// `game` is a name, or an id, which for a built-in game gives way to its name.
pub(crate) fn terms(game: &str, rule: Option<OpeningRule>, clock: Clock, rated: bool) -> String {
    let name = game.parse().map_or_else(|_| printable(game), |kind: GameKind| kind.name().into());
    format!("{}, {}{}", with_rule(&name, rule), clock_text::describe(clock), if rated { ", rated" } else { "" })
}

fn with_rule(name: &str, rule: Option<OpeningRule>) -> String {
    rule.map_or_else(|| name.into(), |rule| format!("{name} with {}", rule.name()))
}

pub(crate) fn invitation(invitation: &Invitation) -> String {
    let Invitation { game, opening_rule, clock, rated, opponent, challenge, .. } = invitation;
    let (who, terms) = (label(opponent), terms(game, *opening_rule, *clock, *rated));
    if *challenge {
        format!("{who} challenges you: {terms}.")
    } else {
        format!("You are invited to play {who}: {terms}.")
    }
}

pub(crate) fn label(player: &Player) -> String {
    let badge = badge(player).map(|badge| format!(" ({badge})")).unwrap_or_default();
    format!("{}{badge}", printable(&player.name))
}

/// A position string does not say where its row 1 is.
pub(crate) fn rows_read(rows: Rows) -> &'static str {
    match rows {
        Rows::Top => "Read with row 1 at the top. For Gomocalc, Yixin or PlayOK, add --rows bottom.",
        Rows::Bottom => "Read with row 1 at the bottom. For c-gomoku-cli or Boardwire's files, add --rows top.",
    }
}

/// A built-in game's aim, or a game file's rules.
pub(crate) fn how_to_win(game: &Game) -> &str {
    game.built_in.map_or(&game.rules, |kind| aim(kind))
}

pub(crate) fn rules(game: &Game) -> String {
    let own = if game.rules.is_empty() { "The server did not give this game's rules." } else { &game.rules };
    game.state().opening_rule.map_or_else(|| own.into(), |rule| format!("{own}\n\n{}", opening::rules(rule)))
}

/// Each turn with its number, as `3.h8`.
pub(crate) fn move_list(game: &Game) -> String {
    let numbered = (1..).zip(&game.state().history).map(|(number, turn)| {
        let moves: Vec<String> = turn.iter().flatten().map(|&played| game.move_name(played).to_string()).collect();
        format!("{number}.{}", moves.join("/"))
    });
    numbered.collect::<Vec<_>>().join(" ")
}

/// Who did what in the opening, and every move.
pub(crate) fn history(game: &Game) -> String {
    let moves = if game.state().history.is_empty() { "none yet".into() } else { move_list(game) };
    [opening::steps(game), vec![format!("Moves so far: {moves}")]].concat().join("\n")
}

/// A sentence for each move of the last turn, or for each step of an opening rule that goes with it.
pub(crate) fn last_turn(game: &Game, who: impl Fn(Seat) -> String) -> Vec<String> {
    if game.shows_opening() {
        return game.steps_of_last_turn().map(|step| opening::step(game, step)).collect();
    }
    let turn = game.state().history.last().copied().unwrap_or_default();
    let told = |seat: Seat| match turn[seat]? {
        played if played == Move::pass() && !game.is_file() => Some(format!("{} passed.", who(seat))),
        played => Some(format!("{} played {}.", who(seat), game.move_name(played))),
    };
    Seat::BOTH.into_iter().filter_map(told).collect()
}

/// Whose view a replay shows, if it has a choice or is not a spectator's.
pub(crate) fn viewer(game: &Game) -> Option<String> {
    let who = game.viewer.map_or("a spectator".into(), |seat| format!("{} ({})", name(game, seat), MARKS[seat]));
    game.viewers.iter().any(Option::is_some).then(|| format!("As {who} saw it."))
}

pub(crate) fn aim(kind: GameKind) -> &'static str {
    match kind.family() {
        Family::TicTacToe => "Three in a row wins.",
        Family::Snake => "Both step at once. Don't crash.",
        _ if kind == GameKind::GOMOKU_STANDARD => "Exactly five in a row wins.",
        _ if kind == GameKind::RENJU => "Five in a row wins. Black may not play where marked *.",
        _ => "Five or more in a row wins.",
    }
}

/// Where the game stands, in one sentence.
pub(crate) fn status(game: &Game) -> String {
    let state = game.state();
    if let Some(length) = game.replay_length {
        let ending = if game.is_finished() { format!(" {}", result(game)) } else { String::new() };
        let viewer = viewer(game).map(|viewer| format!(" {viewer}")).unwrap_or_default();
        return format!("Move {} of {length}.{ending}{viewer}", state.turn);
    }
    let thinking = Seat::BOTH.into_iter().filter(|&seat| game.awaits(seat)).collect::<Vec<_>>();
    match (state.status, thinking.as_slice()) {
        (Status::Finished, _) => result(game),
        (Status::Waiting, _) if state.tournament.is_some() => "Waiting for both players.".into(),
        (Status::Waiting, _) if game.invited().is_some() => {
            format!("Waiting for {} to accept.", game.invited().map(label).unwrap_or_default())
        }
        (Status::Waiting, _) if !game.has_free_seat() => {
            let away = Seat::BOTH.into_iter().find(|&seat| !state.connected[seat]);
            let away = away.map(|seat| format!("{} is away. The game starts if they return.", name(game, seat)));
            away.unwrap_or_else(|| "Waiting for the game to start.".into())
        }
        (Status::Waiting, _) => "Waiting for someone to join.".into(),
        _ if game.is_covered => {
            let next = game.awaited().map(|seat| name(game, seat)).unwrap_or_default();
            format!("Pass the keyboard to {next}, who then presses Enter.")
        }
        _ if state.clock.is_real_time() && state.running => "The snakes are moving.".into(),
        (_, &[seat]) if game.is_in_opening() && !game.mine[seat] => opening::awaited(game, seat),
        _ if game.you().is_some() && game.awaited().is_some() => "Your move.".into(),
        _ if state.bot_wait.is_some() => bot_wait(game).unwrap_or_default().into(),
        (_, &[seat]) if game.mine[seat] => format!("{} to move.", name(game, seat)),
        (_, &[seat]) => format!("Waiting for {}.", name(game, seat)),
        (_, []) => "Sending your move.".into(),
        _ => match game.viewer.filter(|&seat| game.mine[seat]) {
            Some(seat) => format!("{} to move.", name(game, seat)),
            None => "Both to move.".into(),
        },
    }
}

pub(crate) fn bot_wait(game: &Game) -> Option<&'static str> {
    Some(match game.state().bot_wait? {
        BotWait::Process => "The bot is waiting for a free process on the server.",
        BotWait::Replay => "The bot was restarted, and is going through its earlier turns.",
        _ => "The bot is waiting for the server.",
    })
}

pub(crate) fn result(game: &Game) -> String {
    let state = game.state();
    match state.forfeit_cause.as_ref().or(state.result.as_ref().and_then(|result| result.text.as_ref())) {
        Some(fault) if state.forfeit_code == Some(Cause::GameFault) => {
            format!("The game was aborted, because its file has a fault: {}", printable(fault))
        }
        _ if game.was_declined() => {
            format!(
                "{} declined.",
                game.invited().map_or("The invitation was".into(), |player| printable(&player.name))
            )
        }
        Some(cause) => format!("{} ({}).", ending(game).trim_end_matches('.'), printable(cause)),
        None => ending(game),
    }
}

fn ending(game: &Game) -> String {
    let Some(result) = &game.state().result else { return "The record ends with no result.".into() };
    let Some(winner) = result.winner else {
        return match result.reason {
            Reason::Aborted => "The game was aborted.",
            Reason::Passes => "Draw: both players passed.",
            Reason::BoardFull => "Draw: the board is full.",
            Reason::Collision => "Draw: both snakes crashed.",
            Reason::Timeout => "Draw: both ran out of time.",
            Reason::Agreed => "Draw by agreement.",
            _ => "Draw.",
        }
        .into();
    };
    let verdict = if game.you() == Some(winner) { "You win".into() } else { format!("{} wins", name(game, winner)) };
    let loser = if game.you() == Some(winner.other()) { "you".into() } else { name(game, winner.other()) };
    match (result.reason, result.line.as_deref()) {
        (Reason::Line, Some([first, .., last])) => {
            format!("{verdict} with a line from {} to {}.", game.cell_name(*first), game.cell_name(*last))
        }
        (Reason::Collision, _) => format!("{verdict}: {loser} crashed."),
        (Reason::Resigned, _) => format!("{verdict}: {loser} resigned."),
        (Reason::Timeout, _) => format!("{verdict}: {loser} ran out of time."),
        (Reason::Abandoned, _) => format!("{verdict}: {loser} left the game."),
        (Reason::Forfeit, _) => format!("{verdict}: {loser} forfeited."),
        _ => format!("{verdict}."),
    }
}

/// The result, and what it did to any ratings.
pub(crate) fn conclusion(game: &Game) -> String {
    let Some(ratings) = game.state().ratings else { return result(game) };
    let [x, o] = Seat::BOTH.map(|seat| format!("{} {}", name(game, seat), rating_change(ratings[seat])));
    format!("{} New ratings: {x}, {o}.", result(game))
}

pub(crate) fn rating_change(change: RatingChange) -> String {
    format!("{} ({:+})", change.after, i64::from(change.after) - i64::from(change.before))
}

/// A seat's rating, with its change once there is one.
pub(crate) fn rating(game: &Game, seat: Seat) -> Option<String> {
    let before = || Some(game.state().players[seat].as_ref()?.rating?.to_string());
    game.state().ratings.map(|ratings| rating_change(ratings[seat])).or_else(before)
}

pub(crate) fn offer(offer: Offer) -> &'static str {
    match offer {
        Offer::Draw => "a draw",
        Offer::Rematch => "a rematch",
        Offer::Takeback => "a takeback",
        _ => "something that this release does not know",
    }
}

pub(crate) fn notification(notification: &Notification) -> String {
    match notification {
        Notification::Notice(text)
        | Notification::NamingCells { top: text, .. }
        | Notification::Invitation { text, .. } => text.clone(),
        Notification::Refusal(cause) => format!("Sorry, {}.", cause.trim_end_matches('.')),
        Notification::ChatRefused { text, cause } => {
            format!("Not sent ({}): {}", cause.trim_end_matches('.'), printable(text))
        }
        // A guest can take an account's name, but cannot put anything before it.
        Notification::Chat { from, is_guest: true, text } => format!("guest <{from}> {text}"),
        Notification::Chat { from, text, .. } => format!("<{from}> {text}"),
    }
}
