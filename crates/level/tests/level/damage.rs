use roomtone_level::{FAR, Level, Map, MapError, Vec3};

use crate::cube;

fn file() -> Vec<u8> {
    let sheet =
        [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|it| [it % 3, it / 3, it % 2].map(|it| it as f32 * 40.0));
    cube(256).water([0; 3], [64; 3]).curve(sheet, "a").entity("item_x", [9; 3], &[]).bytes()
}

fn word(file: &[u8], at: usize) -> usize {
    u32::from_le_bytes(file[at..][..4].try_into().unwrap()) as usize
}

#[test]
fn a_map_cut_anywhere_is_called_truncated() {
    let file = file();
    for length in 0..file.len() {
        let error = Map::parse(&file[..length]).unwrap_err();
        assert!(error.to_string().contains("truncated"), "{length}: {error}");
    }
}

#[test]
fn another_games_map_is_named_with_its_version() {
    for (start, words) in [
        (b"IBSP\x26\0\0\0", "Quake II (IBSP version 38)"),
        (b"VBSP\x14\0\0\0", "VBSP version 20"),
        (b"\x1d\0\0\0\x7c\0\0\0", "Quake (BSP version 29)"),
        (b"IBSP\x30\0\0\0", "IBSP version 48"),
        (b"PK\x03\x04\0\0\0\0", "archive"),
        (b"{ \"class", "not a Quake III map"),
    ] {
        let error = Map::parse(start).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn version_47_is_read_as_46_is() {
    let mut file = file();
    file[4] = 47;
    assert_eq!(Map::parse(&file).unwrap().brushes().len(), 7);
}

#[test]
fn an_index_past_its_table_is_named() {
    let mut file = file();
    let first_side = word(&file, 8 + 9 * 8);
    file[first_side..][..4].copy_from_slice(&999_i32.to_le_bytes());
    let expected = "it has 42 planes, but refers to number 999";
    assert_eq!(Map::parse(&file).unwrap_err(), MapError::Damaged(expected.into()));
}

#[test]
fn brushes_that_all_claim_every_side_are_refused() {
    let mut file = (0..400).fold(cube(256), |map, _| map.clip([0; 3], [8; 3])).bytes();
    let (brushes, sides) = (word(&file, 8 + 8 * 8), word(&file, 12 + 9 * 8) as u32 / 8);
    for brush in file[brushes..][..400 * 12].chunks_mut(12) {
        brush[..8].copy_from_slice([0, sides].map(u32::to_le_bytes).as_flattened());
    }
    assert!(Map::parse(&file).unwrap_err().to_string().contains("more sides than"));
}

#[test]
fn no_number_in_a_map_is_trusted() {
    let (file, mut read) = (file(), 0);
    let numbers = [-1, -2, 70_000, i32::MAX, i32::MIN, f32::NAN.to_bits() as i32, 0x7f00_0000];
    for (at, number) in (0..file.len() - 4).step_by(3).zip(numbers.iter().cycle()) {
        let mut file = file.clone();
        file[at..][..4].copy_from_slice(&number.to_le_bytes());
        if let Ok(map) = Map::parse(&file) {
            let hit = Level::new(map).cast(Vec3::splat(100.0), Vec3::NEG_Z, FAR);
            assert!(hit.is_none_or(|hit| hit.distance.is_finite() && hit.normal.is_finite()));
            read += 1;
        }
    }
    assert!(read > 1000, "most of a map's bytes are of no concern");
}
