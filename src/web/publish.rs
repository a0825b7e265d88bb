//! A tournament as a static site: the served pages, as files that link to each other.

use std::io::{Cursor, Write};
use std::sync::Arc;

use askama::Template;
use axum::extract::Path;
use foldhash::HashMap;

use super::assets;
use super::chrome::{Chrome, Files};
use super::fields::Fields;
use super::fixtures::{Cards, Fixtures};
use super::reply::{self, Reply};
use super::site::Lane;
use super::tournament::{Front, on_pitch, pitch_title};
use super::visit::Visit;
use crate::app::record::matches::Filter;
use crate::app::reports::match_list;
use crate::app::reports::overview::overview;
use crate::app::rules::rulebook::{RuleSource, Scenario};
use crate::app::scope::Covering;
use crate::app::sharing::{Share, Visitor};
use crate::app::{Access, App, Database, export};
use crate::error::{Error, Result};
use crate::model::{Name, Slug};
use crate::notice::Notices;
use crate::present::calendar;
use crate::present::matches::MatchView;
use crate::text::digest::sha256;

/// Each file's name, and its text.
pub type Pages = Vec<(String, String)>;

/// It is read as a viewer would read it, so it can hold no more than a viewer sees.
pub fn pages(database: &Database, share: Share, rules: Option<RuleSource>) -> Result<Pages> {
    let as_viewer = database.clone().for_site(Visitor::Guest(share, None));
    as_viewer.run(Access::Report, &mut Notices::default(), |app| write_all(app, rules))
}

/// A file name for each team or pitch, which is safe anywhere. It follows from the name alone, so
/// an address never passes to another team. A checksum tells apart the names that the Latin
/// alphabet does not: those in other scripts, and those that differ only in their punctuation.
fn file_stems(kind: &str, names: &[Name]) -> HashMap<Name, String> {
    let slug = |name: &Name| {
        let slug = Slug::from_title(&name.chars().take(40).collect::<String>());
        slug.map(|slug| slug.to_string()).unwrap_or_default()
    };
    let mut uses = HashMap::<String, usize>::default();
    for name in names {
        *uses.entry(slug(name)).or_default() += 1;
    }
    let stem = |name: &Name| {
        let slug = slug(name);
        if slug.is_ascii() && !slug.is_empty() && uses[&slug] == 1 {
            return format!("{kind}-{slug}");
        }
        let checksum = sha256(name.key().as_bytes());
        let latin = slug.split('-').filter(|word| word.is_ascii() && !word.is_empty());
        [kind].into_iter().chain(latin).chain([&checksum[..10]]).collect::<Vec<_>>().join("-")
    };
    names.iter().map(|name| (name.clone(), stem(name))).collect()
}

fn write_all(app: &mut App, rules: Option<RuleSource>) -> Result<Pages> {
    let scope = app.scope(&Covering::Everything)?;
    let (info, now) = (scope.single()?, chrono::Local::now());
    let (overview, all) =
        (overview(app, info.slug.as_str())?, match_list::listed(app, &scope, &Filter::default())?);
    let files = Arc::new(Files {
        name: info.name.clone(),
        made: now.format("%-d %B %Y at %H:%M (UTC%:z)").to_string(),
        teams: file_stems("team", &overview.teams),
        pitches: file_stems("pitch", &overview.pitches),
    });
    let mut chrome = Chrome {
        visitor: app.visitor().clone(),
        glossary: app.glossary()?,
        files: Some(files.clone()),
        ..Chrome::default()
    };
    chrome.credit(app, &scope)?;

    let front = Front::of(app, chrome.clone(), &scope, Scenario { rules, ..Scenario::default() })?;
    let mut pages = vec![
        ("index.html".into(), front.render().map_err(Error::internal)?),
        (
            "cards.html".into(),
            Cards::of(chrome.clone(), info.slug.as_str(), &all)
                .render()
                .map_err(Error::internal)?,
        ),
        ("site.css".into(), assets::STYLE.into()),
        ("icon.svg".into(), assets::ICON.into()),
    ];
    let event_ids = export::event_ids(app, info.slug.as_str())?;
    let mut add =
        |stem: &str, title: String, team: Option<&Name>, matches: Vec<MatchView>| -> Result<()> {
            let dated: Vec<MatchView> =
                matches.iter().filter(|view| view.date.is_some()).cloned().collect();
            let calendar = (!dated.is_empty()).then(|| format!("{stem}.ics"));
            pages.extend(
                calendar.clone().map(|name| {
                    (name, calendar::write(info, &event_ids, team, &dated, now.to_utc()))
                }),
            );
            let page = Fixtures {
                chrome: chrome.clone(),
                slug: info.slug.to_string(),
                title,
                matches,
                calendar,
                pager: Default::default(),
            };
            pages.push((format!("{stem}.html"), page.render().map_err(Error::internal)?));
            Ok(())
        };
    for team in &overview.teams {
        let own =
            all.iter().filter(|view| view.game.teams.side_of(team).is_some()).cloned().collect();
        add(&files.teams[team], team.to_string(), Some(team), own)?;
    }
    for pitch in &overview.pitches {
        add(&files.pitches[pitch], pitch_title(pitch), None, on_pitch(&all, pitch))?;
    }
    add("fixtures", "All matches".into(), None, all)?;
    Ok(pages)
}

pub async fn download(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["names"])?;
    let slug = visit.read(Lane::Pages, move |app| Ok(app.find_tournament(&slug)?.slug)).await?;
    let archive = visit.aside(Lane::Questions, move |database| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in pages(database, Share { slug, names: fields.has("names") }, None)? {
            archive
                .start_file(name, zip::write::SimpleFileOptions::default())
                .map_err(Error::internal)?;
            archive.write_all(text.as_bytes()).map_err(Error::internal)?;
        }
        Ok(archive.finish().map_err(Error::internal)?.into_inner())
    });
    Ok(reply::attachment("site.zip", "application/zip", archive.await?))
}
