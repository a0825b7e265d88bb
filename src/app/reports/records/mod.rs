//! The biggest, the fastest and the longest.

mod lists;

use clap::{Args, ValueEnum};
use serde::{Serialize, Serializer};

use self::lists::{Book, List};
use super::definition::{Frame, Report, of_team, register};
use crate::app::App;
use crate::app::arguments::RankingArgs;
use crate::app::lineage::Subject;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Date, EventKind, MatchId, Name, PlayerId, Score, Sides, Slug};
use crate::present::cell::{Cell, Meaning};
use crate::present::csv;
use crate::present::page::{Page, cells, or_blank};
use crate::present::ranking::{Ranked, Ranking};
use crate::store::events::{self, Depth};
use crate::store::matches::{self, Which};

/// How many of each kind are shown when all the kinds are.
const FEW: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    #[default]
    BiggestWins,
    HighestScoring,
    HatTricks,
    Fastest,
    Latest,
    Comebacks,
    Streaks,
    EditionScorers,
}

/// Biggest wins, hat-tricks, fastest goals, comebacks, streaks and more
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report records --competition wc
  tracker report records comebacks --women")]
struct Records {
    /// Which record [default: the top few of each]
    #[arg(ignore_case = true)]
    kind: Option<Kind>,
    #[command(flatten)]
    args: RankingArgs,
}

register!(Records);

/// A record of any kind. What does not apply to it is null.
#[derive(Clone, Debug, Default, Serialize)]
struct Record {
    kind: Kind,
    /// What it is ranked by: goals, a minute or matches.
    value: u16,
    player: Option<Name>,
    team: Option<Name>,
    tournament: Option<Slug>,
    date: Option<Date>,
    home: Option<Name>,
    away: Option<Name>,
    home_goals: Option<u16>,
    away_goals: Option<u16>,
    #[serde(rename = "match")]
    game: Option<MatchId>,
    /// The added time of a goal.
    added: Option<u8>,
    /// Of a streak: `wins` or `unbeaten`, its last day, and whether it is a women's side's.
    run: Option<&'static str>,
    until: Option<Date>,
    women: bool,
    #[serde(skip)]
    player_id: Option<PlayerId>,
}

struct Section {
    kind: Kind,
    title: &'static str,
    figure: &'static str,
    ranking: Ranking<Record>,
    /// What it means, and what the data cannot tell.
    notes: Vec<String>,
}

struct Found {
    sections: Vec<Section>,
    team: Option<Name>,
    is_one_kind: bool,
}

impl Found {
    fn rows(&self) -> impl Iterator<Item = &Ranked<Record>> {
        self.sections.iter().flat_map(|section| section.ranking.shown())
    }
}

/// One kind is a list, and all of them an object with a list for each.
impl Serialize for Found {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let of_kind =
            |kind: &Kind| self.rows().filter(|row| row.item.kind == *kind).collect::<Vec<_>>();
        match self.is_one_kind {
            true => to.collect_seq(self.rows()),
            false => {
                to.collect_map(Kind::value_variants().iter().map(|kind| (kind, of_kind(kind))))
            }
        }
    }
}

impl Report for Records {
    const NAME: &'static str = "records";
    const PLACE: usize = 13;
    const RIGHT: Right = Right::ReadNames;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Found;

    fn covering(&self) -> Covering {
        self.args.scope.or(Covering::Everything)
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.args.subject(false))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let team = app.lineage(self.args.team(), scope)?;
        let which = Which::OfAny(&scope.selection, &team.ids);
        let mut all = matches::load_bare(&mut app.db, &app.teams, which, Depth::Facts)?;
        all.retain(|stored| !stored.game.is_friendly());
        if !matches!(self.kind, Some(Kind::BiggestWins | Kind::HighestScoring | Kind::Streaks)) {
            let games = all.iter_mut().map(|stored| &mut stored.game);
            events::attach(&mut app.db, which, &[EventKind::Goal], Depth::Whole, games)?;
        }
        let (book, limit) = (Book::new(&all, scope, &team), self.args.limit());
        let (kinds, most) = match &self.kind {
            Some(kind) => (std::slice::from_ref(kind), usize::MAX),
            None => (
                Kind::value_variants(),
                limit.map_or(FEW, |limit| if limit == 0 { usize::MAX } else { limit }),
            ),
        };
        let mut sections = Vec::new();
        for &kind in kinds {
            for List { title, figure, mut records, notes } in book.lists(kind, most) {
                records.iter_mut().for_each(|record| record.kind = kind);
                let ranking = Ranking::new(
                    records,
                    |record| (record.value, record.added.unwrap_or(0)),
                    limit,
                );
                sections.push(Section { kind, title, figure, ranking, notes });
            }
        }
        Ok(Found { sections, team: team.name.clone(), is_one_kind: self.kind.is_some() })
    }

    fn page(&self, found: &Self::Answer, frame: Frame) -> Page {
        let mut page = frame.titled(&of_team("Records", found.team.as_ref()));
        for Section { kind, title, figure, ranking, notes } in &found.sections {
            let is_streak = *kind == Kind::Streaks;
            let headings = [
                *figure,
                "Player",
                if ranking.shown().iter().any(|row| row.item.game.is_some()) {
                    "~Team"
                } else {
                    "Team"
                },
                "Match",
                "Tournament",
                if is_streak { "From" } else { "Date" },
                "To",
            ];
            page = ranking
                .onto(page.heading(*title), frame.is_screen && found.is_one_kind, &headings, line)
                .lines(notes);
        }
        page
    }

    fn csv(found: &Self::Answer) -> String {
        csv::rows(&found.rows().cloned().collect::<Vec<_>>())
    }
}

fn line(record: &Record) -> Vec<Cell> {
    let added = record.added.filter(|&added| added > 0).map(|added| format!("+{added}"));
    let scoreline = || {
        let teams = Sides::new(record.home.clone()?, record.away.clone()?);
        let score = Score::new(record.home_goals?, record.away_goals?);
        let text = format!("{} {score} {}", teams.home, teams.away);
        Some(Cell::new(text, Meaning::Scoreline(record.game?, teams, score)))
    };
    let team_cell = |team: &Name| match (record.women, record.run) {
        (true, Some(_)) => Cell::new(format!("{team} (women)"), Meaning::WomensTeam(team.clone())),
        _ => Cell::new(team, Meaning::Team(record.tournament.clone())),
    };
    // Where it has no player, a match's record is plainly its winner's.
    let team = record.team.as_ref().filter(|_| record.player.is_some() || record.game.is_none());
    cells![
        format!("{}{}", record.value, or_blank(added)),
        Cell::player(record.player.as_ref(), record.player_id),
        Cell::of(team, team_cell),
        scoreline().unwrap_or_default(),
        Cell::of(record.tournament.as_ref(), Cell::tournament),
        Cell::date(record.date),
        Cell::date(record.until)
    ]
}
