//! A page as HTML: part of one of the site's, or a file by itself.

use askama::Template;

use super::message::OnSite;
use super::page::{Block, Holding, Page};
use crate::error::{Error, Result};

/// Tables, charts and type, for the site and for files alike.
pub const STYLE: &str = include_str!("page.css");

#[derive(Template)]
#[template(path = "page.html")]
struct Body<'a> {
    blocks: &'a [Block],
    /// Off where the site cannot be reached.
    has_links: bool,
}

#[derive(Template)]
#[template(path = "file.html")]
struct File<'a> {
    title: &'a str,
    body: String,
}

/// Without its title.
pub fn render(page: &Page, has_links: bool) -> Result<String> {
    let blocks = match page.blocks.as_slice() {
        [Block::Heading(_), rest @ ..] => rest,
        all => all,
    };
    Body { blocks, has_links }.render().map_err(Error::internal)
}

/// A whole document, which needs no other file.
pub fn file(page: &Page) -> Result<String> {
    File { title: page.title(), body: render(page, false)? }.render().map_err(Error::internal)
}
