use std::io::{self, IsTerminal};

use anyhow::Result;
use boardwire_games::normalize_typed;

use super::{Plain, print_line};
use crate::dialog::Dialog;
use crate::view::Notification;
use crate::wording;

impl Dialog for Plain {
    fn is_scripted(&self) -> bool {
        !io::stdin().is_terminal()
    }

    async fn choose(&mut self, question: &str, options: &[(&str, &str)]) -> Result<Option<usize>> {
        print_line(question)?;
        for (number, (label, meaning)) in (1..).zip(options) {
            print_line(format!("  {number}. {label:18} {meaning}").trim_end())?;
        }
        while let Some(line) = self.input.line().await {
            let answer = normalize_typed(&line);
            let is_meant =
                |&index: &usize| answer == (index + 1).to_string() || answer == normalize_typed(options[index].0);
            match (0..options.len()).find(is_meant) {
                Some(index) => return Ok(Some(index)),
                None if matches!(answer.as_str(), "q" | "quit") => break,
                None if answer.is_empty() => {}
                None => self.complain(&format!("type one of those, or its number from 1 to {}", options.len()))?,
            }
        }
        Ok(None)
    }

    async fn ask_text(&mut self, question: &str, default: &str) -> Result<Option<String>> {
        print_line(&if default.is_empty() { format!("{question}:") } else { format!("{question} [{default}]:") })?;
        Ok(self.input.line().await)
    }

    fn complain(&mut self, cause: &str) -> Result<()> {
        print_line(&wording::notification(&Notification::Refusal(cause.into())))
    }

    async fn while_connecting<T>(&mut self, connecting: impl Future<Output = T>) -> Result<Option<T>> {
        // The next game is printed from its beginning.
        self.narrator = Default::default();
        Ok(Some(connecting.await))
    }
}
