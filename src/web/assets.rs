//! The style, the script and the icon, which are compiled into the program.

use std::sync::LazyLock;

use axum::Router;
use axum::extract::RawQuery;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::get;

use crate::app::sharing::links::Token;

pub const STYLE: &str = concat!(
    include_str!("../present/page.css"),
    include_str!("../present/pieces/pieces.css"),
    include_str!("assets/site.css"),
    include_str!("assets/forms.css"),
    include_str!("assets/scoring.css"),
    include_str!("assets/screen.css"),
);
pub const ICON: &str = include_str!("assets/icon.svg");
const SCRIPT: &str = concat!(
    include_str!("assets/site.js"),
    include_str!("assets/scoring.js"),
    include_str!("assets/reading.js"),
    include_str!("assets/forms.js"),
    include_str!("assets/screen.js"),
);

/// Changes whenever any asset does.
static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("v={}", &Token::derived([STYLE, SCRIPT, ICON]).as_str()[..12]));

/// An address that a browser may cache for good.
pub fn url(name: &str) -> String {
    format!("/assets/{name}?{}", *VERSION)
}

pub fn routes() -> Router {
    let asset = |kind: &'static str, text: &'static str| {
        get(async move |RawQuery(query)| {
            // What an address without the version gives will change with the program.
            let is_versioned = query.as_ref() == Some(&*VERSION);
            let life =
                if is_versioned { "public, max-age=31536000, immutable" } else { "max-age=60" };
            ([(CONTENT_TYPE, kind), (CACHE_CONTROL, life)], text)
        })
    };
    Router::new()
        .route("/assets/site.css", asset("text/css; charset=utf-8", STYLE))
        .route("/assets/site.js", asset("text/javascript; charset=utf-8", SCRIPT))
        .route("/assets/icon.svg", asset("image/svg+xml", ICON))
}
