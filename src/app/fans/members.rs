//! Adding, changing and listing fans.

use foldhash::HashMap;
use serde::Serialize;

use super::mood::{self, OnNegative};
use crate::app::{App, Caller, NewNames};
use crate::error::{Error, Place, Result};
use crate::fans::{Happiness, Loyalty, Moment, Reaction, Style, StyleName, Traits};
use crate::formats::fan_list::FanForm;
use crate::model::{FanId, Name, PlayerId, TeamId, TournamentInfo, nations};
use crate::notice::FanNotice;
use crate::present::fans::FanView;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::fans::{self, Fan, Which};
use crate::store::{Selection, players, tournaments};
use crate::text::spelling::nearest;

pub(in crate::app) fn views(app: &mut App, fans: &[Fan]) -> Result<Vec<FanView>> {
    let mut followed: Vec<PlayerId> =
        fans.iter().filter_map(|fan| fan.loyalty.style.parts().1.follows).collect();
    followed.order();
    followed.dedup();
    let followed = players::with_ids(&mut app.db, &followed)?;
    let names: HashMap<PlayerId, Name> =
        followed.into_iter().map(|player| (player.id, player.name)).collect();
    let view = |fan: &Fan| {
        let (style, traits) = fan.loyalty.style.parts();
        FanView {
            name: fan.name.clone(),
            team: app.teams.name(fan.loyalty.team),
            style: style.as_str(),
            happiness: fan.happiness,
            follows: traits.follows.and_then(|player| names.get(&player).cloned()),
            fanaticism: traits.fanaticism,
            rival: traits.rival.map(|team| app.teams.name(team)),
        }
    };
    Ok(fans.iter().map(view).collect())
}

pub(in crate::app) fn view(app: &mut App, fan: &Fan) -> Result<FanView> {
    Ok(views(app, std::slice::from_ref(fan))?.swap_remove(0))
}

/// Happiest first: everyone or one team's, and only those strictly above `above` if given.
pub fn list(app: &mut App, team: Option<&Name>, above: Option<i64>) -> Result<Vec<FanView>> {
    let above = above.unwrap_or(-1);
    let team = app.find_optional_team(team, &Selection::All)?;
    let mut listed =
        fans::list(&mut app.db, team.map_or(Which::All, |team| Which::Of(team, above)))?;
    listed.retain(|fan| fan.happiness.get() > above);
    views(app, &listed)
}

pub(in crate::app) fn find(app: &mut App, name: &Name) -> Result<Fan> {
    if let Some(fan) = fans::list(&mut app.db, Which::Named(name))?.pop() {
        return Ok(fan);
    }
    let all = fans::list(&mut app.db, Which::All)?;
    Err(Error::not_found(format!("there is no fan \"{name}\""))
        .hint(Remedy::SeeFans)
        .suggest(nearest(name, all.iter().map(|fan| fan.name.as_str()))))
}

pub(in crate::app) fn named(app: &mut App, name: &Name) -> Result<FanView> {
    let fan = find(app, name)?;
    view(app, &fan)
}

/// A followed player is looked for first where goals are being recorded.
fn followed_player(app: &mut App, name: &Name, team: TeamId, new: NewNames) -> Result<PlayerId> {
    let own = tournaments::list(&mut app.db, tournaments::Which::Own)?.pop();
    let in_hand: TournamentInfo = own.unwrap_or_default();
    Ok(app.player(name, team, Some(&in_hand), new)?.id)
}

fn teams_of(form: &FanForm) -> Vec<Name> {
    [&form.team].into_iter().chain(&form.rival).cloned().collect()
}

/// `teams` are those that the form names.
fn loyalty(app: &mut App, form: &FanForm, teams: &[TeamId], new: NewNames) -> Result<Loyalty> {
    let (team, rival) = (teams[0], teams.get(1).copied());
    if rival == Some(team) {
        return Err(Error::new("a fan's rival cannot be their own team").hint("name another team"));
    }
    let follows = match &form.follows {
        Some(name) => Some(followed_player(app, name, team, new)?),
        None => None,
    };
    let style = Style::new(form.style, Traits { follows, fanaticism: form.fanaticism, rival })?;
    Ok(Loyalty { team, style })
}

/// A followed player who is newer than `known` may really be another team's.
fn warn_of_stranger(app: &mut App, style: Style, known: PlayerId) -> Result<()> {
    let Some(id) = style.parts().1.follows.filter(|&id| id > known) else { return Ok(()) };
    match players::with_ids(&mut app.db, &[id])?.pop() {
        Some(player) => app.warn_of_wrong_team(&player, &[]),
        None => Ok(()),
    }
}

fn warn_of_fragile(app: &mut App, fans: &[Fan]) {
    let fragile =
        |fan: &&Fan| matches!(fan.loyalty.style, Style::Fanatic { level } if level > fan.happiness);
    let names: Vec<Name> = fans.iter().filter(fragile).map(|fan| fan.name.clone()).collect();
    if !names.is_empty() {
        app.notices.push(FanNotice::Fragile { fans: names });
    }
}

fn name_taken(name: &Name) -> Error {
    Error::new(format!("there is already a fan called {name}"))
        .hint(Remedy::RenameFan { name: name.to_string() })
}

/// A form can ask before it creates a team, so it asks about looser likenesses than a command
/// refuses: "Owlz" is too short for the usual check.
fn refuse_near_miss(app: &mut App, name: &Name) -> Result<()> {
    let is_stored =
        app.teams.sets_in_reach().into_iter().any(|set| app.team_in(set, name).is_some());
    if is_stored || nations::named(name).is_some() {
        return Ok(());
    }
    let Err(unknown) = app.find_team(name, &Selection::All) else { return Ok(()) };
    match unknown.remedies.first() {
        Some(Remedy::DidYouMean(team)) => {
            Err(Error::new(&unknown.message).hint(Remedy::ConfirmNewTeam).suggest(Some(team)))
        }
        _ => Ok(()),
    }
}

pub(in crate::app) fn add(app: &mut App, form: &FanForm, new: NewNames) -> Result<FanView> {
    if let Some(known) = fans::list(&mut app.db, Which::Named(&form.name))?.pop() {
        return Err(name_taken(&known.name));
    }
    if app.caller == Caller::Site && new == NewNames::Checked {
        for (team, field) in teams_of(form).iter().zip(["team", "rival"]) {
            refuse_near_miss(app, team).map_err(|error| error.in_field(field))?;
        }
    }
    let known = players::last_id(&mut app.db)?;
    let teams = app.teams_named(&teams_of(form), &Selection::All, new)?;
    let loyalty = loyalty(app, form, &teams, new)?;
    warn_of_stranger(app, loyalty.style, known)?;
    let fan =
        [Fan { id: FanId::default(), name: form.name.clone(), loyalty, happiness: form.happiness }];
    fans::insert_all(&mut app.db, &fan)?;
    warn_of_fragile(app, &fan);
    view(app, &fan[0])
}

#[derive(Debug, Serialize)]
pub struct Imported {
    pub added: usize,
    /// Fans who were already stored, with the same team and style.
    pub unchanged: usize,
}

pub(in crate::app) fn import(
    app: &mut App,
    forms: Vec<(Place, FanForm)>,
    new: NewNames,
) -> Result<Imported> {
    let stored = fans::list(&mut app.db, Which::All)?;
    let stored: HashMap<String, Loyalty> =
        stored.into_iter().map(|fan| (fan.name.key(), fan.loyalty)).collect();
    let (mut loyalties, mut lines) = (HashMap::default(), HashMap::default());
    let (total, mut added) = (forms.len(), Vec::new());
    for (place, form) in forms {
        let key = form.name.key();
        if let Some(Some(line)) = lines.insert(key.clone(), place.line) {
            let error = Error::new(format!("{} is already on line {line}", form.name));
            return Err(error.hint("give each fan their own name").at(place));
        }
        let kind = (
            form.team.clone(),
            form.style,
            form.follows.clone(),
            form.fanaticism,
            form.rival.clone(),
        );
        let loyalty = match loyalties.get(&kind) {
            Some(&known) => known,
            None => {
                let at_its_line = |error: Error| error.at(place.clone());
                let teams = app
                    .teams_listed(&teams_of(&form), &Selection::All, new)
                    .map_err(at_its_line)?;
                loyalty(app, &form, &teams, new).map_err(at_its_line)?
            }
        };
        loyalties.insert(kind, loyalty);
        let sort =
            |loyalty: &Loyalty| -> (TeamId, StyleName) { (loyalty.team, loyalty.style.parts().0) };
        match stored.get(&key) {
            None => added.push(Fan {
                id: FanId::default(),
                name: form.name,
                loyalty,
                happiness: form.happiness,
            }),
            Some(known) if *known == loyalty => {}
            Some(known) if sort(known) == sort(&loyalty) => {
                app.notices.push(FanNotice::DetailsKept { place, fan: form.name });
            }
            Some(_) => return Err(name_taken(&form.name).at(place)),
        }
    }
    fans::insert_all(&mut app.db, &added)?;
    warn_of_fragile(app, &added);
    Ok(Imported { added: added.len(), unchanged: total - added.len() })
}

fn restyle(app: &mut App, mut fan: Fan, style: Style) -> Result<FanView> {
    fan.loyalty.style = style;
    fans::update(&mut app.db, &fan, &Moment::Changed(fan.loyalty))?;
    warn_of_fragile(app, std::slice::from_ref(&fan));
    view(app, &fan)
}

fn find_with_style(app: &mut App, name: &Name, wanted: StyleName) -> Result<Fan> {
    let fan = find(app, name)?;
    match fan.loyalty.style.parts().0 {
        style if style == wanted => Ok(fan),
        style => Err(Error::new(format!("{} is a {style}, not a {wanted}", fan.name))
            .hint(Remedy::AddFanOfStyle { style: wanted.as_str() })),
    }
}

pub(in crate::app) fn follow(
    app: &mut App,
    name: &Name,
    player: &Name,
    new: NewNames,
) -> Result<FanView> {
    let fan = find_with_style(app, name, StyleName::Follower)?;
    let known = players::last_id(&mut app.db)?;
    let player = followed_player(app, player, fan.loyalty.team, new)?;
    warn_of_stranger(app, Style::Follower { player }, known)?;
    restyle(app, fan, Style::Follower { player })
}

pub(in crate::app) fn set_fanaticism(
    app: &mut App,
    name: &Name,
    level: Happiness,
) -> Result<FanView> {
    let fan = find_with_style(app, name, StyleName::Fanatic)?;
    restyle(app, fan, Style::Fanatic { level })
}

pub(in crate::app) fn upset(
    app: &mut App,
    name: &Name,
    by: Happiness,
    reason: Option<Name>,
    on_negative: OnNegative,
) -> Result<FanView> {
    let mut fan = find(app, name)?;
    let reaction = Reaction::by(-by.get());
    if reaction.goes_below_zero(fan.happiness) && on_negative == OnNegative::Stop {
        return Err(mood::refusal("upset", &[fan.name]));
    }
    fan.happiness = reaction.apply(fan.happiness);
    fans::update(&mut app.db, &fan, &Moment::Upset(by, reason))?;
    view(app, &fan)
}

pub(in crate::app) fn remove(app: &mut App, name: &Name) -> Result<FanView> {
    let fan = find(app, name)?;
    let view = view(app, &fan)?;
    fans::remove(&mut app.db, fan.id)?;
    Ok(view)
}
