//! Names and passwords: asked for on a terminal, and otherwise one line each from standard input.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use boardwire_protocol::Name;

use crate::plain::Lines;

pub(super) struct Prompts {
    lines: Lines,
    on_terminal: bool,
}

impl Prompts {
    pub(super) fn new() -> Prompts {
        Prompts { on_terminal: io::stdin().is_terminal(), lines: Lines::new(io::stdin().lock()) }
    }

    pub(super) fn name(&mut self) -> Result<Name> {
        Ok(self.line("Name")?.context("the input ended before the name")?.parse()?)
    }

    pub(super) fn code(&mut self) -> Result<String> {
        let code = self.line("Registration code")?;
        Ok(code.context("this server needs a registration code; give it with --code")?.trim().into())
    }

    /// Only someone at a terminal is asked.
    pub(super) fn agrees(&mut self, question: &str) -> Result<bool> {
        let is_yes = |answer: String| matches!(&*answer.trim().to_lowercase(), "y" | "yes");
        Ok(!self.on_terminal || self.line(&format!("{question} [y/N]"))?.is_some_and(is_yes))
    }

    fn line(&mut self, label: &str) -> Result<Option<String>> {
        if self.on_terminal {
            write!(io::stderr(), "{label}: ")?;
        }
        Ok(self.lines.next())
    }

    pub(super) fn password(&mut self, label: &str) -> Result<String> {
        let what = label.to_lowercase();
        let password = if self.on_terminal {
            rpassword::prompt_password(format!("{label}: ")).with_context(|| format!("cannot read the {what}"))?
        } else {
            self.lines.next().with_context(|| format!("the input ended before the {what}"))?
        };
        // Otherwise every byte that could not be read would count as the same character.
        ensure!(!password.contains(char::REPLACEMENT_CHARACTER), "the {what} is not valid UTF-8");
        Ok(password)
    }

    /// On a terminal the password is hidden, so it is asked for twice.
    pub(super) fn new_password(&mut self) -> Result<String> {
        loop {
            let password = self.password("New password")?;
            if !self.on_terminal || self.password("Same password again")? == password {
                return Ok(password);
            }
            writeln!(io::stderr(), "Sorry, those two differ.")?;
        }
    }
}
