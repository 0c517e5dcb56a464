//! Where bots are started.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::ipc::{Engine, PythonPaths};
use crate::process::Process;
use crate::{Bot, Fault, Language, python};

/// A failure to find Python may pass, but is not worth a search for each caller.
const SEARCH_AGAIN: Duration = Duration::from_secs(60);

/// Starts and checks bots. Make one and clone it. It costs nothing until it is used, and it does not bound how many
/// bots run at once.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    python: Arc<Mutex<Option<Search>>>,
}

#[derive(Debug)]
struct Search {
    found: Result<PythonPaths, Fault>,
    when: Instant,
}

impl Sandbox {
    /// A sandbox that has not yet started any process, or looked for Python.
    pub fn new() -> Sandbox {
        Sandbox::default()
    }

    /// Why this machine does not run `language`, or `None` if it does. The first call for Python tries it out.
    pub async fn why_unavailable(&self, language: Language) -> Option<String> {
        self.engine(language).await.err().map(|fault| fault.message)
    }

    /// Compiles the code and runs its top level in a child, to find syntax errors and a missing `move`.
    pub async fn check(&self, language: Language, code: &[u8]) -> Result<(), Fault> {
        self.start(language, code).await?.check().await
    }

    /// A bot for one game. None of its code runs until it is first asked, so only `TooLarge`, `Unavailable` and a
    /// file that is not text fail here.
    pub async fn start(&self, language: Language, code: &[u8]) -> Result<Bot, Fault> {
        let code = language.prepare(code)?;
        Ok(Bot::new(Process::start(self.engine(language).await?).await?, code))
    }

    async fn engine(&self, language: Language) -> Result<Engine, Fault> {
        match language {
            Language::JavaScript => Ok(Engine::JavaScript),
            Language::Python => self.python().await.map(Engine::Python),
            Language::Wasm => Ok(Engine::Wasm),
        }
    }

    async fn python(&self) -> Result<PythonPaths, Fault> {
        let mut last = self.python.lock().await;
        last.take_if(|search| search.found.is_err() && search.when.elapsed() > SEARCH_AGAIN);
        match &*last {
            Some(search) => search.found.clone(),
            None => last.insert(Search { found: python::find().await, when: Instant::now() }).found.clone(),
        }
    }
}
