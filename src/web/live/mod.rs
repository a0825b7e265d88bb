//! The pages for the side of the pitch: the matches within reach, and one of them to score.

mod forms;

use std::cmp::Reverse;

use askama::Template;
use axum::extract::Path;
use axum::http::header::SET_COOKIE;
use axum::response::IntoResponse;

use super::chrome::{Chrome, framed};
use super::cookies;
use super::fields::{Fields, needed, with_query};
use super::reply::Reply;
use super::site::Lane;
use super::tournament::{on_pitch, pitch_title};
use super::visit::Visit;
use crate::app::App;
use crate::app::fans::history::{self, MatchFans};
use crate::app::names::players;
use crate::app::record::event_edit;
use crate::app::record::holdups::{self, Holdup};
use crate::app::record::matches::{self, Filter};
use crate::app::reports::festivals::programme;
use crate::app::reports::standings;
use crate::app::reports::timeline::timeline;
use crate::app::scope::{Covering, Scope};
use crate::app::writes::carry_out;
use crate::error::{Error, ErrorKind, Result};
use crate::model::{EventKind, Match, MatchId, MatchKind, Name, Score, Side, Slug, Status};
use crate::present::matches::{MatchView, next_on_each_pitch, pitches_of};
use crate::present::page::or_blank;
use crate::present::tables::TableView;
use crate::present::timeline::{Moment, Timeline};
use crate::sorting::Sorting;
use crate::text::prose::and_list;

const MOST_TO_SWAP_WITH: usize = 300;
const FANS_SHOWN: usize = 8;

/// The matches of one tournament or festival that the visitor may score.
struct Cup {
    slug: Slug,
    name: String,
    is_festival: bool,
    pitches: Vec<Name>,
    matches: Vec<MatchView>,
}

impl Cup {
    fn with(&self, fits: fn(Status) -> bool) -> Vec<&MatchView> {
        self.matches.iter().filter(|view| fits(view.status)).collect()
    }

    fn to_come(&self) -> Vec<&MatchView> {
        self.with(|status| status.is_pending() && status != Status::InPlay)
    }

    /// Latest first.
    fn over(&self) -> Vec<&MatchView> {
        self.with(|status| !status.is_pending()).into_iter().rev().collect()
    }

    fn pitch_url(&self, pitch: &str) -> String {
        with_query("/live", &[("tournament", self.slug.as_str()), ("pitch", pitch)])
    }
}

#[derive(Template)]
#[template(path = "live.html")]
struct List {
    chrome: Chrome,
    cups: Vec<Cup>,
    /// Those that a loose goal can go into.
    tournaments: Vec<Slug>,
    pitch: Option<Name>,
    is_fresh: bool,
}

#[derive(Template)]
#[template(path = "score.html")]
struct Scoring {
    chrome: Chrome,
    timeline: Timeline,
    tables: Vec<TableView>,
    stand: Option<MatchFans>,
    /// Of both teams, to choose a scorer from.
    players: Vec<Name>,
    /// The one after it on its pitch.
    next: Option<MatchView>,
    /// Set for a second leg.
    first_leg: Option<MatchView>,
    holdups: Vec<Holdup>,
    /// Those that an organiser may exchange it with.
    to_swap_with: Vec<MatchView>,
}

framed!(List, Scoring);

impl Scoring {
    /// Whether it may have been started by mistake, with nothing to lose by taking that back.
    fn is_blank(&self) -> bool {
        forms::is_blank(&self.timeline.view.game)
    }

    /// In the order of recording, so that the last tap is on top whatever its minute.
    fn newest_first(&self) -> Vec<&Moment> {
        let mut moments: Vec<&Moment> = self.timeline.events.iter().collect();
        moments.order_by_key(|moment| Reverse(moment.event.id));
        moments
    }

    /// A shoot-out may be due.
    fn is_level(&self) -> bool {
        let game = &self.timeline.view.game;
        let goals = |game: &Match, team: &Name| Some(game.score?[game.teams.side_of(team)?]);
        let earlier = |team| self.first_leg.as_ref().and_then(|leg| goals(&leg.game, team));
        let totals = Side::BOTH
            .map(|side| &game.teams[side])
            .map(|team| Some(goals(game, team)? + earlier(team).unwrap_or(0)));
        totals[0].is_some() && totals[0] == totals[1]
    }

    fn may_have_a_shootout(&self) -> bool {
        let view = &self.timeline.view;
        view.kind != MatchKind::Table && view.leg != Some(1) || view.game.shootout.is_some()
    }

    fn has_unnamed_goals(&self, side: Side) -> bool {
        self.timeline.view.game.unlisted_goals()[side] > 0
    }

    fn goals(&self, side: Side) -> String {
        or_blank(self.timeline.view.game.score.map(|score| score[side]))
    }

    fn kicks(&self, side: Side) -> String {
        or_blank(
            self.timeline
                .view
                .game
                .shootout
                .and_then(|shootout| shootout.kicks)
                .map(|kicks| kicks[side]),
        )
    }

    /// `10:20, pitch 2: Lions v Bears (Under 10s)`, with the day if that is not this match's.
    fn as_choice(&self, other: &MatchView) -> String {
        let own = &self.timeline.view;
        let when = match other.kick_off.filter(|_| other.date == own.date) {
            Some(time) => [time.to_string()]
                .into_iter()
                .chain(other.pitch_in_words())
                .collect::<Vec<_>>()
                .join(", "),
            None => other.appointment(),
        };
        let age_group = (other.tournament != own.tournament)
            .then(|| format!(" ({})", self.chrome.tournament_name(&other.tournament)));
        format!("{when}: {}{}", other.headline(), or_blank(age_group))
    }

    fn list_url(&self) -> String {
        let festival = self.chrome.whereabouts.festival.as_ref().map(|(slug, _)| slug);
        let slug = festival.unwrap_or(&self.timeline.view.tournament);
        with_query("/live", &[("tournament", slug.as_str())])
    }

    fn of(app: &mut App, mut chrome: Chrome, id: MatchId) -> Result<Self> {
        let timeline = timeline(app, id, &Default::default())?;
        let (view, scope) = (&timeline.view, app.scope(&Covering::Match(id))?);
        app.visitor().require_scoring(&view.game)?;
        let mut tables = standings::standings(app, &scope, &Default::default())?.tables;
        tables.retain(|table| (&table.stage, &table.group) == (&view.stage, &view.group));
        let mut players = Vec::new();
        for team in view.game.known_teams() {
            players.extend(
                players::list(app, &scope, Some(team))?.into_iter().map(|player| player.name),
            );
        }
        let stand = if chrome.is_owner() {
            Some(history::stand(app, &view.game, FANS_SHOWN)?)
        } else {
            None
        };
        let is_next = |other: &&MatchView| {
            other.status == Status::Scheduled
                && other.id != id
                && other.pitch.as_ref().map(Name::key) == view.pitch.as_ref().map(Name::key)
        };
        let is_first_leg = |other: &&MatchView| {
            (view.leg, other.leg) == (Some(2), Some(1)) && other.placing.tie == view.placing.tie
        };
        let holdups = holdups::of(app, &view.game)?;
        chrome.place(app, &scope)?;
        // The next match on a festival's pitch may be of another age group.
        let all = match &chrome.whereabouts.festival {
            Some((slug, _)) => {
                let festival = Scope::of_festival(app.find_festival(slug.as_str())?);
                programme(app, &festival)?
            }
            None => matches::list(app, &scope, &Filter::default())?,
        };
        let (next, first_leg) =
            (all.iter().find(is_next).cloned(), all.iter().find(is_first_leg).cloned());
        let may_swap = chrome.may_organise() && view.game.is_to_start();
        let is_swappable = |other: &MatchView| {
            may_swap && other.id != id && other.status == Status::Scheduled && other.date.is_some()
        };
        let to_swap_with = all.into_iter().filter(is_swappable).take(MOST_TO_SWAP_WITH).collect();
        Ok(Self {
            chrome,
            timeline,
            tables,
            stand,
            players,
            next,
            first_leg,
            holdups,
            to_swap_with,
        })
    }
}

impl List {
    fn of(app: &mut App, mut chrome: Chrome, fields: &Fields) -> Result<Self> {
        let all = match fields.get("tournament") {
            Some(slug) => vec![chrome.place_in(app, slug)?],
            None => app.own_events()?,
        };
        let pitch = app.visitor().pitch().cloned().or(fields.parse("pitch")?);
        let (mut cups, mut tournaments) = (Vec::new(), Vec::new());
        for scope in all {
            let slug = scope.slug()?.clone();
            let scope = app.scope(&Covering::Tournament(slug.to_string()))?;
            let matches = programme(app, &scope)?;
            let mut pitches = pitches_of(&matches);
            pitches.retain(|_| app.visitor().pitch().is_none());
            tournaments.extend(scope.tournaments.iter().map(|info| info.slug.clone()));
            cups.push(Cup {
                slug,
                name: scope.label_by_name(),
                is_festival: scope.festival.is_some(),
                pitches,
                matches: pitch.as_ref().map(|pitch| on_pitch(&matches, pitch)).unwrap_or(matches),
            });
        }
        Ok(Self { chrome, cups, tournaments, pitch, is_fresh: fields.has("fresh") })
    }
}

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    let Some(id) = fields.id::<MatchId>("match")? else {
        return visit.page(Lane::Pages, move |app, chrome| List::of(app, chrome, &fields)).await;
    };
    let shown = visit.page(Lane::Pages, move |app, chrome| Scoring::of(app, chrome, id)).await;
    match shown {
        Ok(page) => Ok(([(SET_COOKIE, cookies::keep_match(id))], page).into_response()),
        // The match that a browser remembers, or that a form was for, may be gone or out of reach.
        Err(failure)
            if matches!(failure.0.kind, ErrorKind::NotFound | ErrorKind::Forbidden)
                && (fields.has("again") || visit.sent.is_some()) =>
        {
            visit.page(Lane::Pages, |app, chrome| List::of(app, chrome, &Fields::default())).await
        }
        Err(failure) => Err(failure),
    }
}

fn match_path(id: MatchId) -> String {
    format!("/live?match={id}")
}

/// Shows a refused form again on its match's page, or else under the list.
async fn again(visit: Visit, form: &str, fields: Fields, error: &Error) -> Reply {
    let place = fields.only(|name| name == "match" && fields.id::<MatchId>("match").is_ok());
    page(visit.refused(form, fields, error), place).await
}

pub async fn goal(visit: Visit, fields: Fields) -> Reply {
    if fields.get("match").is_some() {
        return act(visit, Path("goal".into()), fields).await;
    }
    let recorded = visit.change(&fields, |app, fields| {
        Ok(match_path(carry_out(app, forms::loose_goal(fields)?)?.outcome.event.match_id))
    });
    match recorded.await {
        Ok(response) => Ok(response),
        Err(error) => again(visit, "goal", fields, &error).await,
    }
}

pub async fn act(visit: Visit, Path(name): Path<String>, fields: Fields) -> Reply {
    let form = format!("{name}{}", if name == "detail" { fields.text("goal") } else { "" });
    let done = visit.change(&fields, move |app, fields| {
        let id = match (fields.id("match")?, fields.id("goal")?) {
            (None, Some(event)) => event_edit::match_of(app, event)?,
            (id, _) => needed("match", id)?,
        };
        let game = matches::stored(app, id)?;
        app.visitor().require_scoring(&game)?;
        forms::act(app, &name, fields, &game)?;
        Ok(if name == "unstart" && fields.has("remove") { "/live".into() } else { match_path(id) })
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => again(visit, &form, fields, &error).await,
    }
}
