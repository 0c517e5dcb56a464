//! `boardwire bots versions`: a bot's versions on its ladder, and whether the newer is better.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use boardwire_protocol::api::{
    EntryStatus, HeadToHead, HostedBot, LadderBot, LadderEntry, LadderStatus, LadderVersion, VersionComparison,
    VersionVerdict,
};

use super::{command_for, ladder, name};
use crate::api_client::ApiClient;
use crate::args::VersionsArgs;
use crate::listing::{Align, label, lay_out, print_json};
use crate::plain::print_line;
use crate::progress;

const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub(super) fn print(client: &ApiClient, bot: &HostedBot, args: &VersionsArgs) -> Result<()> {
    if args.wait && ladder::fetch(client, &bot.game)?.status != LadderStatus::Off {
        await_placement(client, bot, args.version)?;
    }
    let found = fetch(client, bot)?;
    let LadderVersion { entry, comparisons, opponents, .. } = choose(bot, &found, args.version)?;
    if args.json {
        return print_json(&found);
    }
    let whole = ladder::fetch(client, &bot.game)?;
    let mut parts = vec![ladder::table(&whole, found.versions.iter().map(|version| (&version.entry, false)))];
    if !comparisons.is_empty() {
        parts.push(Vec::from_iter(comparisons.iter().map(|comparison| verdict(entry, comparison))).join("\n"));
    }
    if !opponents.is_empty() {
        parts.push(head_to_head(entry, opponents));
    }
    if entry.losses > 0 {
        let version = args.version.map(|version| format!(" --version {version}")).unwrap_or_default();
        parts.push(format!("`{}{version}` lists the games that it lost.", command_for("losses", bot)));
    }
    parts.extend((whole.status == LadderStatus::Off).then(|| ladder::TURNED_OFF.into()));
    print_line(&parts.join("\n\n"))
}

fn await_placement(client: &ApiClient, bot: &HostedBot, version: Option<u32>) -> Result<()> {
    let spinner = progress::spinner();
    loop {
        let found = fetch(client, bot)?;
        let entry = &choose(bot, &found, version)?.entry;
        if entry.status != EntryStatus::Placing {
            return Ok(());
        }
        spinner.set_message(format!("Placing version {}: {} games so far", number(entry), entry.games));
        thread::sleep(POLL_INTERVAL);
    }
}

pub(super) fn fetch(client: &ApiClient, bot: &HostedBot) -> Result<LadderBot> {
    ensure!(bot.ladder, "{} is not on the ladder; `{}` enters it", name(bot), command_for("enter", bot));
    client.get(&format!("ladders/{}/bots/{}", bot.game, bot.player.id), &[])
}

/// The version that is wanted, or else the newest.
pub(super) fn choose<'a>(bot: &HostedBot, found: &'a LadderBot, wanted: Option<u32>) -> Result<&'a LadderVersion> {
    let chosen = found.versions.iter().find(|version| wanted.is_none() || version.entry.version == wanted);
    chosen.with_context(|| {
        let numbers = Vec::from_iter(found.versions.iter().map(|version| number(&version.entry).to_string()));
        format!("that version of {} is not on the ladder, which has {}", name(bot), numbers.join(", "))
    })
}

/// Only a built-in level has no version.
pub(super) fn number(entry: &LadderEntry) -> u32 {
    entry.version.unwrap_or_default()
}

fn verdict(entry: &LadderEntry, comparison: &VersionComparison) -> String {
    let &VersionComparison { version: older, difference, low, high, chance_better, verdict, .. } = comparison;
    let newer = number(entry);
    let too_early = format!("It is too early to say whether version {newer} is better than version {older}");
    let finding = match verdict {
        _ if !ladder::is_rated(entry) => return format!("{too_early}."),
        VersionVerdict::Better => format!("Version {newer} is better than version {older}"),
        VersionVerdict::Worse => format!("Version {newer} is worse than version {older}"),
        _ if entry.status == EntryStatus::Settled => {
            format!("The ladder cannot tell versions {newer} and {older} apart")
        }
        _ => too_early,
    };
    let chance = match verdict {
        VersionVerdict::Better | VersionVerdict::Worse => String::new(),
        _ => format!(", and a {:.0}% chance that version {newer} is the stronger", 100.0 * chance_better),
    };
    format!("{finding}: {difference:+} points ({low:+} to {high:+}){chance}.")
}

fn head_to_head(entry: &LadderEntry, opponents: &[HeadToHead]) -> String {
    let row = |met: &HeadToHead| {
        let note = if met.repeated { "the same two games each time" } else { "" };
        [label(&met.opponent), met.wins.to_string(), met.draws.to_string(), met.losses.to_string(), note.into()]
    };
    let (title, left, right) = (format!("Version {} against", number(entry)), Align::Left, Align::Right);
    let heading = [(title.as_str(), left), ("Won", right), ("Drawn", right), ("Lost", right), ("", left)];
    lay_out(heading, opponents.iter().map(row))
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn a_version_is_called_better_or_worse_only_when_the_games_show_it() {
        let said = |status, games, difference: i32, found| {
            let mut entry = LadderEntry::new(Uuid::nil(), "Ada/mine".into(), Some(3), status);
            entry.games = games;
            verdict(&entry, &VersionComparison::new(2, difference, difference - 50, difference + 50, 0.78, found))
        };
        assert_eq!(
            said(EntryStatus::Settled, 40, -90, VersionVerdict::Worse),
            "Version 3 is worse than version 2: -90 points (-140 to -40)."
        );
        assert_eq!(
            said(EntryStatus::Settled, 40, 20, VersionVerdict::Unclear),
            "The ladder cannot tell versions 3 and 2 apart: +20 points (-30 to +70), and a 78% chance that version 3 \
             is the stronger."
        );
        assert!(said(EntryStatus::Playing, 40, 20, VersionVerdict::Unclear).starts_with("It is too early to say"));
        assert_eq!(
            said(EntryStatus::Placing, 0, 20, VersionVerdict::Unclear),
            "It is too early to say whether version 3 is better than version 2."
        );
    }
}
