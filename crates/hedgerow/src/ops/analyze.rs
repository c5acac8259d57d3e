//! Checking and measuring a maze or a map.

use super::{caller::Caller, settings::parse::settings};
use crate::{
    analyze::{Analysis, report::Report},
    base::error::Result,
    format::document::Document,
};

settings! {
    pub struct Measuring {}
}

impl Measuring {
    pub fn run(&self, document: &Document, caller: &Caller<'_>) -> Result<Report> {
        Ok(Analysis::of_with(document, caller.control)?.report(document))
    }
}
