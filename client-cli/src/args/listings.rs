use clap::{Args, value_parser};

use super::{GameChoice, game_list};

#[derive(Args)]
pub(crate) struct RankingsArgs {
    #[arg(help = format!("{} [default: all]", game_list()))]
    pub game: Option<GameChoice>,
    /// Which page of the ranking
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    pub page: u32,
    #[command(flatten)]
    pub listing: Listing,
}

#[derive(Args)]
pub(crate) struct RecordsArgs {
    /// Only this game
    #[arg(long)]
    pub game: Option<GameChoice>,
    /// Only the games of this account, by name, or of any player, by id
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Only your own games
    #[arg(long, conflicts_with = "player")]
    pub mine: bool,
    /// Carry on from where an earlier page ended
    #[arg(long, value_name = "CURSOR")]
    pub before: Option<String>,
    #[command(flatten)]
    pub listing: Listing,
}

#[derive(Args)]
pub(crate) struct Listing {
    /// Rows to a page, up to 200
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=200))]
    pub limit: u32,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
}
