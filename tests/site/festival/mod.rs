//! A festival: in reports, shared, on the owner's site, published, and on the day.

mod day;
mod owner;
mod reports;
mod screen;
pub mod sharing;
mod whole_day;

use crate::support::Sandbox;

/// Three leagues, each with a Rovers, whose matches follow each other on pitches 1 and 2. Those of
/// `u8` have the ids 1 to 6, those of `u10` 7 to 12, and those of `u12` 13 to 15.
fn spring() -> Sandbox {
    let sandbox = Sandbox::new();
    let groups = [
        (8, "Rovers,Villa,Ants,Bees", "09:00"),
        (10, "Rovers,Villa,Cats,Dogs", "11:00"),
        (12, "Rovers,Eels,Foxes", "13:00"),
    ];
    for (age, ..) in groups {
        sandbox.ok(&format!("tournament add u{age} --name 'Under {age}'"));
    }
    sandbox.ok("festival add spring --name 'Spring Festival' --tournaments u8,u10,u12");
    for (age, teams, start) in groups {
        sandbox.ok(&format!("tournament draw u{age} --teams {teams}"));
        sandbox.ok(&format!(
            "tournament plan u{age} --start 2031-06-14T{start} --pitches 2 --halves 2x10"
        ));
    }
    sandbox
}

fn finish(sandbox: &Sandbox, ids: std::ops::RangeInclusive<u32>) {
    for id in ids {
        sandbox.ok(&format!("match finish {id} --score {id}-0"));
    }
}

/// The id of the first match of a tournament on a pitch.
fn first_on(sandbox: &Sandbox, tournament: &str, pitch: &str) -> String {
    let all = sandbox.json(&format!("match list -t {tournament}"));
    all.as_array().unwrap().iter().find(|game| game["pitch"] == pitch).unwrap()["id"].to_string()
}
