//! The async runtime that a command runs on.

pub(crate) fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(work);
    // An engine may still be thinking about a game that is over.
    runtime.shutdown_background();
    outcome
}
