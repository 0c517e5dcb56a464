//! Upper bounds on the length of a message's parts as JSON. They are far cheaper than encoding them.

use crate::action::Action;
use crate::moves::Turn;
use crate::picture::{Part, Picture, PictureCell};

/// With its quotes.
fn text(text: &str) -> usize {
    let escaped = |byte| match byte {
        b'"' | b'\\' => 2,
        ..0x20 => 6,
        _ => 1,
    };
    2 + text.bytes().map(escaped).sum::<usize>()
}

pub(super) fn action(action: &Action) -> usize {
    r#"{"action":},"#.len() + text(action.as_str())
}

pub(super) fn picture(picture: &Picture) -> usize {
    let cell = |cell: &PictureCell| {
        let texts = cell.label.iter().chain(&cell.step).map(|field| r#""label":,"#.len() + text(field));
        r#"{"piece":0,"mark":false},"#.len() + texts.sum::<usize>()
    };
    let row = |row: &Vec<Option<PictureCell>>| {
        "[],".len() + row.iter().map(|it| it.as_ref().map_or("null,".len(), cell)).sum::<usize>()
    };
    let part = |part: &Part| match part {
        Part::Text { text: line } => r#"{"text":},"#.len() + text(line),
        Part::Grid { grid, .. } => r#"{"grid":[],"style":"checkered"},"#.len() + grid.iter().map(row).sum::<usize>(),
        Part::Unknown => 0,
    };
    "[]".len() + picture.parts().iter().map(part).sum::<usize>()
}

/// One entry of a history, in which each move may be shown as it is or as its public form.
pub(super) fn turn(forms: [Turn; 2]) -> usize {
    let longest = |seat: usize| forms.iter().filter_map(|turn| Some(action(&turn[seat]?.action()?))).max();
    "[],".len() + (0..2).map(|seat| longest(seat).unwrap_or("null,".len())).sum::<usize>()
}
