//! `boardwire bots losses`: the games that a bot lost on its ladder.

use anyhow::{Context, Result};
use boardwire_games::Seat;
use boardwire_protocol::api::{HostedBot, LadderGame, LadderGames, LadderReplay};

use super::logs::{Played, print_log};
use super::{name, versions};
use crate::api_client::ApiClient;
use crate::args::LossesArgs;
use crate::listing::{Align, label, lay_out, local_time, print_json};
use crate::plain::print_line;
use crate::wording::{self, MARKS};

pub(super) fn list(client: &ApiClient, bot: &HostedBot, args: &LossesArgs) -> Result<()> {
    let found = versions::fetch(client, bot)?;
    let entry = &versions::choose(bot, &found, args.version)?.entry;
    let version = versions::number(entry).to_string();
    let path = format!("ladders/{}/bots/{}/games", bot.game, bot.player.id);
    let lost: LadderGames = client.get(&path, &[("version", Some(&version)), ("result", Some("lost"))])?;
    if args.json {
        return print_json(&lost);
    }
    let total = format!("Version {version} of {} has lost {} of its {} games.", name(bot), entry.losses, entry.games);
    let has_dropped = lost.games.len() < entry.losses as usize;
    print_line(&if has_dropped { format!("{total} Only its latest losses are kept.") } else { total })?;
    if lost.games.is_empty() {
        return Ok(());
    }
    let row = |game: &LadderGame| {
        let seat = loser(game);
        let forfeit = game.forfeit_code.map(|cause| cause.text()).unwrap_or_default();
        let (id, ended, opponent) = (game.id.to_string(), local_time(&game.ended_at), &game.players[seat.other()]);
        [id, ended, MARKS[seat].to_string(), label(opponent), game.turn.to_string(), forfeit]
    };
    let (left, right) = (Align::Left, Align::Right);
    let heading = [("Id", right), ("Ended", left), ("Side", left), ("Opponent", left), ("Turns", right), ("", left)];
    print_line(&lay_out(heading, lost.games.iter().map(row)))?;
    print_line("Add a game's id to see what the bot printed in it, and --save FILE to keep it for `boardwire replay`.")
}

pub(super) fn show(client: &ApiClient, bot: &HostedBot, id: u64, args: &LossesArgs) -> Result<()> {
    let replay: LadderReplay = client.get(&format!("ladders/{}/games/{id}", bot.game), &[])?;
    let LadderReplay { summary, game, board, history, views, seat, logs, .. } = replay.clone();
    // Two versions of one bot may have met, and then it is the loser's log that is wanted.
    let own = logs.iter().filter(|log| summary.players[log.seat].id == bot.player.id);
    let log = own.max_by_key(|log| log.seat == loser(&summary));
    let log = log.with_context(|| format!("{} did not play game {id} of the ladder", name(bot)))?;
    let (names, views) = (summary.players.each_ref().map(label), (seat, views.unwrap_or_default()));
    let record = Played { game, names, board, history, result: summary.result, views, fault: None };
    let record = record.into_record(&client.server)?;
    if args.json {
        print_json(&replay)?;
    } else {
        print_log(bot, log)?;
        print_line(&wording::result(&record.after(record.length(), None)?))?;
    }
    args.save.iter().try_for_each(|file| record.save(file))
}

fn loser(game: &LadderGame) -> Seat {
    game.result.winner.map_or(Seat::First, Seat::other)
}
