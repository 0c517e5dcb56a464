//! The two rules as state machines.

use super::step::{Choice, Step, StepOption};
use super::{OpeningRule, symmetry};
use crate::board::Layout;
use crate::cell::Cell;
use crate::seat::Seat;

const OFFERS: u8 = 10;
/// In Taraguchi-10, the stone that may be offered instead of placed. The next one ends the opening.
const FIFTH: u8 = 5;

/// What an opening is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Swap2: the opener places three stones.
    ThreeStones,
    /// Swap2: the other player takes a colour, or adds two stones.
    ColourOrTwoStones,
    /// Swap2: after those two, the opener takes a colour.
    Colour,
    /// Taraguchi-10: the stone with this number, from 1.
    Stone { number: u8, may_swap: bool },
    /// Taraguchi-10: white keeps one of black's offers.
    Pick,
}

impl Stage {
    pub(super) fn first(rule: OpeningRule) -> Stage {
        if rule == OpeningRule::Swap2 { Stage::ThreeStones } else { Stage::Stone { number: 1, may_swap: false } }
    }

    pub(super) fn chooser(self) -> Seat {
        match self {
            Stage::ThreeStones | Stage::Colour => Seat::First,
            Stage::ColourOrTwoStones | Stage::Pick => Seat::Second,
            Stage::Stone { number, .. } => Seat::BOTH[usize::from(number - 1) % 2],
        }
    }

    pub(super) fn options(self, steps: &[Step], layout: &Layout) -> Vec<StepOption> {
        let colours = || vec![StepOption::anywhere(Choice::TakeWhite, 1), StepOption::anywhere(Choice::TakeBlack, 0)];
        match self {
            Stage::ThreeStones => vec![StepOption::anywhere(Choice::Place, 3)],
            Stage::ColourOrTwoStones => [colours(), vec![StepOption::anywhere(Choice::Place, 2)]].concat(),
            Stage::Colour => colours(),
            Stage::Stone { number, may_swap } => {
                let area = (number <= FIFTH).then_some(2 * number - 1);
                let mut options = vec![StepOption { area, ..StepOption::anywhere(Choice::Place, 1) }];
                options.extend(may_swap.then(|| StepOption::anywhere(Choice::Swap, 0)));
                if may_swap && number == FIFTH {
                    let stones: Vec<Cell> = steps.iter().flat_map(Step::stones).copied().collect();
                    let alike = Some(symmetry::alike_cells(&stones, layout));
                    options.push(StepOption { alike, ..StepOption::anywhere(Choice::Offer, OFFERS) });
                }
                options
            }
            Stage::Pick => {
                let among = steps.last().map(|offer| offer.cells.clone());
                vec![StepOption { among, ..StepOption::anywhere(Choice::Pick, 1) }]
            }
        }
    }

    /// `choice` is one of the stage's options. `None` if it ends the opening.
    pub(super) fn after(self, choice: Choice) -> Option<Stage> {
        match (self, choice) {
            (Stage::ThreeStones, _) => Some(Stage::ColourOrTwoStones),
            (Stage::ColourOrTwoStones, Choice::Place) => Some(Stage::Colour),
            (Stage::Stone { .. }, Choice::Offer) => Some(Stage::Pick),
            (Stage::Stone { number: number @ ..=FIFTH, .. }, Choice::Swap) => {
                Some(Stage::Stone { number, may_swap: false })
            }
            (Stage::Stone { number: number @ ..=FIFTH, .. }, _) => {
                Some(Stage::Stone { number: number + 1, may_swap: true })
            }
            _ => None,
        }
    }

    pub(super) fn exchanges_seats(self, choice: Choice) -> bool {
        match choice {
            Choice::TakeBlack => self.chooser() == Seat::Second,
            Choice::TakeWhite => self.chooser() == Seat::First,
            other => other == Choice::Swap,
        }
    }
}
