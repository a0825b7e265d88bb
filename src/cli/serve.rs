use clap::Args;

use super::context::Context;
use crate::app::Access;
use crate::error::Result;
use crate::present::page::Page;
use crate::remedy::Remedy;
use crate::web::Server;

#[derive(Args)]
#[command(after_help = "Example:\n  tracker serve --port 0")]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value = "1930")]
    port: u16,
}

impl Serve {
    pub fn run(self, context: &mut Context) -> Result<()> {
        // A database that cannot be used is better told now than on every page.
        context.run(Access::Browse, async |_| Ok(()))?;
        let server = Server::bind(self.port).map_err(|error| error.hint(Remedy::ChoosePort))?;
        context
            .out
            .note(&format!("serving {}; Ctrl-C stops it", context.database.path().display()));
        let url = format!("http://127.0.0.1:{}", server.port());
        context.out.one(&serde_json::json!({ "url": url }), || Page::saying(&url))?;
        server.run(context.database.clone())
    }
}
