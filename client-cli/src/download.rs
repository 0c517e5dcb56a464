//! Text from a server, on its way to a file or to standard output.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;
use boardwire_protocol::printable;

use crate::plain::print_text;
use crate::record::files;

/// A file or a pipe gets it exactly. A terminal gets nothing that it would act on.
pub(crate) fn deliver(text: &str, file: Option<&Path>) -> Result<()> {
    match file {
        Some(file) => files::write(file, text),
        None if io::stdout().is_terminal() => print_text(&harmless(text)),
        None => print_text(text),
    }
}

fn harmless(text: &str) -> String {
    let line = |line: &str| format!("{}\n", printable(&line.replace('\t', "    ")));
    text.trim_start_matches('\u{FEFF}').lines().map(line).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_terminal_gets_the_lines_and_no_escapes() {
        assert_eq!(super::harmless("\u{FEFF}if x:\r\n\tprint('\x1b[2J')"), "if x:\n    print('[2J')\n");
    }
}
