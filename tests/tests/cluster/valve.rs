//! Stands between one node and NATS, and can hold up all that passes.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, RwLock, RwLockWriteGuard};
use std::thread;

#[derive(Clone, Default)]
pub(crate) struct Valve(Arc<RwLock<()>>);

impl Valve {
    /// Returns the URL to use instead.
    pub(crate) fn before(&self, url: &str) -> String {
        let address = url[url.find("127.0.0.1:").unwrap()..].to_owned();
        let (listener, valve) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let url = url.replace(&address, &listener.local_addr().unwrap().to_string());
        thread::spawn(move || {
            for node in listener.incoming().map_while(Result::ok) {
                let Ok(nats) = TcpStream::connect(&address) else { continue };
                for (from, to) in [(&node, &nats), (&nats, &node)] {
                    let (valve, from, to) = (valve.clone(), from.try_clone().unwrap(), to.try_clone().unwrap());
                    thread::spawn(move || valve.pass(from, to).is_ok());
                }
            }
        });
        url
    }

    /// Until what it returns is dropped.
    pub(crate) fn shut(&self) -> RwLockWriteGuard<'_, ()> {
        self.0.write().unwrap()
    }

    fn pass(&self, mut from: TcpStream, mut to: TcpStream) -> io::Result<()> {
        let mut buffer = vec![0; 64 * 1024];
        to.set_nodelay(true)?;
        while let size @ 1.. = from.read(&mut buffer)? {
            drop(self.0.read());
            to.write_all(&buffer[..size])?;
        }
        Ok(())
    }
}
