//! Games with no server.

mod backend;
mod clocks;

use anyhow::Result;
use boardwire_games::{Family, GameKind, Level, Seat};
use boardwire_protocol::{Name, Player};
use uuid::Uuid;

use crate::args::{Options, Setup};
use crate::dialog::Dialog;
use crate::player::PlayerSpec;
use backend::LocalBackend;

/// Seats the players, asking two people who they are. `None` if they change their minds.
pub(crate) async fn set_up(
    dialog: &mut impl Dialog,
    setup: Setup,
    bot: Option<Level>,
    options: &Options,
) -> Result<Option<LocalBackend>> {
    let game = setup.game.load_local()?;
    bot.map_or(Ok(()), |level| PlayerSpec::Level(level).check_plays(game.game_id(), Some(game)))?;
    let player = |name: String, is_bot| Player::new(Uuid::new_v4(), name, false, is_bot);
    let (mut players, seat) = if let Some(level) = bot {
        let players = [player(options.name_or_default().into(), false), player(format!("Computer ({level})"), true)];
        (players, setup.seat.unwrap_or(Seat::First))
    } else {
        let default = options.name.as_ref().map_or("Player 1", Name::as_str);
        let Some(one) = dialog.ask::<Name>("The first player's name", default).await? else { return Ok(None) };
        let Some(seat) = choose_seat(dialog, game, &setup, &one).await? else { return Ok(None) };
        let Some(two) = dialog.ask::<Name>("The second player's name", "Player 2").await? else { return Ok(None) };
        ([one, two].map(|name| player(name.into(), false)), seat)
    };
    players.rotate_left(seat.index());
    LocalBackend::new(game, setup, players, bot).map(Some)
}

async fn choose_seat(dialog: &mut impl Dialog, game: GameKind, setup: &Setup, name: &Name) -> Result<Option<Seat>> {
    if setup.seat.is_some() {
        return Ok(setup.seat);
    }
    let [x, o] = match game.family() {
        _ if setup.opening_rule.is_some() => ["Opens. The colours are settled later.", "Answers."],
        Family::File => ["Player 1.", "Player 2."],
        Family::Snake => ["Blue, at the bottom left.", "Red, at the top right."],
        Family::Gomoku => ["Black, and moves first.", "White."],
        _ => ["Moves first.", "Moves second."],
    };
    let index = dialog.choose(&format!("{}, X or O?", name.as_str()), &[("X", x), ("O", o)]).await?;
    Ok(index.map(|index| Seat::BOTH[index]))
}
