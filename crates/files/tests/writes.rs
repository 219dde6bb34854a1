//! Writes through symbolic links.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;

#[test]
fn a_link_stays_whether_or_not_its_file_is_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let [link, middle, file] = ["link", "middle", "file"].map(|name| folder.path().join(name));
    symlink("middle", &link).unwrap();
    symlink(&file, &middle).unwrap();
    for content in ["first", "second"] {
        roomtone_files::write(&link, content.as_bytes()).unwrap();
        assert!(link.is_symlink() && middle.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
}
