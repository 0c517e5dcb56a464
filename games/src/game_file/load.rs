//! Compiles a game file, and checks the members of its default export.

use std::collections::BTreeMap;

use rquickjs::module::WriteOptions;
use rquickjs::{Coerced, Ctx, Module, Object, Value};

use super::engine::Engine;
use super::fault::{GameFault, Problem};
use super::instance::{Member, default_export};
use super::json::{self, Role};
use super::limits::{LANGUAGES, NAME_CHARS, RULES_CHARS, TURN_TIME};
use super::shapes::{self, is_absent};
use super::source::Source;
use super::{GameFile, Translation};
use crate::clock::Clock;

const DEFAULT_CLOCK: Clock = Clock::PerMove { per_move_ms: 30_000 };
const MAX_LANGUAGE_TAG_BYTES: usize = 35;

pub(super) fn compile(source: Source) -> Result<GameFile, GameFault> {
    Engine::new().run(TURN_TIME, |ctx| {
        let in_file = |problem| source.fault(&ctx, "the file", problem);
        let (bytecode, game) = evaluate(&ctx, &source).map_err(in_file)?;
        let members = Members { source: &source, game };

        let (name, names) = members.read("name", |value| by_language(value, NAME_CHARS))?;
        members.read("name", |_| if name.trim().is_empty() { Err(Problem::rule("is empty")) } else { Ok(()) })?;
        let (rules, rules_by_language) = members.read("rules", |value| by_language(value, RULES_CHARS))?;
        let mut translations = BTreeMap::<String, Translation>::new();
        for (language, name) in names {
            translations.entry(language).or_default().name = Some(name);
        }
        for (language, rules) in rules_by_language {
            translations.entry(language).or_default().rules = Some(rules);
        }

        let mut lines = Vec::new();
        for member in Member::REQUIRED.into_iter().chain(Member::OPTIONAL) {
            let found = members.read(member.name(), |value| function_line(value, member, &source))?;
            lines.extend(found.map(|line| (member, line)));
        }
        members.read("seats", |seats| match is_absent(seats) || seats.as_number() == Some(2.0) {
            true => Ok(()),
            false => Err(Problem::shape("may only be 2", seats)),
        })?;
        let clock = members.read("clock", clock)?;
        let has_secrets = lines.iter().any(|&(member, _)| member == Member::View);
        let has_one_picture = !has_secrets && members.read("picture", ignores_its_seat)?;
        Ok(GameFile {
            source,
            bytecode,
            name,
            rules,
            translations,
            clock,
            lines,
            has_one_picture,
            reuse: Default::default(),
        })
    })
}

fn evaluate<'js>(ctx: &Ctx<'js>, source: &Source) -> Result<(Vec<u8>, Object<'js>), Problem> {
    let module = Module::declare(ctx.clone(), source.name.as_str(), source.text.as_str())?;
    let bytecode = module.write(WriteOptions { strip_source: true, ..WriteOptions::default() })?;
    Ok((bytecode, default_export(Ok(module))?))
}

struct Members<'a, 'js> {
    source: &'a Source,
    game: Object<'js>,
}

impl<'js> Members<'_, 'js> {
    fn read<T>(&self, key: &str, read: impl FnOnce(&Value<'js>) -> Result<T, Problem>) -> Result<T, GameFault> {
        let value = self.game.get(key).map_err(Problem::from);
        value.and_then(|value| read(&value)).map_err(|problem| self.source.fault(self.game.ctx(), key, problem))
    }
}

/// The English text, for which the first language stands in if there is none, and the other languages' texts.
fn by_language(value: &Value<'_>, max_chars: usize) -> Result<(String, Vec<(String, String)>), Problem> {
    if value.is_string() {
        return Ok((shapes::text(value, "its text", max_chars)?, Vec::new()));
    }
    let wrong = || Problem::shape("must be a string, or an object of them by language, such as {en, zh}", value);
    let mut texts = Vec::new();
    for property in shapes::record(value).ok_or_else(wrong)?.props::<String, Value>() {
        let (language, text) = property?;
        if texts.len() == LANGUAGES || language.len() > MAX_LANGUAGE_TAG_BYTES {
            return Err(Problem::rule(format!("may have up to {LANGUAGES} languages, each named like en or zh-TW")));
        }
        texts.push((language, shapes::text(&text, "each language's text", max_chars)?));
    }
    match texts.iter().position(|(language, _)| language == "en") {
        Some(index) => Ok((texts.remove(index).1, texts)),
        None => Ok((texts.first().ok_or_else(wrong)?.1.clone(), texts)),
    }
}

/// `None` for an optional member that the game lacks.
fn function_line(value: &Value<'_>, member: Member, source: &Source) -> Result<Option<u32>, Problem> {
    if is_absent(value) && Member::OPTIONAL.contains(&member) {
        return Ok(None);
    }
    let function = value.as_function().ok_or_else(|| Problem::shape("must be a function", value))?;
    let line = function.get::<_, Value>("lineNumber")?.as_int().and_then(|line| u32::try_from(line).ok());
    Ok(line.filter(|&line| line > 0).or_else(|| source.line_of_key(member.name())))
}

fn clock(value: &Value<'_>) -> Result<Clock, Problem> {
    if is_absent(value) {
        return Ok(DEFAULT_CLOCK);
    }
    match serde_json::from_value::<Clock>(json::encode(value, Role::View)?.to_value()) {
        Ok(clock) if clock.is_real_time() => Err(Problem::rule("cannot have ticks in a game file")),
        Ok(clock) => Ok(clock),
        Err(error) => Err(Problem::Shape { rule: "is not a time control".into(), found: Some(error.to_string()) }),
    }
}

/// Whether the function's text shows that it cannot see a second argument. Drawing is the dearest part of a turn, and
/// such a picture need be drawn only once for all three viewers.
fn ignores_its_seat(picture: &Value<'_>) -> Result<bool, Problem> {
    let Some(function) = picture.as_function() else { return Ok(false) };
    let Coerced(text) = function.as_value().get::<Coerced<String>>()?;
    let end = [text.find(')'), text.find("=>")].into_iter().flatten().min().unwrap_or(text.len());
    let head = &text[..end];
    // Commas inside the braces of `({board, last})` part no parameters.
    let outside_braces = match (head.split_once('{'), head.rsplit_once('}')) {
        (Some((before, inside)), Some((_, after))) if !inside.contains('{') => [before, after].concat(),
        _ => head.to_owned(),
    };
    let is_simple = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_$(".contains(c);
    let is_indirect = ["arguments", "eval", "[native code]"].iter().any(|word| text.contains(word));
    Ok(outside_braces.chars().all(is_simple) && !is_indirect)
}
