//! The questions that lead to a command when none was typed.

use anyhow::Result;
use boardwire_games::{Clock, GameKind, Level};

use crate::args::{Command, Options, Setup};
use crate::dialog::Dialog;
use crate::wording;

#[derive(Clone, Copy)]
enum MenuItem {
    Queue,
    Computer,
    Host,
    Join,
    Watch,
    Keyboard,
    Quit,
}

const MENU_ITEMS: [(MenuItem, (&str, &str)); 7] = [
    (MenuItem::Queue, ("Play online", "Meet whoever wants the same game.")),
    (MenuItem::Computer, ("Play the computer", "Needs no server.")),
    (MenuItem::Host, ("Invite a friend", "Get a code and a link to send.")),
    (MenuItem::Join, ("Join a friend", "Use their code or link.")),
    (MenuItem::Watch, ("Watch a game", "Use its code or link.")),
    (MenuItem::Keyboard, ("Two players here", "Share this keyboard.")),
    (MenuItem::Quit, ("Quit", "")),
];

/// `None` to quit.
pub(crate) async fn choose(dialog: &mut impl Dialog, options: &mut Options) -> Result<Option<Command>> {
    let is_logged_in = matches!(options.token(&options.server(None), false), Ok(Some(_)));
    while let Some(index) = dialog.choose("What would you like to do?", &MENU_ITEMS.map(|(_, text)| text)).await? {
        let command = match MENU_ITEMS[index].0 {
            MenuItem::Queue => {
                terms(dialog, is_logged_in).await?.map(|(setup, rated)| Command::Play { setup, bot: None, rated })
            }
            MenuItem::Computer => against_computer(dialog).await?,
            MenuItem::Host => terms(dialog, is_logged_in).await?.map(|(setup, rated)| Command::Host { setup, rated }),
            MenuItem::Join => dialog.ask("The room's code or link", "").await?.map(|room| Command::Join { room }),
            MenuItem::Watch => dialog.ask("The room's code or link", "").await?.map(|room| Command::Watch { room }),
            MenuItem::Keyboard => setup(dialog).await?.map(|setup| Command::Local { setup, bot: None }),
            MenuItem::Quit => break,
        };
        let Some(command) = command else { continue };
        let needs_name = !is_logged_in && !matches!(command, Command::Local { .. });
        if needs_name && options.name.is_none() {
            options.name = dialog.ask("Your name", options.name_or_default().as_str()).await?;
        }
        if !needs_name || options.name.is_some() {
            return Ok(Some(command));
        }
    }
    Ok(None)
}

async fn setup(dialog: &mut impl Dialog) -> Result<Option<Setup>> {
    let games: Vec<_> = GameKind::ALL.iter().map(|&game| (game.name(), wording::aim(game))).collect();
    let Some(index) = dialog.choose("Which game?", &games).await? else { return Ok(None) };
    let game = GameKind::ALL[index];
    if !game.is_simultaneous() {
        return Ok(Some(Setup::new(game, None)));
    }
    let paces = [("Step by step", "The snakes wait until both have chosen."), ("Real time", "Four steps a second.")];
    let pace = dialog.choose("How fast?", &paces).await?;
    Ok(pace.map(|index| Setup::new(game, [None, Some(Clock::Tick { tick_ms: 250 })][index])))
}

/// The game, and whether it is rated.
async fn terms(dialog: &mut impl Dialog, may_be_rated: bool) -> Result<Option<(Setup, bool)>> {
    let Some(setup) = setup(dialog).await? else { return Ok(None) };
    let stakes = [("Casual", "Anyone can play."), ("Rated", "Counts towards your rating.")];
    let stake = if may_be_rated { dialog.choose("Casual or rated?", &stakes).await? } else { Some(0) };
    Ok(stake.map(|index| (setup, index == 1)))
}

async fn against_computer(dialog: &mut impl Dialog) -> Result<Option<Command>> {
    let Some(setup) = setup(dialog).await? else { return Ok(None) };
    let levels = [("Easy", "A beginner."), ("Medium", "Sees what is about to happen."), ("Hard", "Thinks ahead.")];
    let level = dialog.choose("How strong?", &levels).await?;
    Ok(level.map(|index| Command::Local { setup, bot: Some([Level::Easy, Level::Medium, Level::Hard][index]) }))
}
