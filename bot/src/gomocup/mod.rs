//! The engine's side of the Piskvork protocol, which the Gomocup tournament uses.

mod settings;
mod stones;

use std::io::{self, BufRead, Write};
use std::time::Instant;

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Level};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::gomoku::{self, Rule, TranspositionTable};
use settings::Settings;
use stones::{Owner, Stones};

const ABOUT: &str = concat!(r#"name="Boardwire", version=""#, env!("CARGO_PKG_VERSION"), '"');
/// No command needs more, so the rest of a longer line is dropped.
const LONGEST_LINE: usize = 1_024;
/// How many moves' searches the transposition table has room for.
const MOVES_IN_TABLE: u64 = 3;
const NOT_STARTED: &str = "there is no board yet; send START first";

/// Plays gomoku at level `hard` as a Gomocup engine, until `END` or the end of `input`.
///
/// ```
/// let mut output = Vec::new();
/// boardwire_bot::run_gomocup("START 15\nBEGIN\nEND\n".as_bytes(), &mut output)?;
/// assert_eq!(output, b"OK\n7,7\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn run_gomocup(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::default();
    while let Some(line) = next_line(&mut input)?.filter(|line| line != "END") {
        if let Some(answer) = brain.handle(&line).unwrap_or_else(|cause| Some(format!("ERROR {cause}"))) {
            writeln!(output, "{answer}")?;
            output.flush()?;
        }
    }
    Ok(())
}

/// The next line that is not blank, in capitals. It never reads past a CR, after which no LF may ever come.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let tidy = |line: &[u8]| {
        let text = boardwire_games::text::decode(line).trim().to_ascii_uppercase();
        (!text.is_empty()).then_some(text)
    };
    let mut line = Vec::new();
    for byte in io::Read::bytes(input) {
        match byte? {
            b'\r' | b'\n' => match tidy(&line) {
                Some(text) => return Ok(Some(text)),
                None => line.clear(),
            },
            byte if line.len() < LONGEST_LINE => line.push(byte),
            _ => {}
        }
    }
    Ok(tidy(&line))
}

#[derive(Default)]
struct Brain {
    settings: Settings,
    stones: Option<Stones>,
    /// Kept between moves, with the rule and the limit on memory that it was made for.
    table: Option<((Rule, usize), TranspositionTable)>,
    /// Until `DONE`: the stones so far, or the first thing wrong with them.
    listing: Option<(Listing, Result<Stones, String>)>,
}

/// The command that a list of stones belongs to.
#[derive(Clone, Copy)]
enum Listing {
    Board,
    Swap2,
}

impl Brain {
    /// The answer, if the line calls for one. A refused command changes nothing.
    fn handle(&mut self, line: &str) -> Result<Option<String>, String> {
        let (command, argument) = first_word(line);
        if let Some((listing, stones)) = self.listing.take() {
            let stones = match (listing, command) {
                (Listing::Board, "DONE") => return self.play(stones?).map(Some),
                (Listing::Swap2, "DONE") => return self.play_swap2(stones?).map(Some),
                (Listing::Board, _) => stones.and_then(|stones| stones.with_listed(line)),
                (Listing::Swap2, _) => stones.and_then(|stones| stones.with(line, Owner::Opponent)),
            };
            self.listing = Some((listing, stones));
            return Ok(None);
        }
        let stones = self.stones.clone().ok_or_else(|| NOT_STARTED.to_owned());
        let answer = match command {
            "START" => self.start(Stones::new(argument)?),
            "RESTART" => self.start(stones?.cleared()),
            "BEGIN" => self.play(stones?)?,
            "TURN" => self.play(stones?.with(argument, Owner::Opponent)?)?,
            "TAKEBACK" => {
                self.stones = Some(stones?.without(argument)?);
                "OK".to_owned()
            }
            "BOARD" | "SWAP2BOARD" => {
                let listing = if command == "BOARD" { Listing::Board } else { Listing::Swap2 };
                self.listing = Some((listing, stones.map(Stones::cleared)));
                return Ok(None);
            }
            "INFO" => {
                let (key, value) = first_word(argument);
                return Ok(self.settings.set(key, value).err().map(|cause| format!("MESSAGE {cause}")));
            }
            "ABOUT" => ABOUT.to_owned(),
            _ => "UNKNOWN".to_owned(),
        };
        Ok(Some(answer))
    }

    fn start(&mut self, stones: Stones) -> String {
        self.table = None;
        if self.stones.replace(stones).is_some() {
            self.settings.reset_clock();
        }
        "OK".to_owned()
    }

    fn table(&mut self, rule: Rule) -> &mut TranspositionTable {
        let made_for = (rule, self.settings.table_bytes());
        self.table.take_if(|table| table.0 != made_for);
        let table = &mut self.table.get_or_insert_with(|| (made_for, TranspositionTable::default())).1;
        table.reserve(self.settings.expected_nodes().saturating_mul(MOVES_IN_TABLE), made_for.1);
        table
    }

    fn play(&mut self, mut stones: Stones) -> Result<String, String> {
        let asked = Instant::now();
        let search_input = stones.search_input(self.settings.rule()?);
        let random = &mut StdRng::seed_from_u64(self.settings.seed());
        let limit = self.settings.limit();
        let cell = gomoku::best_move(&search_input, self.table(search_input.rule), limit, random)
            .ok_or("there is no point left to play")?;
        stones.put(cell, Owner::Engine)?;
        self.stones = Some(stones);
        self.settings.charge(asked.elapsed());
        Ok(point(cell))
    }

    fn play_swap2(&mut self, mut stones: Stones) -> Result<String, String> {
        let asked = Instant::now();
        let options = stones.swap2_options()?;
        stones.alternate_owners(Owner::Opponent);
        let input = stones.search_input(self.settings.rule()?);
        let random = &mut StdRng::seed_from_u64(self.settings.seed());
        let limit = self.settings.limit();
        let (choice, cells) = gomoku::choose_step(&input, &options, Level::Hard, self.table(input.rule), limit, random)
            .ok_or("there is no point left to play")?;
        cells.iter().try_for_each(|&cell| stones.put(cell, Owner::Engine))?;
        // A manager may go on with `TURN`, which gives the next stone to the opponent.
        stones.alternate_owners(Owner::Engine);
        self.stones = Some(stones);
        self.settings.charge(asked.elapsed());
        let points: Vec<String> = cells.into_iter().map(point).collect();
        Ok(if choice == Choice::TakeBlack { "SWAP".to_owned() } else { points.join(" ") })
    }
}

fn point(cell: Cell) -> String {
    format!("{},{}", cell.col, cell.row)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
