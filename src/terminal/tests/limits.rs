//! Programs that hang, flood or take too much.

use super::*;

const BRIEF: Duration = Duration::from_millis(200);

fn state_after_a_line(launch: &Launch, patience: Patience) -> State {
    start(launch).0.type_line(b"", patience).unwrap().state
}

#[test]
fn a_busy_loop_is_spinning() {
    for waiting in [Waiting::default(), Waiting::Portable] {
        let launch = Launch { waiting, ..python("input('> ')\nwhile True: pass") };
        let reply = start(&launch).0.type_line(b"", Patience { cpu: BRIEF, ..PATIENT }).unwrap();
        assert_eq!(reply.state, State::Spinning);
        assert!(reply.spent >= BRIEF);
    }
}

#[test]
fn a_child_spins_on_its_parents_account() {
    let launch = python("input()\nif os.fork(): os.wait()\nsignal.alarm(60)\nwhile True: pass");
    assert_eq!(state_after_a_line(&launch, Patience { cpu: BRIEF, ..PATIENT }), State::Spinning);
}

#[cfg(target_os = "linux")]
#[test]
fn blocking_on_anything_but_the_terminal_is_asleep() {
    for block in ["time.sleep(50)", "os.read(os.pipe()[0], 1)", "os.closerange(0, 4); time.sleep(50)"] {
        let launch = Launch { waiting: Waiting::Kernel, ..python(&format!("input()\n{block}")) };
        assert_eq!(
            state_after_a_line(&launch, Patience { idle: BRIEF, ..PATIENT }),
            State::Asleep,
            "{block}"
        );
    }
}

#[test]
fn the_portable_method_notices_a_line_that_is_never_read() {
    let launch =
        Launch { waiting: Waiting::Portable, ..python("print('> ', end='', flush=True); time.sleep(50)") };
    assert_eq!(state_after_a_line(&launch, Patience { idle: BRIEF, ..PATIENT }), State::Asleep);
}

#[test]
fn endless_printing_is_cut_off() {
    let reply = first_reply(&python("while True: print('x' * 50)"));
    assert_eq!((reply.state, reply.bytes.len()), (State::Flooding, Limits::default().output_kib * 1024));
}

#[cfg(target_os = "linux")]
#[test]
fn strict_memory_refuses_the_allocation() {
    let reply = first_reply(&python("bytearray(600 << 20)"));
    assert_eq!(reply.state, State::Exited(1));
    assert!(reply.lines.contains(&"MemoryError".to_owned()));
}

#[test]
fn memory_in_use_is_polled() {
    let limits = Limits { memory_mib: 32, ..Limits::default() };
    let launch =
        Launch { limits, strict_memory: false, ..python("held = b'x' * (64 << 20)\ntime.sleep(50)") };
    assert_eq!(first_reply(&launch).state, State::OverLimit(Resource::Memory));
}

#[test]
fn processes_are_capped_with_and_without_the_sandbox() {
    for sandbox in [true, false] {
        let source = "for _ in range(40):\n if not os.fork(): break\ntime.sleep(50)";
        assert_eq!(
            first_reply(&Launch { sandbox, ..python(source) }).state,
            State::OverLimit(Resource::Processes)
        );
    }
}

#[test]
fn processes_that_have_ended_do_not_count() {
    let source = "for _ in range(40):\n os.wait() if os.fork() else os._exit(0)";
    assert_eq!(first_reply(&python(source)).state, State::Exited(0));
}

#[test]
fn files_are_capped_singly_and_together() {
    let limits = Limits { file_mib: 1, ..Limits::default() };
    for source in [
        "open('big', 'wb').write(bytes(2 << 20))",
        "for n in range(8): open(str(n), 'wb').write(bytes(1 << 18))\ntime.sleep(50)",
        "for n in range(2100): open(str(n), 'wb')\ntime.sleep(50)",
        #[cfg(target_os = "linux")]
        "for _ in range(8):\n f = os.open('f', os.O_CREAT | os.O_RDWR)\n os.unlink('f')\n \
         os.write(f, bytes(1 << 18))\ntime.sleep(50)",
    ] {
        let state = first_reply(&Launch { limits, ..python(source) }).state;
        assert_eq!(state, State::OverLimit(Resource::FileSize), "{source}");
    }
}

#[test]
fn a_deep_and_locked_folder_is_removed() {
    let source = "print(os.getcwd(), flush=True)\nos.mkdir('locked', 0)\n\
                  for _ in range(1500):\n os.mkdir('deep')\n os.chdir('deep')";
    let reply = first_reply(&python(source));
    assert!(reply.lines[0].contains("minegrade-") && !std::path::Path::new(&reply.lines[0]).exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_detached_grandchild_ends_with_the_session() {
    let source = "if not os.fork():\n os.setsid()\n pid = os.fork()\n \
                  print(pid, flush=True) if pid else time.sleep(50)\n os._exit(0)\nos.wait()\ninput()";
    for sandbox in [true, false] {
        let (session, reply) = start(&Launch { sandbox, ..python(source) });
        assert!(is_alive(&reply.lines[0]));
        drop(session);
        assert!(!is_alive(&reply.lines[0]));
    }
}
