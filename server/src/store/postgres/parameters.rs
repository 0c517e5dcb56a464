//! Reading a URL and the `PG` variables as libpq does. sqlx's parser takes only one host, ignores unknown parameters,
//! and logs their values, which may be passwords.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::percent_decode_str;

use Support::{Full, Needless, Only};

enum Support {
    Full,
    /// Nothing is put at risk by going without it, so it only gets a warning.
    Needless,
    /// Any other value asks for a protection or a server that the connection would not get.
    Only(&'static [&'static str]),
}

/// libpq's parameters, each with the variable that it defaults to.
const KNOWN: &[(&str, Option<&str>, Support)] = &[
    ("host", Some("PGHOST"), Full),
    ("hostaddr", Some("PGHOSTADDR"), Full),
    ("port", Some("PGPORT"), Full),
    ("dbname", Some("PGDATABASE"), Full),
    ("user", Some("PGUSER"), Full),
    ("password", Some("PGPASSWORD"), Full),
    // sqlx itself puts `PGOPTIONS` before these.
    ("options", None, Full),
    ("application_name", Some("PGAPPNAME"), Full),
    ("fallback_application_name", None, Full),
    ("sslmode", Some("PGSSLMODE"), Full),
    ("requiressl", Some("PGREQUIRESSL"), Full),
    ("sslrootcert", Some("PGSSLROOTCERT"), Full),
    ("sslcert", Some("PGSSLCERT"), Full),
    ("sslkey", Some("PGSSLKEY"), Full),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS"), Only(&["any", "read-write", "primary"])),
    ("channel_binding", Some("PGCHANNELBINDING"), Only(&["disable", "prefer"])),
    ("gssencmode", Some("PGGSSENCMODE"), Only(&["disable", "prefer"])),
    ("sslcertmode", Some("PGSSLCERTMODE"), Only(&["allow"])),
    ("sslnegotiation", Some("PGSSLNEGOTIATION"), Only(&["postgres"])),
    ("sslsni", Some("PGSSLSNI"), Only(&["1"])),
    ("ssl_min_protocol_version", Some("PGSSLMINPROTOCOLVERSION"), Only(&["TLSv1", "TLSv1.1", "TLSv1.2"])),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION"), Only(&["TLSv1.3"])),
    ("min_protocol_version", Some("PGMINPROTOCOLVERSION"), Only(&["3.0"])),
    ("replication", None, Only(&["false", "off", "no", "0"])),
    ("sslcrl", Some("PGSSLCRL"), Only(&[])),
    ("sslcrldir", Some("PGSSLCRLDIR"), Only(&[])),
    ("requirepeer", Some("PGREQUIREPEER"), Only(&[])),
    ("require_auth", Some("PGREQUIREAUTH"), Only(&[])),
    ("service", Some("PGSERVICE"), Only(&[])),
    // sqlx reads `PGPASSFILE`, but cannot be given a file.
    ("passfile", None, Only(&[])),
    ("sslpassword", None, Needless),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT"), Needless),
    ("client_encoding", Some("PGCLIENTENCODING"), Needless),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS"), Needless),
    ("max_protocol_version", Some("PGMAXPROTOCOLVERSION"), Needless),
    ("sslcompression", Some("PGSSLCOMPRESSION"), Needless),
    ("krbsrvname", Some("PGKRBSRVNAME"), Needless),
    ("gsslib", Some("PGGSSLIB"), Needless),
    ("gssdelegation", Some("PGGSSDELEGATION"), Needless),
    ("keepalives", None, Needless),
    ("keepalives_idle", None, Needless),
    ("keepalives_interval", None, Needless),
    ("keepalives_count", None, Needless),
    ("tcp_user_timeout", None, Needless),
    // Not libpq's, but sqlx's.
    ("statement-cache-capacity", None, Full),
];

/// Not `Debug`: it holds secrets. No error or warning quotes a value.
pub(super) struct Parameters {
    values: BTreeMap<&'static str, String>,
    pub warnings: Vec<String>,
}

impl Parameters {
    pub(super) fn read(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Parameters> {
        let mut in_url = split(url)?;
        let (mut values, mut warnings) = (BTreeMap::new(), Vec::new());
        for &(name, variable_name, ref support) in KNOWN {
            let given = in_url.remove(name).map(|value| (name, value));
            let given = given.or_else(|| Some((variable_name?, variable(variable_name?)?)));
            let Some((source, value)) = given.filter(|(_, value)| !value.is_empty()) else { continue };
            match support {
                Full => drop(values.insert(name, value)),
                Needless => warnings.push(format!("PostgreSQL's {source} has no effect on this server")),
                Only([]) => bail!("{source} is not supported"),
                Only(allowed) => ensure!(
                    allowed.iter().any(|allowed| allowed.eq_ignore_ascii_case(&value)),
                    "{source} is supported only as {}",
                    allowed.join(" or ")
                ),
            }
        }
        if let Some(name) = in_url.keys().next() {
            bail!("{name:?} is not a parameter that this server knows");
        }
        Ok(Parameters { values, warnings })
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }
}

/// The URL's parts under their parameters' names. Several hosts, and their ports, have commas between them.
fn split(url: &str) -> Result<BTreeMap<String, String>> {
    let (scheme, rest) = url.trim().split_once("://").unwrap_or_default();
    ensure!(
        ["postgres", "postgresql"].contains(&&*scheme.to_ascii_lowercase()),
        "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE"
    );
    let (authority, after_hosts) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    // Otherwise part of the password would be taken for the host or the database, and be shown as such.
    ensure!(
        !after_hosts.contains('@') && !after_hosts.starts_with('#'),
        "write / ? # and @ in a password or a name as %2F %3F %23 and %40"
    );
    let (credentials, addresses) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = addresses.split(',').map(host_and_port).unzip();
    let (hosts, ports) = (hosts.join(","), ports.join(","));
    let (path, query) = after_hosts.split_once('?').unwrap_or((after_hosts, ""));
    let dbname = path.trim_start_matches('/');

    let mut parts = BTreeMap::new();
    for (name, text) in [("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", dbname)]
    {
        if !text.is_empty() {
            parts.insert(name.to_owned(), decoded(text)?);
        }
    }
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, text) =
            pair.split_once('=').context("expected NAME=VALUE after ? and &; write & in a value as %26")?;
        match (decoded(name)?.as_str(), decoded(text)?) {
            // Many programs write a space as `+`. Anywhere else it is kept, as in a password.
            ("options", _) => add_option(&mut parts, &decoded(&text.replace('+', " "))?),
            ("ssl", value) if value == "true" => drop(parts.insert("sslmode".into(), "require".into())),
            (name, value) => match name.strip_prefix("options[").and_then(|rest| rest.strip_suffix(']')) {
                Some(setting) => {
                    add_option(&mut parts, &format!("-c {setting}={}", value.replace('\\', r"\\").replace(' ', r"\ ")));
                }
                None => drop(parts.insert(libpq_name(name).into(), value)),
            },
        }
    }
    Ok(parts)
}

fn host_and_port(address: &str) -> (&str, &str) {
    let (host, port) = address.rsplit_once(':').filter(|_| !address.ends_with(']')).unwrap_or((address, ""));
    (host.trim_start_matches('[').trim_end_matches(']'), port)
}

fn add_option(parts: &mut BTreeMap<String, String>, option: &str) {
    parts.entry("options".into()).and_modify(|earlier| earlier.push(' ')).or_default().push_str(option);
}

/// sqlx has further spellings.
fn libpq_name(name: &str) -> &str {
    match name {
        "ssl-mode" => "sslmode",
        "ssl-root-cert" | "ssl-ca" => "sslrootcert",
        "ssl-cert" => "sslcert",
        "ssl-key" => "sslkey",
        other => other,
    }
}

fn decoded(text: &str) -> Result<String> {
    percent_decode_str(text).decode_utf8().map(Cow::into_owned).ok().context("write % as %25")
}
