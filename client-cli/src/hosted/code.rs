//! Converts a bot's code between a file and the form that the API takes.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use boardwire_games::text;
use boardwire_protocol::api::{self, BotCode};
use boardwire_sandbox::Language;

use crate::args::GameChoice;
use crate::download::deliver;
use crate::files;
use crate::plain::print_line;

pub(super) fn read(file: &Path) -> Result<BotCode> {
    let language = Language::from_file_name(file).context("a bot's file ends in .js, .py or .wasm")?;
    files::read(file, |bytes| {
        let most = language.max_bytes();
        ensure!(bytes.len() <= most, "a {language} bot may be at most {} KiB", most >> 10);
        let code = if language.is_text() { text::decode(bytes).into() } else { BASE64_STANDARD.encode(bytes) };
        Ok(BotCode::new(serde_json::from_value(language.id().into())?, code))
    })
}

pub(crate) fn write(code: &BotCode, file: Option<&Path>) -> Result<()> {
    if code.language != api::Language::Wasm {
        return deliver(&code.code, file);
    }
    let file = file.context("this bot is a WebAssembly module, so give a file for it with --output")?;
    files::write(file, BASE64_STANDARD.decode(&code.code).context("the server sent a damaged module")?)
}

pub(super) fn write_starter(game: &GameChoice, file: &Path) -> Result<()> {
    let is_c = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("c"));
    let language = if is_c { Some(Language::Wasm) } else { Language::from_file_name(file).filter(|it| it.is_text()) };
    let starter = language.and_then(|language| match game.id.built_in() {
        Some(kind) => language.starter(kind),
        None => Some(language.game_file_starter()),
    });
    let (starter, name) = (starter.context("a starter's file ends in .js, .py or .c")?, files::name(file));
    let written = File::create_new(file).and_then(|mut new| new.write_all(starter.as_bytes()));
    written.with_context(|| format!("cannot write {name}"))?;
    if is_c {
        return print_line(&format!("Wrote {name}. Its first lines say how to build and test it."));
    }
    let game = if game.id.built_in().is_some() { game.to_string() } else { format!("{game}.js") };
    print_line(&format!("Wrote {name}. Change its `move`, and test it with `boardwire arena {game} {name} easy`."))
}

pub(super) fn language_name(language: api::Language) -> &'static str {
    match language {
        api::Language::JavaScript => "JavaScript",
        api::Language::Python => "Python",
        api::Language::Wasm => "WebAssembly",
        _ => "other",
    }
}
