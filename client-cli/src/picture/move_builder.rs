//! Joins the `move`s of the cells that a player chooses, here called steps, until they spell a legal move.

use std::collections::HashSet;

use boardwire_games::picture::Part;
use boardwire_games::{Action, Move, Picture};

#[derive(Default)]
pub(crate) struct MoveBuilder {
    steps: HashSet<String>,
    spellings: Vec<Spelling>,
    /// The legal moves that no cells spell.
    others: Vec<Move>,
    chosen: Vec<String>,
    /// The steps that may follow those chosen.
    next: HashSet<String>,
}

/// A move is spelt only with the fewest steps that can spell it, so that beside a cell `11`, the cell `1` plays at once.
struct Spelling {
    action: Action,
    /// For each byte offset, how many steps it takes to spell the rest, if any can.
    steps_left: Vec<Option<usize>>,
}

impl Spelling {
    fn new(action: Action, steps: &HashSet<String>) -> Option<Spelling> {
        let length = action.as_str().len();
        let mut spelling = Spelling { action, steps_left: vec![None; length + 1] };
        spelling.steps_left[length] = Some(0);
        for start in (0..length).rev() {
            let fewest = spelling.steps_from(start, steps).map(|(_, left)| left + 1).min();
            spelling.steps_left[start] = fewest;
        }
        spelling.steps_left[0].map(|_| spelling)
    }

    /// Each step that fits at `start` and can be followed to the end, and how many more that takes.
    fn steps_from(&self, start: usize, steps: &HashSet<String>) -> impl Iterator<Item = (&str, usize)> {
        (start + 1..self.steps_left.len()).filter_map(move |end| {
            let left = self.steps_left[end]?;
            Some((self.action.as_str().get(start..end).filter(|&step| steps.contains(step))?, left))
        })
    }
}

impl MoveBuilder {
    pub(crate) fn new(picture: Option<&Picture>, legal: &[Move]) -> MoveBuilder {
        let grids = picture.into_iter().flat_map(Picture::parts).filter_map(|part| match part {
            Part::Grid { grid, .. } => Some(grid),
            _ => None,
        });
        let steps = grids.flatten().flatten().flatten().filter_map(|cell| cell.step.clone()).collect();
        let mut builder = MoveBuilder { steps, ..MoveBuilder::default() };
        for &legal in legal {
            match legal.action().and_then(|action| Spelling::new(action, &builder.steps)) {
                Some(spelling) => builder.spellings.push(spelling),
                None => builder.others.push(legal),
            }
        }
        builder.keep(0);
        builder
    }

    /// The steps chosen so far, joined.
    pub(crate) fn text(&self) -> String {
        self.chosen.concat()
    }

    pub(crate) fn is_chosen(&self, step: &str) -> bool {
        self.chosen.iter().any(|chosen| chosen == step)
    }

    pub(crate) fn may_follow(&self, step: &str) -> bool {
        self.next.contains(step)
    }

    /// The legal move that the steps spell already, although more steps could spell a longer one.
    pub(crate) fn whole_move(&self) -> Option<Move> {
        let text = self.text();
        self.spellings.iter().find(|it| it.action.as_str() == text).map(|it| Move::Action(it.action))
    }

    pub(crate) fn buttons(&self) -> impl Iterator<Item = Move> {
        self.whole_move().into_iter().chain(self.others.iter().copied())
    }

    /// Takes a step, and returns the move if that completes one. The last step again plays what has been spelt, or
    /// else takes that step back. A step that cannot follow begins a new move.
    pub(crate) fn choose(&mut self, step: &str) -> Result<Option<Move>, LeadsNowhere> {
        if !self.may_follow(step) {
            if self.chosen.last().is_some_and(|last| last == step) {
                let whole = self.whole_move();
                self.keep(if whole.is_some() { 0 } else { self.chosen.len() - 1 });
                return Ok(whole);
            }
            self.keep(0);
            if !self.may_follow(step) {
                return Err(LeadsNowhere);
            }
        }
        self.chosen.push(step.into());
        self.keep(self.chosen.len());
        let whole = self.whole_move().filter(|_| self.next.is_empty());
        if whole.is_some() {
            self.keep(0);
        }
        Ok(whole)
    }

    /// Takes the last step back, and returns whether there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let count = self.chosen.len();
        self.keep(count.saturating_sub(1));
        count > 0
    }

    /// Keeps this many of the steps chosen, and finds those that may follow.
    fn keep(&mut self, count: usize) {
        self.chosen.truncate(count);
        let text = self.text();
        let begun = self.spellings.iter().filter(|spelling| spelling.action.as_str().starts_with(&text));
        let next = begun.flat_map(|spelling| {
            let steps = spelling.steps_from(text.len(), &self.steps);
            steps.filter(|&(_, left)| Some(count + 1 + left) == spelling.steps_left[0]).map(|(step, _)| step.into())
        });
        self.next = next.collect();
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct LeadsNowhere;

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn builder(steps: &str, legal: &str) -> MoveBuilder {
        let cells: Vec<_> = steps.split(' ').map(|step| json!({"move": step})).collect();
        let picture = serde_json::from_value(json!([{"grid": [cells]}])).unwrap();
        let legal: Vec<_> = legal.split(' ').map(|text| Move::Action(text.parse().unwrap())).collect();
        MoveBuilder::new(Some(&picture), &legal)
    }

    /// What each click gives: a move, `-` for none yet, or `!` for a refusal.
    fn click(builder: &mut MoveBuilder, steps: &str) -> String {
        let word = |step| builder.choose(step).map_or("!".into(), |made| made.map_or("-".into(), |it| it.to_string()));
        steps.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn cells_join_until_they_spell_a_move() {
        for (clicks, outcome) in [
            ("b6 c5", "- b6c5"),
            ("b6 d6 c5", "- - d6c5"),
            ("b6 b6 c5", "- - !"),
            ("b6 a5 c3", "- - b6a5c3"),
            ("b6 a5 a5", "- - b6a5"),
            ("将 帅", "- 将帅"),
        ] {
            let mut builder = builder("b6 a5 c5 c3 d6 将 帅", "b6a5 b6a5c3 b6c5 d6c5 将帅 pass");
            assert_eq!(click(&mut builder, clicks), outcome, "{clicks}");
        }
    }

    #[test]
    fn a_cell_of_its_own_wins_over_joining_and_a_move_that_begins_another_is_a_button() {
        assert_eq!(click(&mut builder("1 11", "1 11"), "1 11"), "1 11");
        let mut builder = builder("1", "1 11 1x");
        assert_eq!(click(&mut builder, "1"), "-");
        assert_eq!(builder.buttons().map(|it| it.to_string()).collect::<Vec<_>>(), ["1", "1x"]);
        assert_eq!(click(&mut builder, "1"), "11");
    }
}
