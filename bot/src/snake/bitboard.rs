//! Bitboards: sets of cells, packed so that a flood fill advances in every direction at once.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use boardwire_games::{Cell, Direction};

/// A cell of a 16×16 grid. The boards are smaller, so a step off any edge lands on a cell that is never vacant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square(u8);

impl Square {
    pub(super) const COUNT: usize = 256;

    pub(super) fn new(cell: Cell) -> Square {
        Square((cell.row * 16 + cell.col) as u8)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn step(self, direction: Direction) -> Square {
        Square(self.0.wrapping_add_signed(match direction {
            Direction::Up => -16,
            Direction::Right => 1,
            Direction::Down => 16,
            Direction::Left => -1,
        }))
    }

    fn word_and_bit(self) -> (usize, u64) {
        let (row, col) = (self.0 / 16, self.0 % 16);
        (usize::from(row % 4), 1 << (row / 4 * 16 + col))
    }
}

/// Rows are interleaved over the four words, so the row above or below is mostly the same bits of another word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bitboard([u64; 4]);

impl Bitboard {
    pub(super) fn contains(&self, square: Square) -> bool {
        let (word, bit) = square.word_and_bit();
        self.0[word] & bit != 0
    }

    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Every cell moved one step.
    pub(super) fn shifted(self, direction: Direction) -> Bitboard {
        let [a, b, c, d] = self.0;
        Bitboard(match direction {
            Direction::Up => [b, c, d, a >> 16],
            Direction::Right => [a << 1, b << 1, c << 1, d << 1],
            Direction::Down => [d << 16, a, b, c],
            Direction::Left => [a >> 1, b >> 1, c >> 1, d >> 1],
        })
    }

    /// The cells one step from a cell of this set.
    pub(super) fn neighbours(self) -> Bitboard {
        self.shifted(Direction::Up)
            | self.shifted(Direction::Right)
            | self.shifted(Direction::Down)
            | self.shifted(Direction::Left)
    }
}

impl BitOr for Bitboard {
    type Output = Bitboard;

    fn bitor(self, other: Bitboard) -> Bitboard {
        Bitboard(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;

    fn bitand(self, other: Bitboard) -> Bitboard {
        Bitboard(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Bitboard {
    type Output = Bitboard;

    fn sub(self, other: Bitboard) -> Bitboard {
        Bitboard(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        let mut set = Bitboard::default();
        for (word, bit) in squares.into_iter().map(Square::word_and_bit) {
            set.0[word] |= bit;
        }
        set
    }
}
