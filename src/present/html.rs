//! A page as HTML: part of one of the site's, or a file by itself.

use askama::Template;

use super::display_names::DisplayNames;
use super::links::{Links, Reach};
use super::message::OnSite;
use super::page::{Block, Holding, Page, Piece};
use crate::error::{Error, Result};

/// Tables, charts and type, for the site and for files alike.
pub const STYLE: &str = concat!(include_str!("page.css"), include_str!("pieces/pieces.css"));

#[derive(Template)]
#[template(path = "page.html")]
struct Body<'a> {
    blocks: &'a [Block],
    links: Links<'a>,
}

#[derive(Template)]
#[template(path = "file.html")]
struct File<'a> {
    title: &'a str,
    body: String,
}

/// Without its title.
pub fn render(page: &Page, links: Links) -> Result<String> {
    let blocks = match page.blocks.as_slice() {
        [Block::Heading(_), rest @ ..] => rest,
        all => all,
    };
    Body { blocks, links: Links { teams: page.teams, ..links } }.render().map_err(Error::internal)
}

/// A whole document, which needs no other file.
pub fn file(page: &Page, display_names: &DisplayNames) -> Result<String> {
    let links = Links { display_names, reach: Reach::Nothing, teams: page.teams, tournament: None };
    File { title: page.title(), body: render(page, links)? }.render().map_err(Error::internal)
}
