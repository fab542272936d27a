//! Tells from an executable's headers whether Ubuntu 22.04 on x86-64 can load it.

use anyhow::{Context, Result, ensure};
use object::LittleEndian;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, ProgramHeader, SectionTable};

type Header = FileHeader64<LittleEndian>;

const GLIBC: [u32; 2] = [2, 35];
const LOADER: &str = "/lib64/ld-linux-x86-64.so.2";
const LIBRARIES: [&str; 8] = [
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libgcc_s.so.1",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
];

/// The error says why not, as a clause that starts with "it".
pub fn check(bytes: &[u8]) -> Result<()> {
    ensure!(bytes.starts_with(b"\x7FELF"), "it is not a Linux executable");
    let header = Header::parse(bytes).ok().filter(|header| header.e_machine(LittleEndian) == elf::EM_X86_64);
    let header = header.context("it is built for another processor")?;
    let needs = Needs::read(header, bytes).context("it is damaged")?;
    if let Some(loader) = needs.loader {
        ensure!(loader == LOADER, "it needs the loader {loader}");
    }
    for library in &needs.libraries {
        ensure!(LIBRARIES.contains(&library.as_str()), "it needs the library {library}");
    }
    let glibc = needs.versions.iter().filter_map(|version| version.strip_prefix("GLIBC_"));
    if let Some(newest) = glibc.max_by_key(|version| release(version)) {
        let [major, minor] = GLIBC;
        ensure!(release(newest) <= GLIBC, "it needs glibc {newest}, and the image has {major}.{minor}");
    }
    Ok(())
}

/// A name such as `ABI_DT_RELR` stands for a feature; all of those came after the image's glibc.
fn release(version: &str) -> [u32; 2] {
    let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(u32::MAX));
    [numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)]
}

/// All empty for a static executable.
#[derive(Default)]
struct Needs {
    loader: Option<String>,
    libraries: Vec<String>,
    versions: Vec<String>,
}

impl Needs {
    fn read(header: &Header, bytes: &[u8]) -> Result<Self> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut needs = Self::default();
        for segment in header.program_headers(LittleEndian, bytes)? {
            needs.loader = needs.loader.or(segment.interpreter(LittleEndian, bytes)?.map(text));
        }
        let sections: SectionTable<Header> = header.sections(LittleEndian, bytes)?;
        let dynamic = sections.dynamic_table(LittleEndian, bytes)?;
        ensure!(needs.loader.is_none() || !dynamic.is_empty(), "its sections are missing");
        for entry in dynamic.iter().filter(|entry| entry.tag == elf::DT_NEEDED) {
            needs.libraries.push(text(dynamic.string(entry)?));
        }
        let Some((mut libraries, link)) = sections.gnu_verneed(LittleEndian, bytes)? else {
            return Ok(needs);
        };
        let names = sections.strings(LittleEndian, bytes, link)?;
        while let Some((_, mut versions)) = libraries.next()? {
            while let Some(version) = versions.next()? {
                // The loader lets a weak version be missing.
                if !version.vna_flags.get(LittleEndian).contains(elf::VER_FLG_WEAK) {
                    needs.versions.push(text(version.name(LittleEndian, names)?));
                }
            }
        }
        Ok(needs)
    }
}
