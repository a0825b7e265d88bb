use super::*;
use crate::model::{EventId, PlayerId, TeamId};

const OURS: TeamId = TeamId(1);
const THEIRS: TeamId = TeamId(2);
const THIRD: TeamId = TeamId(3);
const IDOL: PlayerId = PlayerId(10);

fn goal(counts_for: TeamId, against: TeamId, scorer: Option<PlayerId>) -> LiveGoal {
    LiveGoal {
        id: EventId(1),
        counts_for,
        against,
        scorer,
        time: "90+2".parse().ok(),
        halves: Halves::USUAL,
    }
}

#[test]
fn only_time_added_to_the_ninetieth_minute_lifts_more() {
    let minutes = ["1", "45+3", "90", "90+1", "90+7", "94", "105+1", "120+2"];
    assert_eq!(
        minutes.map(|minute| lift(Some(minute.parse().unwrap()), Halves::USUAL)),
        [1, 1, 1, 2, 8, 1, 1, 1]
    );
    assert_eq!(lift(None, Halves::USUAL), 1);
    let in_short_match = |minute| lift(Clock::read(minute).ok(), Halves::of(Some(24)));
    assert_eq!(["12+2", "24", "24+2"].map(in_short_match), [1, 1, 3]);
}

#[test]
fn each_style_takes_each_kind_of_goal_its_own_way() {
    let goals = [
        goal(OURS, THEIRS, Some(IDOL)),
        goal(OURS, THIRD, None),
        goal(THEIRS, OURS, Some(IDOL)),
        goal(THIRD, THEIRS, None),
        goal(THEIRS, THIRD, None),
    ];
    for (style, expected) in [
        (Style::Supporter, [13, 13, 10, 10, 10]),
        (Style::Follower { player: IDOL }, [26, 13, 10, 10, 10]),
        (Style::Fanatic { level: Happiness(4) }, [13, 13, 6, 10, 10]),
        (Style::Rival { of: THEIRS }, [13, 13, 10, 13, 10]),
    ] {
        let after = |goal| Loyalty { team: OURS, style }.reaction(&goal).apply(Happiness(10)).get();
        assert_eq!(goals.map(after), expected, "{style:?}");
        let (name, traits) = style.parts();
        assert_eq!(Style::new(Some(name), traits).unwrap(), style);
        assert_eq!(Style::new(None, traits).unwrap(), style);
    }
}

#[test]
fn happiness_stays_between_zero_and_the_cap() {
    assert_eq!(Reaction { add: 30, times: 2 }.apply(Happiness::MAX), Happiness::MAX);
    assert_eq!(Reaction::by(-Happiness::MAX.get()).apply(Happiness(1)), Happiness(0));
    assert!(!Reaction::by(-3).goes_below_zero(Happiness(3)));
    assert!(Reaction::by(-3).goes_below_zero(Happiness(2)));

    assert_eq!("9007199254740991".parse::<Happiness>().unwrap(), Happiness::MAX);
    for text in ["9007199254740992", "-1", "1.5", "1e3", ""] {
        assert!(text.parse::<Happiness>().is_err(), "{text}");
    }
}

#[test]
fn a_replay_fits_moments_between_goals_even_where_one_was_removed() {
    let fanatic = |level| Loyalty { team: OURS, style: Style::Fanatic { level: Happiness(level) } };
    let goals = [1, 2, 4, 5].map(|id| LiveGoal { id: EventId(id), ..goal(THEIRS, OURS, None) });
    let life = [
        (EventId(1), Moment::Joined(fanatic(1), Happiness(10))),
        (EventId(3), Moment::Changed(fanatic(5))),
        (EventId(4), Moment::Upset(Happiness(2), None)),
    ];
    let mut steps = Vec::new();
    let end = replay(&life, &goals, |step| steps.push((step.after.get(), step.floored)));
    assert_eq!(steps, [(10, false), (9, false), (9, false), (4, false), (2, false), (0, true)]);
    assert_eq!(end, Happiness(0));
}
