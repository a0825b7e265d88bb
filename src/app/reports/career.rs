//! One player's career, tournament by tournament.

use std::collections::BTreeSet;

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{ScopeArgs, parsed};
use crate::app::scope::{Covering, Scope};
use crate::error::Result;
use crate::model::{
    Date, EventKind, Match, Name, PlayerId, Position, Side, Slug, StoredMatch, TeamId,
};
use crate::present::cell::Cell;
use crate::present::csv;
use crate::present::events::EventView;
use crate::present::page::{Grid, Page, cells, or_blank};
use crate::sorting::Sorting;
use crate::standings::offences;
use crate::store::matches::{self, Which};
use crate::store::{Selection, players};
use crate::text::prose::{and_list, count, grouped};

/// Show a player's career: goals and cards, tournament by tournament
#[derive(Args)]
#[command(after_help = "Example:\n  tracker player show \"Just Fontaine\"")]
struct Show {
    /// The player, by name or as '#12'
    #[arg(value_name = "NAME", value_parser = parsed::<Name>)]
    player: Name,
    /// Look for the player in this team
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Show);

#[derive(Clone, Copy, Default, Serialize)]
struct Figures {
    goals: usize,
    penalties: usize,
    own_goals: usize,
    hat_tricks: usize,
    /// Second yellows included.
    yellow: u32,
    /// For a second yellow too.
    sent_off: usize,
}

#[derive(Default, Serialize)]
struct Campaign {
    tournament: Slug,
    team: Name,
    position: Option<Position>,
    #[serde(flatten)]
    figures: Figures,
    /// Whether any of the team's matches there has its cards on record.
    cards_recorded: bool,
}

#[derive(Serialize)]
struct Career {
    id: PlayerId,
    player: Name,
    teams: Vec<Name>,
    #[serde(flatten)]
    figures: Figures,
    tournaments: Vec<Campaign>,
    /// What the data cannot tell.
    notes: Vec<String>,
    /// The player's goals, cards and saves, in order.
    #[serde(skip)]
    events: Vec<EventView>,
    /// Some of the team's goals in the player's time have no scorer.
    #[serde(skip)]
    may_be_short: bool,
}

impl Figures {
    fn count(&mut self, game: &Match, player: PlayerId) {
        let own = game
            .events
            .iter()
            .filter(|event| event.player.as_ref().is_some_and(|one| one.id == player));
        let (against, scored): (Vec<_>, Vec<_>) = own
            .filter(|event| event.is_goal() && game.status.events_count())
            .partition(|goal| goal.is_own_goal());
        self.goals += scored.len();
        self.penalties += scored.iter().filter(|goal| goal.is_penalty()).count();
        self.own_goals += against.len();
        self.hat_tricks += usize::from(scored.len() >= 3);
        let all = Side::BOTH.into_iter().flat_map(|side| offences(game, side));
        for offence in all.filter(|offence| offence.player.is_some_and(|one| one.id == player)) {
            self.yellow += offence.yellows;
            self.sent_off += usize::from(offence.red || offence.yellows > 1);
        }
    }
}

/// Whom a player is known to have played for, and when.
#[derive(Default)]
struct Era {
    teams: Vec<TeamId>,
    is_womens: bool,
    days: BTreeSet<Date>,
}

impl Era {
    /// Those teams' goals without a scorer, and all their goals. A tournament that names no scorer
    /// has no trace of the player, so this goes by the dates.
    fn unnamed_goals(&self, app: &mut App, scope: &Scope) -> Result<(usize, usize)> {
        let alike = scope.tournaments.iter().filter(|info| info.is_womens() == self.is_womens);
        let alike = Selection::Only(alike.map(|info| info.id).collect());
        let which = Which::OfAny(&alike, &self.teams);
        let is_then = |day: Date| self.days.first() <= Some(&day) && Some(&day) <= self.days.last();
        let (mut unnamed, mut goals) = (0, 0);
        for StoredMatch { game, .. } in
            matches::load(&mut app.db, &app.teams, which, &[EventKind::Goal])?
        {
            if !game.status.events_count() || game.is_friendly() || !game.date.is_none_or(is_then) {
                continue;
            }
            let is_own =
                |side: &Side| self.teams.iter().any(|&id| app.teams.name(id) == game.teams[*side]);
            for side in Side::BOTH.into_iter().filter(is_own) {
                let nameless =
                    game.goals(side).filter(|goal| goal.player.is_none() && !goal.is_own_goal());
                unnamed += usize::from(game.unlisted_goals()[side]) + nameless.count();
                goals += usize::from(game.score.unwrap_or_default()[side]);
            }
        }
        Ok((unnamed, goals))
    }
}

impl Report for Show {
    const NAME: &'static str = "player";
    const COMMAND: (&'static str, &'static str) = ("player", "show");
    const PLACE: usize = 1;
    type Answer = Career;

    fn covering(&self) -> Covering {
        self.scope.or(Covering::Everything)
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let within = app.lineage(self.team.as_ref(), scope)?;
        let player = app.find_player(&self.player, &within.ids, scope.single().ok())?;
        app.suggest_fuller_name(player.id)?;
        let squads = players::squad_places(&mut app.db, Some(player.id))?;
        let games =
            matches::load(&mut app.db, &app.teams, Which::WithEventsOf(player.id), EventKind::ALL)?;

        let (mut era, mut events) = (Era::default(), Vec::new());
        let (mut campaigns, mut total) = (Vec::new(), Figures::default());
        for info in &scope.tournaments {
            let played = || {
                games
                    .iter()
                    .filter(|stored| stored.tournament == info.id && !stored.game.is_friendly())
                    .map(|stored| &stored.game)
            };
            let squad = squads.iter().find(|place| place.tournament == info.id);
            let seen_for = played().find_map(|game| {
                let event = game
                    .events
                    .iter()
                    .find(|event| event.player.as_ref().is_some_and(|one| one.id == player.id))?;
                Some(game.teams[event.player_side()].clone())
            });
            let Some(team) = squad.map(|place| app.teams.name(place.team)).or(seen_for) else {
                continue;
            };
            let mut campaign = Campaign {
                tournament: info.slug.clone(),
                position: player.position.or(squad.and_then(|place| place.position)),
                ..Campaign::default()
            };
            for game in played() {
                campaign.figures.count(game, player.id);
                let own = game
                    .events
                    .iter()
                    .filter(|event| event.player.as_ref().is_some_and(|one| one.id == player.id));
                events.extend(own.map(|event| EventView::new(&info.slug, game, event)));
                total.count(game, player.id);
            }
            let (here, id) = (Selection::one(info.id), app.teams.id(&team)?);
            let teams_games =
                matches::load(&mut app.db, &app.teams, Which::OfAny(&here, &[id]), &[])?;
            for StoredMatch { game, .. } in teams_games {
                campaign.cards_recorded |= game.status.events_count() && game.records.cards;
                era.days.extend(game.date);
            }
            era.teams.push(id);
            era.is_womens = info.is_womens();
            campaigns.push(Campaign { team, ..campaign });
        }

        let mut teams: Vec<Name> = Vec::new();
        for team in campaigns
            .iter()
            .map(|campaign| campaign.team.clone())
            .chain([app.teams.name(player.team)])
        {
            teams.extend(Some(team).filter(|team| !teams.contains(team)));
        }
        let (unnamed, goals) = era.unnamed_goals(app, scope)?;
        let without_cards = campaigns.iter().filter(|campaign| !campaign.cards_recorded).count();
        let notes = [
            Some("Appearances are not recorded: a tournament is listed for a place in its squad, a goal or a card.".into()),
            (unnamed > 0).then(|| format!("No scorer is recorded for {} of the team's {} in that time, so the total may be short.", grouped(unnamed), count(goals, "goal"))),
            (without_cards > 0).then(|| format!("Cards are not recorded for {} of these.", grouped(without_cards))),
        ];
        let notes = notes.into_iter().flatten().collect();
        Ok(Career {
            id: player.id,
            player: player.name,
            teams,
            figures: total,
            tournaments: campaigns,
            may_be_short: unnamed > 0,
            events,
            notes,
        })
    }

    fn page(&self, career: &Self::Answer, frame: Frame) -> Page {
        let Figures { goals, penalties, hat_tricks, .. } = career.figures;
        let line = |Campaign { tournament, team, position, figures, cards_recorded }: &Campaign| {
            let some = |figure: usize| or_blank(Some(figure).filter(|&figure| figure > 0));
            let cards =
                |figure: usize| if *cards_recorded { figure.to_string() } else { some(figure) };
            cells![
                Cell::tournament(tournament),
                Cell::team_in(team, tournament),
                or_blank(*position),
                figures.goals,
                some(figures.penalties),
                some(figures.own_goals),
                cards(figures.yellow as usize),
                cards(figures.sent_off)
            ]
        };
        let headings = [
            "Tournament",
            "Team",
            "Position",
            ">Goals",
            "~>Penalties",
            "~>Own goals",
            ">Yellow",
            ">Sent off",
        ];
        let page = frame
            .titled(&format!("{} ({})", career.player, and_list(&career.teams)))
            .line(format!(
                "{}{} in {}, with {} and {}.",
                if career.may_be_short { "At least " } else { "" },
                count(goals, "goal"),
                count(career.tournaments.len(), "tournament"),
                count(penalties, "penalty"),
                count(hat_tricks, "hat-trick")
            ))
            .grid(
                Grid::new(&headings, career.tournaments.iter().map(line)),
                "Nothing is on record here.",
            )
            .lines(&career.notes);
        let page = match frame.display_names.is_for_readers() && !career.events.is_empty() {
            true => page.heading("Goals and cards").grid(moments(&career.events), ""),
            false => page,
        };
        let tournament = frame.scope.single().map_or("*", |info| info.slug.as_str());
        let query = [("t", tournament), ("without_player", &format!("#{}", career.id))];
        match serde_urlencoded::to_string(query) {
            Ok(query) if goals > 0 => {
                page.site_link("Without these goals", format!("/what-if?{query}"))
            }
            _ => page,
        }
    }

    fn csv(career: &Self::Answer) -> String {
        csv::rows(&career.tournaments)
    }
}

/// A row for each, with the latest first.
fn moments(events: &[EventView]) -> Grid {
    let row = |event: &EventView| {
        cells![
            event.marked(or_blank(event.time.map(|time| format!("{time}′")))),
            Cell::game(event.match_id, event.against.to_string()),
            event.details,
            Cell::date(event.date),
            Cell::tournament(&event.tournament)
        ]
    };
    let mut events: Vec<&EventView> = events.iter().collect();
    events.order_by_key(|event| std::cmp::Reverse(event.date));
    Grid::new(&["Minute", "Against", "", "Date", "Tournament"], events.into_iter().map(row))
}
