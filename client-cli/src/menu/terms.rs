//! The questions about a new game: which one, and on what terms.

use anyhow::Result;
use boardwire_games::{Clock, GameId, GameKind, Level};
use boardwire_protocol::api::GameInfo;
use boardwire_protocol::printable;
use tokio::task::spawn_blocking;

use crate::args::{Command, GameChoice, Options, Setup};
use crate::dialog::Dialog;
use crate::{catalogue, clock_text, wording};

const LONGEST_NAME: usize = 30;
const LONGEST_AIM: usize = 90;
const LEVELS: [(Level, (&str, &str)); 3] = [
    (Level::Easy, ("Easy", "A beginner.")),
    (Level::Medium, ("Medium", "Sees what is about to happen.")),
    (Level::Hard, ("Hard", "Thinks ahead.")),
];
const CLOCKS: [(&str, &str); 4] = [
    ("3+2", "Three minutes each, plus two seconds a move."),
    ("10+5", "Ten minutes each, plus five seconds a move."),
    ("30+10", "Half an hour each, plus ten seconds a move."),
    ("Another", "Type your own."),
];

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

/// Asks for the clock and any opening rule. `on_server` is what the server says of a game that is played there.
async fn set_up(dialog: &mut impl Dialog, game: GameChoice, on_server: Option<&GameInfo>) -> Result<Option<Setup>> {
    let kind = game.id.built_in();
    if kind.is_some_and(GameKind::is_simultaneous) {
        let paces =
            [("Step by step", "The snakes wait until both have chosen."), ("Real time", "Four steps a second.")];
        let pace = dialog.choose("How fast?", &paces).await?;
        return Ok(pace.map(|index| Setup::new(game, [None, Some(Clock::Tick { tick_ms: 250 })][index])));
    }
    let mut setup = Setup::new(game, None);
    if dialog.is_scripted() {
        return Ok(Some(setup));
    }
    let Some(clock) = choose_clock(dialog, on_server.map(|info| info.clock)).await? else { return Ok(None) };
    setup.clock = clock;
    let rules = on_server.map(|info| info.opening_rules.as_slice()).or(kind.map(GameKind::opening_rules));
    if let Some(rules) = rules.filter(|rules| !rules.is_empty()) {
        let mut options = vec![("None", "Black simply begins, which is a large advantage.")];
        options.extend(rules.iter().map(|&rule| (rule.name(), wording::opening::summary(rule))));
        let Some(index) = dialog.choose("Which opening rule?", &options).await? else { return Ok(None) };
        setup.opening_rule = index.checked_sub(1).map(|index| rules[index]);
    }
    setup.check().map_or_else(|fault| dialog.complain(&format!("{fault:#}")).map(|()| None), |()| Ok(Some(setup)))
}

/// The answer `Some(None)` is the game's `usual` clock, or on this machine none at all.
async fn choose_clock(dialog: &mut impl Dialog, usual: Option<Clock>) -> Result<Option<Option<Clock>>> {
    let label = usual.map_or("No clock".into(), clock_text::describe);
    let meaning = if usual.is_some() { "The usual clock, which most players ask for." } else { "Take your time." };
    let others = CLOCKS.into_iter().filter(|&(other, _)| other != label);
    let options: Vec<_> = [(label.as_str(), meaning)].into_iter().chain(others).collect();
    let mut typed = match dialog.choose("Which clock?", &options).await? {
        None => return Ok(None),
        Some(0) => return Ok(Some(None)),
        Some(index) => clock_text::parse(options[index].0).ok(),
    };
    while typed.is_none() {
        let question = "Minutes plus seconds a move (5+2), or the time for each move (10s)";
        let Some(text) = dialog.ask_text(question, "").await? else { return Ok(None) };
        match clock_text::parse(&text) {
            Ok(clock) => typed = Some(clock),
            Err(cause) => dialog.complain(&cause)?,
        }
    }
    Ok(Some(typed))
}

/// The game, and whether it is rated.
pub(super) async fn online_game(
    dialog: &mut impl Dialog,
    options: &Options,
    may_be_rated: bool,
) -> Result<Option<(Setup, bool)>> {
    let Some(info) = server_game(dialog, options).await? else { return Ok(None) };
    let Some(setup) = set_up(dialog, info.game.parse::<GameId>()?.into(), Some(&info)).await? else { return Ok(None) };
    let stakes = [("Casual", "Anyone can play."), ("Rated", "Counts towards your rating.")];
    let stake = if may_be_rated { dialog.choose("Casual or rated?", &stakes).await? } else { Some(0) };
    Ok(stake.map(|index| (setup, index == 1)))
}

/// A game on this machine, or against the computer one that only the server has.
pub(super) async fn local_game(
    dialog: &mut impl Dialog,
    options: &Options,
    against_computer: bool,
) -> Result<Option<Command>> {
    let others = [("From a file", "A game's .js file."), ("On the server", "Any of its games, against its bot.")];
    let others = &others[..if against_computer { 2 } else { 1 }];
    let Some(index) = choose_game(dialog, &built_in_games(), others).await? else { return Ok(None) };
    let is_local = index <= GameKind::ALL.len();
    let (game, levels, info): (GameChoice, Vec<Level>, _) = if let Some(kind) = GameKind::ALL.get(index) {
        (kind.game_id().into(), kind.levels().into(), None)
    } else if is_local {
        let Some(game) = dialog.ask::<GameChoice>("The path of the file", "").await? else { return Ok(None) };
        match game.load_local() {
            Ok(kind) => (game, kind.levels().into(), None),
            Err(fault) => return dialog.complain(&format!("{fault:#}")).map(|()| None),
        }
    } else {
        let Some(info) = server_game(dialog, options).await? else { return Ok(None) };
        (info.game.parse::<GameId>()?.into(), info.levels.clone(), Some(info))
    };
    let Some(setup) = set_up(dialog, game, info.as_ref()).await? else { return Ok(None) };
    if !against_computer {
        return Ok(Some(Command::Local { setup, bot: None }));
    }
    let offered: Vec<_> =
        LEVELS.into_iter().filter(|(level, _)| *level == Level::Easy || levels.contains(level)).collect();
    let texts: Vec<_> = offered.iter().map(|&(_, text)| text).collect();
    let Some(index) = dialog.choose("How strong?", &texts).await? else { return Ok(None) };
    let bot = Some(offered[index].0);
    Ok(Some(if is_local {
        Command::Local { setup, bot }
    } else {
        Command::Play { setup, bot, rated: false, people_only: false }
    }))
}
