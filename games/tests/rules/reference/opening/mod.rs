//! Swap2 and Taraguchi-10, told by who does what. It knows nothing of seats. The server's tests use it too.

mod attempts;

use boardwire_games::{Cell, OpeningRule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Person {
    Opener,
    Other,
}

impl Person {
    pub(crate) fn opponent(self) -> Person {
        if self == Person::Opener { Person::Other } else { Person::Opener }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Act {
    Place(Vec<Cell>),
    /// Takes the colour of the last stone.
    Swap,
    Offer(Vec<Cell>),
    Keep(Cell),
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    rule: OpeningRule,
    size: i32,
    /// Black's and white's by turns.
    pub stones: Vec<Cell>,
    black: Person,
    pub to_act: Person,
    offers: Vec<Cell>,
    may_swap: bool,
}

impl Table {
    pub(crate) fn new(rule: OpeningRule, size: i32) -> Table {
        let (black, to_act) = (Person::Opener, Person::Opener);
        Table { rule, size, stones: Vec::new(), black, to_act, offers: Vec::new(), may_swap: false }
    }

    /// Whether all that is left is for the colours to play by turns.
    pub(crate) fn is_settled(&self) -> bool {
        let least_stones = if self.rule == OpeningRule::Swap2 { 3 } else { 5 };
        self.stones.len() >= least_stones && !self.may_swap
    }

    pub(crate) fn may_pass(&self) -> bool {
        self.rule == OpeningRule::Taraguchi10 && self.stones.len() >= 6
    }

    /// In Swap2 no one has a colour until one is taken.
    pub(crate) fn black(&self) -> Option<Person> {
        (self.rule != OpeningRule::Swap2 || self.is_settled()).then_some(self.black)
    }

    fn swap2(&self, act: &Act) -> Option<Table> {
        match (self.stones.len(), act) {
            (0, Act::Place(cells)) if cells.len() == 3 => self.placing(cells, true),
            (3 | 5, Act::Swap) if self.may_swap => Some(self.swapping()),
            (3 | 5, Act::Place(cells)) if cells.len() == 1 => self.placing(cells, false),
            (3, Act::Place(cells)) if cells.len() == 2 && self.may_swap => self.placing(cells, true),
            _ => None,
        }
    }

    fn taraguchi10(&self, act: &Act) -> Option<Table> {
        let placed = self.stones.len();
        match act {
            Act::Keep(cell) if self.offers.contains(cell) => {
                let stones = [&self.stones[..], &[*cell]].concat();
                Some(Table { stones, offers: Vec::new(), ..self.clone() })
            }
            _ if !self.offers.is_empty() => None,
            Act::Swap if self.may_swap => Some(self.swapping()),
            Act::Place(cells) if cells.len() == 1 && placed < 5 => {
                let side = [1, 3, 5, 7, 9][placed];
                let central = (self.size - side) / 2..(self.size + side) / 2;
                self.placing(cells, true).filter(|_| central.contains(&cells[0].row) && central.contains(&cells[0].col))
            }
            Act::Place(cells) if cells.len() == 1 && placed == 5 => self.placing(cells, false),
            Act::Offer(cells) if placed == 4 && self.may_swap && cells.len() == 10 && self.are_free(cells) => {
                let any_alike = (0..10).any(|one| (0..one).any(|other| self.are_alike(cells[one], cells[other])));
                let offered = Table { offers: cells.clone(), to_act: self.to_act.opponent(), ..self.clone() };
                (!any_alike).then_some(Table { may_swap: false, ..offered })
            }
            _ => None,
        }
    }

    /// Tries every reflection and rotation of the grid, followed by every shift that could bring the stones back.
    pub(crate) fn are_alike(&self, one: Cell, other: Cell) -> bool {
        type Isometry = fn(i32, i32) -> (i32, i32);
        let turns: [Isometry; 8] = [
            |row, col| (row, col),
            |row, col| (-row, col),
            |row, col| (row, -col),
            |row, col| (-row, -col),
            |row, col| (col, row),
            |row, col| (-col, row),
            |row, col| (col, -row),
            |row, col| (-col, -row),
        ];
        turns.into_iter().any(|turn| {
            let (row, col) = turn(one.row, one.col);
            let (down, across) = (other.row - row, other.col - col);
            self.stones.iter().enumerate().all(|(index, stone)| {
                let (row, col) = turn(stone.row, stone.col);
                self.stones.iter().skip(index % 2).step_by(2).any(|&it| it == Cell::new(row + down, col + across))
            })
        })
    }

    fn are_free(&self, cells: &[Cell]) -> bool {
        cells.iter().enumerate().all(|(index, cell)| {
            let is_on_the_board = (0..self.size).contains(&cell.row) && (0..self.size).contains(&cell.col);
            is_on_the_board && !self.stones.contains(cell) && !cells[..index].contains(cell)
        })
    }

    fn placing(&self, cells: &[Cell], may_swap: bool) -> Option<Table> {
        let stones = [&self.stones, cells].concat();
        // Whoever may swap holds the colour of the next stone, even if the other placed stones of both.
        let to_act = self.to_act.opponent();
        let black = if stones.len() % 2 == 0 { to_act } else { self.to_act };
        self.are_free(cells).then_some(Table { stones, black, to_act, may_swap, ..self.clone() })
    }

    fn swapping(&self) -> Table {
        Table { black: self.black.opponent(), to_act: self.to_act.opponent(), may_swap: false, ..self.clone() }
    }
}
