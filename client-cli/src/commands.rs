//! Runs the commands that show a board, by joining a game's backend to its controls.

use anyhow::{Result, ensure};
use tokio::task::spawn_blocking;

use crate::args::{Command, Options};
use crate::dialog::Dialog;
use crate::game_loop::{self, Controls};
use crate::online::{self, Goal, Profile};
use crate::plain::Plain;
use crate::record::AnyRecord;
use crate::replay::Replay;
use crate::screen::Screen;
use crate::stop::Stop;
use crate::ui::{connect_and_play, has_capable_terminal};
use crate::{bot, catalogue, local, menu};

pub(crate) async fn run(command: Option<Command>, options: Options) -> Result<()> {
    check(command.as_ref())?;
    if options.plain || matches!(command, Some(Command::Bot(_))) || !has_capable_terminal() {
        run_with(&mut Plain::new(options.rows), command, options).await
    } else {
        run_with(&mut Screen::open(options.rows)?, command, options).await
    }
}

fn check(command: Option<&Command>) -> Result<()> {
    match command {
        Some(Command::Play { setup, bot, .. }) => {
            let is_standard = setup.seat.is_none() && setup.size.is_none();
            ensure!(is_standard || bot.is_some(), "the queue has no choice of --seat or --size; use `host` or --bot");
            setup.check()
        }
        Some(Command::Host { setup, .. } | Command::Challenge { setup, .. } | Command::Local { setup, .. }) => {
            setup.check()
        }
        _ => Ok(()),
    }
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
    // Whoever came to play offline need not be told that a server is down, or that a saved login is damaged.
    let Ok(profile) = Profile::person(options, None) else { return Ok(()) };
    match ui.while_connecting(online::find_any_game(&profile)).await? {
        Some(Ok(Some(backend))) => game_loop::run(backend, ui).await,
        _ => Ok(()),
    }
}

async fn perform(ui: &mut (impl Controls + Dialog), command: Command, options: &Options) -> Result<()> {
    if let Command::Play { setup, .. } | Command::Host { setup, .. } | Command::Challenge { setup, .. } = &command
        && let Some(rule) = setup.opening_rule
    {
        let (server, game) = (options.server(None), setup.game.clone());
        let checking = spawn_blocking(move || catalogue::check_opening_rule(&server, &game, rule));
        let Some(checked) = ui.while_connecting(checking).await? else { return Ok(()) };
        checked??;
    }
    let (goal, invite) = match command {
        Command::Bot(args) => return bot::run(*args, options).await,
        Command::Local { setup, bot } => {
            let Some(backend) = local::set_up(ui, setup, bot, options).await? else { return Ok(()) };
            return game_loop::run(backend, ui).await;
        }
        Command::Replay(args) => {
            let Some(record) = ui.while_connecting(AnyRecord::find(&args, options, ui.rows())).await? else {
                return Ok(());
            };
            let record = record?;
            // The moves keep the names that the position gave them.
            if let AnyRecord::BuiltIn(record) = &record {
                ui.set_rows(record.rows_read.unwrap_or(ui.rows()));
            }
            return game_loop::run(Replay::new(record), ui).await;
        }
        Command::Play { setup, bot: None, rated, people_only } => {
            (Goal::queue(&setup, rated).with_people_only(people_only), None)
        }
        Command::Challenge { player, setup, rated } => (Goal::create(&setup, None, rated).challenging(&player), None),
        Command::Play { setup, bot, rated, .. } => (Goal::create(&setup, bot, rated), None),
        Command::Host { setup, rated } => (Goal::create(&setup, None, rated), None),
        Command::Join { room } => (Goal::Join(room.room), Some(room)),
        Command::Watch { room } => (Goal::Watch(room.room), Some(room)),
    };
    connect_and_play(ui, &Profile::person(options, invite.as_ref())?, goal, None).await.map(drop)
}
