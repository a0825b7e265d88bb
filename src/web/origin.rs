//! The address by which a browser reached the site, which behind a proxy is not the server's own.

use axum::http::HeaderMap;

pub struct Origin<'a>(pub &'a HeaderMap);

fn without_port(host: &str) -> &str {
    host.rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name)
}

/// The scheme of a URL, and its host with any port.
fn split(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    Some((scheme, rest.split('/').next()?))
}

impl Origin<'_> {
    fn header(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.to_str().unwrap_or("?"))
    }

    fn host(&self) -> &str {
        self.header("host").unwrap_or_default()
    }

    /// Any port will do, since a forwarded one may differ from ours.
    pub fn is_local(&self) -> bool {
        let name = without_port(self.host());
        name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
    }

    /// Each proxy adds the scheme by which it was reached, so the browser's is the first.
    fn forwarded_scheme(&self) -> Option<&'static str> {
        let first = self.header("x-forwarded-proto")?.split(',').next()?.trim();
        ["http", "https"].into_iter().find(|scheme| first.eq_ignore_ascii_case(scheme))
    }

    pub fn is_encrypted(&self) -> bool {
        self.forwarded_scheme() == Some("https")
    }

    /// nginx's `$host` has no port, so a `Host` without one stands for any port.
    fn is_own_host(&self, host: &str) -> bool {
        [host, without_port(host)].iter().any(|host| host.eq_ignore_ascii_case(self.host()))
    }

    /// Browsers say where a form came from. A program that says nothing carries nobody's cookie.
    pub fn is_another_site(&self, may_be_encrypted: bool) -> bool {
        let is_own = |url| {
            split(url).is_some_and(|(scheme, host)| {
                (scheme == "http" || scheme == "https" && may_be_encrypted)
                    && self.is_own_host(host)
            })
        };
        ["origin", "referer"].iter().filter_map(|name| self.header(name)).any(|url| !is_own(url))
            || self
                .header("sec-fetch-site")
                .is_some_and(|from| !matches!(from, "same-origin" | "none"))
    }

    /// The site's address, if the request came through a proxy. The page that the browser came from
    /// shows a port that the proxy has dropped.
    pub fn proxied_address(&self) -> Option<String> {
        let last_host = self.header("referer").and_then(split).map(|(_, host)| host);
        let host = last_host.filter(|host| self.is_own_host(host)).or(self.header("host"))?;
        Some(format!("{}://{host}", self.forwarded_scheme()?))
    }
}
