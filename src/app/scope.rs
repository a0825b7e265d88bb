//! Which tournaments a report covers, and which one a write goes to.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::sharing::{Share, unseen};
use super::{App, Caller};
use crate::error::{Error, Result};
use crate::model::competition::catalogue;
use crate::model::{
    Category, EventKind, Festival, MatchId, Publisher, Season, Slug, StoredMatch, TeamSetId,
    TournamentId, TournamentInfo,
};
use crate::notice::{Omission, Organising};
use crate::present::display_names::{DisplayNames, Teams};
use crate::present::notices;
use crate::present::picture::Picture;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::teams::Focus;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, claims, matches};
use crate::text::prose::{capitalised, count, first_few, or_list, quoted};
use crate::text::spelling::{key, nearest};

const FIRST_CUP: &str = "my-cup";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Covering {
    /// The user's own tournaments if there are any, else everything.
    #[default]
    Usual,
    Everything,
    /// One tournament, or all those of a festival.
    Tournament(String),
    Competition(String),
    /// The tournament that a match is in.
    Match(MatchId),
    /// The men's, or the women's, among others.
    Only(Category, Box<Covering>),
    /// For a report that is not about tournaments.
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub(super) selection: Selection,
    pub tournaments: Vec<TournamentInfo>,
    /// Set where it was asked for as a festival.
    pub festival: Option<Festival>,
    /// What is covered, for a heading.
    pub label: String,
    pub left_out: Vec<Omission>,
    /// West Germany is counted as Germany, and the like.
    pub(super) successors: bool,
    /// The label without its count.
    whole: String,
}

impl Scope {
    pub fn of(tournament: TournamentInfo) -> Self {
        Self::new(Selection::one(tournament.id), vec![tournament], "")
    }

    pub fn of_festival(festival: Festival) -> Self {
        let label = match festival.name.as_str() == festival.slug.as_str() {
            true => festival.slug.to_string(),
            false => format!("{} ({})", festival.name, festival.slug),
        };
        let mut scope = Self::listed(festival.tournaments.clone(), festival.slug.as_str());
        scope.left_out.retain(|omission| !matches!(omission, Omission::NothingStored));
        Self { label, festival: Some(festival), ..scope }
    }

    fn new(selection: Selection, tournaments: Vec<TournamentInfo>, whole: &str) -> Self {
        let has = |category| tournaments.iter().any(|t| t.category == Some(category));
        let mixed =
            if has(Category::Men) && has(Category::Women) { ", men's and women's" } else { "" };
        let label = match tournaments.as_slice() {
            [] => "no tournaments".into(),
            [only] => only.title(),
            [one, other] => format!("{} and {}", one.slug, other.slug),
            all => format!("{whole} ({}{mixed})", count(all.len(), "tournament")),
        };
        let partial: Vec<Slug> =
            tournaments.iter().filter(|t| t.partial).map(|t| t.slug.clone()).collect();
        let mut left_out = Vec::new();
        if !partial.is_empty() {
            left_out.push(Omission::PartOf { tournaments: partial });
        }
        if tournaments.is_empty() {
            left_out.push(Omission::NothingStored);
        }
        let whole = whole.into();
        Self { selection, tournaments, festival: None, label, left_out, successors: false, whole }
    }

    pub(super) fn listed(tournaments: Vec<TournamentInfo>, whole: &str) -> Self {
        Self::new(Selection::Only(tournaments.iter().map(|t| t.id).collect()), tournaments, whole)
    }

    /// A tournament with no category goes with the men's.
    pub(super) fn only(self, category: Category) -> Self {
        let is_wanted = |info: &TournamentInfo| info.is_womens() == (category == Category::Women);
        if self.tournaments.iter().all(is_wanted) {
            return self;
        }
        let kept = self.tournaments.into_iter().filter(is_wanted).collect();
        let mut scope = Self::listed(kept, &format!("{}, {category}'s", self.whole));
        let still_holds =
            |omission: &Omission| matches!(omission, Omission::ImportedTournaments { .. });
        scope.left_out.extend(self.left_out.into_iter().filter(still_holds));
        scope
    }

    /// Leaves some tournaments out, and returns them.
    pub(super) fn take_out(
        &mut self,
        is_unwanted: impl Fn(&TournamentInfo) -> bool,
    ) -> Vec<TournamentInfo> {
        let taken: Vec<_> = self.tournaments.extract_if(.., |info| is_unwanted(info)).collect();
        if !taken.is_empty() {
            self.selection = Selection::Only(self.tournaments.iter().map(|info| info.id).collect());
        }
        taken
    }

    pub(super) fn with_successors(self, successors: bool) -> Self {
        Self { successors, ..self }
    }

    /// The user's own first, then the World Cups, each with the latest first.
    pub fn by_interest(self) -> Vec<TournamentInfo> {
        let mut all = self.tournaments;
        all.reverse();
        all.order_by_key(|info| (info.imported, !info.slug.is_reserved()));
        all
    }

    /// The one tournament of a report that takes no more.
    pub fn single(&self) -> Result<&TournamentInfo> {
        match (self.tournaments.as_slice(), &self.festival) {
            ([only], _) => Ok(only),
            (_, Some(festival)) => Err(not_one_tournament(festival)),
            _ => Err(Error::usage("say which tournament").hint(Remedy::ChooseTournament)),
        }
    }

    /// That of its festival, or of its one tournament.
    pub fn slug(&self) -> Result<&Slug> {
        match &self.festival {
            Some(festival) => Ok(&festival.slug),
            None => Ok(&self.single()?.slug),
        }
    }

    /// Its festival or its one tournament, as it would be opened to others.
    pub fn as_share(&self, names: bool) -> Result<Share> {
        Ok(Share { slug: self.slug()?.clone(), is_festival: self.festival.is_some(), names })
    }

    /// The parameters that ask a route for this scope, or for a wider one.
    pub fn as_query(&self) -> String {
        match (self.tournaments.as_slice(), &self.festival) {
            (_, Some(festival)) => format!("tournament={}", festival.slug),
            ([only], _) => format!("tournament={}", only.slug),
            _ => "all=1".into(),
        }
    }

    /// What is covered, with no slug in it.
    pub fn label_by_name(&self) -> String {
        self.name().unwrap_or_else(|| self.label.clone())
    }

    /// What it is called, if it is one or two tournaments, a festival or one competition.
    pub fn name(&self) -> Option<String> {
        if let Some(festival) = &self.festival {
            return Some(festival.name.to_string());
        }
        let all = &self.tournaments;
        Some(match all.as_slice() {
            [only] => only.name.to_string(),
            [one, other] => format!("{} and {}", one.name, other.name),
            [first, ..]
                if first.competition_key().is_some()
                    && all.iter().all(|info| info.competition_key() == first.competition_key()) =>
            {
                format!("{}, {}", first.competition_name(), count(all.len(), "edition"))
            }
            _ => return None,
        })
    }

    /// Adds to a picture what it covers, what that leaves out, and the credits for the data.
    pub fn caption(
        &self,
        mut picture: Picture,
        credits: &BTreeSet<Publisher>,
        display_names: &DisplayNames,
    ) -> Picture {
        picture.subject = capitalised(&self.label_by_name());
        let left_out =
            self.left_out.iter().map(|one| notices::omission(one, display_names).message.plain);
        picture.caveats.extend(left_out);
        picture.credits = credits.iter().map(|publisher| publisher.credit()).collect();
        picture
    }

    pub fn is_single(&self) -> bool {
        self.tournaments.len() == 1
    }

    pub(super) fn slugs(&self) -> HashMap<TournamentId, &Slug> {
        self.tournaments.iter().map(|tournament| (tournament.id, &tournament.slug)).collect()
    }
}

/// For a festival's slug where one tournament is needed.
fn not_one_tournament(festival: &Festival) -> Error {
    let Festival { slug, tournaments, .. } = festival;
    if tournaments.is_empty() {
        return Error::new(format!("{slug} is a festival, and has no tournaments yet"));
    }
    let all = or_list(tournaments.iter().map(|info| &info.slug));
    Error::new(format!("{slug} is a festival, and this takes one tournament"))
        .hint(format!("give {all}"))
}

impl App {
    /// Names are then looked up in the set of a tournament that was asked for. Otherwise the set
    /// that the tournaments share comes first, or else the main one.
    pub fn scope(&mut self, covering: &Covering) -> Result<Scope> {
        let mut scope = self.tournaments_in(covering)?;
        if self.caller == Caller::Site {
            scope.label = scope.label_by_name();
        }
        let is_of_one =
            matches!(covering, Covering::Tournament(_) | Covering::Match(_) | Covering::Only(..));
        if !is_of_one && self.visitor.share().is_none() {
            let mut sets = scope.tournaments.iter().map(|info| info.team_set);
            let shared = sets.next().filter(|&first| sets.all(|set| set == first));
            self.teams.set_focus(Focus::First(shared.unwrap_or_default()));
        }
        Ok(scope)
    }

    /// From here on, names mean the teams of this tournament's set.
    pub(super) fn select_tournament(&mut self, tournament: TournamentInfo) -> TournamentInfo {
        self.teams.set_focus(Focus::Only(tournament.team_set));
        tournament
    }

    /// For an operation on teams, players or fans, which may name the tournament that they are in.
    pub(super) fn among_teams_of(&mut self, tournament: Option<&str>) -> Result<()> {
        match self.named_or_shared(tournament) {
            Some(name) => self.find_tournament(&name).map(drop),
            None => Ok(()),
        }
    }

    /// A guest who names no tournament means whatever is shared.
    pub(super) fn named_or_shared(&self, name: Option<&str>) -> Option<String> {
        name.or(self.visitor.share().map(|share| share.slug.as_str())).map(Into::into)
    }

    fn tournaments_in(&mut self, covering: &Covering) -> Result<Scope> {
        match (covering, self.visitor.share().cloned()) {
            (Covering::Usual | Covering::Everything, Some(share)) => {
                return self.tournament_or_festival(share.slug.as_str());
            }
            (Covering::Competition(_), Some(_)) => return Err(unseen("competition")),
            _ => {}
        }
        match covering {
            Covering::Tournament(name) => return self.tournament_or_festival(name),
            Covering::Competition(name) => return self.competition(name),
            Covering::Usual => {
                let own = tournaments::list(&mut self.db, Which::Own)?;
                if !own.is_empty() {
                    let others = tournaments::count(&mut self.db)? - own.len();
                    let mut scope = Scope::listed(own, "your own tournaments");
                    if others > 0 {
                        scope.left_out.push(Omission::ImportedTournaments { tournaments: others });
                    }
                    return Ok(scope);
                }
            }
            Covering::Match(id) => return Ok(Scope::of(self.find_match(*id)?.0)),
            Covering::Only(category, among) => {
                let all = self.scope(among)?;
                let (label, is_empty) = (all.label.clone(), all.tournaments.is_empty());
                let scope = all.only(*category);
                if scope.tournaments.is_empty() && !is_empty {
                    let error =
                        Error::not_found(format!("there is no {category}'s tournament in {label}"));
                    return Err(error.hint(Remedy::SetCategory));
                }
                return Ok(scope);
            }
            Covering::Nothing => {
                return Ok(Scope { left_out: vec![], ..Scope::listed(vec![], "") });
            }
            Covering::Everything => {}
        }
        let all = tournaments::list(&mut self.db, Which::All)?;
        Ok(Scope::new(Selection::All, all, "everything stored"))
    }

    /// Its teams are then in focus.
    fn tournament_or_festival(&mut self, name: &str) -> Result<Scope> {
        let festival = match self.festival_named(name)? {
            Some(festival) => festival,
            None => match self.find_tournament(name) {
                Ok(info) => return Ok(Scope::of(info)),
                Err(error) => self.festival_titled(name)?.ok_or(error)?,
            },
        };
        self.teams.set_focus(Focus::on(&festival.tournaments));
        Ok(Scope::of_festival(festival))
    }

    /// What the visitor runs or follows: whatever is shared, or else each festival and each of the
    /// user's own tournaments that is in none. The latest of each kind comes first.
    pub fn own_events(&mut self) -> Result<Vec<Scope>> {
        if self.visitor.share().is_some() {
            return Ok(vec![self.scope(&Covering::Everything)?]);
        }
        let (festivals, mut own) =
            (self.festivals()?, tournaments::list(&mut self.db, Which::Own)?);
        own.retain(|info| festivals.iter().all(|festival| !festival.tournaments.contains(info)));
        let festivals = festivals.into_iter().rev().map(Scope::of_festival);
        Ok(festivals.chain(own.into_iter().rev().map(Scope::of)).collect())
    }

    pub(super) fn shared_tournaments(&mut self) -> Result<Vec<TournamentInfo>> {
        let seen = self.all_seen();
        tournaments::list(&mut self.db, Which::Among(&seen))
    }

    /// The names of the tournaments that the visitor can see.
    pub fn display_names(&mut self) -> Result<DisplayNames> {
        let mut all = tournaments::names(&mut self.db)?;
        all.retain(|one| self.can_see(one.id));
        let sees_festivals = self.visitor.share().is_none_or(|share| share.is_festival);
        Ok(DisplayNames::for_readers(all.into_iter().map(|one| {
            let are_womens = one.category == Some(Category::Women);
            let are_set_apart = one.team_set_id != TeamSetId::MAIN;
            let are_in_a_festival = sees_festivals && one.is_in_festival();
            (one.slug, one.name, Teams { are_womens, are_set_apart, are_in_a_festival })
        })))
    }

    pub fn publishers(&mut self, scope: &Scope) -> Result<BTreeSet<Publisher>> {
        claims::publishers(&mut self.db, &scope.selection)
    }

    fn competition(&mut self, name: &str) -> Result<Scope> {
        let wanted = name.parse().or_else(|_| Slug::from_title(name))?;
        let mut editions = tournaments::list(&mut self.db, Which::Competition(wanted.as_str()))?;
        // A stem such as de-1 means the tournaments of that slug, as long as there are any.
        let by_stem = catalogue::named(name).filter(|_| editions.is_empty()).cloned();
        if let Some(known) = self.competition_named(name)?.or(by_stem) {
            let by_slug = std::mem::replace(&mut editions, self.editions_of(&known)?);
            let others: Vec<_> =
                by_slug.into_iter().filter(|info| !editions.contains(info)).collect();
            editions.extend(others);
            if editions.is_empty() {
                let error = Error::not_found(format!(
                    "no tournament of the competition {} is stored",
                    known.name
                ));
                return Err(error.hint(Remedy::GetCompetition {
                    name: known.name.to_string(),
                    download: known.download.as_ref().map(ToString::to_string),
                }));
            }
        }
        if editions.is_empty() {
            let all = tournaments::list(&mut self.db, Which::All)?;
            return Err(Error::not_found(format!("there is no competition {}", quoted(name)))
                .hint(Remedy::SeeCompetitions)
                .suggest(nearest(
                    name,
                    all.iter().flat_map(|t| [t.slug.competition(), t.competition_key()]).flatten(),
                )));
        }
        Ok(Scope::listed(editions, &format!("competition {wanted}")))
    }

    /// By slug, by a competition that has one edition, or by a bare year: that year's World Cup,
    /// else its one tournament.
    pub(super) fn tournament_named(&mut self, name: &str) -> Result<Option<TournamentInfo>> {
        let slug = name.trim().to_lowercase();
        if let Some(tournament) = tournaments::list(&mut self.db, Which::Slug(&slug))?.pop() {
            return Ok(Some(tournament));
        }
        let Ok(year) = slug.parse() else {
            return self
                .only_edition_of(&slug)?
                .map_or_else(|| self.edition_called(&slug), |only| Ok(Some(only)));
        };
        let mut of_year = tournaments::list(&mut self.db, Which::Year(year))?;
        let world_cup = of_year.iter().find(|tournament| tournament.slug.is_reserved());
        match (world_cup, of_year.len()) {
            (Some(world_cup), _) => Ok(Some(world_cup.clone())),
            (None, 0 | 1) => Ok(of_year.pop()),
            (None, _) => {
                let all = first_few(of_year.iter().map(|tournament| self.called(tournament)), 12);
                Err(Error::new(format!("{year} has several tournaments: {all}"))
                    .hint("give one of them"))
            }
        }
    }

    /// By a known competition and a season, as in `la-liga-2006-07`, whatever its own slug.
    fn edition_called(&mut self, slug: &str) -> Result<Option<TournamentInfo>> {
        let Some(season) = slug.parse().ok().and_then(|slug| Season::of_slug(&slug)) else {
            return Ok(None);
        };
        let stem = &slug[..slug.len() - season.as_str().len() - 1];
        let Some(competition) = self.competition_named(stem)? else { return Ok(None) };
        let mut all = self.editions_of(&competition)?;
        all.retain(|info| info.edition.as_ref().is_some_and(|edition| edition.season == season));
        Ok(all.pop().filter(|_| all.is_empty()))
    }

    fn only_edition_of(&mut self, competition: &str) -> Result<Option<TournamentInfo>> {
        let mut editions = tournaments::list(&mut self.db, Which::Competition(competition))?;
        if editions.len() > 1 {
            let all = first_few(editions.iter().map(|tournament| self.called(tournament)), 12);
            return Err(Error::new(format!("{competition} has several tournaments: {all}"))
                .hint("give one of them"));
        }
        Ok(editions.pop())
    }

    /// The tournament is then in hand.
    pub fn find_tournament(&mut self, name: &str) -> Result<TournamentInfo> {
        let found = self.look_up_tournament(name)?;
        Ok(self.select_tournament(found))
    }

    fn look_up_tournament(&mut self, name: &str) -> Result<TournamentInfo> {
        if let Some(festival) = self.festival_named(name)? {
            return Err(not_one_tournament(&festival));
        }
        if self.visitor.share().is_some() {
            let found = tournaments::list(&mut self.db, Which::Slug(&name.to_lowercase()))?.pop();
            return found.filter(|info| self.can_see(info.id)).ok_or_else(|| unseen("tournament"));
        }
        if let Some(tournament) = self.tournament_named(name)? {
            return Ok(tournament);
        }
        let all = tournaments::list(&mut self.db, Which::All)?;
        let wanted = key(name);
        let titled: Vec<_> = all.iter().filter(|t| t.name.key() == wanted).collect();
        // The site shows no slugs, so its forms take a tournament's name.
        if let ([only], Caller::Site) = (&titled[..], self.caller) {
            return Ok((*only).clone());
        }
        let by_title = titled.first().map(|t| t.slug.as_str());
        let festivals = self.festivals()?;
        let close = match self.caller {
            Caller::Terminal => {
                let slugs = all.iter().map(|t| &t.slug).chain(festivals.iter().map(|f| &f.slug));
                nearest(name, slugs.map(Slug::as_str))
            }
            Caller::Site => nearest(name, all.iter().map(|t| t.name.as_str())),
        };
        let error = Error::not_found(format!("there is no tournament {}", quoted(name)));
        Err(if all.is_empty() {
            error.hint(Remedy::GetData)
        } else {
            error
                .hint(Remedy::SeeTournaments)
                .hint(Remedy::GetOrStartTournament)
                .suggest(by_title.or(close))
        })
    }

    pub(super) fn find_match(&mut self, id: MatchId) -> Result<(TournamentInfo, StoredMatch)> {
        let missing =
            || Error::not_found(format!("there is no match {id}")).hint(Remedy::SeeMatchIds);
        let found = tournaments::list(&mut self.db, Which::WithMatch(id))?.pop();
        let info = found.filter(|info| self.can_see(info.id)).ok_or_else(missing)?;
        let info = self.select_tournament(info);
        let which = matches::Which::Id(id);
        let stored = matches::load(&mut self.db, &self.teams, which, EventKind::ALL)?.pop();
        Ok((info, stored.ok_or_else(missing)?))
    }

    /// The named tournament, else the user's only one, which is created if there is none.
    pub(super) fn write_target(&mut self, name: Option<&str>) -> Result<TournamentInfo> {
        if let Some(name) = self.named_or_shared(name) {
            return self.find_tournament(&name);
        }
        let mut own = tournaments::list(&mut self.db, Which::Own)?;
        if own.len() > 1 {
            let all = first_few(own.iter().map(|tournament| self.called(tournament)), 12);
            return Err(Error::new(format!("you have several tournaments: {all}"))
                .hint(Remedy::ChooseOwnTournament));
        }
        if let Some(only) = own.pop() {
            return Ok(self.select_tournament(only));
        }
        let created = self.create_tournament(TournamentInfo::new(FIRST_CUP.parse()?))?;
        self.notices.push(Organising::CreatedTournament { slug: created.slug.clone() });
        Ok(created)
    }
}
