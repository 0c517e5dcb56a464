//! Rewrites derived schemas into a shape from which code generators make complete, well-named types.
//!
//! The generators that matter, json-schema-to-typescript and datamodel-code-generator, ignore or duplicate whatever
//! stands beside a `$ref`, and give numbers for names to whatever is not a definition.

use std::mem::take;

use schemars::SchemaGenerator;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

/// The enums that a client never meets a new value of. Every other one takes any string.
const CLOSED_ENUMS: [&str; 4] = ["Direction", "Opponents", "Rows", "Status"];

/// Takes the generator's definitions, and rewrites them.
pub(crate) fn definitions(generator: &mut SchemaGenerator) -> Object {
    let path = generator.settings().definitions_path.to_string();
    let mut definitions = Definitions { path, by_name: Object::new() };
    for (name, mut schema) in generator.take_definitions(true) {
        if let Some(object) = schema.as_object_mut() {
            definitions.open_enum(&name, object);
            definitions.name_variants(&name, object);
        }
        definitions.add(&name, schema);
    }
    definitions.by_name
}

struct Definitions {
    path: String,
    by_name: Object,
}

impl Definitions {
    /// Returns a reference to the new definition.
    fn add(&mut self, name: &str, mut schema: Value) -> Value {
        if let Ok(schema) = <&mut schemars::Schema>::try_from(&mut schema) {
            RecursiveTransform(isolate_reference).transform(schema);
            RecursiveTransform(simplify_integers).transform(schema);
        }
        let earlier = self.by_name.insert(name.into(), schema);
        assert!(earlier.is_none(), "two schemas are called {name}");
        json!({"$ref": format!("#{}/{name}", self.path)})
    }

    /// Turns an enum such as `Reason` into `KnownReason` or any other string.
    fn open_enum(&mut self, name: &str, schema: &mut Object) {
        let Some(known) = string_enum(schema) else { return };
        if CLOSED_ENUMS.contains(&name) {
            *schema = known;
            return;
        }
        schema.retain(|keyword, _| keyword == "description");
        // TypeScript would merge a plain `string` with the known values, which an editor could then not suggest.
        let other = json!({"type": "string", "tsType": "(string & {})"});
        schema.insert("anyOf".into(), json!([self.add(&format!("Known{name}"), known.into()), other]));
    }

    /// Gives a definition to each variant of a union that has a title or a tag, such as `MovedMessage`.
    fn name_variants(&mut self, name: &str, union: &mut Object) {
        let Some(Value::Array(variants)) = union.remove("oneOf") else { return };
        union.remove("type");
        let shared = union.remove("properties");
        let references = variants.into_iter().map(|mut variant| {
            let Some(variant_name) = variant_name(name, &variant) else { return variant };
            for (field, schema) in shared.iter().filter_map(Value::as_object).flatten() {
                variant["properties"][field] = schema.clone();
            }
            self.add(&variant_name, extend_reference(variant))
        });
        union.insert("oneOf".into(), references.collect());
    }
}

/// The schema as one `enum` whose description explains each value, if it is a choice of documented strings.
fn string_enum(schema: &Object) -> Option<Object> {
    let mut description = format!("{}\n", schema.get("description")?.as_str()?);
    let mut values = Vec::new();
    for variant in schema.get("oneOf")?.as_array()? {
        let value = variant["const"].as_str()?;
        description += &format!("\n- `{value}`: {}", variant["description"].as_str()?);
        values.push(value);
    }
    json!({"description": description, "type": "string", "enum": values}).as_object_mut().map(take)
}

fn variant_name(union: &str, variant: &Value) -> Option<String> {
    if let Some(title) = variant["title"].as_str() {
        return Some(title.into());
    }
    let tag = variant["properties"].as_object()?.values().find_map(|field| field["const"].as_str())?;
    let capitalise = |word: &str| word[..1].to_uppercase() + &word[1..];
    Some(tag.split('_').map(capitalise).collect::<String>() + union)
}

/// Writes a `$ref` with more properties beside it as `allOf`, which generators read as inheritance.
fn extend_reference(mut variant: Value) -> Value {
    let Some(base) = variant.as_object_mut().and_then(|it| it.remove("$ref")) else { return variant };
    let description = variant.as_object_mut().and_then(|it| it.remove("description"));
    json!({"description": description.unwrap_or(json!("")), "allOf": [{"$ref": base}, variant]})
}

fn isolate_reference(schema: &mut schemars::Schema) {
    if schema.as_object().is_some_and(|keywords| keywords.len() > 1)
        && let Some(target) = schema.remove("$ref")
    {
        schema.insert("allOf".into(), json!([{"$ref": target}]));
    }
}

/// Unsigned formats are not standard, and a bound on a list's items would wrap each number in a class of its own.
fn simplify_integers(schema: &mut schemars::Schema) {
    if schema.get("format").and_then(Value::as_str).is_some_and(|format| format.starts_with("uint")) {
        schema.remove("format");
    }
    if let Some(Value::Object(items)) = schema.get_mut("items") {
        items.remove("minimum");
        items.remove("maximum");
    }
}
