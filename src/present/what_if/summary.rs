//! A what-if in a few sentences that can be quoted: the story, the title, and one caveat. Missing
//! data is never worded as "no change", nor an estimate as a fact.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::WhatIf;
use super::many::of_many;
use super::story::{Beat, Story, Title, Weight, teams};
use crate::notice::{Gaps, Unit};
use crate::present::titles::hedged;
use crate::rules::Assume;
use crate::sorting::Sorting;
use crate::standings::UnusedRule;
use crate::standings::replay::{Ending, Verdict};
use crate::text::prose::{and_list, capitalised, count, first_few, grouped};

/// How many single cases are spelt out before the rest are only counted.
const CASES_OF_ONE: usize = 3;

/// Sentences that can be quoted by themselves.
#[derive(Debug, Default)]
pub struct Summary {
    pub findings: Vec<String>,
    /// That only some matches are stored, which a report's heading says too.
    reminder: Option<String>,
}

impl Summary {
    pub fn sentences(&self) -> impl Iterator<Item = &String> {
        self.findings.iter().chain(&self.reminder)
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.sentences())
    }
}

pub fn write(report: &WhatIf, assume: Assume) -> Summary {
    let stories: Vec<&Story> = report.stories.iter().filter(|story| story.has_results).collect();
    let subject = match report.stories.as_slice() {
        [only] if only.is_partial => format!("the stored part of {}", only.subject),
        [only] => only.subject.clone(),
        all => count(all.len(), "tournament"),
    };
    if stories.is_empty() {
        let findings = vec![format!("There are no results to recalculate in {subject}.")];
        return Summary { findings, reminder: None };
    }
    let is_unmoved = |story: &&Story| {
        story.beats.is_empty() && story.titles.iter().all(|title| verdict(title) == Verdict::Stands)
    };
    let lacks = lacks(&report.undecided);
    let hedge = |clause| hedged(clause, stories.iter().any(|story| story.is_assumed));
    let (mut clauses, caveat) = match (stories.iter().all(is_unmoved), lacks) {
        (true, Some(lacks))
            if stories.iter().filter(|story| story.is_blind).count() * 2 > stories.len() =>
        {
            (
                vec![format!(
                    "the outcome of {subject} cannot be told, because data is missing: {lacks}"
                )],
                complete_groups(&stories),
            )
        }
        (true, Some(lacks)) => (
            vec![format!(
                "{}, but that does not settle it, because data is missing: {lacks}",
                hedge(format!("the facts known would have put no other team through in {subject}"))
            )],
            None,
        ),
        (true, None) => {
            let idle = nothing_to_apply_to(&stories, &subject).filter(|_| !report.rules.is_empty());
            let clauses =
                vec![idle.unwrap_or_else(|| hedge(nothing_changes(report, &stories, &subject)))];
            if matches!(report.stories.as_slice(), [only] if only.is_partial) {
                (clauses, None)
            } else {
                (clauses, other_caveat(&stories))
            }
        }
        (false, lacks) => {
            let clauses = if let [only] = report.stories.as_slice() {
                of_one(only).into_iter().map(hedge).collect()
            } else {
                of_many(&stories, report.stories.len())
            };
            let is_of_matches =
                report.undecided.totals().iter().all(|(gap, _)| gap.unit == Unit::Match);
            let taken = match assume {
                Assume::Yes if !is_of_matches => {
                    "This assumes that every unknown detail meets the rules"
                }
                _ => "This is on the facts known, and data is missing",
            };
            let of_facts = lacks.map(|lacks| Caveat::Other(format!("{taken}: {lacks}")));
            (clauses, of_facts.or_else(|| other_caveat(&stories)))
        }
    };
    if let [only] = report.stories.as_slice() {
        let turn = only.beats.iter().map(|beat| beat.stage).min().unwrap_or(usize::MAX);
        let earlier = only.constants.iter().filter(|(stage, _)| *stage <= turn).take(CASES_OF_ONE);
        clauses.splice(0..0, earlier.map(|(_, clause)| hedge(clause.clone())));
    }
    clauses[0] = format!("{}, {}", report.premise, clauses[0]);
    let (caveat, reminder) = match caveat {
        Some(Caveat::OnlyAPart(clause)) => (None, Some(clause)),
        Some(Caveat::Other(clause)) => (Some(clause), None),
        None => (None, None),
    };
    let sentence = |clause: String| capitalised(&clause) + ".";
    let findings = clauses.into_iter().chain(caveat).map(sentence);
    Summary {
        findings: findings.chain(report.not_estimated.iter().cloned()).collect(),
        reminder: reminder.map(sentence),
    }
}

enum Caveat {
    OnlyAPart(String),
    Other(String),
}

pub(super) fn verdict(title: &Title) -> Verdict {
    title.judgement.verdict
}

/// Each kind of missing fact once, however many rules want it.
fn lacks(gaps: &Gaps) -> Option<String> {
    let mut all: Vec<_> = gaps.totals().into_iter().map(|(gap, _)| gap).collect();
    all.order_by_key(|gap| (gap.missing, std::cmp::Reverse(gap.count)));
    all.dedup_by_key(|gap| gap.missing);
    (!all.is_empty()).then(|| and_list(all.iter().map(|gap| gap.lack())))
}

/// The part of a question that can be answered, where most of it cannot.
fn complete_groups(stories: &[&Story]) -> Option<Caveat> {
    let [only] = stories else { return None };
    let groups = first_few(&only.complete_groups, CASES_OF_ONE);
    (!groups.is_empty()).then(|| {
        Caveat::Other(format!(
            "Nothing is missing for {groups}, where no other team would have gone through"
        ))
    })
}

fn other_caveat(stories: &[&Story]) -> Option<Caveat> {
    let partial: Vec<&str> =
        stories.iter().filter(|story| story.is_partial).map(|story| story.name.as_str()).collect();
    let titles = || stories.iter().flat_map(|story| &story.titles);
    match stories.iter().filter(|story| story.is_shapeless).count() {
        0 if !partial.is_empty() && titles().next().is_some() => Some(Caveat::OnlyAPart(format!(
            "This is from the stored part of {} alone",
            first_few(partial, 3)
        ))),
        0 => None,
        _ if stories.len() == 1 => Some(Caveat::Other(
            "Its groups and rounds are unknown, so only overall records are compared".into(),
        )),
        shapeless => Some(Caveat::Other(format!(
            "Groups and rounds are unknown for {}, so only overall records are compared there",
            count(shapeless, "tournament")
        ))),
    }
}

/// `None` if the rules had something to apply to in any of the tournaments.
fn nothing_to_apply_to(stories: &[&Story], subject: &str) -> Option<String> {
    if stories.iter().any(|story| story.idle.is_empty()) {
        return None;
    }
    let reasons: BTreeSet<UnusedRule> =
        stories.iter().flat_map(|story| story.idle.iter().copied()).collect();
    let is_assumed = stories.iter().any(|story| story.is_assumed);
    let (it, has) = if stories.len() == 1 { ("it", "has") } else { ("they", "have") };
    if reasons.iter().eq([&UnusedRule::SameRules]) {
        return Some(match is_assumed {
            true => format!(
                "it cannot be told what would have changed in {subject}: the real rules are unknown, and these are the ones that are assumed"
            ),
            false => format!(
                "nothing would have changed in {subject}, since {it} really had those rules"
            ),
        });
    }
    let words = |reason: &UnusedRule| match (reason, reasons.len() > 1 && stories.len() > 1) {
        (UnusedRule::SameRules, _) => "some really had those rules".into(),
        (UnusedRule::NoTable, true) => "some have no table".into(),
        (UnusedRule::NoTable, false) => format!("{it} {has} no table"),
        (UnusedRule::NoShootoutInATable, _) => {
            "no group or league match went to a shoot-out".into()
        }
        (UnusedRule::NoEventFits, _) => "no goal, card, save or result meets them".into(),
        (UnusedRule::NoLevelTeams, _) => "no teams finished level on points".into(),
        (UnusedRule::NoTwoLegs, _) => "no tie had two legs".into(),
        (UnusedRule::NoExtraTime, _) => {
            "no knockout match is known to have gone to extra time".into()
        }
        (UnusedRule::NoForfeit, _) => "no match was forfeited".into(),
    };
    let reasons: Vec<String> = reasons.iter().map(words).collect();
    Some(format!(
        "the rules would have had nothing to apply to in {subject}, since {}",
        and_list(reasons)
    ))
}

fn nothing_changes(report: &WhatIf, stories: &[&Story], subject: &str) -> String {
    let still = match stories {
        [Story { titles, .. }] if titles.len() == 1 => format!(
            ", and {} would still have won {}",
            teams([&titles[0].judgement.champion]),
            titles[0].name
        ),
        _ => String::new(),
    };
    let has_told = stories.iter().any(|story| !story.constants.is_empty());
    match stories.iter().map(|story| story.reordered).sum() {
        0 if has_told && report.groups.is_empty() => {
            format!("nothing else would have changed in {subject}{still}")
        }
        0 if report.groups.is_empty() => format!("nothing would have changed in {subject}{still}"),
        0 => format!("no place would have changed in {subject}{still}"),
        tables => format!(
            "only lesser places would have changed in {subject}, in {}{still}",
            count(tables, "table")
        ),
    }
}

fn of_one(story: &Story) -> Vec<String> {
    // Where the title is decided by a table, its new winner is the story.
    let (leading, closing): (Vec<&Title>, Vec<&Title>) = story.titles.iter().partition(|title| {
        let has_beat = story.beats.first().is_some_and(|beat| is_its_turn(beat, title));
        verdict(title) == Verdict::Changes && title.is_in_a_table && !has_beat
            || story.beats.is_empty()
    });
    let weightiest = story.beats.iter().map(|beat| beat.weight).min();
    let is_worth_telling = |(index, beat): &(usize, &Beat)| {
        *index == 0 || beat.weight <= Weight::Doubt || weightiest > Some(Weight::Doubt)
    };
    let told: Vec<&Beat> = story
        .beats
        .iter()
        .enumerate()
        .filter(is_worth_telling)
        .map(|(_, beat)| beat)
        .take(CASES_OF_ONE)
        .collect();
    let mut clauses: Vec<String> =
        leading.into_iter().map(|title| title_clause(story, title, &told)).collect();
    clauses.extend(told.iter().map(|beat| beat.clause.clone()));
    let untold =
        story.beats[told.len()..].iter().filter(|beat| beat.weight <= Weight::Doubt).count();
    clauses
        .extend((untold > 0).then(|| format!("{} would have ended otherwise too", more(untold))));
    clauses.extend(closing.into_iter().map(|title| title_clause(story, title, &told)));
    let reaches = |title: &&Title| {
        verdict(title) == Verdict::Open && title.judgement.ending == Ending::Reaches
    };
    if let Some(Title { name, held_there, .. }) = story.titles.iter().find(reaches) {
        clauses
            .extend(held_there.iter().map(|held| format!("had the same teams met there, {held}")));
        clauses.push(format!("the matches that were played do not tell who would have won {name}"));
    }
    clauses
}

pub(super) fn more(cases: usize) -> String {
    if cases == 1 {
        "one more group or tie".into()
    } else {
        format!("{} more groups or ties", grouped(cases))
    }
}

/// Whether it tells what becomes of the champion.
pub(super) fn is_its_turn(beat: &Beat, title: &Title) -> bool {
    beat.stage == title.judgement.last_stage && beat.teams.contains(&title.judgement.champion)
}

fn title_clause(story: &Story, title: &Title, told: &[&Beat]) -> String {
    let Title { judgement, name, stage, .. } = title;
    let (champion, is_told) = (
        teams([&judgement.champion]),
        told.iter().any(|beat| is_its_turn(beat, title) && beat.weight != Weight::Order),
    );
    let open = format!("so {name} is open");
    match (&judgement.winner, &judgement.ending) {
        (_, Ending::Wins) if story.lacks_facts => {
            format!("whether {champion} would have kept {name} cannot be told for certain")
        }
        (_, Ending::Wins) => format!("{champion} would still have won {name}"),
        (Some(winner), _) => {
            format!("{} would have won {name} instead of {champion}", teams([winner]))
        }
        (None, Ending::Out) if judgement.last_stage == judgement.title_stage => {
            format!(
                "{champion} would not have won {name}, and the matches that were played give no other winner"
            )
        }
        (None, Ending::Out) => {
            format!(
                "{champion}, the real champions, would have gone out in {stage}, and the matches that were played give no other winner"
            )
        }
        (None, Ending::Untold) => {
            format!("too few matches are stored to tell who would have won {name}")
        }
        (None, Ending::Reaches) => format!("{champion} would still have reached {stage}"),
        (None, Ending::Meets(other)) => {
            format!(
                "{champion}, the real champions, would have met {} in {stage}, a match that was never played, {open}",
                teams([other])
            )
        }
        (None, Ending::Level(_)) if is_told => {
            format!("that leaves {name}, which {champion} really won, open")
        }
        (None, Ending::Level(others)) => format!(
            "{champion}, the real champions, would have been level with {} in {stage}, {open}",
            teams(others)
        ),
        (None, Ending::GoesThrough) => {
            format!(
                "{champion}, the real champions, would have come through {stage}, but whom they would then have met is not known, {open}"
            )
        }
    }
}
