//! Steps of the opening rules. Whoever places stones before a choice of colours makes them even, since the opponent
//! would take any advantage, and whoever chooses takes the better colour.

use std::cmp::Reverse;

use boardwire_games::opening::{Choice, StepOption};
use boardwire_games::{Cell, Level, Seat};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::evaluation::{DRAW, MAX_STATIC_EVAL, Score};
use super::grid::Grid;
use super::point::Point;
use super::root::{self, Purpose, SearchResult};
use super::{SearchInput, TranspositionTable};
use crate::limit::Limit;

/// A lead of less than this is no reason to prefer a colour.
const EVEN_MARGIN: Score = 30;
/// In Taraguchi-10 the later stones can make up for any first three, so those are chosen for variety.
const FREE_STONES: usize = 3;
/// How many random sets of two or three stones are compared.
const SAMPLES: usize = 48;
/// How far from their middle Swap2's first three stones may lie.
const SPREAD: i32 = 3;
const MEDIUM_NODES: u64 = 40_000;
/// `easy` does not search, and misjudges each position by up to this much.
const EASY_ERROR: Score = 250;

/// A choice, and the cells that it names.
type Step = (Choice, Vec<Cell>);

/// One of `options`. The mover of `input` is the colour of the next stone, whoever is to place it.
pub(crate) fn choose_step(
    input: &SearchInput,
    options: &[StepOption],
    level: Level,
    table: &mut TranspositionTable,
    limit: Limit,
    random: &mut StdRng,
) -> Option<Step> {
    let limit = match level {
        Level::Easy => limit.at_most(0),
        Level::Medium => limit.at_most(MEDIUM_NODES),
        _ => limit,
    };
    let option = |choice| options.iter().find(|option| option.choice == choice);
    let mut chooser = Chooser { input, level, table, random };
    if let Some(pick) = option(Choice::Pick) {
        let offers = pick.among.iter().flatten().map(|&cell| vec![cell]).collect();
        Some((Choice::Pick, chooser.best(offers, 1, limit, |black| -black).pop()?.cells))
    } else if option(Choice::TakeBlack).is_some() {
        chooser.take_colour(option(Choice::Place), limit)
    } else if let Some(offer) = option(Choice::Offer) {
        chooser.fifth_stone(option(Choice::Place)?, offer, limit)
    } else {
        chooser.place_or_swap(option(Choice::Place)?, option(Choice::Swap).is_some(), limit)
    }
}

/// Stones that could be placed next.
struct Candidate {
    cells: Vec<Cell>,
    /// Black's score with them on the board, by the latest search.
    score: Score,
    /// How well they suit the purpose, by all searches so far.
    merit: Score,
}

struct Chooser<'a> {
    input: &'a SearchInput,
    level: Level,
    table: &'a mut TranspositionTable,
    random: &'a mut StdRng,
}

impl Chooser<'_> {
    /// Swap2's choice of colour. Adding stones gains nothing in theory, but leaves what the opener has prepared.
    fn take_colour(&mut self, add_stones: Option<&StepOption>, mut limit: Limit) -> Option<Step> {
        let add_stones = add_stones.filter(|_| self.random.random_bool(0.5));
        let white = self.search(self.input, limit.split_off(if add_stones.is_some() { 2 } else { 1 }))?;
        match add_stones {
            Some(place) if white.score.abs() < EVEN_MARGIN => {
                Some((Choice::Place, self.most_even(place, limit)?.cells))
            }
            _ if white.score < DRAW => Some((Choice::TakeBlack, Vec::new())),
            _ => Some((Choice::TakeWhite, vec![self.ordinary_move(white)?])),
        }
    }

    fn place_or_swap(&mut self, place: &StepOption, may_swap: bool, mut limit: Limit) -> Option<Step> {
        let swap = Some((Choice::Swap, Vec::new()));
        let cells = if place.count == 1 && place.area.is_none() {
            // The last stone, after which the colours stay.
            let white = self.search(self.input, limit)?;
            if may_swap && white.score < DRAW {
                return swap;
            }
            vec![self.ordinary_move(white)?]
        } else if place.count == 1 && self.input.stones.len() < FREE_STONES {
            if may_swap && self.random.random_bool(0.5) {
                return swap;
            }
            self.placements(place).pop()?
        } else {
            if may_swap && self.search(self.input, limit.split_off(3))?.score < -EVEN_MARGIN {
                return swap;
            }
            self.most_even(place, limit)?.cells
        };
        Some((Choice::Place, cells))
    }

    /// Black offers ten stones if even the worst is clearly good for it. If no single stone is even, it swaps, which leaves the
    /// opponent to place an uneven one.
    fn fifth_stone(&mut self, place: &StepOption, offer: &StepOption, mut limit: Limit) -> Option<Step> {
        let count = usize::from(offer.count);
        let candidates = self.placements(offer);
        let offers = self.best(candidates, count, limit.split_off(2), |black| black);
        if offers.len() == count && offers.iter().all(|offer| offer.score > EVEN_MARGIN) {
            return Some((Choice::Offer, offers.into_iter().flat_map(|offer| offer.cells).collect()));
        }
        let even = self.most_even(place, limit)?;
        Some(if even.score.abs() < EVEN_MARGIN { (Choice::Place, even.cells) } else { (Choice::Swap, Vec::new()) })
    }

    fn ordinary_move(&mut self, searched: SearchResult) -> Option<Cell> {
        match self.level {
            Level::Easy | Level::Medium => super::unsearched_move(self.input, self.level, self.random),
            _ => Some(searched.best.cell()),
        }
    }

    fn most_even(&mut self, place: &StepOption, limit: Limit) -> Option<Candidate> {
        let candidates = self.placements(place);
        self.best(candidates, 1, limit, |black| -black.abs()).pop()
    }

    /// Legal ways to place the option's stones, or single cells to offer, in random order.
    fn placements(&mut self, option: &StepOption) -> Vec<Vec<Cell>> {
        let (grid, size) = (Grid::new(self.input), self.input.size);
        let around = |centre: Cell, reach: i32| -> Vec<Cell> {
            let is_near = |cell: &Cell| (cell.row - centre.row).abs().max((cell.col - centre.col).abs()) <= reach;
            grid.empty_points().map(Point::cell).filter(is_near).collect()
        };
        let mut cells = match option.area {
            Some(side) => around(Cell::new(size / 2, size / 2), i32::from(side / 2)),
            None => grid.points_near_stones().map(Point::cell).collect(),
        };
        cells.shuffle(self.random);
        if option.count == 1 || option.choice == Choice::Offer {
            let is_repeat = |cell: &Cell| option.alike.iter().flatten().any(|group| group[1..].contains(cell));
            return cells.into_iter().filter(|cell| !is_repeat(cell)).map(|cell| vec![cell]).collect();
        }
        let mut sample = || {
            if self.input.stones.is_empty() {
                cells = around(Cell::new(self.random.random_range(0..size), self.random.random_range(0..size)), SPREAD);
            }
            cells.sample(self.random, option.count.into()).copied().collect()
        };
        (0..SAMPLES).map(|_| sample()).collect()
    }

    /// The `count` best placements by the `merit` of black's score, best first. This is successive halving: each round
    /// has an equal share of the limit, and searches the better half of the round before.
    fn best(
        &mut self,
        placements: Vec<Vec<Cell>>,
        count: usize,
        mut limit: Limit,
        merit: fn(Score) -> Score,
    ) -> Vec<Candidate> {
        let mut candidates =
            Vec::from_iter(placements.into_iter().map(|cells| Candidate { cells, score: 0, merit: 0 }));
        let rounds = candidates.len().div_ceil(count).next_power_of_two().ilog2().max(1);
        for rounds_left in (1..=rounds).rev() {
            let mut round = limit.split_off(rounds_left);
            for (index, candidate) in candidates.iter_mut().enumerate().rev() {
                let input = self.input.followed_by(&candidate.cells);
                let score = self.search(&input, round.split_off(index as u32 + 1)).map_or(DRAW, |found| found.score);
                candidate.score = if input.mover == Seat::First { score } else { -score };
                candidate.merit = candidate.merit / 2 + merit(candidate.score);
            }
            candidates.sort_by_key(|candidate| Reverse(candidate.merit));
            candidates.truncate(candidates.len().div_ceil(2).max(count));
        }
        candidates
    }

    fn search(&mut self, input: &SearchInput, limit: Limit) -> Option<SearchResult> {
        let found = root::search_root(input, Purpose::Score, self.table, limit, self.random)?;
        let error = if self.level == Level::Easy { self.random.random_range(-EASY_ERROR..=EASY_ERROR) } else { 0 };
        Some(SearchResult { score: found.score.clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL) + error, ..found })
    }
}
