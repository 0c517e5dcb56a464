//! The ways to reach PostgreSQL and NATS, and the settings of theirs that a node must refuse.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use boardwire_tests::{Database, Server, Table, X_WINS, query, wait_until};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use serde_json::json;

use crate::harness::{start_node, start_up_error, status};
use crate::services::{Services, address};

fn play_a_game(first: &Server, second: &Server) {
    Table::queue([first.guest("Ada"), second.guest("Grace")], json!({"game": "tictactoe"})).play(&X_WINS);
}

#[track_caller]
fn assert_refused(flags: &[&str], cause: &str) {
    let start_up_error = start_up_error(flags);
    assert!(start_up_error.contains(cause) && !start_up_error.contains("secret"), "{start_up_error}");
}

/// Writes a new authority's `NAME.ca`, and `NAME.crt` and `NAME.key` for this subject, and returns their paths.
fn issue(services: &Services, name: &str, subject: &str) -> [String; 3] {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, name);
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let (mut leaf, key) = (CertificateParams::new([subject.into()]).unwrap(), KeyPair::generate().unwrap());
    leaf.distinguished_name.push(DnType::CommonName, subject);
    let certificate = leaf.signed_by(&key, &authority).unwrap();
    let owner = services.file("postgres").metadata().unwrap().uid();
    [("ca", authority.pem()), ("crt", certificate.pem()), ("key", key.serialize_pem())].map(|(extension, pem)| {
        let path = services.file(name).with_extension(extension);
        fs::write(&path, pem).unwrap();
        // PostgreSQL takes no key that others can read.
        fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        chown(&path, Some(owner), None).unwrap();
        path.display().to_string()
    })
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn tls_to_postgres_is_verified_when_libpq_would_verify_it() {
    let services = Services::start();
    let [ca, certificate, key] = issue(&services, "server", "localhost");
    let [other_ca, own_certificate, own_key] = issue(&services, "client", "boardwire");
    let url = |query: &str| format!("{}?{query}", services.url("postgres"));
    assert_refused(&["--database", &url("sslmode=require")], "does not support TLS");
    for (name, value) in
        [("ssl_cert_file", &*certificate), ("ssl_key_file", &key), ("ssl_ca_file", &other_ca), ("ssl", "on")]
    {
        services.set(name, value);
    }

    for (query, cause) in [
        (format!("sslmode=require&sslrootcert={other_ca}&sslpassword=secret"), "UnknownIssuer"),
        ("sslrootcert=system".into(), "UnknownIssuer"),
        (format!("sslmode=verify-full&sslrootcert={ca}"), "not valid for name"),
    ] {
        assert_refused(&["--database", &url(&query)], cause);
    }
    let with_certificate = format!("sslcert={own_certificate}&sslkey={own_key}&application_name=certified");
    let nodes = [
        format!("sslmode=require&sslrootcert={ca}&sslpassword=secret"),
        format!("sslmode=verify-full&sslrootcert={ca}&host=localhost&hostaddr=127.0.0.1&{with_certificate}"),
    ]
    .map(|query| start_node(&url(&query), services.url("nats")));
    play_a_game(&nodes[0], &nodes[1]);
    assert!(nodes[0].log().contains("sslpassword has no effect") && !nodes[0].log().contains("secret"));
    let amiss = "SELECT count(*) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                 WHERE application_name = 'boardwire' AND NOT ssl OR application_name = 'certified' AND client_dn IS NULL";
    assert_eq!(query(services.url("postgres"), amiss), [0]);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn postgres_is_reached_by_its_socket_with_a_password_file() {
    let services = Services::start();
    let url = services.url("postgres");
    let (password, port) = (url.split([':', '@']).nth(2).unwrap(), address(url).split(':').nth(1).unwrap());
    let passwords = services.file("passwords");
    fs::write(&passwords, format!("secret\n*:{port}:postgres:boardwire:{password}\n")).unwrap();
    fs::set_permissions(&passwords, Permissions::from_mode(0o600)).unwrap();

    let variables = [format!("PGPASSFILE={}", passwords.display()), format!("PGPORT={port}")];
    let flags = format!("--database postgres://boardwire@/postgres?host={}", services.file("postgres").display());
    let node = Server::launched_by(&["env", &variables[0], &variables[1], "PGSSLMODE=require"], &flags);
    play_a_game(&node, &node);
    assert!(!node.log().contains("secret"));
    assert_refused(&["--database", "host=127.0.0.1 password=secret"], "postgres://USER@HOST/DATABASE");
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn pgbouncer_serves_in_session_mode_and_is_refused_in_transaction_mode() {
    let mut services = Services::with(&["--pgbouncer"]);
    let url = services.url("pgbouncer").to_owned();
    let mut nodes = [(); 2].map(|()| start_node(&url, services.url("nats")));
    play_a_game(&nodes[0], &nodes[1]);
    // After the restart, the pooler gives the node the database sessions that it used before.
    assert!(nodes[0].terminate());
    nodes[0].restart();
    play_a_game(&nodes[0], &nodes[1]);
    drop(nodes);

    services.order("kill pgbouncer");
    let settings = services.file("postgres/pgbouncer.ini");
    fs::write(&settings, fs::read_to_string(&settings).unwrap().replace("= session", "= transaction")).unwrap();
    services.order("start pgbouncer");
    assert_refused(&["--database", &url], "must be in session mode");
}

fn configure_nats(services: &mut Services, settings: &str) {
    services.order("stop nats");
    fs::write(services.file("nats.conf"), settings).unwrap();
    services.order("start nats");
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn nats_is_refused_by_the_name_of_what_is_wrong_with_it() {
    let mut services = Services::start();
    let database = Database::create(services.url("postgres"));
    let (postgres, nats) = (database.url(), address(services.url("nats")).to_owned());
    let refused =
        |urls: &str, cause| assert_refused(&["--database", &postgres, "--nats", &urls.replace("HOST", &nats)], cause);
    let node = start_node(&postgres, &nats);
    configure_nats(&mut services, "max_payload: 64KB");
    refused("nats://HOST", "max_payload is too small: it is 65536 bytes");
    wait_until(|| node.http("GET", "/readyz", None, None).text.contains("max_payload"));
    drop(node);

    let users = r#"authorization { users: [
        {user: node, password: "top,secret", permissions: {publish: "boardwire.node.*", subscribe: "boardwire.node.*"}}
        {user: mute, password: secret, permissions: {publish: "other.*"}}
        {user: deaf, password: secret, permissions: {subscribe: "other.*"}}
    ]}"#;
    configure_nats(&mut services, users);
    refused("nats://mute:secret@HOST", "Permissions Violation for Publish");
    refused("nats://deaf:secret@HOST", "Permissions Violation for Subscription");
    refused("nats://node:secret@HOST", "authorization violation");
    refused("nats://node:top,secret@HOST", "%2C");
    refused("nats://secret/token@HOST", "%2F");
    refused("nats://mute:secret@HOST,nats://deaf:secret@HOST", "different credentials");
    let node = start_node(&postgres, &format!("nats://{nats},nats://node:top%2Csecret@{nats}"));
    assert_eq!(status(&node, "/readyz"), 200);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn the_longest_state_crosses_the_smallest_nats_over_tls() {
    let mut services = Services::start();
    let [ca, certificate, key] = issue(&services, "nats", "127.0.0.1");
    configure_nats(
        &mut services,
        &format!("max_payload: 512KB\ntls {{ cert_file: {certificate:?}, key_file: {key:?} }}"),
    );
    let (postgres, nats) = (services.url("postgres"), format!("tls://{}", address(services.url("nats"))));
    assert_refused(&["--database", postgres, "--nats", &nats], "UnknownIssuer");

    let flags = format!("--rate-limits off --max-chat-length 2000 --database {postgres} --nats {nats}");
    let nodes = [(); 2].map(|()| Server::launched_by(&["env", &format!("SSL_CERT_FILE={ca}")], &flags));
    let mut table = Table::invite(&nodes[0], json!({"game": "gomoku", "clock": {"per_move_ms": 120_000}}));
    for _ in 0..20 {
        table.act(0, |table| json!({"type": "chat", "room": table.room, "text": "😀".repeat(2_000)}));
    }
    for node in &nodes {
        let mut spectators = [(); 8].map(|()| node.guest("Spectator"));
        spectators.iter_mut().for_each(|spectator| spectator.send(table.request("watch")));
        for mut spectator in spectators {
            assert_eq!(spectator.take(json!({"type": "state"}))["chat"].as_array().unwrap().len(), 20);
        }
    }
    assert!(nodes.iter().all(|node| !node.log().contains("cannot send")));
}
