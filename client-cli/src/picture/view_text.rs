//! A view as text, for a game that has no picture.

use serde_json::Value;

/// A member of an object or a row of a table to each line, indented by depth.
pub(super) fn lines(view: &Value) -> Vec<String> {
    match view {
        Value::String(text) => text.lines().map(String::from).collect(),
        Value::Object(members) => {
            members.iter().flat_map(|(name, member)| labelled(&format!("{name}:"), member)).collect()
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().flat_map(|item| labelled("-", item)).collect()
        }
        Value::Array(rows) if rows.iter().any(Value::is_array) => rows.iter().map(Value::to_string).collect(),
        _ => vec![view.to_string()],
    }
}

fn labelled(label: &str, value: &Value) -> Vec<String> {
    match lines(value).as_slice() {
        [only] => vec![format!("{label} {only}")],
        several => [label.into()].into_iter().chain(several.iter().map(|line| format!("  {line}"))).collect(),
    }
}
