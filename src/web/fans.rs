//! The fans, each with a plot of their happiness.

use askama::Template;

use super::chart;
use super::chrome::{Chrome, framed};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::fans::history;
use crate::app::writes::carry_out;
use crate::app::writes::fan::NewFan;
use crate::error::Result;
use crate::formats::fan_list::FanForm;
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

fn fan(fields: &Fields) -> Result<NewFan> {
    let form = FanForm {
        name: fields.require("name")?,
        team: fields.require("team")?,
        style: None,
        happiness: fields.parse("happiness")?.unwrap_or_default(),
        follows: fields.parse("follows")?,
        fanaticism: fields.parse("fanaticism")?,
        rival: fields.parse("rival")?,
    };
    Ok(NewFan { form, new_names: fields.new_names() })
}

pub async fn add(visit: Visit, fields: Fields) -> Reply {
    let added =
        visit.change(&fields, |app, fields| carry_out(app, fan(fields)?).map(|_| "/fans".into()));
    match added.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("fan", fields, &error), Fields::default()).await,
    }
}
