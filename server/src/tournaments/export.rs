//! Results for a spreadsheet.

use boardwire_protocol::api::{Entrant, Tournament, TournamentGame};
use unicode_normalization::UnicodeNormalization;

pub(crate) fn standings_csv(tournament: &Tournament) -> Vec<u8> {
    let row = |entrant: &Entrant| {
        let (name, version) = (text(&entrant.player.name), entrant.player.version);
        let results = (entrant.points, entrant.wins, entrant.draws, entrant.losses, entrant.byes.len());
        (entrant.rank, name, version, results, entrant.buchholz, entrant.sonneborn_berger, entrant.withdrawn)
    };
    let header = "rank,name,version,points,wins,draws,losses,byes,buchholz,sonneborn_berger,withdrawn";
    table(header, tournament.standings.iter().map(row))
}

pub(crate) fn games_csv(tournament: &Tournament) -> Vec<u8> {
    let name = |number| tournament.standings.iter().find(|it| it.number == number).map(|it| text(&it.player.name));
    let row = |game: &TournamentGame| {
        let (points, reason) = ([0, 1].map(|seat| game.points.map(|it| it[seat])), game.result.as_ref());
        (game.round, game.entrants.map(name), points, reason.map(|it| it.reason), game.forfeit_cause.clone(), game.room)
    };
    table("round,first,second,first_points,second_points,reason,cause,room", tournament.games.iter().map(row))
}

fn table(header: &str, rows: impl Iterator<Item = impl serde::Serialize>) -> Vec<u8> {
    // Without the byte-order mark, Excel reads names in a legacy code page.
    let start = format!("\u{FEFF}{header}\r\n").into_bytes();
    let mut writer = csv::WriterBuilder::new().has_headers(false).terminator(csv::Terminator::CRLF).from_writer(start);
    rows.for_each(|row| writer.serialize(row).expect("rows are flat and of one length"));
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Puts an apostrophe before any sign that could begin a formula: at the start of the name, and after a character at
/// which a spreadsheet in some locale would begin a new cell.
fn text(name: &str) -> String {
    let (mut safe, mut begins_cell) = (String::new(), true);
    for c in name.chars() {
        if begins_cell && c.nfkc().any(|plain| "=+-@".contains(plain)) {
            safe.push('\'');
        }
        begins_cell = matches!(c, ';' | ',') || (begins_cell && !c.is_alphanumeric() && !safe.ends_with('\''));
        safe.push(c);
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn no_name_becomes_a_formula() {
        for (name, safe) in [
            ("=1+1", "'=1+1"),
            ("@A1", "'@A1"),
            ("-2", "'-2"),
            ("\u{200B}+1", "\u{200B}'+1"),
            ("＝1", "'＝1"),
            ("a; =1", "a; '=1"),
            ("a;\"=1", "a;\"'=1"),
            ("Anne-Marie/x=1", "Anne-Marie/x=1"),
        ] {
            assert_eq!(text(name), safe);
        }
    }
}
