use std::collections::BTreeMap;

use anyhow::Result;
use boardwire_client::Error;
use boardwire_protocol::api::{GameInfo, Ranking, Rankings};
use boardwire_protocol::printable;

use super::columns::{self, Align};
use super::{label, print_json};
use crate::api::Api;
use crate::args::{Options, RankingsArgs};
use crate::catalogue;
use crate::errors::explain;
use crate::plain::print_line;

pub(crate) fn print(args: &RankingsArgs, options: &Options) -> Result<()> {
    let server = options.server(None);
    let api = Api::new(&server, None);
    let named = |info: GameInfo| (info.game, info.name);
    let games: Vec<_> = match &args.game {
        // A game whose file was removed is not listed, but keeps its ranking.
        Some(game) => {
            vec![catalogue::find(&server, game.id).map_or_else(|_| (game.to_string(), game.to_string()), named)]
        }
        None => catalogue::list(&server)?.into_iter().map(named).collect(),
    };
    let pages: Result<Vec<_>, Error> = games.iter().map(|game| Ok((game, fetch(&api, &game.0, args)?))).collect();
    let pages = pages.map_err(|error| explain(&server, error))?;
    match pages.as_slice() {
        [(_, page)] if args.listing.json => return print_json(page),
        _ if args.listing.json => {
            return print_json(&BTreeMap::from_iter(pages.iter().map(|((id, _), page)| (id, page))));
        }
        _ => {}
    }
    let filled = pages.iter().filter(|(_, page)| !page.rankings.is_empty());
    let tables: Vec<String> = filled.map(|((_, name), page)| table(name, page, args)).collect();
    print_line(&match args.page {
        _ if !tables.is_empty() => tables.join("\n\n"),
        1 => "Nobody is ranked yet. A game played with --rated puts both players here.".into(),
        page => format!("The ranking ends before page {page}."),
    })
}

/// Walks from the top, because a cursor does not say how many places come before it.
fn fetch(api: &Api, game: &str, args: &RankingsArgs) -> Result<Rankings, Error> {
    let (path, limit) = (format!("rankings/{game}"), args.listing.limit.to_string());
    let get = |before: Option<&str>| api.get::<Rankings>(&path, &[("limit", Some(&limit)), ("before", before)]);
    let mut page = get(None)?;
    for _ in 1..args.page {
        let Some(next) = page.next else { return Ok(Rankings::new(Vec::new(), None)) };
        page = get(Some(&next))?;
    }
    Ok(page)
}

fn table(name: &str, page: &Rankings, args: &RankingsArgs) -> String {
    let row = |(place, Ranking { player, standing, .. }): (u32, &Ranking)| {
        let rating = format!("{}{}", standing.rating, if standing.provisional { '?' } else { ' ' });
        [place.to_string(), label(player), rating, standing.games.to_string()]
    };
    let first_place = (args.page - 1) * args.listing.limit + 1;
    let heading = [("#", Align::Right), ("Player", Align::Left), ("Rating", Align::Right), ("Games", Align::Right)];
    let mut lines = vec![printable(name), columns::lay_out(heading, (first_place..).zip(&page.rankings).map(row))];
    if page.rankings.iter().any(|ranking| ranking.standing.provisional) {
        lines.push("? marks a provisional rating.".into());
    }
    lines.extend(page.next.is_some().then(|| format!("For more, add --page {}", args.page + 1)));
    lines.join("\n")
}
