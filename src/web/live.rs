//! The page for the side of the pitch.

use askama::Template;
use axum::extract::{Form, Query, State};
use axum::response::{IntoResponse, Redirect};

use super::fields::Fields;
use super::reply::{Problem, Reply, Said, html_after};
use super::site::Site;
use crate::app::fans::history;
use crate::app::record::events::{self, Actors, NewEvent};
use crate::app::record::match_edit::MatchEdit;
use crate::app::record::{event_edit, matches};
use crate::app::reports::standings;
use crate::app::reports::timeline::timeline;
use crate::app::scope::Covering;
use crate::app::{Access, App, NewNames};
use crate::error::{Error, Result};
use crate::model::{Event, EventKind, MatchId, Minute, Score, Side, Slug, Status};
use crate::notice::{Mood, Recording};
use crate::present::fans::Story;
use crate::present::matches::MatchView;
use crate::present::tables::TableView;
use crate::present::timeline::Timeline;
use crate::text::prose::signed;

const FANS_SHOWN: usize = 8;
const MATCHES_SHOWN: usize = 30;

#[derive(Template)]
#[template(path = "live.html")]
struct Page {
    fields: Fields,
    current: Option<Current>,
    open: Vec<MatchView>,
    cups: Vec<Slug>,
    problem: Option<Problem>,
    said: Said,
}

struct Current {
    timeline: Timeline,
    tables: Vec<TableView>,
    fans: Vec<Story>,
    more_fans: usize,
    is_open: bool,
}

impl Current {
    /// How a fan took the last thing that moved them, if that was a goal of this match.
    fn latest_change(&self, story: &Story) -> Option<String> {
        let last = story.history.last()?;
        let is_here = self.timeline.events.iter().any(|moment| Some(moment.event.id) == last.goal);
        is_here.then(|| signed(last.change))
    }

    /// Whether it may have been started by mistake, with nothing to lose by taking that back.
    fn is_blank(&self) -> bool {
        is_blank(&self.timeline.view)
    }
}

fn is_blank(view: &MatchView) -> bool {
    view.status == Status::InPlay
        && view.game.events.is_empty()
        && view.game.score == Some(Score::default())
}

async fn current(app: &mut App, id: MatchId) -> Result<Current> {
    let timeline = timeline(app, id, &Default::default()).await?;
    let view = &timeline.view;
    let scope = app.scope(&Covering::Tournament(view.tournament.to_string())).await?;
    let mut tables = standings::standings(app, &scope, &Default::default()).await?.tables;
    tables.retain(|table| (&table.stage, &table.group) == (&view.stage, &view.group));
    let (fans, all_fans) = history::happiest(app, Some(&view.game.teams), 0..FANS_SHOWN).await?;
    Ok(Current {
        is_open: view.status.is_pending() && view.game.has_both_teams(),
        more_fans: all_fans - fans.len(),
        timeline,
        tables,
        fans,
    })
}

pub async fn page(State(site): State<Site>, Query(fields): Query<Fields>) -> Reply {
    // Only the match is taken from a link, so that no link can fill in a goal.
    let chosen = Fields(
        fields.0.into_iter().filter(|(key, _)| matches!(key.as_str(), "match" | "fresh")).collect(),
    );
    show(site, chosen, None).await
}

async fn show(site: Site, fields: Fields, refused: Option<Error>) -> Reply {
    let (said, problem) = (site.take_said(), refused.as_ref().map(Problem::from));
    let page = site.run(Access::Browse, async move |app| {
        let scope = app.scope(&Covering::Usual).await?;
        let mut open = matches::list(app, &scope, &Default::default()).await?;
        open.retain(|view| view.status.is_pending() && view.game.has_both_teams());
        open.sort_by_key(|view| view.status != Status::InPlay);
        open.truncate(MATCHES_SHOWN);
        let in_play =
            open.first().filter(|view| view.status == Status::InPlay && !fields.has("fresh"));
        let current = match fields.number("match")?.or(in_play.map(|view| view.id)) {
            Some(id) => Some(current(app, id).await?),
            None => None,
        };
        open.retain(|view| {
            current.as_ref().is_none_or(|current| current.timeline.view.id != view.id)
        });
        let cups = scope
            .tournaments
            .into_iter()
            .filter(|info| !info.imported)
            .map(|info| info.slug)
            .collect();
        Ok(Page { fields, current, open, cups, problem, said })
    });
    html_after(refused.as_ref(), &page.await?)
}

/// Runs a form's change, then goes to its match; or shows the form again with what went wrong.
async fn change(
    site: Site,
    fields: Fields,
    operation: impl AsyncFnOnce(&mut App, &Fields) -> Result<MatchId> + Send + 'static,
) -> Reply {
    let sent = fields.clone();
    match site.run(Access::Create, async move |app| operation(app, &sent).await).await {
        Ok(id) => Ok(Redirect::to(&format!("/live?match={id}")).into_response()),
        Err(error) => show(site, fields, Some(error)).await,
    }
}

pub async fn add_goal(State(site): State<Site>, Form(fields): Form<Fields>) -> Reply {
    change(site, fields, async |app, fields| {
        let match_id = fields.number("match")?;
        let actors = Actors {
            player: fields.parse("player")?,
            team: Some(fields.require("team")?),
            against: if match_id.is_some() { None } else { Some(fields.require("against")?) },
            match_id,
            tournament: fields.get("tournament").map(Into::into),
            new_names: if fields.has("new") { NewNames::AsTyped } else { NewNames::Checked },
        };
        let facts = Event {
            time: Some(fields.require::<Minute>("minute")?.0),
            penalty: Some(fields.has("penalty")),
            own_goal: Some(fields.has("own_goal")),
            ..Event::new(EventKind::Goal, Side::Home)
        };
        // A goal here always raises the score, but not that of a match ended since the page loaded.
        let amend = match match_id {
            Some(id) => matches::get(app, id).await?.status.is_pending(),
            None => false,
        };
        let on_negative = fields.parse("on_negative")?.unwrap_or_default();
        let recorded = events::add(app, NewEvent { actors, facts, amend, on_negative }).await?;
        recorded
            .fans
            .iter()
            .for_each(|crowd| app.notices.push(Mood::Moved { crowd: crowd.clone() }));
        Ok(recorded.event.match_id)
    })
    .await
}

pub async fn undo(State(site): State<Site>, Form(fields): Form<Fields>) -> Reply {
    change(site, fields, async |app, fields| {
        let removed = event_edit::remove(
            app,
            fields.number("goal")?.unwrap_or_default(),
            &[EventKind::Goal],
            false,
        )
        .await?;
        if !removed.status.is_pending() {
            return Err(Error::new("this match is over").hint("reopen it to take a goal back"));
        }
        app.notices.push(Recording::GoalTakenBack);
        Ok(removed.event.match_id)
    })
    .await
}

pub async fn finish(State(site): State<Site>, Form(fields): Form<Fields>) -> Reply {
    change(site, fields, async |app, fields| {
        let status = if fields.has("reopen") { Status::InPlay } else { Status::Finished };
        let edit = MatchEdit {
            status: Some(status),
            shootout: fields.parse("shootout")?.map(Some),
            ..MatchEdit::default()
        };
        let view = matches::edit(app, fields.number("match")?.unwrap_or_default(), &edit).await?;
        if status == Status::Finished {
            app.notices.push(Recording::FullTime { game: view.game.into() });
        }
        Ok(view.id)
    })
    .await
}

/// Takes back the start of a match in which nothing has happened, or with `remove` the match too.
pub async fn unstart(State(site): State<Site>, Form(fields): Form<Fields>) -> Reply {
    let sent = fields.clone();
    let undone = site.run(Access::Change, async move |app| {
        let view = matches::get(app, sent.number("match")?.unwrap_or_default()).await?;
        if !is_blank(&view) {
            return Err(
                Error::new("this match is not a goalless one in play").hint("undo its goals first")
            );
        }
        if sent.has("remove") {
            matches::remove(app, view.id).await?;
            app.notices.push(Recording::RemovedMatch { game: view.game.into() });
        } else {
            let edit = MatchEdit { status: Some(Status::Scheduled), ..MatchEdit::default() };
            matches::edit(app, view.id, &edit).await?;
            app.notices.push(Recording::StillToPlay { game: view.game.into() });
        }
        Ok(())
    });
    match undone.await {
        Ok(()) => Ok(Redirect::to("/live").into_response()),
        Err(error) => show(site, fields, Some(error)).await,
    }
}
