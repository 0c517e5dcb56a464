//! Stands between the nodes and NATS or PostgreSQL, and loses one chosen message.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

/// PostgreSQL's "ready for query, and in no transaction", which follows a commit.
const IDLE: &[u8] = b"Z\0\0\0\x05I";

type Relay = fn(&LossyProxy, &TcpStream, &TcpStream) -> io::Result<()>;

#[derive(Clone, Default)]
pub(crate) struct LossyProxy {
    /// What the next message to lose has in it.
    wanted: Arc<Mutex<Option<String>>>,
    has_lost: Arc<AtomicBool>,
}

impl LossyProxy {
    /// Returns the URL to use instead. The message is one that a node publishes.
    pub(crate) fn before_nats(&self, url: &str) -> String {
        self.listen(url, LossyProxy::relay_nats)
    }

    /// Returns the URL to use instead. What is lost is the answer to the commit of the write that has the text, and
    /// with it the connection.
    pub(crate) fn before_postgres(&self, url: &str) -> String {
        self.listen(url, LossyProxy::relay_postgres)
    }

    pub(crate) fn lose_next_with(&self, text: &str) {
        *self.wanted.lock().unwrap() = Some(text.into());
    }

    #[track_caller]
    pub(crate) fn wait_for_the_loss(&self) {
        boardwire_tests::wait_until(|| self.has_lost.swap(false, Ordering::SeqCst));
    }

    fn is_the_one(&self, bytes: &[u8]) -> bool {
        self.wanted.lock().unwrap().take_if(|text| String::from_utf8_lossy(bytes).contains(text.as_str())).is_some()
    }

    fn listen(&self, url: &str, relay: Relay) -> String {
        let address = crate::services::address(url).to_owned();
        let (listener, proxy) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let url = url.replace(&address, &listener.local_addr().unwrap().to_string());
        thread::spawn(move || {
            for node in listener.incoming().map_while(Result::ok) {
                let (proxy, Ok(service)) = (proxy.clone(), TcpStream::connect(&address)) else { continue };
                [&node, &service].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
                thread::spawn(move || relay(&proxy, &node, &service).is_ok());
            }
        });
        url
    }

    fn relay_nats(&self, node: &TcpStream, mut nats: &TcpStream) -> io::Result<()> {
        thread::scope(|threads| {
            threads.spawn(move || pass_while(nats, node, |_| true));
            let (_both, mut from_node) = (HangUp([node, nats]), BufReader::new(node));
            loop {
                let mut line = String::new();
                if from_node.read_line(&mut line)? == 0 {
                    return Ok(());
                }
                let size = line.strip_prefix("PUB ").and_then(|rest| rest.split_whitespace().last()?.parse().ok());
                let mut payload = vec![0; size.map_or(0, |size: usize| size + "\r\n".len())];
                from_node.read_exact(&mut payload)?;
                if self.is_the_one(&payload) {
                    self.has_lost.store(true, Ordering::SeqCst);
                } else {
                    nats.write_all(&[line.as_bytes(), &payload].concat())?;
                }
            }
        })
    }

    fn relay_postgres(&self, node: &TcpStream, postgres: &TcpStream) -> io::Result<()> {
        let is_doomed = AtomicBool::new(false);
        let doom = |request: &[u8]| is_doomed.fetch_or(self.is_the_one(request), Ordering::SeqCst);
        thread::scope(|threads| {
            threads.spawn(|| {
                pass_while(node, postgres, |request| {
                    doom(request);
                    true
                })
            });
            pass_while(postgres, node, |answer| {
                let is_lost = is_doomed.load(Ordering::SeqCst) && answer.ends_with(IDLE);
                self.has_lost.fetch_or(is_lost, Ordering::SeqCst);
                !is_lost
            })
        })
    }
}

fn pass_while(mut from: &TcpStream, mut to: &TcpStream, passes: impl Fn(&[u8]) -> bool) -> io::Result<()> {
    let (_both, mut buffer) = (HangUp([from, to]), vec![0; 64 * 1024]);
    loop {
        let size = from.read(&mut buffer)?;
        if size == 0 || !passes(&buffer[..size]) {
            return Ok(());
        }
        to.write_all(&buffer[..size])?;
    }
}

/// Ends the other direction's thread too.
struct HangUp<'a>([&'a TcpStream; 2]);

impl Drop for HangUp<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
    }
}
