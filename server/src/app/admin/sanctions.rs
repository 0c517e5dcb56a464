//! Imposing, lifting and listing bans and mutes.

use anyhow::{Result, bail};

use super::arguments::SanctionDetails;
use super::players::describe;
use super::{remark, say};
use crate::net::limits::sanctions::{to_the_second, until_and_reason};
use crate::store::{Restriction, Sanction, Store};
use crate::support::time::UnixMs;

pub(super) async fn impose(store: &Store, restriction: Restriction, details: SanctionDetails) -> Result<()> {
    let since = UnixMs::now();
    let until = details.length.map(|length| UnixMs(since.0 + length.as_millis() as i64));
    let sanction = Sanction { restriction, reason: details.reason.unwrap_or_default(), since, until };
    let subject = subject(store, restriction).await?;
    store.impose(&sanction).await?;
    say(format_args!("{subject} is {}{}", state(restriction), until_and_reason(&sanction)));
    if restriction.network().is_some_and(|range| range.addr().is_loopback()) {
        remark("note: behind a proxy on this machine that --trusted-proxies does not name, that is every player");
    }
    Ok(())
}

pub(super) async fn lift(store: &Store, restriction: Restriction) -> Result<()> {
    let (subject, state) = (subject(store, restriction).await?, state(restriction));
    let lifted = store.lift(restriction, UnixMs::now()).await?;
    let mut ranges = store.sanctions(UnixMs::now()).await?.into_iter().filter_map(|it| it.restriction.network());
    match (lifted, restriction.network().and_then(|typed| ranges.find(|range| range.contains(&typed)))) {
        (true, None) => say(format_args!("{subject} is no longer {state}")),
        (true, Some(wider)) => say(format_args!("{subject} has no ban of its own now, but {wider} is still banned")),
        (false, None) => bail!("{subject} is not {state}; `admin list` shows what is"),
        (false, Some(wider)) => bail!("{subject} is banned as part of {wider}; unban that range"),
    }
    Ok(())
}

async fn subject(store: &Store, restriction: Restriction) -> Result<String> {
    Ok(match restriction {
        Restriction::AddressBan(range) => range.to_string(),
        Restriction::Ban(id) | Restriction::Mute(id) => {
            store.find_player(Some(id), "").await?.map_or(id.to_string(), |(player, _)| describe(&player))
        }
    })
}

fn state(restriction: Restriction) -> &'static str {
    if matches!(restriction, Restriction::Mute(_)) { "muted" } else { "banned" }
}

pub(super) async fn list(store: &Store) -> Result<()> {
    let in_force = store.sanctions(UnixMs::now()).await?;
    if in_force.is_empty() {
        remark("No ban or mute is in force.");
    }
    for sanction in in_force {
        let (since, state) = (to_the_second(sanction.since), state(sanction.restriction));
        let subject = subject(store, sanction.restriction).await?;
        say(format_args!("{since}  {state:6}  {subject}{}", until_and_reason(&sanction)));
    }
    Ok(())
}
