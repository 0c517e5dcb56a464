//! The certificate chain and key that TLS is served with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::Mutex;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig};

pub(crate) struct Certificates {
    chain: PathBuf,
    key: PathBuf,
    current: Mutex<TlsAcceptor>,
}

impl Certificates {
    pub(crate) fn load(chain: &Path, key: &Path) -> Result<Certificates> {
        Ok(Certificates { chain: chain.into(), key: key.into(), current: Mutex::new(read(chain, key)?) })
    }

    /// Affects only new connections. If the files are not usable, the old certificate stays.
    pub(crate) fn reload(&self) -> Result<()> {
        let renewed = read(&self.chain, &self.key)?;
        *self.current.lock() = renewed;
        Ok(())
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        self.current.lock().clone()
    }
}

fn read(chain_path: &Path, key_path: &Path) -> Result<TlsAcceptor> {
    let (chain_name, key_name) = (chain_path.display(), key_path.display());
    let chain: Vec<CertificateDer> =
        read_pem(chain_path, "certificate").with_context(|| format!("cannot read the TLS certificate {chain_name}"))?;
    let mut keys: Vec<PrivateKeyDer> =
        read_pem(key_path, "unencrypted private key").with_context(|| format!("cannot read the TLS key {key_name}"))?;

    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
    let provider = rustls::crypto::ring::default_provider();
    let builder = ServerConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions()?;
    let mut config =
        builder.with_no_client_auth().with_single_cert(chain, keys.remove(0)).map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => {
                anyhow!("the TLS key {key_name} does not belong to the first certificate in {chain_name}")
            }
            other => anyhow!("cannot use the TLS certificate {chain_name} with the key {key_name}: {other}"),
        })?;
    config.alpn_protocols = vec![b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}

/// At least one item. The parser's errors are left out, since they quote the file.
fn read_pem<T: PemObject>(path: &Path, kind: &str) -> Result<Vec<T>> {
    let bytes = std::fs::read(path)?;
    let text = boardwire_games::text::decode(&bytes);
    let items: Vec<T> =
        T::pem_slice_iter(text.as_bytes()).collect::<Result<_, _>>().ok().context("its PEM is damaged")?;
    ensure!(!items.is_empty(), "it holds no {kind} in PEM form");
    Ok(items)
}
