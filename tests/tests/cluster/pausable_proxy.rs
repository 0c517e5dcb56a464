//! A TCP proxy between one node and a service. It can be paused, cut, or redirected as a DNS name can.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, RwLock, RwLockWriteGuard};
use std::thread;

use crate::services::address;

#[derive(Clone, Default)]
pub(crate) struct PausableProxy {
    open: Arc<RwLock<()>>,
    target: Arc<Mutex<String>>,
    sockets: Arc<Mutex<Vec<TcpStream>>>,
}

impl PausableProxy {
    /// Returns the URL to use instead.
    pub(crate) fn before(&self, url: &str) -> String {
        self.redirect_to(url);
        let (listener, proxy) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let url = url.replace(address(url), &listener.local_addr().unwrap().to_string());
        thread::spawn(move || {
            for node in listener.incoming().map_while(Result::ok) {
                let Ok(service) = TcpStream::connect(&*proxy.target.lock().unwrap()) else { continue };
                proxy.sockets.lock().unwrap().push(node.try_clone().unwrap());
                for (from, to) in [(&node, &service), (&service, &node)] {
                    let (proxy, from, to) = (proxy.clone(), from.try_clone().unwrap(), to.try_clone().unwrap());
                    thread::spawn(move || {
                        proxy.pass(&from, &to).ok();
                        to.shutdown(Shutdown::Both).ok();
                    });
                }
            }
        });
        url
    }

    /// The connections that are open stay where they are.
    pub(crate) fn redirect_to(&self, url: &str) {
        *self.target.lock().unwrap() = address(url).into();
    }

    /// Closes the connections that are open. New ones can still be made.
    pub(crate) fn cut(&self) {
        self.sockets.lock().unwrap().drain(..).for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
    }

    /// Holds back all traffic until the guard is dropped.
    pub(crate) fn pause(&self) -> RwLockWriteGuard<'_, ()> {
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
