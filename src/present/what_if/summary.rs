//! A what-if in a few sentences that can be quoted: the story, the title, and one caveat. Missing
//! data is never worded as "no change", nor an estimate as a fact.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::WhatIf;
use super::story::{Beat, Story, Title, Weight, teams};
use crate::notice::{Gaps, Unit};
use crate::present::titles::hedged;
use crate::rules::Assume;
use crate::standings::Idle;
use crate::standings::replay::{Ending, Verdict};
use crate::text::prose::{and_list, capitalised, count, first_few, grouped};

/// How many single cases are spelt out before the rest are only counted.
const CASES_OF_ONE: usize = 3;
const CASES_OF_MANY: usize = 5;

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

pub fn write(report: &WhatIf, premise: &str, assume: Assume) -> Summary {
    let stories: Vec<&Story> = report.stories.iter().filter(|story| story.has_results).collect();
    let subject = match report.stories.as_slice() {
        [only] if only.is_partial => format!("the stored part of {}", only.name),
        [only] => only.name.clone(),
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
                None,
            )
        }
        (true, Some(lacks)) => (
            vec![format!(
                "{}, but data is missing: {lacks}",
                hedge(format!(
                    "the same teams would have gone through and won in {subject} on the facts known"
                ))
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
    clauses[0] = format!("{premise}, {}", clauses[0]);
    let (caveat, reminder) = match caveat {
        Some(Caveat::OnlyAPart(clause)) => (None, Some(clause)),
        Some(Caveat::Other(clause)) => (Some(clause), None),
        None => (None, None),
    };
    let sentence = |clause: String| capitalised(&clause) + ".";
    Summary {
        findings: clauses.into_iter().chain(caveat).map(sentence).collect(),
        reminder: reminder.map(sentence),
    }
}

enum Caveat {
    OnlyAPart(String),
    Other(String),
}

fn verdict(title: &Title) -> Verdict {
    title.judgement.verdict
}

/// Each kind of missing fact once, however many rules want it.
fn lacks(gaps: &Gaps) -> Option<String> {
    let mut all: Vec<_> = gaps.totals().into_iter().map(|(gap, _)| gap).collect();
    all.sort_by_key(|gap| (gap.missing, std::cmp::Reverse(gap.count)));
    all.dedup_by_key(|gap| gap.missing);
    (!all.is_empty()).then(|| and_list(all.iter().map(|gap| gap.lack())))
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
    let reasons: BTreeSet<Idle> =
        stories.iter().flat_map(|story| story.idle.iter().copied()).collect();
    let is_assumed = stories.iter().any(|story| story.is_assumed);
    let (it, has) = if stories.len() == 1 { ("it", "has") } else { ("they", "have") };
    if reasons.iter().eq([&Idle::SameRules]) {
        return Some(match is_assumed {
            true => format!(
                "it cannot be told what would have changed in {subject}: the real rules are unknown, and these are the ones that are assumed"
            ),
            false => format!(
                "nothing would have changed in {subject}, since {it} really had those rules"
            ),
        });
    }
    let words = |reason: &Idle| match (reason, reasons.len() > 1 && stories.len() > 1) {
        (Idle::SameRules, _) => "some really had those rules".into(),
        (Idle::NoTable, true) => "some have no table".into(),
        (Idle::NoTable, false) => format!("{it} {has} no table"),
        (Idle::NoShootoutInATable, _) => "no group or league match went to a shoot-out".into(),
        (Idle::NoEventFits, _) => "no goal, card, save or result meets them".into(),
        (Idle::NoLevelTeams, _) => "no teams finished level on points".into(),
        (Idle::NoTwoLegs, _) => "no tie had two legs".into(),
        (Idle::NoExtraTime, _) => "no knockout match is known to have gone to extra time".into(),
        (Idle::NoForfeit, _) => "no match was forfeited".into(),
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
    match stories.iter().map(|story| story.reordered).sum() {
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
        leading.into_iter().map(|title| title_clause(title, &told)).collect();
    clauses.extend(told.iter().map(|beat| beat.clause.clone()));
    let untold =
        story.beats[told.len()..].iter().filter(|beat| beat.weight <= Weight::Doubt).count();
    clauses
        .extend((untold > 0).then(|| format!("{} would have ended otherwise too", more(untold))));
    clauses.extend(closing.into_iter().map(|title| title_clause(title, &told)));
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

fn more(cases: usize) -> String {
    if cases == 1 {
        "one more group or tie".into()
    } else {
        format!("{} more groups or ties", grouped(cases))
    }
}

/// Whether it tells what becomes of the champion.
fn is_its_turn(beat: &Beat, title: &Title) -> bool {
    beat.stage == title.judgement.last_stage && beat.teams.contains(&title.judgement.champion)
}

fn title_clause(title: &Title, told: &[&Beat]) -> String {
    let Title { judgement, name, stage, .. } = title;
    let (champion, is_told) = (
        teams([&judgement.champion]),
        told.iter().any(|beat| is_its_turn(beat, title) && beat.weight != Weight::Order),
    );
    let open = format!("so {name} is open");
    match (&judgement.winner, &judgement.ending) {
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

/// `editions` also counts the tournaments that have no results.
fn of_many(stories: &[&Story], editions: usize) -> Vec<String> {
    let any_assumed = |cases: &[(&Story, &Title)]| cases.iter().any(|(story, _)| story.is_assumed);
    let titles = |wanted: Verdict| -> Vec<(&Story, &Title)> {
        let all =
            stories.iter().flat_map(|story| story.titles.iter().map(move |title| (*story, title)));
        all.filter(|(_, title)| verdict(title) == wanted).collect()
    };
    let prize = |story: &Story, title: &Title| {
        if story.titles.len() > 1 {
            format!("{} of {}", title.name, story.name)
        } else {
            story.name.clone()
        }
    };
    let (changes, out, open, stand) = (
        titles(Verdict::Changes),
        titles(Verdict::Out),
        titles(Verdict::Open),
        titles(Verdict::Stands),
    );
    let total = changes.len() + out.len() + open.len() + stand.len();
    let mut clauses: Vec<String> = Vec::new();
    for (story, title @ Title { judgement, .. }) in changes.iter().take(CASES_OF_MANY) {
        let clause = format!(
            "{} would have won {} instead of {}",
            teams(&judgement.winner),
            prize(story, title),
            teams([&judgement.champion])
        );
        clauses.push(hedged(clause, story.is_assumed));
    }
    clauses.extend(changes.len().checked_sub(CASES_OF_MANY + 1).map(|less_one| {
        let clause = format!("{} would have changed hands too", count(less_one + 1, "more title"));
        hedged(clause, any_assumed(&changes[CASES_OF_MANY..]))
    }));
    let exit = |(story, title): &(&Story, &Title)| {
        format!("{} in {} of {}", teams([&title.judgement.champion]), title.stage, story.name)
    };
    let exits = match out.as_slice() {
        [] => None,
        [(story, title)] => Some(format!(
            "{}, the real champions, would have gone out in {} of {}",
            teams([&title.judgement.champion]),
            title.stage,
            story.name
        )),
        all => Some(format!(
            "{} real champions would have gone out: {}",
            all.len(),
            first_few(all.iter().map(exit), CASES_OF_MANY)
        )),
    };
    clauses.extend(exits.map(|clause| hedged(clause, any_assumed(&out))));
    let blind = stand.iter().filter(|(story, _)| story.is_blind).count();
    let names = first_few(open.iter().map(|(story, title)| prize(story, title)), 3);
    let parts = [
        (stand.len() - blind, "have gone to the same team".to_owned()),
        (changes.len(), "have changed hands".to_owned()),
        (out.len(), "have been lost to a team that the matches played do not name".to_owned()),
        (open.len(), format!("have needed a match that was never played ({names})")),
        (blind, "hang on missing data".to_owned()),
    ];
    let without_title = editions - stories.iter().filter(|story| !story.titles.is_empty()).count();
    let is_assumed = [&changes, &out, &open, &stand].into_iter().any(|cases| any_assumed(cases));
    clauses.extend(
        count_of_titles(parts, total, without_title).map(|clause| hedged(clause, is_assumed)),
    );

    let is_told = |story: &Story, beat: &Beat| {
        story.titles.iter().any(|title| {
            matches!(verdict(title), Verdict::Changes | Verdict::Out) && is_its_turn(beat, title)
        })
    };
    let beats = stories.iter().flat_map(|story| story.beats.iter().map(move |beat| (*story, beat)));
    let mut beats: Vec<_> = beats.filter(|(story, beat)| !is_told(story, beat)).collect();
    beats.sort_by_key(|(_, beat)| beat.weight);
    let weighty = beats.partition_point(|(_, beat)| beat.weight <= Weight::Doubt);
    let shown = if weighty > 0 { weighty } else { beats.len() }.min(CASES_OF_MANY);
    clauses.extend(beats[..shown].iter().map(|(story, beat)| {
        hedged(format!("in {}, {}", story.name, beat.clause), story.is_assumed)
    }));
    let rest = [
        (weighty > shown).then(|| format!("{} would have ended otherwise", more(weighty - shown))),
        (beats.len() > weighty.max(shown)).then(|| {
            format!(
                "there would have been {}",
                count(beats.len() - weighty.max(shown), "lesser change")
            )
        }),
    ];
    let rest = and_list(rest.into_iter().flatten());
    if !rest.is_empty() {
        clauses.push(hedged(rest, beats[shown..].iter().any(|(story, _)| story.is_assumed)));
    }
    clauses
}

/// Accounts for every edition. `parts` are how many titles would do each thing.
fn count_of_titles(
    parts: [(usize, String); 5],
    total: usize,
    without_title: usize,
) -> Option<String> {
    let mut parts = parts.into_iter().filter(|(number, _)| *number > 0);
    let (number, what) = parts.next()?;
    let share = match (number, total) {
        (1, 1) => "the one title".into(),
        (2, 2) => "both titles".into(),
        _ if number == total => format!("all {}", count(total, "title")),
        _ => format!("{} of {}", grouped(number), count(total, "title")),
    };
    let others = parts.map(|(number, what)| format!("{} would {what}", grouped(number)));
    let counted = and_list([format!("{share} would {what}")].into_iter().chain(others));
    Some(match without_title {
        0 => counted,
        1 => format!("{counted}; the other tournament has no champion"),
        many => format!("{counted}; the other {} tournaments have no champion", grouped(many)),
    })
}
