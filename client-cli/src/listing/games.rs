use anyhow::Result;
use boardwire_protocol::api::{GameInfo, Games};

use super::{Align, lay_out, print_json};
use crate::args::Options;
use crate::plain::print_line;
use crate::{catalogue, clock_text};

pub(crate) fn print(json: bool, options: &Options) -> Result<()> {
    let games = catalogue::list(&options.server(None))?;
    if json {
        return print_json(&Games::new(games));
    }
    let row = |info: &GameInfo| {
        let levels: Vec<_> = info.levels.iter().map(ToString::to_string).collect();
        [info.game.clone(), info.name.clone(), clock_text::describe(info.clock), levels.join(", ")]
    };
    print_line(&lay_out(["Game", "Name", "Clock", "Bots"].map(|title| (title, Align::Left)), games.iter().map(row)))
}
