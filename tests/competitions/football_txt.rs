//! The public files in openfootball's text format.

use super::*;

#[test]
#[ignore = "needs the public data"]
fn every_file_gives_its_matches_and_its_champion() {
    for (file, matches, winner) in [
        ("champions-league/2011-12/cl.txt", 125, "Chelsea"),
        ("champions-league/2019-20/cl.txt", 119, "Bayern"),
        ("champions-league/2022-23/cl.txt", 125, "Manchester City"),
        ("champions-league/2023-24/cl.txt", 125, "Real Madrid"),
        ("champions-league/2024-25/cl.txt", 189, "Paris"),
        ("copa-america/2024--usa/copa.txt", 32, "Argentina"),
        ("england/2024-25/1-premierleague.txt", 380, "Liverpool"),
        ("euro/1960--france/euro.txt", 4, "Soviet Union"),
        ("euro/1968--italy/euro.txt", 5, "Italy"),
        ("euro/1980--italy/euro.txt", 14, "West Germany"),
        ("euro/1988--west-germany/euro.txt", 15, "Netherlands"),
        ("euro/1996--england/euro.txt", 31, "Germany"),
        ("euro/2004--portugal/euro.txt", 31, "Greece"),
        ("euro/2016--france/euro.txt", 51, "Portugal"),
        ("euro/2024--germany/euro.txt", 51, "Spain"),
        ("euro/2028--united_kingdom-ireland/euro.txt", 51, "null"),
        ("world/north-america/major-league-soccer/2024_mls.txt", 522, "Galaxy"),
        ("worldcup/more/2026_full.txt", 104, "null"),
    ] {
        let sandbox = Sandbox::new();
        let import = format!("import '{}'", data(&format!("football-txt/{file}")));
        assert_eq!(sandbox.json(&import)["added"]["matches"], matches, "{file}");
        let slug = sandbox.json("tournament list")[0]["slug"].clone();
        assert_mentions(&champion(&sandbox, text(&slug)).to_string(), &[winner]);
        assert_eq!(sandbox.json(&import)["added"]["matches"], 0, "{file}");
    }
}
