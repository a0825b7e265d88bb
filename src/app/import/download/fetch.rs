//! One file over HTTP, through a busy server or a bad connection.

use std::io::Read;
use std::sync::mpsc;
use std::time::Duration;

use ureq::http::{Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};

use crate::error::{Error, Result};

/// So many tries in a row may bring nothing new.
const TRIES: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// A server that asks for a longer wait is better tried again by hand.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const SILENCE: Duration = Duration::from_secs(20);
const PROXY_VARIABLES: [&str; 3] = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"];

/// Told what is being fetched, how much of it has come, and how much there is.
pub type Progress<'a> = &'a mut dyn FnMut(&str, u64, u64);

pub fn is_url(source: &str) -> bool {
    source.starts_with("http://") || source.starts_with("https://")
}

/// What is known of a file's length in bytes.
#[derive(Clone, Copy)]
pub enum Length {
    Exactly(u64),
    AtMost(u64),
}

impl Length {
    fn most(self) -> u64 {
        let (Self::Exactly(bytes) | Self::AtMost(bytes)) = self;
        bytes
    }

    fn is_more_than(self, bytes: &[u8]) -> bool {
        matches!(self, Self::Exactly(length) if length > bytes.len() as u64)
    }
}

pub struct Fetcher {
    agent: ureq::Agent,
    silence: Duration,
}

/// Why one try failed.
enum Setback {
    Final(String),
    /// With the wait that the server asked for, if it did.
    Passing(String, Option<Duration>),
}

impl Fetcher {
    pub fn new() -> Result<Self> {
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let named =
            PROXY_VARIABLES.into_iter().find(|name| is_set(name) || is_set(&name.to_lowercase()));
        match (named, ureq::Proxy::try_from_env()) {
            (Some(name), None) => {
                Err(Error::new(format!("the proxy in {name} is of no known kind"))
                    .hint("give an http, https, socks4 or socks5 address, or unset it"))
            }
            (_, proxy) => Ok(Self::through(proxy, SILENCE)),
        }
    }

    fn through(proxy: Option<ureq::Proxy>, silence: Duration) -> Self {
        #[allow(
            deprecated,
            reason = "it has no post-quantum key exchange, but the files are public"
        )]
        let ring = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(ring.into());
        let config = ureq::Agent::config_builder()
            .proxy(proxy)
            .tls_config(tls.build())
            .http_status_as_error(false)
            .timeout_resolve(Some(silence / 4))
            .timeout_connect(Some(silence * 3 / 4));
        Self { agent: config.build().new_agent(), silence }
    }

    /// At most one byte more than its `length`, which is enough to tell that it is too long. It is
    /// too short only if the server would give no more.
    pub fn get(&self, url: &str, length: Length, progress: &mut dyn FnMut(u64)) -> Result<Vec<u8>> {
        let (mut bytes, mut furthest, mut fruitless) = (Vec::new(), 0, 0u32);
        let failed = |cause| Error::new(format!("cannot download {url}: {cause}"));
        loop {
            let outcome = self.go_on(url, length, &mut bytes, progress);
            // A server that starts again each time has to get further than it ever did.
            fruitless = if bytes.len() > furthest { 0 } else { fruitless + 1 };
            furthest = furthest.max(bytes.len());
            match outcome {
                // A body can end early with no sign that it was cut.
                Ok(()) if length.is_more_than(&bytes) && fruitless < TRIES => {}
                Ok(()) => return Ok(bytes),
                Err(Setback::Passing(cause, Some(wait))) if wait > LONGEST_PAUSE => {
                    return Err(failed(cause).hint(format!(
                        "the server asks for a wait of {} seconds",
                        wait.as_secs()
                    )));
                }
                Err(Setback::Passing(_, wait)) if fruitless < TRIES => {
                    let pause = FIRST_PAUSE * 2u32.pow(fruitless.saturating_sub(1));
                    std::thread::sleep(wait.unwrap_or(pause))
                }
                Err(Setback::Passing(cause, _) | Setback::Final(cause)) => {
                    return Err(failed(cause));
                }
            }
        }
    }

    /// Asks for what `bytes` still lacks. ureq can time only a whole body, so the reading is done
    /// on a thread that is given up if it falls silent.
    fn go_on(
        &self,
        url: &str,
        length: Length,
        bytes: &mut Vec<u8>,
        progress: &mut dyn FnMut(u64),
    ) -> Result<(), Setback> {
        let (mut request, limit) = (self.agent.get(url), length.most());
        if !bytes.is_empty() {
            request = request
                .header("Range", format!("bytes={}-", bytes.len()))
                .header("Accept-Encoding", "identity");
        }
        let (sender, receiver) = mpsc::sync_channel(4);
        std::thread::spawn(move || {
            if let Err(setback) =
                request.call().map_err(unanswered).and_then(|answer| stream(answer, &sender))
            {
                sender.send(Err(setback)).ok();
            }
        });
        while bytes.len() as u64 <= limit {
            let silent = |_| Setback::Passing("the server fell silent".into(), None);
            match receiver.recv_timeout(self.silence).map_err(silent)?? {
                Piece::FromTheStart => bytes.clear(),
                Piece::Bytes(more) => bytes.extend(more),
                Piece::End => break,
                Piece::NothingFurther { size } => {
                    let is_all =
                        size.map_or(!length.is_more_than(bytes), |size| size == bytes.len());
                    if is_all && !bytes.is_empty() {
                        break;
                    }
                    bytes.clear();
                    let cause = StatusCode::RANGE_NOT_SATISFIABLE.to_string();
                    return Err(Setback::Passing(cause, None));
                }
            }
            progress(bytes.len() as u64);
        }
        bytes.truncate(limit as usize + 1);
        Ok(())
    }
}

enum Piece {
    FromTheStart,
    Bytes(Vec<u8>),
    End,
    /// The file ends before the range that was asked for. The server may say how long it is.
    NothingFurther {
        size: Option<usize>,
    },
}

fn unanswered(error: ureq::Error) -> Setback {
    use std::io::ErrorKind::{ConnectionReset, TimedOut, UnexpectedEof};
    let may_pass = match &error {
        ureq::Error::Timeout(_) => true,
        ureq::Error::Io(cause) => {
            matches!(cause.kind(), ConnectionReset | TimedOut | UnexpectedEof)
        }
        _ => false,
    };
    let cause = error.to_string();
    if may_pass { Setback::Passing(cause, None) } else { Setback::Final(cause) }
}

/// Sends the body on piece by piece, for as long as anyone listens.
fn stream(
    answer: Response<ureq::Body>,
    to: &mpsc::SyncSender<Result<Piece, Setback>>,
) -> Result<(), Setback> {
    let status = answer.status();
    let header = |name| answer.headers().get(name)?.to_str().ok();
    let send = |piece| to.send(Ok(piece)).map_err(|gone| Setback::Final(gone.to_string()));
    if status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error() {
        let wait = header("Retry-After").and_then(retry_after);
        return Err(Setback::Passing(status.to_string(), wait));
    } else if status == StatusCode::RANGE_NOT_SATISFIABLE {
        let size = header("Content-Range").and_then(|range| range.rsplit('/').next()?.parse().ok());
        return send(Piece::NothingFurther { size });
    } else if !status.is_success() {
        return Err(Setback::Final(status.to_string()));
    }
    if status != StatusCode::PARTIAL_CONTENT {
        send(Piece::FromTheStart)?;
    }
    let (mut body, mut buffer) = (answer.into_body().into_reader(), vec![0; 32 * 1024]);
    loop {
        match body.read(&mut buffer).map_err(|cause| Setback::Passing(cause.to_string(), None))? {
            0 => return send(Piece::End),
            size => send(Piece::Bytes(buffer[..size].to_vec()))?,
        }
    }
}

/// Seconds, or a moment.
fn retry_after(value: &str) -> Option<Duration> {
    if let Ok(seconds) = value.trim().parse() {
        return Some(Duration::from_secs(seconds));
    }
    let moment = chrono::DateTime::parse_from_rfc2822(value).ok()?;
    Some((moment.to_utc() - chrono::Utc::now()).to_std().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::{TcpListener, TcpStream};

    use super::*;

    const SILENT_FOR: Duration = Duration::from_millis(600);

    type Reply = fn(&mut TcpStream, &str);

    /// Fetches from a server on loopback that answers each request with the next reply.
    fn fetched(replies: &'static [Reply]) -> Result<String> {
        fetched_at(Length::AtMost(100), replies)
    }

    fn fetched_at(length: Length, replies: &'static [Reply]) -> Result<String> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/file", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for (reply, mut stream) in replies.iter().zip(listener.incoming().flatten()) {
                let lines = BufReader::new(&stream).lines().map_while(std::io::Result::ok);
                let head: String = lines.take_while(|line| !line.is_empty()).collect();
                std::thread::spawn(move || reply(&mut stream, &head.to_lowercase()));
            }
        });
        let bytes = Fetcher::through(None, SILENT_FOR).get(&url, length, &mut |_| {})?;
        Ok(String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn an_https_address_is_greeted_in_tls() {
        const HANDSHAKE: u8 = 22;
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}/file", listener.local_addr().unwrap());
        let (tell, told) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                tell.send(BufReader::new(&stream).fill_buf().unwrap()[0]).unwrap();
                whole(&mut stream, "");
            }
        });
        assert!(
            Fetcher::through(None, SILENT_FOR).get(&url, Length::AtMost(100), &mut |_| {}).is_err()
        );
        assert_eq!(told.try_recv(), Ok(HANDSHAKE));
    }

    fn send(stream: &mut TcpStream, head: &str, length: usize, body: &[u8]) {
        write!(stream, "HTTP/1.1 {head}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n")
            .unwrap();
        stream.write_all(body).unwrap();
    }

    fn whole(stream: &mut TcpStream, _: &str) {
        send(stream, "200 OK", 8, b"football");
    }

    fn cut(stream: &mut TcpStream, _: &str) {
        send(stream, "200 OK", 8, b"foot");
    }

    fn rest(stream: &mut TcpStream, head: &str) {
        assert!(head.contains("range: bytes=4-"));
        send(stream, "206 Partial Content", 4, b"ball");
    }

    #[test]
    fn a_busy_server_is_tried_again_unless_it_asks_for_too_long_a_wait() {
        let busy = fetched(&[
            |stream, _| send(stream, "429 Too Many Requests\r\nRetry-After: 0", 0, b""),
            |stream, _| send(stream, "503 Service Unavailable", 0, b""),
            whole,
        ]);
        assert_eq!(busy.unwrap(), "football");
        let refused = fetched(&[
            |stream, _| send(stream, "429 Too Many Requests\r\nRetry-After: 3600", 0, b""),
            whole,
        ]);
        assert!(refused.unwrap_err().message.contains("429"));
        assert_eq!(retry_after("Wed, 21 Oct 2015 07:28:00 GMT"), Some(Duration::ZERO));
    }

    #[test]
    fn a_cut_body_is_resumed_or_else_fetched_again() {
        assert_eq!(fetched(&[cut, rest]).unwrap(), "football");
        assert_eq!(fetched(&[cut, whole]).unwrap(), "football");
    }

    #[test]
    fn a_file_that_is_shorter_than_it_should_be_is_taken_for_cut() {
        fn short(stream: &mut TcpStream, _: &str) {
            send(stream, "200 OK", 4, b"foot");
        }
        let fetched = |replies: &'static [Reply]| fetched_at(Length::Exactly(8), replies).unwrap();
        assert_eq!(fetched(&[short, rest]), "football");
        assert_eq!(
            fetched(&[cut, |stream, _| send(stream, "416 Too Far", 0, b""), whole]),
            "football"
        );
        // It may be another file, which its checksum will show.
        assert_eq!(fetched(&[short as Reply; 5]), "foot");
    }

    #[test]
    fn only_tries_that_bring_nothing_new_are_counted() {
        fn one_letter(stream: &mut TcpStream, head: &str) {
            let from = head.split_once("range: bytes=").map_or("0", |(_, range)| &range[..1]);
            let from: usize = from.parse().unwrap();
            send(stream, "206 Partial Content", 8 - from, &b"football"[from..=from]);
        }
        assert_eq!(fetched(&[one_letter as Reply; 8]).unwrap(), "football");
        assert!(fetched(&[cut, cut, cut, cut, cut, whole]).is_err());
    }

    #[test]
    fn a_range_past_the_end_shows_that_the_file_is_whole_unless_its_size_differs() {
        fn unfinished(stream: &mut TcpStream, _: &str) {
            let head = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked";
            write!(stream, "{head}\r\n\r\n8\r\nfootball\r\n").unwrap();
        }
        fn ends_at<const SIZE: u8>(stream: &mut TcpStream, head: &str) {
            assert!(head.contains("range: bytes=8-"));
            let status = format!("416 Range Not Satisfiable\r\nContent-Range: bytes */{SIZE}");
            send(stream, &status, 0, b"");
        }
        fn unmeasured(stream: &mut TcpStream, _: &str) {
            send(stream, "416 Range Not Satisfiable", 0, b"");
        }
        assert_eq!(fetched(&[unfinished, ends_at::<8>]).unwrap(), "football");
        assert_eq!(fetched(&[unfinished, unmeasured]).unwrap(), "football");
        let replaced =
            fetched(&[unfinished, ends_at::<4>, |stream, _| send(stream, "200 OK", 4, b"goal")]);
        assert_eq!(replaced.unwrap(), "goal");
        assert!(fetched(&[unmeasured as Reply; 4]).unwrap_err().message.contains("416"));
    }

    #[test]
    fn a_handshake_that_times_out_is_tried_again() {
        // The system takes each connection, and nobody ever answers it.
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}/file", listener.local_addr().unwrap());
        assert!(
            Fetcher::through(None, SILENT_FOR).get(&url, Length::AtMost(100), &mut |_| {}).is_err()
        );
        listener.set_nonblocking(true).unwrap();
        assert!(listener.incoming().map_while(std::io::Result::ok).count() > 1);
    }

    #[test]
    fn silence_ends_a_try_and_slowness_does_not() {
        let slow = fetched(&[|stream, _| {
            send(stream, "200 OK", 8, b"");
            for letter in b"football" {
                std::thread::sleep(SILENT_FOR / 6);
                stream.write_all(&[*letter]).unwrap();
            }
        }]);
        assert_eq!(slow.unwrap(), "football");
        let stalled = fetched(&[
            |stream, head| {
                cut(stream, head);
                std::thread::sleep(SILENT_FOR * 100);
            },
            rest,
        ]);
        assert_eq!(stalled.unwrap(), "football");
    }

    #[test]
    fn gzip_is_asked_for_and_unpacked() {
        let packed = fetched(&[|stream, head| {
            assert!(head.contains("accept-encoding: gzip"));
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            packer.write_all(b"football").unwrap();
            let body = packer.finish().unwrap();
            send(stream, "200 OK\r\nContent-Encoding: gzip", body.len(), &body);
        }]);
        assert_eq!(packed.unwrap(), "football");
    }
}
