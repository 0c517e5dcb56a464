//! Gomocup's opening lists.

use super::error::{Error, quote};
use super::parsed_game::{ParsedGame, Stone};
use super::problem::Problem;
use super::{position_string, replay, text};
use crate::cell::Cell;
use crate::position::Position;
use crate::rows::Rows;

/// Bounds memory, since a position takes far more of it than its line in the file.
const MAX_OPENINGS: usize = 100_000;

/// The positions of an opening list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningList {
    /// One for each line, in order.
    pub positions: Vec<Position>,
    /// Where row 1 was taken to be, if any line was a position string.
    pub rows: Option<Rows>,
}

/// Plays each line of an opening list on a copy of `start`, an empty board.
///
/// A line is `dx,dy, dx,dy, …`, as offsets from the centre, or a position string. A `#` starts a comment.
pub fn openings(bytes: &[u8], start: &Position) -> Result<Vec<Position>, Error> {
    opening_list(bytes, start, Rows::Top).map(|list| list.positions)
}

/// Like [`openings`], for a list whose position strings may count rows from either edge.
pub fn opening_list(bytes: &[u8], start: &Position, rows: Rows) -> Result<OpeningList, Error> {
    let (size, mut rows_used) = (start.layout().rows() as u32, None);
    let centre = Cell::new(start.layout().rows() / 2, start.layout().cols() / 2);
    let mut positions = Vec::new();
    for (line, content) in text::lines(&text::decode(bytes)?) {
        let content = content.split('#').next().unwrap_or_default();
        let mut parsed = ParsedGame::new();
        if position_string::split_cell(content).is_some() {
            (parsed.rows, rows_used) = (rows, Some(rows));
            position_string::read_line(content, line, &mut parsed)?;
        } else {
            read_offsets(content, centre, line, &mut parsed)?;
        }
        if parsed.stones.is_empty() {
            continue;
        }
        let mut position = start.clone();
        let stones = Vec::from_iter(parsed.stones.iter().map(|stone| stone.renumbered(parsed.rows, size)));
        replay::play_all(&mut position, &stones).map_err(|failure| failure.explain(&parsed.stones))?;
        if position.outcome().is_some() {
            return Err(Error::at(line, Problem::OpeningEndsGame));
        } else if positions.len() == MAX_OPENINGS {
            return Err(Error::at(line, Problem::TooManyOpenings { most: MAX_OPENINGS }));
        }
        positions.push(position);
    }
    if positions.is_empty() {
        return Err(Error::at(1, Problem::NoOpenings));
    }
    Ok(OpeningList { positions, rows: rows_used })
}

fn read_offsets(content: &str, centre: Cell, line: usize, parsed: &mut ParsedGame) -> Result<(), Error> {
    let fields = content.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|field| !field.is_empty());
    let mut offsets = fields.map(|field| {
        let offset = field.replace('−', "-").parse::<i32>();
        offset.map_err(|_| Error::at(line, Problem::BadOffset { text: quote(field) }))
    });
    while let Some(across) = offsets.next().transpose()? {
        let down = offsets.next().ok_or_else(|| Error::at(line, Problem::HalfAnOffset))??;
        parsed.push(Stone { numbers: Some((across, down)), ..Stone::new(centre.shifted((down, across)), line) })?;
    }
    Ok(())
}
