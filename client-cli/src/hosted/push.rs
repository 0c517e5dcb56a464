//! `boardwire bots push`.

use anyhow::{Context, Error, Result, anyhow, ensure};
use boardwire_protocol::api::{BotChange, HostedBot, NewBot};
use boardwire_protocol::{ErrorCode, printable};
use ureq::http::Method;

use super::{all, code, is_same_name, ladder, name, newest, path};
use crate::api_client::ApiClient;
use crate::args::PushArgs;
use crate::files;
use crate::plain::print_line;

pub(super) fn run(client: &ApiClient, args: PushArgs) -> Result<()> {
    let code = code::read(&args.file)?;
    let title = args.title.unwrap_or_else(|| args.file.file_stem().unwrap_or_default().to_string_lossy().into());
    let locate = |error| locate(error, &files::name(&args.file));
    let Some(old) = all(client)?.into_iter().find(|bot| is_same_name(&bot.title, &title)) else {
        let game = args.game.with_context(|| format!("{} is a new bot, so give its --game", printable(&title)))?;
        let mut new = NewBot::new(game.to_string(), title, code.language, code.code);
        new.description = args.description;
        let bot: HostedBot = client.send(Method::POST, "bots", &new).map_err(locate)?;
        return print_line(&format!(
            "Created {} for {game}. `boardwire bots try` plays it against a level.",
            name(&bot)
        ));
    };
    ensure!(
        args.game.is_none_or(|game| game.id.as_str() == old.game),
        "{} plays {}; give another --title to make a new bot",
        name(&old),
        printable(&old.game)
    );
    let bot: HostedBot = client.send(Method::POST, &path(&old, "/versions"), &code).map_err(locate)?;
    let (name, version) = (name(&bot), newest(&bot));
    print_line(&if version == newest(&old) {
        format!("{name} already has this code, as version {version}.")
    } else if bot.ladder {
        format!("Saved version {version} of {name}. {}", ladder::placement(client, &bot))
    } else {
        format!("Saved version {version} of {name}.")
    })?;
    if args.description.is_some() {
        let mut change = BotChange::default();
        change.description = args.description;
        client.send::<HostedBot>(Method::PATCH, &path(&bot, ""), &change).context("the description was not changed")?;
    }
    Ok(())
}

/// Names the file that does not load. The server's message has the line, and what the bot printed.
fn locate(error: Error, file: &str) -> Error {
    match error.downcast_ref() {
        Some(boardwire_client::Error::Refused(refusal)) if refusal.code == ErrorCode::BadCode => {
            let lines = Vec::from_iter(refusal.message.lines().map(printable));
            anyhow!("{file} was not saved: {}", lines.join("\n"))
        }
        _ => error,
    }
}
