//! JavaScript values as JSON text. Whatever `JSON.stringify` would drop or change in silence is refused.

use std::io::Write;

use rquickjs::{Array, Atom, Object, Value};

use super::fault::{Problem, describe};
use super::limits::{JSON_BYTES, JSON_DEPTH};
use crate::view::View;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    State,
    /// As in `JSON.stringify`, `undefined` is left out of an object and is `null` elsewhere. That is how a view most
    /// simply hides something, and no later turn depends on it.
    View,
}

pub(crate) fn encode(value: &Value<'_>, role: Role) -> Result<View, Problem> {
    let name = if role == Role::State { "state" } else { "view" };
    if value.is_undefined() {
        return Err(Problem::rule(format!("must return a {name}, and returned nothing")));
    }
    let plain = Object::new(value.ctx().clone())?.get_prototype();
    let mut encoder = Encoder { json: Vec::with_capacity(256), role, plain, parents: Vec::new() };
    match encoder.value(value) {
        Ok(()) => Ok(View::from_json(String::from_utf8(encoder.json).expect("only strings were written"))),
        Err(Refusal::Thrown(error)) => Err(error.into()),
        Err(Refusal::TooLarge) => Err(Problem::rule(format!("made a {name} of more than {} KiB", JSON_BYTES >> 10))),
        Err(Refusal::TooDeep) => Err(Problem::rule(format!("made a {name} nested more than {JSON_DEPTH} deep"))),
        Err(Refusal::NotJson { path, found }) => Err(Problem::Shape {
            rule: format!("made a {name} that is not JSON"),
            found: Some(format!("{name}{path} is {found}")),
        }),
    }
}

enum Refusal {
    Thrown(rquickjs::Error),
    TooLarge,
    TooDeep,
    NotJson { path: String, found: String },
}

impl Refusal {
    fn not_json(found: impl Into<String>) -> Refusal {
        Refusal::NotJson { path: String::new(), found: found.into() }
    }

    fn inside(mut self, step: &str) -> Refusal {
        if let Refusal::NotJson { path, .. } = &mut self {
            path.insert_str(0, step);
        }
        self
    }
}

impl From<rquickjs::Error> for Refusal {
    fn from(error: rquickjs::Error) -> Refusal {
        match error {
            rquickjs::Error::Utf8(_) => Refusal::not_json("text with half of a surrogate pair"),
            other => Refusal::Thrown(other),
        }
    }
}

struct Encoder<'js> {
    json: Vec<u8>,
    role: Role,
    /// `Object.prototype`.
    plain: Option<Object<'js>>,
    parents: Vec<Object<'js>>,
}

impl<'js> Encoder<'js> {
    fn value(&mut self, value: &Value<'js>) -> Result<(), Refusal> {
        // Writing to a vector cannot fail.
        if let Some(number) = value.as_int() {
            let _ = serde_json::to_writer(&mut self.json, &number);
        } else if value.is_null() || (value.is_undefined() && self.role == Role::View) {
            self.json.extend(b"null");
        } else if let Some(truth) = value.as_bool() {
            let _ = serde_json::to_writer(&mut self.json, &truth);
        } else if let Some(number) = value.as_float().filter(|number| number.is_finite()) {
            // Adding zero turns -0 into 0.
            let _ = write!(self.json, "{}", number + 0.0);
        } else if let Some(text) = value.as_string() {
            self.text(text.clone().to_cstring()?.validate()?.as_str())?;
        } else if let Some(object) = value.as_object().filter(|object| self.is_plain(object)) {
            self.container(object)?;
        } else {
            return Err(Refusal::not_json(if value.is_proxy() { "a Proxy".into() } else { describe(value) }));
        }
        if self.json.len() > JSON_BYTES { Err(Refusal::TooLarge) } else { Ok(()) }
    }

    fn is_plain(&self, object: &Object<'js>) -> bool {
        let has_no_class = || object.get_prototype().is_none_or(|prototype| Some(prototype) == self.plain);
        object.is_array() || (!object.is_proxy() && !object.is_function() && has_no_class())
    }

    fn text(&mut self, text: &str) -> Result<(), Refusal> {
        if text.len() > JSON_BYTES {
            return Err(Refusal::TooLarge);
        }
        let _ = serde_json::to_writer(&mut self.json, text);
        Ok(())
    }

    fn container(&mut self, object: &Object<'js>) -> Result<(), Refusal> {
        if self.parents.contains(object) {
            return Err(Refusal::not_json("a cycle: it contains itself"));
        }
        if self.parents.len() == JSON_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.parents.push(object.clone());
        match object.as_array() {
            Some(array) => self.array(array)?,
            None => self.object(object)?,
        }
        self.parents.pop();
        Ok(())
    }

    fn array(&mut self, array: &Array<'js>) -> Result<(), Refusal> {
        self.json.push(b'[');
        let length = array.len();
        for index in 0..length {
            if index > 0 {
                self.json.push(b',');
            }
            self.value(&array.get(index)?).map_err(|refusal| refusal.inside(&format!("[{index}]")))?;
        }
        self.json.push(b']');
        // Indexes come first, so any other key is the last. `board[-1] = 0` makes one.
        let mut keys = array.as_object().keys::<Atom>();
        if self.role == Role::State && keys.len() > length {
            let key = keys.next_back().transpose()?.map(|key| key.to_string_lossy()).transpose()?.unwrap_or_default();
            return Err(Refusal::not_json(format!("a list that also has the key {key:?}")));
        }
        Ok(())
    }

    fn object(&mut self, object: &Object<'js>) -> Result<(), Refusal> {
        self.json.push(b'{');
        let start = self.json.len();
        for property in object.props::<String, Value>() {
            let (key, value) = property?;
            if value.is_undefined() && self.role == Role::View {
                continue;
            }
            if self.json.len() > start {
                self.json.push(b',');
            }
            self.text(&key)?;
            self.json.push(b':');
            self.value(&value).map_err(|refusal| refusal.inside(&format!(".{key}")))?;
        }
        self.json.push(b'}');
        Ok(())
    }
}
