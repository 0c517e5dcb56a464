//! `boardwire tournament`: organising, entering, following and playing one.

mod attendance;
mod entries;
mod follow;
mod tables;
mod terms;

use anyhow::{Result, ensure};
use boardwire_client::Invite;
use boardwire_protocol::api::{NewTournament, Tournament, TournamentFormat, Tournaments};
use boardwire_protocol::{RoomId, printable};
use ureq::http::Method;

use crate::api_client::ApiClient;
use crate::args::{CreateArgs, Options, TournamentCommand, WhichTournament};
use crate::download::deliver;
use crate::listing::print_json;
use crate::online::{Goal, Profile};
use crate::plain::print_line;
use crate::runtime::block_on;
use crate::{catalogue, hosted, ui, wording};
pub(crate) use attendance::attend;

pub(crate) fn run(command: TournamentCommand, options: &Options) -> Result<()> {
    let as_anyone = |link: &Invite| ApiClient::new(options.server(Some(link)), None);
    let as_account = |link: &Invite, bot| ApiClient::logged_in(options, Some(link), bot);
    match command {
        TournamentCommand::List { before, listing } => {
            let (server, limit) = (options.server(None), listing.limit.to_string());
            let client = ApiClient::new(server.clone(), options.token(&server, false)?);
            let page: Tournaments =
                client.get("tournaments", &[("limit", Some(&limit)), ("before", before.as_deref())])?;
            if listing.json { print_json(&page) } else { print_line(&tables::list(&page)) }
        }
        TournamentCommand::Create(args) => create(&ApiClient::logged_in(options, None, false)?, args),
        TournamentCommand::Show { which: WhichTournament { link }, games, json } => {
            let client = as_anyone(&link);
            let tournament = fetch(&client, link.room)?;
            if json { print_json(&tournament) } else { print_line(&tables::report(&client.server, &tournament, games)) }
        }
        TournamentCommand::Follow(WhichTournament { link }) => follow::run(as_anyone(&link), link.room, options.plain),
        TournamentCommand::Enter { which: WhichTournament { link }, title, bot, share_source } => {
            entries::enter(as_account(&link, bot)?, link.room, title.as_deref(), share_source)
        }
        TournamentCommand::Withdraw { which: WhichTournament { link }, entrant, bot } => {
            entries::withdraw(&as_account(&link, bot)?, link.room, entrant.as_deref())
        }
        TournamentCommand::Readmit { which: WhichTournament { link }, account } => {
            entries::readmit(&as_account(&link, false)?, link.room, &account)
        }
        TournamentCommand::Play(WhichTournament { link }) => block_on(async {
            let attendance = attend(as_account(&link, false)?, link.room).await?;
            let profile = Profile::person(options, Some(&link))?;
            ui::play_online(&profile, Goal::Tournament(link.room), Some(attendance), options).await
        }),
        TournamentCommand::Start(WhichTournament { link }) => {
            let started: Tournament = as_account(&link, false)?.act(Method::POST, &path(link.room, "/start"))?;
            let (title, progress) = (title(&started), terms::progress(&started));
            print_line(&format!(
                "Started {title}. {progress}\nFollow it with `boardwire tournament follow {}`.",
                link.room
            ))
        }
        TournamentCommand::Cancel(WhichTournament { link }) => {
            let cancelled: Tournament = as_account(&link, false)?.act(Method::POST, &path(link.room, "/cancel"))?;
            print_line(&format!("Cancelled {}.", title(&cancelled)))
        }
        TournamentCommand::Csv { which: WhichTournament { link }, games, output } => {
            let csv = as_anyone(&link).get_text(&path(link.room, "/csv"), &[("table", games.then_some("games"))])?;
            deliver(&csv, output.as_deref())
        }
        TournamentCommand::Source { which: WhichTournament { link }, entrant, output } => {
            let client = as_account(&link, false)?;
            let player = entries::find(&fetch(&client, link.room)?, &entrant, None)?;
            let code = client.get(&path(link.room, &format!("/entrants/{}/code", player.id)), &[])?;
            hosted::code::write(&code, output.as_deref())
        }
    }
}

fn create(client: &ApiClient, args: CreateArgs) -> Result<()> {
    ensure!(args.rounds.is_none() || args.format == TournamentFormat::Swiss, "--rounds is only for --format swiss");
    if let Some(rule) = args.opening_rule {
        args.game.check_opening_rule(rule)?;
        catalogue::check_opening_rule(&client.server, &args.game, rule)?;
    }
    let mut new = NewTournament::new(args.title, args.game.to_string(), args.format);
    (new.clock, new.rounds, new.cpu_ms, new.entries_per_owner) = (args.clock, args.rounds, args.cpu_ms, args.entries);
    (new.public, new.rated, new.opening_rule) = (Some(!args.private), Some(args.rated), args.opening_rule);
    (new.share_source, new.openings) = (Some(args.share_source), Some(args.openings));
    let created: Tournament = client.send(Method::POST, "tournaments", &new)?;
    if args.json {
        return print_json(&created);
    }
    let id = created.summary.id;
    print_line(&terms::heading(&client.server, &created))?;
    if client.server.is_loopback() {
        print_line(wording::LOCAL_LINK)?;
    }
    print_line(&format!("Once the entries are in, run `boardwire tournament start {id}`."))
}

fn path(id: RoomId, rest: &str) -> String {
    format!("tournaments/{id}{rest}")
}

fn fetch(client: &ApiClient, id: RoomId) -> Result<Tournament> {
    client.get(&path(id, ""), &[])
}

fn title(tournament: &Tournament) -> String {
    printable(&tournament.summary.title)
}
