//! The commands that are about other players.

use boardwire_client::Invite;
use clap::Subcommand;

pub(super) const PLAYER: &str = "An account's name, or any player's id";

#[derive(Subcommand)]
pub(crate) enum SocialCommand {
    /// List the challenges and other invitations that wait for you
    Invitations {
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Turn an invitation down
    Decline {
        /// The room's code or link
        room: Invite,
    },
    /// Keep a player from challenging you, chatting to you or meeting you in the queue
    Block {
        #[arg(help = PLAYER)]
        player: String,
    },
    /// Lift a block
    Unblock {
        /// A name or an id from `boardwire blocks`
        player: String,
    },
    /// List the players that you have blocked
    Blocks {
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Tell the server's operator about a player
    Report {
        #[arg(help = PLAYER)]
        player: String,
        /// What they did
        #[arg(required = true)]
        reason: Vec<String>,
        /// The room where it happened, whose chat is kept with the report
        #[arg(long)]
        room: Option<Invite>,
    },
}
