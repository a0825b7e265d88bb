//! A match as it is shown: its facts, and its place in its tournament's shape.

use foldhash::HashMap;
use serde::Serialize;

use super::cell::day_in_words;
use super::page::{Grid, cells, or_blank};
use crate::model::shape::{Fixture, Slot};
use crate::model::*;
use crate::sorting::Sorting;
use crate::text::prose::ordinal;
use crate::text::spelling::key;

#[derive(Clone, Debug, Default, Serialize)]
pub struct MatchView {
    pub id: MatchId,
    pub tournament: Slug,
    pub date: Option<Date>,
    /// `None` while its slot is unfilled.
    pub home: Option<Name>,
    pub away: Option<Name>,
    pub home_goals: Option<u16>,
    pub away_goals: Option<u16>,
    pub status: Status,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub kind: MatchKind,
    pub extra_time: Option<bool>,
    /// Home and away kicks.
    pub shootout: Option<[u16; 2]>,
    pub winner: Option<Name>,
    pub round: Option<u16>,
    pub leg: Option<u8>,
    pub kick_off: Option<KickOff>,
    pub pitch: Option<Name>,
    pub neutral: Option<bool>,
    /// Where the team comes from, in words.
    pub home_slot: Option<String>,
    pub away_slot: Option<String>,
    /// The reason, if its tie was settled off the pitch.
    pub decision: Option<Name>,
    /// The side that loses it by not playing.
    pub forfeit: Option<Absent>,
    pub friendly: bool,
    /// Home and away goals at half time, where a source states them.
    pub half_time: Option<[u16; 2]>,
    pub referee: Option<Name>,
    #[serde(skip)]
    pub game: Match,
    #[serde(skip)]
    pub placing: Placing,
    /// Its number within its tournament, while it is still to be played.
    #[serde(skip)]
    pub number: Option<u32>,
    /// `Winner of match 13`, by that number, for a side that waits on a tie.
    #[serde(skip)]
    pub awaited: Sides<Option<String>>,
    /// The team whose withdrawal has taken its result out of the table.
    #[serde(skip)]
    pub voided_by: Option<Name>,
}

/// Makes the views of one tournament's matches.
pub struct Viewer<'a> {
    slug: &'a Slug,
    shape: &'a Shape,
    placings: HashMap<MatchId, (Placing, &'a Fixture)>,
}

impl<'a> Viewer<'a> {
    pub fn new(slug: &'a Slug, shape: &'a Shape) -> Self {
        Self { slug, shape, placings: shape.placings() }
    }

    pub fn of(tournament: &'a Tournament) -> Self {
        Self::new(&tournament.info.slug, &tournament.shape)
    }

    fn number_of(&self, id: MatchId) -> Option<u32> {
        self.placings.get(&id)?.1.number
    }

    fn awaited(&self, slot: &Slot) -> Option<String> {
        let (who, tie) = match *slot {
            Slot::Winner(tie) => ("Winner", tie),
            Slot::Loser(tie) => ("Loser", tie),
            _ => return None,
        };
        Some(format!("{who} of match {}", self.number_of(self.shape.last_match_of(tie)?)?))
    }

    pub fn view(&self, game: Match) -> MatchView {
        let placed = self.placings.get(&game.id);
        let placing =
            placed.map_or_else(|| Placing::outside(&game), |(placing, _)| placing.clone());
        let slots = Sides::each(|side| {
            let written = game.placeholders[side].as_ref();
            let in_words = placed.and_then(|(_, fixture)| {
                self.shape.slot_in_words(&fixture.slots[side], written.is_some())
            });
            in_words.or(written.map(Name::to_string))
        });
        let by_decision = game.decision.as_ref().filter(|_| placing.leg.is_none());
        let by_play = game.winner().filter(|_| game.status != Status::InPlay);
        let unopposed = game.forfeit.filter(|forfeit| forfeit.cause == ForfeitCause::NoOpponent);
        let unopposed = unopposed.and_then(|forfeit| forfeit.by.present());
        let winner = by_decision.map(|decision| decision.winner).or(by_play).or(unopposed);
        let kicks = game.shootout.and_then(|shootout| shootout.kicks);
        MatchView {
            id: game.id,
            tournament: self.slug.clone(),
            date: game.date,
            home: game.team(Side::Home).cloned(),
            away: game.team(Side::Away).cloned(),
            home_goals: game.score.map(|score| score.home),
            away_goals: game.score.map(|score| score.away),
            status: game.status,
            stage: placing.stage.shown.clone(),
            group: placing.group.shown.clone(),
            kind: placing.kind,
            extra_time: if game.went_to_extra_time() { Some(true) } else { game.extra_time },
            shootout: kicks.map(|kicks| [kicks.home, kicks.away]),
            winner: winner.and_then(|side| game.team(side).cloned()),
            round: game.listing.round,
            leg: placing.leg,
            kick_off: game.listing.kick_off,
            pitch: game.listing.pitch.clone(),
            neutral: game.listing.ground.map(|ground| ground == Ground::Neutral),
            home_slot: slots.home,
            away_slot: slots.away,
            decision: game.decision.as_ref().map(|decision| decision.reason.clone()),
            forfeit: game.forfeit.map(|forfeit| forfeit.by),
            friendly: game.is_friendly(),
            half_time: game.half_time_score().map(|score| [score.home, score.away]),
            number: game.status.is_pending().then(|| self.number_of(game.id)).flatten(),
            awaited: Sides::each(|side| {
                let (_, fixture) = placed
                    .filter(|_| game.team(side).is_none() && game.placeholders[side].is_some())?;
                self.awaited(&fixture.slots[side])
            }),
            referee: game.listing.referee.clone(),
            voided_by: None,
            game,
            placing,
        }
    }
}

impl MatchView {
    /// The team, or else its slot.
    pub fn entrant(&self, side: Side) -> &str {
        let slot = Sides::new(&self.home_slot, &self.away_slot)[side].as_deref();
        self.game.team(side).map(Name::as_str).or(slot).unwrap_or_default()
    }

    pub fn entrant_for_readers(&self, side: Side) -> &str {
        self.awaited[side].as_deref().unwrap_or_else(|| self.entrant(side))
    }

    /// `Lions 2–1 Bears`, for the title of its page.
    pub fn headline(&self) -> String {
        let score =
            self.game.score.map_or("v".into(), |score| format!("{}–{}", score.home, score.away));
        let [home, away] = Side::BOTH.map(|side| self.entrant_for_readers(side));
        format!("{home} {score} {away}")
    }

    /// `Argentina 3-3 France`, `Winner A v Runner-up B`.
    pub fn scoreline(&self) -> String {
        self.scoreline_of(Side::BOTH.map(|side| self.entrant(side)))
    }

    pub fn scoreline_of(&self, [home, away]: [&str; 2]) -> String {
        format!("{home} {} {away}", self.game.score.map_or("v".into(), |score| score.to_string()))
    }

    /// `Group 2 play-off`, `semi-finals, 2nd leg`.
    pub fn place(&self) -> String {
        let label = self.placing.label();
        let part = match (self.kind, self.leg) {
            (MatchKind::PlayOff, _) => return format!("{label} play-off").trim().to_owned(),
            (MatchKind::Friendly, _) if !StageNameHints::of(self.stage.as_ref()).is_friendly() => {
                "friendly".into()
            }
            (_, Some(leg)) => format!("{} leg", ordinal(leg)),
            _ if self.placing.is_replay => "replay".into(),
            _ => return label,
        };
        if label.is_empty() { part } else { format!("{label}, {part}") }
    }

    /// `2026-06-13 09:30`, with whichever part is known.
    pub fn when(&self) -> String {
        let parts = [self.date.map(|date| date.to_string()), self.kick_off.map(String::from)];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn pitch_in_words(&self) -> Option<String> {
        self.pitch.as_ref().map(pitch_in_words)
    }

    /// A pitch answers to its name and to what pages call it, so `2` is also `pitch 2`.
    pub fn is_on_pitch(&self, wanted: &Name) -> bool {
        let called = |pitch: &Name| key(&pitch_in_words(pitch));
        self.pitch.as_ref().is_some_and(|own| called(own) == called(wanted))
    }

    /// `Sat 13 Jun 2026, 09:30`, with whichever part is known.
    pub fn start_in_words(&self) -> String {
        let parts = [self.date.map(day_in_words), self.kick_off.map(String::from)];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// `Sat 13 Jun 2026, 09:30, pitch 2`, with whichever parts are known.
    pub fn appointment(&self) -> String {
        let parts = [self.start_in_words(), or_blank(self.pitch_in_words())];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// The same if any part is known, and without the pitch once nobody has to find it.
    pub fn appointment_for_readers(&self) -> Option<String> {
        let known =
            if self.status.is_pending() { self.appointment() } else { self.start_in_words() };
        (!known.is_empty()).then_some(known)
    }

    /// `match 13`, for a knockout match by which a later one is known.
    pub fn number_in_words(&self) -> Option<String> {
        self.number.filter(|_| self.placing.tie.is_some()).map(|number| format!("match {number}"))
    }

    /// `final · Sun 18 Dec 2022 · after extra time`.
    pub fn context(&self) -> String {
        let remarks = if self.status == Status::Scheduled { String::new() } else { self.remarks() };
        let parts = [
            self.place(),
            or_blank(self.number_in_words()),
            or_blank(self.appointment_for_readers()),
            remarks,
        ];
        let known: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        if known.is_empty() { self.status.in_words().into() } else { known.join(" · ") }
    }

    /// `after extra time, 4-2 on penalties`: whatever the score alone does not say.
    pub fn remarks(&self) -> String {
        let game = &self.game;
        let is_level =
            self.leg > Some(1) || game.score.is_none_or(|score| score.leader().is_none());
        let parts = [
            match game.forfeit {
                Some(forfeit) => Some(self.describe_forfeit(forfeit)),
                None => {
                    (game.status != Status::Finished).then(|| game.status.in_words().to_owned())
                }
            },
            (game.status == Status::Finished && game.went_to_extra_time())
                .then(|| "after extra time".to_owned()),
            game.shootout.map(|shootout| match shootout.kicks {
                Some(kicks) if !is_level => format!("its {kicks} shoot-out does not decide it"),
                Some(kicks) => format!("{kicks} on penalties"),
                None => format!("{} won on penalties", game.teams[shootout.winner]),
            }),
            game.decision.as_ref().map(|decision| {
                format!("decided for {}: {}", game.teams[decision.winner], decision.reason)
            }),
            self.voided_by.as_ref().map(|team| format!("does not count, as {team} withdrew")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn describe_forfeit(&self, Forfeit { by, cause }: Forfeit) -> String {
        let absent = by.present().map_or("both", |side| self.entrant(side.other()));
        match cause {
            ForfeitCause::NoShow => format!("forfeited by {absent}"),
            ForfeitCause::Withdrawal => format!("{}, {absent} withdrew", self.status.in_words()),
            ForfeitCause::NoOpponent if by == Absent::Both => {
                "not played, nobody is left for it".into()
            }
            ForfeitCause::NoOpponent => "walkover, no opponent".into(),
        }
    }
}

/// `7: Lions 2-1 Bears (my-cup, final, after extra time)`.
pub fn summary(view: &MatchView) -> String {
    let parts = [
        view.tournament.to_string(),
        view.place(),
        view.when(),
        or_blank(view.pitch_in_words()),
        view.remarks(),
    ];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    format!("{}: {} ({})", view.id, view.scoreline(), parts.join(", "))
}

pub fn grid(all: &[MatchView], with_tournament: bool) -> Grid {
    let row = |view: &MatchView| {
        let (game, tournament) =
            (&view.game, or_blank(with_tournament.then_some(&view.tournament)));
        // Where and when matter to those who have yet to get there.
        let is_to_come = view.status.is_pending();
        let score = game.score.map_or("v".into(), |score| score.to_string());
        cells![
            view.id,
            tournament,
            if is_to_come { view.when() } else { or_blank(view.date) },
            or_blank(view.pitch.as_ref().filter(|_| is_to_come)),
            view.place(),
            view.entrant(Side::Home),
            score,
            view.entrant(Side::Away),
            or_blank(view.referee.as_ref().filter(|_| is_to_come)),
            view.remarks()
        ]
    };
    let headings = [
        ">ID",
        "Tournament",
        "Date",
        "Pitch",
        "Stage/group",
        ">Home",
        "",
        "Away",
        "Referee",
        "Status",
    ];
    Grid::new(&headings, all.iter().map(row))
}

/// `Lions 2-1 Bears`, or `Lions 3-1 Bears on aggregate`.
pub fn lead(game: &Match, aggregate: Option<Score>) -> String {
    match aggregate {
        Some(goals) => format!("{} {goals} {} on aggregate", game.teams.home, game.teams.away),
        None => game.scoreline(),
    }
}

fn with_remarks(score: String, game: &Match) -> String {
    let remarks = Viewer::new(&Slug::default(), &Shape::default()).view(game.clone()).remarks();
    if remarks.is_empty() { score } else { format!("{score}, {remarks}") }
}

/// `Lions 1-1 Bears, 4-2 on penalties`.
pub fn standing(game: &Match) -> String {
    with_remarks(game.scoreline(), game)
}

/// `1-1, 4-2 on penalties`, if it has a score.
pub fn result_in_words(game: &Match) -> Option<String> {
    game.score.map(|score| with_remarks(score.to_string(), game))
}

/// Its time and its pitch, or that it has neither.
pub fn timing(game: &Match) -> String {
    let known = Viewer::new(&Slug::default(), &Shape::default()).view(game.clone()).appointment();
    if known.is_empty() { "no time or pitch".into() } else { known }
}

/// `pitch 2`, `North Field`.
pub fn pitch_in_words(pitch: &Name) -> String {
    if pitch.chars().count() <= 2 { format!("pitch {pitch}") } else { pitch.to_string() }
}

/// Puts pitch 2 before pitch 10.
pub fn pitch_order(pitch: &Name) -> (usize, String) {
    let key = pitch.key();
    (key.len(), key)
}

/// The pitches that some matches are on, in order.
pub fn pitches_of<'a>(all: impl IntoIterator<Item = &'a MatchView>) -> Vec<Name> {
    let mut pitches: Vec<Name> = all.into_iter().filter_map(|view| view.pitch.clone()).collect();
    pitches.order_by_cached_key(pitch_order);
    pitches.dedup_by_key(|pitch| pitch.key());
    pitches
}

/// The matches in play, and then the first that waits on each pitch. `all` are in order of play.
pub fn next_on_each_pitch(all: &[MatchView]) -> Vec<&MatchView> {
    let mut pitches = foldhash::HashSet::default();
    let next = all.iter().filter(|view| {
        view.status == Status::Scheduled && pitches.insert(view.pitch.as_ref().map(Name::key))
    });
    all.iter().filter(|view| view.status == Status::InPlay).chain(next).collect()
}
