//! Plain mode: lines in and lines out.

mod board;
mod dialog;
mod input;
mod narrator;
mod replay;

use std::future::pending;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::Result;
use boardwire_games::normalize_typed;
use boardwire_protocol::{Offer, RoomId};
use tokio::time::{sleep, timeout};

use crate::game_loop::{Action, Controls};
use crate::picture::list_moves;
use crate::stop::Stop;
use crate::view::{Game, Notification, View};
use crate::{clock_text, typed_command, wording};
use input::Input;
pub(crate) use input::Lines;
use narrator::Narrator;

/// How long a pipe has to produce `rematch` after an online game. Holding a pipe open must not keep us running.
const PIPE_TIMEOUT: Duration = Duration::from_millis(500);
const REMATCH_TIMEOUT: Duration = Duration::from_secs(15);
const MOST_MOVES_LISTED: usize = 60;
const ASSUMED_HEIGHT: u16 = 60;

#[derive(Default)]
pub(crate) struct Plain {
    input: Input,
    narrator: Narrator,
    /// The room and turn that were last prompted for, and the words of that prompt without its clock.
    prompted: Option<(RoomId, u32, String)>,
    /// The last action, and the room it was taken in.
    acted: Option<(RoomId, Action)>,
}

pub(crate) fn print_line(text: &str) -> Result<()> {
    print_text(&format!("{text}\n"))
}

pub(crate) fn print_text(text: &str) -> Result<()> {
    io::stdout().write_all(text.as_bytes()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::OutputClosed.into(),
        _ => anyhow::Error::new(error).context("cannot write to standard output"),
    })
}

/// Unlike `eprintln!`, this does not panic when there is nowhere left to complain.
pub(crate) fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "boardwire: {text}");
}

/// A bot's own output goes to stderr, with a label on each line so that it cannot pass for ours.
pub(crate) fn print_log(label: &str, log: &str) {
    let text: String = log.lines().map(|line| format!("{label} | {line}\n")).collect();
    let _ = io::stderr().write_all(text.as_bytes());
}

impl Controls for Plain {
    fn show(&mut self, view: &View, notifications: Vec<Notification>) -> Result<()> {
        for notification in notifications {
            if matches!(notification, Notification::Refusal(_) | Notification::ChatRefused { .. }) {
                (self.acted, self.prompted) = (None, None);
            }
            print_line(&match &notification {
                // Scripts read these lines, so their form is fixed, and has no mark for a guest.
                Notification::Chat { from, text, .. } => format!("<{from}> {text}"),
                other => wording::notification(other),
            })?;
        }
        // A move that was made can be asked for again on the same turn, after the server restarts.
        let is_answered =
            |game: &Game| game.is_playing() && game.awaited().is_none() && !game.opponent_offers(Offer::Draw);
        if view.game().is_some_and(is_answered) {
            self.prompted = None;
        }
        // `hand_over` tells this view, if anyone is there to see it.
        if view.game().is_some_and(|game| game.is_covered) { Ok(()) } else { self.narrator.tell(view) }
    }

    async fn next_action(&mut self, view: &View) -> Result<Option<Action>> {
        if let Some((game, length)) = view.game().and_then(|game| Some((game, game.replay_length?))) {
            return self.ask_for_turn(game, length).await;
        }
        if let Some(game) = view.game().filter(|game| game.is_covered) {
            return self.hand_over(view, game).await;
        }
        // A person may chat or resign at any time. A script's next line is meant for its next turn.
        let action = match view.game() {
            game if io::stdin().is_terminal() => self.ask_until_understood(game).await?,
            Some(game) if game.awaits_next_game() => pending().await,
            Some(game) if game.is_finished() && game.online.is_some() => self.rematch_from_pipe(game).await,
            Some(game) if game.is_finished() || (game.awaited().is_some() && !self.has_ended_it(game)) => {
                self.ask_until_understood(Some(game)).await?
            }
            _ => pending().await,
        };
        self.acted = view.game().map(|game| game.state().room).zip(action.clone());
        Ok(action)
    }
}

impl Plain {
    /// Scrolls the last player's secrets off a terminal, and waits for the next player. A pipe has nobody to wait for.
    async fn hand_over(&mut self, view: &View, game: &Game) -> Result<Option<Action>> {
        if !io::stdin().is_terminal() {
            return Ok(Some(Action::Uncover));
        }
        let height = crossterm::terminal::size().map_or(ASSUMED_HEIGHT, |(_, rows)| rows);
        print_text(&"\n".repeat(height.into()))?;
        self.narrator.tell(view)?;
        print_line(&wording::status(game))?;
        let line = self.input.line().await.filter(|line| typed_command::interpret(line, None) != Ok(None));
        Ok(line.map(|_| Action::Uncover))
    }

    async fn ask_until_understood(&mut self, game: Option<&Game>) -> Result<Option<Action>> {
        loop {
            game.map_or(Ok(()), |game| self.prompt(game))?;
            let Some(line) = self.input.line().await else { return Ok(None) };
            if let Some(chosen) = game.and_then(|game| typed_command::legal_move(&line, game)) {
                return Ok(Some(chosen));
            }
            match (normalize_typed(typed_command::without_slash(&line)).as_str(), game) {
                ("", _) => continue,
                ("help" | "?", Some(game)) => print_line(&narrator::help(game))?,
                ("rules", Some(game)) => print_line(wording::rules(game))?,
                ("moves", Some(game)) if !game.legal_moves().is_empty() => {
                    print_line(&list_moves(game.legal_moves(), usize::MAX))?
                }
                _ => match typed_command::interpret(&line, game) {
                    Ok(action) => return Ok(action),
                    Err(cause) => print_line(&wording::notification(&Notification::Refusal(cause)))?,
                },
            }
            self.prompted = None;
        }
    }

    fn prompt(&mut self, game: &Game) -> Result<()> {
        let question = match game.awaited() {
            Some(seat) if game.you().is_some() => format!("Your move ({})", wording::MARKS[seat]),
            Some(seat) => format!("{} to move ({})", wording::name(game, seat), wording::MARKS[seat]),
            None if game.awaits_next_game() => wording::NEXT_GAME.into(),
            None if game.is_finished() && game.state().tournament.is_some() => "Type quit to leave.".into(),
            None if game.you_offer(Offer::Rematch) => "Type withdraw to take the offer back, or quit.".into(),
            None if game.is_finished() && !game.is_spectator() => "Play again, swapping sides? (y/n)".into(),
            None if game.opponent_offers(Offer::Draw) => "Type accept or decline.".into(),
            None => return Ok(()),
        };
        let answers = if game.opponent_offers(Offer::Draw) { ", or accept or decline the draw" } else { "" };
        let prompt = Some((game.state().room, game.state().turn, format!("{question}{answers}")));
        if self.prompted == prompt {
            return Ok(());
        }
        self.prompted = prompt;
        let Some(seat) = game.awaited() else { return print_line(&question) };
        if game.is_file() {
            print_line(&format!("Moves: {}", list_moves(game.legal_moves(), MOST_MOVES_LISTED)))?;
        }
        let time = if game.state().running { Some(game.room.clock_ms(seat)) } else { game.room.first_move_in_ms() };
        let time = time.map(|ms| format!(", {} left", clock_text::countdown(ms))).unwrap_or_default();
        print_line(&format!("{question}{time}{answers}:"))
    }

    /// Whether the game is as good as over, so that the script's next line is not a move.
    fn has_ended_it(&self, game: &Game) -> bool {
        match self.last_action_in(game) {
            Some(Action::Resign(_)) => true,
            Some(Action::Offer(Offer::Draw)) => game.opponent_offers(Offer::Draw),
            _ => false,
        }
    }

    async fn rematch_from_pipe(&mut self, game: &Game) -> Option<Action> {
        if game.is_spectator() || game.rematch_is_off() {
            return None;
        }
        if self.last_action_in(game) == Some(&Action::Offer(Offer::Rematch)) {
            sleep(REMATCH_TIMEOUT).await;
            return None;
        }
        let line = timeout(PIPE_TIMEOUT, self.input.line()).await.ok()??;
        typed_command::interpret(&line, Some(game)).ok()?
    }

    fn last_action_in(&self, game: &Game) -> Option<&Action> {
        self.acted.as_ref().filter(|(room, _)| *room == game.state().room).map(|(_, action)| action)
    }
}
