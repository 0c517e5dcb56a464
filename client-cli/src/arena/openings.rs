//! The files of positions that games start from.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use boardwire_games::{Cell, Position, Rows, import};
use serde::Deserialize;

use crate::plain::warn;
use crate::{files, wording};

const MOST_JSON_LINES: usize = 100_000;
const USUAL_SIZES: [u32; 3] = [15, 20, 25];

pub(super) struct Opening {
    pub position: Position,
    /// The file, and which of its openings this is.
    pub source: String,
}

/// Other fields are ignored, so a list of test positions can keep its answers.
#[derive(Deserialize)]
struct JsonLine {
    /// Each is `[row, col]` or `{"row":…,"col":…}`.
    moves: Vec<Cell>,
}

pub(super) fn read(file: &Path, empty: &Position, rows: Rows) -> Result<Vec<Opening>> {
    let (positions, rows) = files::read(file, |bytes| {
        interpret(bytes, empty, rows).map_err(|error| match size_that_fits(bytes, empty, rows) {
            Some(size) => anyhow!("{error:#}; these openings fit with --size {size}"),
            None => error,
        })
    })?;
    if let Some(rows) = rows {
        warn(&format!("{file:?}: {}", wording::rows_read(rows)));
    }
    let opening = |(position, number)| Opening { position, source: format!("{}#{number}", file.display()) };
    Ok(positions.into_iter().zip(1..).map(opening).collect())
}

/// With `rows` again if they mattered, as they do to a position string.
fn interpret(bytes: &[u8], empty: &Position, rows: Rows) -> Result<(Vec<Position>, Option<Rows>)> {
    match files::as_json(bytes) {
        Some(text) => Ok((json_lines(&text, empty)?, None)),
        None => Ok(import::opening_list(bytes, empty, rows).map(|list| (list.positions, list.rows))?),
    }
}

/// An opening list does not say which board it is for.
fn size_that_fits(bytes: &[u8], empty: &Position, rows: Rows) -> Option<u32> {
    let board = |size| Position::new(empty.kind(), empty.kind().layout(Some(size), 0).ok()?).ok();
    USUAL_SIZES.into_iter().find(|&size| board(size).is_some_and(|board| interpret(bytes, &board, rows).is_ok()))
}

fn json_lines(text: &str, empty: &Position) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    let mut lines = serde_json::Deserializer::from_str(text).into_iter::<JsonLine>();
    while let Some(line) = lines.next().transpose().map_err(files::explain_json)? {
        ensure!(positions.len() < MOST_JSON_LINES, "there are more than {MOST_JSON_LINES} openings");
        let place = || format!("line {}", text[..lines.byte_offset()].lines().count());
        positions.push(play(&line.moves, empty).with_context(place)?);
    }
    Ok(positions)
}

fn play(moves: &[Cell], empty: &Position) -> Result<Position> {
    let mut position = empty.clone();
    for (&cell, number) in moves.iter().zip(1..) {
        position.play_next(cell.into()).with_context(|| format!("move {number}"))?;
    }
    ensure!(position.outcome().is_none(), "this opening ends the game");
    Ok(position)
}
