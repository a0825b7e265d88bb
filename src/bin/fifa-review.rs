fn main() -> std::process::ExitCode {
    tracker::fifa_review_main()
}
