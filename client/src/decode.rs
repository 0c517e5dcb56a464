//! Reads a server's text, with a short cut for the message that makes up nearly all of it.

use boardwire_protocol::{Message, printable};

use crate::error::Error;

pub(crate) fn decode(text: &str) -> Result<(Option<i64>, Message), Error> {
    // `Message::decode` buffers every field twice while it looks for `re` and `type`. A `moved` answers no request.
    let decoded = if text.starts_with(r#"{"type":"moved","#) {
        serde_json::from_str(text).map(|moved| (None, Message::Moved(moved)))
    } else {
        Message::decode(text)
    };
    decoded.map_err(|error| Error::NotBoardwire(printable(&error.to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_reads_the_same_wherever_its_type_is() {
        let fields =
            r#""room":"k3x9qm2d7t","turn":3,"moves":["up","left"],"to_move":[0,1],"clocks":[1,2],"running":true"#;
        let [first, last] = [format!(r#"{{"type":"moved",{fields}}}"#), format!(r#"{{{fields},"type":"moved"}}"#)];
        assert_eq!(decode(&first).unwrap(), decode(&last).unwrap());
        assert!(matches!(decode(r#"{"type":"moved","turn":3}"#), Err(Error::NotBoardwire(_))));
    }
}
