//! Text from a server, on its way to a file or to standard output.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;
use boardwire_protocol::printable;

use crate::files;
use crate::plain::print_text;

/// A file or a pipe gets the text unchanged. For a terminal, control characters are removed.
pub(crate) fn deliver(text: &str, file: Option<&Path>) -> Result<()> {
    match file {
        Some(file) => files::write(file, text),
        None if io::stdout().is_terminal() => print_text(&for_terminal(text)),
        None => print_text(text),
    }
}

fn for_terminal(text: &str) -> String {
    let line = |line: &str| format!("{}\n", printable(&line.replace('\t', "    ")));
    text.trim_start_matches('\u{FEFF}').lines().map(line).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_terminal_gets_the_lines_and_no_escapes() {
        assert_eq!(super::for_terminal("\u{FEFF}if x:\r\n\tprint('\x1b[2J')"), "if x:\n    print('[2J')\n");
    }
}
