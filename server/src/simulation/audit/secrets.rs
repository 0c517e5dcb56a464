//! The game file of the simulation, and the check that no message gives its secrets away. The check reads a message's
//! text, so it does not depend on the field that a secret would travel in.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use boardwire_games::{GameKind, Move, Seat, Turn};

pub(crate) static SECRET_GAME: LazyLock<GameKind> =
    LazyLock::new(|| GameKind::from_source("secrets".parse().unwrap(), include_str!("../secret_game.js")).unwrap());

/// What is true of a message's room and its reader as it is sent.
#[derive(Clone, Copy, Default)]
pub(super) struct Reader {
    pub seat: Option<Seat>,
    pub has_started: bool,
    pub is_over: bool,
}

pub(super) fn check_keeps_secrets(text: &str, reader: Reader) -> Result<()> {
    ensure!(!text.contains("deck"), "the state is shown");
    let longest_hex = text.split(|c: char| !c.is_ascii_hexdigit()).map(str::len).max();
    ensure!(longest_hex < Some(64), "a seed is shown");
    for seat in Seat::BOTH {
        let (is_own, shows) = (reader.seat == Some(seat), |what| text.contains(&format!("{what}-of-{}", seat.index())));
        ensure!((is_own && reader.has_started) || !shows("hand"), "the hand of {seat:?} is shown");
        ensure!(is_own || reader.is_over || !shows("move"), "a move of {seat:?} is shown");
    }
    Ok(())
}

/// Whether `told` is the stored turn, but for others' moves in their public form.
pub(super) fn is_told_truly(told: &Turn, stored: &Turn, viewer: Option<Seat>) -> bool {
    let is_public = |chosen: Option<Move>| chosen.and_then(Move::action).is_some_and(|it| it.as_str() == "something");
    let is_masked = |seat| viewer != Some(seat) && stored[seat].is_some() && is_public(told[seat]);
    Seat::BOTH.into_iter().all(|seat| told[seat] == stored[seat] || is_masked(seat))
}

#[test]
fn each_secret_of_the_game_is_caught_in_the_wrong_hands() {
    use boardwire_games::{Position, Seed};

    let position = Position::with_seed(*SECRET_GAME, SECRET_GAME.layout(None, 0).unwrap(), 0.into()).unwrap();
    let owner = Reader { seat: Some(Seat::First), has_started: true, is_over: false };
    let (view, picture) = (position.view(owner.seat), position.picture(owner.seat));
    for text in [json(view), json(picture), json(position.legal_moves(Seat::First))] {
        assert!(check_keeps_secrets(&text, owner).is_ok());
        for seat in [Some(Seat::Second), None] {
            assert!(check_keeps_secrets(&text, Reader { seat, ..owner }).is_err(), "{text}");
        }
    }
    assert!(check_keeps_secrets(&json(view), Reader { has_started: false, ..owner }).is_err());
    assert!(check_keeps_secrets(&json(Seed::random()), owner).is_err());

    fn json(value: impl serde::Serialize) -> String {
        serde_json::to_string(&value).unwrap()
    }
}
