//! The fans, each with a plot of their happiness.

use askama::Template;
use axum::extract::{Form, Query, State};
use axum::response::{IntoResponse, Redirect};

use super::chart::Curve;
use super::fields::Fields;
use super::reply::{Problem, Reply, Said, html_after};
use super::site::Site;
use crate::app::fans::{history, members};
use crate::app::{Access, NewNames};
use crate::error::Error;
use crate::formats::fan_list::FanForm;
use crate::present::fans::Story;

const PER_PAGE: usize = 24;

#[derive(Template)]
#[template(path = "fans.html")]
struct Page {
    fields: Fields,
    stories: Vec<(Story, Curve)>,
    total: usize,
    number: usize,
    has_more: bool,
    problem: Option<Problem>,
    said: Said,
}

pub async fn page(State(site): State<Site>, Query(fields): Query<Fields>) -> Reply {
    show(site, fields, None).await
}

async fn show(site: Site, fields: Fields, refused: Option<Error>) -> Reply {
    let number = usize::from(fields.number::<u16>("page")?.unwrap_or(1).max(1));
    let places = (number - 1) * PER_PAGE..number * PER_PAGE;
    let (stories, total) = site
        .run(Access::Browse, async move |app| history::happiest(app, None, places).await)
        .await?;
    let plotted = |story: Story| {
        let curve = Curve::of(&story.history);
        (story, curve)
    };
    let (stories, problem) =
        (stories.into_iter().map(plotted).collect(), refused.as_ref().map(Problem::from));
    let page = Page {
        fields,
        stories,
        total,
        number,
        has_more: number * PER_PAGE < total,
        problem,
        said: site.take_said(),
    };
    html_after(refused.as_ref(), &page)
}

pub async fn add(State(site): State<Site>, Form(fields): Form<Fields>) -> Reply {
    let sent = fields.clone();
    let added = site.run(Access::Create, async move |app| {
        let form = FanForm {
            name: sent.require("name")?,
            team: sent.require("team")?,
            style: None,
            happiness: sent.parse("happiness")?.unwrap_or_default(),
            follows: sent.parse("follows")?,
            fanaticism: sent.parse("fanaticism")?,
            rival: sent.parse("rival")?,
        };
        members::add(
            app,
            &form,
            if sent.has("new") { NewNames::AsTyped } else { NewNames::Checked },
        )
        .await
    });
    match added.await {
        Ok(_) => Ok(Redirect::to("/fans").into_response()),
        Err(error) => show(site, fields, Some(error)).await,
    }
}
