//! What a client said in `hello` that it can play.

use boardwire_games::OpeningRule;
use boardwire_protocol::Error;
use boardwire_protocol::request::Feature;
use serde::{Deserialize, Serialize};

use crate::support::errors::not_allowed;

/// A feature's bit is its index here. The bits pass between nodes and are stored, so the list may only grow.
const FEATURES: [Feature; 2] = [Feature::Swap2, Feature::Taraguchi10];

/// A set of features. Collecting those of several connections gives what any of them supports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Supports(pub u32);

impl Supports {
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Whether such a client may be seated under this rule, or with `None` under no rule.
    pub(crate) fn covers(self, rule: Option<OpeningRule>) -> bool {
        rule.is_none_or(|rule| self.0 & Supports::from(Feature::from(rule)).0 != 0)
    }

    pub(crate) fn check(self, rule: Option<OpeningRule>) -> Result<(), Error> {
        let Some(rule) = rule.filter(|_| !self.covers(rule)) else { return Ok(()) };
        let name = rule.name();
        Err(not_allowed(format!(
            r#"this game opens by {name}, and your client's hello did not say "supports":["{rule}"]"#
        )))
    }
}

impl From<Feature> for Supports {
    fn from(feature: Feature) -> Supports {
        Supports(FEATURES.iter().position(|&known| known == feature).map_or(0, |index| 1 << index))
    }
}

impl<T: Into<Supports>> FromIterator<T> for Supports {
    fn from_iter<I: IntoIterator<Item = T>>(sets: I) -> Supports {
        Supports(sets.into_iter().fold(0, |bits, set| bits | set.into().0))
    }
}
