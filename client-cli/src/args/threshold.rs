//! A limit on one number of a load test's summary, such as `latency_ms.p99<50`.

use std::fmt;
use std::str::FromStr;

use boardwire_games::normalize_typed;

const FORM: &str = "a threshold is a field of the JSON summary, one of < <= > >= == !=, and a number with no unit, \
                    as in 'latency_ms.p99<50'; quote it, or the shell takes < and > for itself";

type Comparison = fn(&f64, &f64) -> bool;

/// A sign comes before any that it begins with.
const SIGNS: [(&str, Comparison); 7] = [
    ("<=", f64::le),
    (">=", f64::ge),
    ("==", f64::eq),
    ("!=", f64::ne),
    ("<", f64::lt),
    (">", f64::gt),
    ("=", f64::eq),
];

#[derive(Clone)]
pub(crate) struct Threshold {
    pub field: String,
    pub limit: f64,
    sign: &'static str,
    comparison: Comparison,
}

impl Threshold {
    pub(crate) fn allows(&self, value: f64) -> bool {
        (self.comparison)(&value, &self.limit)
    }
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Threshold, &'static str> {
        let text = normalize_typed(typed);
        let (field, rest) = text.split_at(text.find(['<', '>', '=', '!']).ok_or(FORM)?);
        let (sign, comparison) = SIGNS.into_iter().find(|(sign, _)| rest.starts_with(sign)).ok_or(FORM)?;
        let limit = rest[sign.len()..].trim().parse().ok().filter(|limit: &f64| limit.is_finite()).ok_or(FORM)?;
        Ok(Threshold { field: field.trim().into(), limit, sign, comparison })
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.field, self.sign, self.limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_compares_as_it_reads() {
        for (typed, allowed) in [
            ("errors<2", [true, false, false]),
            (" errors <= 2 ", [true, true, false]),
            ("errors＞２", [false, false, true]),
            ("errors>=2.0", [false, true, true]),
            ("errors==2", [false, true, false]),
            ("errors=2e0", [false, true, false]),
            ("errors!=2", [true, false, true]),
        ] {
            let threshold: Threshold = typed.parse().unwrap();
            assert_eq!([1.0, 2.0, 3.0].map(|value| threshold.allows(value)), allowed, "{typed}");
            assert_eq!(threshold.field, "errors");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for typed in
            ["", "errors", "errors<", "errors<50ms", "errors<nan", "errors<inf", "errors=<1", "0<errors<1", "a!1"]
        {
            assert!(typed.parse::<Threshold>().is_err(), "{typed}");
        }
    }
}
