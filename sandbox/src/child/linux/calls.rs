//! seccomp: which system calls the child may make, and with which arguments. Any other fails with `EPERM`.

use std::collections::BTreeMap;

use libc::{c_int, c_long};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, Le, MaskedEq};
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

use super::Result;

/// These act only on the child's own memory, clocks, signal handlers and open descriptors.
const EVERY_ENGINE: &[c_long] = &[
    libc::SYS_read,
    libc::SYS_readv,
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_close,
    libc::SYS_brk,
    libc::SYS_mmap,
    libc::SYS_mprotect,
    libc::SYS_mremap,
    libc::SYS_munmap,
    libc::SYS_clock_getres,
    libc::SYS_clock_gettime,
    libc::SYS_gettimeofday,
    libc::SYS_clock_nanosleep,
    libc::SYS_nanosleep,
    // A call that was waiting when the parent froze the child goes on through this one.
    libc::SYS_restart_syscall,
    libc::SYS_getrandom,
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    libc::SYS_exit,
    libc::SYS_exit_group,
];

/// For loading the interpreter and importing modules.
const PYTHON: &[c_long] = &[
    libc::SYS_dup,
    libc::SYS_faccessat,
    libc::SYS_fstat,
    libc::SYS_getcwd,
    libc::SYS_getdents64,
    libc::SYS_lseek,
    libc::SYS_newfstatat,
    libc::SYS_pread64,
    libc::SYS_readlinkat,
    libc::SYS_rseq,
    libc::SYS_set_robust_list,
    libc::SYS_set_tid_address,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_access,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_arch_prctl,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lstat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_readlink,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_stat,
];

/// For modules of the standard library. They act only on the child's own timers and accounts.
const PYTHON_LIBRARY: &[c_long] = &[
    libc::SYS_getitimer,
    libc::SYS_getrusage,
    libc::SYS_setitimer,
    libc::SYS_times,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_alarm,
];

/// Early versions of Landlock do not govern truncation, and none governs `O_PATH`.
const NOT_FOR_READING: c_int = libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC | libc::O_PATH;

pub(super) struct Filter(BpfProgram);

impl Filter {
    /// With a key, it also allows what Python needs, and an `execve` that shows the key.
    pub(super) fn new(python_key: Option<[u64; 2]>) -> Result<Filter> {
        let any_arguments = |&call: &c_long| (call, Vec::new());
        let mut calls: BTreeMap<_, _> = EVERY_ENGINE.iter().map(any_arguments).collect();
        let waits = [libc::FUTEX_WAIT, libc::FUTEX_WAKE, libc::FUTEX_WAIT_BITSET];
        calls.insert(libc::SYS_futex, one_of(1, !(libc::FUTEX_PRIVATE_FLAG | libc::FUTEX_CLOCK_REALTIME), &waits)?);
        let plain_advice = SeccompCondition::new(2, Dword, Le, libc::MADV_FREE as u64)?;
        calls.insert(libc::SYS_madvise, vec![SeccompRule::new(vec![plain_advice])?]);
        if let Some(key) = python_key {
            calls.extend(PYTHON.iter().chain(PYTHON_LIBRARY).map(any_arguments));
            // Before Python 3.11, `time.sleep` waits on no descriptors.
            calls.insert(libc::SYS_pselect6, one_of(0, !0, &[0])?);
            #[cfg(target_arch = "x86_64")]
            calls.insert(libc::SYS_select, one_of(0, !0, &[0])?);
            calls.insert(libc::SYS_execve, all_of(&[(3, key[0]), (4, key[1])])?);
            calls.insert(libc::SYS_openat, one_of(2, NOT_FOR_READING, &[0])?);
            #[cfg(target_arch = "x86_64")]
            calls.insert(libc::SYS_open, one_of(1, NOT_FOR_READING, &[0])?);
            // Other commands can have the kernel signal any process, by `F_SETOWN` or `FIOSETOWN`.
            let commands = [libc::F_GETFD, libc::F_SETFD, libc::F_GETFL, libc::F_DUPFD_CLOEXEC];
            calls.insert(libc::SYS_fcntl, one_of(1, !0, &commands)?);
            calls.insert(libc::SYS_ioctl, one_of(1, !0, &[libc::TCGETS as c_int, libc::FIOCLEX as c_int])?);
            // Only its own limits, and only to read them.
            calls.insert(libc::SYS_prlimit64, all_of(&[(0, 0), (2, 0)])?);
        }
        let refuse = SeccompAction::Errno(libc::EPERM as u32);
        let filter = SeccompFilter::new(calls, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?;
        Ok(Filter(filter.try_into()?))
    }

    pub(super) fn apply(&self) -> Result<()> {
        Ok(seccompiler::apply_filter(&self.0)?)
    }
}

/// The bits of `mask` in an `int` argument are one of `values`.
fn one_of(argument: u8, mask: c_int, values: &[c_int]) -> Result<Vec<SeccompRule>> {
    let wide = |bits: c_int| u64::from(bits.cast_unsigned());
    let is = |&value| SeccompCondition::new(argument, Dword, MaskedEq(wide(mask)), wide(value));
    values.iter().map(|value| Ok(SeccompRule::new(vec![is(value)?])?)).collect()
}

/// Each of these arguments has its value.
fn all_of(arguments: &[(u8, u64)]) -> Result<Vec<SeccompRule>> {
    let conditions = arguments.iter().map(|&(argument, value)| Ok(SeccompCondition::new(argument, Qword, Eq, value)?));
    Ok(vec![SeccompRule::new(conditions.collect::<Result<_>>()?)?])
}
