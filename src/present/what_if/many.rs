//! A what-if over several tournaments: every title that changes hands, then the other titles, then
//! the changes lower down. Each list has the newest first.

use std::cmp::Reverse;

use super::story::{Beat, Story, Title, Weight, teams};
use super::summary::{is_its_turn, more, verdict};
use crate::present::titles::hedged;
use crate::sorting::Sorting;
use crate::standings::replay::{Ending, Verdict};
use crate::text::prose::{and_list, count, first_few, grouped};

/// How many cases of one kind are spelt out before the rest are only counted.
const MOST_CASES: usize = 5;

type Case<'a> = (&'a Story, &'a Title);

fn any_assumed(cases: &[Case]) -> bool {
    cases.iter().any(|(story, _)| story.is_assumed)
}

fn prize((story, title): &Case) -> String {
    if story.titles.len() > 1 {
        format!("{} of {}", title.name, story.name)
    } else {
        story.name.clone()
    }
}

/// `editions` also counts the tournaments that have no results.
pub fn of_many(stories: &[&Story], editions: usize) -> Vec<String> {
    let mut stories = stories.to_vec();
    stories.reverse();
    stories.order_by_key(|story| Reverse(story.ended));
    let all: Vec<Case> = stories
        .iter()
        .flat_map(|story| story.titles.iter().map(move |title| (*story, title)))
        .collect();
    let (changes, others): (Vec<Case>, Vec<Case>) =
        all.iter().partition(|(_, title)| verdict(title) == Verdict::Changes);
    let change = |case @ (story, Title { judgement, .. }): &Case| {
        let (winner, champion) = (teams(&judgement.winner), teams([&judgement.champion]));
        hedged(
            format!("{winner} would have won {} instead of {champion}", prize(case)),
            story.is_assumed,
        )
    };
    let mut clauses: Vec<String> = changes.iter().map(change).collect();
    let without_title = editions - stories.iter().filter(|story| !story.titles.is_empty()).count();
    if !all.is_empty() {
        clauses.push(hedged(
            count_of_titles(changes.len(), &others, without_title),
            any_assumed(&all),
        ));
    }
    clauses.extend(exits(&others));
    clauses.extend(lower_down(&stories));
    clauses
}

/// Accounts for every edition.
fn count_of_titles(changed: usize, others: &[Case], without_title: usize) -> String {
    let with = |wanted: Verdict| others.iter().filter(move |(_, title)| verdict(title) == wanted);
    let unknown = with(Verdict::Stands).filter(|(story, _)| story.lacks_facts).count();
    let (unstored, open): (Vec<&Case>, Vec<_>) =
        with(Verdict::Open).partition(|(_, title)| title.judgement.ending == Ending::Untold);
    let named = |cases: &[&Case]| first_few(cases.iter().copied().map(prize), 3);
    let parts = [
        (
            with(Verdict::Stands).count() - unknown,
            "would have stayed with the same team".to_owned(),
        ),
        (
            with(Verdict::Out).count(),
            "would have been lost to a team that the matches played do not name".into(),
        ),
        (open.len(), format!("would have needed a match that was never played ({})", named(&open))),
        (
            unstored.len(),
            format!("cannot be told, because too few matches are stored ({})", named(&unstored)),
        ),
        (unknown, "cannot be told, because data is missing".into()),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|(number, _)| *number > 0).collect();
    let total = count(changed + others.len(), "title");
    let listed = and_list(parts.iter().map(|(number, what)| format!("{} {what}", grouped(number))));
    let in_other_hands =
        format!("in all, {} of the {total} would have changed hands", grouped(changed));
    let counted = match (changed, &*parts) {
        (0, [(1, what)]) => format!("the one title {what}"),
        (0, [(2, what)]) => format!("both titles {what}"),
        (0, [(_, what)]) => format!("all {total} {what}"),
        (0, _) => format!("no title is known to have gone to another team: of {total}, {listed}"),
        (1, []) => "the one title would have changed hands".into(),
        (2, []) => "both titles would have changed hands".into(),
        (_, []) => format!("all {total} would have changed hands"),
        (_, [(1, what)]) => format!("{in_other_hands}, and the other one {what}"),
        (_, [(rest, what)]) => format!("{in_other_hands}, and the other {} {what}", grouped(rest)),
        _ => format!("{in_other_hands}; of the other {}, {listed}", grouped(others.len())),
    };
    match without_title {
        0 => counted,
        1 => format!("{counted}; the other tournament has no champion"),
        many => format!("{counted}; the other {} tournaments have no champion", grouped(many)),
    }
}

fn exits(titles: &[Case]) -> Option<String> {
    let out: Vec<Case> =
        titles.iter().filter(|(_, title)| verdict(title) == Verdict::Out).copied().collect();
    let champion = |title: &Title| teams([&title.judgement.champion]);
    let exit =
        |(story, title): &Case| format!("{} in {} of {}", champion(title), title.stage, story.name);
    let clause = match *out {
        [] => return None,
        [(story, title)] => format!(
            "{}, the real champions, would have gone out in {} of {}",
            champion(title),
            title.stage,
            story.name
        ),
        _ => format!(
            "{} real champions would have gone out: {}",
            out.len(),
            first_few(out.iter().map(exit), MOST_CASES)
        ),
    };
    Some(hedged(clause, any_assumed(&out)))
}

/// The tables and ties that end otherwise, apart from those that cost a champion its title.
fn lower_down(stories: &[&Story]) -> Vec<String> {
    let is_told = |story: &Story, beat: &Beat| {
        let mut lost = story
            .titles
            .iter()
            .filter(|title| matches!(verdict(title), Verdict::Changes | Verdict::Out));
        lost.any(|title| is_its_turn(beat, title))
    };
    let beats = stories.iter().flat_map(|story| story.beats.iter().map(move |beat| (*story, beat)));
    let mut beats: Vec<_> = beats.filter(|(story, beat)| !is_told(story, beat)).collect();
    beats.order_by_key(|(_, beat)| beat.weight);
    let weighty = beats.partition_point(|(_, beat)| beat.weight <= Weight::Doubt);
    let (shown, rest) =
        beats.split_at(if weighty > 0 { weighty } else { beats.len() }.min(MOST_CASES));
    let tell = |(story, beat): &(&Story, &Beat)| {
        hedged(format!("in {}, {}", story.name, beat.clause), story.is_assumed)
    };
    let mut clauses: Vec<String> = shown.iter().map(tell).collect();
    let number = |weights: &[Weight]| {
        Some(rest.iter().filter(|(_, beat)| weights.contains(&beat.weight)).count())
            .filter(|&cases| cases > 0)
    };
    let counted = [
        number(&[Weight::Fate, Weight::Doubt]).map(|cases| format!("{} would have ended otherwise", more(cases))),
        number(&[Weight::Order]).map(|cases| format!("{} would have had the same teams at the top in another order", if cases == 1 { "one more table".into() } else { count(cases, "more table") })),
        number(&[Weight::Aside]).map(|cases| format!("{} outside the race for the title, such as third place, would have gone another way", count(cases, "contest"))),
    ];
    let counted = and_list(counted.into_iter().flatten());
    if !counted.is_empty() {
        clauses.push(hedged(counted, rest.iter().any(|(story, _)| story.is_assumed)));
    }
    clauses
}
