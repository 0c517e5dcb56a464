//! From libpq's parameters to sqlx's options for each host.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::parameters::Parameters;

const DEFAULT_PORT: &str = "5432";

/// There is at least one. `home` is the folder that has libpq's `.postgresql`.
pub(super) fn hosts(parameters: &Parameters, home: Option<&Path>) -> Result<Vec<PgConnectOptions>> {
    let list = |name| parameters.get(name).map_or_else(Vec::new, |list| list.split(',').map(str::trim).collect());
    let (names, addresses, ports) = (list("host"), list("hostaddr"), list("port"));
    let count = names.len().max(addresses.len()).max(1);
    ensure!([0, count].contains(&names.len()) && [0, count].contains(&addresses.len()), "give each host a hostaddr");
    ensure!([0, 1, count].contains(&ports.len()), "give one port, or one for each host");
    let tls = Tls::read(parameters, home)?;
    let name = parameters.get("application_name").or(parameters.get("fallback_application_name"));
    let host = |index: usize| {
        let [address, port] = [addresses.get(index), ports.get(index).or(ports.first())].map(given);
        let options = locate(parameters, given(names.get(index)).or(address), address, port.unwrap_or(DEFAULT_PORT))?;
        // PgBouncer refuses `extra_float_digits`, which matters only to numbers that are sent as text.
        let options = options.extra_float_digits(None).application_name(name.unwrap_or("boardwire"));
        Ok(tls.apply(options.disable_statement_logging()))
    };
    (0..count).map(host).collect()
}

fn given<'a>(entry: Option<&&'a str>) -> Option<&'a str> {
    entry.copied().filter(|entry| !entry.is_empty())
}

/// Through a URL, since only then does sqlx look this host up in the password file.
fn locate(parameters: &Parameters, host: Option<&str>, address: Option<&str>, port: &str) -> Result<PgConnectOptions> {
    ensure!(port.parse::<u16>().is_ok(), "invalid port number");
    let defaults = PgConnectOptions::new_without_pgpass();
    let user = parameters.get("user").unwrap_or(defaults.get_username());
    let dbname = parameters.get("dbname").unwrap_or(user);
    let pairs =
        [("host", host), ("hostaddr", address), ("port", Some(port)), ("user", Some(user)), ("dbname", Some(dbname))];
    let passed_on = ["password", "options", "statement-cache-capacity"].map(|name| (name, parameters.get(name)));
    let pairs = pairs.into_iter().chain(passed_on);
    let pairs =
        pairs.filter_map(|(name, value)| Some(format!("{name}={}", utf8_percent_encode(value?, NON_ALPHANUMERIC))));
    format!("postgres:///?{}", Vec::from_iter(pairs).join("&")).parse().map_err(|error| match error {
        sqlx::Error::Configuration(cause) => anyhow!("{cause}"),
        other => anyhow!("{other}"),
    })
}

/// The socket's folder or the host, and the port.
pub(super) fn address(options: &PgConnectOptions) -> String {
    let host = options.get_socket().map_or(options.get_host().into(), |folder| folder.to_string_lossy());
    format!("{host}:{}", options.get_port())
}

struct Tls {
    mode: PgSslMode,
    root: Option<Pem>,
    certificate: Option<Pem>,
    key: Option<Pem>,
}

#[derive(Clone)]
enum Pem {
    File(PathBuf),
    Text(Vec<u8>),
}

impl Tls {
    fn read(parameters: &Parameters, home: Option<&Path>) -> Result<Tls> {
        let uses_system_roots = parameters.get("sslrootcert") == Some("system");
        let mode = match parameters.get("sslmode") {
            Some(mode) => mode
                .parse()
                .ok()
                .context("sslmode (or PGSSLMODE) must be disable, allow, prefer, require, verify-ca or verify-full")?,
            None if uses_system_roots => PgSslMode::VerifyFull,
            None if parameters.get("requiressl") == Some("1") => PgSslMode::Require,
            None => PgSslMode::Prefer,
        };
        ensure!(
            !uses_system_roots || matches!(mode, PgSslMode::VerifyFull),
            "sslrootcert=system needs sslmode=verify-full, since anyone can get such a certificate"
        );
        let is_required = matches!(mode, PgSslMode::Require | PgSslMode::VerifyCa | PgSslMode::VerifyFull);
        let find = |name, default: &str| -> Result<Option<Pem>> {
            Ok(match parameters.get(name) {
                Some(text) if text.trim_start().starts_with("-----BEGIN") => Some(Pem::Text(text.into())),
                Some(path) => {
                    if is_required {
                        check_pem(name, path)?;
                    }
                    Some(Pem::File(path.into()))
                }
                None => home.map(|home| home.join(".postgresql").join(default)).filter(|it| it.exists()).map(Pem::File),
            })
        };
        // sqlx always trusts the system's roots, and adds these to them.
        let root = if uses_system_roots { Some(Pem::Text(Vec::new())) } else { find("sslrootcert", "root.crt")? };
        let certificate = find("sslcert", "postgresql.crt")?;
        let key = if certificate.is_some() { find("sslkey", "postgresql.key")? } else { None };
        let mode = match mode {
            // Unlike libpq, sqlx would ignore the root under `require`, and never use TLS under `allow`.
            PgSslMode::Require if root.is_some() => PgSslMode::VerifyCa,
            PgSslMode::Allow => PgSslMode::Prefer,
            other => other,
        };
        Ok(Tls { mode, root, certificate, key })
    }

    fn apply(&self, options: PgConnectOptions) -> PgConnectOptions {
        if address(&options).starts_with('/') {
            // PostgreSQL has no TLS on a Unix socket, and libpq does not ask for it there.
            return options.ssl_mode(PgSslMode::Disable);
        }
        let options = match self.root.clone() {
            Some(Pem::File(path)) => options.ssl_root_cert(path),
            Some(Pem::Text(text)) => options.ssl_root_cert_from_pem(text),
            None => options,
        };
        let options = match self.certificate.clone() {
            Some(Pem::File(path)) => options.ssl_client_cert(path),
            Some(Pem::Text(text)) => options.ssl_client_cert_from_pem(text),
            None => options,
        };
        let options = match self.key.clone() {
            Some(Pem::File(path)) => options.ssl_client_key(path),
            Some(Pem::Text(text)) => options.ssl_client_key_from_pem(text),
            None => options,
        };
        options.ssl_mode(self.mode)
    }
}

/// sqlx's errors do not say which file they are about.
fn check_pem(name: &str, path: &str) -> Result<()> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}, {path}"))?;
    let text = String::from_utf8_lossy(&bytes);
    ensure!(text.contains("-----BEGIN"), "{name}, {path}, is not a PEM file");
    let is_encrypted = text.contains("ENCRYPTED PRIVATE KEY") || text.contains("Proc-Type: 4,ENCRYPTED");
    ensure!(name != "sslkey" || !is_encrypted, "sslkey, {path}, is encrypted, and sslpassword is not supported");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `line` is a URL, after any variables as a shell takes them.
    fn read(line: &str, home: Option<&Path>) -> Result<Vec<PgConnectOptions>> {
        let (variables, url) = line.trim_end().rsplit_once(' ').unwrap_or(("", line));
        let variable = |name: &str| variables.split(' ').find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        hosts(&Parameters::read(url, |name| variable(name).map(String::from))?, home)
    }

    #[test]
    fn a_url_leads_where_it_does_for_libpq() {
        for (line, wanted) in [
            ("postgres://ada:p%2Fw@db:6543/games", "ada games db:6543"),
            (" PostgreSQL://ada:p@w@db:6543/games?sslmode=require\n", "ada games db:6543"),
            ("postgres://ada@/games?host=/run/postgresql", "ada games /run/postgresql:5432"),
            ("postgres://ada@%2Frun%2Fpg:1/a%20b", "ada a b /run/pg:1"),
            ("postgres://ada@:7?host=db", "ada ada db:7"),
            ("postgres://ada@one:1,[::1],[::2]:3/games", "ada games one:1 ::1:5432 ::2:3"),
            ("postgres://db/other?host=one,two&port=9&user=a+b&dbname=c%23d#e", "a+b c#d#e one:9 two:9"),
            ("PGHOST=one,two PGPORT=1,2 PGUSER=ada postgres:///games", "ada games one:1 two:2"),
            ("PGHOST=other PGPORT=1 PGDATABASE=games postgres://ada@db", "ada games db:1"),
        ] {
            let hosts = read(line, None).unwrap();
            let addresses = Vec::from_iter(hosts.iter().map(address)).join(" ");
            assert_eq!(format!("{} {} {addresses}", hosts[0].get_username(), hosts[0].get_database().unwrap()), wanted);
        }
    }

    #[test]
    fn a_password_and_options_arrive_as_they_were_meant() {
        let url = "postgres://db?password=a+b%26&options=-c+x%3D1&options[y]=2%203&ssl-mode=disable";
        let parameters = Parameters::read(url, |_| None).unwrap();
        let read = ["password", "options", "sslmode"].map(|name| parameters.get(name).unwrap());
        assert_eq!(read, ["a+b&", r"-c x=1 -c y=2\ 3", "disable"]);
    }

    #[test]
    fn tls_is_as_strict_as_libpq_makes_it() {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().join(".postgresql/root.crt");
        std::fs::create_dir(root.parent().unwrap()).unwrap();
        std::fs::write(&root, "-----BEGIN CERTIFICATE-----").unwrap();
        let mode = |line: &str, home| format!("{:?}", read(line, home).unwrap()[0].get_ssl_mode());
        for (line, wanted) in [
            ("postgres://db", "Prefer"),
            ("postgres://db?sslmode=allow", "Prefer"),
            ("postgres://db?ssl=true", "Require"),
            ("PGREQUIRESSL=1 postgres://db", "Require"),
            ("postgres://db?sslmode=require&sslrootcert=ROOT", "VerifyCa"),
            ("PGSSLROOTCERT=ROOT postgres://db?sslmode=require", "VerifyCa"),
            ("PGSSLMODE=require postgres://db?sslrootcert=ROOT", "VerifyCa"),
            ("postgres://db?sslrootcert=system", "VerifyFull"),
            ("postgres:///?host=/run&sslmode=require", "Disable"),
        ] {
            assert_eq!(mode(&line.replace("=ROOT", &format!("={}", root.display())), None), wanted, "{line}");
        }
        assert_eq!(mode("postgres://db?sslmode=require", Some(home.path())), "VerifyCa");
    }

    #[test]
    fn what_cannot_be_done_is_refused_by_name_without_showing_a_password() {
        for (line, complaint) in [
            ("mysql://ada:secret@db/games", "expected postgres://"),
            ("ada:secret@db", "expected postgres://"),
            ("postgres://ada:12/secret@db/games", "%2F"),
            ("postgres://ada:#secret@db/games", "%23"),
            ("postgres://ada:secret@db:port/games", "invalid port"),
            ("postgres://ada:secret/games", "invalid port"),
            ("postgres://db?password=top&secret", "%26"),
            ("postgres://db?pasword=secret", "\"pasword\" is not a parameter"),
            ("postgres://one,two,three?port=1,2", "one for each host"),
            ("postgres://db?channel_binding=require", "channel_binding is supported only as disable or prefer"),
            ("postgres://db?target_session_attrs=standby", "target_session_attrs"),
            ("postgres://db?sslmode=require&sslrootcert=/nowhere/ca.pem", "cannot read sslrootcert, /nowhere/ca.pem"),
            ("postgres://db?sslmode=require&sslrootcert=system", "needs sslmode=verify-full"),
            ("PGSSLMODE=verify_full postgres://db", "PGSSLMODE"),
            ("PGPORT=secret postgres://db", "invalid port"),
            ("PGSSLCRL=revoked.pem postgres://db", "PGSSLCRL is not supported"),
            ("PGSERVICE=games postgres://", "PGSERVICE is not supported"),
        ] {
            let error = format!("{:#}", read(line, None).unwrap_err());
            assert!(error.contains(complaint) && !error.contains("secret"), "{error}");
        }
        let warnings = Parameters::read("postgres://db?sslpassword=secret", |_| None).unwrap().warnings;
        assert_eq!(warnings, ["PostgreSQL's sslpassword has no effect on this server"]);
    }
}
