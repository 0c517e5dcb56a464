//! Entering and withdrawing.

use anyhow::{Context, Result, bail, ensure};
use boardwire_protocol::api::{NewEntry, Tournament, TournamentStatus};
use boardwire_protocol::{Player, RoomId, printable};
use ureq::http::Method;

use super::{fetch, path, title};
use crate::api_client::ApiClient;
use crate::hosted::{self, is_same_name};
use crate::plain::print_line;

pub(super) fn enter(client: ApiClient, id: RoomId, bot_title: Option<&str>, shares_source: bool) -> Result<()> {
    let tournament = fetch(&client, id)?;
    let mut entry = NewEntry::default();
    let bot = bot_title.map(|typed| hosted::find(&client, typed)).transpose()?;
    let entrant = bot.as_ref().map_or_else(|| me(&client), |bot| Ok(bot.player.clone()))?;
    entry.bot = bot_title.map(|_| entrant.id);
    ensure!(
        entry.bot.is_none() || shares_source || !tournament.summary.share_source,
        "{}, the organiser, can read the code of every bot in this tournament; to agree, add --share-source",
        printable(&tournament.summary.organiser.name)
    );
    let tournament: Tournament = client.send(Method::POST, &path(id, "/entrants"), &entry)?;
    let next = match (&bot, entrant.bot) {
        (Some(bot), _) => {
            format!("Version {} will play, unless you push another before the start.", hosted::newest(bot))
        }
        (None, true) => {
            format!("Before the start, run `boardwire bot {} --tournament {id}`.", printable(&tournament.summary.game))
        }
        (None, false) => format!("Before the start, run `boardwire tournament play {id}`."),
    };
    print_line(&format!("Entered {} in {}. {next}", printable(&entrant.name), title(&tournament)))?;
    bot.map_or(Ok(()), |bot| hosted::check_entry(client, &bot, tournament.summary.cpu_ms))
}

pub(super) fn withdraw(client: &ApiClient, id: RoomId, typed: Option<&str>) -> Result<()> {
    let (tournament, me) = (fetch(client, id)?, me(client)?);
    let player = typed.map_or_else(|| only_entry(&tournament, &me), |typed| find(&tournament, typed, Some(&me)))?;
    let after: Tournament = client.act(Method::DELETE, &path(id, &format!("/entrants/{}", player.id)))?;
    let sequel = match after.removed.iter().find(|account| account.id == player.owner.unwrap_or(player.id)) {
        _ if after.summary.status != TournamentStatus::Open => " The results so far stand, in last place.".into(),
        Some(account) => format!(
            " {} cannot enter again until you run `boardwire tournament readmit {id} NAME`.",
            printable(&account.name)
        ),
        None => String::new(),
    };
    print_line(&format!("Withdrew {} from {}.{sequel}", printable(&player.name), title(&tournament)))
}

pub(super) fn readmit(client: &ApiClient, id: RoomId, typed: &str) -> Result<()> {
    let tournament = fetch(client, id)?;
    let account = tournament.removed.iter().find(|account| is_same_name(&account.name, typed));
    let account = account
        .with_context(|| format!("no account named {} was removed from {}", printable(typed), title(&tournament)))?;
    client.act::<Tournament>(Method::DELETE, &path(id, &format!("/removed/{}", account.id)))?;
    print_line(&format!("{} may enter {} again.", printable(&account.name), title(&tournament)))
}

/// An entrant by name or id, or else one of `owner`'s bots by its title.
pub(super) fn find(tournament: &Tournament, typed: &str, owner: Option<&Player>) -> Result<Player> {
    let named = |wanted: &str| {
        let mut players = tournament.standings.iter().map(|entrant| &entrant.player);
        players.find(|player| is_same_name(&player.name, wanted) || is_same_name(&player.id.to_string(), wanted))
    };
    let found = named(typed).or_else(|| named(&format!("{}/{}", owner?.name, typed.trim())));
    found.cloned().with_context(|| {
        let (title, typed, id) = (title(tournament), printable(typed), tournament.summary.id);
        format!("{title} has no entrant {typed}; `boardwire tournament show {id}` lists them")
    })
}

pub(super) fn me(client: &ApiClient) -> Result<Player> {
    client.get("accounts/current", &[])
}

fn only_entry(tournament: &Tournament, me: &Player) -> Result<Player> {
    let players = tournament.standings.iter().filter(|entrant| !entrant.withdrawn).map(|entrant| &entrant.player);
    let mine: Vec<&Player> = players.filter(|player| player.id == me.id || player.owner == Some(me.id)).collect();
    match mine[..] {
        [only] => Ok(only.clone()),
        [] => bail!("{} has no entry in {}", printable(&me.name), title(tournament)),
        _ => {
            let names: Vec<String> = mine.iter().map(|player| printable(&player.name)).collect();
            bail!("say which entry to withdraw: {}", names.join(", "))
        }
    }
}
