//! The style, the script and the icon, which are compiled into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

pub const STYLE: &str = concat!(
    include_str!("../present/page.css"),
    include_str!("../present/pieces/pieces.css"),
    include_str!("assets/site.css"),
    include_str!("assets/forms.css"),
    include_str!("assets/scoring.css"),
);
pub const ICON: &str = include_str!("assets/icon.svg");
const SCRIPT: &str = concat!(
    include_str!("assets/site.js"),
    include_str!("assets/reading.js"),
    include_str!("assets/forms.js"),
);

pub fn url(name: &str) -> String {
    format!("/assets/{name}")
}

pub fn routes() -> Router {
    let asset =
        |kind: &'static str, text: &'static str| get(async move || ([(CONTENT_TYPE, kind)], text));
    Router::new()
        .route("/assets/site.css", asset("text/css; charset=utf-8", STYLE))
        .route("/assets/site.js", asset("text/javascript; charset=utf-8", SCRIPT))
        .route("/assets/icon.svg", asset("image/svg+xml", ICON))
}
