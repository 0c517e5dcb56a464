//! Resetting a password.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::{Context, Result, anyhow, ensure};

use super::players::{describe, find_person};
use super::{remark, say};
use crate::accounts::hash_new_password;
use crate::store::Store;
use crate::support::time::UnixMs;
use crate::support::token;

/// 80 bits.
const GENERATED_CHARS: usize = 20;
/// More than the longest password takes.
const INPUT_BYTES: u64 = 4_096;

/// Standard output gets a generated password and nothing else.
pub(super) async fn reset(store: &Store, typed: &str, from_stdin: bool) -> Result<()> {
    let account = find_person(store, typed).await?;
    ensure!(!account.guest, "{} is a guest, and has no password", describe(&account));
    let password = if from_stdin { read_password()? } else { token::generate()[..GENERATED_CHARS].to_owned() };
    let hash = hash_new_password(&password).map_err(|error| anyhow!(error.message))?;
    ensure!(store.reset_password(account.id, hash, UnixMs::now()).await?, "the account has just been deleted");
    remark(format_args!("{} is logged out everywhere, and has a new password.", describe(&account)));
    if !from_stdin {
        say(password);
    }
    Ok(())
}

fn read_password() -> Result<String> {
    let (stdin, mut bytes) = (std::io::stdin(), Vec::new());
    if stdin.is_terminal() {
        remark("Type the new password, which will be visible:");
    }
    stdin.lock().take(INPUT_BYTES).read_until(b'\n', &mut bytes).context("cannot read standard input")?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes.strip_suffix(b"\n").unwrap_or(&bytes));
    ensure!(!is_damaged, "the password is not UTF-8");
    Ok(text.trim_end_matches('\r').into())
}
