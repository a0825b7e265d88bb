//! Adding, changing, removing and listing tournaments, with their deductions and lots.

use serde::Serialize;

use crate::app::fans::mood;
use crate::app::names::team_sets;
pub use crate::app::names::team_sets::TeamsOf;
use crate::app::rules::rule_sets;
use crate::app::rules::rulebook::{RuleSource, official_name};
use crate::app::scope::Scope;
use crate::app::{App, Caller};
use crate::error::{Error, Result};
use crate::model::*;
use crate::notice::Organising;
use crate::remedy::Remedy;
use crate::rules::Tiebreaker;
use crate::standings::{Detail, Row, Settings, Standing};
use crate::store::tallies::{self, Size};
use crate::store::tournaments::{self, Setting};
use crate::store::{self, Selection};

#[derive(Clone, Debug, Default, Serialize)]
pub struct TournamentView {
    pub slug: Slug,
    pub name: Name,
    /// Played, awarded or in play.
    pub matches: usize,
    pub goals: usize,
    pub competition: Option<String>,
    pub year: Option<i32>,
    pub rules: String,
    pub imported: bool,
    pub partial: bool,
    /// The known competition that it is an edition of, and which season.
    pub edition_of: Option<Slug>,
    pub season: Option<Season>,
}

impl TournamentView {
    fn new(info: &TournamentInfo, size: Size) -> Self {
        Self {
            slug: info.slug.clone(),
            name: info.name.clone(),
            matches: size.matches,
            goals: size.goals,
            competition: info.slug.competition().map(Into::into),
            year: info.slug.year(),
            rules: official_name(info).into(),
            imported: info.imported,
            partial: info.partial,
            edition_of: info.edition.as_ref().map(|edition| edition.competition.name.clone()),
            season: info.edition.as_ref().map(|edition| edition.season.clone()),
        }
    }
}

pub fn list(app: &mut App, scope: &Scope) -> Result<Vec<TournamentView>> {
    let sizes: foldhash::HashMap<_, _> =
        tallies::sizes(&mut app.db, &scope.selection)?.into_iter().collect();
    let view = |info: &TournamentInfo| {
        TournamentView::new(info, sizes.get(&info.id).copied().unwrap_or_default())
    };
    Ok(scope.tournaments.iter().map(view).collect())
}

pub(in crate::app) fn view(app: &mut App, info: &TournamentInfo) -> Result<TournamentView> {
    let size = tallies::totals(&mut app.db, &Selection::one(info.id), &[])?;
    Ok(TournamentView::new(info, size))
}

/// Puts the name that a deduction's stage goes by in place of its written one.
pub(in crate::app) fn show_stage(deduction: &mut Deduction, shape: &Shape) {
    if let Some(index) = deduction.stage.as_ref().and_then(|name| shape.position_of(Some(name), 0))
    {
        deduction.stage = shape.stages[index].name().cloned();
    }
}

#[derive(Clone, Debug)]
pub enum Bands {
    /// Those of its competition, if it has one.
    Official,
    Own(Vec<Band>),
}

/// What to set on a tournament. `None` leaves a setting as it is.
#[derive(Clone, Debug, Default)]
pub struct TournamentEdit {
    pub name: Option<Name>,
    /// A competition, or `none`.
    pub competition: Option<String>,
    pub bands: Option<Bands>,
    pub rules: Option<RuleSource>,
    pub advance: Option<u16>,
    pub best_next: Option<u16>,
    pub carry: Option<Carry>,
    pub category: Option<Category>,
    pub minutes: Option<u8>,
    /// Whether `minutes` is a change of plan, and not a correction that holds for every match.
    pub spares_matches_begun: bool,
    pub records: Option<Records>,
    /// 0 for never.
    pub ban_after: Option<u8>,
    pub timing: Option<Timing>,
    pub teams_of: Option<TeamsOf>,
    pub notice: Option<NoticeLine>,
    pub hides_tables: Option<bool>,
}

impl App {
    /// What a message calls a tournament. A terminal gets the slug, which its commands take.
    pub(in crate::app) fn called(&self, tournament: &TournamentInfo) -> String {
        match self.caller {
            Caller::Terminal => tournament.slug.to_string(),
            Caller::Site => tournament.name.to_string(),
        }
    }

    pub(in crate::app) fn create_tournament(
        &mut self,
        mut info: TournamentInfo,
    ) -> Result<TournamentInfo> {
        self.refuse_taken_slug(&info.slug)?;
        info.id = TournamentId(tournaments::last_id(&mut self.db)?.0 + 1);
        tournaments::insert_all(&mut self.db, std::slice::from_ref(&info))?;
        Ok(self.select_tournament(info))
    }
}

pub(in crate::app) fn add(
    app: &mut App,
    slug: Slug,
    settings: &TournamentEdit,
) -> Result<TournamentView> {
    let info = app.create_tournament(TournamentInfo::new(slug))?;
    edit(app, info.slug.as_str(), settings)
}

pub(in crate::app) fn edit(
    app: &mut App,
    name: &str,
    edit: &TournamentEdit,
) -> Result<TournamentView> {
    let mut info = app.find_tournament(name)?;
    let mut chosen = Vec::new();
    if let Some(competition) = &edit.competition {
        let keeps_name =
            tournaments::chosen_settings(&mut app.db, info.id)?.contains(&Setting::Name);
        app.set_competition(&mut info, competition, keeps_name)
            .map_err(|error| error.in_field("as"))?;
        chosen.push(Setting::Competition);
    }
    if let Some(bands) = &edit.bands {
        info.bands = match bands {
            Bands::Official => None,
            Bands::Own(own) => Some(Band::in_order(own.clone())?),
        };
        chosen.push(Setting::Bands);
    }
    if let Some(name) = &edit.name {
        info.name = name.clone();
        chosen.push(Setting::Name);
    }
    if let Some(source) = &edit.rules {
        info.rules = rule_sets::adopt(app, &info.slug, source, None)?;
        chosen.push(Setting::Rules);
    }
    if edit.advance.is_some() || edit.best_next.is_some() {
        let now = app.load_one(info.clone(), &[])?.qualification().unwrap_or_default();
        info.qualification = Some(Qualification {
            per_group: edit.advance.unwrap_or(now.per_group),
            best_next: edit.best_next.unwrap_or(now.best_next),
        });
        chosen.push(Setting::Qualification);
    }
    for (setting, is_set) in [
        (Setting::Carry, edit.carry.is_some()),
        (Setting::Category, edit.category.is_some()),
        (Setting::Minutes, edit.minutes.is_some()),
        (Setting::BanAfter, edit.ban_after.is_some()),
        (Setting::Timing, edit.timing.is_some()),
    ] {
        chosen.extend(is_set.then_some(setting));
    }
    info.notice = edit.notice.clone().map_or(info.notice, |line| line.0);
    info.hides_tables = edit.hides_tables.unwrap_or(info.hides_tables);
    info.carry = edit.carry.or(info.carry);
    info.category = edit.category.or(info.category);
    info.ban_after = edit.ban_after.or(info.ban_after).filter(|&bookings| bookings > 0);
    info.timing = edit.timing.clone().unwrap_or(info.timing);
    let is_new_length = edit.minutes.is_some_and(|minutes| minutes != info.halves().full_time());
    if is_new_length || edit.minutes.is_some() && !edit.spares_matches_begun {
        // Where no length was ever given, the usual one was only assumed.
        let spares = edit.spares_matches_begun && info.minutes.is_some();
        info.minutes = edit.minutes.filter(|_| is_new_length).or(info.minutes);
        change_halves(app, &info, spares)?;
    }
    if let Some(records) = edit.records {
        info.records = records;
        store::matches::set_records_of_typed(&mut app.db, info.id, records)?;
    }
    tournaments::update(&mut app.db, &info)?;
    tournaments::mark_chosen(&mut app.db, info.id, &chosen)?;
    forget_stage_settings(app, info.id, edit)?;
    if let Some(wanted) = &edit.teams_of {
        info.team_set = team_sets::choose(app, &info, wanted)?;
    }
    app.touch(info.id);
    view(app, &info)
}

/// Every recorded time must fit the new halves, and the fans take late goals by them.
pub(super) fn change_halves(
    app: &mut App,
    info: &TournamentInfo,
    spares_begun: bool,
) -> Result<()> {
    let of_stages = app.shape_of(info.id)?.own_halves();
    let (earlier, here) = (mood::before_correction(app)?, Selection::one(info.id));
    let all = store::matches::Which::In(&here);
    for StoredMatch { mut game, .. } in
        store::matches::load(&mut app.db, &app.teams, all, EventKind::ALL)?
    {
        let before = game.own_minutes();
        game.has_own_halves = spares_begun && game.has_begun() && game.halves != info.halves();
        if let Some(&halves) = of_stages.get(&game.id) {
            (game.halves, game.has_own_halves) = (halves, true);
        }
        game.set_halves(info.halves())
            .map_err(|error| error.hint("correct or remove that event first"))?;
        if game.own_minutes() != before {
            store::matches::update_facts(&mut app.db, &app.teams, &game)?;
        }
    }
    tournaments::update(&mut app.db, info)?;
    mood::after_correction(app, earlier).map(drop)
}

/// What is said of the whole tournament replaces what was said earlier of its stages.
fn forget_stage_settings(app: &mut App, id: TournamentId, edit: &TournamentEdit) -> Result<()> {
    let mut shape = app.shape_of(id)?;
    let tables = shape.stages.iter_mut().filter(|stage| stage.as_groups().is_some());
    for (index, stage) in tables.enumerate() {
        for choices in [&mut stage.chosen, &mut stage.stated] {
            choices.carry.take_if(|_| edit.carry.is_some());
            choices
                .qualification
                .take_if(|_| index == 0 && edit.advance.or(edit.best_next).is_some());
        }
    }
    app.save_shape(id, shape)
}

#[derive(Debug, Serialize)]
pub struct Removed {
    #[serde(flatten)]
    pub view: TournamentView,
    pub fans_changed: usize,
}

pub(in crate::app) fn remove(app: &mut App, name: &str) -> Result<Removed> {
    let info = app.find_tournament(name)?;
    let view = view(app, &info)?;
    let earlier = mood::before_correction(app)?;
    tournaments::remove(&mut app.db, info.id)?;
    let fans_changed = mood::after_correction(app, earlier)?;
    store::players::sweep(&mut app.db)?;
    store::teams::sweep(&mut app.db)?;
    store::team_sets::sweep(&mut app.db)?;
    Ok(Removed { view, fans_changed })
}

/// A team that has a match in the tournament.
pub(in crate::app) fn participant(
    app: &mut App,
    tournament: &TournamentInfo,
    name: &Name,
) -> Result<Name> {
    let here = Selection::one(tournament.id);
    let team = app.find_team(name, &here)?;
    if !store::teams::playing_in(&mut app.db, &here)?.contains(&team) {
        return Err(Error::new(format!(
            "{} has no match in {}",
            app.teams.name(team),
            app.called(tournament)
        ))
        .hint(Remedy::SeeParticipants { slug: tournament.slug.to_string() }));
    }
    Ok(app.teams.name(team))
}

pub(in crate::app) fn deduct(
    app: &mut App,
    tournament: &str,
    mut deduction: Deduction,
) -> Result<Deduction> {
    let info = app.find_tournament(tournament)?;
    deduction.team = participant(app, &info, &deduction.team)?;
    let tournament = app.load_one(info.clone(), &[])?;
    if let Some(wanted) = deduction.stage.take() {
        let placings = tournament.shape.placings();
        let games =
            tournament.matches.iter().filter(|game| game.teams.side_of(&deduction.team).is_some());
        let mut places =
            games.filter_map(|game| placings.get(&game.id)).map(|(placing, _)| placing);
        let place =
            places.find(|place| place.kind == MatchKind::Table && place.stage.is_stage(&wanted));
        let place = place.ok_or_else(|| {
            Error::new(format!("{} is in no table of a stage \"{wanted}\"", deduction.team))
                .hint(Remedy::SeeStages { slug: info.slug.to_string() })
        })?;
        deduction.stage = place.stage.written.clone();
    }
    // What the user types is most likely the very deduction that the catalogue has.
    let deductions = app.drop_known_deductions(&tournament, |team| *team == deduction.team)?;
    if !deductions.is_empty() {
        app.notices.push(Organising::ReplacedKnownDeductions { deductions });
    }
    tournaments::deduct(&mut app.db, &app.teams, info.id, &deduction)?;
    app.touch(info.id);
    show_stage(&mut deduction, &tournament.shape);
    Ok(deduction)
}

/// Takes back all of a team's deductions, and returns its name.
pub(in crate::app) fn clear_deductions(
    app: &mut App,
    tournament: &str,
    team: &Name,
) -> Result<Name> {
    let info = app.find_tournament(tournament)?;
    let team = app.find_team(team, &Selection::one(info.id))?;
    tournaments::mark_chosen(&mut app.db, info.id, &[Setting::Deductions])?;
    app.touch(info.id);
    match tournaments::clear_deductions(&mut app.db, info.id, team)? {
        0 => Err(Error::new(format!(
            "{} has no deduction in {}",
            app.teams.name(team),
            app.called(&info)
        ))
        .hint(Remedy::SeeDeductions { slug: info.slug.to_string() })),
        _ => Ok(app.teams.name(team)),
    }
}

pub(in crate::app) fn refuse_repeats(teams: &[Name]) -> Result<()> {
    match teams.iter().enumerate().find(|(index, team)| teams[..*index].contains(team)) {
        Some((_, team)) => {
            Err(Error::new(format!("{team} is listed twice")).hint("list each team once"))
        }
        None => Ok(()),
    }
}

pub(in crate::app) fn same_teams(one: &[Name], other: &[Name]) -> bool {
    one.len() == other.len() && one.iter().all(|team| other.contains(team))
}

/// Records a drawing of lots or a ranking, in place of any earlier one of the same teams.
/// Returns the teams in their order, and that earlier drawing.
pub(in crate::app) fn lots(
    app: &mut App,
    tournament: &str,
    order: &[Name],
    clear: bool,
) -> Result<(Vec<Name>, Option<Vec<Name>>)> {
    let info = app.find_tournament(tournament)?;
    let mut teams = Vec::new();
    for name in order {
        teams.push(participant(app, &info, name)?);
    }
    refuse_repeats(&teams)?;
    if teams.len() < 2 {
        return Err(Error::new("lots are drawn between two teams or more").hint(Remedy::ListOrder));
    }
    let stored = tournaments::lots(&mut app.db, &app.teams, &Selection::one(info.id))?;
    let mut draws: Vec<Vec<Name>> = stored.into_iter().map(|(_, draw)| draw).collect();
    let earlier = draws.extract_if(.., |draw| same_teams(draw, &teams)).last();
    draws.extend((!clear).then(|| teams.clone()));
    tournaments::replace_lots(&mut app.db, &app.teams, info.id, &draws)?;

    let rules = app.rulebook()?.official(&info)?;
    let mut tournament = app.reshape_one(info.id)?.tournament;
    let tables = |standing: Standing| standing.tables(Detail::Figures);
    let stages = app.with_standing(&mut tournament, Settings::under(&rules), tables)?;
    let mut rows = stages
        .iter()
        .flat_map(|stage| stage.tables.iter().chain(&stage.best_next))
        .flat_map(|table| &table.rows);
    let splits = |row: &Row| {
        teams.contains(&row.team)
            && matches!(row.separated_by, Some(Tiebreaker::Lots | Tiebreaker::Ranking))
    };
    if !clear && !rows.any(splits) {
        app.notices.push(Organising::LotsDecideNothing { teams: teams.clone() });
    }
    Ok((teams, earlier))
}
