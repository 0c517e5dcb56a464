//! `boardwire bot`: a level, a file or a program at the controls of an ordinary client.

mod player_runner;

use std::future::pending;
use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use boardwire_client::ServerAddress;
use boardwire_games::{GameKind, Seat};
use boardwire_protocol::{Offer, RoomId, printable};
use tokio::task::spawn_blocking;

use crate::api_client::ApiClient;
use crate::args::{BotArgs, Options, Setup};
use crate::game_loop::{self, Action, Controls};
use crate::online::{self, Goal, Profile};
use crate::plain::{print_line, warn};
use crate::player::PlayerSpec;
use crate::stop::Stop;
use crate::tournament::attend;
use crate::view::{Game, Notification, View};
use crate::{catalogue, wording};
use player_runner::PlayerRunner;

const REMATCH_TIMEOUT: Duration = Duration::from_secs(60);
/// A program that fails every time would otherwise spoil one opponent's game after another.
const MOST_FAILURES_IN_A_ROW: u32 = 3;

pub(crate) async fn run(args: BotArgs, options: &Options) -> Result<()> {
    Stop::unless_signalled(play(args, options)).await
}

async fn play(args: BotArgs, options: &Options) -> Result<()> {
    let rules = args.game.load()?;
    let setup = Setup { opening_rule: args.opening_rule, ..Setup::new(args.game.clone(), args.clock) };
    let player_spec = args.player_spec(rules)?;
    setup.check()?;
    player_spec.check_plays(args.game.id, rules)?;
    player_spec.check_loads().await?;
    let name = match &player_spec {
        PlayerSpec::Level(level) => format!("Bot ({level})"),
        _ => "Bot (program)".into(),
    };
    let (goal, attendance) = match (&args.room, &args.tournament) {
        (Some(invite), _) => (Goal::Join(invite.room), None),
        (None, Some(link)) => {
            let attendance = attend(ApiClient::logged_in(options, Some(link), true)?, link.room).await?;
            let game = printable(&attendance.game);
            ensure!(game == args.game.id.as_str(), "that tournament's game is {game}, not {}", args.game);
            (Goal::Tournament(link.room), Some(attendance))
        }
        (None, None) => (Goal::queue(&setup, args.rated), None),
    };
    let profile = Profile::bot(options, args.room.as_ref().or(args.tournament.as_ref()), name.parse()?)?;
    if let Some(file) = rules.filter(|rules| rules.version().is_some()) {
        warn_of_other_version(file, options.server(args.room.as_ref().or(args.tournament.as_ref()))).await?;
    }
    let stays_in_room = args.room.is_some();
    let mut bot = Bot {
        runner: PlayerRunner::new(player_spec, rules, args.move_time)?,
        stays_in_room,
        limit: args.games.map(NonZeroU32::get).or(stays_in_room.then_some(1)),
        played: 0,
        reported: None,
        answered: None,
        last_line: String::new(),
    };
    let backend = online::connect_for(&profile, goal).await?;
    match attendance {
        Some(attendance) => {
            attendance.play(backend, &mut bot).await?.map_or(Ok(()), |final_message| print_line(&final_message))?
        }
        None => game_loop::run(backend, &mut bot).await?,
    }
    match bot.runner.failures_in_a_row() {
        0 => Ok(()),
        1 => bail!("the bot failed in its last game"),
        games => bail!("the bot failed in its last {games} games"),
    }
}

async fn warn_of_other_version(file: GameKind, server: ServerAddress) -> Result<()> {
    let offered = spawn_blocking(move || catalogue::try_find(&server, file.id())).await?;
    if offered.is_some_and(|offered| offered.version.as_deref() != file.version()) {
        warn(&format!("the server has another version of {file}.js, so a level may play by the wrong rules"));
    }
    Ok(())
}

struct Bot {
    runner: PlayerRunner,
    /// Whether further games are rematches, and not from the queue.
    stays_in_room: bool,
    limit: Option<u32>,
    played: u32,
    /// The last room whose result was printed.
    reported: Option<RoomId>,
    /// The last offer made or declined, with its room and turn, so that it is not repeated while in flight.
    answered: Option<(RoomId, u32, Offer)>,
    last_line: String,
}

impl Controls for Bot {
    fn show(&mut self, view: &View, notifications: Vec<Notification>) -> Result<()> {
        for notification in notifications {
            match notification {
                Notification::Notice(text) | Notification::NamingCells { top: text, .. } => print_line(&text)?,
                Notification::Refusal(cause) => print_line(&format!("The server refused: {cause}"))?,
                Notification::Chat { .. } | Notification::ChatRefused { .. } | Notification::Invitation { .. } => {}
            }
        }
        let line = match view {
            View::Waiting(why) => why.clone(),
            View::Game(game) if game.is_finished() => {
                self.played += u32::from(self.reported.replace(game.state().room) != Some(game.state().room));
                format!("Game {} ({}): {}", self.played, game.state().room, outcome(game))
            }
            View::Game(game) if game.is_playing() => format!("Playing {}: {}.", pairing(game), wording::title(game)),
            View::Game(game) => wording::status(game),
        };
        if line != self.last_line {
            print_line(&line)?;
            self.last_line = line;
        }
        Ok(())
    }

    async fn next_action(&mut self, view: &View) -> Result<Option<Action>> {
        let Some(game) = view.game() else { return pending().await };
        if game.is_finished() {
            return self.after_game(game).await;
        }
        if let Some(offer) = [Offer::Draw, Offer::Takeback].into_iter().find(|&offer| game.opponent_offers(offer))
            && self.is_first_answer(game, offer)
        {
            return Ok(Some(Action::Decline(offer)));
        }
        Ok(Some(self.runner.act(game).await))
    }
}

impl Bot {
    async fn after_game(&mut self, game: &Game) -> Result<Option<Action>> {
        self.runner.finish(game).await;
        if game.awaits_next_game() {
            return pending().await;
        }
        let is_broken = self.runner.failures_in_a_row() >= MOST_FAILURES_IN_A_ROW;
        if is_broken || self.limit.is_some_and(|limit| self.played >= limit) {
            return Ok(None);
        }
        if !self.stays_in_room {
            return Ok(Some(Action::NextOpponent));
        }
        if !game.rematch_is_off() {
            if self.is_first_answer(game, Offer::Rematch) {
                return Ok(Some(Action::Offer(Offer::Rematch)));
            }
            tokio::time::sleep(REMATCH_TIMEOUT).await;
        }
        bail!("the opponent did not want a rematch after game {}", self.played)
    }

    fn is_first_answer(&mut self, game: &Game, offer: Offer) -> bool {
        let answer = (game.state().room, game.state().turn, offer);
        self.answered.replace(answer) != Some(answer)
    }
}

fn pairing(game: &Game) -> String {
    let describe = |you: Seat| format!("as {} against {}", wording::MARKS[you], wording::name(game, you.other()));
    game.you().map(describe).unwrap_or_default()
}

fn outcome(game: &Game) -> String {
    let winner = game.state().result.as_ref().and_then(|result| result.winner);
    let verdict = winner.map_or("no winner", |winner| if game.mine[winner] { "won" } else { "lost" });
    format!("{verdict} {} on turn {}. {}", pairing(game), game.state().turn, wording::conclusion(game))
}
