//! The parts that an answer adds to an LDtk project, with every key that version 1.5 of its schema asks for.

use serde_json::{Value, json};

use super::additions::color;
use crate::base::rng::fingerprint;

/// The layer of all our entities. Its documentation has a line with the rules of each level.
pub(super) const OUR_LAYER: &str = "Hedgerow";
/// Before the class of an entity, so that it cannot have the name of one of the designer's.
const PREFIX: &str = "Hedgerow_";

pub(super) fn identifier(class: &str) -> String {
    format!("{PREFIX}{class}")
}

pub(super) fn class_of(identifier: &str) -> Option<&str> {
    identifier.strip_prefix(PREFIX)
}

pub(super) fn rules_in<'a>(doc: &'a str, level: &str) -> Option<&'a str> {
    doc.lines().find_map(|line| line.strip_prefix(level)?.strip_prefix(": "))
}

pub(super) fn with_rules(doc: &str, level: &str, rules: &str) -> String {
    let others = doc.lines().filter(|line| rules_in(line, level).is_none()).map(String::from);
    others.chain([format!("{level}: {rules}")]).collect::<Vec<_>>().join("\n")
}

/// An instance's identifier, which has the form of a UUID. The same answer to the same project gets the same.
pub(super) fn iid(seeds: [u64; 3]) -> String {
    let digits = format!("{:032x}", fingerprint(seeds));
    format!("{}-{}-4{}-8{}-{}", &digits[..8], &digits[8..12], &digits[13..16], &digits[17..20], &digits[20..])
}

fn with_nulls(mut object: Value, keys: &str) -> Value {
    keys.split_whitespace().for_each(|key| object[key] = Value::Null);
    object
}

pub(super) fn layer_definition(uid: i64, grid: u32, doc: Option<String>) -> Value {
    let known = json!({
        "__type": "Entities", "identifier": OUR_LAYER, "type": "Entities", "uid": uid, "doc": doc, "gridSize": grid,
        "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false,
        "hideFieldsWhenInactive": true, "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0,
        "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [],
        "excludedTags": [], "uiFilterTags": [], "useAsyncRender": false, "intGridValues": [], "intGridValuesGroups": [],
        "autoRuleGroups": [], "tilePivotX": 0, "tilePivotY": 0,
    });
    with_nulls(known, "uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid tilesetDefUid biomeFieldUid")
}

/// `pixels` is the width and the height of the level.
pub(super) fn layer(definition: i64, level: i64, grid: u32, pixels: [u32; 2], iid: String) -> Value {
    let known = json!({
        "__identifier": OUR_LAYER, "__type": "Entities", "__cWid": pixels[0].div_ceil(grid), "__cHei": pixels[1].div_ceil(grid),
        "__gridSize": grid, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "iid": iid, "levelId": level,
        "layerDefUid": definition, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "optionalRules": [], "intGridCsv": [],
        "autoLayerTiles": [], "seed": 0, "gridTiles": [], "entityInstances": [],
    });
    with_nulls(known, "__tilesetDefUid __tilesetRelPath overrideTilesetUid")
}

pub(super) fn entity_definition(class: &str, uid: i64, side: u32, fields: Vec<Value>) -> Value {
    let known = json!({
        "identifier": identifier(class), "uid": uid, "tags": [], "exportToToc": false, "allowOutOfBounds": false,
        "width": side, "height": side, "resizableX": true, "resizableY": true, "keepAspectRatio": false, "tileOpacity": 1,
        "fillOpacity": 0.6, "lineOpacity": 1, "hollow": false, "color": color(class).to_uppercase(), "renderMode": "Rectangle", "showName": false,
        "tileRenderMode": "FitInside", "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne", "pivotX": 0, "pivotY": 0, "minWidth": 1, "minHeight": 1, "fieldDefs": fields,
    });
    with_nulls(known, "doc maxWidth maxHeight tilesetId tileRect uiTileRect")
}

/// A number that may be left out.
pub(super) fn field_definition(name: &str, uid: i64) -> Value {
    let known = json!({
        "identifier": name, "__type": "Float", "uid": uid, "type": "F_Float", "isArray": false, "canBeNull": true,
        "editorDisplayMode": "Hidden", "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow",
        "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true, "useForSmartColor": false,
        "exportToToc": false, "searchable": false, "symmetricalRef": false, "autoChainRef": true, "allowOutOfLevelRef": true,
        "allowedRefs": "OnlySame", "allowedRefTags": [],
    });
    let unset = "doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix editorTextPrefix min max regex \
        acceptFileTypes defaultOverride textLanguageMode allowedRefsEntityUid tilesetUid";
    with_nulls(known, unset)
}

pub(super) fn field(definition: &Value, value: Option<f64>) -> Value {
    let raw = Vec::from_iter(value.map(|value| json!({"id": "V_Float", "params": [value]})));
    json!({
        "__identifier": definition["identifier"], "__type": definition["__type"], "__value": value, "__tile": null,
        "defUid": definition["uid"], "realEditorValues": raw,
    })
}

/// `corner` is its top left one in pixels, and `grid` the side of its layer's cells.
pub(super) fn entity(
    definition: &Value,
    corner: [i64; 2],
    side: i64,
    grid: u32,
    iid: String,
    fields: Vec<Value>,
) -> Value {
    json!({
        "__identifier": definition["identifier"], "__grid": corner.map(|at| at / i64::from(grid)), "__pivot": [0, 0],
        "__tags": definition["tags"], "__tile": null, "__smartColor": definition["color"], "iid": iid, "width": side,
        "height": side, "defUid": definition["uid"], "px": corner, "fieldInstances": fields,
    })
}
