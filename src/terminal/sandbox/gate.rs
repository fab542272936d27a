//! The warden's answers to the calls that seccomp holds for it.
//!
//! A fork waits here while the processes are counted, since root ignores `RLIMIT_NPROC`. A `chmod`
//! is carried out here, inside the scratch folder only: Landlock does not see it, yet linkers need it.
//! A handler for `SIGCHLD` passes through here too, so that it cannot make a waiting fork fail.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

/// Letting a held call go on came with Linux 5.5.
pub fn supported() -> bool {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let mut numbers = release.split(|c: char| !c.is_ascii_digit()).map(|n| n.parse().unwrap_or(0u32));
    (numbers.next(), numbers.next()) >= (Some(5), Some(5))
}

pub struct Gate(OwnedFd);

impl Gate {
    pub(super) fn new(listener: OwnedFd) -> Self {
        Self(listener)
    }

    /// Answers one call. Returns false, and leaves the call held, for a new process or thread
    /// (the argument of `has_room` says whether it is a thread) for which there is no room.
    pub fn answer(&self, scratch: &Path, has_room: impl Fn(bool) -> bool) -> bool {
        let Some(request) = self.receive() else { return true };
        let [first, second, third, ..] = request.data.args;
        let caller = PathBuf::from(format!("/proc/{}", request.pid));
        let chmod =
            |target: io::Result<PathBuf>, mode| Some(target.and_then(|t| change_mode(&t, mode, scratch)));
        let done = match request.data.nr.into() {
            libc::SYS_fchmod => chmod(Ok(caller.join(format!("fd/{}", first as i32))), second),
            libc::SYS_fchmodat => chmod(named_path(&caller, first as i32, second), third),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => chmod(named_path(&caller, libc::AT_FDCWD, first), second),
            libc::SYS_rt_sigaction => {
                // If this fails, the call goes on as it was made.
                let _ = self.restart_after_handler(request.id, &caller, second);
                None
            }
            call if has_room(call == libc::SYS_clone && first & libc::CLONE_THREAD as u64 != 0) => None,
            _ => return false,
        };
        let (error, flags) = match done {
            None => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Some(Ok(())) => (0, 0),
            Some(Err(error)) => (-error.raw_os_error().unwrap_or(libc::EPERM), 0),
        };
        let mut response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
        // SAFETY: this request takes a `seccomp_notif_resp`. It fails only if the caller has died.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
        true
    }

    /// Adds `SA_RESTART` to the kernel's `sigaction` structure at `address`. Otherwise a child that
    /// ends while its parent's next fork is held fails that fork with `EINTR`, on which dash gives up.
    fn restart_after_handler(&self, request: u64, caller: &Path, address: u64) -> io::Result<()> {
        let memory = File::options().read(true).write(true).open(caller.join("mem"))?;
        // SAFETY: this request reads one `u64`. It succeeds only while the pid is still the caller's.
        if unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &request) } != 0 {
            return Err(io::Error::last_os_error());
        }
        let mut words = [[0; 8]; 2];
        memory.read_exact_at(words.as_flattened_mut(), address)?;
        let [handler, flags] = words.map(u64::from_ne_bytes);
        if handler > libc::SIG_IGN as u64 {
            memory.write_all_at(&(flags | libc::SA_RESTART as u64).to_ne_bytes(), address + 8)?;
        }
        Ok(())
    }

    fn receive(&self) -> Option<libc::seccomp_notif> {
        // The descriptor also wakes its watcher when the last process exits, and would then block for ever.
        let mut watch = [PollFd::new(&self.0, PollFlags::IN)];
        poll(&mut watch, Some(&Timespec::default())).ok()?;
        if !watch[0].revents().contains(PollFlags::IN) {
            return None;
        }
        // SAFETY: the structure is plain integers, and this request wants one that is all zeros.
        unsafe {
            let mut request: libc::seccomp_notif = std::mem::zeroed();
            (libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request) == 0)
                .then_some(request)
        }
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// The path at `address` in the caller's memory, made to mean the same here as it does there.
fn named_path(caller: &Path, folder: i32, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(caller.join("mem"))?.read_at(&mut bytes, address)?;
    let name = CStr::from_bytes_until_nul(&bytes[..length]).map_err(|_| Errno::NAMETOOLONG)?;
    let name = Path::new(OsStr::from_bytes(name.to_bytes()));
    Ok(match name.strip_prefix("/proc/self") {
        Ok(own) => caller.join(own),
        Err(_) if folder == libc::AT_FDCWD => caller.join("cwd").join(name),
        Err(_) => caller.join(format!("fd/{folder}")).join(name),
    })
}

fn change_mode(target: &Path, mode: u64, scratch: &Path) -> io::Result<()> {
    // Checked and changed through one descriptor, so that swapping a link in between gains nothing.
    let file = rustix::fs::open(target, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let handle = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
    if !fs::read_link(&handle)?.parent().is_some_and(|folder| folder.starts_with(scratch)) {
        return Err(Errno::PERM.into());
    }
    fs::set_permissions(handle, Permissions::from_mode(mode as u32 & 0o777))
}

/// Where there is no gate a linker's `chmod` does nothing, so its output is marked afterwards.
pub fn restore_execute_bits(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let mut magic = [0; 4];
        if entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(mut file) = File::open(entry.path())
            && file.read_exact(&mut magic).is_ok()
            && magic == *b"\x7fELF"
        {
            let _ = file.set_permissions(Permissions::from_mode(0o755));
        }
    }
}
