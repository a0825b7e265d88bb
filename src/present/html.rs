//! A page as part of an HTML document, without its title.

use askama::Template;

use super::message::OnSite;
use super::page::{Block, Page};
use crate::error::{Error, Result};

#[derive(Template)]
#[template(path = "page.html")]
struct Html<'a> {
    blocks: &'a [Block],
}

pub fn render(page: &Page) -> Result<String> {
    let blocks = match page.blocks.as_slice() {
        [Block::Heading(_), rest @ ..] => rest,
        all => all,
    };
    Html { blocks }.render().map_err(Error::internal)
}
