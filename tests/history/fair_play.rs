use crate::support::{Sandbox, brief};

#[test]
fn cards_split_the_best_next_where_the_rules_have_fair_play() {
    let sandbox = Sandbox::after(&[
        "tournament add cup --advance 1 --best-next 1 --rules fifa-2018",
        "match add Ants Bees --group A --score 1-0",
        "match add Cats Dogs --group B --score 1-0",
        "card add --match 1 --team Bees --player Buzz --minute 10",
    ]);
    let ranking = &sandbox.json("report standings")["best_next"][0]["rows"];
    let keys = ["team", "advances", "separated_by"];
    assert_eq!(brief(ranking, &keys), "Dogs true fair_play, Bees false null");
    let after = &sandbox.json("rules apply two-points")["groups"][1]["after"];
    assert_eq!(brief(after, &["team", "advances"]), "Cats true, Dogs true");
}
