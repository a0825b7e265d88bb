use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use clap::Args;
use serde_json::json;

use super::context::Context;
use super::output::Format;
use crate::app::Access;
use crate::app::scope::Covering;
use crate::app::sharing::links;
use crate::error::Result;
use crate::present::page::Page;
use crate::present::qr;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::web::{Server, join_path};

#[derive(Args)]
#[command(after_help = "Examples:
  tracker serve --port 0
  tracker serve --share summer-cup
  tracker serve --share spring --names")]
pub struct Serve {
    /// The port; 0 picks a free one
    #[arg(long, default_value = "1930")]
    port: u16,
    /// Open this tournament or festival, and nothing else, to the local network
    #[arg(long, value_name = "SLUG")]
    share: Option<String>,
    /// The address to share it on, with or without a port [default: all of this machine's]
    #[arg(long, value_name = "ADDRESS", requires = "share", value_parser = address)]
    listen: Option<(IpAddr, Option<u16>)>,
    /// Show players' names to viewers
    #[arg(long, requires = "share")]
    names: bool,
}

fn address(text: &str) -> Result<(IpAddr, Option<u16>), String> {
    let text = text.replace("localhost", "127.0.0.1");
    let with_port = text.parse().map(|address: SocketAddr| (address.ip(), Some(address.port())));
    with_port
        .or(text.parse().map(|ip| (ip, None)))
        .map_err(|_| "give an IP address, as in 192.168.1.20 or 127.0.0.1:8080".into())
}

/// The addresses by which others can reach a server that listens on `ip`, the likeliest first.
fn reachable_at(ip: IpAddr) -> Vec<IpAddr> {
    if !ip.is_unspecified() {
        return vec![ip];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let mut all: Vec<IpAddr> = interfaces
        .filter(|one| !one.is_loopback() && !one.is_link_local())
        .map(|one| one.ip())
        .collect();
    all.retain(IpAddr::is_ipv4);
    // Home and club networks are in 192.168, and those of containers in 172.
    all.order_by_key(|ip| ["192.168.", "10."].map(|start| !ip.to_string().starts_with(start)));
    all
}

impl Serve {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let usual = if self.share.is_some() { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let (ip, port) = self.listen.unwrap_or((usual.into(), None));
        // A database or a tournament that cannot be used is better told now than on every page.
        context.run(Access::Browse, |app| match &self.share {
            Some(name) => app.scope(&Covering::Tournament(name.clone())).map(drop),
            None => Ok(()),
        })?;
        let _in_use = context.database.mark_as_served();
        let server = Server::bind((ip, port.unwrap_or(self.port)).into())
            .map_err(|error| error.hint(Remedy::ChoosePort))?;
        let url_of = |ip: IpAddr| format!("http://{}", SocketAddr::new(ip, server.port()));
        let addresses = reachable_at(ip);
        let url = url_of(addresses.first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into()));
        context
            .out
            .note(&format!("serving {}; Ctrl-C stops it", context.database.path().display()));
        let Some(tournament) = &self.share else {
            context.out.one(&json!({ "url": url }), || Page::saying(&url))?;
            return server.run(context.database.clone(), None);
        };

        let (share, secret) =
            context.run(Access::Change, |app| links::share(app, tournament, self.names))?;
        let organiser = format!("{url}{}", join_path(&secret));
        match addresses.as_slice() {
            [] => context.out.note("this machine is on no network, so no phone can reach it"),
            [_, others @ ..] => others
                .iter()
                .for_each(|&other| context.out.note(&format!("it is also at {}", url_of(other)))),
        }
        context.out.note("it is plain HTTP, so whoever can read the network can read the links");
        if context.out.format == Format::Table {
            context.out.print(&format!(
                "{url}\n{}Viewers use that address. The organiser's link, which is secret, makes the scorers':\n{organiser}\n",
                qr::as_text(&url)
            ))?;
        } else {
            context.out.one(&json!({ "url": url, "organiser_url": organiser }), || {
                Page::saying(&url).line(&organiser)
            })?;
        }
        server.run(context.database.clone(), Some((share, url)))
    }
}
