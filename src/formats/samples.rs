//! The 16 matches that ship in the binary.

use super::{Batch, Format, match_file};
use crate::error::Result;
use crate::notice::Notices;

const FILES: [&str; 2] = [
    include_str!("../../fixtures/samples/wc-1950.json"),
    include_str!("../../fixtures/samples/wc-2022.json"),
];

pub fn batch(notices: &mut Notices) -> Result<Batch> {
    let drafts = FILES.iter().map(|text| match_file::parse("samples", text, notices));
    Ok(Batch::new(Format::Samples, "samples".into(), String::new(), drafts.collect::<Result<_>>()?))
}
