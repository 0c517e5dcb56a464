//! What a hosted bot printed and how it failed, in a trial or in a real game.

use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_client::ServerAddress;
use boardwire_games::{Board, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::api::{BotFailure, BotGame, BotGames, BotLog, HostedBot, Trial, TryBot, TurnView};
use boardwire_protocol::{RoomId, printable};
use ureq::http::Method;

use super::{command_for, name, path};
use crate::api_client::ApiClient;
use crate::args::TryArgs;
use crate::catalogue;
use crate::listing::{Align, label, lay_out, local_time, print_json};
use crate::plain::print_line;
use crate::record::{AnyRecord, FileRecord, Record};
use crate::wording::{self, MARKS};

/// A full board at a second a move, after a wait for a free process.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(15 * 60);

pub(super) fn play_trial(client: ApiClient, bot: &HostedBot, wanted: &TryBot) -> Result<Trial> {
    client.with_timeout(TRIAL_TIMEOUT).send(Method::POST, &path(bot, "/try"), wanted)
}

pub(super) fn trial(client: ApiClient, bot: &HostedBot, args: &TryArgs) -> Result<()> {
    let mut wanted = TryBot::default();
    (wanted.level, wanted.seat, wanted.cpu_ms) = (Some(args.level), args.seat, args.cpu_ms);
    let server = client.server.clone();
    let trial = play_trial(client, bot, &wanted)?;
    let names = Seat::BOTH.map(|seat| if seat == trial.log.seat { name(bot) } else { trial.level.to_string() });
    let Trial { game, board, history, result, views, forfeit_cause: fault, .. } = trial.clone();
    let views = (Some(trial.log.seat), views.unwrap_or_default());
    let record = Played { game, names, board, history, result, views, fault }.into_record(&server)?;
    if args.json {
        print_json(&trial)?;
    } else {
        print_log(bot, &trial.log)?;
        print_line(&wording::result(&record.after(record.length(), None)?))?;
    }
    args.save.iter().try_for_each(|file| record.save(file))?;
    ensure!(trial.log.failure.is_none(), "the bot failed");
    Ok(())
}

/// A game that had no room, and so has no record on the server.
pub(super) struct Played {
    pub game: String,
    pub names: [String; 2],
    pub board: Board,
    pub history: Vec<Turn>,
    pub result: Outcome,
    /// In a game file: who looked, and what they saw.
    pub views: (Option<Seat>, Vec<TurnView>),
    /// What went wrong, if a game file was at fault.
    pub fault: Option<String>,
}

impl Played {
    pub(super) fn into_record(self, server: &ServerAddress) -> Result<AnyRecord> {
        let Played { game, names, board, history, result, views, fault } = self;
        let Ok(kind) = game.parse() else {
            let info = catalogue::find(server, game.parse()?)?;
            return Ok(FileRecord::new(info, names, board, history, result, [views]).with_fault(fault).into());
        };
        let mut position = Position::new(kind, board.layout()?)?;
        history.into_iter().try_for_each(|turn| position.play(turn))?;
        Ok(Record::new(position, names, Some(result)).into())
    }
}

pub(super) fn games(client: &ApiClient, bot: &HostedBot, json: bool) -> Result<()> {
    let page: BotGames = client.get(&path(bot, "/logs"), &[])?;
    if json {
        return print_json(&page);
    } else if page.games.is_empty() && bot.ladder {
        let losses = command_for("losses", bot);
        return print_line(&format!(
            "{} has finished no game off the ladder. For those on it, see `{losses}`.",
            name(bot)
        ));
    } else if page.games.is_empty() {
        return print_line(&format!("{} has finished no game yet, and trials leave no log.", name(bot)));
    }
    let row = |game: &BotGame| {
        let failure = game.failure.as_ref().map(|failure| format!(", {}", first_line(failure)));
        let result = format!("{}{}", verdict(&game.result, game.seat), failure.unwrap_or_default());
        [game.room.to_string(), local_time(&game.ended_at), game.version.to_string(), label(&game.opponent), result]
    };
    let heading = ["Id", "Ended", "Version", "Opponent", "Result"].map(|title| (title, Align::Left));
    print_line(&lay_out(heading, page.games.iter().map(row)))?;
    print_line("Add a game's id to see what the bot printed in it.")
}

pub(super) fn game(client: &ApiClient, bot: &HostedBot, room: RoomId, json: bool) -> Result<()> {
    let log: BotLog = client.get(&path(bot, &format!("/logs/{room}")), &[])?;
    if json { print_json(&log) } else { print_log(bot, &log) }
}

/// Each line of the bot's own has a bar before it, so that it cannot pass for ours.
pub(super) fn print_log(bot: &HostedBot, log: &BotLog) -> Result<()> {
    let version = log.version.map(|version| format!(", version {version},")).unwrap_or_default();
    print_line(&format!("{}{version} played {}.", name(bot), MARKS[log.seat]))?;
    let quote = |line: &str| print_line(&format!("  | {}", printable(line)));
    for turn in &log.turns {
        print_line(&format!("turn {}: {:.1} ms", turn.turn, turn.cpu_ms))?;
        turn.output.lines().try_for_each(quote)?;
    }
    let Some(failure) = &log.failure else { return Ok(()) };
    print_line(&format!("It {}", first_line(failure)))?;
    failure.message.lines().skip(1).try_for_each(quote)
}

pub(super) fn first_line(failure: &BotFailure) -> String {
    let message = failure.message.lines().next().unwrap_or_default();
    let place = failure.line.map(|line| format!("line {line}: ")).unwrap_or_default();
    format!("failed on turn {}: {place}{}", failure.turn, printable(message))
}

fn verdict(result: &Outcome, seat: Seat) -> &'static str {
    match result.winner {
        Some(winner) if winner == seat => "won",
        Some(_) => "lost",
        None if result.reason == Reason::Aborted => "aborted",
        None => "draw",
    }
}
