//! The bans and mutes in force, in memory so that asking costs no query.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;

use boardwire_protocol::{Error, ErrorCode, Player};
use ipnet::IpNet;
use tokio::sync::watch;
use uuid::Uuid;

use crate::store::{Restriction, Sanction};
use crate::support::time::UnixMs;

#[derive(Default)]
pub(crate) struct Sanctions(watch::Sender<InForce>);

#[derive(Default)]
struct InForce {
    /// `None` until they have been read.
    revision: Option<i64>,
    all: HashMap<Restriction, Sanction>,
    /// The banned ranges' prefix lengths, so that an address takes one look-up per length and not one per range.
    prefix_lengths: BTreeSet<u8>,
}

impl Sanctions {
    pub(crate) fn replace(&self, revision: i64, sanctions: Vec<Sanction>) {
        let all: HashMap<_, _> = sanctions.into_iter().map(|sanction| (sanction.restriction, sanction)).collect();
        let prefix_lengths = all.keys().filter_map(|it| Some(it.network()?.prefix_len())).collect();
        self.0.send_replace(InForce { revision: Some(revision), all, prefix_lengths });
    }

    pub(crate) fn revision(&self) -> Option<i64> {
        self.0.borrow().revision
    }

    pub(crate) async fn wait_until_read(&self) {
        self.0.subscribe().wait_for(|in_force| in_force.revision.is_some()).await.ok();
    }

    pub(crate) fn check_player(&self, player: Uuid) -> Result<(), Error> {
        self.0.borrow().check(Restriction::Ban(player), ErrorCode::Banned, "you are banned from this server")
    }

    pub(crate) fn check_address(&self, address: impl Into<IpAddr>) -> Result<(), Error> {
        let (in_force, address) = (self.0.borrow(), address.into());
        let mut ranges = in_force.prefix_lengths.iter().filter_map(|&length| IpNet::new(address, length).ok());
        ranges.try_for_each(|range| {
            let ban = Restriction::AddressBan(range.trunc());
            in_force.check(ban, ErrorCode::Banned, "your address is banned from this server")
        })
    }

    pub(crate) fn check_chat(&self, player: Uuid) -> Result<(), Error> {
        self.0.borrow().check(Restriction::Mute(player), ErrorCode::NotAllowed, "you are muted on this server")
    }

    /// Whether the player, or the owner of this bot, is banned.
    pub(crate) fn hides(&self, player: &Player) -> bool {
        player.owner.into_iter().chain([player.id]).any(|id| self.check_player(id).is_err())
    }
}

impl InForce {
    fn check(&self, restriction: Restriction, code: ErrorCode, refusal: &str) -> Result<(), Error> {
        let sanction = self.all.get(&restriction).filter(|it| it.until.is_none_or(|until| UnixMs::now() < until));
        sanction.map_or(Ok(()), |sanction| Err(Error::new(code, format!("{refusal}{}", until_and_reason(sanction)))))
    }
}

/// The end of a sentence about the sanction, such as " until TIME: REASON".
pub(crate) fn until_and_reason(sanction: &Sanction) -> String {
    let until = sanction.until.map(|until| format!(" until {}", to_the_second(until)));
    let reason = Some(&sanction.reason).filter(|reason| !reason.is_empty()).map(|reason| format!(": {reason}"));
    until.into_iter().chain(reason).collect()
}

pub(crate) fn to_the_second(time: UnixMs) -> String {
    format!("{:.0}", jiff::Timestamp::from_millisecond(time.0).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_banned_by_any_range_that_holds_it_and_has_not_ended() {
        let ban = |(range, until): (&str, Option<i64>)| Sanction {
            restriction: Restriction::AddressBan(range.parse().unwrap()),
            reason: String::new(),
            since: UnixMs(0),
            until: until.map(UnixMs),
        };
        let sanctions = Sanctions::default();
        let ranges = [("192.0.2.0/25", None), ("192.0.0.0/16", Some(1)), ("2001:db8::/48", Some(i64::MAX))];
        sanctions.replace(1, ranges.map(ban).into());
        let banned = ["192.0.2.127", "192.0.2.128", "2001:db8:0:7::", "2001:db8:1::", "32.1.13.184"]
            .map(|address| sanctions.check_address(address.parse::<IpAddr>().unwrap()).is_err());
        assert_eq!(banned, [true, false, true, false, false]);
    }
}
