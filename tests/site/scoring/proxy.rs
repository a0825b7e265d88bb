//! A proxy on loopback, between a browser and the test's own server, that misbehaves on request.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The server never gets the request.
    LoseRequest,
    /// The server carries out the request, and then the connection is cut.
    LoseReply,
    /// The server carries out the request, and the proxy answers with this status.
    Fail(u16),
    /// The server carries out the request, and its reply waits for [`Proxy::mend`].
    HoldReply,
}

#[derive(Default)]
struct State {
    /// For the next POSTs, in order.
    for_posts: VecDeque<Fault>,
    for_every_get: Option<Fault>,
    held: usize,
    /// The bodies of the POSTs.
    posted: Vec<String>,
    /// The server's answers of 304.
    unchanged: usize,
}

#[derive(Clone)]
pub struct Proxy {
    pub url: String,
    shared: Arc<(Mutex<State>, Condvar)>,
}

impl Proxy {
    pub fn before(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let proxy = Self { url, shared: Arc::default() };
        let (own, server) = (proxy.clone(), server["http://".len()..].to_owned());
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (proxy, server) = (own.clone(), server.clone());
                std::thread::spawn(move || proxy.relay(client, &server));
            }
        });
        proxy
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let outcome = change(&mut self.shared.0.lock().unwrap());
        self.shared.1.notify_all();
        outcome
    }

    fn wait_until(&self, is_so: impl Fn(&State) -> bool) -> bool {
        let (state, patience) = (self.shared.0.lock().unwrap(), Duration::from_secs(120));
        is_so(&self.shared.1.wait_timeout_while(state, patience, |state| !is_so(state)).unwrap().0)
    }

    pub fn spoil_posts(&self, faults: &[Fault]) {
        self.change(|state| state.for_posts.extend(faults));
    }

    pub fn spoil_gets(&self, fault: Option<Fault>) {
        self.change(|state| state.for_every_get = fault);
    }

    pub fn waits_to_hold_a_reply(&self) {
        assert!(self.wait_until(|state| state.held > 0));
    }

    pub fn waits_for_a_304(&self) {
        assert!(self.wait_until(|state| state.unchanged > 0));
    }

    /// Releases the replies that are held, and spoils no more POSTs.
    pub fn mend(&self) {
        self.change(|state| (state.held, state.for_posts) = (0, VecDeque::new()));
    }

    /// The bodies of the POSTs since this was last asked.
    pub fn take_posted(&self) -> Vec<String> {
        self.change(|state| std::mem::take(&mut state.posted))
    }

    /// One request for each connection.
    fn relay(&self, mut client: TcpStream, server: &str) -> io::Result<()> {
        let (mut reader, mut head, mut length) = (BufReader::new(&client), String::new(), 0);
        for line in reader.by_ref().lines() {
            let line = line?;
            match line.to_lowercase().split_once(": ") {
                _ if line.is_empty() => break,
                Some(("connection", _)) => continue,
                Some(("content-length", stated)) => length = stated.parse().unwrap(),
                _ => {}
            }
            head += &format!("{line}\r\n");
        }
        if head.is_empty() {
            return Ok(());
        }
        let mut body = String::new();
        reader.take(length).read_to_string(&mut body)?;
        let fault = self.change(|state| {
            if !head.starts_with("POST") {
                return state.for_every_get;
            }
            state.posted.push(body.clone());
            state.for_posts.pop_front()
        });
        if matches!(fault, Some(Fault::LoseRequest)) {
            return Ok(());
        }
        let (mut server, mut reply) = (TcpStream::connect(server)?, Vec::new());
        server.write_all(format!("{head}connection: close\r\n\r\n{body}").as_bytes())?;
        server.read_to_end(&mut reply)?;
        self.change(|state| state.unchanged += usize::from(reply.starts_with(b"HTTP/1.1 304")));
        match fault {
            None => client.write_all(&reply),
            Some(Fault::LoseRequest | Fault::LoseReply) => Ok(()),
            Some(Fault::Fail(status)) => {
                write!(client, "HTTP/1.1 {status} Proxy\r\nconnection: close\r\n\r\n<h1>Sorry</h1>")
            }
            Some(Fault::HoldReply) => {
                self.change(|state| state.held += 1);
                self.wait_until(|state| state.held == 0);
                client.write_all(&reply)
            }
        }
    }
}
