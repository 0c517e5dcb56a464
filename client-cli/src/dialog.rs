use std::fmt::Display;
use std::str::FromStr;

use anyhow::Result;

/// Questions asked outside a game. An answer of `None` means "go back".
pub(crate) trait Dialog {
    /// Whether the answers come from a script, which counts on the order of the questions.
    fn is_scripted(&self) -> bool {
        false
    }

    /// Picks one of `options`, each a label and what it means, by its index.
    async fn choose(&mut self, question: &str, options: &[(&str, &str)]) -> Result<Option<usize>>;

    async fn ask_text(&mut self, question: &str, default: &str) -> Result<Option<String>>;

    /// Shows what went wrong, along with the next question.
    fn complain(&mut self, cause: &str) -> Result<()>;

    async fn while_connecting<T>(&mut self, connecting: impl Future<Output = T>) -> Result<Option<T>>;

    /// Asks until the answer parses.
    async fn ask<T: FromStr<Err: Display>>(&mut self, question: &str, default: &str) -> Result<Option<T>> {
        while let Some(text) = self.ask_text(question, default).await? {
            match if text.trim().is_empty() { default } else { &text }.parse() {
                Ok(answer) => return Ok(Some(answer)),
                Err(cause) => self.complain(&cause.to_string())?,
            }
        }
        Ok(None)
    }
}
