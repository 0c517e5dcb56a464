//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::sync::Once;

use anyhow::Result;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use tokio::sync::mpsc;

use super::palette::Depth;
use crate::stop::Stop;

pub(super) struct Terminal {
    /// Never dropped, because ratatui's own clean-up panics on a terminal that has hung up.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
    pub depth: Depth,
    events: mpsc::Receiver<Event>,
    signals: mpsc::Receiver<Stop>,
    has_mouse: bool,
}

impl Terminal {
    pub(super) fn open() -> Result<Terminal> {
        let signals = Stop::listen()?;
        let inner = ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?);
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        enable_raw_mode()?;
        let terminal = Terminal { inner, depth: Depth::detect(), events: read_events(), signals, has_mouse: false };
        // After SIGKILL the terminal may still be on its alternate screen, and entering it again clears nothing.
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        Ok(terminal)
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> Result<()> {
        let drawn = self.inner.draw(|frame| {
            paint(frame.buffer_mut());
            self.depth.limit(frame.buffer_mut());
        });
        drawn.map(drop).map_err(hung_up)
    }

    /// Clicks are reported only while they are of use, since that stops people selecting text such as a link.
    pub(super) fn capture_mouse(&mut self, wanted: bool) -> Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture).map_err(hung_up),
            (true, false) => execute!(io::stdout(), DisableMouseCapture).map_err(hung_up),
            _ => Ok(()),
        }
    }

    pub(super) fn ring_bell(&mut self) -> Result<()> {
        execute!(io::stdout(), crossterm::style::Print('\x07')).map_err(hung_up)
    }

    /// The next key press, click or resize. Ctrl-C and signals come as a [`Stop`].
    pub(super) async fn next_event(&mut self) -> Result<Event> {
        loop {
            let event = tokio::select! {
                Some(stop) = self.signals.recv() => return Err(stop.into()),
                event = self.events.recv() => event.ok_or(Stop::HANGUP)?,
            };
            match event {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('c') => {
                    return Err(Stop::INTERRUPT.into());
                }
                event => return Ok(event),
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Only the first call acts: leaving the alternate screen twice would move the cursor back over later output.
pub(super) fn restore() {
    static RESTORED: Once = Once::new();
    RESTORED.call_once(|| {
        // These fail only when there is no terminal left to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    });
}

fn hung_up(_: io::Error) -> anyhow::Error {
    Stop::HANGUP.into()
}

/// On a thread of its own, because crossterm's reader never returns from a terminal that has hung up. Its async stream
/// would trap the runtime there, with SIGHUP still unhandled.
fn read_events() -> mpsc::Receiver<Event> {
    let (sender, receiver) = mpsc::channel(16);
    let mut events = std::iter::from_fn(|| crossterm::event::read().ok());
    std::thread::spawn(move || events.try_for_each(|event| sender.blocking_send(event)));
    receiver
}
