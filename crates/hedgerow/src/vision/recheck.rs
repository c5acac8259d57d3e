//! Holding a route between any ends against the picture that its maze was read from.

use super::{backdrop::Backdrop, judge, refusal};
use crate::{
    base::error::Result,
    model::{route::Route, subject::Subject},
};

/// Refuses a route that the picture does not bear out, and the lack of one unless that is plain to see.
pub(crate) fn check_route(backdrop: &Backdrop, subject: Subject<'_>, route: Option<&Route>) -> Result<()> {
    let Some(verdict) = &backdrop.verdict else { return Ok(()) };
    let Some(route) = route else { return if verdict.may_lack_a_route { Ok(()) } else { Err(refusal::cut_off()) } };
    let line = backdrop.line(subject, route)?;
    if let Some(objection) = verdict.judge.of_route(&line, true, &[])? {
        return Err(refusal::objected(objection, backdrop.zoom));
    }
    match &verdict.second {
        Some(second) if !judge::can_follow(second, &line)? => Err(refusal::unstable()),
        _ => Ok(()),
    }
}

/// Refuses unless each end shows in the picture or `is_given`.
pub(crate) fn check_ends(backdrop: &Backdrop, is_given: [bool; 2]) -> Result<()> {
    let shown = [0, 1].map(|end| backdrop.has_ends[end] || is_given[end]);
    if shown == [true; 2] { Ok(()) } else { Err(refusal::no_ends(shown, 0)) }
}
