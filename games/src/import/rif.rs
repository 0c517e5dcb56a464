//! RenjuNet's XML database: tables of rules and players, and many games whose rows count from the bottom.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::error::{Error, quote_up_to};
use super::parsed_game::{ParsedGame, clean_name};
use super::problem::Problem;
use super::{position_string, sgf, text};
use crate::catalogue::GameKind;
use crate::outcome::{Outcome, Reason};
use crate::rows::Rows;
use crate::seat::Seat;

const SIZE: u32 = 15;
const LONGEST_DETAIL: usize = 200;

pub(super) fn is_rif(text: &str) -> bool {
    text.trim_start().starts_with('<')
        && text.contains("<database")
        && (text.contains("<game") || sgf::start(text).is_none())
}

/// The game at `index`, if the file has it, and the number of games.
pub(super) fn read(text: &str, index: usize) -> (Option<Result<ParsedGame, Error>>, usize) {
    let mut database = Database { text, index, ..Database::default() };
    let scanned = database.scan();
    // Damage later in the file, such as a download that was cut short, spoils no game before it.
    let wanted = match scanned {
        Err(error) if !database.has_whole_game => Some(Err(error)),
        _ => database.game.as_ref().map(|game| database.parse(game)),
    };
    (wanted, database.games)
}

#[derive(Default)]
struct Database<'a> {
    text: &'a str,
    index: usize,
    games: usize,
    /// Names by id.
    rules: HashMap<String, String>,
    players: HashMap<String, String>,
    /// The start tag of the game at `index`.
    game: Option<BytesStart<'a>>,
    /// That game's moves, and the byte at which they start.
    moves: Option<(String, usize)>,
    has_whole_game: bool,
}

impl<'a> Database<'a> {
    fn scan(&mut self) -> Result<(), Error> {
        let (text, mut reader) = (self.text, Reader::from_str(self.text));
        reader.config_mut().expand_empty_elements = true;
        // People's notes on games have bare ampersands.
        reader.config_mut().allow_dangling_amp = true;
        let refusal = |byte: u64, detail: String| {
            let detail = quote_up_to(&detail, LONGEST_DETAIL);
            Error::at(line_at(text, byte as usize), Problem::BadXml { detail })
        };
        loop {
            let is_in_wanted_game = self.game.is_some() && !self.has_whole_game;
            match reader.read_event().map_err(|error| refusal(reader.error_position(), error.to_string()))? {
                Event::Start(tag) if tag.name().into_inner() == "move" && is_in_wanted_game => {
                    let start = reader.buffer_position();
                    let moves = reader.read_text(tag.name()).map_err(|error| refusal(start, error.to_string()))?;
                    self.moves = Some((moves.into_inner().into(), start as usize));
                }
                Event::Start(tag) => self.take(tag),
                Event::End(tag) => self.has_whole_game |= is_in_wanted_game && tag.name().into_inner() == "game",
                Event::Eof if is_in_wanted_game => {
                    return Err(refusal(reader.buffer_position(), "the file ends inside a game".into()));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn take(&mut self, tag: BytesStart<'a>) {
        let field = |name| attribute(&tag, name);
        match tag.name().into_inner() {
            "rule" => drop(self.rules.insert(field("id"), field("name"))),
            "player" => drop(self.players.insert(field("id"), format!("{} {}", field("name"), field("surname")))),
            "game" => {
                if self.games == self.index {
                    self.game = Some(tag);
                }
                self.games += 1;
            }
            _ => {}
        }
    }

    fn parse(&self, game: &BytesStart) -> Result<ParsedGame, Error> {
        let field = |name| attribute(game, name);
        let is_gomoku = self.rules.get(&field("rule")).is_some_and(|name| name.to_lowercase().contains("gomoku"));
        let mut parsed = ParsedGame {
            rows: Rows::Bottom,
            implied_size: Some(SIZE),
            rules: if is_gomoku { &[GameKind::GOMOKU_STANDARD, GameKind::GOMOKU] } else { &[GameKind::RENJU] },
            keeps_passes: !is_gomoku,
            players: ["black", "white"].map(|colour| clean_name(self.players.get(&field(colour))?.chars())),
            ..ParsedGame::new()
        };
        if let Some((moves, start)) = &self.moves {
            let lines_before = line_at(self.text, *start) - 1;
            for (line, content) in text::lines(moves) {
                position_string::read_line(&content, lines_before + line, &mut parsed)?;
            }
        }
        parsed.outcome = match field("bresult").as_str() {
            "1" => Some(Outcome::new(Some(Seat::First), Reason::Unstated)),
            "0" => Some(Outcome::new(Some(Seat::Second), Reason::Unstated)),
            "0.5" => Some(Outcome::new(None, Reason::Agreed)),
            _ => None,
        };
        Ok(parsed)
    }
}

/// Empty if the tag lacks it. An entity that XML does not define stays as it was written.
fn attribute(tag: &BytesStart, name: &str) -> String {
    let Ok(Some(attribute)) = tag.try_get_attribute(name) else { return String::new() };
    attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value.clone()).into_owned()
}

fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}
