//! The questions that lead to a command when none was typed.

mod lobby;
mod terms;

use anyhow::Result;

use crate::args::{Command, Options};
use crate::dialog::Dialog;
use terms::{local_game, online_game};

#[derive(Clone, Copy)]
enum MenuItem {
    Queue,
    Computer,
    Host,
    Join,
    Watch,
    Keyboard,
    Lobby,
    Challenge,
    Invitations,
    Quit,
}

const MENU_ITEMS: [(MenuItem, (&str, &str)); 10] = [
    (MenuItem::Queue, ("Play online", "Meet whoever wants the same game.")),
    (MenuItem::Computer, ("Play the computer", "Needs no server.")),
    (MenuItem::Host, ("Invite a friend", "Get a code and a link to send.")),
    (MenuItem::Join, ("Join a friend", "Use their code or link.")),
    (MenuItem::Watch, ("Watch a game", "Use its code or link.")),
    (MenuItem::Keyboard, ("Two players here", "Share this keyboard.")),
    (MenuItem::Lobby, ("See who is waiting", "Open rooms and queues.")),
    (MenuItem::Challenge, ("Challenge a player", "Invite someone by name.")),
    (MenuItem::Invitations, ("Your invitations", "Accept or decline a challenge.")),
    (MenuItem::Quit, ("Quit", "")),
];
/// Scripts know Quit as the seventh item.
const QUIT_IN_SCRIPTS: usize = 6;

/// `None` to quit.
pub(crate) async fn choose(dialog: &mut impl Dialog, options: &mut Options) -> Result<Option<Command>> {
    let is_logged_in = matches!(options.token(&options.server(None), false), Ok(Some(_)));
    let mut items = MENU_ITEMS;
    if dialog.is_scripted() {
        items[QUIT_IN_SCRIPTS..].rotate_right(1);
    }
    while let Some(index) = dialog.choose("What would you like to do?", &items.map(|(_, text)| text)).await? {
        let command = match items[index].0 {
            MenuItem::Queue => queue(dialog, options, is_logged_in).await?,
            MenuItem::Lobby => lobby::choose_opponent(dialog, options).await?,
            MenuItem::Challenge => challenge(dialog, options, is_logged_in).await?,
            MenuItem::Invitations => lobby::answer_invitation(dialog, options).await?,
            MenuItem::Computer => local_game(dialog, options, true).await?,
            MenuItem::Host => {
                online_game(dialog, options, is_logged_in).await?.map(|(setup, rated)| Command::Host { setup, rated })
            }
            MenuItem::Join => dialog.ask("The room's code or link", "").await?.map(|room| Command::Join { room }),
            MenuItem::Watch => dialog.ask("The room's code or link", "").await?.map(|room| Command::Watch { room }),
            MenuItem::Keyboard => local_game(dialog, options, false).await?,
            MenuItem::Quit => break,
        };
        let Some(command) = command else { continue };
        let needs_name = !is_logged_in && !matches!(command, Command::Local { .. });
        if needs_name && options.name.is_none() {
            options.name = dialog.ask("Your name", options.name_or_default().as_str()).await?;
        }
        if !needs_name || options.name.is_some() {
            return Ok(Some(command));
        }
    }
    Ok(None)
}

async fn queue(dialog: &mut impl Dialog, options: &Options, may_be_rated: bool) -> Result<Option<Command>> {
    let Some((setup, rated)) = online_game(dialog, options, may_be_rated).await? else { return Ok(None) };
    let kinds = [("Anyone", "A person or a bot."), ("People only", "It may take longer.")];
    let kind = if dialog.is_scripted() { Some(0) } else { dialog.choose("Against whom?", &kinds).await? };
    Ok(kind.map(|index| Command::Play { setup, bot: None, rated, people_only: index == 1 }))
}

async fn challenge(dialog: &mut impl Dialog, options: &Options, may_be_rated: bool) -> Result<Option<Command>> {
    let player = dialog.ask_text("The name of their account", "").await?;
    let Some(player) = player.filter(|name| !name.trim().is_empty()) else { return Ok(None) };
    Ok(online_game(dialog, options, may_be_rated).await?.map(|(setup, rated)| Command::Challenge {
        player,
        setup,
        rated,
    }))
}
