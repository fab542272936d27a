//! Messages over Unix sockets: a 4-byte little-endian length, the payload, and any descriptors.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(4));

pub fn send(mut socket: &UnixStream, payload: &[u8], descriptors: &[BorrowedFd]) -> io::Result<()> {
    let length = u32::try_from(payload.len()).map_err(io::Error::other)?;
    let message = [&length.to_le_bytes(), payload].concat();
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() && !control.push(SendAncillaryMessage::ScmRights(descriptors)) {
        return Err(io::Error::other("too many descriptors for one message"));
    }
    let parts = [IoSlice::new(&message)];
    let sent = retry_on_intr(|| sendmsg(socket, &parts, &mut control, SendFlags::empty()))?;
    socket.write_all(&message[sent..])
}

/// Trusts the length, so the sender must be our own code.
pub fn receive(mut socket: &UnixStream) -> io::Result<(Vec<u8>, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut parts = [IoSliceMut::new(&mut length)];
    let got = retry_on_intr(|| recvmsg(socket, &mut parts, &mut control, RecvFlags::empty()))?.bytes;
    let mut descriptors = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(received) = message {
            descriptors.extend(received);
        }
    }
    for descriptor in &descriptors {
        fcntl_setfd(descriptor, FdFlags::CLOEXEC)?;
    }
    socket.read_exact(&mut length[got..])?;
    let mut payload = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut payload)?;
    Ok((payload, descriptors))
}

/// Waits until one of `sources` can be read or has closed, and says which. A signal ends the wait early.
pub fn ready<const N: usize>(sources: [Option<BorrowedFd>; N], timeout: Duration) -> io::Result<[bool; N]> {
    let mut watched: Vec<_> = sources.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match poll(&mut watched, Some(&timeout)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut events = watched.iter().map(|watch| !watch.revents().is_empty());
    Ok(sources.map(|source| source.is_some() && events.next() == Some(true)))
}

pub fn ready_now(source: impl AsFd) -> io::Result<bool> {
    Ok(ready([Some(source.as_fd())], Duration::ZERO)?[0])
}
