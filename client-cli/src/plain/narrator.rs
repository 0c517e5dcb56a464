//! Prints what has changed since the last view.

use anyhow::Result;
use boardwire_games::{Family, Rows, Seat};
use boardwire_protocol::{RoomId, Status};

use super::{board, print_line};
use crate::step_draft::StepDraft;
use crate::view::{Game, View};
use crate::wording::{self, MARKS, opening};

#[derive(Default)]
pub(super) struct Narrator {
    told: Option<(RoomId, Status, u32)>,
    told_viewer: Option<Seat>,
    /// The number of steps, the number of takebacks and the rows. The board is drawn again when one changes.
    told_board: (usize, Option<u32>, Rows),
    told_waiting: String,
    told_bot_wait: Option<&'static str>,
}

impl Narrator {
    pub(super) fn tell(&mut self, view: &View, draft: &StepDraft) -> Result<()> {
        match view {
            // A room that was just left has nothing to add.
            View::Waiting(why) if self.told.is_none() && *why != self.told_waiting => {
                self.told_waiting.clone_from(why);
                print_line(why)
            }
            // The last move waits for the result, which marks the winning line.
            View::Game(game) if !game.is_ending() => {
                self.tell_game(game, draft).and_then(|()| self.tell_bot_wait(game))
            }
            _ => Ok(()),
        }
    }

    fn tell_bot_wait(&mut self, game: &Game) -> Result<()> {
        let before = std::mem::replace(&mut self.told_bot_wait, wording::bot_wait(game));
        self.told_bot_wait.filter(|&wait| Some(wait) != before).map_or(Ok(()), print_line)
    }

    fn tell_game(&mut self, game: &Game, draft: &StepDraft) -> Result<()> {
        let state = game.state();
        let now = (state.room, state.status, state.turn);
        let before = self.told.replace(now).filter(|&(room, ..)| room == state.room);
        let has_new_viewer = std::mem::replace(&mut self.told_viewer, game.viewer) != game.viewer;
        let board = (game.steps().len(), state.takebacks, game.rows);
        let is_redrawn = std::mem::replace(&mut self.told_board, board) != board;
        if before == Some(now) && !has_new_viewer && !is_redrawn {
            return Ok(());
        }
        if state.status == Status::Waiting {
            return invite(game);
        }
        let is_new = before.is_none_or(|(_, status, _)| status == Status::Waiting);
        let had_players = state.players.iter().all(Option::is_some);
        if is_new && had_players {
            introduce(game)?;
        }
        let has_changed = is_new || has_new_viewer || is_redrawn || before.is_some_and(|(.., turn)| turn != state.turn);
        if had_players && has_changed {
            let who = |seat| format!("{} ({})", wording::name(game, seat), MARKS[seat]);
            // In a game in play, each step and each takeback has already been announced.
            let is_announced = game.replay_length.is_none() && (game.shows_opening() || (is_redrawn && !is_new));
            let last_turn = if is_announced { Vec::new() } else { wording::last_turn(game, who) };
            let lines = [last_turn, Vec::from_iter(wording::viewer(game)), vec![board::draw(game, draft)]];
            print_line(&format!("\n{}", lines.concat().join("\n")))?;
        }
        if game.is_finished() {
            print_line(&wording::conclusion(game))
        } else if game.is_in_opening() && game.awaited().is_none() {
            print_line(&wording::status(game))
        } else {
            Ok(())
        }
    }
}

fn invite(game: &Game) -> Result<()> {
    if game.invited().is_some() {
        print_line(&format!("{}. Room {}.", wording::title(game), game.state().room))?;
    } else if let Some(online) = game.online.as_ref().filter(|_| game.has_free_seat() && !game.is_spectator()) {
        let code = game.state().room;
        print_line(&format!("{}.\nInvite code: {code}\nLink: {}", wording::title(game), online.link))?;
        if online.link_is_local {
            print_line(wording::LOCAL_LINK)?;
        }
    }
    let way_out = if game.has_free_seat() { "" } else { " Type quit to leave." };
    print_line(&format!("{}{way_out}", wording::status(game)))
}

fn introduce(game: &Game) -> Result<()> {
    let side = |seat: Seat| {
        let badge = if game.you() == Some(seat) {
            Some("you".into())
        } else {
            game.state().players[seat].as_ref().and_then(wording::badge)
        };
        let badge = badge.map(|badge| format!(" ({badge})")).unwrap_or_default();
        let rating = wording::rating(game, seat).map(|rating| format!(", {rating}")).unwrap_or_default();
        format!("{} is {}{badge}{rating}", MARKS[seat], wording::name(game, seat))
    };
    print_line(format!("{}. {}", wording::title(game), wording::how_to_win(game)).trim_end())?;
    print_line(&format!("{}. {}.", side(Seat::First), side(Seat::Second)))?;
    if let Some(online) = &game.online {
        print_line(&format!("Room: {}", online.link))?;
    }
    if let Some(rule) = game.state().opening_rule {
        print_line(&format!("{}: {} Type rules for more.", rule.name(), opening::summary(rule)))?;
        let steps = if game.replay_length.is_none() { opening::steps(game) } else { Vec::new() };
        steps.iter().try_for_each(|step| print_line(step))?;
    }
    if game.is_playing() && !game.is_spectator() { print_line(&help(game)) } else { Ok(()) }
}

pub(super) fn help(game: &Game) -> String {
    let moves = match game.state().board.snakes {
        _ if game.is_file() => "a move from the list; moves lists them all, and rules shows the rules",
        Some(_) => "up, left, down or right (or w, a, s, d); the capital letter is the head",
        None => "a cell such as b3, or its row and column such as 3 2",
    };
    let chat = if game.online.is_some() { "say TEXT, " } else { "" };
    let slash = if game.is_file() { " If a move has the same name, begin the word with /." } else { "" };
    format!("Type {moves}. Also: {chat}draw, resign, quit.{slash}")
}

/// The words that [`help`] leaves out.
pub(super) fn more_help(game: &Game) -> String {
    let words = [
        (true, "history lists the moves so far"),
        (game.is_in_opening(), "undo takes back part of a step"),
        (game.has_passes(), "pass places no stone, after the opening"),
        (game.state().takebacks.is_some(), "takeback takes your last move back"),
        (game.family() == Family::Gomoku, "rows numbers the rows from the other edge"),
        (game.opponent().is_some(), "block and report REASON are for an opponent who misbehaves"),
    ];
    let words: Vec<&str> = words.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
    format!("More: {}.", words.join("; "))
}
