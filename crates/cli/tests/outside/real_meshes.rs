//! The glTF files of Debian's `assimp-testmodels`. `ROOMTONE_MODELS` names its `models`.

use std::path::{Path, PathBuf};

use crate::kit::Folder;

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Part of a file's path, and what its error says.
const REFUSED: [(&str, &str); 17] = [
    ("models/glTF/", "only glTF 2 is read"),
    ("IndexOutOfRange", "of only 24"),
    ("MissingBin", "BoxTextured0.bin"),
    ("RecursiveNodes", "its own ancestor"),
    ("sceneWrongType", "line 6"),
    ("badArray", "line 44"),
    ("draco", "KHR_draco_mesh_compression"),
    ("TestNoRootNode", "no faces"),
    ("BoxWithInfinites", "no faces"),
    // These are points and lines.
    ("PrimitiveMode_00", "no faces"),
    ("PrimitiveMode_01", "no faces"),
    ("PrimitiveMode_02", "no faces"),
    ("PrimitiveMode_03", "no faces"),
    ("PrimitiveMode_07", "no faces"),
    ("PrimitiveMode_08", "no faces"),
    ("PrimitiveMode_09", "no faces"),
    ("PrimitiveMode_10", "no faces"),
];

#[test]
#[ignore = "needs ROOMTONE_MODELS"]
fn every_real_gltf_file_is_read_or_has_its_fault_named() {
    let models = std::env::var("ROOMTONE_MODELS").expect("ROOMTONE_MODELS is not set");
    let paths = files(models.as_ref()).into_iter().map(|path| path.display().to_string());
    let paths = Vec::from_iter(paths.filter(|it| it.ends_with(".gltf") || it.ends_with(".glb")));
    assert!(paths.len() >= 50);
    for path in paths {
        let run = Folder::new().roomtone(&["level", "materials", &path]).output().unwrap();
        let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        let refusal = REFUSED.iter().find(|it| path.contains(it.0));
        assert_eq!(run.status.code(), Some(refusal.is_some().into()), "{path}: {said}");
        assert!(said.contains(refusal.map_or("% of the surface", |it| it.1)), "{path}: {said}");
    }
}
