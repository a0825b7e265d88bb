//! Finding a team, a player or a tournament by some of its name.

use super::App;
use super::scope::Covering;
use super::sharing::Right;
use crate::error::Result;
use crate::model::{Name, PlayerId, Slug, TournamentInfo, nations};
use crate::sorting::Sorting;
use crate::store::{players, teams};
use crate::text::spelling::{key, looks_like_typo, words};

const MOST_OF_EACH: usize = 30;

/// The best of each kind first.
#[derive(Default)]
pub struct Found {
    pub teams: Vec<Name>,
    /// Each with its key.
    pub competitions: Vec<(String, String)>,
    pub festivals: Vec<(Slug, Name)>,
    pub tournaments: Vec<(Slug, Name)>,
    /// Each with its team and its last year.
    pub players: Vec<(PlayerId, Name, Name, Option<i32>)>,
    pub has_more: bool,
}

/// How well a name fits what was typed. The earlier, the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Words,
    Starts,
    Slip,
}

fn fit(typed: &str, name_key: &str) -> Option<Fit> {
    let each_word = |fits: fn(&str, &str) -> bool| {
        words(typed).all(|own| words(name_key).any(|word| fits(own, word)))
    };
    match () {
        () if typed == name_key => Some(Fit::Whole),
        () if words(typed).next().is_none() => None,
        () if each_word(|own, word| own == word) => Some(Fit::Words),
        () if each_word(|own, word| word.starts_with(own)) => Some(Fit::Starts),
        () if each_word(|own, word| own == word || looks_like_typo(own, word)) => Some(Fit::Slip),
        () => None,
    }
}

/// "Manchester United" for the club that the results call "Man United".
fn usual_names(club: &str) -> std::str::SplitTerminator<'static, char> {
    let mut lines = include_str!("../../fixtures/history/club-names.txt").lines();
    let names = lines.find_map(|line| line.strip_prefix(club)?.strip_prefix('|'));
    names.unwrap_or_default().split_terminator(',')
}

fn competition_keys(info: &TournamentInfo) -> Vec<String> {
    let known = info.edition.iter().flat_map(|edition| {
        let others = edition.competition.other_names.iter().map(Name::as_str);
        others.chain([edition.competition.name.as_str()])
    });
    known.chain([info.competition_name()]).map(key).collect()
}

/// What fans call a tournament: "Euro 96", "AFCON 2023" and "Qatar 2022" as well as its name.
fn edition_keys(info: &TournamentInfo) -> Vec<String> {
    let year = info.edition.as_ref().map(|edition| edition.season.year()).or(info.slug.year());
    let names_of = |host: &Name| {
        let others = nations::named(host).into_iter().flat_map(|nation| nation.other_names());
        others.map(key).chain([host.key()]).collect::<Vec<_>>()
    };
    let hosts: Vec<String> =
        info.facts().hosts.iter().flat_map(|host| names_of(host.usual())).collect();
    let with_year = year.map(|year| {
        let names = [competition_keys(info), hosts].concat().join(" ");
        format!("{names} {} {year} {:02}", info.name.key(), year % 100)
    });
    [info.name.key()].into_iter().chain(with_year).collect()
}

impl Found {
    pub fn is_empty(&self) -> bool {
        self.teams.is_empty()
            && self.competitions.is_empty()
            && self.festivals.is_empty()
            && self.tournaments.is_empty()
            && self.players.is_empty()
    }

    /// Slips count only where nothing else fits.
    fn best<T>(&mut self, mut all: Vec<(Fit, T)>) -> Vec<T> {
        all.order_by(|a, b| a.0.cmp(&b.0));
        if all.first().is_some_and(|(fit, _)| *fit != Fit::Slip) {
            all.retain(|(fit, _)| *fit != Fit::Slip);
        }
        self.has_more |= all.len() > MOST_OF_EACH;
        all.into_iter().take(MOST_OF_EACH).map(|(_, item)| item).collect()
    }
}

pub fn search(app: &mut App, text: &Name) -> Result<Found> {
    let (typed, scope, mut found) =
        (key(text), app.scope(&Covering::Everything)?, Found::default());
    let mut all = Vec::new();
    for id in teams::seen_in(&mut app.db, &scope.selection)? {
        let name = app.teams.name(id);
        let of_nation = app
            .nation_of(id)
            .into_iter()
            .flat_map(|nation| nation.other_names().chain(nation.codes()));
        let keys = of_nation
            .chain(usual_names(&app.teams.own_name(id)))
            .map(key)
            .chain(app.teams.aliases(id).chain([&name]).map(Name::key));
        let best = keys.filter_map(|key| fit(&typed, &key)).min();
        all.extend(best.map(|fit| (fit, name.clone())));
    }
    all.order_by_cached_key(|(_, name)| name.key());
    found.teams = found.best(all);

    let mut tournaments = scope.by_interest();
    tournaments.order_by_key(|info| info.imported && info.edition.is_none());
    let best_fit = |keys: Vec<String>| keys.iter().filter_map(|key| fit(&typed, key)).min();
    let all = tournaments.iter().filter_map(|info| {
        Some((best_fit(edition_keys(info))?, (info.slug.clone(), info.name.clone())))
    });
    found.tournaments = found.best(all.collect());
    let all = app.festivals()?.into_iter().rev().filter_map(|festival| {
        Some((fit(&typed, &festival.name.key())?, (festival.slug, festival.name)))
    });
    found.festivals = found.best(all.collect());

    if app.visitor.has(Right::Own) {
        let mut seen = foldhash::HashSet::default();
        let all = tournaments.iter().filter_map(|info| {
            let key = info.competition_key().filter(|key| seen.insert(*key))?;
            Some((best_fit(competition_keys(info))?, (key.into(), info.competition_name().into())))
        });
        found.competitions = found.best(all.collect());
        let roster = players::list(&mut app.db, None)?.into_iter().rev();
        let all = roster.filter_map(|one| {
            Some((
                fit(&typed, &one.key)?,
                (one.id, one.name, app.teams.name(one.team), one.last_year),
            ))
        });
        found.players = found.best(all.collect());
    }
    Ok(found)
}
