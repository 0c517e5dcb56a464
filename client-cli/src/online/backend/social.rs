//! Answering invitations, blocking or reporting the opponent, and who may chat.

use anyhow::Result;
use boardwire_client::Client;
use boardwire_protocol::api::{ChatAccess, ServerInfo};
use boardwire_protocol::request::InRoom;
use boardwire_protocol::{Player, Request, RoomId, Status};
use tokio::task::{JoinHandle, spawn_blocking};

use super::OnlineBackend;
use crate::api_client::ApiClient;
use crate::online::goal::Goal;
use crate::view::Notification;
use crate::wording;

/// Nothing waits for the answer, since the server also refuses each line that it does not allow.
pub(super) fn look_up_chat(client: &Client) -> Option<JoinHandle<Result<ServerInfo>>> {
    let server = client.server().clone();
    let ask = move || ApiClient::new(server, None).get("server", &[]);
    (!client.welcome().player.bot).then(|| spawn_blocking(ask))
}

impl OnlineBackend {
    pub(super) fn chat_refusal(&self) -> Option<&'static str> {
        match self.chat {
            ChatAccess::Off => Some("this server has no chat"),
            ChatAccess::Accounts if self.client.welcome().player.guest => {
                Some("only accounts may chat on this server; `boardwire register` makes one")
            }
            _ => None,
        }
    }

    pub(super) fn tell_of_invitations(&mut self) {
        let joining = if let Goal::Join(room) = self.goal { Some(room) } else { None };
        let accepted = [joining, self.state().map(|state| state.room)];
        let is_news = |room| !self.told_invitations.contains(&room) && !accepted.contains(&Some(room));
        for invitation in self.client.invitations().iter().filter(|invitation| is_news(invitation.room)) {
            self.notifications
                .push(Notification::Invitation { room: invitation.room, text: wording::invitation(invitation) });
        }
        self.told_invitations = self.client.invitations().iter().map(|invitation| invitation.room).collect();
    }

    /// Accepting gives up the search, the waiting room or the finished game in hand.
    pub(super) fn answer_invitation(&mut self, room: RoomId, accepts: bool) -> Result<()> {
        let is_busy = self.status() == Some(Status::Playing) || matches!(self.goal, Goal::Tournament(_));
        if self.client.invitations().iter().all(|invitation| invitation.room != room) {
            self.notifications.push(Notification::Refusal("that invitation no longer holds".into()));
        } else if !accepts {
            self.client.send(Request::Leave(InRoom::new(room.to_string())))?;
            self.notice("You declined the invitation.");
        } else if is_busy {
            self.notifications.push(Notification::Refusal("finish playing here before you accept".into()));
        } else {
            if self.room.is_none() && matches!(self.goal, Goal::Queue(_)) {
                self.client.send(Request::Unqueue)?;
            }
            self.leave_room()?;
            (self.goal, self.search_ends_at) = (Goal::Join(room), None);
            self.client.send(self.goal.request())?;
        }
        Ok(())
    }

    /// Runs `call` beside the game, whose clock does not wait for it.
    pub(super) fn moderate_opponent(
        &mut self,
        call: impl FnOnce(&ApiClient, &Player) -> Result<String> + Send + 'static,
    ) {
        let Some(opponent) = self.state().and_then(|state| state.players[state.seat?.other()].clone()) else { return };
        let (server, token) = (self.client.server().clone(), self.client.welcome().token.clone());
        self.http_calls.spawn_blocking(move || match call(&ApiClient::new(server, Some(token)), &opponent) {
            Ok(done) => Notification::Notice(done),
            Err(error) => Notification::Refusal(format!("{error:#}")),
        });
    }
}
