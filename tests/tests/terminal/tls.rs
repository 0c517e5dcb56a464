//! `https://` and `wss://` to a server whose certificate comes from a private authority.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use boardwire_tests::{PASSWORD, binary};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use crate::support::{User, assert_has};

struct SecureServer {
    process: Child,
    port: String,
    /// The file with the authority's certificate.
    authority: String,
}

impl SecureServer {
    /// Its certificate is for 127.0.0.1 alone.
    fn start(user: &User) -> SecureServer {
        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, "A private authority");
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new(["127.0.0.1".into()]).unwrap().signed_by(&key, &authority).unwrap();
        for (name, pem) in [("ca", authority.pem()), ("cert", certificate.pem()), ("key", key.serialize_pem())] {
            fs::write(user.file(&format!("{name}.pem")), pem).unwrap();
        }
        let mut process = Command::new(binary("boardwire-server"))
            .args(["--listen", "127.0.0.1:0", "--tls-cert", "cert.pem", "--tls-key", "key.pem"])
            .current_dir(user.file(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = line.rsplit(':').next().unwrap().into();
        SecureServer { process, port, authority: user.file("ca.pem").display().to_string() }
    }
}

impl Drop for SecureServer {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_private_authority_is_trusted_for_accounts_and_games_once_it_is_named() {
    let user = User::new();
    let server = SecureServer::start(&user);
    let run = |args: &str, input: &str| {
        let mut run = user.run_with_variables(args, &[("SSL_CERT_FILE", &server.authority)]);
        run.type_lines(input);
        run.finish()
    };
    assert_has(&run(&format!("register Ada --server https://127.0.0.1:{}", server.port), PASSWORD), "Registered");
    let play = format!("play tictactoe --bot easy --seat x --server wss://127.0.0.1:{}", server.port);
    assert_has(&run(&play, "b2\n"), "Ada (X) played b2");
}

#[test]
fn a_certificate_that_cannot_be_trusted_is_explained() {
    let user = User::new();
    let server = SecureServer::start(&user);
    let (secure, misnamed) = (format!("127.0.0.1:{}", server.port), format!("localhost:{}", server.port));
    for (address, trusted, advice) in [
        (secure.as_str(), None, "SSL_CERT_FILE"),
        (&secure, Some("missing.pem"), "SSL_CERT_FILE"),
        (&misnamed, Some(&server.authority), "not valid for name"),
        (user.server.address(), Some(&server.authority), "try http://"),
    ] {
        for command in ["rankings gomoku", "play gomoku"] {
            let variables = Vec::from_iter(trusted.map(|file| ("SSL_CERT_FILE", file)));
            let run = user.run_with_variables(&format!("{command} --server https://{address}"), &variables);
            assert_has(&run.fail(), advice);
        }
    }
}
