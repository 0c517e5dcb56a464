//! Telling a move that takes a game further from one that is sent again. The answer cannot tell: both are `ok`.

use boardwire_protocol::RoomId;

/// As many as a bot may play in at once.
const ROOMS_REMEMBERED: usize = 16;

/// For each room the first turn that no move has named, with the latest room first.
#[derive(Default)]
pub(super) struct TurnsSent {
    rooms: Vec<(RoomId, u64)>,
    /// What the first of them had before the latest move, while that can be taken back.
    before: Option<u64>,
}

impl TurnsSent {
    /// Returns whether the move is the first for its turn.
    pub(super) fn advance(&mut self, room: RoomId, turn: u64) -> bool {
        let slot = self.rooms.iter().position(|&(known, _)| known == room).unwrap_or_else(|| {
            self.rooms.truncate(ROOMS_REMEMBERED - 1);
            self.rooms.push((room, 0));
            self.rooms.len() - 1
        });
        self.rooms[..=slot].rotate_right(1);
        let before = *self.before.insert(self.rooms[0].1);
        self.rooms[0].1 = before.max(turn.saturating_add(1));
        self.rooms[0].1 > before
    }

    /// Forgets the latest move, so that one for a wrong turn or a taken cell does not make repeats of the right ones.
    pub(super) fn take_back(&mut self) {
        if let Some(before) = self.before.take() {
            self.rooms[0].1 = before;
        }
    }

    /// A later mistake is another request's, and must not let the latest move earn again.
    pub(super) fn keep(&mut self) {
        self.before = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_later_turn_of_its_own_room_advances() {
        let mut progress = TurnsSent::default();
        let mut advance = |(room, turn)| progress.advance(RoomId::from_bits(room), turn);
        assert_eq!([(1, 4), (2, 0), (1, 4), (1, 2), (2, 2)].map(&mut advance), [true, true, false, false, true]);
        assert!((3..100).all(|room| advance((room, 0)) && !advance((1, 4))));
        assert!(advance((1, 999)));
        progress.take_back();
        assert_eq!([4, 6].map(|turn| progress.advance(RoomId::from_bits(1), turn)), [false, true]);
        progress.keep();
        progress.take_back();
        assert!(!progress.advance(RoomId::from_bits(1), 6));
        assert_eq!(progress.rooms.len(), ROOMS_REMEMBERED);
    }
}
