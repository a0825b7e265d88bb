//! What-ifs about one stage or group, whose teams an earlier stage may change.

use super::*;

#[test]
#[ignore = "needs the public data"]
fn a_part_with_other_teams_is_never_said_to_be_unchanged() {
    let sandbox = world_cups();
    for (asked, expected) in [
        (
            "no-penalties -t 2022 --stage semi-finals",
            "the Netherlands would have been in the semi-finals",
        ),
        ("no-penalties -t 2022 --stage 'round of 16'", "England v Ecuador"),
        ("no-penalties -t 2022 --stage 'third-place match'", "the outcome there is open"),
        ("-t 1986 --disallow 'Maradona 51 v England' --stage semi-finals", "1 of the 4 places"),
        ("first-half-only -t 1978 --group A", "in Group A of the second group stage"),
        (
            "two-points -t 2010 --stage 'round of 16'",
            "New Zealand would have been in the round of 16 instead of Slovakia",
        ),
    ] {
        let summary = summary_of(&sandbox, asked);
        assert_mentions(&summary, &[expected]);
        assert_omits(&summary, &["would have changed", "still have gone through"]);
    }
    assert_mentions(
        &summary_of(&sandbox, "two-points -t 2014 --stage semi-finals"),
        &["nothing would have changed in the semi-finals of the 2014 World Cup"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn over_many_editions_a_title_and_an_exit_belong_to_the_tournament() {
    let summary = summary_of(&world_cups(), "first-half-only --competition wc --stage final");
    assert_mentions(
        &summary,
        &[
            "Argentina would have won the 1930 World Cup",
            "In all, 1 of the 22 titles would have changed hands; of the other 21, ",
            "Brazil in the group stage of the 1962 World Cup",
        ],
    );
    assert_omits(&summary, &["of the final of", "wc-"]);
}
