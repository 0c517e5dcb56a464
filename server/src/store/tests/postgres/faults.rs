//! Databases that must be refused, and connections that break or hang.

use std::time::Duration;

use super::*;

async fn refusal(url: &str) -> String {
    format!("{:#}", Store::connect(url).await.err().unwrap())
}

/// Has PostgreSQL run `action` whenever it commits a line of the journal.
async fn on_commit(url: &str, action: &str) {
    let script = format!(
        "DROP FUNCTION IF EXISTS fault CASCADE;
         CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {action}; RETURN NULL; END $$;
         CREATE CONSTRAINT TRIGGER fault AFTER INSERT ON journal INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fault()"
    );
    run(url, &script).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_from_a_newer_release_or_in_another_encoding_is_refused() {
    with_store_at(async |_, url| {
        run(url, "INSERT INTO _sqlx_migrations VALUES (999, '', now(), true, '', 0)").await;
        assert!(refusal(url).await.contains("a newer release"));
    })
    .await;
    with_database("ENCODING 'LATIN1' LOCALE 'C'", async |url| assert!(refusal(url).await.contains("is LATIN1"))).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_write_is_in_doubt_only_if_its_commit_went_unanswered() {
    with_store_at(async |store, url| {
        store.open_room(room(1), &[], None).await.unwrap();
        for (fault, in_doubt) in [
            ("RAISE 'refused'", false),
            ("PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60)", true),
            ("PERFORM pg_sleep(60)", true),
        ] {
            on_commit(url, fault).await;
            let failed =
                tokio::join!(store.append(room(1), vec![Fact::Recovered]), store.open_room(room(2), &[], None));
            assert_eq!([failed.0, failed.1].map(|it| it.unwrap_err().is_in_doubt()), [in_doubt; 2], "{fault}");
            // The last fault leaves two connections hanging, which these must not be given.
            assert!(store.is_writable().await);
            assert_eq!(count(store, "live_rooms").await, 1);
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn connections_that_were_lost_while_idle_fail_no_call() {
    with_store_at(async |store, url| {
        for round in 0..2 {
            try_join_all((0..8).map(|number| store.open_room(room(10 * round + number), &[], None))).await.unwrap();
            store.append(room(0), vec![Fact::Recovered]).await.unwrap();
            let others = "pg_stat_activity WHERE datname = current_database() AND application_name = 'boardwire'";
            run(url, &format!("SELECT pg_terminate_backend(pid) FROM {others}")).await;
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        assert_eq!(store.live_log(room(0)).await.unwrap().len(), 2);
        store.discard_room(room(0)).await.unwrap();
        assert_eq!(count(store, "journal").await, 15);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_frozen_node_loses_its_locks() {
    with_store_at(async |store, _| {
        let (ada, (locked, is_locked)) = (guest(store, "Ada").await.id, tokio::sync::oneshot::channel());
        let frozen = store.transact::<()>(Locks::players([ada]), |_| {
            locked.send(()).unwrap();
            Box::pin(std::future::pending())
        });
        let mut frozen = Box::pin(frozen);
        // From here the frozen side is not polled, so only PostgreSQL can free the lock.
        drop(futures::future::select(&mut frozen, is_locked).await);
        tokio::time::sleep(Duration::from_secs(2)).await;
        store.remove_tokens_of(ada).await.unwrap();
        assert!(!frozen.await.unwrap_err().is_in_doubt());
    })
    .await;
}
