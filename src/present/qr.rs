//! An address as a code that a phone's camera reads.

use anstyle::{AnsiColor, Color, Style};
use qrcode::render::{svg, unicode};
use qrcode::{EcLevel, QrCode};

fn code(address: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(address, EcLevel::L).ok()
}

pub fn as_svg(address: &str) -> String {
    let image = code(address)
        .map(|code| code.render::<svg::Color>().min_dimensions(200, 200).build())
        .unwrap_or_default();
    image[image.find("<svg").unwrap_or(0)..].into()
}

/// Black on white, whatever the terminal's own colours are.
pub fn as_text(address: &str) -> String {
    const PAPER: Style =
        AnsiColor::Black.on_default().bg_color(Some(Color::Ansi(AnsiColor::BrightWhite)));
    let image =
        code(address).map(|code| code.render::<unicode::Dense1x2>().build()).unwrap_or_default();
    image.lines().map(|line| format!("{PAPER}{line}{PAPER:#}\n")).collect()
}
