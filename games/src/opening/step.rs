use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cell::Cell;
use crate::seat::Seat;

/// What a player does in one step of an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "OpeningChoice")]
#[non_exhaustive]
pub enum Choice {
    /// Places the next stones, whose colours alternate.
    Place,
    /// In Swap2: takes black, and leaves the next stone to the other player.
    TakeBlack,
    /// In Swap2: takes white, and places the next stone.
    TakeWhite,
    /// In Taraguchi-10: exchanges colours, so that the other player places again.
    Swap,
    /// In Taraguchi-10: names ten cells for the fifth stone.
    Offer,
    /// In Taraguchi-10: keeps one of those ten.
    Pick,
    /// A choice from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl Choice {
    const IDS: [(Choice, &str); 6] = [
        (Choice::Place, "place"),
        (Choice::TakeBlack, "take_black"),
        (Choice::TakeWhite, "take_white"),
        (Choice::Swap, "swap"),
        (Choice::Offer, "offer"),
        (Choice::Pick, "pick"),
    ];

    /// The name in messages.
    pub fn id(self) -> &'static str {
        Choice::IDS.into_iter().find(|&(choice, _)| choice == self).map_or("unknown", |(_, id)| id)
    }

    pub(crate) fn from_id(text: &str) -> Choice {
        Choice::IDS.into_iter().find(|&(_, id)| id == text).map_or(Choice::Unknown, |(choice, _)| choice)
    }
}

/// A step that was taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[schemars(rename = "OpeningStep")]
#[non_exhaustive]
pub struct Step {
    /// Who took it, by the seat that they have now, after any exchange of colours.
    pub seat: Seat,
    /// What they did.
    pub choice: Choice,
    /// The cells that they placed, offered or picked.
    pub cells: Vec<Cell>,
}

impl Step {
    /// The cells on which the step put stones.
    pub fn stones(&self) -> &[Cell] {
        if self.choice == Choice::Offer { &[] } else { &self.cells }
    }
}

/// A step that the awaited player may take.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "OpeningOption")]
#[non_exhaustive]
pub struct StepOption {
    /// What the step does.
    pub choice: Choice,
    /// How many different empty cells it names.
    pub count: u8,
    /// They must lie in the central square with this side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area: Option<u8>,
    /// They must be among these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub among: Option<Vec<Cell>>,
    /// Groups of cells that the position's symmetry makes alike. It may name only one of each group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alike: Option<Vec<Vec<Cell>>>,
}

impl StepOption {
    pub(super) fn anywhere(choice: Choice, count: u8) -> StepOption {
        StepOption { choice, count, area: None, among: None, alike: None }
    }
}
