//! Keeping with each tournament what a plan was told.

use foldhash::HashSet;

use super::{Request, Subject};
use crate::app::App;
use crate::app::organise::programme::Programme;
use crate::app::organise::tournaments::{self, TournamentEdit};
use crate::app::organise::wishes::{For, tournament_among};
use crate::error::Result;
use crate::model::{Availability, Festival, Name, Timing, TournamentInfo, Wishes};
use crate::store;

/// Returns the tournaments as they are then stored.
pub fn save(
    app: &mut App,
    subject: &Subject,
    programme: &Programme,
    request: &Request,
    availability: Option<&Availability>,
) -> Result<Vec<TournamentInfo>> {
    let mut infos: Vec<TournamentInfo> =
        programme.own().iter().map(|one| one.info.clone()).collect();
    let all = programme.tournaments.iter().map(|one| &one.info.timing);
    let usual = all.into_iter().find(|timing| timing.last_plan.is_some());
    for TournamentInfo { timing, .. } in &mut infos {
        if let Some(usual) = usual.filter(|_| timing.last_plan.is_none() && availability.is_some())
        {
            fall_in_with(timing, usual);
        }
        timing.interval = request.interval.unwrap_or(timing.interval);
        timing.gap = request.gap.unwrap_or(timing.gap);
        timing.rest = request.rest.unwrap_or(timing.rest);
        timing.zone = request.zone.or(timing.zone);
        request.skip.iter().for_each(|skip| timing.skip.clone_from(skip));
        timing.last_plan = availability.cloned().or(timing.last_plan.take());
    }
    let mut minutes = vec![request.minutes; infos.len()];
    for For { whom, value } in &request.halves {
        let index =
            tournament_among(app, &infos, whom).map_err(|error| error.in_field("halves"))?;
        minutes[index] = Some(value.minutes);
        if !value.has_half_time {
            infos[index].timing.interval = 0;
        }
    }
    let apart = request.wishes.apply_to(app, &mut infos)?;
    if let (Subject::Festival(_), Some(festival), Some(apart)) =
        (subject, &programme.festival, apart)
    {
        store::festivals::update(&mut app.db, &Festival { apart, ..festival.clone() })?;
    }
    let save = |(info, minutes): (TournamentInfo, Option<u8>)| {
        let settings = TournamentEdit {
            minutes,
            spares_matches_begun: true,
            timing: Some(info.timing),
            ..TournamentEdit::default()
        };
        tournaments::edit(app, info.slug.as_str(), &settings)?;
        app.find_tournament(info.slug.as_str())
    };
    infos.into_iter().zip(minutes).map(save).collect()
}

/// A tournament that joins a festival after its first plan takes what that plan asked of them all.
fn fall_in_with(timing: &mut Timing, usual: &Timing) {
    (timing.gap, timing.rest) = (timing.gap.max(usual.gap), timing.rest.max(usual.rest));
    timing.zone = timing.zone.or(usual.zone);
    timing.skip.clone_from(&usual.skip);
    let Wishes { breaks, together, referees, .. } = usual.wishes.clone();
    timing.wishes = Wishes { breaks, together, referees, ..std::mem::take(&mut timing.wishes) };
}

/// A referee who is no longer on the list gives up the matches that have not started.
pub fn dismiss_referees(before: &Programme, after: &mut Programme) {
    for (old, new) in before.own().iter().zip(&mut after.tournaments) {
        let [was, is] = [&old.info, &new.info]
            .map(|info| HashSet::from_iter(info.timing.wishes.referees.iter().map(Name::key)));
        for game in new.all_matches_mut().filter(|game| game.is_to_start()) {
            game.listing
                .referee
                .take_if(|name| was.contains(&name.key()) && !is.contains(&name.key()));
        }
    }
}
