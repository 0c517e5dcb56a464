use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use boardwire_tests::{Client, PATIENCE, Server, Table, X_WINS};
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::json;
use tempfile::TempDir;

type Certificate = CertificateDer<'static>;

/// Writes `NAME.crt` and `NAME.key`, as an editor on Windows would save them.
fn issue(folder: &std::path::Path, name: &str) -> Certificate {
    let issued = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    for (extension, pem) in [("crt", issued.cert.pem()), ("key", issued.signing_key.serialize_pem())] {
        let text = format!("\u{FEFF}{}\r\n", pem.lines().collect::<Vec<_>>().join("\r\n"));
        std::fs::write(folder.join(name).with_extension(extension), text).unwrap();
    }
    issued.cert.der().clone()
}

fn start(more_flags: &[&str]) -> (Server, Certificate) {
    let folder = TempDir::new().unwrap();
    let certificate = issue(folder.path(), "site");
    let flags = [&["--tls-cert", "site.crt", "--tls-key", "site.key", "--rate-limits", "off"], more_flags].concat();
    (Server::in_folder(folder, &flags), certificate)
}

fn connect(server: &Server, trusted: &Certificate) -> io::Result<StreamOwned<ClientConnection, TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add(trusted.clone()).unwrap();
    #[allow(deprecated, reason = "the server uses it too")]
    let builder = ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = builder.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots);
    let mut session =
        ClientConnection::new(Arc::new(config.with_no_client_auth()), "localhost".try_into().unwrap()).unwrap();
    let mut socket = TcpStream::connect(server.address())?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    session.complete_io(&mut socket)?;
    Ok(StreamOwned::new(session, socket))
}

fn table(server: &Server, trusted: &Certificate) -> Table {
    let guest = |name| Client::over(connect(server, trusted).unwrap(), "localhost", None).hello(json!({"name": name}));
    Table::invite_between(["Ada", "Grace"].map(guest), json!({"game": "tictactoe", "seat": 0}))
}

#[test]
fn pages_and_games_go_over_tls() {
    let (server, certificate) = start(&[]);
    assert_eq!(server.scheme(), "https");
    let (mut stream, mut answer) = (connect(&server, &certificate).unwrap(), String::new());
    stream.write_all(b"GET /api/openapi.json HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    serde_json::from_str::<serde_json::Value>(answer.split_once("\r\n\r\n").unwrap().1).unwrap();

    let mut table = table(&server, &certificate);
    assert_eq!(table.seats[0].ask(json!({"type": "ping", "padding": "x".repeat(60_000)}))["type"], "pong");
    table.play(&X_WINS);
}

#[test]
fn a_client_that_falls_behind_gets_whole_messages_and_then_4008() {
    let (server, certificate) = start(&["--max-chat-length", "2000"]);
    let mut table = table(&server, &certificate);
    let (remark, watch) =
        (json!({"type": "chat", "room": table.room, "text": "𝄞".repeat(2_000)}), table.request("watch"));
    (0..20).for_each(|_| table.seats[1].act(remark.clone()));
    (0..100).for_each(|_| table.seats[0].send(watch.clone()));
    table.seats[1].take(json!({"type": "presence", "seat": 0, "connected": false}));
    assert_eq!(table.seats[0].close_code(), 4008);
}

#[test]
fn a_handshake_that_stalls_is_closed() {
    let (server, _) = start(&["--header-timeout", "100ms"]);
    let mut socket = TcpStream::connect(server.address()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(socket.read(&mut [0]).unwrap(), 0);
}

#[cfg(unix)]
#[test]
fn sighup_takes_a_renewed_certificate_and_not_a_broken_one() {
    let (server, old) = start(&[]);
    let (mut table, folder) = (table(&server, &old), server.database().with_file_name(""));
    let hang_up_until = |logged| {
        rustix::process::kill_process(server.pid(), rustix::process::Signal::HUP).unwrap();
        boardwire_tests::wait_until(|| server.log().contains(logged));
    };
    issue(&folder, "other");
    std::fs::rename(folder.join("other.key"), folder.join("site.key")).unwrap();
    hang_up_until("the TLS key site.key does not belong to the first certificate in site.crt");
    connect(&server, &old).unwrap();

    let renewed = issue(&folder, "site");
    hang_up_until("read the TLS certificate again");
    assert!(connect(&server, &renewed).is_ok() && connect(&server, &old).is_err());
    table.play(&X_WINS);
}
