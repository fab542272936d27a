//! What `minegrade bundle` accepts and refuses.

use predicates::str::contains;

use crate::support::Machine;

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let desk = Machine::new();
    desk.write("notes.txt", "Not a program.");
    desk.write("broken.whl", "PK, but no zip");
    desk.write("course.toml", "version = 1\ntranscripts = ['lost.txt']");
    for (options, cause) in [
        ("--binary lost", "cannot read lost"),
        ("--binary notes.txt", "notes.txt is not minegrade"),
        ("--binary broken.whl", "broken.whl is not a wheel of minegrade"),
        (&format!("--binary '{}'", env!("CARGO_BIN_EXE_minesweeper")), "minesweeper is not minegrade"),
        ("--only gmae", "--only gmae matches no check"),
        ("--assignment course.toml", "lost.txt"),
        ("--install 'gcc; reboot'", "is not the name of an Ubuntu package"),
    ] {
        desk.run(&format!("bundle gradescope --other-image {options}")).code(2).stderr(contains(cause));
        assert!(!desk.path("autograder.zip").exists(), "{options}");
    }
}

#[test]
fn a_file_is_not_overwritten() {
    let desk = Machine::new();
    desk.write("autograder.zip", "Last term's.");
    desk.run("bundle gradescope --other-image").code(2).stderr(contains("exists already"));
    assert_eq!(desk.read("autograder.zip"), "Last term's.");
}

/// These alter the executable under test, so it must be of the platform's kind.
#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
mod executables {
    use std::fs;
    use std::io::{Read, Write};

    use zip::CompressionMethod::Stored;
    use zip::write::SimpleFileOptions;
    use zip::{ZipArchive, ZipWriter};

    use super::*;
    use crate::support::MINEGRADE;

    /// The names that the loader reads lie near the start.
    const HEADERS: usize = 1 << 16;

    /// The executable with each text that starts with `prefix` overwritten by `text`.
    fn altered(mut bytes: Vec<u8>, prefix: &str, text: &str) -> Vec<u8> {
        let places: Vec<_> = (0..HEADERS).filter(|&at| bytes[at..].starts_with(prefix.as_bytes())).collect();
        for at in places {
            bytes[at..at + text.len()].copy_from_slice(text.as_bytes());
        }
        bytes
    }

    fn needing_glibc(version: &str) -> Vec<u8> {
        let text = format!("GLIBC_{version}");
        // Every build needs 2.3, whose name is too short to overwrite.
        let newer = (10..60).map(|minor| format!("GLIBC_2.{minor}"));
        newer.fold(fs::read(MINEGRADE).unwrap(), |bytes, prefix| altered(bytes, &prefix, &text))
    }

    #[test]
    fn one_that_cannot_run_there_is_refused_with_a_remedy() {
        let fitting = needing_glibc("2.35");
        let overwritten =
            |at: usize, bytes: &[u8]| [&fitting[..at], bytes, &fitting[at + bytes.len()..]].concat();
        let desk = Machine::new();
        for (bytes, cause) in [
            (needing_glibc("2.36"), "it needs glibc 2.36, and the image has 2.35"),
            (overwritten(0, b"\xCF\xFA\xED\xFE"), "it is not a Linux executable"),
            (overwritten(18, &[183]), "it is built for another processor"),
            (altered(fitting.clone(), "/lib64/ld", "/nix64/ld"), "it needs the loader /nix64/"),
            (altered(fitting.clone(), "libc.so.6", "libz.so.9"), "it needs the library libz.so.9"),
            (fitting[..fitting.len() - 100].to_vec(), "it is damaged"),
        ] {
            desk.write("other", bytes);
            let run = desk.run("bundle gradescope --binary other").code(2);
            run.stderr(contains(cause)).stderr(contains("Give the Linux wheel"));
            assert!(!desk.path("autograder.zip").exists());
        }
    }

    #[test]
    fn one_for_the_images_glibc_is_taken_from_a_wheel() {
        let (desk, fitting) = (Machine::new(), needing_glibc("2.35"));
        let mut wheel = ZipWriter::new(fs::File::create(desk.path("minegrade.whl")).unwrap());
        for (name, bytes) in [("minesweeper", &b"the game"[..]), ("minegrade", &fitting)] {
            let options = SimpleFileOptions::default().compression_method(Stored);
            wheel.start_file(format!("minegrade-1.data/scripts/{name}"), options).unwrap();
            wheel.write_all(bytes).unwrap();
        }
        wheel.finish().unwrap();

        desk.run("bundle gradescope --binary minegrade.whl").success();
        let mut bundle = ZipArchive::new(fs::File::open(desk.path("autograder.zip")).unwrap()).unwrap();
        let mut packed = Vec::new();
        bundle.by_name("minegrade").unwrap().read_to_end(&mut packed).unwrap();
        assert!(packed == fitting, "the bundle holds another executable");
    }
}
