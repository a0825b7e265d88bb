//! The fans, and how each came to feel as they do.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, of_team, register};
use crate::app::arguments::parsed;
use crate::app::fans::{history, members};
use crate::app::scope::Scope;
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::model::Name;
use crate::present::cell::Cell;
use crate::present::csv;
use crate::present::fans::{FanView, Relived, Story, grid};
use crate::present::message::{Help, Message, OnSite};
use crate::present::page::{Page, cells, or_blank};
use crate::present::ranking::Ranking;
use crate::text::prose::{grouped, signed};

/// List fans, happiest first
#[derive(Args)]
#[command(after_help = "Example:\n  tracker fan list --team Argentina")]
struct Fans {
    /// Only this team's
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    /// Only those strictly above this happiness
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    above: Option<i64>,
}

register!(Fans);

impl Report for Fans {
    const NAME: &'static str = "fans";
    const COMMAND: (&'static str, &'static str) = ("fan", "list");
    const PLACE: usize = 4;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<FanView>;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        members::list(app, self.team.as_ref(), self.above)
    }

    fn page(&self, all: &Self::Answer, _: Frame) -> Page {
        if self.team.is_some() || self.above.is_some() {
            return Page::titled("Fans").grid(grid(all), "Nobody.");
        }
        let help =
            Help::new("`tracker fan add` adds one", OnSite::Link("Add a fan", "/fans".into()));
        Page::titled("Fans").grid(grid(all), Message::new("No fans").with("; ", help).then("."))
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

/// The fans who are happier than a given level
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report happy-fans --team Argentina --above 5")]
struct HappyFans {
    /// Only this team's
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    /// Strictly above this happiness
    #[arg(long, required = true, value_name = "N", allow_negative_numbers = true)]
    above: Option<i64>,
}

register!(HappyFans);

impl Report for HappyFans {
    const NAME: &'static str = "happy-fans";
    const PLACE: usize = 9;
    type Answer = Vec<FanView>;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        members::list(app, self.team.as_ref(), self.above)
    }

    fn page(&self, all: &Self::Answer, _: Frame) -> Page {
        let above = or_blank(self.above.map(|level| format!(" with happiness above {level}")));
        Page::titled(of_team("Fans", self.team.as_ref()) + &above).grid(grid(all), "Nobody.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

/// Show a fan, and each change of happiness with its cause
#[derive(Args)]
#[command(after_help = "Example:\n  tracker fan show Ana")]
struct History {
    /// The fan
    #[arg(value_parser = parsed::<Name>)]
    name: Name,
}

register!(History);

impl Report for History {
    const NAME: &'static str = "fan";
    const COMMAND: (&'static str, &'static str) = ("fan", "show");
    const PLACE: usize = 5;
    type Answer = Story;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        history::show(app, &self.name)
    }

    fn page(&self, story: &Self::Answer, _: Frame) -> Page {
        story.page()
    }

    fn csv(story: &Self::Answer) -> String {
        csv::rows(&story.history)
    }
}

/// Play a stored tournament to a fan, goal by goal, or rank all fans over it; nothing is changed
#[derive(Args)]
#[command(after_help = "Examples:
  tracker fan relive Ana -t 2022
  tracker fan relive --all -t 2022")]
struct Relive {
    /// The fan
    #[arg(value_parser = parsed::<Name>, conflicts_with = "all")]
    name: Option<Name>,
    /// Every fan, happiest first
    #[arg(long)]
    all: bool,
    /// The tournament, by slug or year
    #[arg(short, long, value_name = "SLUG")]
    tournament: String,
}

register!(Relive);

#[derive(Serialize)]
#[serde(untagged)]
enum Replayed {
    One(Story),
    All(Ranking<Relived>),
}

impl Report for Relive {
    const NAME: &'static str = "relive";
    const COMMAND: (&'static str, &'static str) = ("fan", "relive");
    const PLACE: usize = 8;
    type Answer = Replayed;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        match &self.name {
            Some(name) => history::relive(app, name, &self.tournament).map(Replayed::One),
            None if self.all => {
                let all = history::relive_all(app, &self.tournament)?;
                Ok(Replayed::All(Ranking::new(all, |row| row.fan.happiness, Some(0))))
            }
            None => Err(Error::usage("name is missing").hint("name a fan, or ask for all of them")),
        }
    }

    fn page(&self, replayed: &Self::Answer, frame: Frame) -> Page {
        let page = match replayed {
            Replayed::One(story) => story.page(),
            Replayed::All(ranking) => {
                let headings = ["Fan", "Team", "Style", ">Before", ">Change", ">Happiness"];
                let page = Page::titled(format!(
                    "Fans after {}",
                    frame.display_names.name(&self.tournament)
                ));
                ranking.onto(page, frame.is_screen, &headings, |Relived { fan, before, change }| {
                    let (before, after) = (grouped(before), grouped(fan.happiness));
                    cells![
                        fan.name,
                        Cell::team(&fan.team),
                        fan.describe_style(),
                        before,
                        signed(*change),
                        after
                    ]
                })
            }
        };
        page.line("This was only a replay: nothing was changed.")
    }

    fn csv(replayed: &Self::Answer) -> String {
        match replayed {
            Replayed::One(story) => csv::rows(&story.history),
            Replayed::All(ranking) => ranking.csv(),
        }
    }
}
