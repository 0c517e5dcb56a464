use boardwire_protocol::Name;
use clap::{Args, Subcommand};

#[derive(Subcommand)]
pub(crate) enum AccountCommand {
    /// Make an account, which keeps your games as a guest, and log in. The password is asked for, or read from a pipe
    Register {
        /// The account's name [default: --name, or asked for]
        #[arg(value_name = "NAME")]
        account: Option<Name>,
        /// Make a bot's account, and print its API token
        #[arg(long)]
        bot: bool,
        /// The registration code, on a server that wants one [default: asked for]
        #[arg(long, allow_hyphen_values = true)]
        code: Option<String>,
    },
    /// Log in, and stay logged in to this server. The password is asked for, or read from a pipe
    Login {
        /// The account's name [default: --name, or asked for]
        #[arg(value_name = "NAME")]
        account: Option<Name>,
    },
    /// Revoke the token and forget it
    Logout {
        #[command(flatten)]
        which: WhichLogin,
        /// Revoke every token of the account
        #[arg(long)]
        everywhere: bool,
    },
    /// Change your password, and end your other logins
    Passwd(WhichLogin),
    /// Delete your account. Its games stay, made anonymous
    DeleteAccount(WhichLogin),
}

#[derive(Args)]
pub(crate) struct WhichLogin {
    /// Act on the bot's saved login instead of your own
    #[arg(long)]
    pub bot: bool,
}
