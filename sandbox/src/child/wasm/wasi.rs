//! As much of WASI preview 1 as C, C++, Rust and Go need to start: three streams, a name, clocks and random bytes.

use std::time::{Duration, Instant, SystemTime};

use wasmi::{Caller, Error, Extern, StoreLimits, TrapCode, Val};

use super::streams::Streams;
use crate::child::{log, time_used};

const SUCCESS: i32 = 0;
const BAD_DESCRIPTOR: i32 = 8;
const NOT_SUPPORTED: i32 = 52;
const NOT_SEEKABLE: i32 = 70;

/// An `fdstat` that passes for a terminal, so that C flushes each line.
const TERMINAL: [u8; 24] = {
    let mut stat = [0; 24];
    (stat[0], stat[8]) = (2, 0b100_0010);
    stat
};
/// The only argument. Go's `flag` and many C programs take the first for granted.
const PROGRAM_NAME: &[u8] = b"bot.wasm\0";
const SUBSCRIPTION_BYTES: u64 = 48;
const EVENT_BYTES: u64 = 32;

pub(super) struct Host {
    pub limits: StoreLimits,
    streams: Streams,
    started: Instant,
}

/// A module's memory. An address outside it is a trap.
struct Memory<'a>(&'a mut [u8]);

pub(super) fn call(name: &str, mut caller: Caller<Host>, arguments: &[Val], results: &mut [Val]) -> Result<(), Error> {
    let memory = caller.get_export("memory").and_then(Extern::into_memory).ok_or(TrapCode::MemoryOutOfBounds)?;
    let (memory, host) = memory.data_and_store_mut(&mut caller);
    // The only 64-bit arguments are of no use here.
    let arguments: Vec<u64> = arguments.iter().map(|value| value.i32().unwrap_or(0).cast_unsigned().into()).collect();
    let errno = host.call(name, &arguments, &mut Memory(memory))?;
    match results {
        [result @ Val::I32(_)] => *result = Val::I32(errno),
        _ => return Err(TrapCode::BadSignature.into()),
    }
    Ok(())
}

impl Host {
    pub(super) fn new(limits: StoreLimits) -> Host {
        Host { limits, streams: Streams::default(), started: Instant::now() }
    }

    fn call(&mut self, name: &str, arguments: &[u64], memory: &mut Memory) -> Result<i32, Error> {
        match (name, arguments) {
            ("fd_read", &[0, vectors, count, read]) => {
                self.streams.await_input().map_err(Error::host)?;
                let total = memory.each_vector(vectors, count, |buffer| Ok(self.streams.read(buffer)))?;
                memory.put(read, &total.to_le_bytes())?;
            }
            ("fd_write", &[descriptor @ (1 | 2), vectors, count, written]) => {
                let total = memory.each_vector(vectors, count, |bytes| {
                    match descriptor {
                        1 => self.streams.write(bytes).map_err(Error::host)?,
                        _ => log(bytes),
                    }
                    Ok(bytes.len())
                })?;
                memory.put(written, &total.to_le_bytes())?;
            }
            ("fd_fdstat_get", &[0..=2, stat]) => memory.put(stat, &TERMINAL)?,
            ("fd_seek" | "fd_tell", &[0..=2, ..]) => return Ok(NOT_SEEKABLE),
            ("args_sizes_get", &[count, size]) => {
                memory.put(count, &1_u32.to_le_bytes())?;
                memory.put(size, &(PROGRAM_NAME.len() as u32).to_le_bytes())?;
            }
            ("args_get", &[pointers, text]) => {
                memory.put(pointers, &(text as u32).to_le_bytes())?;
                memory.put(text, PROGRAM_NAME)?;
            }
            ("environ_sizes_get", &[count, size]) => {
                memory.put(count, &[0; 4])?;
                memory.put(size, &[0; 4])?;
            }
            ("clock_time_get", &[clock, _, time]) => {
                memory.put(time, &(self.now(clock).as_nanos() as u64).to_le_bytes())?
            }
            ("clock_res_get", &[_, resolution]) => memory.put(resolution, &1000_u64.to_le_bytes())?,
            ("random_get", &[buffer, length]) => rand::fill(memory.at(buffer, length)?),
            ("poll_oneoff", &[subscriptions, events, count, ready]) => {
                let happened = self.poll(memory, subscriptions, events, count)?;
                memory.put(ready, &u32::from(happened).to_le_bytes())?;
            }
            ("proc_exit", &[status]) => return Err(Error::i32_exit(status as i32)),
            ("environ_get" | "sched_yield", _) | ("fd_close", [0..=2]) => {}
            ("fd_prestat_get" | "fd_read" | "fd_write" | "fd_fdstat_get" | "path_open", _) => {
                return Ok(BAD_DESCRIPTOR);
            }
            _ => return Ok(NOT_SUPPORTED),
        }
        Ok(SUCCESS)
    }

    fn now(&self, clock: u64) -> Duration {
        match clock {
            0 => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            // Go takes a clock that reads zero for a broken one.
            1 => self.started.elapsed() + Duration::from_secs(1),
            _ => time_used(self.started),
        }
    }

    /// Waits for the first subscription to come due, and writes its event. A stream is always ready.
    fn poll(&self, memory: &mut Memory, subscriptions: u64, events: u64, count: u64) -> Result<bool, Error> {
        let mut first: Option<(Duration, u64, u8)> = None;
        for at in (0..count).map(|index| subscriptions + index * SUBSCRIPTION_BYTES) {
            let (tag, time) = (memory.number(at + 8, 1)? as u8, Duration::from_nanos(memory.number(at + 24, 8)?));
            let wait = match (tag, memory.number(at + 40, 2)? & 1) {
                (0, 0) => time,
                (0, _) => time.saturating_sub(self.now(memory.number(at + 16, 4)?)),
                _ => Duration::ZERO,
            };
            if first.is_none_or(|(soonest, ..)| wait < soonest) {
                first = Some((wait, memory.number(at, 8)?, tag));
            }
        }
        let Some((wait, user_data, tag)) = first else { return Ok(false) };
        std::thread::sleep(wait);
        let event = memory.at(events, EVENT_BYTES)?;
        event.fill(0);
        event[..8].copy_from_slice(&user_data.to_le_bytes());
        event[10] = tag;
        Ok(true)
    }
}

impl Memory<'_> {
    fn at(&mut self, address: u64, length: u64) -> Result<&mut [u8], Error> {
        let range = usize::try_from(address).ok().zip(usize::try_from(address + length).ok());
        Ok(range.and_then(|(start, end)| self.0.get_mut(start..end)).ok_or(TrapCode::MemoryOutOfBounds)?)
    }

    fn put(&mut self, address: u64, bytes: &[u8]) -> Result<(), Error> {
        self.at(address, bytes.len() as u64).map(|place| place.copy_from_slice(bytes))
    }

    fn number(&mut self, address: u64, length: u64) -> Result<u64, Error> {
        Ok(self.at(address, length)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Visits the buffers of an `iovec` array, and adds up how much of each was used.
    fn each_vector(
        &mut self,
        vectors: u64,
        count: u64,
        mut visit: impl FnMut(&mut [u8]) -> Result<usize, Error>,
    ) -> Result<u32, Error> {
        (0..count).try_fold(0_u32, |total, index| {
            let (address, length) = (self.number(vectors + 8 * index, 4)?, self.number(vectors + 8 * index + 4, 4)?);
            Ok(total.saturating_add(visit(self.at(address, length)?)? as u32))
        })
    }
}
