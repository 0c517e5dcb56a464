//! What a stone would make along one line.

use std::sync::OnceLock;

use boardwire_games::Seat;

use super::Rule;

/// A five through a point reaches four cells out, and the fifth tells whether it is an overline.
pub(super) const REACH: u32 = 5;
/// The cells on one side of a point, at two bits each.
const FLANKS: usize = 1 << (2 * REACH);
pub(super) const ARM_BITS: u32 = REACH + 1;
pub(super) const ARM_PAIRS: usize = 1 << (2 * ARM_BITS);

/// A shape is defined by what one more stone can make of it, so gaps and overlines need no cases of their own. `Roomy`,
/// `Wide` and `Widest` shapes have more points that improve them than the plain or open ones have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// No five can pass through the point.
    Dead,
    One,
    OpenOne,
    Two,
    RoomyTwo,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    RoomyThree,
    OpenThree,
    WideThree,
    /// One point completes it.
    Four,
    /// Two points complete it, so it cannot be stopped.
    OpenFour,
    Five,
    /// For black in renju: an overline, or two fours in the one line.
    Foul,
}

impl Shape {
    pub(super) const ALL: [Shape; 16] = {
        use Shape::*;
        [
            Dead, One, OpenOne, Two, RoomyTwo, OpenTwo, WideTwo, WidestTwo, Three, RoomyThree, OpenThree, WideThree,
            Four, OpenFour, Five, Foul,
        ]
    };

    pub(super) fn is_open_three(self) -> bool {
        matches!(self, Shape::OpenThree | Shape::WideThree)
    }

    pub(super) fn is_four(self) -> bool {
        matches!(self, Shape::Four | Shape::OpenFour)
    }
}

/// A seat's shapes on the four lines through a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shapes(pub u16);

impl Shapes {
    pub(super) fn on(self, axis: usize) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * axis) & 15)]
    }

    pub(super) fn with(self, axis: usize, shape: Shape) -> Shapes {
        Shapes(self.0 & !(15 << (4 * axis)) | (shape as u16) << (4 * axis))
    }

    pub(super) fn each(self) -> [Shape; 4] {
        std::array::from_fn(|axis| self.on(axis))
    }

    /// Whether any is a three or better, which are the shapes with the top bit set.
    pub(super) fn reach_three(self) -> bool {
        const { assert!(Shape::Three as u8 == 8) };
        self.0 & 0x8888 != 0
    }
}

/// A cell's two bits in a line. An empty one is 0, and the margin has both.
pub(super) fn stone_bits(seat: Seat) -> u64 {
    1 << seat.index()
}

/// Looks shapes up in tables that are small enough to stay in the nearest cache.
pub(super) struct ShapeTable {
    /// Maps the cells before a point, and those after it, to each seat's half of an index into `shapes`.
    arms: [[[u16; 2]; FLANKS]; 2],
    shapes: [[Shape; ARM_PAIRS]; 2],
}

impl ShapeTable {
    pub(super) fn of(rule: Rule) -> &'static ShapeTable {
        static BY_RULE: [OnceLock<Box<ShapeTable>>; 3] = [const { OnceLock::new() }; 3];
        BY_RULE[rule as usize].get_or_init(|| {
            let arms = |cell_at: fn(u32) -> u32, shift: u32| {
                std::array::from_fn(|flank| Seat::BOTH.map(|seat| arm(flank as u64, seat, cell_at) << shift))
            };
            let overlines = match rule {
                Rule::Freestyle => [Shape::Five; 2],
                Rule::Standard => [Shape::Dead; 2],
                Rule::Renju => [Shape::Foul, Shape::Five],
            };
            let arms = [arms(|step| REACH - 1 - step, ARM_BITS), arms(|step| step, 0)];
            Box::new(ShapeTable { arms, shapes: overlines.map(classify_all) })
        })
    }

    /// What each seat would make on the middle one of the eleven cells in the low bits of `window`.
    #[inline(always)]
    pub(super) fn shapes(&self, window: u64) -> [Shape; 2] {
        let arms = self.arms(window);
        [self.shapes[0][arms[0]], self.shapes[1][arms[1]]]
    }

    /// What each seat sees on the two sides of that cell, as two [`arm`] codes side by side.
    #[inline(always)]
    pub(super) fn arms(&self, window: u64) -> [usize; 2] {
        let before = self.arms[0][window as usize % FLANKS];
        let after = self.arms[1][(window >> (2 * REACH + 2)) as usize % FLANKS];
        [usize::from(before[0] | after[0]) % ARM_PAIRS, usize::from(before[1] | after[1]) % ARM_PAIRS]
    }

    pub(super) fn shape(&self, seat: Seat, arms: usize) -> Shape {
        self.shapes[seat][arms]
    }
}

/// Encodes one side of a point for `seat`: a bit for each cell outwards, set for its stones, and then a set bit where
/// the line is blocked.
fn arm(flank: u64, seat: Seat, cell_at: fn(u32) -> u32) -> u16 {
    let cell = |step| flank >> (2 * cell_at(step)) & 3;
    let room = (0..REACH).take_while(|&step| cell(step) & stone_bits(seat.other()) == 0).count() as u32;
    (0..room).fold(1 << room, |arm, step| arm | u16::from(cell(step) != 0) << step)
}

fn classify_all(overline: Shape) -> [Shape; ARM_PAIRS] {
    let mut shapes = [Shape::Dead; ARM_PAIRS];
    // Another stone makes a higher index, so going down finds every successor ready.
    for index in (0..ARM_PAIRS).rev() {
        let (mut run, mut ways) = (1, [0; Shape::ALL.len()]);
        for shift in [0, ARM_BITS] {
            let arm = index >> shift & ((1 << ARM_BITS) - 1);
            let room = arm.checked_ilog2().unwrap_or(0);
            run += arm.trailing_ones().min(room);
            for step in (0..room.min(REACH - 1)).filter(|step| arm >> step & 1 == 0) {
                ways[shapes[index | 1 << (shift + step)] as usize] += 1;
            }
        }
        shapes[index] = classify(run, overline, |least| ways[least as usize..Shape::Foul as usize].iter().sum());
    }
    shapes
}

/// `ways_to(shape)` counts the points where one more stone makes at least `shape`.
fn classify(run: u32, overline: Shape, ways_to: impl Fn(Shape) -> u32) -> Shape {
    use Shape::*;
    /// Each is (next, ways, shape): a line has `shape` if at least `ways` points improve it to `next`.
    const GRADES: [(Shape, u32, Shape); 13] = [
        (Five, 2, OpenFour),
        (Five, 1, Four),
        (OpenFour, 2, WideThree),
        (OpenFour, 1, OpenThree),
        (Four, 3, RoomyThree),
        (Four, 1, Three),
        (OpenThree, 4, WidestTwo),
        (OpenThree, 3, WideTwo),
        (OpenThree, 1, OpenTwo),
        (Three, 4, RoomyTwo),
        (Three, 1, Two),
        (OpenTwo, 1, OpenOne),
        (Two, 1, One),
    ];
    match run {
        6.. => overline,
        5 => Five,
        ..=3 if overline == Foul && ways_to(Five) > 1 => Foul,
        _ => GRADES.into_iter().find(|&(next, ways, _)| ways_to(next) >= ways).map_or(Dead, |grade| grade.2),
    }
}
