//! Storing a draw, or a copy of a tournament's fixtures.

use fastrand::Rng;

use super::entrants::listed_sides;
use super::tournaments::{self, TournamentView};
use crate::app::record::matches;
use crate::app::rules::rule_sets;
use crate::app::rules::rulebook::source_of;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::placeholder::{Placeholder, is_to_be_decided};
use crate::model::*;
use crate::notice::Planning;
use crate::organise::draw::{self, Drawn, Entrant, Format, Numbering, Opening};
use crate::organise::format::Asked;
use crate::organise::grouping::{self, Pool};
use crate::organise::{copy, past_settings};
use crate::present::matches::{MatchView, Viewer};
use crate::remedy::Remedy;
use crate::store;
use crate::text::prose::{count, first_few};

pub struct Request {
    /// In seed order. With none, a knockout is added to the tables that exist.
    pub teams: Option<Vec<Entry>>,
    /// The seed to shuffle them with.
    pub shuffle: Option<u64>,
    pub format: Asked,
    /// Remove the matches that it would stand in for, if none has begun.
    pub replace: bool,
    /// Take nothing from the format of those matches.
    pub fresh: bool,
    pub new_names: NewNames,
}

/// Returns the new matches.
pub(in crate::app) fn draw(
    app: &mut App,
    tournament: &str,
    request: &Request,
) -> Result<Vec<MatchView>> {
    let info = app.find_tournament(tournament)?;
    let mut known = app.load_one(info.clone(), EventKind::ALL)?;
    let last = last_match(app, &known)?;
    let keeps_format = request.replace && !request.fresh;
    let earlier = if keeps_format { past_settings::apparent_format(&known) } else { None };
    let mut drawn = match &request.teams {
        Some(entries) => {
            clear_from(app, &mut known, 0, request.replace)?;
            whole(app, &info, entries, request, earlier, last)?
        }
        None => knockout(app, &mut known, request, earlier, last)?,
    };
    if let [only] = &drawn.shape.stages[..]
        && only.groups().len() > 1
        && only.qualification().is_none()
    {
        drawn.notices.push(Planning::NoKnockoutYet { tournament: info.slug.clone() });
    }
    drawn.notices.into_iter().for_each(|notice| app.notices.push(notice));
    store_fixtures(app, &info, drawn.shape, drawn.matches)
}

/// Slots name matches by number, which is the id wherever the tournament has none of its own.
fn last_match(app: &mut App, tournament: &Tournament) -> Result<Numbering> {
    let id = store::matches::last_id(&mut app.db)?;
    let numbers = tournament.matches.iter().filter_map(|game| game.listing.number);
    let usable = numbers.filter(|&number| number < u32::MAX / 2);
    Ok(Numbering { id, number: usable.fold(u32::try_from(id.0).unwrap_or(0), u32::max) })
}

/// Draws with the format that was asked for, and says so wherever the `earlier` one has added to it.
fn in_format(
    asked: &Asked,
    (earlier, usual): (Option<Format>, Option<Qualification>),
    draw: impl FnOnce(&Format) -> Result<Drawn>,
) -> Result<Drawn> {
    let format = asked.over(earlier, usual);
    if format == asked.over(None, usual) {
        return draw(&format);
    }
    let mut drawn = draw(&format).map_err(|error| error.hint(Remedy::DrawAfresh))?;
    drawn.notices.push(Planning::KeptFormat);
    Ok(drawn)
}

/// The draw of a list of teams.
fn whole(
    app: &mut App,
    info: &TournamentInfo,
    entries: &[Entry],
    request: &Request,
    earlier: Option<Format>,
    last: Numbering,
) -> Result<Drawn> {
    let in_list = |error: Error| error.in_field("teams");
    let names: Vec<Name> = entries.iter().map(|entry| entry.team.clone()).collect();
    let entrants = entrants(app, info, &names, request).map_err(in_list)?;
    let mut both: Vec<(Entry, Entrant)> = entries.iter().cloned().zip(entrants).collect();
    let mut rng = request.shuffle.map(Rng::with_seed);
    if let Some((rng, seed)) = rng.as_mut().zip(request.shuffle) {
        rng.shuffle(&mut both);
        app.notices.push(Planning::Shuffled { seed });
    }
    let (shuffled, entrants): (Vec<Entry>, Vec<Entrant>) = both.into_iter().unzip();
    let mut listed = grouping::as_listed(&shuffled).map_err(in_list)?;
    grouping::put_in_order(&mut listed, entries);
    let asked = Asked { opening: opening_for(&listed, request.format.opening)?, ..request.format };
    let columns = grouping::columns_for_a_shuffle(entries);

    in_format(&asked, (earlier, info.qualification), |format| {
        if let (Opening::Groups(groups), Some(rng)) = (format.opening, &mut rng)
            && listed.is_empty()
            && !columns.is_empty()
        {
            let pools = grouping::from_pots(&shuffled, groups, rng).map_err(in_list)?;
            return draw::in_groups(&entrants, pools, format, last);
        }
        if !columns.is_empty() {
            app.notices.push(Planning::UnusedColumns { columns, has_groups: !listed.is_empty() });
        }
        match listed.is_empty() {
            true => draw::draw(&entrants, format, last),
            false => draw::in_groups(&entrants, listed, format, last),
        }
    })
}

/// A list that gives groups decides how the draw opens, so nothing else may be asked for.
fn opening_for(listed: &[Pool], asked: Option<Opening>) -> Result<Option<Opening>> {
    if listed.is_empty() {
        return Ok(asked);
    }
    let own = Opening::Groups(listed.len() as u16);
    let (other, fix, field) = match asked {
        Some(Opening::Groups(groups)) if asked != Some(own) => {
            (count(groups, "group"), "leave the number of groups out", "groups")
        }
        Some(Opening::Knockout) => ("a knockout".into(), "draw groups", "format"),
        Some(Opening::League) => ("a league".into(), "draw groups", "format"),
        Some(Opening::Groups(_)) | None => return Ok(Some(own)),
    };
    let (groups, names) = (count(listed.len(), "group"), listed.iter().map(|pool| &pool.name));
    Err(Error::new(format!(
        "the list puts its teams in {groups} ({}), but the draw is to be of {other}",
        first_few(names, 4)
    ))
    .hint(format!("{fix}, or take the groups out of the list"))
    .in_field(field))
}

fn entrants(
    app: &mut App,
    info: &TournamentInfo,
    names: &[Name],
    request: &Request,
) -> Result<Vec<Entrant>> {
    draw::refuse_size(names.len())?;
    let is_checked = request.new_names == NewNames::Checked;
    let is_bye = |name: &Name| Placeholder::read(name, &|_| false) == Some(Placeholder::Bye);
    if is_checked && names.iter().any(is_bye) {
        return Err(Error::new("a bye is not a team")
            .hint("leave it out: the draw gives the byes that it needs"));
    }
    let is_slot = |name: &Name| is_checked && is_to_be_decided(name);
    let mut entrants: Vec<Entrant> = Vec::new();
    for side in listed_sides(app, info, names, &is_slot, request.new_names)? {
        entrants.push(if side.is_slot {
            Entrant::ToBeDecided(side.name)
        } else {
            Entrant::Team(side.name)
        });
    }
    // The draw itself lists them all.
    app.notices.forget_created_teams();
    Ok(entrants)
}

fn knockout(
    app: &mut App,
    known: &mut Tournament,
    request: &Request,
    earlier: Option<Format>,
    last: Numbering,
) -> Result<Drawn> {
    let slug = known.info.slug.to_string();
    let is_table = |&index: &usize| {
        known.shape.stages[index].as_groups().is_some() && !known.shape.is_extra(index)
    };
    let tables = (0..known.shape.stages.len()).rfind(is_table).ok_or_else(|| {
        Error::new(format!("{} has no groups for a knockout to follow", app.called(&known.info)))
            .hint(Remedy::DrawFirst { slug })
    })?;
    let usual = known.shape.stages[tables].qualification();
    let extras = clear_from(app, known, tables + 1, request.replace)?;
    let by_id: foldhash::HashMap<_, _> = known.matches.iter().map(|game| (game.id, game)).collect();
    let size = |group: &shape::Group| {
        let games = group.fixtures.iter().map(|fixture| by_id[&fixture.game]);
        let sides = games.flat_map(|game| Side::BOTH.map(|side| game.entrant(side)));
        sides.collect::<foldhash::HashSet<_>>().len()
    };
    let sizes: Vec<usize> = known.shape.stages[tables].groups().iter().map(size).collect();
    // The tables stay, so only the knockout's part of the earlier format counts.
    let opening = Opening::Groups(sizes.len() as u16);
    let earlier = earlier.map(|format| Format { opening, legs: 1, places: None, ..format });
    let asked = Asked { opening: Some(opening), ..request.format };
    let mut drawn = in_format(&asked, (earlier, usual), |format| {
        draw::knockout_after(known.shape.clone(), &sizes, format, last)
    })?;
    for extra in extras {
        if drawn.shape.position_of(extra.label.written.as_ref(), extra.part).is_none() {
            drawn.shape.stages.push(extra.without_matches());
        }
    }
    Ok(drawn)
}

/// Makes room for a draw by removing the stages from `first` on, and with the very first, all but
/// the friendlies. A knockout leaves the extra stages their matches, and they are returned.
fn clear_from(
    app: &mut App,
    known: &mut Tournament,
    first: usize,
    replace: bool,
) -> Result<Vec<shape::Stage>> {
    let stage_of = known.shape.stage_of_each_match();
    let is_spared = |stage: usize| first > 0 && known.shape.is_extra(stage);
    let is_in_the_way = |game: &&Match| {
        let stage = stage_of.get(&game.id).copied();
        stage.unwrap_or(0) >= first && !stage.is_some_and(is_spared)
    };
    let games: Vec<&Match> = known.matches.iter().filter(is_in_the_way).collect();
    let (called, what) =
        (app.called(&known.info), if first == 0 { "match" } else { "knockout match" });
    if let Some(begun) =
        games.iter().find(|game| game.has_really_begun() || game.set_aside.is_some())
    {
        return Err(Error::new(format!(
            "{called} cannot be drawn again: match {} ({}) has begun",
            begun.id,
            begun.scoreline()
        ))
        .hint("start another tournament, or remove the matches that have begun"));
    } else if !games.is_empty() && !replace {
        return Err(Error::new(format!("{called} already has {}", count(games.len(), what)))
            .hint(Remedy::DrawAgain));
    }
    for game in games {
        let (_, stored) = app.find_match(game.id)?;
        store::claims::remember_removal(&mut app.db, &stored)?;
        store::matches::remove(&mut app.db, game.id)?;
    }
    for gone in known.withdrawals.iter().filter(|_| first == 0) {
        store::withdrawals::remove(&mut app.db, known.info.id, app.teams.id(&gone.team)?)?;
    }
    let spared = (first..known.shape.stages.len()).filter(|&stage| is_spared(stage));
    let spared = spared.map(|stage| known.shape.stages[stage].clone()).collect();
    known.shape.stages.truncate(first);
    Ok(spared)
}

fn store_fixtures(
    app: &mut App,
    info: &TournamentInfo,
    shape: Shape,
    games: Vec<Match>,
) -> Result<Vec<MatchView>> {
    let first = matches::create_all(app, info, games)?.first().map(|stored| stored.game.id);
    app.save_shape(info.id, shape)?;
    let reshaped = app.reshape_one(info.id)?;
    let is_new = |id: MatchId| first.is_some_and(|first| id >= first);
    let viewer = Viewer::of(&reshaped.tournament);
    let games = reshaped.tournament.matches.iter().filter(|game| is_new(game.id));
    Ok(games.map(|game| viewer.view(game.clone())).collect())
}

/// A new tournament with the old one's settings, teams and fixtures, and how many fixtures those are.
pub(in crate::app) fn copy(
    app: &mut App,
    old: &str,
    slug: Slug,
    name: Option<Name>,
) -> Result<(TournamentView, usize)> {
    let old = app.find_tournament(old)?;
    let old = app.load_one(old, &[])?;
    let blank = TournamentInfo::new(slug);
    // The copy is no edition of the old one's competition, so it is given that edition's rules.
    let era = old.info.regulations();
    let rules = match era.map(|era| &era.rules) {
        Some(rules)
            if old.info.rules.is_none()
                && blank.regulations().map(|era| &era.rules) != Some(rules) =>
        {
            rule_sets::adopt(app, &blank.slug, &source_of(rules), Some(&rules.name))?
        }
        _ => old.info.rules.clone(),
    };
    let bands = era.map(|era| era.bands[0].clone()).filter(|bands| !bands.is_empty());
    let info = app.create_tournament(TournamentInfo {
        name: name.unwrap_or(blank.name),
        slug: blank.slug,
        edition: blank.edition,
        bands: old.info.bands.clone().or(bands),
        rules,
        imported: false,
        partial: false,
        notice: None,
        ..old.info.clone()
    })?;
    let (shape, games) = copy::of(&old, last_match(app, &Tournament::default())?);
    let fixtures = store_fixtures(app, &info, shape, games)?.len();
    Ok((tournaments::view(app, &info)?, fixtures))
}
