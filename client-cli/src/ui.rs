//! Chooses between the plain and the full-screen interface, and plays an online game in one.

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::args::Options;
use crate::dialog::Dialog;
use crate::game_loop::{self, Controls};
use crate::online::{self, Attendance, Goal, Profile};
use crate::plain::{Plain, print_line};
use crate::screen::Screen;

/// Opens the interface itself, for commands that must first ask the server which game to play.
pub(crate) async fn play_online(
    profile: &Profile,
    goal: Goal,
    attendance: Option<Attendance>,
    options: &Options,
) -> Result<()> {
    let final_message = if options.plain || !has_capable_terminal() {
        connect_and_play(&mut Plain::new(options.rows), profile, goal, attendance).await?
    } else {
        connect_and_play(&mut Screen::open(options.rows)?, profile, goal, attendance).await?
    };
    final_message.map_or(Ok(()), |final_message| print_line(&final_message))
}

/// Returns the entrant's result if a tournament has ended.
pub(crate) async fn connect_and_play(
    ui: &mut (impl Controls + Dialog),
    profile: &Profile,
    goal: Goal,
    attendance: Option<Attendance>,
) -> Result<Option<String>> {
    match (ui.while_connecting(online::connect_for(profile, goal)).await?, attendance) {
        (Some(backend), Some(attendance)) => attendance.play(backend?, ui).await,
        (Some(backend), None) => game_loop::run(backend?, ui).await.map(|()| None),
        (None, _) => Ok(None),
    }
}

pub(crate) fn has_capable_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
