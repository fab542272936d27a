//! Which system calls a program may make: the doors that Landlock and dropped capabilities leave open.

use libc::{EACCES, ENOSYS, ENOTTY, EOPNOTSUPP, EPERM, c_long};

use super::bpf::Action::{self, Allow, AskWarden, Fail, Pretend};
use super::bpf::{Case, Rule};

pub struct Needs {
    /// The first process in the sandbox.
    pub pid: u32,
    /// It may not be signalled.
    pub shielded: bool,
    /// Landlock keeps signals inside the sandbox.
    pub signals_scoped: bool,
    /// The warden can be asked.
    pub gated: bool,
}

const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind];

const FORBIDDEN: &[c_long] = &[
    // Reaching into other processes.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_process_madvise,
    libc::SYS_pidfd_getfd,
    libc::SYS_migrate_pages,
    libc::SYS_move_pages,
    libc::SYS_ioprio_set,
    // Storage that is shared, outlives the program, or counts towards no limit.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Changes to files that Landlock does not see, at least in its early versions.
    libc::SYS_truncate,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    // Parts of the kernel that no game needs.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
];

/// Libraries fall back on older calls, whose arguments a filter can see, when these seem not to exist.
const ABSENT: &[c_long] = &[
    libc::SYS_clone3,
    libc::SYS_openat2,
    libc::SYS_io_uring_setup,
    libc::SYS_io_uring_enter,
    libc::SYS_io_uring_register,
    libc::SYS_pidfd_send_signal,
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
];

const UNSUPPORTED: &[c_long] = &[
    libc::SYS_fallocate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];

/// Ignored rather than refused, since `touch` and file copies would give up.
const TIMESTAMPS: &[c_long] = &[
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

const CHMOD: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

const FORK: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_vfork,
];

/// Their first argument is a process, where 0 means the caller.
const SELF_ONLY: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

const NEW_NAMESPACES: i32 = libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWNET;
const F_SETOWN_EX: u32 = 15;

/// Whether the filter can make this call wait for the warden.
pub fn may_hold(call: c_long) -> bool {
    [FORK, CHMOD, &[libc::SYS_clone, libc::SYS_rt_sigaction]].iter().any(|calls| calls.contains(&call))
}

pub fn rules(needs: &Needs) -> Vec<Rule> {
    let (held, chmod) = if needs.gated { (AskWarden, AskWarden) } else { (Allow, Pretend) };
    let refuse = Fail(EPERM);
    let (signal_cases, other_signals) = signal_cases(needs);
    let truncating_read = |argument| masked(argument, libc::O_ACCMODE | libc::O_TRUNC, libc::O_TRUNC, refuse);
    let socket_type = |kind| masked(1, 0xF, kind, Allow);
    let groups: &[(&[c_long], &[Case], Action)] = &[
        (NETWORK, &[], Fail(EACCES)),
        // A datagram socket could send to any address, even as one of a pair.
        (
            &[libc::SYS_socketpair],
            &[socket_type(libc::SOCK_STREAM), socket_type(libc::SOCK_SEQPACKET)],
            refuse,
        ),
        (FORBIDDEN, &[], refuse),
        (ABSENT, &[], Fail(ENOSYS)),
        (UNSUPPORTED, &[], Fail(EOPNOTSUPP)),
        (TIMESTAMPS, &[], Pretend),
        (CHMOD, &[], chmod),
        (FORK, &[], held),
        (&[libc::SYS_clone], &[masked(0, NEW_NAMESPACES, 0, held)], refuse),
        (&[libc::SYS_rt_sigaction], &[equal(1, 0, Allow), equal(0, libc::SIGCHLD as u32, held)], Allow),
        (SELF_ONLY, &[equal(0, 0, Allow)], refuse),
        (&[libc::SYS_setpriority], &[], Pretend),
        (SIGNALS, &signal_cases, other_signals),
        // A descriptor's owner is sent signals.
        (
            &[libc::SYS_fcntl],
            &[equal(1, libc::F_SETOWN as u32, refuse), equal(1, F_SETOWN_EX, refuse)],
            Allow,
        ),
        (&[libc::SYS_openat], &[truncating_read(2)], Allow),
        #[cfg(target_arch = "x86_64")]
        (&[libc::SYS_open], &[truncating_read(1)], Allow),
        (
            &[libc::SYS_ioctl],
            &[
                equal(1, libc::TIOCSTI as u32, refuse),
                equal(1, libc::TIOCLINUX as u32, refuse),
                equal(1, libc::TIOCSETD as u32, refuse),
                // The rest of the terminal's family. Others can change a file through a read-only descriptor.
                masked(1, 0xFF00, 0x5400, Allow),
            ],
            Fail(ENOTTY),
        ),
    ];
    let rules = groups.iter().flat_map(|&(calls, cases, otherwise)| {
        calls.iter().map(move |&call| Rule { call, cases: cases.to_vec(), otherwise })
    });
    rules.collect()
}

fn signal_cases(needs: &Needs) -> (Vec<Case>, Action) {
    let refuse = Fail(EPERM);
    let first = if needs.shielded { refuse } else { Allow };
    let cases = vec![
        equal(0, 0, Allow),
        equal(0, -1i32 as u32, refuse),
        equal(0, needs.pid, first),
        equal(0, needs.pid.wrapping_neg(), first),
    ];
    (cases, if needs.signals_scoped { Allow } else { refuse })
}

fn equal(argument: u32, value: u32, action: Action) -> Case {
    Case { argument, mask: u32::MAX, value, action }
}

fn masked(argument: u32, mask: i32, value: i32, action: Action) -> Case {
    Case { argument, mask: mask as u32, value: value as u32, action }
}
