//! The fork server's protocol, and when a server is retired.

use super::*;

/// Runs each request as Python source.
const SERVER: &str = r"
import array, fcntl, socket, struct, termios
link = socket.socket(fileno=3)
while True:
    header, control, _, _ = link.recvmsg(4, socket.CMSG_SPACE(8))
    if not header:
        break
    terminal, notes = array.array('i', control[0][2])
    request = link.recv(struct.unpack('<I', header)[0], socket.MSG_WAITALL)
    pid = os.fork()
    if pid == 0:
        signal.alarm(60)
        os.setsid()
        fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
        for target, source in enumerate([terminal, terminal, terminal, notes]):
            os.dup2(source, target)
        os.closerange(4, 64)
        sys.stdin, sys.stdout = open(0), open(1, 'w', 1)
        exec(request)
        os._exit(0)
    os.close(terminal)
    os.close(notes)
    link.sendall(struct.pack('<i', pid))
    link.sendall(struct.pack('<i', os.waitpid(pid, 0)[1]))
";

fn server() -> ForkServer {
    ForkServer::start(&python(SERVER)).unwrap()
}

fn play(server: &mut ForkServer, source: &str) -> Option<Reply> {
    server.fork(source.as_bytes()).unwrap().map(|mut session| session.settle(PATIENT).unwrap())
}

#[test]
fn games_follow_one_another() {
    let mut server = server();
    for _ in 0..20 {
        let mut session =
            server.fork(b"os.write(3, b'n'); print(input('> ')); os._exit(4)").unwrap().unwrap();
        assert_reply(&session.settle(PATIENT).unwrap(), &["> "], State::Waiting);
        assert_reply(&session.type_line(b"hi", PATIENT).unwrap(), &["hi", ""], State::Exited(4));
        assert_eq!(session.take_notes(), b"n");
    }
}

#[test]
fn an_abandoned_or_hung_game_is_ended_and_the_server_goes_on() {
    let mut server = server();
    let reply = play(&mut server, "print(os.getpid()); input()").unwrap();
    assert!(!is_alive(&reply.lines[0]));
    assert_eq!(play(&mut server, "while True: print('x' * 99)").unwrap().state, State::Flooding);
    assert_eq!(play(&mut server, "pass").unwrap().state, State::Exited(0));
}

#[test]
fn a_server_plays_one_game_at_a_time() {
    let mut server = server();
    let mut session = server.fork(b"input('> ')").unwrap().unwrap();
    assert!(play(&mut server, "pass").is_none());
    drop(server);
    assert_reply(&session.settle(PATIENT).unwrap(), &["> "], State::Waiting);
}

#[test]
fn a_changed_folder_retires_the_server() {
    let mut server = server();
    assert_eq!(play(&mut server, "open('scores', 'w')").unwrap().state, State::Exited(0));
    assert!(play(&mut server, "pass").is_none());
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_left_behind_is_ended_and_retires_the_server() {
    let mut server = server();
    let source = "pid = os.fork()\nif pid: print(pid); input()\nelse: os.setsid(); time.sleep(50)";
    assert!(!is_alive(&play(&mut server, source).unwrap().lines[0]));
    assert!(play(&mut server, "pass").is_none());
}

#[test]
fn a_game_over_its_limit_is_told_apart_from_a_crash() {
    let source = "for _ in range(40):\n if not os.fork(): break\ntime.sleep(50)";
    assert_eq!(play(&mut server(), source).unwrap().state, State::OverLimit(Resource::Processes));
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_cannot_signal_its_server() {
    let mut server = server();
    let source = "try: os.kill(os.getppid(), 9)\nexcept PermissionError: print('refused')";
    assert_reply(&play(&mut server, source).unwrap(), &["refused", ""], State::Exited(0));
    assert!(play(&mut server, "pass").is_some());
}

#[test]
fn a_dead_server_gives_no_game() {
    assert!(play(&mut ForkServer::start(&python("")).unwrap(), "pass").is_none());
}
