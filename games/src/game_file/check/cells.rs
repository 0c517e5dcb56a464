//! Finds the cells of a picture whose `move` is never a part of a legal one, as when it counts from 0 and the moves
//! from 1.

use std::collections::{BTreeSet, HashSet};

use super::fault;
use crate::game_file::GameFile;
use crate::game_file::fault::GameFault;
use crate::game_file::instance::Member;
use crate::picture::{Part, Picture, PictureCell};
use crate::position::Position;
use crate::seat::Seat;

const MOST_NAMED: usize = 8;

#[derive(Default)]
pub(super) struct CellUse {
    /// The moves of cells that had no piece. A piece that no one may ever move, as in the middle of Reversi, is no
    /// sign of a mistake.
    offered: BTreeSet<String>,
    /// The moves of cells that helped to spell a legal move.
    used: HashSet<String>,
}

impl CellUse {
    pub(super) fn note(&mut self, position: &Position) {
        for seat in Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)) {
            let cells = || position.picture(Some(seat)).into_iter().flat_map(cells);
            self.offered.extend(cells().filter(|cell| cell.piece.is_none()).filter_map(|cell| cell.step.clone()));
            let steps: HashSet<&str> = cells().filter_map(|cell| cell.step.as_deref()).collect();
            for action in position.legal_moves(seat).into_iter().filter_map(|chosen| chosen.action()) {
                self.used.extend(spelling(action.as_str(), &steps).into_iter().map(str::to_owned));
            }
        }
    }

    pub(super) fn warning(&self, file: &GameFile) -> Option<GameFault> {
        let mut unused = self.offered.iter().filter(|&step| !self.used.contains(step));
        let named: Vec<String> = unused.by_ref().take(MOST_NAMED).map(|step| format!("{step:?}")).collect();
        let more = if unused.next().is_some() { " and more" } else { "" };
        let rule = "has cells whose move never helped to spell a legal move in these games";
        (!named.is_empty()).then(|| fault(file, Member::Picture, rule).with_detail(&(named.join(", ") + more)))
    }
}

fn cells(picture: &Picture) -> impl Iterator<Item = &PictureCell> {
    let grids =
        picture.parts().iter().filter_map(|part| if let Part::Grid { grid, .. } = part { Some(grid) } else { None });
    grids.flatten().flatten().flatten()
}

/// Every step that is in some way of spelling all of `text`.
fn spelling<'a>(text: &'a str, steps: &HashSet<&str>) -> Vec<&'a str> {
    let bounds: Vec<usize> = text.char_indices().map(|(index, _)| index).chain([text.len()]).collect();
    // The steps that can follow one another from the start, as ranges of the text.
    let mut reached: Vec<(usize, usize)> = Vec::new();
    for &start in &bounds {
        if start == 0 || reached.iter().any(|&(_, end)| end == start) {
            let ends = bounds.iter().filter(|&&end| end > start && steps.contains(&text[start..end]));
            reached.extend(ends.map(|&end| (start, end)));
        }
    }
    let mut leads_to_the_end = HashSet::from([text.len()]);
    let mut found = Vec::new();
    for &(start, end) in reached.iter().rev() {
        if leads_to_the_end.contains(&end) {
            leads_to_the_end.insert(start);
            found.push(&text[start..end]);
        }
    }
    found
}
