//! The `boardwire` command. Every way of playing is a [`game_loop::Backend`], where the game is, joined to
//! [`game_loop::Controls`], where the moves come from.

mod account;
mod analysis;
mod api;
mod api_client;
mod arena;
mod args;
mod bot;
mod catalogue;
mod changes;
mod clock_text;
mod commands;
mod dialog;
mod download;
mod engine;
mod errors;
mod files;
mod game_file;
mod game_loop;
mod hosted;
mod listing;
mod load;
mod local;
mod menu;
mod online;
mod picture;
mod plain;
mod player;
mod progress;
mod record;
mod replay;
mod runtime;
mod saved_login;
mod screen;
mod social;
mod state_folder;
mod step_draft;
mod stop;
mod tournament;
mod typed_command;
mod ui;
mod view;
mod wording;

use std::process::ExitCode;

use crate::args::{AnyCommand, Args};
use crate::runtime::block_on;
use crate::stop::Stop;

fn main() -> ExitCode {
    boardwire_sandbox::run_child_if_asked();
    let Err(error) = run(Args::from_command_line()) else { return ExitCode::SUCCESS };
    if let Some(stop) = error.downcast_ref::<Stop>() {
        return stop.exit_code();
    }
    plain::warn(&format!("{error:#}"));
    ExitCode::FAILURE
}

fn run(Args { mut command, options }: Args) -> anyhow::Result<()> {
    let takes_several = matches!(command, Some(AnyCommand::Load(_)));
    anyhow::ensure!(
        takes_several || options.servers().len() == 1,
        "only `boardwire load` takes more than one --server"
    );
    if let Some(game) = command.as_mut().and_then(AnyCommand::server_game) {
        catalogue::prefer_exact_id(game, &options.server(None));
    }
    let command = match command {
        Some(AnyCommand::Account(command)) => return account::run(command, &options),
        Some(AnyCommand::Social(command)) => return social::run(command, &options),
        Some(AnyCommand::Games { json }) => return listing::games(json, &options),
        Some(AnyCommand::Rankings(args)) => return listing::rankings(&args, &options),
        Some(AnyCommand::Records(args)) => return listing::records(&args, &options),
        Some(AnyCommand::Bots(command)) => return hosted::run(command, &options),
        Some(AnyCommand::Tournament(command)) => return tournament::run(command, &options),
        Some(AnyCommand::Game(command)) => return game_file::run(command),
        Some(AnyCommand::Load(args)) => return load::run(args, &options),
        Some(AnyCommand::Completions { shell }) => return plain::print_text(&Args::completions(shell)),
        Some(AnyCommand::Arena(args)) => return block_on(arena::run(*args, options.rows.unwrap_or_default())),
        Some(AnyCommand::Analyze(args)) => return block_on(analysis::run(args, &options)),
        Some(AnyCommand::Export(args)) => return block_on(record::export(args, &options)),
        Some(AnyCommand::Board(command)) => Some(command),
        None => None,
    };
    block_on(commands::run(command, options))
}
