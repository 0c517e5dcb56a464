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
use boardwire_games::{Rows, normalize_typed};
use boardwire_protocol::{Offer, RoomId};
use tokio::time::{sleep, timeout};

use crate::game_loop::{Action, Controls};
use crate::picture::list_moves;
use crate::step_draft::StepDraft;
use crate::stop::Stop;
use crate::view::{Game, Notification, View};
use crate::wording::opening;
use crate::{clock_text, typed_command, wording};
use input::Input;
pub(crate) use input::Lines;
use narrator::Narrator;

/// How long a pipe has to produce `rematch` after an online game. Holding a pipe open must not keep us running.
const PIPE_TIMEOUT: Duration = Duration::from_millis(500);
/// How long a pipe waits for the answer to its offer of a rematch or a takeback.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);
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
    /// The room's count when it was last shown.
    takebacks: Option<u32>,
    draft: StepDraft,
    rows: Rows,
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
            print_line(&match notification.with_rows(self.rows) {
                // Scripts read these lines, so their form is fixed, and has no mark for a guest.
                Notification::Chat { from, text, .. } => format!("<{from}> {text}"),
                Notification::Invitation { room, text } => format!("{text} Type accept {room} or decline {room}."),
                other => wording::notification(&other),
            })?;
        }
        if let Some(game) = view.game() {
            self.draft.update(game);
            let was_taken_back = std::mem::replace(&mut self.takebacks, game.state().takebacks) != self.takebacks;
            self.acted.take_if(|(_, action)| match action {
                Action::Offer(Offer::Takeback) => was_taken_back,
                Action::Decline(Offer::Takeback) => !game.opponent_offers(Offer::Takeback),
                _ => false,
            });
        }
        // A move that was made can be asked for again on the same turn, after the server restarts.
        let is_answered =
            |game: &Game| game.is_playing() && game.awaited().is_none() && game.offer_to_answer().is_none();
        if view.game().is_some_and(is_answered) {
            self.prompted = None;
        }
        // `hand_over` tells this view, if anyone is there to see it.
        if view.game().is_some_and(|game| game.is_covered) { Ok(()) } else { self.narrator.tell(view, &self.draft) }
    }

    async fn next_action(&mut self, view: &View) -> Result<Option<Action>> {
        if let Some((game, length)) = view.game().and_then(|game| Some((game, game.replay_length?))) {
            return self.ask_for_turn(game, length).await;
        }
        if let Some(game) = view.game().filter(|game| game.is_covered) {
            return self.hand_over(view, game).await;
        }
        if let Some(game) = view.game().filter(|game| game.is_playing() && !io::stdin().is_terminal())
            && self.last_action_in(game) == Some(&Action::Offer(Offer::Takeback))
        {
            // The script's next line is meant for the position after the answer.
            sleep(ANSWER_TIMEOUT).await;
            self.acted = None;
        }
        // A person may chat or resign at any time. A script's next line is meant for its next turn.
        let action = match view.game() {
            Some(game) if game.was_declined() => None,
            game if io::stdin().is_terminal() => self.ask_until_understood(game).await?,
            Some(game) if game.awaits_next_game() => pending().await,
            Some(game) if game.is_finished() && game.online.is_some() => self.rematch_from_pipe(game).await,
            Some(game) if game.is_finished() || (game.awaited().is_some() && !self.has_ended_it(game)) => {
                self.ask_until_understood(Some(game)).await?
            }
            Some(game)
                if game.opponent_offers(Offer::Takeback)
                    && self.last_action_in(game) != Some(&Action::Decline(Offer::Takeback)) =>
            {
                self.takeback_from_pipe(game).await?
            }
            _ => pending().await,
        };
        self.acted = view.game().map(|game| game.state().room).zip(action.clone());
        Ok(action)
    }

    fn rows(&self) -> Rows {
        self.rows
    }

    fn set_rows(&mut self, rows: Rows) {
        (self.rows, self.prompted) = (rows, None);
    }
}

impl Plain {
    pub(crate) fn new(rows: Option<Rows>) -> Plain {
        Plain { rows: rows.unwrap_or(Rows::Top), ..Plain::default() }
    }

    /// Scrolls the last player's secrets off a terminal, and waits for the next player. A pipe has nobody to wait for.
    async fn hand_over(&mut self, view: &View, game: &Game) -> Result<Option<Action>> {
        if !io::stdin().is_terminal() {
            return Ok(Some(Action::Uncover));
        }
        let height = crossterm::terminal::size().map_or(ASSUMED_HEIGHT, |(_, rows)| rows);
        print_text(&"\n".repeat(height.into()))?;
        self.narrator.tell(view, &self.draft)?;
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
            if let Some(game) = game
                && let Some(progress) = self.draft.read_line(&line, game)
            {
                match progress {
                    Ok(Some(step)) => return Ok(Some(step)),
                    Ok(None) => print_line(&format!("\n{}", board::draw(game, &self.draft)))?,
                    Err(cause) => print_line(&wording::notification(&Notification::Refusal(cause)))?,
                }
                self.prompted = None;
                continue;
            }
            match (normalize_typed(typed_command::without_slash(&line)).as_str(), game) {
                ("", _) => continue,
                ("help" | "?", Some(game)) => {
                    print_line(&format!("{}\n{}", narrator::help(game), narrator::more_help(game)))?
                }
                ("rules", Some(game)) => print_line(&wording::rules(game))?,
                ("history", Some(game)) => print_line(&wording::history(game))?,
                ("moves", Some(game)) if !game.is_file() => print_line(&wording::history(game))?,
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
            None if game.offer_to_answer().is_some() => "Type accept or decline.".into(),
            None => return Ok(()),
        };
        let answers = match game.offer_to_answer() {
            Some(Offer::Draw) => ", or accept or decline the draw",
            Some(_) => ", or accept or decline the takeback",
            None => "",
        };
        let prompt = Some((game.state().room, game.state().turn, format!("{question}{answers}")));
        if self.prompted == prompt {
            return Ok(());
        }
        self.prompted = prompt;
        let Some(seat) = game.awaited() else { return print_line(&question) };
        if game.is_file() {
            print_line(&format!("Moves: {}", list_moves(game.legal_moves(), MOST_MOVES_LISTED)))?;
        }
        if game.is_in_opening() {
            print_line(&self.guide(game))?;
        }
        let time = if game.state().running { Some(game.room.clock_ms(seat)) } else { game.room.first_move_in_ms() };
        let time = time.map(|ms| format!(", {} left", clock_text::countdown(ms))).unwrap_or_default();
        print_line(&format!("{question}{time}{answers}:"))
    }

    /// The choices of the awaited step, or what the chosen one needs next.
    fn guide(&self, game: &Game) -> String {
        if let Some((option, instruction)) = self.draft.option().zip(self.draft.instruction(game)) {
            let undo = if self.draft.can_undo(game) { " Or type undo." } else { "" };
            let (label, meaning) = opening::option(game, option);
            return format!("{label}. {meaning}\n{instruction}{undo}");
        }
        let lines = game.step_options().iter().map(|option| {
            let (label, meaning) = opening::option(game, option);
            let area = option.area.map(|_| format!(" {}", opening::place(game, option.area))).unwrap_or_default();
            format!("\n  {:6} {label}{area}. {meaning}", opening::word(option))
        });
        format!("Type one of these words:{}", lines.collect::<String>())
    }

    /// A script that is not to move accepts with its next line. Any other line declines, and is kept for its turn.
    async fn takeback_from_pipe(&mut self, game: &Game) -> Result<Option<Action>> {
        self.prompt(game)?;
        if let Some(line) = self.input.line().await {
            match typed_command::interpret(&line, Some(game)) {
                Ok(Some(answer @ (Action::Offer(Offer::Takeback) | Action::Decline(Offer::Takeback)))) => {
                    return Ok(Some(answer));
                }
                _ => self.input.put_back(line),
            }
        }
        Ok(Some(Action::Decline(Offer::Takeback)))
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
            sleep(ANSWER_TIMEOUT).await;
            return None;
        }
        let line = timeout(PIPE_TIMEOUT, self.input.line()).await.ok()??;
        typed_command::interpret(&line, Some(game)).ok()?
    }

    fn last_action_in(&self, game: &Game) -> Option<&Action> {
        self.acted.as_ref().filter(|(room, _)| *room == game.state().room).map(|(_, action)| action)
    }
}
