//! The questions that lead to a command when none was typed.

use anyhow::Result;
use boardwire_games::{Clock, GameKind, Level};

use crate::args::{Command, Options, Setup};
use crate::dialog::Dialog;
use crate::words;

#[derive(Clone, Copy)]
enum Way {
    Queue,
    Computer,
    Host,
    Join,
    Watch,
    Keyboard,
    Quit,
}

const WAYS: [(Way, (&str, &str)); 7] = [
    (Way::Queue, ("Play online", "Meet whoever wants the same game.")),
    (Way::Computer, ("Play the computer", "Needs no server.")),
    (Way::Host, ("Invite a friend", "Get a code and a link to send.")),
    (Way::Join, ("Join a friend", "Use their code or link.")),
    (Way::Watch, ("Watch a game", "Use its code or link.")),
    (Way::Keyboard, ("Two players here", "Share this keyboard.")),
    (Way::Quit, ("Quit", "")),
];

/// `None` to quit.
pub(crate) async fn choose(dialog: &mut impl Dialog, options: &mut Options) -> Result<Option<Command>> {
    while let Some(index) = dialog.choose("What would you like to do?", &WAYS.map(|(_, text)| text)).await? {
        let command = match WAYS[index].0 {
            Way::Queue => setup(dialog).await?.map(|setup| Command::Play { setup, bot: None }),
            Way::Computer => against_computer(dialog).await?,
            Way::Host => setup(dialog).await?.map(Command::Host),
            Way::Join => dialog.ask("The room's code or link", "").await?.map(|room| Command::Join { room }),
            Way::Watch => dialog.ask("The room's code or link", "").await?.map(|room| Command::Watch { room }),
            Way::Keyboard => setup(dialog).await?.map(|setup| Command::Local { setup, bot: None }),
            Way::Quit => break,
        };
        let Some(command) = command else { continue };
        let is_local = matches!(command, Command::Local { .. });
        if !is_local && options.name.is_none() {
            options.name = dialog.ask("Your name", options.name_or_default().as_str()).await?;
        }
        if is_local || options.name.is_some() {
            return Ok(Some(command));
        }
    }
    Ok(None)
}

async fn setup(dialog: &mut impl Dialog) -> Result<Option<Setup>> {
    let games: Vec<_> = GameKind::ALL.iter().map(|&game| (game.name(), words::aim(game))).collect();
    let Some(index) = dialog.choose("Which game?", &games).await? else { return Ok(None) };
    let game = GameKind::ALL[index];
    if !game.is_simultaneous() {
        return Ok(Some(Setup::new(game, None)));
    }
    let paces = [("Step by step", "The snakes wait until both have chosen."), ("Real time", "Four steps a second.")];
    let pace = dialog.choose("How fast?", &paces).await?;
    Ok(pace.map(|index| Setup::new(game, [None, Some(Clock::Tick { tick_ms: 250 })][index])))
}

async fn against_computer(dialog: &mut impl Dialog) -> Result<Option<Command>> {
    let Some(setup) = setup(dialog).await? else { return Ok(None) };
    let levels = [("Easy", "A beginner."), ("Medium", "Sees what is about to happen."), ("Hard", "Thinks ahead.")];
    let level = dialog.choose("How strong?", &levels).await?;
    Ok(level.map(|index| Command::Local { setup, bot: Some([Level::Easy, Level::Medium, Level::Hard][index]) }))
}
