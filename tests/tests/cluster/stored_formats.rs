//! PostgreSQL databases that earlier releases wrote must open whole. `examples/write_fixture.rs` made each.

use std::path::Path;
use std::process::Command;

use boardwire_tests::{Database, assert_game_file_goes_on, assert_opens_whole, output_of};
use serde_json::Value;

use crate::harness::start_node;
use crate::services::Services;

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn every_earlier_database_opens_whole() {
    let services = Services::start();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let files = fixtures.read_dir().unwrap().map(|file| file.unwrap().path());
    let dumps = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|extension| extension == "sql")));
    assert!(dumps.contains(&fixtures.join("postgres-2.sql")));
    for dump in dumps {
        println!("opening {}", dump.display());
        let database = Database::create(services.url("postgres"));
        output_of(
            Command::new("psql")
                .args(["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file"])
                .arg(&dump)
                .arg(database.url()),
        );
        let nodes = [(); 2].map(|()| start_node(&database.url(), services.url("nats")));
        let answers: Value = serde_json::from_slice(&std::fs::read(dump.with_extension("json")).unwrap()).unwrap();
        assert_opens_whole(nodes.each_ref(), &database.url(), &answers);
        if !["postgres-2.sql", "postgres-3.sql"].iter().any(|before_game_files| dump.ends_with(before_game_files)) {
            assert_game_file_goes_on(nodes.each_ref());
        }
    }
}
