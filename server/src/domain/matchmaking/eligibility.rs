//! Who may sit down, and who may queue.

use boardwire_protocol::{Error, ErrorCode, Player, RoomId};

use super::{Aborts, Seek};
use crate::support::errors::{account_required, rate_limited};
use crate::support::time::Timestamp;

pub(crate) const ROOMS_PER_BOT: usize = 16;

/// `rooms` are those that the player has a seat in.
pub(crate) fn check_may_sit(mut rooms: impl ExactSizeIterator<Item = RoomId>, bot: bool) -> Result<(), Error> {
    let message = match (rooms.len(), rooms.next()) {
        (_, Some(room)) if !bot => format!("you already have a seat in room {room}"),
        (ROOMS_PER_BOT.., _) => format!("a bot may have {ROOMS_PER_BOT} rooms at a time"),
        _ => return Ok(()),
    };
    Err(Error::new(ErrorCode::AlreadyPlaying, message))
}

pub(crate) fn check_may_seek(
    player: &Player,
    seek: Seek,
    aborts: Option<&Aborts>,
    now: Timestamp,
) -> Result<(), Error> {
    if seek.rated && player.guest {
        return Err(account_required());
    }
    match aborts.and_then(|aborts| aborts.wait_ms(player.id, now)) {
        Some(ms) => Err(rate_limited(format!("you aborted several games; queue again in {} s", ms.div_ceil(1000)), ms)),
        None => Ok(()),
    }
}
