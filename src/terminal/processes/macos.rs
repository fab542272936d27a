//! Process facts from libproc.

use std::mem::MaybeUninit;
use std::time::Duration;

use rustix::process::Pid;

use super::{Holdings, Vitals};

unsafe extern "C" {
    /// Fills in the numerator and denominator that turn the kernel's ticks into nanoseconds.
    safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> libc::c_int;
}

fn task_info(pid: Pid) -> Option<libc::proc_taskinfo> {
    let mut info = MaybeUninit::<libc::proc_taskinfo>::uninit();
    let size = size_of_val(&info) as libc::c_int;
    // SAFETY: the buffer holds `size` bytes, and is read only if the call filled all of them.
    unsafe {
        let filled =
            libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, info.as_mut_ptr().cast(), size);
        (filled == size).then(|| info.assume_init())
    }
}

pub fn thread_count(pid: Pid) -> u64 {
    holdings(pid).threads
}

pub fn children(pid: Pid) -> Vec<Pid> {
    let mut found: [libc::pid_t; 1024] = [0; 1024];
    let size = size_of_val(&found) as libc::c_int;
    // SAFETY: the buffer holds `size` bytes.
    unsafe { libc::proc_listchildpids(pid.as_raw_pid(), found.as_mut_ptr().cast(), size) };
    found.into_iter().map_while(Pid::from_raw).collect()
}

pub fn cpu_time(pid: Pid) -> Option<Duration> {
    let info = task_info(pid)?;
    let mut ratio = [1, 1];
    mach_timebase_info(&mut ratio);
    Some(Duration::from_nanos(info.pti_total_user + info.pti_total_system) * ratio[0] / ratio[1].max(1))
}

pub fn vitals(pid: Pid) -> Option<Vitals> {
    task_info(pid).map(|info| Vitals {
        runnable: info.pti_numrunning > 0,
        ended: false,
        reaped_cpu: Duration::ZERO,
    })
}

pub fn holdings(pid: Pid) -> Holdings {
    task_info(pid).map_or_else(Holdings::default, |info| Holdings {
        threads: info.pti_threadnum as u64,
        memory: info.pti_resident_size,
        deleted_files: 0,
    })
}
