//! Makes glibc's allocator give large blocks back to the system.

/// Once glibc has freed a large block, it by default keeps later ones of that size in each thread's own heap. Password
/// hashes and bots' code are handled by many threads in turn, so the server would grow by hundreds of megabytes.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(crate) fn return_large_blocks() {
    const LARGE_BYTES: libc::c_int = 4 << 20;
    for parameter in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        // SAFETY: `mallopt` takes no pointers, and no other thread has started yet.
        unsafe { libc::mallopt(parameter, LARGE_BYTES) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn return_large_blocks() {}
