//! The questions that lead to a command when none was typed.

use anyhow::Result;
use boardwire_games::{Clock, GameId, GameKind, Level};
use boardwire_protocol::api::GameInfo;
use boardwire_protocol::printable;
use tokio::task::spawn_blocking;

use crate::args::{Command, GameChoice, Options, Setup};
use crate::dialog::Dialog;
use crate::{catalogue, wording};

const LONGEST_NAME: usize = 30;
const LONGEST_AIM: usize = 90;
const LEVELS: [(Level, (&str, &str)); 3] = [
    (Level::Easy, ("Easy", "A beginner.")),
    (Level::Medium, ("Medium", "Sees what is about to happen.")),
    (Level::Hard, ("Hard", "Thinks ahead.")),
];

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
            MenuItem::Queue => terms(dialog, options, is_logged_in).await?.map(|(setup, rated)| Command::Play {
                setup,
                bot: None,
                rated,
            }),
            MenuItem::Computer => local_game(dialog, options, true).await?,
            MenuItem::Host => {
                terms(dialog, options, is_logged_in).await?.map(|(setup, rated)| Command::Host { setup, rated })
            }
            MenuItem::Join => dialog.ask("The room's code or link", "").await?.map(|room| Command::Join { room }),
            MenuItem::Watch => dialog.ask("The room's code or link", "").await?.map(|room| Command::Watch { room }),
            MenuItem::Keyboard => local_game(dialog, options, false).await?,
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

/// The server's games. If it does not answer they are the built-in ones, and connecting will say what is wrong.
async fn server_game(dialog: &mut impl Dialog, options: &Options) -> Result<Option<GameInfo>> {
    let server = options.server(None);
    let listing = spawn_blocking(move || catalogue::try_list(&server));
    let Some(listed) = dialog.while_connecting(listing).await?.transpose()? else { return Ok(None) };
    let games = listed.filter(|games| !games.is_empty()).unwrap_or_else(built_in_games);
    Ok(choose_game(dialog, &games, &[]).await?.map(|index| games[index].clone()))
}

fn built_in_games() -> Vec<GameInfo> {
    GameKind::ALL.iter().map(|&game| game.into()).collect()
}

/// An index of `games` and then `others`.
async fn choose_game(dialog: &mut impl Dialog, games: &[GameInfo], others: &[(&str, &str)]) -> Result<Option<usize>> {
    let describe = |info: &GameInfo| {
        let aim = info.game.parse().map_or(info.rules.as_str(), |kind| wording::aim(kind));
        (shortened(&info.name, LONGEST_NAME), shortened(aim, LONGEST_AIM))
    };
    let games: Vec<_> = games.iter().map(describe).collect();
    let games = games.iter().map(|(name, aim)| (name.as_str(), aim.as_str()));
    dialog.choose("Which game?", &Vec::from_iter(games.chain(others.iter().copied()))).await
}

fn shortened(text: &str, width: usize) -> String {
    match textwrap::wrap(&printable(text), width).as_slice() {
        [start, _, ..] => format!("{start}…"),
        whole => whole.concat(),
    }
}

async fn pace(dialog: &mut impl Dialog, game: GameChoice) -> Result<Option<Setup>> {
    if !game.id.built_in().is_some_and(GameKind::is_simultaneous) {
        return Ok(Some(Setup::new(game, None)));
    }
    let paces = [("Step by step", "The snakes wait until both have chosen."), ("Real time", "Four steps a second.")];
    let pace = dialog.choose("How fast?", &paces).await?;
    Ok(pace.map(|index| Setup::new(game, [None, Some(Clock::Tick { tick_ms: 250 })][index])))
}

/// The game, and whether it is rated.
async fn terms(dialog: &mut impl Dialog, options: &Options, may_be_rated: bool) -> Result<Option<(Setup, bool)>> {
    let Some(info) = server_game(dialog, options).await? else { return Ok(None) };
    let Some(setup) = pace(dialog, info.game.parse::<GameId>()?.into()).await? else { return Ok(None) };
    let stakes = [("Casual", "Anyone can play."), ("Rated", "Counts towards your rating.")];
    let stake = if may_be_rated { dialog.choose("Casual or rated?", &stakes).await? } else { Some(0) };
    Ok(stake.map(|index| (setup, index == 1)))
}

/// A game on this machine, or against the computer one that only the server has.
async fn local_game(dialog: &mut impl Dialog, options: &Options, against_computer: bool) -> Result<Option<Command>> {
    let others = [("From a file", "A game's .js file."), ("On the server", "Any of its games, against its bot.")];
    let others = &others[..if against_computer { 2 } else { 1 }];
    let Some(index) = choose_game(dialog, &built_in_games(), others).await? else { return Ok(None) };
    let is_local = index <= GameKind::ALL.len();
    let (game, levels): (GameChoice, Vec<Level>) = if let Some(kind) = GameKind::ALL.get(index) {
        (kind.game_id().into(), kind.levels().into())
    } else if is_local {
        let Some(game) = dialog.ask::<GameChoice>("The path of the file", "").await? else { return Ok(None) };
        match game.load_local() {
            Ok(kind) => (game, kind.levels().into()),
            Err(fault) => return dialog.complain(&format!("{fault:#}")).map(|()| None),
        }
    } else {
        let Some(info) = server_game(dialog, options).await? else { return Ok(None) };
        (info.game.parse::<GameId>()?.into(), info.levels)
    };
    let Some(setup) = pace(dialog, game).await? else { return Ok(None) };
    if !against_computer {
        return Ok(Some(Command::Local { setup, bot: None }));
    }
    let offered: Vec<_> =
        LEVELS.into_iter().filter(|(level, _)| *level == Level::Easy || levels.contains(level)).collect();
    let texts: Vec<_> = offered.iter().map(|&(_, text)| text).collect();
    let Some(index) = dialog.choose("How strong?", &texts).await? else { return Ok(None) };
    let bot = Some(offered[index].0);
    Ok(Some(if is_local { Command::Local { setup, bot } } else { Command::Play { setup, bot, rated: false } }))
}
