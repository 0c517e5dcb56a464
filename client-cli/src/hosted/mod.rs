//! `boardwire bots`: the bots that a server runs for an account.

pub(crate) mod code;
mod entry_check;
mod ladder;
mod logs;
mod losses;
mod push;
mod versions;

use anyhow::{Context, Result, bail};
use boardwire_games::normalize_typed;
use boardwire_protocol::api::{BotTicket, HostedBot, HostedBots, QueueBot};
use boardwire_protocol::printable;
use boardwire_protocol::request::Create;
use ureq::http::Method;

use crate::api_client::ApiClient;
use crate::args::{BotsCommand, Options};
use crate::listing::{Align, lay_out, print_json};
use crate::online::{Goal, Profile};
use crate::plain::print_line;
use crate::runtime::block_on;
use crate::{clock_text, ui};
pub(crate) use entry_check::check_entry;

const HOW_TO_PUSH: &str = "`boardwire bots push FILE --game GAME` uploads one";

pub(crate) fn run(command: BotsCommand, options: &Options) -> Result<()> {
    let client = || ApiClient::logged_in(options, None, false);
    let open = |typed: &str| client().and_then(|client| Ok((find(&client, typed)?, client)));
    match command {
        BotsCommand::Starter { game, file } => code::write_starter(&game, &file),
        BotsCommand::Push(args) => push::run(&client()?, args),
        BotsCommand::List { json } => list(&client()?, json),
        BotsCommand::Pull { which, version, output } => {
            let (bot, client) = open(&which.bot)?;
            let version = version.unwrap_or(newest(&bot));
            code::write(&client.get(&path(&bot, &format!("/versions/{version}")), &[])?, output.as_deref())
        }
        BotsCommand::Try(args) => open(&args.which.bot).and_then(|(bot, client)| logs::trial(client, &bot, &args)),
        BotsCommand::Logs { which, game, json } => {
            let (bot, client) = open(&which.bot)?;
            game.map_or_else(|| logs::games(&client, &bot, json), |game| logs::game(&client, &bot, game.room, json))
        }
        BotsCommand::Play { which, clock, seat } => {
            let (bot, _) = open(&which.bot)?;
            let mut create = Create::new(bot.game);
            (create.clock, create.seat, create.opponent) = (clock, seat, Some(bot.player.id.into()));
            block_on(ui::play_online(&Profile::person(options, None)?, Goal::Create(create), None, options))
        }
        BotsCommand::Queue { which, clock, casual } => {
            let ((bot, client), mut wanted) = (open(&which.bot)?, QueueBot::default());
            (wanted.clock, wanted.rated) = (clock, Some(!casual));
            let bot: HostedBot = client.send(Method::PUT, &path(&bot, "/queue"), &wanted)?;
            let terms = bot.queue.map(|ticket| format!(": {}", describe(ticket))).unwrap_or_default();
            print_line(&format!("{} is in the queue{terms}.", name(&bot)))
        }
        BotsCommand::Unqueue(which) => {
            let (bot, client) = open(&which.bot)?;
            let bot: HostedBot = client.act(Method::DELETE, &path(&bot, "/queue"))?;
            let rest = if bot.rooms.is_empty() { "" } else { " It will play out its game." };
            print_line(&format!("{} is out of the queue.{rest}", name(&bot)))
        }
        BotsCommand::Enter(which) => open(&which.bot).and_then(|(bot, client)| ladder::enter(&client, &bot)),
        BotsCommand::Withdraw(which) => open(&which.bot).and_then(|(bot, client)| ladder::withdraw(&client, &bot)),
        BotsCommand::Ladder { game, json } => ladder::print(game.id, json, options),
        BotsCommand::Versions(args) => {
            open(&args.which.bot).and_then(|(bot, client)| versions::print(&client, &bot, &args))
        }
        BotsCommand::Losses(args) => {
            let (bot, client) = open(&args.which.bot)?;
            args.game.map_or_else(|| losses::list(&client, &bot, &args), |id| losses::show(&client, &bot, id, &args))
        }
        BotsCommand::Remove(which) => {
            let (bot, client) = open(&which.bot)?;
            client.act::<()>(Method::DELETE, &path(&bot, ""))?;
            print_line(&format!("Removed {}. Its finished games stay in the records.", name(&bot)))
        }
    }
}

/// One of the account's bots, by its title, full name or id.
pub(crate) fn find(client: &ApiClient, typed: &str) -> Result<HostedBot> {
    let bots = all(client)?;
    let titles = bots.iter().map(|bot| printable(&bot.title)).collect::<Vec<_>>().join(", ");
    if bots.is_empty() {
        bail!("you have no bots at {}; {HOW_TO_PUSH}", client.server);
    }
    let is_meant = |bot: &HostedBot| {
        [&bot.title, &bot.player.name, &bot.player.id.to_string()].iter().any(|name| is_same_name(name, typed))
    };
    bots.into_iter().find(is_meant).with_context(|| format!("you have no bot {}; yours are {titles}", printable(typed)))
}

pub(crate) fn is_same_name(name: &str, typed: &str) -> bool {
    normalize_typed(name).to_lowercase() == normalize_typed(typed).to_lowercase()
}

fn all(client: &ApiClient) -> Result<Vec<HostedBot>> {
    Ok(client.get::<HostedBots>("bots", &[])?.bots)
}

fn path(bot: &HostedBot, rest: &str) -> String {
    format!("bots/{}{rest}", bot.player.id)
}

fn name(bot: &HostedBot) -> String {
    printable(&bot.player.name)
}

/// A command for the user to copy. It names the bot by its id if a shell could misread the title.
fn command_for(subcommand: &str, bot: &HostedBot) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_.- ".contains(c);
    let named = match &bot.title {
        title if title.starts_with('-') || !title.chars().all(is_plain) => bot.player.id.to_string(),
        title if title.contains(' ') => format!("\"{title}\""),
        title => title.clone(),
    };
    format!("boardwire bots {subcommand} {named}")
}

pub(crate) fn newest(bot: &HostedBot) -> u32 {
    bot.versions.first().map_or(1, |newest| newest.version)
}

fn list(client: &ApiClient, json: bool) -> Result<()> {
    let bots = all(client)?;
    if json {
        return print_json(&HostedBots::new(bots));
    } else if bots.is_empty() {
        return print_line(&format!("You have no bots yet. {HOW_TO_PUSH}."));
    }
    let row = |bot: &HostedBot| {
        let playing = bot.rooms.iter().map(|room| format!("playing {room}"));
        let queued = bot.queue.map(|ticket| format!("queued: {}", describe(ticket)));
        let doing: Vec<_> = playing.chain(queued).chain(bot.ladder.then(|| "on the ladder".into())).collect();
        [
            bot.title.clone(),
            bot.game.clone(),
            bot.versions.first().map_or("", |newest| code::language_name(newest.language)).into(),
            newest(bot).to_string(),
            bot.player.rating.map(|rating| rating.to_string()).unwrap_or_default(),
            if doing.is_empty() { "idle".into() } else { doing.join("; ") },
        ]
    };
    let (left, right) = (Align::Left, Align::Right);
    let heading =
        [("Title", left), ("Game", left), ("Language", left), ("Version", right), ("Rating", right), ("Now", left)];
    print_line(&lay_out(heading, bots.iter().map(row)))
}

fn describe(ticket: BotTicket) -> String {
    let opponents = match ticket.bot_games_left {
        0 => "against people only".into(),
        games => format!("up to {games} more against bots"),
    };
    format!("{}, {}, {opponents}", clock_text::describe(ticket.clock), if ticket.rated { "rated" } else { "casual" })
}
