//! Compiles rules on system calls into a seccomp filter, and installs it.
//!
//! Written out because one filter must give different answers, among them "ask the warden".

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, sock_filter,
};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

/// Later calls seem not to exist, so that a new kernel opens no new door. This covers x32 calls too.
const LAST_REVIEWED_CALL: u32 = 451;

/// Offsets into the kernel's `seccomp_data`.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    Fail(i32),
    /// Report success and do nothing.
    Pretend,
    AskWarden,
}

/// Applies when the low 32 bits of an argument, masked, equal a value.
#[derive(Clone, Copy)]
pub struct Case {
    pub argument: u32,
    pub mask: u32,
    pub value: u32,
    pub action: Action,
}

/// The first case that applies decides. A call with no rule is allowed.
pub struct Rule {
    pub call: libc::c_long,
    pub cases: Vec<Case>,
    pub otherwise: Action,
}

pub fn program(rules: &[Rule]) -> Vec<sock_filter> {
    let mut code = vec![
        load(ARCHITECTURE_AT),
        jump(BPF_JEQ, ARCHITECTURE, 1, 0),
        statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS),
        load(NUMBER_AT),
        jump(BPF_JGT, LAST_REVIEWED_CALL, 0, 1),
        answer(Action::Fail(libc::ENOSYS)),
    ];
    for rule in rules {
        let length = u8::try_from(rule.cases.len() * 4 + 1).expect("a rule has only a few cases");
        code.push(jump(BPF_JEQ, rule.call as u32, 0, length));
        for case in &rule.cases {
            code.extend([
                load(ARGUMENTS_AT + 8 * case.argument),
                statement(BPF_ALU | BPF_AND | BPF_K, case.mask),
                jump(BPF_JEQ, case.value, 0, 1),
                answer(case.action),
            ]);
        }
        code.push(answer(rule.otherwise));
    }
    code.push(answer(Action::Allow));
    code
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn jump(test: u32, value: u32, if_true: u8, if_false: u8) -> sock_filter {
    sock_filter { jt: if_true, jf: if_false, ..statement(BPF_JMP | test | BPF_K, value) }
}

fn answer(action: Action) -> sock_filter {
    let value = match action {
        Action::Allow => libc::SECCOMP_RET_ALLOW,
        Action::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
        Action::Pretend => libc::SECCOMP_RET_ERRNO,
        Action::AskWarden => libc::SECCOMP_RET_USER_NOTIF,
    };
    statement(BPF_RET, value)
}

pub fn available() -> bool {
    // SAFETY: the null filter is never installed; a kernel that has filters fails on reading it.
    let result = unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0u32, std::ptr::null::<u8>())
    };
    result < 0 && io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
}

pub fn install(code: &[sock_filter]) -> io::Result<()> {
    set_filter(code, 0).map(drop)
}

/// Returns the descriptor on which `AskWarden` calls arrive.
pub fn install_with_listener(code: &[sock_filter]) -> io::Result<OwnedFd> {
    let listen = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // Since Linux 5.19, a call that the warden has begun to answer can be kept safe from signals.
    let descriptor = set_filter(code, listen | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
        .or_else(|_| set_filter(code, listen))?;
    // SAFETY: the kernel has just made this descriptor, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(descriptor) })
}

fn set_filter(code: &[sock_filter], flags: libc::c_ulong) -> io::Result<i32> {
    let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_ptr().cast_mut() };
    // SAFETY: `program` points at `len` instructions, which the kernel only copies.
    let result = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as i32) }
}
