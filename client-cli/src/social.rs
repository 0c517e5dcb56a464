//! Invitations, blocks and reports from the command line.

use anyhow::{Context, Result, anyhow, bail};
use boardwire_client::{Error, Invite};
use boardwire_protocol::api::{self, Players};
use boardwire_protocol::message::Invitation;
use boardwire_protocol::{ErrorCode, Player, printable};

use crate::api::path_segment;
use crate::api_client::ApiClient;
use crate::args::{Options, SocialCommand};
use crate::errors::{GET_AN_ACCOUNT, explain};
use crate::listing::{Align, lay_out, print_json};
use crate::online::{Profile, invitations, moderation};
use crate::plain::print_line;
use crate::runtime::block_on;
use crate::wording::{self, label};

pub(crate) fn run(command: SocialCommand, options: &Options) -> Result<()> {
    match command {
        SocialCommand::Invitations { json } => {
            let invitations = block_on(invitations::list(&Profile::person(options, None)?))?;
            if json { print_json(&invitations) } else { print_invitations(&invitations.invitations) }
        }
        SocialCommand::Decline { room } => {
            block_on(invitations::decline(&Profile::person(options, Some(&room))?, room.room))?;
            print_line("Declined.")
        }
        SocialCommand::Block { player } => {
            let client = connect(options, None)?;
            print_line(&moderation::block(&client, &find(&client, &player)?)?)
        }
        SocialCommand::Unblock { player } => {
            let client = connect(options, None)?;
            print_line(&moderation::unblock(&client, &find_blocked(&client, &player)?)?)
        }
        SocialCommand::Blocks { json } => {
            let blocked: Players = connect(options, None)?.get("blocks", &[])?;
            if json { print_json(&blocked) } else { print_blocks(&blocked.players) }
        }
        SocialCommand::Report { player, reason, room } => {
            let client = connect(options, room.as_ref())?;
            let room = room.map(|invite| invite.room);
            print_line(&moderation::report(&client, &find(&client, &player)?, room, reason.join(" "))?)
        }
    }
}

/// As the account, or else as the guest who has played from this machine.
fn connect(options: &Options, link: Option<&Invite>) -> Result<ApiClient> {
    let (server, token) = (options.server(link), Profile::person(options, link)?.known_token());
    let token = token.with_context(|| {
        format!("this needs an account at {server}, or a guest who has played there and is not playing now; {GET_AN_ACCOUNT}")
    })?;
    Ok(ApiClient::new(server, Some(token)))
}

fn find(client: &ApiClient, typed: &str) -> Result<Player> {
    match client.api.get::<api::Profile>(&format!("players/{}", path_segment(typed.trim())), &[]) {
        Ok(profile) => Ok(profile.player),
        Err(Error::Refused(refusal)) if refusal.code == ErrorCode::NotFound => Err(anyhow!(
            "no account is named {}. For a guest give the id, which `boardwire records --player NAME` finds",
            printable(typed)
        )),
        Err(error) => Err(explain(&client.server, error)),
    }
}

fn find_blocked(client: &ApiClient, typed: &str) -> Result<Player> {
    let (mut blocked, wanted) = (client.get::<Players>("blocks", &[])?.players, typed.trim().to_lowercase());
    blocked.retain(|player| player.id.to_string() == wanted || player.name.to_lowercase() == wanted);
    match blocked.as_slice() {
        [only] => Ok(only.clone()),
        [] => bail!("you have not blocked {}; `boardwire blocks` lists those you have", printable(typed)),
        _ => bail!("you have blocked several players of that name; give an id from `boardwire blocks`"),
    }
}

fn print_invitations(invitations: &[Invitation]) -> Result<()> {
    if invitations.is_empty() {
        return print_line("You have no invitations.");
    }
    let row = |Invitation { room, opponent, game, opening_rule, clock, rated, .. }: &Invitation| {
        [room.to_string(), label(opponent), wording::terms(game, *opening_rule, *clock, *rated)]
    };
    print_line(&lay_out(["Room", "Opponent", "Game"].map(|title| (title, Align::Left)), invitations.iter().map(row)))?;
    print_line("To answer one, run `boardwire join ROOM` or `boardwire decline ROOM`.")
}

fn print_blocks(players: &[Player]) -> Result<()> {
    if players.is_empty() {
        return print_line("You have blocked no one.");
    }
    let rows = players.iter().map(|player| [player.id.to_string(), label(player)]);
    print_line(&lay_out([("Id", Align::Left), ("Player", Align::Left)], rows))
}
