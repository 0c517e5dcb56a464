//! Copying SQLite files into PostgreSQL.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;
use crate::store::{RecordFilter, transfer};

fn new_file() -> (PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    (folder.path().join("test.db"), folder)
}

/// What a server would find, as text.
async fn contents(store: &Store) -> String {
    let mut logs = Vec::from_iter(store.live_logs().await.unwrap().into_iter().map(|(room, log)| (room, log.unwrap())));
    logs.sort_by_key(|(room, _)| *room);
    let records = store.records(RecordFilter::default(), 100, |it| it).await.unwrap();
    let mut text = format!("{logs:?} {records:?} {:?}", store.sanctions(NOW).await.unwrap());
    for bot in store.queued_bots().await.unwrap() {
        text += &format!("{:?} {:?}", store.versions(bot).await.unwrap(), store.bot_games(bot).await.unwrap());
    }
    let mut under_way = store.tournaments_under_way().await.unwrap();
    under_way.sort();
    text + &format!("{:?} {under_way:?}", store.tournaments(None, None, 100).await.unwrap())
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_file_of_any_format_reads_the_same_from_postgres_and_is_left_as_it_was() {
    for format in 1..=crate::store::migrations::SQLITE.len() {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/fixtures/format-{format}.db"));
        let (file, _folder) = new_file();
        std::fs::copy(&fixture, &file).unwrap();
        with_database(ENGLISH, async |url| {
            let tables = transfer(&file, url).await.unwrap();
            assert!(std::fs::read(&file).unwrap() == std::fs::read(&fixture).unwrap());
            let (source, copy) = (Store::open(&file).await.unwrap(), Store::connect(url).await.unwrap());
            assert!(!copy.live_logs().await.unwrap().is_empty());
            assert_eq!(contents(&copy).await, contents(&source).await);
            for (table, rows) in tables.into_iter().filter(|&(table, _)| table != "journal") {
                assert_eq!([count(&source, table).await, count(&copy, table).await], [rows as i64; 2], "{table}");
            }
        })
        .await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn logs_and_ids_go_on_where_they_left_off() {
    let (file, _folder) = new_file();
    let source = Store::open(&file).await.unwrap();
    let (one, other) = (guest(&source, "One").await, guest(&source, "Other").await);
    let started = |at| vec![Fact::Started { at: UnixMs(at) }];
    try_join_all((1..=4).map(|number| source.open_room(room(number), &[], None))).await.unwrap();
    for at in 0..5 {
        try_join_all((1..=4).map(|number| source.append(room(number), started(at)))).await.unwrap();
    }
    source.add_chat(room(1), &chat_entry(&one, "\\N\t'\"", false)).await.unwrap();
    finish(&source, win(4, [&one, &other])).await;
    assert_eq!(source.expire_guest_records(&mut 0, NOW, NOW).await.unwrap(), 1);

    with_database(ENGLISH, async |url| {
        assert!(format!("{:#}", transfer(&file, url).await.unwrap_err()).contains("already using it"));
        source.close().await;
        drop(source);
        transfer(&file, url).await.unwrap();
        assert!(format!("{:#}", transfer(&file, url).await.unwrap_err()).contains("already has data"));

        let copy = Store::connect(url).await.unwrap();
        copy.append(room(1), started(5)).await.unwrap();
        assert_eq!(copy.live_log(room(1)).await.unwrap(), Vec::from_iter((0..=5).flat_map(started)));
        assert_eq!(count(&copy, "journal").await, 16);
        copy.add_chat(room(1), &chat_entry(&other, "next", false)).await.unwrap();
        assert_eq!(
            copy.chat_of(room(1)).await.unwrap(),
            [chat_entry(&one, "\\N\t'\"", false), chat_entry(&other, "next", false)]
        );
        finish(&copy, win(3, [&one, &other])).await;
        assert_eq!(copy.records(RecordFilter::default(), 9, |it| it).await.unwrap()[0].0, 2);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_failure_leaves_the_target_as_new() {
    let altering = "CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql
                        AS 'BEGIN NEW.text = upper(NEW.text); RETURN NEW; END';
                    CREATE TRIGGER shout BEFORE INSERT ON chat FOR EACH ROW EXECUTE FUNCTION shout()";
    for (in_source, in_target, complaint) in [
        ("CREATE TABLE notes (text TEXT)", "", r#"does not know, "notes""#),
        ("ALTER TABLE bots ADD COLUMN colour TEXT", "", r#"the table bots: column "colour""#),
        ("UPDATE chat SET text = char(0)", "", "the table chat: invalid byte"),
        ("SELECT 1", "INSERT INTO nodes (id, expires_at, rooms) VALUES (1, 'infinity', 0)", "a server is using"),
        ("SELECT 1", altering, "the table chat did not read back the same"),
    ] {
        let (file, _folder) = new_file();
        let source = Store::open(&file).await.unwrap();
        source.add_chat(room(1), &chat_entry(&guest(&source, "One").await, "hi", false)).await.unwrap();
        source.write(Locks::none(), [sql(in_source)]).await.unwrap();
        source.close().await;
        drop(source);
        with_store_at(async |target, url| {
            run(url, in_target).await;
            let error = format!("{:#}", transfer(&file, url).await.unwrap_err());
            assert!(error.contains(complaint), "{error}");
            assert_eq!([count(target, "players").await, count(target, "tokens").await], [3, 0]);
        })
        .await;
    }
}
