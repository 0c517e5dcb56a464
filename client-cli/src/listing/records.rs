use anyhow::{Result, ensure};
use boardwire_games::{Outcome, Reason, Seat};
use boardwire_protocol::api::{Players, RecordSummary, Records};
use boardwire_protocol::{Player, printable};

use super::columns::{self, Align};
use super::{label, local_time, print_json};
use crate::api::Api;
use crate::args::{Options, RecordsArgs};
use crate::errors::{GET_AN_ACCOUNT, explain};
use crate::plain::print_line;
use crate::wording::{self, MARKS};

pub(crate) fn print(args: &RecordsArgs, options: &Options) -> Result<()> {
    let page = fetch(args, options)?;
    if args.listing.json {
        return print_json(&page);
    }
    if page.records.is_empty() {
        print_line("No finished games found. Those from private rooms show only to their logged-in players.")?;
        return args.player.as_deref().map_or(Ok(()), |typed| suggest_players(typed, options));
    }
    let heading = ["Id", "Ended", "Game", "X", "O", "Result"].map(|title| (title, Align::Left));
    print_line(&columns::lay_out(heading, page.records.iter().map(row)))?;
    print_line("To step through a game, run `boardwire replay ID`.")?;
    page.next.map_or(Ok(()), |next| print_line(&format!("For older games, add --before {}", printable(&next))))
}

/// `--player` takes a whole name, and a guest's does not identify them.
fn suggest_players(typed: &str, options: &Options) -> Result<()> {
    let server = options.server(None);
    // A server of an earlier release has no search.
    let found = Api::new(&server, options.token(&server, false)?).get::<Players>("players", &[("search", Some(typed))]);
    let players = found.map(|found| found.players).unwrap_or_default();
    if players.is_empty() {
        return print_line("--player takes an account's whole name, or any player's id.");
    }
    let rows = players.iter().map(|player| [player.id.to_string(), label(player)]);
    print_line(&format!("These players have \"{}\" in their name. Give one's id as --player.", printable(typed)))?;
    print_line(&columns::lay_out([("Id", Align::Left), ("Player", Align::Left)], rows))
}

fn fetch(args: &RecordsArgs, options: &Options) -> Result<Records> {
    let server = options.server(None);
    let token = options.token(&server, false)?;
    ensure!(token.is_some() || !args.mine, "--mine needs an account; {GET_AN_ACCOUNT}");
    let api = Api::new(&server, token);
    let me = args.mine.then(|| api.get::<Player>("accounts/current", &[])).transpose();
    let me = me.map_err(|error| explain(&server, error))?.map(|me| me.id.to_string());
    let limit = args.listing.limit.to_string();
    let query = [
        ("player", me.as_deref().or(args.player.as_deref())),
        ("game", args.game.as_ref().map(|game| game.id.as_str())),
        ("limit", Some(&limit)),
        ("before", args.before.as_deref()),
    ];
    api.get("records", &query).map_err(|error| explain(&server, error))
}

fn row(record: &RecordSummary) -> [String; 6] {
    let [x, o] = Seat::BOTH.map(|seat| {
        let change = record.ratings.map(|ratings| format!(" {}", wording::rating_change(ratings[seat])));
        format!("{}{}", label(&record.players[seat]), change.unwrap_or_default())
    });
    [record.room.to_string(), local_time(&record.ended_at), record.game.clone(), x, o, outcome(&record.result)]
}

pub(crate) fn outcome(result: &Outcome) -> String {
    let how = match result.reason {
        Reason::Aborted => return "aborted".into(),
        Reason::Resigned => " by resignation",
        Reason::Timeout => " on time",
        Reason::Abandoned | Reason::Forfeit => " by forfeit",
        _ => "",
    };
    result.winner.map_or_else(|| "draw".into(), |winner| format!("{} won{how}", MARKS[winner]))
}
