//! How a game file asks to be shown. A picture is data, never markup, and its text may hold any character.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::seat::Seat;

/// A list of parts, drawn from top to bottom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Picture(#[schemars(with = "Vec<PartFields>")] Arc<[Part]>);

impl Picture {
    /// The parts, from the top.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }
}

impl From<Vec<Part>> for Picture {
    fn from(parts: Vec<Part>) -> Picture {
        Picture(parts.into())
    }
}

/// One part of a picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, from = "PartFields")]
#[non_exhaustive]
pub enum Part {
    /// A line of text.
    Text {
        /// What it says.
        text: String,
    },
    /// Rows of cells.
    Grid {
        /// The rows from the top, which may differ in length. `null` is an empty cell.
        grid: Vec<Vec<Option<PictureCell>>>,
        /// How the cells look; `squares` by default.
        #[serde(skip_serializing_if = "Option::is_none")]
        style: Option<GridStyle>,
    },
    /// A part from a newer release.
    Unknown,
}

/// One part of a picture: a `text` or a `grid`. A part with neither is from a newer release.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Part")]
struct PartFields {
    /// A line of text.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// Rows of cells from the top, which may differ in length. `null` is an empty cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Vec<Vec<Option<PictureCell>>>>,
    /// How a grid's cells look; `squares` by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<GridStyle>,
}

impl From<PartFields> for Part {
    fn from(fields: PartFields) -> Part {
        match fields {
            PartFields { grid: Some(grid), style, .. } => Part::Grid { grid, style },
            PartFields { text: Some(text), .. } => Part::Text { text },
            _ => Part::Unknown,
        }
    }
}

/// One cell of a picture's grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PictureCell {
    /// A disc of this seat's colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Seat>,
    /// A few characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// A move or a part of one. Clicking cells joins these until they spell a legal move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub step: Option<String>,
    /// Whether the cell is highlighted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<bool>,
}

/// How a grid's cells look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GridStyle {
    /// Plain squares.
    #[default]
    Squares,
    /// Squares that are light and dark by turns.
    Checkered,
    /// Round holes in a frame.
    Holes,
    /// Cards or dice, set apart.
    Cards,
    /// A style from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
