//! Finds the game that one argument names: a file, a server's record, or the moves themselves.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use boardwire_client::{Error, Invite};
use boardwire_games::import::{self, Imported, LeftOut};
use boardwire_games::{Rows, Seat};
use boardwire_protocol::{ErrorCode, api, printable};
use tokio::task::spawn_blocking;

use super::{AnyRecord, FileRecord, Record, collection};
use crate::api::Api;
use crate::args::{Options, RecordArgs};
use crate::errors::explain;
use crate::files;

impl Record {
    /// For the commands that need a game's rules.
    pub(crate) async fn find(args: &RecordArgs, options: &Options, rows: Rows) -> Result<Record> {
        match AnyRecord::find(args, options, rows).await? {
            AnyRecord::BuiltIn(record) => Ok(*record),
            AnyRecord::File(record) => bail!(
                "only a built-in game can be analysed or exported, and {} is a game file; `boardwire replay` shows it",
                printable(record.game())
            ),
        }
    }
}

impl AnyRecord {
    /// `rows` is how the caller shows cells, and how a typed position is read. One in a file counts from the top unless asked.
    pub(crate) async fn find(args: &RecordArgs, options: &Options, rows: Rows) -> Result<AnyRecord> {
        if args.source.exists() {
            let file_rows = options.rows.unwrap_or_default();
            return files::read(&args.source, |bytes| read_file(bytes, args, file_rows, rows));
        }
        let text = args.source.to_string_lossy();
        let moves = read_moves(text.as_bytes(), args, rows).map(AnyRecord::from);
        match text.replace("/record/", "/room/").parse::<Invite>() {
            // Ten letters and digits can be both. The server knows if they are an id.
            Ok(invite) => fetch(&invite, args, options).await.or_else(|error| moves.map_err(|_| error)),
            Err(_) if moves.is_ok() || looks_like_moves(&args.source) => moves,
            Err(_) => bail!("{} is not a file, a game's id or link, or a position such as h8i9", printable(&text)),
        }
    }
}

fn read_file(bytes: &[u8], args: &RecordArgs, file_rows: Rows, rows: Rows) -> Result<AnyRecord> {
    let number = args.number.map_or(1, usize::from);
    let json = files::as_json(bytes);
    let Some((game, games)) = json.as_deref().map(|json| collection::pick(json, number)).transpose()?.flatten() else {
        return read_game(bytes, json.as_deref(), args, file_rows, rows);
    };
    let mut record =
        read_game(game.as_bytes(), Some(game), &RecordArgs { number: None, ..args.clone() }, file_rows, rows)?;
    if let AnyRecord::BuiltIn(record) = &mut record {
        record.assumptions.extend(which_game(number, games));
    }
    Ok(record)
}

/// `json` is the text of `bytes`, if they are JSON.
fn read_game(bytes: &[u8], json: Option<&str>, args: &RecordArgs, file_rows: Rows, rows: Rows) -> Result<AnyRecord> {
    // A second reading words the error by the rows that are shown. A position's cells keep their typed names.
    let moves =
        || read_moves(bytes, args, file_rows).map_err(|error| read_moves(bytes, args, rows).err().unwrap_or(error));
    let Some(text) = json else {
        return moves().map(Into::into);
    };
    own_terms(args)?;
    match FileRecord::read(text) {
        Some(record) => record.map(Into::into),
        None => moves()?.with_details_from(text).map(Into::into),
    }
}

fn which_game(number: usize, games: usize) -> Option<String> {
    (games > 1).then(|| format!("This is game {number} of the file's {games}; --number opens another."))
}

fn looks_like_moves(source: &Path) -> bool {
    let starts_well = matches!(source.as_os_str().as_encoded_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'1'..=b'9', ..]);
    starts_well && source.extension().is_none() && source.components().count() == 1
}

fn own_terms(args: &RecordArgs) -> Result<()> {
    let is_untouched = args.rule.is_none() && args.size.is_none() && args.number.is_none();
    ensure!(is_untouched, "--rule, --size and --number are only for other programs' record files and for positions");
    Ok(())
}

async fn fetch(invite: &Invite, args: &RecordArgs, options: &Options) -> Result<AnyRecord> {
    own_terms(args)?;
    let (server, room) = (options.server(Some(invite)), invite.room);
    let get = move || match Api::new(&server, None).get::<api::Record>(&format!("records/{room}"), &[]) {
        Err(Error::Refused(refusal)) if refusal.code == ErrorCode::NoSuchRoom => Err(anyhow!(
            "{server} has no finished game {room}. A game in progress can only be watched: `boardwire watch {room}`"
        )),
        record => record.map_err(|error| explain(&server, error)),
    };
    let (state, server) = (spawn_blocking(get).await??.state, options.server(Some(invite)));
    if state.board.cells.is_empty() {
        return spawn_blocking(move || FileRecord::fetch(&server, state)).await?.map(Into::into);
    }
    Record::of_room(state).map(Into::into)
}

fn read_moves(bytes: &[u8], args: &RecordArgs, rows: Rows) -> Result<Record> {
    let mut known = import::Options::default();
    (known.game, known.size, known.rows) = (args.rule, args.size, rows);
    known.index = args.number.map_or(0, |number| number.get() - 1);
    let imported = import::game(bytes, &known).map_err(|error| match error.games_in_file {
        games if games > 1 && known.index < games => {
            anyhow!("{error}. That is game {} of the file's {games}; --number opens another", known.index + 1)
        }
        _ => error.into(),
    })?;
    let assumptions = assumptions(&imported, known.index + 1);
    let names =
        Seat::BOTH.map(|seat| imported.players[seat].clone().unwrap_or_else(|| ["Black", "White"][seat].into()));
    let record = Record::new(imported.position, names, imported.outcome);
    Ok(Record {
        assumptions,
        rows_read: imported.rows,
        computers: imported.computers.unwrap_or(record.computers),
        ..record
    }
    .then_foul(imported.forbidden_move))
}

fn assumptions(imported: &Imported, number: usize) -> Vec<String> {
    let (rule, games) = (imported.position.kind(), imported.games_in_file);
    let LeftOut { variations, passes, .. } = imported.left_out;
    let notes = [
        imported
            .rules_are_guessed
            .then(|| format!("No rule is named, so this is read as {rule}; --rule names another.")),
        which_game(number, games),
        (variations > 0).then(|| format!("This is the main line. Variations left out: {variations}.")),
        (passes > 0).then(|| format!("Only renju with an opening rule has passes. Passes left out: {passes}.")),
    ];
    notes.into_iter().flatten().collect()
}
