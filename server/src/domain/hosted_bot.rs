//! A hosted bot's code, how the API encodes it, and what the bot may play.

use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD, Engine};
use boardwire_games::{Clock, GameId};
use boardwire_protocol::api::{self, BotCode};
use boardwire_protocol::{Error, ErrorCode};
use boardwire_sandbox::Language;

use crate::support::errors::bad_message;

pub(crate) const BOTS_PER_ACCOUNT: u32 = 10;
/// The processor time for a move outside tournaments.
pub(crate) const CPU_MS: u32 = 1_000;
pub(crate) const CPU_MS_RANGE: RangeInclusive<u32> = 10..=CPU_MS;

#[derive(PartialEq)]
pub(crate) struct Program {
    pub language: Language,
    pub code: Vec<u8>,
}

impl Program {
    /// Takes milliseconds for a large module.
    pub(crate) fn new(language: api::Language, code: String) -> Result<Program, Error> {
        let known = Language::ALL.iter().copied().find(|&known| wire_language(known) == language);
        let language = known.ok_or_else(|| bad_message("language: expected javascript, python or wasm"))?;
        let mut code = code.into_bytes();
        if !language.is_text() {
            // The `base64` command breaks its lines.
            code.retain(|byte| !byte.is_ascii_whitespace());
            let unreadable = |error| Error::new(ErrorCode::BadCode, format!("a module is sent in base 64: {error}"));
            code = BASE64_STANDARD.decode(code).map_err(unreadable)?;
        }
        Ok(Program { language, code })
    }
}

impl From<Program> for BotCode {
    fn from(Program { language, code }: Program) -> BotCode {
        let code =
            if language.is_text() { String::from_utf8_lossy(&code).into() } else { BASE64_STANDARD.encode(code) };
        BotCode::new(wire_language(language), code)
    }
}

pub(crate) fn wire_language(language: Language) -> api::Language {
    match language {
        Language::JavaScript => api::Language::JavaScript,
        Language::Python => api::Language::Python,
        Language::Wasm => api::Language::Wasm,
        _ => api::Language::Unknown,
    }
}

/// Whether a bot written for `own` can play this game on this clock.
pub(crate) fn check_suits(own: GameId, game: GameId, clock: Clock) -> Result<(), Error> {
    if own != game {
        return Err(bad_message(format!("that bot plays {own}, not {game}")));
    }
    if clock.is_real_time() {
        return Err(bad_message("clock: a hosted bot may have to wait for a worker, so it cannot play with tick_ms"));
    }
    Ok(())
}
