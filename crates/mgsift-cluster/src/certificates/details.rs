//! All that people ask of a certificate, however it is wrapped.

use std::net::IpAddr;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use serde::Serialize;
use x509_parser::prelude::{FromDer, GeneralName, X509Certificate};

use super::pem::{self, Certificate};

/// A Secret holds a kubeconfig in base64, which holds its certificates in base64.
const MOST_LAYERS: usize = 2;

/// What base64 makes of a certificate's first line, at each of the three places where it can start.
static ENCODED_OPENINGS: LazyLock<[String; 3]> = LazyLock::new(|| {
    [0, 1, 2].map(|skipped| STANDARD.encode(&"--BEGIN CERTIFICATE--"[skipped..skipped + 18]))
});

/// Certificates sort by their end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Details {
    #[serde(flatten)]
    pub certificate: Certificate,
    pub subject: String,
    pub issuer: String,
    /// The issuer's common name, or else the whole of it.
    pub issuer_name: String,
    /// In hexadecimal.
    pub serial: String,
    pub is_ca: bool,
    /// The host names and addresses that it is valid for.
    pub alternative_names: Vec<String>,
}

impl Details {
    /// False if `text` holds no certificate, as PEM or in one layer of base64. YAML may have folded it.
    pub fn may_be_in(text: &str) -> bool {
        text.contains("-----BEGIN") || ENCODED_OPENINGS.iter().any(|it| text.contains(it))
    }

    fn parse(body: &str) -> Option<Self> {
        let der = pem::decode(body)?;
        let (_, parsed) = X509Certificate::from_der(&der).ok()?;
        let extension = parsed.subject_alternative_name().ok().flatten();
        let names = extension.iter().flat_map(|it| &it.value.general_names);
        Some(Self {
            certificate: Certificate::of(&parsed),
            subject: parsed.subject().to_string(),
            issuer: parsed.issuer().to_string(),
            issuer_name: pem::name_of(parsed.issuer()),
            serial: parsed.serial.to_str_radix(16),
            is_ca: parsed.is_ca(),
            alternative_names: names.filter_map(alternative_name).collect(),
        })
    }
}

/// The certificates in PEM text, in base64 of it, or in a document such as a kubeconfig that holds
/// either. `None` stands for one that cannot be parsed.
pub fn decoded(text: &str) -> Vec<Option<Details>> {
    within(text, MOST_LAYERS)
}

fn within(text: &str, layers: usize) -> Vec<Option<Details>> {
    // JSON within a value still has its line feeds escaped.
    let parse = |body: &str| Details::parse(&body.replace("\\n", "").replace("\\r", ""));
    let blocks = pem::blocks(text, "CERTIFICATE");
    let mut found = Vec::from_iter(blocks.map(|(_, body)| parse(body)));
    if layers == 0 || !found.is_empty() {
        return found;
    }
    let runs = || base64_runs(text).filter_map(|run| STANDARD_NO_PAD.decode(run).ok());
    for bytes in pem::decode(text).map_or_else(|| runs().collect(), |whole| vec![whole]) {
        found.extend(within(&String::from_utf8_lossy(&bytes), layers - 1));
    }
    found
}

fn base64_runs(text: &str) -> impl Iterator<Item = &str> {
    const SHORTEST_CERTIFICATE: usize = 200;
    let runs = text.split(|it: char| !it.is_ascii_alphanumeric() && !matches!(it, '+' | '/'));
    runs.filter(|run| run.len() >= SHORTEST_CERTIFICATE)
}

fn alternative_name(name: &GeneralName<'_>) -> Option<String> {
    match *name {
        GeneralName::DNSName(name) | GeneralName::URI(name) | GeneralName::RFC822Name(name) => {
            Some(name.into())
        }
        GeneralName::IPAddress(bytes) => {
            let short = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
            let address = short.or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from));
            Some(address.ok()?.to_string())
        }
        _ => None,
    }
}
