//! PlayOK's records: tags such as `[Black "Ada"]`, and then numbered moves whose rows count from the bottom.

use super::error::{Error, quote};
use super::opening_steps::ParsedStep;
use super::parsed_game::{ParsedGame, clean_name, split_score};
use super::problem::Problem;
use super::{position_string, sgf, text};
use crate::notation::normalize_typed;
use crate::opening::{Choice, OpeningRule};
use crate::rows::Rows;
use crate::seat::Seat;

/// The first number of `GameType`. The site writes all its games in this format.
const GOMOKU: &str = "61";
const DEFAULT_SIZE: u32 = 15;

/// Also recognises the moves without their tags, by the choice of a colour.
pub(super) fn is_playok(text: &str) -> bool {
    let begins_like_it = text::lines(text).next().is_some_and(|(_, first)| {
        split_tag(&first).is_some() || (first.starts_with("1.") && first.split_whitespace().any(is_colour))
    });
    begins_like_it && sgf::start(after_the_tags(text)).is_none()
}

/// SGF may follow any text, even tags, but a tag's value could look like it.
fn after_the_tags(text: &str) -> &str {
    let tags = text.split_inclusive('\n').take_while(|line| line.trim().is_empty() || split_tag(line.trim()).is_some());
    &text[tags.map(str::len).sum::<usize>()..]
}

/// The game at `index`, if the file has it, and the number of games.
pub(super) fn read(text: &str, index: usize) -> (Option<Result<ParsedGame, Error>>, usize) {
    let (mut games, mut follows_moves, mut wanted) = (1, false, Vec::new());
    for (line, content) in (1..).zip(text.lines().map(str::trim)).filter(|(_, content)| !content.is_empty()) {
        let is_tag = split_tag(content).is_some();
        games += usize::from(is_tag && follows_moves);
        follows_moves = !is_tag;
        if games - 1 == index {
            wanted.push((line, content));
        }
    }
    ((index < games).then(|| read_game(&wanted)), games)
}

fn read_game(lines: &[(usize, &str)]) -> Result<ParsedGame, Error> {
    let mut parsed = ParsedGame { rows: Rows::Bottom, implied_size: Some(DEFAULT_SIZE), ..ParsedGame::new() };
    let (mut is_gomoku, mut stated, mut choice) = (false, None, None);
    for &(line, content) in lines {
        match split_tag(content).map(|(name, value)| (name.to_ascii_lowercase(), value)) {
            Some((name, value)) => match name.as_str() {
                "black" => parsed.players[Seat::First] = clean_name(value.chars()),
                "white" => parsed.players[Seat::Second] = clean_name(value.chars()),
                "result" => stated = split_score(value).and_then(|(outcome, _)| outcome),
                "gametype" => {
                    let mut fields = value.split(',').map(str::trim);
                    is_gomoku = fields.next() == Some(GOMOKU);
                    is_gomoku.then_some(()).ok_or_else(|| Error::at(line, Problem::NotGomoku))?;
                    fields.next().map(|size| parsed.set_size(size, 'x', line)).transpose()?;
                }
                _ => {}
            },
            None => read_moves(content, line, &mut parsed, &mut choice)?,
        }
    }
    if !is_gomoku && choice.is_none() {
        return Err(Error::at(lines.first().map_or(1, |&(line, _)| line), Problem::NotGomoku));
    }
    parsed.outcome = parsed.outcome.take().or(stated);
    if let Some((stones, colour)) = choice {
        note_swap2(&mut parsed, stones, colour);
    }
    Ok(parsed)
}

/// `choice` becomes the number of stones after which a colour was taken, and that colour.
fn read_moves(
    content: &str,
    line: usize,
    parsed: &mut ParsedGame,
    choice: &mut Option<(usize, Seat)>,
) -> Result<(), Error> {
    for word in normalize_typed(content).split_whitespace() {
        // The numbers count pairs of words, which need not be stones. Two dashes fill a player's empty turn.
        let word = word.split_once('.').filter(|(number, _)| number.parse::<u16>().is_ok()).map_or(word, |it| it.1);
        let played = parsed.stones.len();
        if is_colour(word) && choice.is_none() && [3, 5].contains(&played) {
            *choice = Some((played, if word == "black" { Seat::First } else { Seat::Second }));
        } else if is_colour(word) {
            return Err(Error::at_move(line, played, Problem::BadCell { text: quote(word) }));
        } else if word != "--" {
            position_string::read_line(word, line, parsed)?;
        }
    }
    Ok(())
}

/// The tags and the score go by the colours that the players began with.
fn note_swap2(parsed: &mut ParsedGame, stones: usize, colour: Seat) {
    let mut steps = vec![ParsedStep::Next(Choice::Place, 3)];
    steps.extend((stones == 5).then_some(ParsedStep::Next(Choice::Place, 2)));
    steps.push(match colour {
        Seat::First => ParsedStep::Next(Choice::TakeBlack, 0),
        Seat::Second => ParsedStep::Next(Choice::TakeWhite, 1),
    });
    parsed.opening = Some((OpeningRule::Swap2, steps));
    let chooser = if stones == 3 { Seat::Second } else { Seat::First };
    if chooser != colour {
        parsed.players.reverse();
        parsed.outcome.iter_mut().for_each(|outcome| outcome.winner = outcome.winner.map(Seat::other));
    }
}

fn is_colour(word: &str) -> bool {
    matches!(word, "black" | "white")
}

/// The name and the value of a line such as `[Result "1-0"]`.
fn split_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    Some((name, value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?))
}
