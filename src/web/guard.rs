//! What every request passes through: whether it is answered at all, and who is asking.

use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::connections::PATIENCE;
use super::origin::Origin;
use super::site::Site;
use super::visit::Visit;
use super::{api, reply, routes};
use crate::limits::{MEBIBYTE, REQUEST_BYTES, UPLOAD_BYTES};

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

type Refusal = (StatusCode, String);

pub async fn guard(State(site): State<Site>, request: Request, next: Next) -> Response {
    let mut response = match checked(request, site.shared.is_some()).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn checked(request: Request, is_shared: bool) -> Result<Request, Refusal> {
    let origin = Origin(request.headers());
    // Unshared, there are no secrets, so another site's name that resolves to this machine must not
    // be able to read the pages.
    if !is_shared && !origin.is_local() {
        let why = "This site answers only at 127.0.0.1 and localhost.\n";
        return Err((StatusCode::FORBIDDEN, why.into()));
    }
    if !request.method().is_safe() && origin.is_another_site(is_shared) {
        let why = "Changes are accepted only from this site's own pages.\n";
        return Err((StatusCode::FORBIDDEN, why.into()));
    }
    let is_upload = !is_shared && request.uri().path() == routes::UPLOAD;
    let (limit, in_words) = if is_upload {
        (UPLOAD_BYTES, format!("{} MiB", UPLOAD_BYTES as u64 / MEBIBYTE))
    } else {
        (REQUEST_BYTES, format!("{} KiB", REQUEST_BYTES / 1024))
    };
    let too_large =
        (StatusCode::PAYLOAD_TOO_LARGE, format!("The request is past the limit of {in_words}.\n"));
    let length = request.headers().get(header::CONTENT_LENGTH);
    let stated: usize = length.and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0);
    if stated.max(request.uri().query().map_or(0, str::len)) > limit {
        return Err(too_large);
    }
    // Only the owner uploads, and a large file may take any time.
    if is_upload {
        return Ok(request);
    }
    let (head, body) = request.into_parts();
    match tokio::time::timeout(PATIENCE, to_bytes(body, limit)).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(head, bytes.into())),
        // The other cause of an error is that the client has gone, and will read no answer.
        Ok(Err(_)) => Err(too_large),
        Err(_) => {
            Err((StatusCode::REQUEST_TIMEOUT, "The request took too long to arrive.\n".into()))
        }
    }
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
        Some(error) if api::serves(&visit.path) => api::failure(&visit.visitor, &error),
        Some(error) => reply::error_page(&visit, &error),
        None => response,
    }
}
