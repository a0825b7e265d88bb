//! Everything that there can be to tell beside a result.

use super::deeds::{Deed, Logging};
use super::findings::Oddity;
use super::gaps::Gap;
use super::planning::Planning;
use crate::error::{Error, Place};
use crate::fans::Crowd;
use crate::model::*;

macro_rules! notice {
    ($($subject:ident),+) => {
        #[derive(Debug)]
        pub enum Notice {
            $($subject($subject)),+
        }

        $(impl From<$subject> for Notice {
            fn from(notice: $subject) -> Self {
                Self::$subject(notice)
            }
        })+
    };
}

notice!(
    Reading, Importing, Naming, Recording, Organising, Planning, FanNotice, Omission, Deed, Logging
);

/// About files that are being read.
#[derive(Debug)]
pub enum Reading {
    TakenAsWomens { file: String },
    TakenAsAddedTime { place: Place, written: Clock, taken: Clock },
    OtherKindOfFile { file: String },
    LeftUnknown { cause: Error },
    Windows1252 { file: String },
    NoEventsFile { matches: usize },
    MissingFile { folder: String, name: String, holds: &'static str },
    UnreadSheet { file: String, number: usize },
    MisspeltColumn { place: Place, found: String, meant: &'static str },
    AmbiguousDates { place: Place, example: String },
    RowIsNoMatch { place: Place },
    RowIsNoGoal { place: Place },
    RowOfNoMatch { place: Place, teams: Sides<Name>, team: Name, date: Date },
    UnreadCell { cause: Error },
    Contradiction { cause: Error },
    SurplusGoals { cause: Error },
    AfterTime90 { place: Place },
    OnlyMatchesReviewed { file: String },
    RepeatedPair { one: Name, other: Name, times: usize },
}

/// About what an import stored, or did not.
#[derive(Debug)]
pub enum Importing {
    PostponedAndPlayed { file: String, rows: usize },
    DuplicatesKept { one: MatchId, other: MatchId },
    MergedTwins { games: Vec<Match> },
    RulesAssumed { tournaments: Vec<Slug> },
    Byes { file: String, rows: usize },
    LookalikeTeam { file: String, name: Name, known: Name },
    Outdated { file: String, tournament: Slug },
    InTwoTournaments { tournaments: [Slug; 2], matches: usize, example: [MatchId; 2] },
    KeptDropped { tournament: Slug, file: String, games: Vec<Match> },
    KeptSeasons { file: String, tournaments: Vec<Slug> },
    LeftOutRemoved { tournament: Slug, matches: usize },
    Deducted { deductions: Vec<Deduction> },
    DeductedTeamNotFound { tournament: Slug, team: Name, points: u16 },
    NotDeducted { deductions: Vec<Deduction> },
}

/// About teams and players.
#[derive(Debug)]
pub enum Naming {
    CreatedTeam { name: Name },
    CreatedShorterTeam { name: Name, known: Name },
    TakenForNation { typed: Name, nation: Name },
    HaveHistory { tournament: Slug, teams: Vec<Name> },
    Namesakes { chosen: Name, others: Vec<Name> },
    RenamedEverywhere { team: Name, tournaments: usize },
    TeamsMoved { teams: usize, split: usize },
    ClubsAmongNations { namesakes: Vec<Name> },
    FansStayed { fans: usize },
    ClubsSetApart { namesakes: Vec<Name>, tournaments: usize },
    CreatedPlayer { name: Name, team: Name },
    MayBeOnePlayer { from: Player, into: Player },
    SeveralPlayers { name: Name, players: Vec<(Player, Name)> },
    ListedTwice { place: Place, name: Name },
    PlayedForBoth { player: Name, one: Name, other: Name },
    PerhapsWrongTeam { player: Name, team: Name, namesake: Name, namesakes_team: Name },
}

/// About matches and their events.
#[derive(Debug)]
pub enum Recording {
    StartedMatch { game: Box<Match> },
    ChangedMeanwhile { by: Name, deed: Deed },
    AwardWithdrawn { game: Box<Match> },
    NoStage { game: Box<Match> },
    LevelTie { game: MatchId },
    ShootoutInFirstLeg { game: MatchId },
    OneLegForfeited { game: MatchId },
    SecondGroup { team: Name, group: Name },
    JoinsDrawnGroup { team: Name, group: Name },
    MinuteInExtraTime { minute: u8, full_time: u8 },
    Banned { player: Name, earned_in: Box<Match> },
    ResultSetAside { game: Box<Match> },
    ResultRestored { game: Box<Match> },
    OtherFixtureWaits { fixture: Box<Match> },
    AlreadySentOff { player: Name, card: EventId },
    GoalMoved { team: Name },
    GoalUnchanged { goal: EventId },
    TookOpenMatch { game: MatchId },
    IdleShootout { game: Box<Match>, aggregate: Option<Score> },
}

/// About tournaments and their rules.
#[derive(Debug)]
pub enum Organising {
    ReplacedKnownDeductions { deductions: Vec<Deduction> },
    CreatedTournament { slug: Slug },
    StoredRules { name: Name },
    StageTaken { name: Name, legs: Option<u8>, is_extra: bool },
    OnlyLeadsToTitle,
    ReturnsAreReplays,
    LotsDecideNothing { teams: Vec<Name> },
    Odd { tournament: Slug, oddity: Oddity },
}

/// About fans.
#[derive(Debug)]
pub enum FanNotice {
    Moved { crowd: Crowd },
    LeftAtZero { fans: Vec<Name> },
    ReplayFloored { fans: Vec<Name> },
    Fragile { fans: Vec<Name> },
    DetailsKept { place: Place, fan: Name },
    VagueGoals { goals: usize },
    Unmoved { tournament: Slug, fan: Name },
}

/// About what a report leaves out.
#[derive(Clone, Debug)]
pub enum Omission {
    NothingStored,
    Supposed {
        /// `With the result Lions 2-0 Bears`.
        premise: String,
    },
    ImportedTournaments {
        tournaments: usize,
    },
    WomensSide,
    /// Each former team with its successor.
    Kin {
        kin: Vec<(Name, Name)>,
        are_joined: bool,
    },
    PartOf {
        tournaments: Vec<Slug>,
    },
    RealRules {
        tournaments: Vec<Slug>,
    },
    HiddenTables {
        tournaments: Vec<Name>,
    },
    UndatedMatches {
        matches: usize,
    },
    UnlistedGoals {
        goals: usize,
    },
    GoalDetails {
        goals: usize,
    },
    Scorers {
        unknown: usize,
        goals: usize,
    },
    Cards {
        unrecorded: usize,
        matches: usize,
    },
    Facts {
        gap: Gap,
        tournaments: Vec<Slug>,
    },
}
