//! Names that reach into archives.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, ReadError, pack, read, refuse_input, write};
use tempfile::TempDir;

const FILES: [(&str, &str); 4] = [
    ("maps/Keep.BSP", "keep"),
    ("maps/keep.azb", "sidecar"),
    (r"Sound\Café.wav", "hum"),
    ("keep", "not the map"),
];

fn folder_with(archive: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("Pak 0.PK3");
    fs::write(&path, archive).unwrap();
    (folder, path)
}

fn entry(archive: &Path, name: &str) -> PathBuf {
    format!("{}:{name}", archive.display()).into()
}

#[test]
fn names_ignore_case_and_the_direction_of_slashes() {
    let (_folder, archive) = folder_with(&pack(FILES).unwrap());
    for name in ["sound/café.wav", r"SOUND\CAFÉ.WAV", "/sound//café.wav", "./sound/café.wav"] {
        assert_eq!(read(&entry(&archive, name), 3).unwrap(), b"hum", "{name}");
    }
    let error = read(&entry(&archive, "café.wav"), 3).unwrap_err();
    assert!(error.to_string().ends_with("PK3:café.wav: the archive has no such file"), "{error}");
    assert_eq!(error.into_cause().kind(), ErrorKind::NotFound);
}

#[test]
fn a_map_needs_neither_its_folder_nor_its_extension() {
    let (_folder, archive) = folder_with(&pack(FILES).unwrap());
    for name in ["KEEP", "keep.bsp", "maps/keep", "maps/keep.bsp"] {
        let map = InputPath::map(entry(&archive, name));
        assert_eq!((map.file(), map.entry()), (&*archive, Some("maps/Keep.BSP")), "{name}");
        assert_eq!((map.stem().to_str(), map.size()), (Some("Keep"), Some(4)));
        assert_eq!(map.sibling("azb").read(99).unwrap(), b"sidecar");
    }
}

#[test]
fn a_file_in_an_archive_names_its_neighbours_there() {
    let (_folder, archive) = folder_with(&pack(FILES).unwrap());
    for (author, name) in [
        ("bank.toml", "sound/café.wav"),
        ("sound/bank.toml", "café.wav"),
        (r"sound\bank.toml", "./café.wav"),
        ("scripts/bank.toml", r"..\sound\café.wav"),
        ("scripts/bank.toml", "pak 0.pk3:sound/café.wav"),
    ] {
        let found = InputPath::named_in(&entry(&archive, author), name);
        assert_eq!(found.read(9).unwrap(), b"hum", "{name} in {author}");
    }
    assert!(InputPath::named_in(&entry(&archive, "bank.toml"), "../keep").read(99).is_err());
}

#[test]
fn other_colons_are_part_of_a_files_name() {
    for name in [r"C:\maps\keep.bsp", "C:keep.bsp", "notes:keep.bsp", "pak0.pk3"] {
        assert_eq!(
            (InputPath::new(name).file(), InputPath::new(name).entry()),
            (Path::new(name), None)
        );
    }
    let source = InputPath::new("C:/game/pak0.pk3:a:b");
    assert_eq!((source.file(), source.entry()), (Path::new("C:/game/pak0.pk3"), Some("a:b")));
}

#[cfg(unix)]
#[test]
fn a_real_file_comes_before_an_entry() {
    let (_folder, archive) = folder_with(&pack(FILES).unwrap());
    fs::write(entry(&archive, "keep"), "real").unwrap();
    assert_eq!(read(&entry(&archive, "keep"), 99).unwrap(), b"real");
}

#[test]
fn a_sibling_on_disk_may_be_in_any_case() {
    let folder = TempDir::new().unwrap();
    let map = InputPath::new(folder.path().join("keep.v2.BSP"));
    assert_eq!(map.sibling("azb").file(), folder.path().join("keep.v2.azb"));
    fs::write(folder.path().join("KEEP.v2.Azb"), "sidecar").unwrap();
    assert_eq!(map.sibling("azb").read(99).unwrap(), b"sidecar");
}

#[test]
fn an_entry_is_held_to_the_limit_and_to_its_stated_size() {
    let honest = pack([("zeros", [0; 5000])]).unwrap();
    let stating = |size: u32| {
        let mut archive = honest.clone();
        let directory = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        for at in [22, directory + 24] {
            archive[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        let (_folder, archive) = folder_with(&archive);
        read(&entry(&archive, "zeros"), 6000)
    };
    assert_eq!(stating(5000).unwrap().len(), 5000);
    assert!(matches!(stating(6001), Err(ReadError::TooLarge { limit: 6000, .. })));
    for size in [0, 10, 4999, 5001] {
        let error = stating(size).unwrap_err().to_string();
        assert!(error.contains("damaged"), "{size}: {error}");
    }
}

#[test]
fn a_damaged_archive_gives_an_error_or_the_right_bytes() {
    let whole = pack([("a", "the quick brown fox")]).unwrap();
    let (_folder, archive) = folder_with(&whole[..whole.len() / 2]);
    let error = read(&entry(&archive, "a"), 99).unwrap_err().to_string();
    assert!(error.contains("truncated"), "{error}");
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        let (_folder, archive) = folder_with(&damaged);
        if let Ok(bytes) = read(&entry(&archive, "a"), 99) {
            assert_eq!(bytes, b"the quick brown fox", "byte {at}");
        }
    }
}

#[test]
fn an_archive_that_has_changed_is_read_afresh() {
    let (_folder, archive) = folder_with(&pack(FILES).unwrap());
    assert_eq!(InputPath::list(&archive).unwrap().len(), 4);
    write(&archive, &pack([("new", "bytes")]).unwrap()).unwrap();
    assert_eq!(InputPath::list(&archive).unwrap(), [InputPath::new(entry(&archive, "new"))]);
}

#[test]
fn nothing_is_written_over_an_inputs_archive_or_into_one() {
    let (folder, archive) = folder_with(&pack(FILES).unwrap());
    assert!(refuse_input(&archive, [entry(&archive, "keep")]).is_err());
    let error = write(&entry(&archive, "maps/new.azb"), b"").unwrap_err().to_string();
    assert!(error.contains("can only be read"), "{error}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn other_games_zip_files_are_archives_too() {
    let folder = TempDir::new().unwrap();
    for name in ["map-keep_1.2.dpk", "pak000.PK4", "Keep.zip"] {
        let archive = folder.path().join(name);
        fs::write(&archive, pack(FILES).unwrap()).unwrap();
        assert!(InputPath::new(&archive).is_archive());
        assert_eq!(InputPath::map(entry(&archive, "keep")).read(9).unwrap(), b"keep", "{name}");
    }
    assert_eq!(InputPath::new("zip:keep.bsp").entry(), None);
}

#[test]
fn a_listing_leaves_out_the_metadata_of_macos() {
    let names = ["maps/a._b.bsp", "maps/._a.bsp", "__MACOSX/maps/._a.bsp", r"__MACOSX\b.bsp"];
    let (_folder, archive) = folder_with(&pack(names.map(|name| (name, ""))).unwrap());
    assert_eq!(InputPath::list(&archive).unwrap(), [InputPath::new(entry(&archive, names[0]))]);
}
