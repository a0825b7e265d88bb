fn main() -> std::process::ExitCode {
    tracker::tracker_main()
}
