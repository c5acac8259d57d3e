//! Checking and measuring a maze or a map.

use super::{caller::Caller, settings::parse::settings};
use crate::{
    analyze::{Analysis, report::Report},
    base::error::Result,
    format::document::Document,
    model::subject::Subject,
    solve::Search,
};

settings! {
    pub struct Measuring {}
}

impl Measuring {
    pub fn run(&self, document: &Document, caller: &Caller<'_>) -> Result<Report> {
        if let Subject::Map(map) = document.subject()
            && map.from_file.disputed.is_some()
            && map.start.is_some()
            && !map.goals.is_empty()
        {
            // This refuses a route that only one reading of the file has.
            Search::shortest().solve_with(map, caller.control)?;
        }
        Ok(Analysis::of_with(document, caller.control)?.report(document))
    }
}
