//! Places on the board, and sets of them.

use boardwire_games::Cell;

/// Every board lies in the corner of a square of this side. The rest is padding, wider than any pattern reaches.
pub(super) const SIDE: usize = 32;
pub(super) const POINTS: usize = SIDE * SIDE;
const STEPS: [i32; 4] = [1, SIDE as i32, SIDE as i32 + 1, SIDE as i32 - 1];
pub(super) const AXES: std::ops::Range<usize> = 0..STEPS.len();

/// Steps wrap round the square, so a walk along a line needs no test for the edge and an index needs no check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point(u16);

impl Default for Point {
    fn default() -> Point {
        Point::NOWHERE
    }
}

impl Point {
    /// In the margin. It stands for no move.
    pub(super) const NOWHERE: Point = Point(28 * SIDE as u16 + 28);

    pub(super) fn at(cell: Cell) -> Point {
        Point::from_index(cell.row as usize * SIDE + cell.col as usize)
    }

    pub(super) fn from_index(index: usize) -> Point {
        Point((index % POINTS) as u16)
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0) % POINTS
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new((self.index() / SIDE) as i32, (self.index() % SIDE) as i32)
    }

    pub(super) fn along(self, axis: usize, offset: i32) -> Point {
        Point::from_index((i32::from(self.0) + STEPS[axis] * offset) as usize)
    }

    /// Which line of `axis` passes through the point, and how far along it the point lies.
    pub(super) fn on_line(self, axis: usize) -> (usize, u32) {
        let (row, col) = (self.index() / SIDE, self.index() % SIDE);
        let (line, place) = [(row, col), (col, row), (col + SIDE - row, row), (col + row, row)][axis];
        (line % SIDE, place as u32)
    }

    pub(super) fn proximity(self, other: Point) -> Proximity {
        const BY_DIFFERENCE: [Proximity; POINTS] = {
            let mut proximities = [Proximity::Far; POINTS];
            let mut index = 0;
            while index < 81 {
                let (rows, cols) = (index / 9 - 4, index % 9 - 4);
                proximities[(rows * SIDE as i32 + cols) as usize % POINTS] = Proximity::of(rows.abs(), cols.abs());
                index += 1;
            }
            proximities
        };
        BY_DIFFERENCE[usize::from(self.0.wrapping_sub(other.0)) % POINTS]
    }
}

/// How near one point is to another, and whether they share a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proximity {
    Adjacent,
    TwoAlong,
    ThreeAlong,
    FourAlong,
    Knight,
    Nearby,
    Far,
}

impl Proximity {
    pub(super) const COUNT: usize = Proximity::Far as usize + 1;

    const fn of(rows: i32, cols: i32) -> Proximity {
        match (rows == 0 || cols == 0 || rows == cols, if rows > cols { rows } else { cols }) {
            (true, ..=1) => Proximity::Adjacent,
            (true, 2) => Proximity::TwoAlong,
            (true, 3) => Proximity::ThreeAlong,
            (true, _) => Proximity::FourAlong,
            (false, 2) => Proximity::Knight,
            (false, _) => Proximity::Nearby,
        }
    }

    /// Whether one five could hold both points.
    pub(super) fn is_in_line(self) -> bool {
        self <= Proximity::FourAlong
    }
}

/// Two rows to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PointSet([u64; POINTS / 64]);

impl PointSet {
    pub(super) fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    pub(super) fn toggle(&mut self, point: Point) {
        self.0[point.index() / 64] ^= 1 << (point.index() % 64);
    }

    /// Adds the points within two steps of `centre`, and those three along a line.
    pub(super) fn add_surroundings(&mut self, centre: Point) {
        const ROWS: [u32; 7] = [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];
        for (down, bits) in ROWS.into_iter().enumerate() {
            let row = (centre.index() / SIDE + SIDE - 3 + down) % SIDE;
            let placed = bits.rotate_right(3).rotate_left((centre.index() % SIDE) as u32);
            self.0[row / 2] |= u64::from(placed) << (row % 2 * SIDE);
        }
    }

    pub(super) fn within(&self, other: &PointSet) -> PointSet {
        PointSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(super) fn points(self) -> Points {
        let words_left = (0..).zip(self.0).fold(0, |words, (index, word)| words | u32::from(word != 0) << index);
        Points { set: self, words_left, word: 0, bits_left: 0 }
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::default();
        points.into_iter().for_each(|point| set.0[point.index() / 64] |= 1 << (point.index() % 64));
        set
    }
}

pub(super) struct Points {
    set: PointSet,
    words_left: u32,
    word: usize,
    bits_left: u64,
}

impl Iterator for Points {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        if self.bits_left == 0 {
            self.word = self.words_left.trailing_zeros() as usize;
            self.bits_left = *self.set.0.get(self.word)?;
            self.words_left &= self.words_left - 1;
        }
        let bit = self.bits_left.trailing_zeros() as usize;
        self.bits_left &= self.bits_left - 1;
        Some(Point::from_index(self.word * 64 + bit))
    }
}
