use serde_json::Value;

use crate::includes;

/// Asserts that an answer has all that an earlier release gave for a fixture. A rating's deviation may only have grown,
/// as it does with each day since the fixture was made.
#[track_caller]
pub fn assert_as_before(answer: &Value, earlier: &Value) {
    let mut expected = earlier.clone();
    allow_for_idle_time(&mut expected, answer);
    assert!(includes(answer, &expected), "expected {expected}\n      in {answer}");
}

fn allow_for_idle_time(expected: &mut Value, answer: &Value) {
    match expected {
        Value::Array(items) => {
            items.iter_mut().enumerate().for_each(|(index, item)| allow_for_idle_time(item, &answer[index]));
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                if name == "deviation" && answer[name].as_u64() > field.as_u64() {
                    *field = answer[name].clone();
                }
                allow_for_idle_time(field, &answer[name]);
            }
        }
        _ => {}
    }
}
