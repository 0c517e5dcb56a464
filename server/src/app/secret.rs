//! Keeping the passwords in URLs out of messages.

use clap::error::ContextValue;

/// Strips the user, password and query from a URL, and cuts any other text at `password=`.
pub(crate) fn without_credentials(text: &str) -> String {
    let Some((scheme, rest)) = text.split_once("://") else {
        // A URL whose slashes were mistyped.
        if let Some((scheme, _)) = text.split_once(':').filter(|(_, rest)| rest.contains('@')) {
            return format!("{scheme}:…");
        }
        let secret = text.to_ascii_lowercase().find("password=");
        return secret.map_or_else(|| text.into(), |start| format!("{}password=…", &text[..start]));
    };
    // A password that was not escaped may hold any character, so this hides too much rather than too little.
    let (before_query, query) = rest.split_once('?').unwrap_or((rest, ""));
    let host = if query.contains('@') { "…" } else { before_query.rsplit('@').next().unwrap_or_default() };
    format!("{scheme}://{host}")
}

/// Removes credentials from the arguments that clap quotes in an error.
pub(super) fn censor(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => Some((kind, ContextValue::String(without_credentials(text)))),
        _ => None,
    });
    for (kind, value) in quoted.collect::<Vec<_>>() {
        error.insert(kind, value);
    }
    error
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_url_keeps_only_where_it_leads() {
        for (text, shown) in [
            ("games.db", "games.db"),
            ("postgres://ada:p@ss/word@db:5432/games?password=x", "postgres://db:5432/games"),
            ("postgres://ada:what?now@db/games", "postgres://…"),
            ("postgres:/ada:secret@db", "postgres:…"),
            ("host=db Password=a b", "host=db password=…"),
            ("nats://token@one,nats://token@two", "nats://two"),
        ] {
            assert_eq!(super::without_credentials(text), shown);
        }
    }
}
