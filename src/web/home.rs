//! The front page, and search.

use std::collections::BTreeMap;

use askama::Template;
use axum::response::{IntoResponse, Redirect};

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::organise::tournaments::{self, TournamentView};
use crate::app::reports::champions;
use crate::app::scope::Covering;
use crate::app::search::{self, Found};
use crate::model::Name;
use crate::model::competition::catalogue;

/// A tournament with its champion.
type Edition = (TournamentView, Option<Name>);

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    chrome: Chrome,
    /// Shown as cards: the user's own, the World Cups, and those outside any series.
    featured: Vec<(String, Vec<Edition>)>,
    competitions: BTreeMap<String, Vec<Edition>>,
}

#[derive(Template)]
#[template(path = "search.html")]
struct Search {
    chrome: Chrome,
    typed: String,
    found: Found,
}

framed!(Home, Search);

pub async fn page(visit: Visit) -> Reply {
    if let Some(share) = visit.visitor.share() {
        return Ok(Redirect::to(&tournament_path(share.slug.as_str())).into_response());
    }
    visit
        .page(Lane::Pages, |app, chrome| {
            let scope = app.scope(&Covering::Everything)?;
            let titles = champions::editions(app, &scope, &Default::default())?.0;
            // A season with two titles, such as Apertura and Clausura, has no one champion.
            let champion = |of_one: &[champions::Edition]| match of_one {
                [only] => {
                    let caveat = if only.assumed { ", on assumed rules" } else { "" };
                    Some((
                        only.tournament.clone(),
                        Name::known(format!("{}{caveat}", only.champion.as_ref()?)),
                    ))
                }
                _ => None,
            };
            let mut champions: BTreeMap<_, _> =
                titles.chunk_by(|a, b| a.tournament == b.tournament).filter_map(champion).collect();
            let mut featured = vec![("Yours".to_owned(), vec![])];
            let reserved = catalogue::all().iter().rev().filter(|known| known.own_stem.is_some());
            featured.extend(reserved.map(|known| (format!("{}s", known.title), vec![])));
            featured.push(("Other tournaments".into(), vec![]));
            let mut competitions = BTreeMap::<String, Vec<Edition>>::new();
            for (view, info) in
                tournaments::list(app, &scope)?.into_iter().zip(&scope.tournaments).rev()
            {
                let title = match info.competition_key() {
                    _ if !info.imported => "Yours".into(),
                    None => "Other tournaments".into(),
                    Some(_) if info.slug.is_reserved() => format!("{}s", info.competition_name()),
                    Some(_) => String::new(),
                };
                let shelf = match featured.iter_mut().find(|(own, _)| *own == title) {
                    Some((_, shelf)) => shelf,
                    None => competitions.entry(info.competition_name().into()).or_default(),
                };
                shelf.push((view, champions.remove(&info.slug)));
            }
            Ok(Home {
                chrome,
                featured: featured.into_iter().filter(|(_, all)| !all.is_empty()).collect(),
                competitions,
            })
        })
        .await
}

pub async fn search(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&["q"])?;
    visit
        .page(Lane::Pages, move |app, chrome| {
            let found = match fields.parse("q").ok().flatten() {
                Some(text) => search::search(app, &text)?,
                None => Found::default(),
            };
            Ok(Search { chrome, typed: fields.text("q").into(), found })
        })
        .await
}
