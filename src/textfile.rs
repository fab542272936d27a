//! Reads text files as people save them: any line ending, a byte-order mark, UTF-16 or Latin-1.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The limit for layouts, transcripts and assignment files.
pub const SMALL_FILE: u64 = 1 << 20;

/// Reads a file of at most `limit` bytes as text with `\n` line ends.
pub fn read(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{} is larger than the limit of {} KiB",
        path.display(),
        limit >> 10
    );
    Ok(decode(&bytes))
}

pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7F, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, 0, _, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved: [&[u8]; 5] = [
            "a\né\n".as_bytes(),
            "\u{FEFF}a\r\né\r\n".as_bytes(),
            b"a\r\xE9\r",
            b"\xFF\xFEa\0\n\0\xE9\0\n\0",
            b"\0a\0\n\0\xE9\0\n",
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), "a\né\n");
        }
    }
}
