//! Shows a zip archive as a folder, from its table of contents alone.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::ZipArchive;
use zip::read::{ZipArchiveMetadata, ZipReadOptions};

use super::Problem;
use super::entry::{Entry, Kind, Place};
use super::listing::DEEPEST;

/// The name of the folder that an archive's absolute paths lie in.
pub(super) const FILE_SYSTEM_ROOT: &str = "/";

/// The most entries that an archive may have, counting those that are never unpacked.
#[derive(Clone, Copy)]
pub struct Capacity(pub usize);

#[derive(Debug)]
pub(super) struct Archive {
    path: PathBuf,
    contents: Arc<ZipArchiveMetadata>,
}

impl Archive {
    /// Opens the file anew, so that workers do not wait for each other.
    pub fn read<T>(&self, index: usize, consume: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        let entry = self.contents.entry(index)?;
        if entry.encrypted() {
            return Err(io::Error::other("it is protected by a password"));
        }
        let mut file = BufReader::new(File::open(&self.path)?);
        let mut unpacking = entry.with_reader(&mut file, ZipReadOptions::new())?;
        Ok(consume(&mut unpacking))
    }
}

/// `name` is what messages call the archive.
pub fn open(path: &Path, name: &str, Capacity(capacity): Capacity) -> Result<Entry, Problem> {
    let too_many = || Problem::Refused(format!("{name} has more entries than the limit of {capacity}."));
    let file = File::open(path).map_err(|error| Problem::unreadable(name, error))?;
    // The table of contents is held in memory, so a huge one must be given up early.
    let mut reader = Rationed { file: BufReader::new(file), bytes_left: capacity * 256 };
    let contents = match ZipArchive::new(&mut reader).map(|zip| zip.metadata()) {
        Ok(contents) if contents.len() <= capacity => contents,
        Err(error) if reader.bytes_left > 0 => {
            return Err(Problem::Unreadable(format!(
                "{name} is damaged, or is not a zip archive ({error})."
            )));
        }
        _ => return Err(too_many()),
    };
    let archive = Arc::new(Archive { path: path.to_owned(), contents });
    let (mut root, mut folders) = (Folder::default(), 0);
    for index in 0..archive.contents.len() {
        folders += root.add(&archive, index).map_err(|error| Problem::unreadable(name, error))?;
        if folders > capacity {
            return Err(too_many());
        }
    }
    Ok(root.into_entry(String::new()))
}

#[derive(Default)]
struct Folder {
    folders: BTreeMap<String, Folder>,
    files: Vec<Entry>,
}

impl Folder {
    /// Returns the number of folders that this made.
    fn add(&mut self, archive: &Arc<Archive>, index: usize) -> io::Result<usize> {
        let packed = archive.contents.entry(index)?;
        // macOS writes UTF-8 without saying so, and some Windows tools write backslashes.
        let path = match std::str::from_utf8(packed.name_raw()) {
            Ok(path) => path.replace('\\', "/"),
            Err(_) => packed.name()?.replace('\\', "/"),
        };
        let mut names: Vec<&str> =
            path.splitn(2 * DEEPEST, '/').filter(|name| !matches!(*name, "" | ".")).collect();
        if path.starts_with('/') && !names.is_empty() {
            names.insert(0, FILE_SYSTEM_ROOT);
        }
        let file_name = if path.ends_with('/') { None } else { names.pop() };
        let (mut folder, mut made) = (self, 0);
        for name in names {
            made += usize::from(!folder.folders.contains_key(name));
            folder = folder.folders.entry(name.to_owned()).or_default();
        }
        let executable = packed.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        let kind =
            if packed.is_symlink() { Kind::Link } else { Kind::File { size: packed.size(), executable } };
        let place = Place::PackedFile(Arc::clone(archive), index);
        folder.files.extend(file_name.map(|name| Entry { name: name.to_owned(), kind, place }));
        Ok(made)
    }

    fn into_entry(self, name: String) -> Entry {
        let folders = self.folders.into_iter().map(|(name, folder)| folder.into_entry(name));
        Entry { name, kind: Kind::Folder, place: Place::PackedFolder(folders.chain(self.files).collect()) }
    }
}

/// A file that ends after so many bytes have been read from it.
struct Rationed {
    file: BufReader<File>,
    bytes_left: usize,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(self.bytes_left);
        let count = self.file.read(&mut buffer[..room])?;
        self.bytes_left -= count;
        Ok(count)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
