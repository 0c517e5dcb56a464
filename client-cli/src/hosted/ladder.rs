//! A game's ladder: entering and withdrawing a bot, and the table.

use anyhow::Result;
use boardwire_games::GameId;
use boardwire_protocol::api::{EntryStatus, HostedBot, Ladder, LadderEntry, LadderStatus};
use boardwire_protocol::printable;
use ureq::http::Method;

use super::{all, command_for, name, newest, path};
use crate::api_client::ApiClient;
use crate::args::Options;
use crate::catalogue;
use crate::listing::{Align, lay_out, print_json};
use crate::plain::print_line;

pub(super) const TURNED_OFF: &str = "The ladder is turned off on this server, so no games are played.";

pub(super) fn enter(client: &ApiClient, before: &HostedBot) -> Result<()> {
    let bot: HostedBot = client.act(Method::PUT, &path(before, "/ladder"))?;
    let is = if before.ladder { "was already" } else { "is now" };
    let (name, game, version) = (name(&bot), printable(&bot.game), newest(&bot));
    print_line(&format!("{name} {is} on the {game} ladder, with version {version} and each one that you push."))?;
    print_line(&how_to_follow(&bot))
}

pub(super) fn withdraw(client: &ApiClient, before: &HostedBot) -> Result<()> {
    let bot: HostedBot = client.act(Method::DELETE, &path(before, "/ladder"))?;
    print_line(&if before.ladder {
        format!("{} is off the ladder. Its results come back if you enter it again.", name(&bot))
    } else {
        format!("{} was not on the ladder.", name(&bot))
    })
}

/// What becomes of a version that an entered bot has just saved.
pub(super) fn placement(client: &ApiClient, bot: &HostedBot) -> String {
    if fetch(client, &bot.game).is_ok_and(|ladder| ladder.status == LadderStatus::Off) {
        return TURNED_OFF.into();
    }
    format!("It is being placed on the ladder.\n{}", how_to_follow(bot))
}

fn how_to_follow(bot: &HostedBot) -> String {
    format!("`{} --wait` shows how it does.", command_for("versions", bot))
}

pub(super) fn fetch(client: &ApiClient, game: &str) -> Result<Ladder> {
    client.get(&format!("ladders/{game}"), &[])
}

pub(super) fn print(game: GameId, json: bool, options: &Options) -> Result<()> {
    let server = options.server(None);
    let info = catalogue::find(&server, game)?;
    let ladder = fetch(&ApiClient::new(server, None), game.as_str())?;
    if json {
        return print_json(&ladder);
    }
    // Anyone may read a ladder, so a missing or expired login only leaves the marks out.
    let own = ApiClient::logged_in(options, None, false).and_then(|client| all(&client)).unwrap_or_default();
    let is_own = |entry: &LadderEntry| own.iter().any(|bot| bot.player.id == entry.bot);
    let mut rows = Vec::from_iter(ladder.entries.iter().map(|entry| (entry, is_own(entry))));
    rows.sort_by_key(|(entry, _)| !is_rated(entry));
    print_line(&format!("{} ladder\n{}", printable(&info.name), table(&ladder, rows)))?;
    if ladder.entries.iter().any(is_own) {
        print_line("* marks your bots.")?;
    }
    print_line(match ladder.status {
        LadderStatus::Off => TURNED_OFF,
        _ if ladder.entries.iter().all(|entry| entry.level.is_some()) => {
            "No one has entered a bot yet. `boardwire bots enter BOT` enters yours."
        }
        LadderStatus::Playing => "Games are being played, so the ratings may still move.",
        _ if ladder.entries.iter().any(|entry| entry.status == EntryStatus::Blocked) => {
            "No games are being played, and some bots cannot play just now."
        }
        _ => "The ratings have settled.",
    })
}

/// Before its first game, an entry's rating and its place in the server's order are only a guess.
pub(super) fn is_rated(entry: &LadderEntry) -> bool {
    entry.games > 0
}

/// Each row is an entry of the ladder, and whether to mark it.
pub(super) fn table<'a>(ladder: &Ladder, rows: impl IntoIterator<Item = (&'a LadderEntry, bool)>) -> String {
    let row = |(entry, is_marked): (&LadderEntry, bool)| {
        let mut ranked = ladder.entries.iter().filter(|other| is_rated(other));
        let index = ranked.position(|other| (other.bot, other.version) == (entry.bot, entry.version));
        let rank = index.map_or_else(|| "-".into(), |index| (index + 1).to_string());
        let if_rated = |text: String| if is_rated(entry) { text } else { "-".into() };
        [
            format!("{}{rank}", if is_marked { "* " } else { "" }),
            entry.name.clone(),
            entry.version.map_or_else(|| "built in".into(), |version| version.to_string()),
            if_rated(entry.rating.to_string()),
            if_rated(format!("{} to {}", entry.low, entry.high)),
            entry.games.to_string(),
            note(entry),
        ]
    };
    let (left, right) = (Align::Left, Align::Right);
    let heading = [
        ("#", right),
        ("Bot", left),
        ("Version", right),
        ("Rating", right),
        ("Likely range", right),
        ("Games", right),
        ("", left),
    ];
    lay_out(heading, rows.into_iter().map(row))
}

fn note(entry: &LadderEntry) -> String {
    match (&entry.problem, entry.status) {
        (Some(problem), _) => format!("cannot play: {problem}"),
        (_, EntryStatus::Placing) => "being placed".into(),
        _ if entry.forfeits > 0 => format!("{} forfeited", entry.forfeits),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn an_entry_that_has_not_played_has_no_rank_and_takes_no_ones() {
        let entries = [(2, 0), (1, 10)].map(|(version, games)| {
            let mut entry = LadderEntry::new(Uuid::nil(), "Ada/mine".into(), Some(version), EntryStatus::Playing);
            entry.games = games;
            entry
        });
        let ladder = Ladder::new("gomoku".into(), LadderStatus::Playing, 1_000, 10, entries.into());
        let table = table(&ladder, ladder.entries.iter().map(|entry| (entry, false)));
        assert_eq!(Vec::from_iter(table.lines().map(|line| &line[..1])), ["#", "-", "1"]);
    }
}
