//! The server under load, and behind a proxy.
