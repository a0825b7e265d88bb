use super::*;
use crate::model::Match;

fn games(text: &str) -> Result<Vec<Match>> {
    let draft = read("cup.txt", text, "cup", None, &mut Notices::default())?;
    Ok(draft.matches.into_iter().map(|entry| entry.game).collect())
}

fn game(lines: &str) -> Match {
    games(&format!("= Cup 2031\n▪ Final\n{lines}")).unwrap().remove(0)
}

#[test]
fn a_score_is_read_after_the_teams_or_between_them() {
    for (line, extra_time, kicks) in [
        ("1. FC Otters 04 v Herons (ENG)  1-1 (0-1)", false, None),
        ("1. FC Otters 04  1-1 (0-1)  Herons (ENG) @ The Pond", false, None),
        ("1. FC Otters 04 - Herons (ENG) 4-3 pen. (1-1, 0-0)", false, Some("4-3")),
        ("1. FC Otters 04 v Herons (ENG)  1-1 a.e.t., 4-3 pen.", true, Some("4-3")),
        ("1. FC Otters 04 4-3 pen. 1-1 a.e.t. (1-1, 0-0) Herons (ENG)", true, Some("4-3")),
        ("1. FC Otters 04 1-1 Herons (ENG)   (aet, 4-3 pen)  @ The Pond", true, Some("4-3")),
        (
            "(7) Sat Jun/14 20.45 UTC+2 @ The Pond   1. FC Otters 04 1-1 Herons (ENG) (aet/gg)",
            true,
            None,
        ),
    ] {
        let game = game(line);
        assert_eq!(game.pairing(), "1. FC Otters 04 v Herons (ENG)", "{line}");
        assert_eq!((game.score, game.extra_time), ("1-1".parse().ok(), Some(extra_time)), "{line}");
        assert_eq!(
            game.shootout.and_then(|shootout| shootout.kicks),
            kicks.and_then(|kicks| kicks.parse().ok()),
            "{line}"
        );
    }
    assert_eq!(game("Otters v Penzance [cancelled]").status.as_str(), "cancelled");
    assert_eq!(game("Otters 2-0 Penzance").teams.away.as_str(), "Penzance");
}

#[test]
fn scorers_may_take_several_lines_and_line_ups_are_skipped() {
    let game = game(
        "Otters 3-2 Herons\n (Ana Ruiz 12', 45+1' (pen.) K.Shaw 80og;\n Mei Tan 7 Pena 70'(p))\n\
         Otters: Park - Ruiz [Y],\n  Shaw (Lee 60')\nRefs: Jo Bell",
    );
    let goal = |event: &crate::model::Event| {
        let flags = [(event.penalty, " p"), (event.own_goal, " og")]
            .map(|(is, word)| if is == Some(true) { word } else { "" });
        format!(
            "{} {} {}{}",
            event.side,
            event.player.as_ref().unwrap().name,
            event.time.unwrap(),
            flags.concat()
        )
    };
    assert_eq!(
        game.events.iter().map(goal).collect::<Vec<_>>(),
        [
            "home Ana Ruiz 12",
            "home Ana Ruiz 45+1 p",
            "home K.Shaw 80 og",
            "away Mei Tan 7",
            "away Pena 70 p"
        ]
    );
    assert_eq!(self::game("Otters 0-1 Herons\n(Tan 7')").listed_goals().away, 1);
}

#[test]
fn a_date_takes_its_year_from_the_season() {
    let days = |title: &str, dates: &[&str]| {
        let text: String = dates.iter().map(|date| format!("{date}\n Otters v Herons\n")).collect();
        let all = games(&format!("= {title}\n{text}")).unwrap();
        all.iter().map(|game| game.date.unwrap().to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        days("League 2030/31", &["Aug 3", "[Dec/26]", "1 January", "May 4", "Sep 14"]),
        "2030-08-03 2030-12-26 2031-01-01 2031-05-04 2030-09-14"
    );
    assert_eq!(
        days("League 2019/20", &["Sat Aug/10", "Mar 7", "Jul 26", "Fri Aug/14"]),
        "2019-08-10 2020-03-07 2020-07-26 2020-08-14"
    );
    assert_eq!(
        days("Cup 2030", &["Dec 21", "Jan 2", "Dec 22", "18.1."]),
        "2030-12-21 2031-01-02 2030-12-22 2031-01-18"
    );
    assert_eq!(
        days("League 2030", &["Feb 21", "Oct 2", "Dec 7"]),
        "2030-02-21 2030-10-02 2030-12-07"
    );
}

#[test]
fn a_matchday_takes_its_groups_from_the_lists_at_the_top() {
    let all = games("= Cup 2031\nGroup A | Otters  Grey Herons\n▪ Matchday 1 | Jun 1 - Jun 2\nMatchday 1\nOtters v Grey Herons\n» Final\nOtters v Grey Herons").unwrap();
    assert_eq!((all[0].phase.group.as_deref(), all[0].listing.round), (Some("Group A"), Some(1)));
    assert_eq!(
        (all[1].phase.stage.as_deref(), all[1].phase.group.as_deref()),
        (Some("final"), None)
    );
}

#[test]
fn a_line_that_is_not_understood_is_an_error_with_its_number() {
    for line in [
        "Otters beat Herons",
        "Otters v Herons 1-0 (2-0)",
        "Otters v Herons 1-0 and more",
        "(Ruiz, Shaw)",
        "Feb 30",
        "= Another cup",
    ] {
        let error = games(&format!("= Cup 2031\nOtters 2-0 Stoats\n\n{line}\n")).unwrap_err();
        assert!(error.to_string().contains("line 4"), "{line}: {error}");
    }
}

#[test]
fn a_word_beside_a_team_is_understood_or_refused_and_never_part_of_its_name() {
    for (line, status, has_extra_time) in [
        ("Otters\u{a0}v\u{a0}Herons\u{a0}2-1", "finished", false),
        ("Otters 3-0 awd. Herons", "awarded", false),
        ("Otters v Herons  3-0 awd.", "awarded", false),
        ("Otters  -  Herons  postponed", "postponed", false),
        ("Otters v Herons  n/p", "cancelled", false),
        ("Otters  2-1 n.V. (1-1)  Herons", "finished", true),
        ("21:00 (20:00 UTC+1)  Otters  3-2 i.E. 1-1 n.V. Herons", "finished", true),
    ] {
        let game = game(line);
        assert_eq!((&*game.pairing(), game.status.as_str()), ("Otters v Herons", status), "{line}");
        assert_eq!(game.went_to_extra_time(), has_extra_time, "{line}");
    }
    for line in [
        "Otters v Herons 2:1",
        "Sa 10.8. Otters v Herons  2-1",
        "Sat Agu 10  Otters 2-1 Herons",
        "Otters 2-1 dec. Herons",
    ] {
        let error = games(&format!("= Cup 2031\n▪ Final\n{line}")).unwrap_err().to_string();
        assert!(error.contains("line 3"), "{line}: {error}");
    }
}

#[test]
fn an_older_file_has_a_comment_for_a_title() {
    let text = "# Pond Cup 2031\nGroup 1 | Otters  Herons\nGroup 1:\n(3) 16 June Otters 5-0 Herons";
    assert!(recognises(text));
    assert_eq!(games(text).unwrap()[0].date, "2031-06-16".parse().ok());
    assert!(!recognises("# Pond Cup\nGroup | Home | Away | Score\nA | Otters | Herons | 5-0"));
}
