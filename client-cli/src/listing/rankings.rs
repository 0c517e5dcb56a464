use std::collections::BTreeMap;

use anyhow::Result;
use boardwire_client::Error;
use boardwire_games::GameKind;
use boardwire_protocol::api::{Ranking, Rankings};

use super::columns::{self, Align};
use super::{label, print_json};
use crate::api::Api;
use crate::args::{Options, RankingsArgs};
use crate::errors::explain;
use crate::plain::print_line;

pub(crate) fn print(args: &RankingsArgs, options: &Options) -> Result<()> {
    let server = options.server(None);
    let api = Api::new(&server, None);
    let games = GameKind::ALL.iter().filter(|&&game| args.game.is_none_or(|wanted| wanted == game));
    let pages: Result<Vec<_>, Error> = games.map(|&game| Ok((game, fetch(&api, game, args)?))).collect();
    let pages = pages.map_err(|error| explain(&server, error))?;
    match pages.as_slice() {
        [(_, page)] if args.listing.json => return print_json(page),
        _ if args.listing.json => {
            return print_json(&BTreeMap::from_iter(pages.iter().map(|(game, page)| (game.id(), page))));
        }
        _ => {}
    }
    let filled = pages.iter().filter(|(_, page)| !page.rankings.is_empty());
    let tables: Vec<String> = filled.map(|(game, page)| table(*game, page, args)).collect();
    print_line(&match args.page {
        _ if !tables.is_empty() => tables.join("\n\n"),
        1 => "Nobody is ranked yet. A game played with --rated puts both players here.".into(),
        page => format!("The ranking ends before page {page}."),
    })
}

/// Walks from the top, because a cursor does not say how many places come before it.
fn fetch(api: &Api, game: GameKind, args: &RankingsArgs) -> Result<Rankings, Error> {
    let (path, limit) = (format!("rankings/{}", game.id()), args.listing.limit.to_string());
    let get = |before: Option<&str>| api.get::<Rankings>(&path, &[("limit", Some(&limit)), ("before", before)]);
    let mut page = get(None)?;
    for _ in 1..args.page {
        let Some(next) = page.next else { return Ok(Rankings::new(Vec::new(), None)) };
        page = get(Some(&next))?;
    }
    Ok(page)
}

fn table(game: GameKind, page: &Rankings, args: &RankingsArgs) -> String {
    let row = |(place, Ranking { player, standing, .. }): (u32, &Ranking)| {
        let rating = format!("{}{}", standing.rating, if standing.provisional { '?' } else { ' ' });
        [place.to_string(), label(player), rating, standing.games.to_string()]
    };
    let first_place = (args.page - 1) * args.listing.limit + 1;
    let heading = [("#", Align::Right), ("Player", Align::Left), ("Rating", Align::Right), ("Games", Align::Right)];
    let mut lines =
        vec![game.name().to_owned(), columns::lay_out(heading, (first_place..).zip(&page.rankings).map(row))];
    if page.rankings.iter().any(|ranking| ranking.standing.provisional) {
        lines.push("? marks a provisional rating.".into());
    }
    lines.extend(page.next.is_some().then(|| format!("For more, add --page {}", args.page + 1)));
    lines.join("\n")
}
