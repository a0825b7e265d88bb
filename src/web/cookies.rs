//! What a browser remembers for the site: its secret links, and the match that it last scored.
//!
//! A browser sends a host's cookies to all of its ports, and so to every share on one machine. Each
//! link therefore has a cookie of its own, and a share ignores the links that are not its own.

use axum::http::{HeaderMap, header};

use crate::app::sharing::links::Token;
use crate::model::MatchId;

/// The start of a link's cookie's name. Earlier versions used it as the whole name.
const LINK: &str = "tracker_link";
const MATCH: &str = "tracker_match";
const LINK_SECONDS: u32 = 365 * 24 * 60 * 60;
/// Each takes a look-up in the database.
const MOST_LINKS: usize = 32;

fn all(headers: &HeaderMap) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    let lines = headers.get_all(header::COOKIE).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(';')).filter_map(|pair| pair.trim().split_once('='))
}

#[derive(Clone)]
pub struct LinkCookie {
    name: String,
    pub secret: Token,
}

impl LinkCookie {
    pub fn new(secret: Token) -> Self {
        let suffix = Token::derived(["cookie", secret.as_str()]);
        Self { name: format!("{LINK}_{}", &suffix.as_str()[..8]), secret }
    }

    /// Newest first.
    pub fn sent(headers: &HeaderMap) -> Vec<Self> {
        let links = all(headers).rev().filter(|(name, _)| name.starts_with(LINK));
        links
            .filter_map(|(name, value)| {
                Some(Self { name: name.into(), secret: Token::read(value)? })
            })
            .take(MOST_LINKS)
            .collect()
    }

    /// The value of a `Set-Cookie` header.
    pub fn keep(&self, is_encrypted: bool) -> String {
        format!(
            "{}={}; Path=/; Max-Age={LINK_SECONDS}; SameSite=Lax; HttpOnly{}",
            self.name,
            self.secret.as_str(),
            if is_encrypted { "; Secure" } else { "" }
        )
    }

    /// The value of a `Set-Cookie` header.
    pub fn forget(&self) -> String {
        format!("{}=; Path=/; Max-Age=0", self.name)
    }
}

pub fn last_match(headers: &HeaderMap) -> Option<MatchId> {
    all(headers).find(|(name, _)| *name == MATCH)?.1.parse().ok()
}

/// The value of a `Set-Cookie` header.
pub fn keep_match(id: MatchId) -> String {
    format!("{MATCH}={id}; Path=/; SameSite=Lax; HttpOnly")
}
