//! Writing an answer back into the LDtk project that it was made for. The text is edited in place: the project gains one layer
//! of entities, and a definition for each kind of them.

use std::io::Write;

use serde_json::{Value, value::RawValue};

use super::{
    additions::{Added, Additions, keys},
    cover,
    edits::{Edit, Members, appended, edited, member, prepended, replaced, span},
    ldtk_parts::{self as parts, OUR_LAYER},
    source::LdtkSource,
};
use crate::{
    base::{
        error::{Error, Result},
        rng::fingerprint,
    },
    draw::Diagram,
    format::dialects::json::syntax::parse,
};

fn lacks(key: &str) -> Error {
    Error::input(format!("the project has no \"{key}\" to add to; save it again from LDtk"))
}

fn list<'a>(object: &Members<'a>, key: &str) -> Result<(&'a RawValue, Vec<Members<'a>>)> {
    object.get(key).copied().zip(member(object, key)).ok_or_else(|| lacks(key))
}

fn is_called(object: &Members<'_>, key: &str, name: &str) -> bool {
    member::<String>(object, key).is_some_and(|own| own == name)
}

struct ProjectAmendment<'a> {
    text: &'a str,
    next_uid: i64,
    /// What the new instances' identifiers are made from.
    seed: u64,
    edits: Vec<Edit>,
}

impl ProjectAmendment<'_> {
    fn uid(&mut self) -> i64 {
        self.next_uid += 1;
        self.next_uid - 1
    }

    /// The uid and the size of the cells of our layer, which is defined if it has not been. `rules` gives its new documentation.
    fn layer(
        &mut self,
        definitions: &Members<'_>,
        side: u32,
        rules: impl Fn(&str) -> Option<String>,
    ) -> Result<(i64, u32)> {
        let (all, layers) = list(definitions, "layers")?;
        let Some(ours) = layers.iter().find(|own| is_called(own, "identifier", OUR_LAYER)) else {
            let uid = self.uid();
            self.edits.push(prepended(all, &parts::layer_definition(uid, side, rules("")), self.text));
            return Ok((uid, side));
        };
        if !is_called(ours, "type", "Entities") {
            return Err(Error::input(format!("the project's layer {OUR_LAYER} is not one of entities; rename it")));
        }
        let doc = rules(&member::<String>(ours, "doc").unwrap_or_default());
        self.edits.extend(ours.get("doc").zip(doc).map(|(old, new)| replaced(old, new, self.text)));
        member(ours, "uid").zip(member(ours, "gridSize").filter(|&size| size > 0)).ok_or_else(|| lacks("gridSize"))
    }

    /// The definition of each class among `objects`. Those that the project lacks are added.
    fn kinds(&mut self, definitions: &Members<'_>, objects: &[Added], side: u32) -> Result<Vec<(&'static str, Value)>> {
        let (all, known) =
            (list(definitions, "entities")?.0, member::<Vec<Value>>(definitions, "entities").unwrap_or_default());
        let (mut kinds, mut new) = (Vec::<(&str, Value)>::new(), Vec::new());
        for class in objects.chunk_by(|a, b| a.class == b.class).map(|alike| alike[0].class) {
            let old = known.iter().find(|own| own["identifier"] == parts::identifier(class)).cloned();
            let definition = old.unwrap_or_else(|| {
                let fields = keys(class).iter().map(|key| parts::field_definition(key, self.uid())).collect();
                let definition = parts::entity_definition(class, self.uid(), side, fields);
                new.push(definition.to_string());
                definition
            });
            kinds.push((class, definition));
        }
        self.edits.extend(appended(all, &new, self.text));
        Ok(kinds)
    }
}

pub(crate) fn write(source: &LdtkSource, diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let (text, additions) = (&*source.text, Additions::of(diagram)?);
    let project: Members<'_> = parse(text)?;
    let worlds: Vec<Members<'_>> = member(&project, "worlds").unwrap_or_default();
    let of = |holder| member::<Vec<Members<'_>>>(holder, "levels").unwrap_or_default();
    let levels: Vec<_> = [&project].into_iter().chain(&worlds).flat_map(of).collect();
    let (counter, next_uid) =
        project.get("nextUid").zip(member(&project, "nextUid")).ok_or_else(|| lacks("nextUid"))?;
    let seed = fingerprint(text.bytes().map(u64::from)) as u64;
    let mut amendment = ProjectAmendment { text, next_uid, seed, edits: Vec::new() };

    let (definitions, chosen) = (member(&project, "defs").ok_or_else(|| lacks("defs"))?, &levels[source.level]);
    let rules =
        diagram.rules().filter(|_| additions.has_rules).map(|rules| cover::rules_text(rules, None, &source.choices));
    let name: String = member(chosen, "identifier").unwrap_or_default();
    let documented = |doc: &str| rules.as_ref().map(|rules| parts::with_rules(doc, &name, rules));
    let (layer_uid, grid) = amendment.layer(&definitions, source.side as u32, documented)?;
    let kinds = amendment.kinds(&definitions, &additions.objects, source.side as u32)?;
    // In a row or a column, levels have no place in the world.
    let origin = ["worldX", "worldY"].map(|key| member::<i64>(chosen, key).unwrap_or(-1));
    let entity = |(number, Added { class, pos, side, properties, .. }): (u64, &Added)| {
        let definition = &kinds.iter().find(|kind| kind.0 == *class).expect("each class has been defined").1;
        let corner = [pos.x, pos.y].map(|at| ((f64::from(at) + (1.0 - side) / 2.0) * source.side).round() as i64);
        let value = |field: &Value| properties.iter().find(|own| field["identifier"] == own.0).map(|own| own.1);
        let fields =
            definition["fieldDefs"].as_array().into_iter().flatten().map(|field| parts::field(field, value(field)));
        let (side, iid) =
            (((side * source.side).round() as i64).max(1), parts::iid([amendment.seed, u64::MAX, number]));
        let mut entity = parts::entity(definition, corner, side, grid, iid, fields.collect());
        if origin != [-1, -1] {
            (entity["__worldX"], entity["__worldY"]) = ((origin[0] + corner[0]).into(), (origin[1] + corner[1]).into());
        }
        entity
    };
    let mut entities: Vec<_> = (0..).zip(&additions.objects).map(entity).collect();

    for (place, level) in levels.iter().enumerate() {
        let (all, layers) = list(level, "layerInstances")?;
        let new = if place == source.level { std::mem::take(&mut entities) } else { Vec::new() };
        match layers.iter().find(|own| is_called(own, "__identifier", OUR_LAYER)) {
            Some(ours) if place == source.level => {
                let (whole, old) = list(ours, "entityInstances")?;
                let outdated = Vec::from_iter(
                    source.replanned.iter().chain(additions.outdates).map(|class| parts::identifier(class)),
                );
                let texts = member::<Vec<&RawValue>>(ours, "entityInstances").unwrap_or_default();
                let kept = texts
                    .iter()
                    .zip(&old)
                    .filter(|own| !outdated.iter().any(|name| is_called(own.1, "__identifier", name)));
                let all: Vec<_> = kept.map(|own| own.0.get().into()).chain(new.iter().map(Value::to_string)).collect();
                amendment.edits.push((span(whole, text), format!("[{}]", all.join(",\n").replace('\r', ""))));
            }
            Some(_) => {}
            None => {
                let pixels = ["pxWid", "pxHei"].map(|key| member(level, key).unwrap_or(0));
                let iid = parts::iid([amendment.seed, place as u64, 0]);
                let mut layer = parts::layer(layer_uid, member(level, "uid").unwrap_or(0), grid, pixels, iid);
                layer["entityInstances"] = new.into();
                amendment.edits.push(prepended(all, &layer, text));
            }
        }
    }
    amendment.edits.push(replaced(counter, amendment.next_uid, text));
    Ok(out.write_all(edited(text, amendment.edits).as_bytes())?)
}
