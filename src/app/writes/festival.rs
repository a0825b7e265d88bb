//! `festival add`, `edit` and `remove`.

use clap::{ArgGroup, Args};

use super::definition::{Write, register};
use super::done::Done;
use super::settings::notice_deed;
use crate::app::App;
use crate::app::arguments::parsed;
use crate::app::organise::festivals::{self, FestivalEdit, FestivalView};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Festival, Name, NoticeLine, Slug};
use crate::notice::{Deed, deed};
use crate::text::prose::and_list;

register! {
    0 "festival add" => Add,
    4 "festival edit" => Edit,
    5 "festival remove" => Remove,
}

/// Make several tournaments one event, with one timetable and one address
#[derive(Args)]
#[command(
    after_help = "Each tournament gets separate teams, so that the Rovers of one age group are not the Rovers of another.

Example:
  tracker festival add spring --name \"Spring Festival\" --tournaments u8,u10,u12"
)]
pub struct Add {
    /// Its short name for commands and addresses, such as spring
    #[arg(value_parser = parsed::<Slug>)]
    pub slug: Slug,
    /// Its full name [default: the slug]
    #[arg(long, value_parser = parsed::<Name>)]
    pub name: Option<Name>,
    /// Its tournaments, with commas between them
    #[arg(long, required = true, value_delimiter = ',')]
    pub tournaments: Vec<String>,
}

impl Write for Add {
    type Outcome = FestivalView;

    fn apply(self, app: &mut App) -> Result<Done<FestivalView>> {
        let settings =
            FestivalEdit { name: self.name, tournaments: Some(self.tournaments), notice: None };
        let festival = festivals::add(app, &self.slug, &settings)?;
        let deed = deed!("added-festival", "added the festival {name}", name = &festival.name; instead "remove the festival");
        let line = format!("Added {}", in_words(app, &festival));
        Ok(done(deed, line, &festival))
    }
}

/// Rename a festival, post a notice, or change which tournaments it has
#[derive(Args, Default)]
#[command(after_help = "Examples:
  tracker festival edit spring --tournaments u8,u10,u12,u14
  tracker festival edit spring --notice \"Lunch is at 12:30\"")]
#[command(group = ArgGroup::new("change").required(true).multiple(true))]
pub struct Edit {
    /// The festival
    pub festival: String,
    /// Its full name
    #[arg(long, group = "change", value_parser = parsed::<Name>)]
    pub name: Option<Name>,
    /// All of its tournaments, with commas between them; any that is left out stays stored
    #[arg(long, group = "change", value_delimiter = ',')]
    pub tournaments: Option<Vec<String>>,
    /// One line to show on every page of the festival; "none" takes it down
    #[arg(long, group = "change", value_name = "TEXT", value_parser = parsed::<NoticeLine>)]
    pub notice: Option<NoticeLine>,
}

impl Write for Edit {
    const RIGHT: Right = Right::Organise;
    type Outcome = FestivalView;

    /// Its list of tournaments decides what is shared.
    fn right(&self) -> Right {
        if self.tournaments.is_some() { Right::Own } else { Self::RIGHT }
    }

    fn apply(self, app: &mut App) -> Result<Done<FestivalView>> {
        let Self { festival, name, tournaments, notice } = self;
        let old = app.find_festival(&festival)?;
        let old_notice = app.notice_of(&old)?;
        let new = festivals::edit(app, &festival, &FestivalEdit { name, tournaments, notice })?;
        let new_notice = app.notice_of(&new)?;
        let deed = if old == new {
            notice_deed(&new.name, new_notice.as_ref())
        } else {
            deed!("edited-festival", "saved the settings of the festival {name}", name = &new.name; instead "change the settings again")
        };
        let line = format!("Saved {}", in_words(app, &new));
        let quoted = |text: Option<&Name>| text.map(|text| format!("\"{text}\""));
        let [old_list, new_list] =
            [&old, &new].map(|one| Some(members(app, one)).filter(|list| !list.is_empty()));
        // A name or a notice is the festival's alone, and stays in its log whichever tournaments leave.
        let done = match old.tournaments == new.tournaments {
            true => Done::saying(deed, line, (&new).into()),
            false => done(deed, line, &new),
        };
        Ok(done
            .replacing("the name", quoted(Some(&old.name)), quoted(Some(&new.name)))
            .replacing("the list of tournaments", old_list, new_list)
            .replacing("the notice", quoted(old_notice.as_ref()), quoted(new_notice.as_ref())))
    }
}

/// Remove a festival; its tournaments stay, with their matches and times
#[derive(Args)]
#[command(after_help = "Example:\n  tracker festival remove spring")]
pub struct Remove {
    /// The festival
    pub festival: String,
}

impl Write for Remove {
    type Outcome = FestivalView;

    fn apply(self, app: &mut App) -> Result<Done<FestivalView>> {
        let festival = festivals::remove(app, &self.festival)?;
        let deed = deed!("removed-festival", "removed the festival {name}", name = &festival.name; instead "add the festival again");
        let called = app.festival_called(&festival);
        let line = format!("Removed the festival {called}. Its tournaments are still stored.");
        Ok(done(deed, line, &festival).removing(None))
    }
}

fn members(app: &App, festival: &Festival) -> String {
    and_list(festival.tournaments.iter().map(|info| app.called(info)))
}

fn in_words(app: &App, festival: &Festival) -> String {
    match members(app, festival).as_str() {
        "" => format!("the festival {}, which has no tournaments.", app.festival_called(festival)),
        members => format!(
            "the festival {}, with {members}. Each has teams of its own.",
            app.festival_called(festival)
        ),
    }
}

fn done(deed: Deed, line: String, festival: &Festival) -> Done<FestivalView> {
    let members = festival.tournaments.iter().map(|info| info.id).collect();
    Done::saying(deed, line, festival.into()).about(members)
}
