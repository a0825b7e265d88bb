//! The fans, each with a plot of their happiness.

use askama::Template;

use super::chart::Curve;
use super::chrome::{Chrome, framed};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::fans::{history, members};
use crate::error::Result;
use crate::formats::fan_list::FanForm;
use crate::notice::Deed;
use crate::present::fans::Story;

const PER_PAGE: usize = 24;

#[derive(Template)]
#[template(path = "fans.html")]
struct Page {
    chrome: Chrome,
    stories: Vec<Story>,
    total: usize,
    number: usize,
}

framed!(Page);

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    let number = fields.number("page", 1..=usize::from(u16::MAX))?.unwrap_or(1);
    visit
        .page(Lane::Pages, move |app, chrome| {
            let (stories, total) =
                history::happiest(app, (number - 1) * PER_PAGE..number * PER_PAGE)?;
            Ok(Page { chrome, stories, total, number })
        })
        .await
}

fn fan(fields: &Fields) -> Result<FanForm> {
    Ok(FanForm {
        name: fields.require("name")?,
        team: fields.require("team")?,
        style: None,
        happiness: fields.parse("happiness")?.unwrap_or_default(),
        follows: fields.parse("follows")?,
        fanaticism: fields.parse("fanaticism")?,
        rival: fields.parse("rival")?,
    })
}

pub async fn add(visit: Visit, fields: Fields) -> Reply {
    let added = visit.change(&fields, |app, fields| {
        let form = fan(fields)?;
        members::add(app, &form, fields.new_names())?;
        app.notices.push_first(Deed::AddedFan { name: form.name });
        Ok("/fans".into())
    });
    match added.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("fan", fields, &error), Fields::default()).await,
    }
}
