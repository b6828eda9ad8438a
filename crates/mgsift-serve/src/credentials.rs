//! Who may read: the holder of a token that is made for one run, and kept only in its kubeconfig.
//!
//! Clients send a token only over TLS. The certificate also keeps them from giving it to whoever
//! takes the port after this process.

use std::net::SocketAddr;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use hyper::HeaderMap;
use hyper::header::{AUTHORIZATION, HOST, ORIGIN};
use subtle::ConstantTimeEq;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use crate::exchange::Refusal;
use crate::{Error, USER};

pub(crate) struct Credentials {
    pub(crate) address: SocketAddr,
    pub(crate) token: String,
    pub(crate) tls: TlsAcceptor,
    certificate: String,
}

impl Credentials {
    pub(crate) fn new(address: SocketAddr) -> Result<Self, Error> {
        let mut random = [0; 32];
        getrandom::fill(&mut random).map_err(|error| Error::start(error.to_string()))?;
        let names = [address.ip().to_string()];
        let made = rcgen::generate_simple_self_signed(names).map_err(Error::start)?;
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        #[allow(
            deprecated,
            reason = "it lacks only post-quantum keys, and no byte leaves the host"
        )]
        let provider = ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .map_err(Error::start)?
            .with_no_client_auth()
            .with_single_cert(vec![made.cert.der().clone()], key.into())
            .map_err(Error::start)?;
        Ok(Self {
            address,
            token: URL_SAFE_NO_PAD.encode(random),
            tls: Arc::new(config).into(),
            certificate: made.cert.pem(),
        })
    }

    /// It names nothing of the archive, since clients such as k9s keep folders by these names.
    pub(crate) fn kubeconfig(&self) -> String {
        let Self { address, token, .. } = self;
        let authority = STANDARD.encode(&self.certificate);
        format!(
            "\
apiVersion: v1
kind: Config
clusters:
- name: {USER}
  cluster:
    server: https://{address}
    certificate-authority-data: {authority}
users:
- name: {USER}
  user:
    token: \"{token}\"
contexts:
- name: {USER}
  context:
    cluster: {USER}
    user: {USER}
    namespace: default
current-context: {USER}
"
        )
    }

    /// Asked before anything else of a request is looked at.
    pub(crate) fn admit(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
        let offered = text(AUTHORIZATION).and_then(|value| value.split_once(' '));
        let has_token = offered.is_some_and(|(scheme, token)| {
            scheme.eq_ignore_ascii_case("bearer")
                && token.as_bytes().ct_eq(self.token.as_bytes()).into()
        });
        if !has_token {
            return Err(Refusal::unauthorized());
        }
        // A page names its origin, or else the host whose name it has pointed at this address.
        if headers.contains_key(ORIGIN) || text(HOST) != Some(&self.address.to_string()) {
            return Err(Refusal::forbidden(format!(
                "mgsift answers no web page, and no request for a host other than {}",
                self.address
            )));
        }
        Ok(())
    }
}
