use crate::support::Sandbox;

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let rule = r#"{"type": "single", "event": "score", "bonus_points": 1},"#;
    let sandbox = Sandbox::new();
    for (command, content, limit) in [
        ("import", "[".repeat(100_000), "512 levels"),
        ("rules check", "[".repeat(100_000), "512 levels"),
        ("rules check", format!("[{}]", rule.repeat(1001)), "limit of 1,000"),
        (
            "import",
            format!("[[{}]]", "{},".repeat(1_000_001)),
            "objects than the limit of 1,000,000",
        ),
        ("import", format!("[{}]", "{},".repeat(2_000_001)), "matches than the limit of 2,000,000"),
        ("import", format!("[{}]", "0,".repeat(5_000_000)), "values than the limit of 5,000,000"),
        ("rules check", " ".repeat(2 << 20), "limit of 1 MiB"),
        (
            "import",
            format!("home,away,score\n{}", "A,B,1-0\n".repeat(2_000_001)),
            "limit of 2,000,000",
        ),
        ("import", format!("home,away,score\nA,B,1-0{}\n", ",".repeat(1000)), "limit of 1,000"),
        ("import", format!("home,away,score\nA,{},1-0\n", "B".repeat(201)), "limit of 200"),
        ("import", "home,away,score\nA,B,1000-0\n".into(), "at most 999"),
    ] {
        sandbox.write("input", content);
        sandbox.refused(&format!("{command} input"), &["input", limit, "hint:"]);
    }
    std::fs::File::create(sandbox.path("huge.csv")).unwrap().set_len(300 << 20).unwrap();
    sandbox.refused("import huge.csv", &["limit of 256 MiB"]);
    sandbox.write("huge", "[");
    let huge = std::fs::File::options().write(true).open(sandbox.path("huge")).unwrap();
    huge.set_len(3 << 30).unwrap();
    sandbox.refused("import huge", &["limit of 2048 MiB"]);
    assert!(!sandbox.db().exists());

    let extending = |base| format!(r#"{{"extends": "{base}", "rules": [{}]}}"#, rule.repeat(900));
    for (name, base) in [("one", "standard"), ("two", "one")] {
        sandbox.write("input", extending(base));
        sandbox.ok(&format!("rules add {name} input"));
    }
    sandbox.write("input", extending("two"));
    sandbox.refused("rules check input", &["input", "limit of 2,000", "hint:"]);
}
