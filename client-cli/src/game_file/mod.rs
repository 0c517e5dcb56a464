//! `boardwire game`: the tools for someone who writes a game file.

mod check;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::{GameId, Turn};

use crate::args::GameCommand;
use crate::files;
use crate::plain::print_line;

const TEMPLATE: &str = include_str!("template.js");
/// A longer game is shown by its first and last turns.
const MOST_TURNS_SHOWN: usize = 300;

pub(crate) fn run(command: GameCommand) -> Result<()> {
    match command {
        GameCommand::New { path } => write_new(&path),
        GameCommand::Check(args) => check::run(&args),
    }
}

fn write_new(path: &Path) -> Result<()> {
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    let id: GameId = typed.strip_suffix(".js").unwrap_or(&typed).parse().context("the name is the game's id")?;
    ensure!(id.built_in().is_none(), "{id} is the id of a built-in game; choose another name");
    let file = path.with_extension("js");
    let name = files::name(&file);
    let write = || {
        fs::create_dir_all(file.parent().unwrap_or(Path::new("")))?;
        File::create_new(&file)?.write_all(TEMPLATE.replace("NAME", &title(id)).as_bytes())
    };
    match write() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && file.exists() => {
            bail!("{name} already exists, and was left as it is")
        }
        written => written.with_context(|| format!("cannot write {name}"))?,
    }
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).map_or(".".into(), files::name);
    print_line(&format!(
        "Wrote {name}, a small game to change into yours.\n  \
         Play it:   boardwire local {name} --bot hard\n  \
         Check it:  boardwire game check {name}\n  \
         Serve it:  boardwire-server --games {folder} --watch"
    ))
}

/// `last-match` becomes `Last match`.
fn title(id: GameId) -> String {
    let (first, rest) = id.as_str().split_at(1);
    first.to_uppercase() + &rest.replace('-', " ")
}

/// A line that says how to reach a fault.
pub(crate) fn moves_that_lead_there(turns: &[Turn]) -> String {
    let describe = |turn: &Turn| match turn {
        [Some(first), Some(second)] => format!("[{first} | {second}]"),
        _ => turn.iter().flatten().map(ToString::to_string).collect(),
    };
    let list = |turns: &[Turn]| turns.iter().map(describe).collect::<Vec<_>>().join(", ");
    match turns.len() {
        0 => "It happens before any move.".into(),
        count if count <= MOST_TURNS_SHOWN => format!("The moves that lead there: {}", list(turns)),
        count => format!(
            "The moves that lead there: {}, … {} ({count} turns)",
            list(&turns[..30]),
            list(&turns[count - 10..])
        ),
    }
}
