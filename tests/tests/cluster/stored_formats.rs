//! PostgreSQL databases that earlier releases wrote must open whole. `examples/write_fixture.rs` made each.

use std::path::Path;
use std::process::Command;

use boardwire_tests::{
    Database, SERVICE_KEY, Server, assert_club_goes_on, assert_game_file_goes_on, assert_ladder_goes_on,
    assert_opens_whole, output_of,
};
use serde_json::Value;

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
        let (url, nats) = (database.url(), services.url("nats"));
        let flags = format!("--rate-limits off --database {url} --nats {nats} --service-key {SERVICE_KEY}");
        let nodes = [(); 2].map(|()| Server::one_process(&flags));
        let answers: Value = serde_json::from_slice(&std::fs::read(dump.with_extension("json")).unwrap()).unwrap();
        assert_opens_whole(nodes.each_ref(), &url, &answers);
        let format: u32 = dump.file_stem().unwrap().to_string_lossy().replace("postgres-", "").parse().unwrap();
        if format >= 4 {
            assert_game_file_goes_on(nodes.each_ref());
        }
        if format >= 5 {
            assert_club_goes_on(nodes.each_ref(), &url);
        }
        if format >= 6 {
            assert_ladder_goes_on(nodes.each_ref());
        }
    }
}
