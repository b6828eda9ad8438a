//! Starts `mgsift serve`, and speaks HTTP to it byte by byte. The benchmark uses this too.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName};
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

/// What `oc get` accepts.
pub(crate) const TABLE: &str =
    "Accept: application/json;as=Table;v=v1;g=meta.k8s.io,application/json";
/// A server that hangs fails the test rather than the whole run.
const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) struct Server {
    pub(crate) process: Child,
    /// It is also the server's home and temporary directory.
    pub(crate) folder: TempDir,
    pub(crate) address: String,
    pub(crate) token: String,
    tls: Arc<ClientConfig>,
}

pub(crate) struct Connection<'a> {
    server: &'a Server,
    stream: BufReader<StreamOwned<ClientConnection, TcpStream>>,
    /// How much is left of the body, unless that comes in chunks.
    unread: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    /// With their names in lower case.
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) body: String,
}

impl Server {
    /// Returns as soon as it is ready.
    pub(crate) fn start(arguments: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>) -> Self {
        let folder = TempDir::new().expect("a folder");
        let kubeconfig = folder.path().join("kubeconfig");
        let mut process = hearing_signals()
            .args([
                "serve".as_ref(),
                "--kubeconfig".as_ref(),
                kubeconfig.as_os_str(),
            ])
            .args(arguments)
            .envs([("HOME", folder.path()), ("TMPDIR", folder.path())])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("the server starts");
        let mut said = BufReader::new(process.stdout.take().expect("a pipe")).lines();
        said.next().expect("the server gets ready").expect("text");
        let config = std::fs::read(kubeconfig).expect("a kubeconfig");
        let config: Value = serde_yaml::from_slice(&config).expect("YAML");
        let text = |path| config.pointer(path).and_then(Value::as_str).expect(path);
        let authority = STANDARD.decode(text("/clusters/0/cluster/certificate-authority-data"));
        let authority = CertificateDer::from_pem_slice(&authority.expect("base64"));
        let mut roots = RootCertStore::empty();
        roots.add(authority.expect("PEM")).expect("a certificate");
        #[allow(deprecated, reason = "it is the provider that the server has")]
        let provider = ring::default_provider();
        let tls = ClientConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .expect("versions of TLS")
            .with_root_certificates(roots);
        Self {
            process,
            folder,
            address: text("/clusters/0/cluster/server").replace("https://", ""),
            token: text("/users/0/user/token").into(),
            tls: tls.with_no_client_auth().into(),
        }
    }

    pub(crate) fn kubeconfig(&self) -> PathBuf {
        self.folder.path().join("kubeconfig")
    }

    pub(crate) fn connect(&self) -> Connection<'_> {
        let socket = TcpStream::connect(&self.address).expect("the server listens");
        socket.set_nodelay(true).expect("a socket");
        socket.set_read_timeout(Some(PATIENCE)).expect("a socket");
        let name = ServerName::try_from("127.0.0.1").expect("an address");
        let tls = ClientConnection::new(Arc::clone(&self.tls), name).expect("a client");
        Connection {
            server: self,
            stream: BufReader::new(StreamOwned::new(tls, socket)),
            unread: None,
        }
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        self.connect().get(path, &[])
    }
}

/// The program, without the signals that `nohup` or a `&` has told these tests to ignore.
pub(crate) fn hearing_signals() -> Command {
    let mut command = Command::new("env");
    command
        .args(cfg!(target_os = "linux").then_some("--default-signal"))
        .arg(env!("CARGO_BIN_EXE_mgsift"));
    command
}

pub(crate) fn signal(process: &Child, signal: Signal) {
    kill_process(Pid::from_child(process), signal).expect("a process to signal");
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

impl Connection<'_> {
    pub(crate) fn get(&mut self, path: &str, headers: &[&str]) -> Response {
        self.ask("GET", path, headers, b"").expect("a request");
        self.response().expect("a response")
    }

    /// Sends a request with the kubeconfig's credentials.
    pub(crate) fn ask(
        &mut self,
        method: &str,
        path: &str,
        headers: &[&str],
        body: &[u8],
    ) -> io::Result<()> {
        let Server { address, token, .. } = self.server;
        let headers = String::from_iter(headers.iter().flat_map(|it| [it, "\r\n"]));
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {token}\r\n{headers}Content-Length: {}\r\n\r\n",
            body.len()
        );
        self.send(&[head.as_bytes(), body].concat())
    }

    pub(crate) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.get_mut().write_all(bytes)?;
        self.stream.get_mut().flush()
    }

    pub(crate) fn response(&mut self) -> io::Result<Response> {
        let mut response = self.head()?;
        let mut body = Vec::new();
        while let Some(piece) = self.piece()? {
            body.extend(piece);
        }
        response.body = String::from_utf8(body).map_err(io::Error::other)?;
        Ok(response)
    }

    /// A response whose body is still to be read.
    pub(crate) fn head(&mut self) -> io::Result<Response> {
        let status = self
            .line()?
            .split(' ')
            .nth(1)
            .and_then(|it| it.parse().ok());
        let mut headers = Vec::new();
        while let Some((name, value)) = self.line()?.split_once(": ") {
            headers.push((name.to_lowercase(), value.into()));
        }
        let response = Response {
            status: status.ok_or(io::ErrorKind::InvalidData)?,
            headers,
            body: String::new(),
        };
        self.unread = response.header("content-length").parse().ok();
        Ok(response)
    }

    /// `None` at the end of the body.
    pub(crate) fn piece(&mut self) -> io::Result<Option<Vec<u8>>> {
        let length = match &mut self.unread {
            Some(unread) => std::mem::take(unread),
            None => usize::from_str_radix(&self.line()?, 16).map_err(io::Error::other)?,
        };
        let mut piece = vec![0; length];
        self.stream.read_exact(&mut piece)?;
        if self.unread.is_none() {
            self.line()?;
        }
        Ok((length > 0).then_some(piece))
    }

    fn line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        self.stream.read_line(&mut line)?;
        Ok(line.trim_end().into())
    }
}

impl Response {
    /// All its values, a line each.
    pub(crate) fn header(&self, name: &str) -> String {
        let named = self.headers.iter().filter(|(key, _)| key == name);
        Vec::from_iter(named.map(|(_, value)| value.as_str())).join("\n")
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}
