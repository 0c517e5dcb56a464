//! Checks each message against what is stored at the moment that it is sent.

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::{Direction, Outcome, Seat};
use boardwire_protocol::request::{MakeMove, TakeStep};
use boardwire_protocol::{ErrorCode, Message, RatingChange, Request, RoomId, State, Status};

use super::secrets::{Reader, check_keeps_secrets, is_told_truly};
use super::tickets::Fate;
use super::view::View;
use super::{Asked, Audit, Client};
use crate::simulation::coverage::Situation;

impl Audit {
    pub(crate) fn receive(&mut self, tab: usize, text: &str) {
        // What is sent to a closed connection reaches no one.
        let Some(mut client) = self.clients.remove(&tab) else { return };
        self.log(|| format!("tab {tab} < {text}"));
        let checked = self.check_message(&mut client, text).with_context(|| format!("tab {tab} is told {text}"));
        self.note_fault(checked);
        self.clients.insert(tab, client);
    }

    fn check_message(&mut self, client: &mut Client, text: &str) -> Result<()> {
        let (re, message) = Message::decode(text)?;
        let reader = message.room().and_then(|room| self.archive.0.get(&room)).map(|stored| Reader {
            seat: stored.seat_of(client.player),
            has_started: stored.has_started(),
            is_over: stored.outcome.is_some(),
        });
        check_keeps_secrets(text, reader.unwrap_or_default())?;
        if let Some(id) = re {
            let asked = client.unanswered.remove(&id).context("no such request awaits an answer")?;
            self.check_answer(client, asked, &message)?;
        }
        match (message.room(), message) {
            (_, Message::Welcome(welcome)) => {
                ensure!(self.archive.rooms_of(client.player).all(|it| welcome.rooms.contains(&it)), "a room is lost");
                Ok(())
            }
            (_, Message::State(state)) => self.check_state(client, *state),
            (Some(room), event) => self.check_event(client, room, &event, text),
            (None, _) => Ok(()),
        }
    }

    fn check_answer(&mut self, client: &mut Client, asked: Asked, answer: &Message) -> Result<()> {
        match (asked.request, answer) {
            (Request::Unqueue, Message::Error(error)) if error.code == ErrorCode::AlreadyPlaying => {
                let plays = client.views.values().any(|view| view.seat.is_some() && view.status == Status::Playing);
                ensure!(plays, "the game's state should come first");
                self.coverage.note(Situation::UnqueueTooLate);
            }
            (Request::Move(sent), Message::Error(error)) if error.code == ErrorCode::WrongTurn => {
                let stored = self.archive.room(asked.room.context("no room")?)?;
                let is_due_again = sent.turn == u64::from(stored.position.turn()) && stored.takebacks.has_undone(&sent);
                self.coverage.note_if(is_due_again, Situation::UndoneMoveRefused);
                self.coverage.note(Situation::Refusal(error.code));
            }
            (_, Message::Error(error)) => self.coverage.note(Situation::Refusal(error.code)),
            (Request::Queue(_), Message::Queued(_)) => self.tickets.issue(client.player, client.is_bot),
            (Request::Unqueue, Message::Ok) => match asked.ticket.map(|ticket| self.tickets.withdraw(ticket)) {
                Some(Fate::LedTo(room)) => {
                    let is_over = self.archive.0.get(&room).is_some_and(|stored| stored.outcome.is_some());
                    ensure!(is_over, "the unqueue is confirmed, but its ticket leads to {room}");
                }
                fate => self.coverage.note_if(fate == Some(Fate::Open), Situation::TicketWithdrawn),
            },
            (Request::Move(sent), Message::Ok) => self.check_accepted(client, asked.room.context("no room")?, &sent)?,
            (Request::Step(sent), Message::Ok) => self.check_step(client, asked.room.context("no room")?, &sent)?,
            (Request::Leave(_), Message::Ok) => client.views.retain(|&room, _| Some(room) != asked.room),
            (Request::Create(_) | Request::Join(_) | Request::Watch(_), Message::State(_)) => {}
            (Request::Resign(_) | Request::Offer(_) | Request::Decline(_) | Request::Chat(_), Message::Ok) => {}
            (request, _) => bail!("that is no answer to {request:?}"),
        }
        Ok(())
    }

    fn check_accepted(&mut self, client: &Client, room: RoomId, sent: &MakeMove) -> Result<()> {
        let copies = self.moves_sent(client.player, room).filter(|&it| it == (sent.turn, sent.chosen)).count();
        self.coverage.note_if(copies > 1, Situation::RepeatedMove);
        let stored = self.archive.room(room)?;
        let seat = stored.seats.iter().position(|&it| it == Some(client.player)).context("a spectator has moved")?;
        let is_kept = match stored.position.history().get(sent.turn as usize) {
            // In real time a move that has just missed its tick counts for the next.
            Some(turn) => turn[seat] == Some(sent.chosen) || stored.is_real_time,
            None => {
                let awaits_both = Seat::BOTH.into_iter().all(|seat| stored.position.awaits(seat));
                let has_failed = stored.record.as_ref().is_some_and(|record| record.fault.is_some());
                (awaits_both || has_failed) && sent.turn == u64::from(stored.position.turn())
            }
        };
        ensure!(is_kept, "{sent:?} is accepted but not stored");
        Ok(())
    }

    fn check_step(&mut self, client: &Client, room: RoomId, sent: &TakeStep) -> Result<()> {
        let copies = self.steps_sent(client.player, room).iter().filter(|&it| it == sent).count();
        self.coverage.note_if(copies > 1, Situation::RepeatedStep);
        let stored = self.archive.room(room)?;
        let kept = stored.position.opening_steps().get(sent.step as usize).context("an accepted step is not stored")?;
        ensure!(stored.seats[kept.seat] == Some(client.player), "{sent:?} is stored as the other player's");
        ensure!((sent.choice, sent.cells.as_ref()) == (Some(kept.choice), Some(&kept.cells)), "{kept:?} is stored");
        Ok(())
    }

    fn check_state(&mut self, client: &mut Client, state: State) -> Result<()> {
        if let Some(pending) = state.pending {
            let mut sent = self.moves_sent(client.player, state.room);
            let is_own = sent.any(|(turn, chosen)| chosen == pending && turn + 1 >= u64::from(state.turn));
            ensure!(is_own && state.seat.is_some(), "someone else's secret move is shown");
        }
        self.coverage.note_if(state.pending.is_some(), Situation::OwnSecretShown);
        let stored = self.archive.room(state.room)?;
        let own_seat = stored.seat_of(client.player);
        ensure!(state.seat.is_none() || state.seat == own_seat, "that is someone else's view");
        let steps = state.opening_steps.as_deref().unwrap_or_default();
        ensure!(steps == stored.position.opening_steps(), "the steps that are told are not those stored");
        let is_true = state.history.iter().enumerate().all(|(turn, told)| {
            let is_true = |kept| told == kept || (state.result.is_none() && is_told_truly(told, kept, state.seat));
            stored.position.history().get(turn).is_some_and(is_true)
        });
        ensure!(is_true, "a turn is told that is not stored");
        ensure!(state.turn as usize == state.history.len(), "the turn and the history disagree");
        ensure!(state.takebacks.unwrap_or(0) == stored.takebacks.count, "the takebacks are miscounted");
        ensure!(state.turn >= stored.turns_told, "an announced turn is lost");
        ensure!(state.result.is_some() || !stored.outcome_is_told, "an announced result is lost");
        let is_current = state.turn == stored.position.turn();
        ensure!(!is_current || state.board == stored.position.board(), "the board shows more or less than the turns");
        let shows_the_game = is_current && state.status != Status::Waiting && stored.has_started();
        ensure!(
            !shows_the_game || state.view.as_ref() == stored.position.view(state.seat),
            "the view is not the seed's"
        );
        stored.turns_told = state.turn;
        if let Some(result) = &state.result {
            self.check_result(client, state.room, (state.turn, result, state.ratings))?;
        }
        client.views.insert(state.room, View::new(state));
        Ok(())
    }

    fn check_event(&mut self, client: &mut Client, room: RoomId, event: &Message, text: &str) -> Result<()> {
        let view = client.views.get_mut(&room).context("an event comes before any state")?;
        view.follow(event)?;
        let (stored, turn) = (self.archive.room(room)?, view.turn);
        match event {
            Message::Moved(moved) => {
                let kept = stored.position.history().get(moved.turn as usize);
                let is_true = kept.is_some_and(|kept| is_told_truly(&moved.moves, kept, view.seat));
                ensure!(is_true, "a turn is told that is not stored");
                ensure!(moved.view.as_ref() == stored.position.view(view.seat), "the view is not the seed's");
                stored.turns_told = turn;
                self.coverage.note_if(kept != Some(&moved.moves), Situation::MoveKeptSecret);
                self.coverage.note_if(view.seat.is_none(), Situation::TurnSeenBySpectator);
            }
            Message::Committed(_) => {
                let names = |way| text.contains(&format!("\"{way}\""));
                ensure!(!Direction::ALL.into_iter().any(names), "a secret move is shown");
            }
            Message::Ended(ended) => self.check_result(client, room, (turn, &ended.result, ended.ratings))?,
            Message::Rematched(news) => {
                let next_room = stored.record.as_ref().and_then(|record| record.next_room);
                ensure!(next_room == Some(news.next_room), "a rematch is told that is not stored");
            }
            _ => {}
        }
        Ok(())
    }

    fn check_result(&mut self, client: &mut Client, room: RoomId, told: Ending) -> Result<()> {
        let stored = self.archive.room(room)?;
        let outcome = stored.outcome.as_ref().context("a result is told that is not stored")?;
        let kept = (stored.position.turn(), outcome, stored.record.as_ref().and_then(|record| record.ratings));
        ensure!(told == kept, "the record says {kept:?}");
        stored.outcome_is_told = true;
        client.results_owed.remove(&room);
        Ok(())
    }
}

/// The number of turns, the outcome and the ratings.
type Ending<'a> = (u32, &'a Outcome, Option<[RatingChange; 2]>);
