//! Puts together the table and the controls that each command needs.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use crate::args::{Command, Options};
use crate::dialog::Dialog;
use crate::driver::{self, Controls};
use crate::online::{self, Visitor, Wish};
use crate::plain::{Plain, print_line};
use crate::record::Record;
use crate::replay::Replay;
use crate::screen::Screen;
use crate::stop::Stop;
use crate::tournament::Attendance;
use crate::{bot, local, menu};

pub(crate) async fn run(command: Option<Command>, options: Options) -> Result<()> {
    check(command.as_ref())?;
    if options.plain || matches!(command, Some(Command::Bot(_))) || !has_capable_terminal() {
        run_with(&mut Plain::default(), command, options).await
    } else {
        run_with(&mut Screen::open()?, command, options).await
    }
}

/// For the commands that must ask the server something before they know what to wish for.
pub(crate) async fn play_online(
    visitor: &Visitor,
    wish: Wish,
    attendance: Option<Attendance>,
    options: &Options,
) -> Result<()> {
    let farewell = if options.plain || !has_capable_terminal() {
        sit(&mut Plain::default(), visitor, wish, attendance).await?
    } else {
        sit(&mut Screen::open()?, visitor, wish, attendance).await?
    };
    farewell.map_or(Ok(()), |farewell| print_line(&farewell))
}

/// Returns what there is to say at the end of a tournament.
async fn sit(
    ui: &mut (impl Controls + Dialog),
    visitor: &Visitor,
    wish: Wish,
    attendance: Option<Attendance>,
) -> Result<Option<String>> {
    match (ui.while_connecting(online::arrive(visitor, wish)).await?, attendance) {
        (Some(table), Some(attendance)) => attendance.play(table?, ui).await,
        (Some(table), None) => driver::run(table?, ui).await.map(|()| None),
        (None, _) => Ok(None),
    }
}

fn check(command: Option<&Command>) -> Result<()> {
    match command {
        Some(Command::Play { setup, bot, .. }) => {
            let is_standard = setup.seat.is_none() && setup.size.is_none();
            ensure!(is_standard || bot.is_some(), "the queue has no choice of --seat or --size; use `host` or --bot");
            setup.check()
        }
        Some(Command::Host { setup, .. } | Command::Local { setup, .. }) => setup.check(),
        _ => Ok(()),
    }
}

fn has_capable_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

async fn run_with(ui: &mut (impl Controls + Dialog), command: Option<Command>, mut options: Options) -> Result<()> {
    if let Some(command) = command {
        return perform(ui, command, &options).await;
    }
    let mut outcome = return_to_any_game(ui, &options).await;
    loop {
        match outcome {
            Err(error) if error.is::<Stop>() => return Err(error),
            Err(error) => ui.complain(&format!("{error:#}"))?,
            Ok(()) => {}
        }
        let Some(command) = menu::choose(ui, &mut options).await? else { return Ok(()) };
        outcome = perform(ui, command, &options).await;
    }
}

async fn return_to_any_game(ui: &mut (impl Controls + Dialog), options: &Options) -> Result<()> {
    // Whoever came to play offline need not hear that some server is down, or that a login is spoilt.
    let Ok(visitor) = Visitor::person(options, None) else { return Ok(()) };
    match ui.while_connecting(online::find_any_game(&visitor)).await? {
        Some(Ok(Some(table))) => driver::run(table, ui).await,
        _ => Ok(()),
    }
}

async fn perform(ui: &mut (impl Controls + Dialog), command: Command, options: &Options) -> Result<()> {
    let (wish, invite) = match command {
        Command::Bot(args) => return bot::run(args, options).await,
        Command::Local { setup, bot } => {
            let Some(table) = local::set_up(ui, setup, bot, options).await? else { return Ok(()) };
            return driver::run(table, ui).await;
        }
        Command::Replay(args) => {
            let Some(record) = ui.while_connecting(Record::find(&args, options)).await? else { return Ok(()) };
            return driver::run(Replay::new(record?), ui).await;
        }
        Command::Play { setup, bot: None, rated } => (Wish::queue(&setup, rated), None),
        Command::Play { setup, bot, rated } => (Wish::create(&setup, bot, rated), None),
        Command::Host { setup, rated } => (Wish::create(&setup, None, rated), None),
        Command::Join { room } => (Wish::Join(room.room), Some(room)),
        Command::Watch { room } => (Wish::Watch(room.room), Some(room)),
    };
    sit(ui, &Visitor::person(options, invite.as_ref())?, wish, None).await.map(drop)
}
