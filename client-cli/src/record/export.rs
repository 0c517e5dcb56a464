//! `boardwire export`: a gomoku or renju game in a format that other programs read.

use anyhow::{Context, Result};
use boardwire_games::export;
use clap::ValueEnum;

use super::Record;
use crate::args::{ExportArgs, Format, Options};
use crate::files;
use crate::plain::{print_text, warn};

pub(crate) async fn run(args: ExportArgs, options: &Options) -> Result<()> {
    let format = match (args.format, &args.output) {
        (Some(format), _) => format,
        (None, None) => Format::Sgf,
        (None, Some(file)) => {
            let named = file.extension().and_then(|ending| Format::from_str(ending.to_str()?, true).ok());
            named.with_context(|| format!("{} does not end in .sgf or .psq, so give --format", files::name(file)))?
        }
    };
    let rows = options.rows.unwrap_or_default();
    let record = Record::find(&args.record, options, rows).await?;
    let moves = export::Moves::new(&record.position, record.forbidden_move).with_computers(record.computers);
    let text = match format {
        Format::Sgf => export::sgf(moves, record.names(), record.result())?,
        Format::Psq => export::psq(moves)?,
    };
    record.notes(rows).iter().for_each(|note| warn(note));
    args.output.map_or_else(|| print_text(&text), |file| files::write(&file, &text))
}
