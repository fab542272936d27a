//! Finds the minegrade executable to pack: this one, another file, or the one in a wheel.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::image;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Every build holds this text, so that one for another system can be known without running it.
const MARK: &str = concat!("minegrade ", env!("CARGO_PKG_VERSION"), " can be bundled");
const LARGEST_MIB: u64 = 256;

pub struct Binary {
    name: String,
    pub(super) bytes: Vec<u8>,
}

impl Binary {
    pub fn running() -> Result<Self> {
        let path = std::env::current_exe().context("cannot find minegrade's own executable")?;
        Ok(Self { name: "this minegrade".to_owned(), bytes: read_file(&path)? })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let mut bytes = read_file(path)?;
        if bytes.starts_with(b"PK") {
            bytes = from_wheel(bytes).with_context(|| format!("{name} is not a wheel of minegrade"))?;
        }
        // Kept from the optimiser, which could fold the text into the comparison.
        let mark = std::hint::black_box(MARK.as_bytes());
        ensure!(
            bytes.windows(mark.len()).any(|window| window[0] == mark[0] && window == mark),
            "{name} is not minegrade {VERSION}; --binary needs this version's Linux wheel or executable"
        );
        Ok(Self { name, bytes })
    }

    pub fn require_default_image(&self) -> Result<()> {
        image::check(&self.bytes).map_err(|reason| {
            anyhow::anyhow!(
                "{} cannot run on Gradescope's image (Ubuntu 22.04 on x86-64): {reason}. Give the Linux wheel \
                 of minegrade {VERSION} with --binary FILE, or add --other-image if you use an image that it runs on",
                self.name
            )
        })
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = File::open(path).map_err(Into::into).and_then(read_within_limit);
    read.with_context(|| format!("cannot read {}", path.display()))
}

fn from_wheel(wheel: Vec<u8>) -> Result<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(wheel))?;
    let place =
        archive.file_names().position(|name| name.is_ok_and(|name| name.ends_with("/scripts/minegrade")));
    read_within_limit(archive.by_index(place.context("it holds no minegrade executable")?)?)
}

fn read_within_limit(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((LARGEST_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_MIB << 20, "it is larger than the limit of {LARGEST_MIB} MiB");
    Ok(bytes)
}
