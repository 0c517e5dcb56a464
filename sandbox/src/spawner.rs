//! Starts children from a thread that never ends, because Linux kills a child when the thread that started it does.

use std::io;
use std::process::Stdio;
use std::sync::{Mutex, PoisonError, mpsc};

use tokio::process::{Child, Command};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::ipc::{CHILD_FLAG, Engine, Setup};

type Job = Box<dyn FnOnce() + Send>;

static JOBS: Mutex<Option<mpsc::Sender<Job>>> = Mutex::new(None);

pub(crate) async fn spawn(engine: Engine) -> io::Result<Child> {
    let mut command = command(&Setup { parent: std::process::id(), engine })?;
    let (reply, child) = oneshot::channel();
    let runtime = Handle::current();
    let job = move || {
        let _runtime = runtime.enter();
        // If no one is waiting, dropping the child kills it.
        let _ = reply.send(command.spawn());
    };
    jobs()?.send(Box::new(job)).map_err(|_| io::Error::other("the thread that starts bots has ended"))?;
    child.await.map_err(io::Error::other)?
}

fn jobs() -> io::Result<mpsc::Sender<Job>> {
    let mut jobs = JOBS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(sender) = &*jobs {
        return Ok(sender.clone());
    }
    let (sender, queue) = mpsc::channel::<Job>();
    std::thread::Builder::new().name("bot-spawner".into()).spawn(|| queue.into_iter().for_each(|job| job()))?;
    Ok(jobs.insert(sender).clone())
}

fn command(setup: &Setup) -> io::Result<Command> {
    // The link still leads to the running program after an upgrade has replaced its file.
    let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = Command::new(program);
    command.arg(CHILD_FLAG).arg(serde_json::to_string(setup)?).env_clear().kill_on_drop(true);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // In a group of its own, the terminal's Ctrl-C and `fg` do not reach it.
    #[cfg(unix)]
    command.arg0("boardwire-sandbox").current_dir("/").process_group(0);
    Ok(command)
}
