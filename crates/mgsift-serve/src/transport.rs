//! HTTP over TLS on a loopback port. One thread moves the bytes, and others write the answers.

use std::convert::Infallible;
use std::io::{self, BufWriter, Write};
use std::net::Ipv4Addr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Frame, Incoming};
use hyper::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HeaderValue, WARNING};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use mgsift_report::printable;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Sleep, sleep, timeout};

use crate::credentials::Credentials;
use crate::exchange::{Body, Ending, Head, Refusal, Request};
use crate::{Api, Error};

/// How long a client may take over its handshake, or over a request's head or body.
const PATIENCE: Duration = Duration::from_secs(30);
const HEAD_BYTES: usize = 64 << 10;
/// Only reviews have a body that is read, and they are small.
const BODY_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 32 << 10;
const CHUNKS_IN_FLIGHT: usize = 2;
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

type Answer = Response<Either<Full<Bytes>, Streamed>>;

struct Server {
    api: Api,
    credentials: Arc<Credentials>,
}

/// Serves on a free port for as long as the runtime runs.
pub(crate) async fn listen(api: Api) -> Result<Arc<Credentials>, Error> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await;
    let listener = listener.map_err(Error::start)?;
    let address = listener.local_addr().map_err(Error::start)?;
    let credentials = Arc::new(Credentials::new(address)?);
    let server = Arc::new(Server {
        api,
        credentials: Arc::clone(&credentials),
    });
    tokio::spawn(async move {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => drop(tokio::spawn(converse(Arc::clone(&server), stream))),
                // Descriptors have run out, until some client leaves.
                Err(_) => sleep(ACCEPT_PAUSE).await,
            }
        }
    });
    Ok(credentials)
}

/// Whatever goes wrong ends this connection alone, and is the client's to report.
async fn converse(server: Arc<Server>, stream: TcpStream) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let handshake = timeout(PATIENCE, server.credentials.tls.accept(stream));
    let stream = TokioIo::new(handshake.await.ok()?.ok()?);
    let service = service_fn(|request| respond(Arc::clone(&server), request));
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_header_size(HEAD_BYTES)
        .max_buf_size(2 * HEAD_BYTES)
        .serve_connection(stream, service)
        .await
        .ok()
}

async fn respond(
    server: Arc<Server>,
    request: hyper::Request<Incoming>,
) -> Result<Answer, Infallible> {
    Ok(answer(server, request).await.unwrap_or_else(|refusal| {
        let (head, body) = refusal.into_parts();
        let mut answer = response(head, Either::Left(body.into()));
        let close = HeaderValue::from_static("close");
        answer.headers_mut().insert(CONNECTION, close);
        answer
    }))
}

async fn answer(server: Arc<Server>, request: hyper::Request<Incoming>) -> Result<Answer, Refusal> {
    let (head, body) = request.into_parts();
    server.credentials.admit(&head.headers)?;
    let request = Request::new(head, read(body).await?);
    let (answering, answered) = oneshot::channel();
    tokio::task::spawn_blocking(move || write(&server.api, &request, answering));
    answered.await.map_err(|_| {
        let message = "internal error; run mgsift again with RUST_BACKTRACE=1 and report it";
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "InternalError", message)
    })
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    match timeout(PATIENCE, Limited::new(body, BODY_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "RequestEntityTooLarge",
            format!("mgsift serves an archive, and reads no body over {BODY_BYTES} bytes"),
        )),
        _ => Err(Refusal::bad_request("the request's body is incomplete")),
    }
}

/// It gives up as soon as the client has gone.
fn write(api: &Api, request: &Request, answering: oneshot::Sender<Answer>) -> Option<()> {
    let reply = api.answer(request);
    let (writing, ending) = match reply.body {
        Body::Stream(writing, ending) => (writing, ending),
        Body::Whole(bytes) => {
            let answer = response(reply.head, Either::Left(bytes.into()));
            return answering.send(answer).ok();
        }
    };
    let (sender, receiver) = mpsc::channel(CHUNKS_IN_FLIGHT);
    let body = Either::Right(Streamed::Flowing(receiver));
    answering.send(response(reply.head, body)).ok()?;
    let mut out = BufWriter::with_capacity(CHUNK_BYTES, Chunks(&sender));
    writing(&mut out).and_then(|()| out.flush()).ok()?;
    sender.blocking_send(Piece::End(ending)).ok()
}

fn response<B>(head: Head, body: B) -> Response<B> {
    let mut response = Response::new(body);
    *response.status_mut() = head.status;
    // A client drops a warning that holds a control character.
    let warnings = head.warnings.iter().map(|warning| {
        let text = printable(&warning.replace('\n', " ")).replace('\\', r"\\");
        (WARNING, format!("299 - \"{}\"", text.replace('"', "\\\"")))
    });
    // Without `no-store`, `oc` keeps answers on the disk.
    let fixed = [
        (CONTENT_TYPE, head.content_type),
        (CACHE_CONTROL, "no-store".into()),
    ];
    let valid = |(name, value): (_, String)| Some((name, HeaderValue::try_from(value).ok()?));
    for (name, value) in fixed.into_iter().chain(warnings).filter_map(valid) {
        response
            .headers_mut()
            .append::<hyper::header::HeaderName>(name, value);
    }
    response
}

enum Piece {
    Data(Bytes),
    End(Ending),
}

struct Chunks<'a>(&'a mpsc::Sender<Piece>);

impl Write for Chunks<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        let sent = (self.0).blocking_send(Piece::Data(Bytes::copy_from_slice(chunk)));
        sent.map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The body of a stream. While it is quiet, it holds no thread.
enum Streamed {
    Flowing(mpsc::Receiver<Piece>),
    Quiet(Pin<Box<Sleep>>),
}

impl hyper::body::Body for Streamed {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let piece = match &mut *self {
            Self::Quiet(silence) => return silence.as_mut().poll(context).map(|()| None),
            Self::Flowing(pieces) => ready!(pieces.poll_recv(context)),
        };
        Poll::Ready(match piece {
            Some(Piece::Data(bytes)) => Some(Ok(Frame::data(bytes))),
            Some(Piece::End(Ending::Close)) => None,
            Some(Piece::End(Ending::Quiet(length))) => {
                *self = Self::Quiet(Box::pin(sleep(length.unwrap_or(Duration::MAX))));
                return self.poll_frame(context);
            }
            // The writer failed. Breaking the connection keeps a part from passing for the whole.
            None => Some(Err(io::ErrorKind::UnexpectedEof.into())),
        })
    }
}
