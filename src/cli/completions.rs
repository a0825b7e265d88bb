use clap::Args;
use clap_complete::Shell;

#[derive(Args)]
#[command(after_help = "Examples:
  tracker completions bash > ~/.local/share/bash-completion/completions/tracker
  tracker completions fish > ~/.config/fish/completions/tracker.fish")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    /// Built in memory, because the generator panics when a write fails.
    pub fn script(&self, mut cli: clap::Command) -> String {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "tracker", &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn every_shell_completes_subcommands_and_flags() {
        for &shell in Shell::value_variants() {
            let script = Completions { shell }.script(crate::cli::command());
            assert!(script.contains("top-scorers") && script.contains("own-goal"), "{shell}");
        }
    }
}
