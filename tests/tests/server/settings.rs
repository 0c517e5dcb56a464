//! The command line and the file: starts that must fail with one line, and what is printed instead of serving.

use std::process::Command;

use boardwire_tests::{Server, binary};

/// Whether it succeeded, and all that it printed. `boardwire.toml` holds `file`.
fn run(arguments: &str, variables: &[(&str, &str)], file: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("boardwire.toml"), file).unwrap();
    let mut command = Command::new(binary("boardwire-server"));
    let output =
        command.args(arguments.split(' ')).envs(variables.iter().copied()).current_dir(&folder).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn refusal(arguments: &str, variables: &[(&str, &str)], file: &str) -> String {
    let (succeeded, printed) = run(&format!("--listen 127.0.0.1:0 {arguments}"), variables, file);
    assert!(!succeeded && printed.lines().count() == 1, "{printed}");
    printed.trim_end().strip_prefix("error: ").unwrap().to_owned()
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    for (line, complaint) in [
        ("max_roms = 5", r#"there is no setting "max_roms"; did you mean max_rooms?"#),
        ("log_format = 'jsno'", r#"invalid value "jsno" for log_format: expected text or json; did you mean json?"#),
        ("max_rooms = -1", r#"invalid value "-1" for max_rooms: expected a whole number from 1 to"#),
        ("hello_timeout = 500", r#"invalid value "500" for hello_timeout: expected a time"#),
        ("[limits]", r#""limits" is a section"#),
        ("bot-processes = 9", "bot_processes is set twice"),
        ("listen = 0.0.0.0:80", ""),
    ] {
        let said = refusal("--config boardwire.toml", &[], &format!("\u{FEFF}bot_processes = 8\r\n\r\n{line}\r\n"));
        assert!(said.starts_with(&format!("boardwire.toml, line 3: {complaint}")), "{said}");
    }
}

#[test]
fn a_start_that_cannot_work_is_one_line() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for (arguments, complaint) in [
        ("--config missing.toml", "cannot read the configuration missing.toml: "),
        ("--registration code", "registration by code needs --registration-code"),
        ("--silence-timeout 5s", "--silence-timeout must be longer than --ping-interval"),
        ("--tls-cert site.crt", "TLS needs both --tls-cert and --tls-key"),
        ("--tls-cert site.crt --tls-key site.key", "cannot read the TLS certificate site.crt: "),
        (
            "--tls-cert boardwire.toml --tls-key k",
            "cannot read the TLS certificate boardwire.toml: it holds no certificate",
        ),
        ("--games missing", "cannot read the folder of games missing: "),
        ("--games boardwire.toml", "--games takes a folder, and boardwire.toml is a file"),
        ("--watch", "--watch needs --games FOLDER"),
        (&format!("--service-key {}", "k".repeat(31)), "the service key ("),
        (&format!("--service-key {}", "é".repeat(32)), "the service key ("),
        ("--database .", "cannot open the database .: "),
        (&format!("--metrics-listen {}", taken.local_addr().unwrap()), "cannot listen on 127.0.0.1:"),
    ] {
        let said = refusal(arguments, &[], "");
        assert!(said.starts_with(complaint), "{said}");
    }
    let said = refusal("--log-level info", &[("BOARDWIRE_GUEST_RATE", "20")], "");
    assert!(
        said.starts_with(r#"BOARDWIRE_GUEST_RATE: invalid value "20" for guest_rate: expected COUNT/TIME"#),
        "{said}"
    );
}

#[test]
fn what_other_programs_take_for_a_database_is_not_made_a_file() {
    for name in [":memory:", "sqlite:games.db", "SQLite::memory:"] {
        let (succeeded, printed) = run(&format!("--database {name} admin list"), &[], "");
        assert!(!succeeded && printed.contains("expected the path of an SQLite file"), "{printed}");
    }
}

#[test]
fn secrets_stay_out_of_errors_and_help() {
    let url = "mysql://ada:sesame@db/games";
    for (arguments, variable, file) in [
        ("--help", ("BOARDWIRE_REGISTRATION_CODE", "sesame"), ""),
        ("--config boardwire.toml --help", ("BOARDWIRE_DATABASE", url), "registration_code = 'sesame'"),
        ("--config boardwire.toml", ("BOARDWIRE_NAME", ""), "registration_code = sesame"),
        ("--config boardwire.toml", ("BOARDWIRE_NAME", ""), "registration_cod = 'sesame'"),
        ("--listen 127.0.0.1:0", ("BOARDWIRE_SERVICE_KEY", "sesame"), ""),
        ("--listen 127.0.0.1:0 --config boardwire.toml", ("BOARDWIRE_NAME", ""), "service_key = 'sesame'"),
        ("--listen 127.0.0.1:0", ("BOARDWIRE_DATABASE", url), ""),
        (&format!("--listen 127.0.0.1:0 --database {url}"), ("BOARDWIRE_NAME", ""), ""),
        (url, ("BOARDWIRE_NAME", ""), ""),
    ] {
        let (succeeded, printed) = run(arguments, &[variable], file);
        assert!(succeeded == arguments.ends_with("--help") && !printed.contains("sesame"), "{printed}");
    }
}

#[test]
fn every_flag_is_completed_and_documented() {
    let (help, completions) = (run("--help", &[], "").1, run("completions bash", &[], "").1);
    let flags: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next()).collect();
    assert!(flags.len() > 30 && help.contains("Examples:"), "{help}");
    let documented = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/settings.md")).unwrap();
    for flag in flags {
        assert!(
            completions.contains(&format!("--{flag} ")) && documented.contains(&format!("| `--{flag}` |")),
            "{flag}"
        );
    }
}

#[test]
fn an_empty_setting_gets_a_warning_or_stops_the_start() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("boardwire.toml"), "registration_code = \"\"\n").unwrap();
    let is_open = "the registration code is empty, so registration is open";
    for (server, warning) in [
        (Server::in_folder(folder, &["--config", "boardwire.toml"]), is_open),
        (Server::launched_by(&["env", "BOARDWIRE_REGISTRATION_CODE=sesame"], "--registration-code="), is_open),
        (Server::launched_by(&["env", "BOARDWIRE_REGISTRATION_CODE= "], ""), "BOARDWIRE_REGISTRATION_CODE is empty"),
    ] {
        assert!(server.log().lines().any(|line| line.contains("WARN") && line.contains(warning)), "{}", server.log());
    }
    for setting in ["nats", "database", "metrics_listen", "tls_cert", "games", "registration", "max_rooms"] {
        refusal("--config boardwire.toml", &[], &format!("{setting} = ''"));
    }
}
