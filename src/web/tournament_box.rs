//! The box in which a tournament is chosen: a list of a few, or a search among many.

use super::controls::{Input, Options};
use crate::model::TournamentInfo;

/// A longer list is too long to scroll through, and makes every form heavy.
const MOST_LISTED: usize = 60;
const MOST_SUGGESTED: usize = 40;

/// `all` has the likeliest first. `others` are the choices that are not one tournament.
pub fn input(all: &[TournamentInfo], blank: &'static str, others: Options) -> Input {
    if all.len() > MOST_LISTED {
        let likeliest = all[..MOST_SUGGESTED].iter().map(|info| as_typed(all, info));
        return Input::Search(
            others.into_iter().map(|(_, label)| label).chain(likeliest).collect(),
        );
    }
    let option = |info: &TournamentInfo| (info.slug.to_string(), info.name.to_string());
    Input::List(blank, others.into_iter().chain(all.iter().map(option)).collect())
}

/// What a search box shows for a value: the tournament's name, where the value is a slug.
pub fn shown(all: &[TournamentInfo], value: &str) -> String {
    let named = all.iter().find(|info| info.slug.as_str() == value);
    named.map_or_else(|| value.into(), |info| as_typed(all, info))
}

/// The name, if that is sure to find this tournament again. A single word may be the slug of
/// another tournament, or a competition.
fn as_typed(all: &[TournamentInfo], info: &TournamentInfo) -> String {
    let key = info.name.key();
    let is_unique = || all.iter().filter(|other| other.name.key() == key).count() == 1;
    if info.name.to_lowercase() == info.slug.as_str() || info.name.contains(' ') && is_unique() {
        info.name.to_string()
    } else {
        info.slug.to_string()
    }
}
