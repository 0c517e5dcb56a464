//! Sending is most of what a move costs. So when two programs trade moves at once on a busy server, the mover's own
//! copy of a move waits to share a packet with the reply. The opponent and the spectators never wait.

use crate::support::time::Timestamp;

/// Quicker than a person can answer, and the longest that a mover waits.
const QUICK_MS: u32 = 50;
/// That is one quick turn from each seat.
const QUICK_TURNS_NEEDED: u8 = 2;
/// A wait times out if one program holds both seats and awaits its own copy, but also after any slow commit.
const VAIN_WAITS_ALLOWED: u8 = 3;

#[derive(Default)]
pub(super) struct SendCoalescing {
    last_turn_at: Option<Timestamp>,
    quick_turns: u8,
    waiting_until: Option<Timestamp>,
    vain_waits: u8,
}

impl SendCoalescing {
    /// Notes a turn that was just played, and returns whether its mover should wait for the reply.
    pub(super) fn note_turn(&mut self, now: Timestamp, server_is_busy: bool) -> bool {
        let quick = self.last_turn_at.replace(now).is_some_and(|last| now.ms_since(last) < QUICK_MS);
        self.quick_turns = if quick { self.quick_turns.saturating_add(1) } else { 0 };
        let waits = server_is_busy && self.quick_turns >= QUICK_TURNS_NEEDED && self.vain_waits < VAIN_WAITS_ALLOWED;
        self.waiting_until = waits.then(|| now + QUICK_MS);
        waits
    }

    pub(super) fn deadline(&self) -> Option<Timestamp> {
        self.waiting_until
    }

    /// Returns whether a mover has waited long enough.
    pub(super) fn expire(&mut self, now: Timestamp) -> bool {
        let expired = self.waiting_until.take_if(|until| *until <= now).is_some();
        self.vain_waits += u8::from(expired);
        expired
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(ms: u32) -> Timestamp {
        Timestamp::default() + ms
    }

    fn waits<const N: usize>(coalescing: &mut SendCoalescing, turns_at: [u32; N], busy: bool) -> [bool; N] {
        turns_at.map(|ms| coalescing.note_turn(at(ms), busy))
    }

    #[test]
    fn a_mover_waits_only_once_both_seats_have_been_quick() {
        let waited = waits(&mut SendCoalescing::default(), [0, 10, 20, 30, 80, 90, 100], true);
        assert_eq!(waited, [false, false, true, true, false, false, true]);
    }

    #[test]
    fn no_one_waits_on_a_quiet_server_or_against_a_person() {
        assert_eq!(waits(&mut SendCoalescing::default(), [0, 1, 2, 3], false), [false; 4]);
        assert_eq!(waits(&mut SendCoalescing::default(), [0, 1, 300, 301, 600, 601], true), [false; 6]);
    }

    #[test]
    fn a_room_waits_in_vain_only_three_times() {
        let mut coalescing = SendCoalescing::default();
        for start in [0, 200, 400] {
            assert_eq!(waits(&mut coalescing, [0, 10, 20].map(|ms| start + ms), true), [false, false, true]);
            assert_eq!(coalescing.deadline(), Some(at(start + 70)));
            assert_eq!([69, 70, 71].map(|ms| coalescing.expire(at(start + ms))), [false, true, false]);
        }
        assert_eq!(waits(&mut coalescing, [480, 481, 482, 483], true), [false; 4]);
        assert_eq!(coalescing.deadline(), None);
    }
}
