//! Reads what a game's functions return, and says which rule it breaks if it has the wrong shape.

use rquickjs::{Array, Atom, Coerced, Ctx, Object, Value};

use super::fault::Problem;
use super::limits::{LABEL_CHARS, LEGAL_MOVES, PICTURE_CELLS, PICTURE_PARTS, PICTURE_TEXT_CHARS, RESULT_CHARS};
use crate::action::Action;
use crate::outcome::{Outcome, Reason};
use crate::picture::{GridStyle, Part, Picture, PictureCell};
use crate::seat::Seat;

/// Whether each seat is awaited.
pub(crate) fn to_move(value: Value<'_>) -> Result<[bool; 2], Problem> {
    let wrong = || Problem::shape("must return [0], [1] or [0, 1] while there is no result", &value);
    let mut awaited = [false; 2];
    for item in value.as_array().filter(|seats| !seats.is_empty()).ok_or_else(wrong)?.iter() {
        let seat = seat(&item?).filter(|&seat| !awaited[seat]).ok_or_else(wrong)?;
        awaited[seat] = true;
    }
    Ok(awaited)
}

/// In the file's order, and each move once.
pub(crate) fn moves(value: Value<'_>) -> Result<Vec<Action>, Problem> {
    let list = value.as_array().ok_or_else(|| Problem::shape("must return a list of strings", &value))?;
    if list.is_empty() {
        return Err(Problem::rule("must return at least one move for a seat that is awaited, such as \"pass\""));
    }
    if list.len() > LEGAL_MOVES {
        return Err(Problem::rule(format!("returned more than {LEGAL_MOVES} moves")));
    }
    let mut moves = Vec::with_capacity(list.len());
    for item in list.iter().take(LEGAL_MOVES) {
        moves.push(action(item?)?);
    }
    let mut seen = std::collections::BTreeSet::new();
    let is_first: Vec<bool> = moves.iter().map(|action| seen.insert(action.as_bytes())).collect();
    let mut is_first = is_first.into_iter();
    moves.retain(|_| is_first.next() == Some(true));
    Ok(moves)
}

pub(crate) fn action(value: Value<'_>) -> Result<Action, Problem> {
    let parse = || value.as_string()?.clone().to_cstring().ok()?.validate().ok()?.as_str().parse().ok();
    parse().ok_or_else(|| Problem::shape("must give each move as a string of 1 to 24 printable characters", &value))
}

pub(crate) fn result(value: Value<'_>) -> Result<Option<Outcome>, Problem> {
    if is_absent(&value) {
        return Ok(None);
    }
    let wrong = || Problem::shape("must return null, or {winner} with 0, 1 or null for a draw", &value);
    let result = record(&value).ok_or_else(wrong)?;
    let winner: Value = result.get("winner")?;
    let winner = if winner.is_null() { None } else { Some(seat(&winner).ok_or_else(wrong)?) };
    let text = optional(result.get("text")?, |value| text(value, "text", RESULT_CHARS))?;
    Ok(Some(Outcome { text, ..Outcome::new(winner, Reason::Rules) }))
}

pub(crate) fn picture(value: Value<'_>) -> Result<Picture, Problem> {
    let list = value.as_array().ok_or_else(|| Problem::shape("must return a list of parts", &value))?;
    if list.len() > PICTURE_PARTS {
        return Err(Problem::rule(format!("returned more than {PICTURE_PARTS} parts")));
    }
    let mut reader = PictureReader::new(value.ctx())?;
    let parts = list.iter().take(PICTURE_PARTS).map(|part| reader.part(&part?));
    parts.collect::<Result<Vec<_>, _>>().map(Picture::from)
}

struct PictureReader<'js> {
    /// The keys of a cell, looked up once.
    keys: [Atom<'js>; 4],
    cells: usize,
    text_chars: usize,
}

impl<'js> PictureReader<'js> {
    fn new(ctx: &Ctx<'js>) -> rquickjs::Result<PictureReader<'js>> {
        let key = |name| Atom::from_str(ctx.clone(), name);
        Ok(PictureReader { keys: [key("piece")?, key("label")?, key("move")?, key("mark")?], cells: 0, text_chars: 0 })
    }

    fn part(&mut self, value: &Value<'js>) -> Result<Part, Problem> {
        let wrong = || Problem::shape("must give each part as either {text} or {grid}", value);
        let part = record(value).ok_or_else(wrong)?;
        let (line, grid): (Value, Value) = (part.get("text")?, part.get("grid")?);
        match (is_absent(&line), is_absent(&grid)) {
            (false, true) => {
                let text = text(&line, "text", PICTURE_TEXT_CHARS)?;
                self.text_chars += text.chars().count();
                if self.text_chars > PICTURE_TEXT_CHARS {
                    return Err(Problem::rule(format!("returned more than {PICTURE_TEXT_CHARS} characters of text")));
                }
                Ok(Part::Text { text })
            }
            (true, false) => Ok(Part::Grid { grid: self.grid(&grid)?, style: optional(part.get("style")?, style)? }),
            _ => Err(wrong()),
        }
    }

    fn grid(&mut self, value: &Value<'js>) -> Result<Vec<Vec<Option<PictureCell>>>, Problem> {
        let list = |value: &Value<'js>| -> Result<Array<'js>, Problem> {
            let wrong = || Problem::shape("must give a grid as a list of rows, each a list of cells", value);
            value.as_array().cloned().ok_or_else(wrong)
        };
        let mut rows = Vec::new();
        for row in list(value)?.iter() {
            let row = list(&row?)?;
            let length = row.len();
            self.cells += length.max(1);
            if self.cells > PICTURE_CELLS {
                return Err(Problem::rule(format!("returned more than {PICTURE_CELLS} cells")));
            }
            let mut cells = Vec::with_capacity(length);
            for index in 0..length {
                cells.push(optional(row.get(index)?, |cell| self.cell(cell))?);
            }
            rows.push(cells);
        }
        Ok(rows)
    }

    fn cell(&self, value: &Value<'js>) -> Result<PictureCell, Problem> {
        let wrong = || Problem::shape("must give each cell as null or {piece, label, move, mark}", value);
        let cell = record(value).ok_or_else(wrong)?;
        let field = |index: usize| cell.get::<_, Value>(self.keys[index].clone());
        Ok(PictureCell {
            piece: optional(field(0)?, |piece| {
                seat(piece).ok_or_else(|| Problem::shape("must give a piece as 0 or 1", piece))
            })?,
            label: optional(field(1)?, |label| match label.is_number() {
                true => Ok(label.get::<Coerced<String>>()?.0),
                false => text(label, "a label", LABEL_CHARS),
            })?,
            step: optional(field(2)?, |step| text(step, "a cell's move", LABEL_CHARS))?.filter(|step| !step.is_empty()),
            mark: optional(field(3)?, |mark| Ok(mark.get::<Coerced<bool>>()?.0))?,
        })
    }
}

fn style(value: &Value<'_>) -> Result<GridStyle, Problem> {
    match value.get::<String>().as_deref() {
        Ok("squares") => Ok(GridStyle::Squares),
        Ok("checkered") => Ok(GridStyle::Checkered),
        Ok("holes") => Ok(GridStyle::Holes),
        Ok("cards") => Ok(GridStyle::Cards),
        _ => Err(Problem::shape("must give a style as \"squares\", \"checkered\", \"holes\" or \"cards\"", value)),
    }
}

fn seat(value: &Value<'_>) -> Option<Seat> {
    let number = value.as_number()?;
    Seat::BOTH.into_iter().find(|seat| seat.index() as f64 == number)
}

pub(super) fn text(value: &Value<'_>, what: &str, max_chars: usize) -> Result<String, Problem> {
    let text = value.as_string().map(|text| text.to_string_lossy()).transpose()?;
    let wrong = || Problem::shape(format!("must give {what} as a string of at most {max_chars} characters"), value);
    text.filter(|text| text.chars().nth(max_chars).is_none()).ok_or_else(wrong)
}

/// An object that is not a list or a function.
pub(super) fn record<'a, 'js>(value: &'a Value<'js>) -> Option<&'a Object<'js>> {
    value.as_object().filter(|_| !value.is_array() && !value.is_function())
}

pub(super) fn is_absent(value: &Value<'_>) -> bool {
    value.is_null() || value.is_undefined()
}

fn optional<'js, T>(
    value: Value<'js>,
    read: impl FnOnce(&Value<'js>) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    if is_absent(&value) { Ok(None) } else { read(&value).map(Some) }
}
