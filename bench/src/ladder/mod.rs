//! Bots of known strengths enter a ladder, which must put them in order and then go quiet.

use std::f64::consts::LN_10;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use crate::http::{get, items, post, put, register, text};
use crate::process::ServerProcess;

const GAME: &str = include_str!("bids.js");
const POLL_EVERY: Duration = Duration::from_millis(250);
/// With no game played for this long, the run has failed.
const STALL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// How many bots enter, each from an account of its own
    #[arg(long, default_value = "30", value_parser = value_parser!(u32).range(2..=300))]
    bots: u32,
    /// The Elo between one bot and the next
    #[arg(long, default_value = "100", value_parser = value_parser!(u32).range(1..))]
    gap: u32,
    /// The server's --ladder-share
    #[arg(long, default_value = "100", value_parser = value_parser!(u32).range(1..=100))]
    share: u32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    ensure!(u64::from(options.bots) * u64::from(options.gap) <= 5_000, "--bots times --gap must be at most 5000");
    let games = tempfile::tempdir()?;
    std::fs::write(games.path().join("bids.js"), GAME)?;
    let folder = games.path().to_str().context("the temporary folder's name is not text")?;
    let server = ServerProcess::boardwire_with(&["--games", folder, "--ladder-share", &options.share.to_string()])?;
    let mut strengths = Vec::from_iter((0..options.bots).map(|index| index * options.gap));
    strengths.shuffle(&mut rand::rng());
    let bots = strengths.iter().map(|&elo| save_bot(&server, elo)).collect::<Result<Vec<_>>>()?;

    let began = Instant::now();
    for (token, bot) in &bots {
        put(&server, &format!("bots/{bot}/ladder"), token)?;
    }
    let (mut progress, mut placed_after, mut in_order_since) = ((0, began), None, None);
    let (games, standings) = loop {
        sleep(POLL_EVERY);
        let ladder = get(&server, "ladders/bids")?;
        let (games, standings) = (ladder["games"].as_u64().unwrap_or_default(), standings(&ladder));
        if items(&ladder["entries"]).all(|entry| entry["status"] != "placing") {
            placed_after.get_or_insert(began.elapsed());
        }
        let is_in_order = standings.is_sorted_by(|a, b| a.true_elo > b.true_elo);
        in_order_since = is_in_order.then(|| in_order_since.unwrap_or((began.elapsed(), games)));
        if ladder["status"] == "settled" {
            break (games, standings);
        } else if games > progress.0 {
            progress = (games, Instant::now());
        }
        ensure!(progress.1.elapsed() < STALL, "the ladder stalled after {games} games");
    };

    let (seconds, placed) = (began.elapsed().as_secs_f64(), placed_after.unwrap_or_default().as_secs_f64());
    println!("{} bots, {} Elo apart, settled after {games} games and {seconds:.1} s", standings.len(), options.gap);
    println!("all had had their placement games after {placed:.1} s");
    let span = standings.first().zip(standings.last()).map_or(0, |(best, worst)| best.rating - worst.rating);
    println!("the first is rated {span} above the last; the truth is {}", (options.bots - 1) * options.gap);
    let order = Vec::from_iter(standings.iter().map(|it| it.true_elo));
    let (since, games) = in_order_since.with_context(|| format!("the order is wrong: {order:?}"))?;
    ensure!(order.len() == bots.len(), "only {} bots are on the ladder", order.len());
    println!("the order is right, and had been since {games} games and {:.1} s", since.as_secs_f64());
    Ok(())
}

struct Standing {
    true_elo: u32,
    rating: i64,
}

/// A bot's title is its true strength.
fn standings(ladder: &Value) -> Vec<Standing> {
    let standing = |entry: &Value| {
        let true_elo = entry["name"].as_str()?.split_once('/')?.1.parse().ok()?;
        Some(Standing { true_elo, rating: entry["rating"].as_i64()? })
    };
    items(&ladder["entries"]).filter_map(standing).collect()
}

/// Returns the owner's token and the bot's id. It bids its strength plus noise from Gumbel's distribution. The difference
/// of two such draws is logistic, so two bots score against each other just what their Elo says.
fn save_bot(server: &ServerProcess, elo: u32) -> Result<(String, String)> {
    let strength = f64::from(elo) * LN_10 / 400.0;
    let code = format!(
        "function move({{ turn, view, legal_moves }}) {{
           const bid = Math.round(10 * (3 + {strength} - Math.log(-Math.log(Math.random()))));
           return legal_moves[turn ? Math.min(Math.max(bid, 0), 399) : view.terms[0] + view.terms[1]];
         }}"
    );
    let token = register(server, &format!("Student {elo}"))?;
    let new = json!({"game": "bids", "title": elo.to_string(), "language": "javascript", "code": code});
    let bot = text(&post(server, "bots", Some(&token), &new)?["player"]["id"])?.to_owned();
    Ok((token, bot))
}
