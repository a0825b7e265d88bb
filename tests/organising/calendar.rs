use std::collections::BTreeMap;

use crate::drawn;
use crate::support::Sandbox;

type Event = BTreeMap<String, String>;

fn events(sandbox: &Sandbox, flags: &str) -> Vec<Event> {
    let text = sandbox.ok(&format!("export --format ics {flags}")).stdout;
    assert!(
        text.split_terminator("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')),
        "{text}"
    );
    let calendar = ical::IcalParser::new(text.as_bytes()).next().unwrap().unwrap();
    let fields = |event: ical::parser::ical::component::IcalEvent| {
        event.properties.into_iter().map(|field| (field.name, field.value.unwrap())).collect()
    };
    calendar.events.into_iter().map(fields).collect()
}

fn column(events: &[Event], name: &str) -> Vec<String> {
    events.iter().map(|event| event[name].clone()).collect()
}

#[test]
fn kick_offs_keep_their_hour_across_a_change_of_summer_time() {
    let cup = drawn(4, "");
    cup.ok("tournament plan cup --start '2026-10-17 15:00' --every 7d --interval 15 --zone Europe/Madrid");
    let own = events(&cup, "--team A");
    assert_eq!(
        column(&own, "DTSTART"),
        ["20261017T130000Z", "20261024T130000Z", "20261031T140000Z"]
    );
    assert_eq!(own[2]["DTEND"], "20261031T154500Z");
    assert_eq!(events(&cup, "").len(), 6);
}

#[test]
fn an_event_keeps_its_id_through_a_postponement() {
    let cup = drawn(2, "--legs 2");
    cup.refused("export --format ics", &["has a date", "tournament plan"]);
    cup.ok("tournament plan cup --start 2026-10-17 --every 1w");
    let before = events(&cup, "");
    assert_eq!([&before[0]["DTSTART"], &before[0]["DTEND"]], ["20261017", "20261018"]);
    cup.ok("match edit 1 --status postponed --date '2026-11-01 10:00'");
    let moved = events(&cup, "").pop().unwrap();
    assert_eq!(moved["UID"], before[0]["UID"]);
    assert_ne!(moved["UID"], before[1]["UID"]);
    assert_eq!([&moved["DTSTART"], &moved["STATUS"]], ["20261101T100000", "TENTATIVE"]);
}

#[test]
fn names_stay_text_and_no_other_command_is_a_calendar() {
    let long = "Ñandúes ".repeat(12);
    let cup =
        Sandbox::after(&[&format!("match add 'A;B,C\\D END:VEVENT' '{long}' --date 2026-10-17")]);
    let summary = events(&cup, "").remove(0)["SUMMARY"].clone();
    assert_eq!(summary, format!(r"A\;B\,C\\D END:VEVENT v {}", long.trim()));
    assert_eq!(cup.run("match add X Y --format ics").code, Some(2));
    assert_eq!(events(&cup, "").len(), 1);
}
