//! Lists with groups, placement matches, newcomers and the numbers of matches, on the site.

use crate::Site;
use crate::client::{between, mistakes};
use crate::support::{Sandbox, brief};

#[test]
fn a_cup_is_set_up_from_listed_groups_and_ends_with_a_ranking_that_viewers_see() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let set_up = |groups| {
        let teams = "Group A\r\nOwls\r\nKites\r\nGroup B\r\nHares\r\nTBD";
        let typed = [("name", "Cup"), ("teams", teams), ("format", "groups"), ("groups", groups)];
        site.post("/new", &[&typed[..], &[("rank_all", "yes"), ("accept", "yes")]].concat())
    };
    assert!(mistakes(&set_up("3").1)[0].1.contains("the list puts its teams in 2 groups"));
    assert_eq!(set_up("").0, 200);
    let manage = "/tournaments/cup/manage";
    let newcomer = [("old", "TBD"), ("newcomer", "Newts")];
    assert_eq!(site.submit(manage, &format!("{manage}/replace"), &newcomer).0, 200);
    for id in 1..=4 {
        assert!(!site.get("/tournaments/cup").1.contains("Final ranking"));
        sandbox.ok(&format!("match finish {id} --score 1-0"));
    }
    let ranked = brief(&sandbox.json("report ranking"), &["team"]);
    let (shared, _) = Site::shared(&sandbox, "");
    for path in ["/tournaments/cup", "/tournaments/cup/ranking"] {
        let page = shared.get(path).1;
        let table = between(page.rsplit_once("Final ranking").unwrap().1, "<tbody>", "</tbody>");
        let mut teams = ["Owls", "Kites", "Hares", "Newts"];
        teams.sort_by_key(|team| table[0].find(team).unwrap());
        assert_eq!(teams.join(", "), ranked, "{path}");
    }
}

#[test]
fn matches_keep_their_numbers_when_others_are_removed_or_added() {
    let sandbox = Sandbox::after(&[
        "tournament add first",
        "tournament draw first --teams Newts,Voles",
        "tournament add cup",
        "tournament draw cup --teams A,B,C,D,E,F --groups 2 --advance 2",
    ]);
    let awaited = |place: &Sandbox| {
        let page = Site::of(place).get("/tournaments/cup/fixtures").1;
        let numbers = page.split("Winner of match ").skip(1);
        numbers
            .map(|rest| rest.chars().take_while(char::is_ascii_digit).collect())
            .collect::<Vec<String>>()
    };
    assert_eq!(awaited(&sandbox), ["7", "8"]);
    sandbox.ok("match remove 2 --yes");
    sandbox.ok("tournament schedule cup --teams A,D,E,G --group A");
    assert_eq!(awaited(&sandbox), ["7", "8"]);

    let copy = Sandbox::new();
    copy.write("cup.json", sandbox.json("export -t cup").to_string());
    copy.ok("import cup.json");
    assert_eq!(awaited(&copy), ["7", "8"]);
    sandbox.ok("tournament draw cup --teams A,B,C,D --knockout --replace");
    assert_eq!(awaited(&sandbox), ["1", "2"]);
}
