//! What an account does with its hosted bots: saving, queueing, trying and deleting them.

mod trial;

use std::sync::Arc;

use boardwire_games::GameKind;
use boardwire_protocol::api::{BotChange, BotTicket, HostedBot, Hosting, LanguageInfo, NewBot, QueueBot};
use boardwire_protocol::{Error, ErrorCode, Name, Player};
use boardwire_sandbox::Language;
use tokio::sync::Semaphore;
use uuid::Uuid;

use super::name_key;
use crate::domain::confusables::{Skeletons, looks_like_a_slash};
use crate::domain::hosted_bot::{BOTS_PER_ACCOUNT, CPU_MS, Program, check_suits, wire_language};
use crate::domain::room::check_clock;
use crate::sessions::{Broadcast, Services};
use crate::store::{BotLabel, BotQueue, Store, StoreError, StoredBot};
use crate::support::errors::{limit_reached, one_line, unavailable};
use crate::support::fair_semaphore::FairSemaphore;
use crate::support::time::UnixMs;

const DESCRIPTION_CHARS: usize = 300;
/// Without a limit, two bots left in the queue would keep a core busy for ever.
const BOT_GAMES_PER_QUEUEING: u32 = 20;

pub(crate) struct MyBots {
    services: Arc<Services>,
    /// One trial at a time for each account.
    trials: FairSemaphore,
}

impl MyBots {
    pub(crate) fn new(services: Arc<Services>) -> MyBots {
        MyBots { services, trials: FairSemaphore::new(Semaphore::MAX_PERMITS, 1) }
    }

    pub(crate) async fn hosting(&self, game: Option<GameKind>) -> Hosting {
        let mut languages = Vec::new();
        for &language in Language::ALL {
            let mut info =
                LanguageInfo::new(wire_language(language), language.to_string(), language.max_bytes() as u32);
            info.unavailable = self.services.host.why_unavailable(language).await;
            info.starter = game.and_then(|game| language.starter(game)).map(Into::into);
            languages.push(info);
        }
        Hosting::new(self.services.host.sandbox().is_ok(), BOTS_PER_ACCOUNT, CPU_MS, languages)
    }

    pub(crate) async fn list(&self, owner: Uuid) -> Result<Vec<HostedBot>, Error> {
        let bots = self.services.store.bots_of(owner).await?;
        futures::future::try_join_all(bots.into_iter().map(|bot| self.describe(bot))).await
    }

    pub(crate) async fn get(&self, owner: Uuid, id: Uuid) -> Result<HostedBot, Error> {
        self.describe(self.services.store.own_bot(owner, id).await?).await
    }

    async fn describe(&self, bot: StoredBot) -> Result<HostedBot, Error> {
        let (id, versions) = (bot.player.id, self.services.store.versions(bot.player.id).await?);
        let mut view = HostedBot::new(bot.player, bot.game.to_string(), bot.title, bot.description, versions);
        view.queue = bot.queue.map(|queue| BotTicket::new(queue.clock, queue.rated, bot.bot_games_left));
        view.ladder = bot.is_on_ladder;
        view.rooms = self.services.rooms_of(id).await?;
        Ok(view)
    }

    /// Checking the code is slow, so `still_allowed` is awaited afterwards, in case the owner was banned or logged out.
    pub(crate) async fn create(
        &self,
        owner: &Player,
        new: NewBot,
        still_allowed: impl Future<Output = Result<(), Error>>,
    ) -> Result<HostedBot, Error> {
        let game = self.services.games.named(&new.game)?.game_id();
        let label = label(owner, &new.title, &new.description.unwrap_or_default())?;
        let (id, program, store) =
            (Uuid::new_v4(), Program::decode(new.language, new.code).await?, &self.services.store);
        self.check_unlike_others(owner.id, id, &label).await?;
        self.services.host.check(owner.id, &program).await?;
        still_allowed.await?;
        if store.add_bot(id, owner.id, game, &label, program, UnixMs::now()).await? {
            self.get(owner.id, id).await
        } else if store.bots_of(owner.id).await?.len() >= BOTS_PER_ACCOUNT as usize {
            Err(limit_reached(format!("an account may have {BOTS_PER_ACCOUNT} bots; delete one first")))
        } else {
            Err(taken(&label))
        }
    }

    pub(crate) async fn change(&self, owner: &Player, id: Uuid, change: BotChange) -> Result<HostedBot, Error> {
        let bot = self.services.store.own_bot(owner.id, id).await?;
        let label = label(owner, &change.title.unwrap_or(bot.title), &change.description.unwrap_or(bot.description))?;
        if label.name != bot.player.name {
            self.check_unlike_others(owner.id, id, &label).await?;
        }
        let (services, taken) = (self.services.clone(), taken(&label));
        self.write(id, async move { services.store.relabel_bot(id, &label).await })
            .await?
            .then_some(())
            .ok_or(taken)?;
        self.get(owner.id, id).await
    }

    pub(crate) async fn add_version(
        &self,
        owner: Uuid,
        id: Uuid,
        program: Program,
        still_allowed: impl Future<Output = Result<(), Error>>,
    ) -> Result<HostedBot, Error> {
        let (services, newest) = (self.services.clone(), self.services.store.own_bot(owner, id).await?.player.version);
        if services.store.program(id, newest.unwrap_or_default()).await?.as_ref() != Some(&program) {
            services.host.check(owner, &program).await?;
            still_allowed.await?;
            self.write(id, async move { services.store.add_version(id, program, UnixMs::now()).await }).await?;
        }
        self.get(owner, id).await
    }

    /// `None` takes it out of the queue.
    pub(crate) async fn queue(&self, owner: Uuid, id: Uuid, request: Option<QueueBot>) -> Result<HostedBot, Error> {
        let (services, bot) = (self.services.clone(), self.services.store.own_bot(owner, id).await?);
        let mut queue = None;
        if let Some(request) = request {
            let clock = check_clock(services.games.current(bot.game)?, request.clock)?;
            check_suits(bot.game, bot.game, clock)?;
            services.host.require(bot.language).await?;
            queue = Some(BotQueue { clock, rated: request.rated.unwrap_or(true) });
        }
        self.write(id, async move { services.store.set_bot_queue(id, queue, BOT_GAMES_PER_QUEUEING).await }).await?;
        self.get(owner, id).await
    }

    pub(crate) async fn delete(&self, owner: Uuid, id: Uuid) -> Result<(), Error> {
        let services = self.services.clone();
        services.store.own_bot(owner, id).await?;
        self.write(id, async move {
            services.store.delete_bot(id).await.map(|()| services.coordinator.broadcast(Broadcast::BotDeleted(id)))
        })
        .await
    }

    /// A bot's name begins with its owner's, so it can resemble only the same owner's bots and account names.
    async fn check_unlike_others(&self, owner: Uuid, id: Uuid, label: &BotLabel) -> Result<(), Error> {
        let (store, skeletons) = (&self.services.store, Skeletons::of(&label.name));
        let resembles = |bot: &StoredBot| bot.player.id != id && Skeletons::of(&bot.player.name).resemble(&skeletons);
        let is_taken =
            store.bots_of(owner).await?.iter().any(resembles) || store.look_alike(&label.name).await?.is_some();
        if is_taken { Err(taken(label)) } else { Ok(()) }
    }

    /// Runs `write` and tells the coordinator. It is spawned, so that a cancelled request cannot stop it between the
    /// two.
    async fn write<T: Send + 'static>(
        &self,
        bot: Uuid,
        write: impl Future<Output = Result<T, StoreError>> + Send + 'static,
    ) -> Result<T, Error> {
        let services = self.services.clone();
        let writing = tokio::spawn(async move {
            let written = write.await?;
            services.coordinator.note_bot_changed(bot).await.map(|()| written)
        });
        writing.await.map_err(|_| unavailable())?
    }
}

/// Follows a change of the owner's name, and returns whether any bot was renamed. One whose new name is taken keeps its own.
pub(super) async fn rename_after_owner(store: &Store, owner: &Player) -> Result<bool, Error> {
    let mut has_renamed = false;
    for bot in store.bots_of(owner.id).await? {
        let label = label(owner, &bot.title, &bot.description)?;
        has_renamed |= label.name != bot.player.name && store.relabel_bot(bot.player.id, &label).await?;
    }
    Ok(has_renamed)
}

/// A bot is named `OWNER/TITLE`. The title may have no slash, so that it cannot fake another owner.
fn label(owner: &Player, title: &str, description: &str) -> Result<BotLabel, Error> {
    let bad_title = |why: String| Error::new(ErrorCode::BadName, format!("title: {why}"));
    let title = String::from(title.parse::<Name>().map_err(|bad| bad_title(bad.to_string()))?);
    if name_key(&title).contains(looks_like_a_slash) {
        return Err(bad_title("it cannot contain a slash".into()));
    }
    let (name, description) =
        (format!("{}/{title}", owner.name), one_line("description", description, DESCRIPTION_CHARS)?);
    Ok(BotLabel { name_key: name_key(&name), name, title, description })
}

fn taken(label: &BotLabel) -> Error {
    Error::new(ErrorCode::NameTaken, format!("the name {} is taken, or one that looks like it", label.name))
}
