//! Which set of teams an imported tournament uses, so that the club Monaco is not the nation.
//!
//! Clubs stay in the main set, where a user's own cups and fans find them, until one of them has
//! the name of a nation that is stored. From then on they have a set of their own.

use foldhash::HashSet;

use crate::app::App;
use crate::app::fans::mood;
use crate::app::names::team_sets::{create, move_to};
use crate::error::Result;
use crate::formats::{Draft, Format};
use crate::model::{Name, Slug, TeamId, TeamSetId, TournamentInfo, nations};
use crate::notice::Naming;
use crate::sorting::Sorting;
use crate::store::team_sets::{self, SetKind};
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, claims, teams};

const OF_NATIONS: [Format; 3] = [Format::Fjelstul, Format::Samples, Format::International];

/// Whether a tournament of a file is between clubs, so that its names are no nation's.
pub fn is_of_clubs(format: Format, info: &TournamentInfo, draft: &Draft) -> bool {
    info.imported
        && !OF_NATIONS.contains(&format)
        && !info.is_of_nations()
        && !nations::are_nations(draft.teams())
}

/// For a tournament that is new. `sibling` is the set of another season of the same file.
pub fn set_for(
    app: &mut App,
    format: Format,
    (info, draft): (&TournamentInfo, &Draft),
    sibling: Option<TeamSetId>,
) -> Result<TeamSetId> {
    let shared_with = match &draft.header.teams_of {
        Some(slug) => tournaments::list(&mut app.db, Which::Slug(slug.as_str()))?.pop(),
        None => None,
    };
    let separately = |set: &TeamSetId| *set != TeamSetId::MAIN || !draft.header.separate_teams;
    if let Some(set) = shared_with.map(|other| other.team_set).filter(separately).or(sibling) {
        return Ok(set);
    } else if draft.header.separate_teams {
        return create(app, SetKind::Separate, &info.name);
    } else if !is_of_clubs(format, info, draft) {
        return Ok(TeamSetId::MAIN);
    }
    let Some(clubs) = team_sets::of_clubs(&mut app.db)? else { return Ok(TeamSetId::MAIN) };
    // A league whose teams the user already has, in a cup or with fans, stays with them.
    let names = draft.teams();
    let known_in =
        |set| names.iter().filter(|team| app.teams.with_key(set, &team.key()).is_some()).count();
    let stays = known_in(TeamSetId::MAIN) > known_in(clubs);
    Ok(if stays { TeamSetId::MAIN } else { clubs })
}

/// The tournaments of the main set, where some teams play both as a club and as a nation.
struct ClubNationClashes {
    of_nations: Vec<TournamentInfo>,
    /// Each with its teams.
    of_clubs: Vec<(TournamentInfo, Vec<TeamId>)>,
    own: Vec<TournamentInfo>,
    namesakes: HashSet<TeamId>,
}

fn mixture(app: &mut App) -> Result<Option<ClubNationClashes>> {
    let all = tournaments::list(&mut app.db, Which::Using(TeamSetId::MAIN))?;
    let (all, own): (Vec<_>, Vec<_>) = all.into_iter().partition(|info| info.imported);
    if all.len() < 2 {
        return Ok(None);
    }
    let from_sources: HashSet<_> =
        claims::tournaments_from(&mut app.db, &OF_NATIONS)?.into_iter().collect();
    let (mut of_nations, mut of_clubs) = (Vec::new(), Vec::new());
    for info in all {
        if from_sources.contains(&info.id) || info.is_of_nations() {
            of_nations.push(info);
            continue;
        }
        let playing = teams::playing_in(&mut app.db, &Selection::one(info.id))?;
        let names: Vec<Name> = playing.iter().map(|&team| app.teams.own_name(team)).collect();
        if nations::are_nations(&names) {
            of_nations.push(info)
        } else {
            of_clubs.push((info, playing))
        }
    }
    if of_nations.is_empty() || of_clubs.is_empty() {
        return Ok(None);
    }
    let nations = teams_of(app, &of_nations)?;
    // A tournament of small islands is one of nations, though no list has their names.
    of_clubs.retain(|(_, teams)| {
        teams.iter().filter(|team| nations.contains(team)).count() * 2 <= teams.len()
    });
    let namesakes: HashSet<TeamId> = of_clubs
        .iter()
        .flat_map(|(_, teams)| teams)
        .copied()
        .filter(|team| nations.contains(team))
        .collect();
    Ok((!namesakes.is_empty()).then_some(ClubNationClashes {
        of_nations,
        of_clubs,
        own,
        namesakes,
    }))
}

fn names_of(app: &App, teams: &HashSet<TeamId>) -> Vec<Name> {
    let mut names: Vec<Name> = teams.iter().map(|&team| app.teams.own_name(team)).collect();
    names.order();
    names
}

/// A database from before there were sets of teams may have the club Monaco as the nation.
pub fn warn_of_clubs_among_nations(app: &mut App) -> Result<()> {
    if let Some(ClubNationClashes { namesakes, .. }) = mixture(app)? {
        app.notices.push(Naming::ClubsAmongNations { namesakes: names_of(app, &namesakes) });
    }
    Ok(())
}

/// Moves the club competitions out of the main set if one of the tournaments just imported has
/// brought a club and a nation under one name.
pub fn part_from_nations(app: &mut App, imported: &[Slug]) -> Result<()> {
    let Some(ClubNationClashes { mut of_nations, mut of_clubs, own, namesakes }) = mixture(app)?
    else {
        return Ok(());
    };
    let has_namesake = |teams: &[TeamId]| teams.iter().any(|team| namesakes.contains(team));
    let is_new = |info: &TournamentInfo| imported.binary_search(&info.slug).is_ok();
    let older: Vec<_> = of_nations.extract_if(.., |info| !is_new(info)).collect();
    let were_nations = teams_of(app, &older)?;
    let is_news = of_clubs.iter().any(|(info, teams)| is_new(info) && has_namesake(teams))
        || !teams_of(app, &of_nations)?.is_disjoint(&namesakes);
    if !is_news {
        return Ok(());
    }

    let in_own_cups = teams_of(app, &own)?;
    of_clubs.retain(|(_, teams)| {
        has_namesake(teams) || teams.iter().all(|team| !in_own_cups.contains(team))
    });
    let moving: Vec<TournamentInfo> = of_clubs.into_iter().map(|(info, _)| info).collect();
    app.notices.push(Naming::ClubsSetApart {
        namesakes: names_of(app, &namesakes),
        tournaments: moving.len(),
    });
    let clubs = match team_sets::of_clubs(&mut app.db)? {
        Some(clubs) => clubs,
        None => create(app, SetKind::Clubs, &Name::known("clubs"))?,
    };
    let earlier = mood::before_correction(app)?;
    move_to(app, &moving, Some(clubs))?;
    // Until this import such a team was only the club, so its fans are the club's.
    for &team in
        namesakes.iter().filter(|team| !were_nations.contains(team) && !in_own_cups.contains(team))
    {
        if let Some(club) = app.teams.with_key(clubs, &app.teams.own_name(team).key()) {
            team_sets::move_fans(&mut app.db, team, club)?;
        }
    }
    mood::after_merge(app, earlier).map(drop)
}

fn teams_of(app: &mut App, tournaments: &[TournamentInfo]) -> Result<HashSet<TeamId>> {
    let selection = Selection::Only(tournaments.iter().map(|info| info.id).collect());
    Ok(teams::playing_in(&mut app.db, &selection)?.into_iter().collect())
}
