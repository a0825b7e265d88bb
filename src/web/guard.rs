//! The site has no passwords, so it must answer only its own pages and this machine's programs.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::limits::REQUEST_BYTES;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match refusal(&request) {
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

fn refusal(request: &Request) -> Option<(StatusCode, &'static str)> {
    let sent = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    // Another site's name that resolves to this machine must not be able to read the pages.
    let host = sent("host").unwrap_or_default();
    // Any port will do, since a forwarded one may differ from ours.
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    if name != "127.0.0.1" && !name.eq_ignore_ascii_case("localhost") {
        return Some((
            StatusCode::FORBIDDEN,
            "This site answers only at 127.0.0.1 and localhost.\n",
        ));
    }
    // Browsers say where a form came from. A program that says nothing is already on this machine.
    let own = format!("http://{host}");
    let foreign = sent("origin").is_some_and(|origin| origin != own)
        || sent("referer").is_some_and(|page| !page.starts_with(&format!("{own}/")))
        || sent("sec-fetch-site").is_some_and(|from| !matches!(from, "same-origin" | "none"));
    if foreign && !request.method().is_safe() {
        return Some((
            StatusCode::FORBIDDEN,
            "Changes are accepted only from this site's own pages.\n",
        ));
    }
    let stated: usize = sent("content-length").and_then(|length| length.parse().ok()).unwrap_or(0);
    let query = request.uri().query().map_or(0, str::len);
    (stated.max(query) > REQUEST_BYTES)
        .then_some((StatusCode::PAYLOAD_TOO_LARGE, "The request is past the limit of 64 KiB.\n"))
}
