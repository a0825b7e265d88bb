//! Accepting connections, so that idle and slow ones cannot keep a scorer out.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;

/// How long a client may take to send the head of its next request, and again to send the body.
pub const PATIENCE: Duration = Duration::from_secs(15);
const MOST_CONNECTIONS: u64 = 4096;
/// The file descriptors that are kept for the database, which every lane may have open at once.
const RESERVED_DESCRIPTORS: u64 = 128;

/// Counts connections and requests, which puts them in order of time.
static CLOCK: AtomicU64 = AtomicU64::new(0);

fn tick() -> u64 {
    CLOCK.fetch_add(1, Ordering::Relaxed)
}

struct Connection {
    task: JoinHandle<()>,
    /// The [`tick`] of its latest request, or else of its opening.
    last_used: Arc<AtomicU64>,
}

impl Connection {
    fn serve(stream: TcpStream, routes: Router) -> Self {
        let last_used = Arc::new(AtomicU64::new(tick()));
        let (used, routes) = (last_used.clone(), TowerToHyperService::new(routes));
        let service = service_fn(move |request| {
            used.store(tick(), Ordering::Relaxed);
            routes.call(request)
        });
        let serving = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .serve_connection(TokioIo::new(stream), service);
        // An error only means that this client has gone, or was too slow.
        Self { task: tokio::spawn(async { drop(serving.await) }), last_used }
    }

    /// Returns once its descriptor is free.
    async fn close(self) {
        self.task.abort();
        drop(self.task.await);
    }
}

/// Serves for ever. When the server is full, a newcomer takes the place of the connection that has
/// been quiet for longest. If the newcomer had to wait, idle connections could block it for good.
pub async fn serve(listener: TcpListener, routes: Router) -> io::Result<()> {
    let wanted = MOST_CONNECTIONS + RESERVED_DESCRIPTORS;
    let descriptors = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted);
    let room = descriptors.saturating_sub(RESERVED_DESCRIPTORS).clamp(16, MOST_CONNECTIONS);
    listener.set_nonblocking(true)?;
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut open: Vec<Connection> = Vec::new();
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        open.retain(|connection| !connection.task.is_finished());
        if open.len() as u64 >= room
            && let Some(quietest) =
                (0..open.len()).min_by_key(|&index| open[index].last_used.load(Ordering::Relaxed))
        {
            open.swap_remove(quietest).close().await;
        }
        open.push(Connection::serve(stream, routes.clone()));
    }
}
