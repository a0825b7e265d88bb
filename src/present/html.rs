//! A page as HTML: part of one of the site's, or a file by itself.

use askama::Template;

use super::message::OnSite;
use super::page::{Block, Page};
use crate::error::{Error, Result};

/// Tables, charts and type, for the site and for files alike.
pub const STYLE: &str = include_str!("page.css");

#[derive(Template)]
#[template(path = "page.html")]
struct Body<'a> {
    blocks: &'a [Block],
    /// A file has no site to link to.
    has_links: bool,
}

#[derive(Template)]
#[template(path = "file.html")]
struct File<'a> {
    title: &'a str,
    body: String,
}

fn body(page: &Page, has_links: bool) -> Result<String> {
    let blocks = match page.blocks.as_slice() {
        [Block::Heading(_), rest @ ..] => rest,
        all => all,
    };
    Body { blocks, has_links }.render().map_err(Error::internal)
}

/// Without its title.
pub fn render(page: &Page) -> Result<String> {
    body(page, true)
}

/// A whole document, which needs no other file.
pub fn file(page: &Page) -> Result<String> {
    File { title: page.title(), body: body(page, false)? }.render().map_err(Error::internal)
}
