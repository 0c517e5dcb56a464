//! Whether a bot that has entered a tournament is the one that its owner means, and keeps to that tournament's limit.

use std::path::Path;

use anyhow::Result;
use boardwire_protocol::api::{BotCode, HostedBot, TryBot};

use super::{code, logs, newest, path};
use crate::api_client::ApiClient;
use crate::files;
use crate::plain::{print_line, warn};

/// A failure is only a warning, since the entry stands and a version saved before the start takes this one's place.
pub(crate) fn check_entry(client: ApiClient, bot: &HostedBot, cpu_ms: u32) -> Result<()> {
    let version = newest(bot);
    let check = || {
        warn_of_unpushed_code(&client, bot)?;
        let mut wanted = TryBot::default();
        wanted.cpu_ms = Some(cpu_ms);
        print_line(&format!("Trying version {version} with the tournament's {cpu_ms} ms of CPU a move…"))?;
        logs::play_trial(client, bot, &wanted)
    };
    match check().map(|trial| trial.log.failure) {
        Ok(None) => print_line("It played a whole game within the limit.")?,
        Ok(Some(failure)) => {
            warn(&format!("version {version} {}. Mend it and push it before the start.", logs::first_line(&failure)));
        }
        Err(error) => warn(&format!("version {version} could not be tried: {error:#}")),
    }
    Ok(())
}

/// `push` names a bot after its file, so a file of that name in this folder is most likely its code.
fn warn_of_unpushed_code(client: &ApiClient, bot: &HostedBot) -> Result<()> {
    let read = |extension| {
        let file = format!("{}.{extension}", bot.title);
        Some((code::read(Path::new(&file)).ok()?, files::name(Path::new(&file))))
    };
    let local = Vec::from_iter(["js", "py", "wasm"].into_iter().filter_map(read));
    let Some((_, file)) = local.first() else { return Ok(()) };
    let version = newest(bot);
    let saved: BotCode = client.get(&path(bot, &format!("/versions/{version}")), &[])?;
    if local.iter().all(|(code, _)| *code != saved) {
        warn(&format!("{file} differs from version {version}; `boardwire bots push` saves it as the one that plays."));
    }
    Ok(())
}
