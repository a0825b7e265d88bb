//! What every request passes through: whether it is answered at all, and who is asking.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::site::Site;
use super::visit::Visit;
use super::{api, reply, routes};
use crate::limits::{MEBIBYTE, REQUEST_BYTES, UPLOAD_BYTES};

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub async fn guard(State(site): State<Site>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&request, site.shared.is_some()) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(request: &Request, is_shared: bool) -> Option<(StatusCode, String)> {
    let sent = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = sent("host").unwrap_or_default();
    // Any port will do, since a forwarded one may differ from ours.
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    // Unshared, there are no secrets, so another site's name that resolves to this machine must not
    // be able to read the pages.
    if !is_shared && name != "127.0.0.1" && !name.eq_ignore_ascii_case("localhost") {
        return Some((
            StatusCode::FORBIDDEN,
            "This site answers only at 127.0.0.1 and localhost.\n".into(),
        ));
    }
    // Browsers say where a form came from. A program that says nothing carries nobody's cookie.
    let is_own = |url: &str| {
        let rest =
            url.strip_prefix("http://").or(url.strip_prefix("https://").filter(|_| is_shared));
        rest.is_some_and(|rest| rest.split('/').next() == Some(host))
    };
    let foreign = [sent("origin"), sent("referer")].into_iter().flatten().any(|url| !is_own(url))
        || sent("sec-fetch-site").is_some_and(|from| !matches!(from, "same-origin" | "none"));
    if foreign && !request.method().is_safe() {
        return Some((
            StatusCode::FORBIDDEN,
            "Changes are accepted only from this site's own pages.\n".into(),
        ));
    }
    let stated: usize = sent("content-length").and_then(|length| length.parse().ok()).unwrap_or(0);
    let (limit, in_words) = match request.uri().path() {
        routes::UPLOAD if !is_shared => {
            (UPLOAD_BYTES, format!("{} MiB", UPLOAD_BYTES as u64 / MEBIBYTE))
        }
        _ => (REQUEST_BYTES, format!("{} KiB", REQUEST_BYTES / 1024)),
    };
    (stated.max(request.uri().query().map_or(0, str::len)) > limit).then(|| {
        (StatusCode::PAYLOAD_TOO_LARGE, format!("The request is past the limit of {in_words}.\n"))
    })
}

/// Gives the route its [`Visit`], and words any failure for that visitor.
pub async fn admit(State(site): State<Site>, mut request: Request, next: Next) -> Response {
    let mut visit = Visit::of(site, &mut request);
    let mut response = match visit.identify().await {
        Ok(()) => {
            request.extensions_mut().insert(visit.clone());
            next.run(request).await
        }
        Err(error) => reply::Failure(error).into_response(),
    };
    match reply::take_failure(&mut response) {
        Some(error) if visit.path == "/api" || visit.path.starts_with("/api/") => {
            api::failure(&visit.visitor, &error)
        }
        Some(error) => reply::error_page(&visit, &error),
        None => response,
    }
}
