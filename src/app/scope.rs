//! Which tournaments a report covers, and which one a write goes to.

use foldhash::HashMap;

use super::{App, HOW_TO_GET_DATA};
use crate::error::{Error, Result};
use crate::model::{EventKind, Slug, Tournament, TournamentId, TournamentInfo, nations};
use crate::standings::{Plan, Settings, Standing};
use crate::store::events::{self, Depth};
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, matches, shapes};
use crate::text::prose::{count, first_few, quoted};
use crate::text::spelling::{key, nearest};

const FIRST_CUP: &str = "my-cup";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Covering {
    /// The user's own tournaments if there are any, else everything.
    #[default]
    Usual,
    Everything,
    Tournament(String),
    Competition(String),
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub(super) selection: Selection,
    pub tournaments: Vec<TournamentInfo>,
    /// What is covered, for a heading.
    pub label: String,
    /// What is not, and how to include it.
    pub left_out: Vec<String>,
}

impl Scope {
    pub fn of(tournament: TournamentInfo) -> Self {
        Self::new(Selection::one(tournament.id), vec![tournament], "")
    }

    fn new(selection: Selection, tournaments: Vec<TournamentInfo>, whole: &str) -> Self {
        let has = |series| tournaments.iter().any(|t| t.slug.competition() == Some(series));
        // A nation has one name for both, so a total by team would otherwise mix them unsaid.
        let mixed = if has("wc") && has("wwc") { ", men's and women's together" } else { "" };
        let label = match tournaments.as_slice() {
            [] => "no tournaments".into(),
            [only] => only.title(),
            [one, other] => format!("{} and {}", one.slug, other.slug),
            all => format!("{whole} ({}{mixed})", count(all.len(), "tournament")),
        };
        let partial: Vec<_> = tournaments.iter().filter(|t| t.partial).collect();
        let mut left_out = Vec::new();
        if !partial.is_empty() {
            let world_cups = partial.iter().all(|t| t.slug.world_cup_year().is_some());
            let remedy = if world_cups { "; `tracker import worldcups` adds the rest" } else { "" };
            let which = first_few(partial.iter().map(|t| &t.slug), 3);
            left_out.push(format!("Only some matches of {which} are stored{remedy}."));
        }
        if tournaments.is_empty() {
            left_out.push(format!("Nothing is stored yet: {HOW_TO_GET_DATA}."));
        }
        Self { selection, tournaments, label, left_out }
    }

    pub(super) fn listed(tournaments: Vec<TournamentInfo>, whole: &str) -> Self {
        Self::new(Selection::Only(tournaments.iter().map(|t| t.id).collect()), tournaments, whole)
    }

    pub fn is_single(&self) -> bool {
        self.tournaments.len() == 1
    }

    pub(super) fn slugs(&self) -> HashMap<TournamentId, &Slug> {
        self.tournaments.iter().map(|tournament| (tournament.id, &tournament.slug)).collect()
    }
}

impl App {
    pub async fn scope(&mut self, covering: &Covering) -> Result<Scope> {
        match covering {
            Covering::Tournament(name) => return Ok(Scope::of(self.find_tournament(name).await?)),
            Covering::Competition(name) => return self.competition(name).await,
            Covering::Usual => {
                let own = tournaments::list(&mut self.db, Which::Own).await?;
                if !own.is_empty() {
                    let others = tournaments::count(&mut self.db).await? - own.len();
                    let mut scope = Scope::listed(own, "your own tournaments");
                    let others = (others > 0).then(|| count(others, "imported tournament"));
                    scope.left_out.extend(others.map(|others| {
                        format!("This leaves out {others}; add --all for everything, or -t SLUG for one.")
                    }));
                    return Ok(scope);
                }
            }
            Covering::Everything => {}
        }
        let all = tournaments::list(&mut self.db, Which::All).await?;
        Ok(Scope::new(Selection::All, all, "everything stored"))
    }

    async fn competition(&mut self, name: &str) -> Result<Scope> {
        let wanted = name.parse().or_else(|_| Slug::from_title(name))?;
        let editions = tournaments::list(&mut self.db, Which::Competition(wanted.as_str())).await?;
        if editions.is_empty() {
            let all = tournaments::list(&mut self.db, Which::All).await?;
            return Err(Error::not_found(format!("there is no competition {}", quoted(name)))
                .hint("a competition is a slug without its year, such as wc; see `tracker tournament list`")
                .suggest(nearest(name, all.iter().filter_map(|t| t.slug.competition()))));
        }
        Ok(Scope::listed(editions, &format!("competition {wanted}")))
    }

    /// By slug, or by a bare year: that year's World Cup, else its one tournament.
    pub(super) async fn tournament_named(&mut self, name: &str) -> Result<Option<TournamentInfo>> {
        let slug = name.trim().to_lowercase();
        if let Some(tournament) = tournaments::list(&mut self.db, Which::Slug(&slug)).await?.pop() {
            return Ok(Some(tournament));
        }
        let Ok(year) = slug.parse() else { return Ok(None) };
        let mut of_year = tournaments::list(&mut self.db, Which::Year(year)).await?;
        let world_cup =
            of_year.iter().find(|tournament| tournament.slug.world_cup_year().is_some());
        match (world_cup, of_year.len()) {
            (Some(world_cup), _) => Ok(Some(world_cup.clone())),
            (None, 0 | 1) => Ok(of_year.pop()),
            (None, _) => {
                let slugs = first_few(of_year.iter().map(|tournament| &tournament.slug), 12);
                Err(Error::new(format!("{year} has several tournaments: {slugs}"))
                    .hint("give a slug"))
            }
        }
    }

    pub async fn find_tournament(&mut self, name: &str) -> Result<TournamentInfo> {
        if let Some(tournament) = self.tournament_named(name).await? {
            return Ok(tournament);
        }
        let all = tournaments::list(&mut self.db, Which::All).await?;
        let by_title = all.iter().find(|t| t.name.key() == key(name)).map(|t| t.slug.as_str());
        let error = Error::not_found(format!("there is no tournament {}", quoted(name)));
        Err(if all.is_empty() {
            error.hint(HOW_TO_GET_DATA)
        } else {
            error
                .hint("`tracker tournament list` shows what is stored")
                .hint("`tracker import worldcups` gets the World Cups; `tracker tournament add` starts a cup")
                .suggest(by_title.or_else(|| nearest(name, all.iter().map(|t| t.slug.as_str()))))
        })
    }

    pub(super) async fn tournament_by_id(&mut self, id: TournamentId) -> Result<TournamentInfo> {
        let found = tournaments::list(&mut self.db, Which::Id(id)).await?.pop();
        found.ok_or_else(|| Error::new("a match has no tournament").hint("run `tracker check`"))
    }

    /// The named tournament, else the user's only one, which is created if there is none.
    pub(super) async fn write_target(&mut self, name: Option<&str>) -> Result<TournamentInfo> {
        if let Some(name) = name {
            return self.find_tournament(name).await;
        }
        let mut own = tournaments::list(&mut self.db, Which::Own).await?;
        if own.len() > 1 {
            let slugs = first_few(own.iter().map(|tournament| &tournament.slug), 12);
            return Err(Error::new(format!("you have several tournaments: {slugs}"))
                .hint("say which with -t SLUG, or set TRACKER_TOURNAMENT"));
        }
        if let Some(only) = own.pop() {
            return Ok(only);
        }
        let created = self.create_tournament(TournamentInfo::new(FIRST_CUP.parse()?)).await?;
        self.notices.note(format!("created the tournament {FIRST_CUP}"));
        Ok(created)
    }

    /// The tournaments with their shapes, all their matches, and the events of the given kinds.
    pub(super) async fn load(
        &mut self,
        scope: &Scope,
        kinds: &[EventKind],
    ) -> Result<Vec<Tournament>> {
        self.load_to(scope, Depth::Whole, kinds, Depth::Whole).await
    }

    /// The same for working out tables. Over many tournaments, names are read only if `named`.
    pub(super) async fn load_for_tables(
        &mut self,
        scope: &Scope,
        kinds: &[EventKind],
        named: bool,
    ) -> Result<Vec<Tournament>> {
        let of_events = if named || scope.is_single() { Depth::Whole } else { Depth::Facts };
        self.load_to(scope, Depth::Facts, kinds, of_events).await
    }

    pub(super) async fn load_to(
        &mut self,
        scope: &Scope,
        of_matches: Depth,
        kinds: &[EventKind],
        of_events: Depth,
    ) -> Result<Vec<Tournament>> {
        let Self { db, teams, .. } = self;
        let mut shapes = shapes::load(db, &scope.selection).await?;
        let empty = |info: &TournamentInfo| Tournament {
            lots: nations::historical_lots(&info.slug)
                .iter()
                .map(|draw| draw.iter().map(|team| teams.current_name(team)).collect())
                .collect(),
            shape: shapes.remove(&info.id).unwrap_or_default(),
            unread: EventKind::ALL.iter().copied().filter(|kind| !kinds.contains(kind)).collect(),
            info: info.clone(),
            ..Tournament::default()
        };
        let mut loaded: Vec<Tournament> = scope.tournaments.iter().map(empty).collect();
        let mut by_id: HashMap<_, _> = loaded.iter_mut().map(|t| (t.info.id, t)).collect();
        let all = matches::Which::In(&scope.selection);
        for stored in matches::load_bare(db, teams, all, of_matches).await? {
            by_id.entry(stored.tournament).and_modify(|t| t.matches.push(stored.game));
        }
        for (id, deduction) in tournaments::deductions(db, teams, &scope.selection).await? {
            by_id.entry(id).and_modify(|t| t.deductions.push(deduction));
        }
        for (id, order) in tournaments::lots(db, teams, &scope.selection).await? {
            by_id.entry(id).and_modify(|t| t.lots.push(order));
        }
        let games = loaded.iter_mut().flat_map(|tournament| &mut tournament.matches);
        events::attach(db, all, kinds, of_events, games).await?;
        Ok(loaded)
    }

    /// Resolves a tournament for `look`. Nearly every table is settled before fair play, so its
    /// cards are read only if one comes to that.
    pub(super) async fn with_standing<T>(
        &mut self,
        tournament: &mut Tournament,
        settings: Settings<'_>,
        look: impl FnOnce(&Standing) -> T,
    ) -> Result<T> {
        let plan = Plan::new(tournament);
        let standing = Standing::of(&plan, settings);
        if !standing.resolution.needs_cards() {
            return Ok(look(&standing));
        }
        self.read_cards(tournament).await?;
        Ok(look(&Standing::of(&Plan::new(tournament), settings)))
    }

    pub(super) async fn read_cards(&mut self, tournament: &mut Tournament) -> Result<()> {
        let kinds: Vec<EventKind> =
            tournament.unread.extract_if(.., |kind| EventKind::CARDS.contains(kind)).collect();
        let here = Selection::one(tournament.info.id);
        events::attach(
            &mut self.db,
            matches::Which::In(&here),
            &kinds,
            Depth::Facts,
            tournament.matches.iter_mut(),
        )
        .await
    }

    pub(super) async fn load_one(
        &mut self,
        info: TournamentInfo,
        kinds: &[EventKind],
    ) -> Result<Tournament> {
        Ok(self.load(&Scope::of(info), kinds).await?.swap_remove(0))
    }
}
