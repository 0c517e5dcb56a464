use std::path::Path;

/// Run with `UPDATE_GENERATED=1` to rewrite the file.
#[test]
fn the_documented_schema_is_the_generated_one() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/protocol.schema.json");
    let generated = format!("{:#}\n", boardwire_protocol::schema());
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let documented = std::fs::read_to_string(&path).unwrap();
    assert!(documented == generated, "docs/protocol.schema.json is out of date; run this test with UPDATE_GENERATED=1");
}
