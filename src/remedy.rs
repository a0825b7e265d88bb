//! What a user can do about an error. Each interface offers it in its own way.

use crate::model::MatchId;

/// Names are plain text here, because the types that check names themselves return errors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Holds wherever it is read, so it names no command, flag or button.
    Advice(String),
    DidYouMean(String),

    // Where the valid names and numbers are listed.
    SeeTeams,
    SeeOtherNames,
    SeePlayers,
    SeeMatchIds,
    SeeMatches {
        slug: String,
    },
    SeeScorers {
        slug: String,
    },
    AskWhatIf,
    SeePictures {
        commands: Vec<String>,
    },
    SeeEvents {
        noun: &'static str,
    },
    SeeFans,
    SeeRuleSets,
    SeeTournaments,
    SeeFestivals,
    SeeCompetitions,
    /// `download` is the word for `tracker import`, where the competition has one.
    GetCompetition {
        name: String,
        download: Option<String>,
    },
    SeeParticipants {
        slug: String,
    },
    SeeDeductions {
        slug: String,
    },
    SeeStages {
        slug: String,
    },
    SeeGroups,
    SeeHowTiesEnded,
    /// `scope` is the query of a route.
    SeeBracketInstead {
        scope: String,
    },

    // Choosing what to work on.
    GetData,
    GetOrStartTournament,
    ChooseTournament,
    ChooseOwnTournament,
    ChooseItsTournament {
        slug: String,
    },
    DropPhase,
    ChooseGroup,
    FollowByRound,
    SupposeInstead {
        example: String,
    },
    /// Send it again, knowing what is lost.
    ConfirmLoss,
    SeeChanges,
    /// `guess` is a heading that means nothing yet.
    MapColumn {
        field: &'static str,
        guess: Option<String>,
        headings: Vec<String>,
    },
    UseKnockoutLegs,
    DropInterval,
    UndoFirst {
        change: crate::model::ChangeId,
    },
    SetCategory,
    SetPlaces,
    SetBands,

    // Names.
    ConfirmNewTeam,
    ConfirmNewPlayer,
    ConfirmNamesake,
    ConfirmTeamCalledBye,
    MergeTeams,
    ShareTeams,
    GivePlayerNumbers,
    ChooseOtherSlug,

    // Recording.
    GiveTeam,
    GiveTeamOrMatch,
    GiveOpponentOrMatch,
    GivePlayersTeam,
    Reopen {
        game: MatchId,
    },
    ConfirmAmending {
        game: MatchId,
    },
    AmendMatch {
        game: MatchId,
    },
    AddRematch {
        home: String,
        away: String,
        slug: String,
    },
    AddToImported {
        home: String,
        away: String,
        slug: String,
    },
    CorrectMinute,
    DropScore,
    GiveScore,
    RemoveGoals,
    AwardOrDrawLots,
    UseFixture {
        game: MatchId,
        score: String,
    },
    ConfirmSecondMatch,
    ChooseMatch {
        over: MatchId,
        next: MatchId,
    },
    Reinstate {
        slug: String,
        team: String,
    },

    // Organising.
    MakeItATable,
    MakeItAKnockout,
    CarryIntoLaterStage,
    ListTeams,
    ListOrder,
    GiveAdvance,
    DrawAgain,
    DrawAfresh,
    DrawFirst {
        slug: String,
    },
    PlanFirst {
        slug: String,
    },
    GiveStartTime {
        day: String,
    },
    GiveMoreRoom,
    ChangeOwnPitches,
    GiveStart,

    NameLaterStage,
    RaiseLegs,
    ReplaceRuleSet,
    ChangeOfficialRules {
        slug: String,
    },

    // Fans.
    FloorHappiness,
    RenameFan {
        name: String,
    },
    AddFanOfStyle {
        style: &'static str,
    },
    GiveFollowedPlayer,
    GiveFanaticism,
    GiveRival,
    KeepToOneStyle,

    // Files.
    NameEncoding,
    UseAsRules,
    ImportAsFans {
        file: String,
    },
    ImportAllTournaments,
    AddMatchFirst,
    ImportUnchecked,
    DownloadByHand {
        word: &'static str,
        files: Vec<(&'static str, String)>,
    },
    SetCache,
    ReplaceFile,
    ChoosePort,

    // The database.
    GiveDatabasePath,
    GiveDatabaseFile,
    ChooseWritablePlace,
    MakeWritable,
    ImportInstead {
        file: String,
    },
    CheckOrRestore,
    CheckOrReport,
}

impl From<&str> for Remedy {
    fn from(advice: &str) -> Self {
        Self::Advice(advice.into())
    }
}

impl From<String> for Remedy {
    fn from(advice: String) -> Self {
        Self::Advice(advice)
    }
}
