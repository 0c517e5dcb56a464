//! Stands between one node and a service. It can hold up all that passes, or lead elsewhere as a name in DNS can.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, RwLock, RwLockWriteGuard};
use std::thread;

use crate::services::address;

#[derive(Clone, Default)]
pub(crate) struct Valve {
    open: Arc<RwLock<()>>,
    target: Arc<Mutex<String>>,
}

impl Valve {
    /// Returns the URL to use instead.
    pub(crate) fn before(&self, url: &str) -> String {
        self.lead_to(url);
        let (listener, valve) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let url = url.replace(address(url), &listener.local_addr().unwrap().to_string());
        thread::spawn(move || {
            for node in listener.incoming().map_while(Result::ok) {
                let Ok(service) = TcpStream::connect(&*valve.target.lock().unwrap()) else { continue };
                for (from, to) in [(&node, &service), (&service, &node)] {
                    let (valve, from, to) = (valve.clone(), from.try_clone().unwrap(), to.try_clone().unwrap());
                    thread::spawn(move || {
                        valve.pass(&from, &to).ok();
                        to.shutdown(Shutdown::Both).ok();
                    });
                }
            }
        });
        url
    }

    /// The connections that are open stay where they are.
    pub(crate) fn lead_to(&self, url: &str) {
        *self.target.lock().unwrap() = address(url).into();
    }

    /// Until what it returns is dropped.
    pub(crate) fn shut(&self) -> RwLockWriteGuard<'_, ()> {
        self.open.write().unwrap()
    }

    fn pass(&self, mut from: &TcpStream, mut to: &TcpStream) -> io::Result<()> {
        let mut buffer = vec![0; 64 * 1024];
        to.set_nodelay(true)?;
        while let size @ 1.. = from.read(&mut buffer)? {
            drop(self.open.read());
            to.write_all(&buffer[..size])?;
        }
        Ok(())
    }
}
