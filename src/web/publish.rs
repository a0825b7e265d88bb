//! A tournament or a festival as a static site: the served pages, as files that link to each other.

use std::io::{Cursor, Write};
use std::sync::Arc;

use askama::Template;
use axum::extract::Path;
use chrono::{DateTime, Utc};
use foldhash::HashMap;

use super::assets;
use super::chrome::{Chrome, Files};
use super::festival::Index;
use super::fields::Fields;
use super::fixtures::{Cards, Fixtures};
use super::reply::{self, Reply};
use super::site::Lane;
use super::tournament::{Front, on_pitch, pitch_title};
use super::visit::Visit;
use crate::app::reports::festivals::programme;
use crate::app::reports::overview::overview;
use crate::app::rules::rulebook::{RuleSource, Scenario};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::{Share, Visitor};
use crate::app::{Access, App, Database, export};
use crate::error::{Error, Result};
use crate::model::{Name, Slug};
use crate::notice::Notices;
use crate::present::calendar::{self, Sources};
use crate::present::links::FileNames;
use crate::present::matches::{MatchView, pitches_of};
use crate::text::digest::sha256;

const INDEX: &str = "index.html";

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

/// A festival's age groups share its folder, so each one's files start with the name of its front
/// page. No stem has two hyphens in a row, so no two files can get one name.
fn file_names(app: &mut App, whole: &Scope) -> Result<HashMap<String, FileNames>> {
    let slugs: Vec<Name> =
        whole.tournaments.iter().map(|info| Name::known(info.slug.as_str())).collect();
    let (stems, mut all) = (file_stems("tournament", &slugs), HashMap::default());
    for slug in &slugs {
        let (front, prefix) = match whole.festival {
            Some(_) => (format!("{}.html", stems[slug]), format!("{}--", stems[slug])),
            None => (INDEX.into(), String::new()),
        };
        let overview = overview(app, slug)?;
        let [teams, pitches] =
            [("team", &overview.teams), ("pitch", &overview.pitches)].map(|(kind, names)| {
                let stems = file_stems(kind, names).into_iter();
                stems.map(|(name, stem)| (name, format!("{prefix}{stem}"))).collect()
            });
        all.insert(slug.to_string(), FileNames { front, prefix, teams, pitches });
    }
    if let Some(festival) = &whole.festival {
        let pitches = file_stems("pitch", &pitches_of(&programme(app, whole)?));
        let names = FileNames { front: INDEX.into(), pitches, ..FileNames::default() };
        all.insert(festival.slug.to_string(), names);
    }
    Ok(all)
}

fn write_all(app: &mut App, rules: Option<RuleSource>) -> Result<Pages> {
    let (whole, now) = (app.scope(&Covering::Everything)?, chrono::Local::now());
    let files = Arc::new(Files {
        name: Name::known(whole.label_by_name()),
        made: now.format("%-d %B %Y at %H:%M (UTC%:z)").to_string(),
        names: file_names(app, &whole)?,
    });
    let chrome = Chrome {
        visitor: app.visitor().clone(),
        display_names: app.display_names()?,
        files: Some(files.clone()),
        ..Chrome::default()
    };
    let pages =
        vec![("site.css".into(), assets::STYLE.into()), ("icon.svg".into(), assets::ICON.into())];
    let mut folder = Folder { pages, chrome, files, now: now.to_utc() };
    for info in &whole.tournaments {
        let scope = app.scope(&Covering::Tournament(info.slug.to_string()))?;
        folder.chrome.credit(app, &scope)?;
        let scenario = Scenario { rules: rules.clone(), ..Scenario::default() };
        let front = Front::of(app, folder.chrome.clone(), &scope, scenario)?;
        folder.add(&folder.chrome.subject_url(), &front)?;
        folder.add_lists(app, &scope)?;
    }
    let whole = app.scope(&Covering::Everything)?;
    folder.chrome.credit(app, &whole)?;
    if let Some(festival) = &whole.festival {
        folder.add(INDEX, &Index::of(app, folder.chrome.clone(), festival.slug.as_str())?)?;
        folder.add_lists(app, &whole)?;
    }
    folder.add("cards.html", &Cards::of(folder.chrome.clone(), &programme(app, &whole)?))?;
    Ok(folder.pages)
}

/// The files so far.
struct Folder {
    pages: Pages,
    /// That of the tournament or the festival whose pages are being added.
    chrome: Chrome,
    files: Arc<Files>,
    now: DateTime<Utc>,
}

impl Folder {
    fn add(&mut self, name: &str, page: &impl Template) -> Result<()> {
        self.pages.push((name.into(), page.render().map_err(Error::internal)?));
        Ok(())
    }

    /// The matches of each team, of each pitch, and all of them.
    fn add_lists(&mut self, app: &mut App, scope: &Scope) -> Result<()> {
        let (all, sources) = (programme(app, scope)?, export::calendar_sources(app, scope)?);
        let files = self.files.clone();
        let names = &files.names[self.chrome.slug()];
        let pitches = if self.chrome.is_of_festival() { pitches_of(&all) } else { Vec::new() };
        let list = |chrome: &Chrome, title, matches| Fixtures {
            chrome: chrome.clone(),
            pitches: pitches.clone(),
            title,
            matches,
            breaks: super::fixtures::common_breaks(&scope.tournaments),
            calendar: None,
            pager: Default::default(),
        };
        for (team, stem) in &names.teams {
            let is_its_own = |view: &&MatchView| view.game.teams.side_of(team).is_some();
            let own = all.iter().filter(is_its_own).cloned().collect();
            self.add_list(stem, list(&self.chrome, team.to_string(), own), &sources, Some(team))?;
        }
        for (pitch, stem) in &names.pitches {
            let page = list(&self.chrome, pitch_title(pitch), on_pitch(&all, pitch));
            self.add_list(stem, page, &sources, None)?;
        }
        let page = list(&self.chrome, Fixtures::all_title(&self.chrome), all);
        self.add_list(self.chrome.matches_url().trim_end_matches(".html"), page, &sources, None)
    }

    /// With its calendar, if any of its matches has a date.
    fn add_list(
        &mut self,
        stem: &str,
        mut page: Fixtures,
        sources: &Sources,
        team: Option<&Name>,
    ) -> Result<()> {
        let dated: Vec<_> =
            page.matches.iter().filter(|view| view.date.is_some()).cloned().collect();
        if !dated.is_empty() {
            let name = format!("{stem}.ics");
            self.pages.push((name.clone(), calendar::write(sources, team, &dated, self.now)));
            page.calendar = Some(name);
        }
        self.add(&format!("{stem}.html"), &page)
    }
}

pub async fn download(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["names"])?;
    let share = visit
        .read(Lane::Pages, move |app| {
            app.scope(&Covering::Tournament(slug))?.as_share(fields.has("names"))
        })
        .await?;
    let archive = visit.aside(Lane::Questions, move |database| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in pages(database, share, None)? {
            archive
                .start_file(name, zip::write::SimpleFileOptions::default())
                .map_err(Error::internal)?;
            archive.write_all(text.as_bytes()).map_err(Error::internal)?;
        }
        Ok(archive.finish().map_err(Error::internal)?.into_inner())
    });
    Ok(reply::attachment("site.zip", "application/zip", archive.await?))
}
