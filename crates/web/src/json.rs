//! Options from JSON, and reports to it.

use std::io::{self, Write};

use hedgerow::ops::{Argument, Value};
use serde::Serialize;
use serde_json::{Map, Value as Json, ser::Formatter};

/// JavaScript's numbers hold every whole one up to this.
const MOST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// A file among the options is `{"bytes": [offset, length]}` in `bytes`.
pub fn arguments(options: &str, bytes: &[u8]) -> hedgerow::Result<Vec<Argument>> {
    let options = serde_json::from_str(options).map_err(|_| io::Error::other("the options are no plain object"))?;
    Ok(entries(options, bytes))
}

fn entries(object: Map<String, Json>, bytes: &[u8]) -> Vec<Argument> {
    object.into_iter().map(|(key, item)| Argument::new(key, value(item, bytes))).collect()
}

fn value(json: Json, bytes: &[u8]) -> Value {
    let file = || {
        let [offset, length] = [0, 1].map(|index| json["bytes"][index].as_u64());
        bytes.get(offset? as usize..)?.get(..length? as usize)
    };
    if let Some(file) = file() {
        return Value::Bytes(file.into());
    }
    match json {
        Json::Null => Value::Nothing,
        Json::Bool(is_on) => Value::Switch(is_on),
        Json::Number(number) => number.as_i128().map_or(Value::Real(number.as_f64().unwrap_or(f64::NAN)), Value::Whole),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(|item| value(item, bytes)).collect()),
        Json::Object(object) => Value::Record(entries(object, bytes)),
    }
}

/// Writes a number that JavaScript would round as a string.
struct ExactNumbers;

impl Formatter for ExactNumbers {
    fn write_u64<W: ?Sized + Write>(&mut self, out: &mut W, number: u64) -> io::Result<()> {
        if number > MOST_EXACT { write!(out, "\"{number}\"") } else { write!(out, "{number}") }
    }
}

pub fn written(report: &impl Serialize) -> String {
    let mut text = Vec::new();
    report
        .serialize(&mut serde_json::Serializer::with_formatter(&mut text, ExactNumbers))
        .expect("a report is valid JSON");
    String::from_utf8(text).expect("JSON is UTF-8")
}
