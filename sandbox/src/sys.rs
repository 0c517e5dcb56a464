//! The Linux calls that have no safe wrapper. This is all of the crate's `unsafe`.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char};
use std::time::Duration;
use std::{fs, io, ptr};

/// All the CPU that a process has used, on any thread.
pub(crate) fn cpu_clock(pid: u32) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec::default());
    // SAFETY: each call writes only to the local that it is given, which has the type that it expects.
    let is_read = unsafe {
        libc::clock_getcpuclockid(pid.cast_signed(), &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Closes all but the standard three. Only for the start of a child, which has one thread and has opened nothing.
pub(crate) fn close_inherited() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    for descriptor in names.iter().filter_map(|name| name.to_str()?.parse().ok()).filter(|&descriptor| descriptor > 2) {
        // SAFETY: no value in this process owns an inherited descriptor. The listing's own is closed already, and
        // with one thread cannot have been reused, so closing it again only fails.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// `execve` with an empty environment, and with `key` in the unused arguments, where the seccomp filter wants it.
pub(crate) fn exec(program: &CString, arguments: &[CString], key: [u64; 2]) -> io::Error {
    let all = [program].into_iter().chain(arguments);
    let argv: Vec<*const c_char> = all.map(|argument| argument.as_ptr()).chain([ptr::null()]).collect();
    let environment = [ptr::null::<c_char>()];
    // SAFETY: both arrays end in null, and they and their strings outlive the call. The kernel ignores the key.
    unsafe { libc::syscall(libc::SYS_execve, program.as_ptr(), argv.as_ptr(), environment.as_ptr(), key[0], key[1]) };
    io::Error::last_os_error()
}
