//! Files that are sent: a preview in which their destination and their columns can be corrected, and
//! then the import.

use std::sync::Arc;

use askama::Template;
use axum::extract::Multipart;
use axum::response::Response;

use super::chrome::{Chrome, Sent, framed, tournament_path};
use super::data::{locked, or_again};
use super::fields::Fields;
use super::reply::{PageNotices, Reply};
use super::site::Lane;
use super::visit::Visit;
use crate::app::import::Target;
use crate::app::record::matches;
use crate::app::scope::Covering;
use crate::app::sharing::links::Token;
use crate::app::writes::carry_out;
use crate::app::writes::import::StoreBatches;
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::formats::ColumnUse;
use crate::formats::columns::{Field, Mapping};
use crate::formats::detect::{self, ImportOptions};
use crate::limits::{MEBIBYTE, UPLOAD_BYTES};
use crate::model::{Category, Name, Slug, TournamentInfo};
use crate::notice::Notices;
use crate::present::html;
use crate::present::imports::{self, Summary};
use crate::present::matches::MatchView;
use crate::remedy::Remedy;
use crate::text::prose::capitalised;

/// How many uploads wait in memory for their preview to be accepted.
const UPLOADS_KEPT: usize = 3;
const MATCHES_PREVIEWED: usize = 10;
const SCORES_PREVIEWED: usize = 100;
/// A form for all the betting odds of some files would be past the limit of a request.
const COLUMNS_OFFERED: usize = 40;
const TOURNAMENTS_OFFERED: usize = 300;

/// The files of one upload, each with its name.
#[derive(Clone, Default)]
pub struct Upload {
    files: Arc<Vec<(String, Vec<u8>)>>,
    category: Option<Category>,
}

impl Upload {
    async fn of(mut form: Multipart) -> Result<Self> {
        let unread = |_| {
            let limit = UPLOAD_BYTES as u64 / MEBIBYTE;
            Error::usage(format!("the upload was cut short, or is past the limit of {limit} MiB"))
                .in_field("files")
        };
        let (mut files, mut category) = (Vec::new(), None);
        while let Some(part) = form.next_field().await.map_err(unread)? {
            match (part.name(), part.file_name().filter(|name| !name.is_empty()).map(String::from))
            {
                (Some("women"), _) => category = Some(Category::Women),
                (_, Some(name)) => files.push((name, part.bytes().await.map_err(unread)?.into())),
                (_, None) => {}
            }
        }
        if files.is_empty() {
            return Err(Error::usage("choose a file first").in_field("files"));
        }
        Ok(Self { files: files.into(), category })
    }

    /// Imports it as the preview's form says.
    fn store(&self, app: &mut App, fields: &Fields, notices: &mut Notices) -> Result<Summary> {
        let told =
            ImportOptions { charset: None, category: self.category, columns: &mappings(fields)? };
        let read = |(name, bytes): &(String, Vec<u8>)| {
            detect::read_sent(name, bytes.clone(), told, notices)
                .map_err(|error| error.about(name).in_field("files"))
        };
        let batches = self.files.iter().map(read).collect::<Result<_>>()?;
        let new = fields.read("new_name", |name| Slug::from_title(&name.parse::<Name>()?))?;
        let tournament =
            new.map(|slug| slug.to_string()).or(fields.get("tournament").map(Into::into));
        let target = Target { tournament, sync: fields.has("sync"), ..Target::default() };
        Ok(carry_out(app, StoreBatches { batches, target })?.outcome)
    }
}

/// Each box `column1`, `column2` and so on holds `field=heading`, unless tracker is left to tell.
fn mappings(fields: &Fields) -> Result<Vec<Mapping>> {
    fields
        .iter()
        .filter(|(name, _)| name.starts_with("column"))
        .map(|(_, value)| value.parse())
        .collect()
}

/// What the import would do.
struct ImportPreview {
    tournaments: Vec<String>,
    body: String,
    /// Each before and after.
    changed_scores: Vec<[String; 2]>,
    /// Some of the first tournament's, to show how the file was read.
    matches: Vec<MatchView>,
    said: PageNotices,
}

#[derive(Template)]
#[template(path = "upload.html")]
struct Preview {
    chrome: Chrome,
    upload: Token,
    fields: Fields,
    /// The tournaments that it could go into instead.
    others: Vec<TournamentInfo>,
    columns: Vec<ColumnUse>,
    /// `None` if it cannot be imported as the form stands.
    rehearsal: Option<ImportPreview>,
}

framed!(Preview);

impl Preview {
    /// What a column can be read as, each with its label. The first leaves that to tracker.
    fn choices(&self, column: &ColumnUse) -> Vec<(String, String)> {
        let label = |name: &str| capitalised(&name.replace('_', " "));
        let usual = column.field.map_or("Not used".into(), label);
        let fields = Field::ALL.iter().map(|field| (field.as_str(), label(field.as_str())));
        let all = fields.chain([(Mapping::IGNORE, "Leave it out".into())]);
        let all = all.map(|(name, label)| (format!("{name}={}", column.heading), label));
        [(String::new(), usual)].into_iter().chain(all).collect()
    }

    fn new(app: &mut App, chrome: Chrome, upload: Token, fields: Fields) -> Result<Self> {
        let mut others = app.scope(&Covering::Everything)?.by_interest();
        others.truncate(TOURNAMENTS_OFFERED);
        Ok(Self { chrome, upload, fields, others, columns: Vec::new(), rehearsal: None })
    }

    fn rehearsed(mut self, app: &mut App, upload: &Upload) -> Result<Self> {
        let mut notices = Notices::default();
        let mut summary = upload.store(app, &self.fields, &mut notices)?;
        notices.append(std::mem::take(&mut app.notices));
        self.chrome.display_names = app.display_names()?;
        let mut matches = Vec::new();
        if let Some(slug) = summary.tournaments.first() {
            let scope = app.scope(&Covering::Tournament(slug.to_string()))?;
            matches = matches::list(app, &scope, &Default::default())?;
            matches.truncate(MATCHES_PREVIEWED);
        }
        // These have tables of their own on this page.
        (summary.overwritten, summary.unused_columns) = Default::default();
        summary.changed_scores.truncate(SCORES_PREVIEWED);
        summary.columns.truncate(COLUMNS_OFFERED);
        self.rehearsal = Some(ImportPreview {
            tournaments: summary
                .tournaments
                .iter()
                .map(|slug| self.chrome.tournament_name(slug))
                .collect(),
            body: html::render(
                &imports::counts(&summary, &self.chrome.display_names),
                self.chrome.links().unlinked(),
            )?,
            changed_scores: summary.changed_scores,
            matches,
            said: PageNotices::of(&mut notices, &self.chrome.display_names),
        });
        Ok(Self { columns: summary.columns, ..self })
    }
}

/// Shows what the import would do. If the form can mend a refusal, it is shown with that instead.
async fn show(mut visit: Visit, id: Token, upload: Upload, fields: Fields) -> Result<Response> {
    let (token, sent) = (id.clone(), fields.clone());
    let shown = visit.page_with(Access::Rehearse, Lane::Changes, move |app, chrome| {
        Preview::new(app, chrome, token, sent)?.rehearsed(app, &upload)
    });
    let error = match shown.await {
        Ok(page) => return Ok(page),
        Err(failure) => failure.0,
    };
    let in_error = error.remedies.iter().find_map(|remedy| match remedy {
        Remedy::MapColumn { headings, .. } => Some(headings.clone()),
        _ => None,
    });
    let in_form =
        (1..).map_while(|number| fields.get(&format!("heading{number}")).map(String::from));
    let Some(headings) = in_error.or_else(|| fields.get("upload").map(|_| in_form.collect()))
    else {
        return Err(error);
    };
    visit.sent = Some(Sent::new("", "", fields.clone(), &error, &visit.visitor));
    let columns = headings
        .into_iter()
        .take(COLUMNS_OFFERED)
        .map(|heading| ColumnUse { heading, field: None })
        .collect();
    let form = visit.page(Lane::Pages, |app, chrome| {
        Ok(Preview { columns, ..Preview::new(app, chrome, id, fields)? })
    });
    form.await.map_err(|failure| failure.0)
}

pub async fn preview(visit: Visit, form: Multipart) -> Reply {
    let shown = async {
        let (id, upload) = (Token::random()?, Upload::of(form).await?);
        let mut waiting = locked(&visit.site.inbox.uploads).clone();
        waiting.truncate(UPLOADS_KEPT - 1);
        waiting.push_front((id.clone(), upload.clone()));
        *locked(&visit.site.inbox.uploads) = waiting;
        show(visit.clone(), id, upload, Fields::default()).await
    }
    .await;
    or_again(visit, Fields::default(), shown).await
}

pub async fn import(visit: Visit, fields: Fields) -> Reply {
    let is_it = |(id, _): &&(Token, Upload)| Some(id.as_str()) == fields.get("upload");
    let held = locked(&visit.site.inbox.uploads).iter().find(is_it).cloned();
    let outcome = match held {
        Some((id, upload)) if fields.has("preview") => {
            show(visit.clone(), id, upload, fields.clone()).await
        }
        _ => {
            let stored = visit.change(&fields, move |app, fields| {
                let (_, upload) = held.ok_or_else(|| {
                    Error::not_found("that upload is no longer held").hint("choose the file again")
                })?;
                Ok(
                    match upload.store(app, fields, &mut Notices::default())?.tournaments.as_slice()
                    {
                        [only] => tournament_path(only.as_str()),
                        _ => "/".into(),
                    },
                )
            });
            stored.await
        }
    };
    or_again(visit, fields, outcome).await
}
