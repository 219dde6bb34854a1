use roomtone_acoustics::Material::*;
use roomtone_acoustics::{RayCaster, Up};

use super::*;

fn parse(text: &str, up: Up) -> Result<Mesh, String> {
    Ok(super::parse(text)?.mesh(up).unwrap())
}

/// Two metres square, in the plane z = 0.
const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

/// What a ray along Z hits at some x and y.
fn hit(mesh: &Mesh, x: f32, y: f32) -> Option<Material> {
    let hit = mesh.cast([x, y, -9.0].into(), glam::Vec3::Z, 99.0)?;
    Some(mesh.finishes()[hit.surface as usize].class)
}

/// One face, from each first corner and wound each way, in a plane that leans.
fn orders(outline: &[[f32; 2]]) -> impl Iterator<Item = Mesh> {
    let vertices =
        String::from_iter(outline.iter().map(|[x, y]| format!("v {x} {y} {}\n", x / 3.0)));
    let count = outline.len();
    (0..count).flat_map(move |first| [(first, 1), (first, count - 1)]).map(move |(first, step)| {
        let corners = (0..count).map(|it| format!(" {}", (first + it * step) % count + 1));
        parse(&format!("{vertices}f{}", String::from_iter(corners)), Up::Y).unwrap()
    })
}

#[test]
fn a_concave_face_covers_just_what_its_outline_does() {
    #[rustfmt::skip]
    let outlines: [&[[f32; 2]]; 4] = [
        &[[-4., 0.], [-1., 0.], [-1., 2.], [1., 2.], [1., 0.], [4., 0.], [4., 3.], [-4., 3.]],
        &[[-4., 0.], [0., 2.], [4., 0.], [0., 3.]],
        &[[-4., 0.], [0., 2.], [0., 2.], [4., 0.], [0., 3.], [-4., 0.]],
        // A window, joined to the outside by an edge that is walked both ways.
        &[[-4., 0.], [4., 0.], [4., 3.], [-4., 3.], [-4., 0.],
          [-1., 1.], [-1., 2.], [1., 2.], [1., 1.], [-1., 1.]],
    ];
    for outline in outlines {
        let is_inside = |x: f32, y: f32| {
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            let crossed = edges.filter(|([ax, ay], [bx, by])| {
                (*ay > y) != (*by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
            });
            crossed.count() % 2 == 1
        };
        for mesh in orders(outline) {
            for (column, row) in (0..30).flat_map(|column| (0..12).map(move |row| (column, row))) {
                let (x, y) = (column as f32 * 0.3 - 4.43, row as f32 * 0.3 - 0.137);
                assert_eq!(hit(&mesh, x, y).is_some(), is_inside(x, y), "{outline:?} at {x} {y}");
            }
        }
    }
}

#[test]
fn what_exporters_write_is_read() {
    let brick = |rest: &str| format!("usemtl brick\n{SQUARE}{rest}");
    let vertices = |text: &str| format!("usemtl\tbrick # not metal\n{text}\nf 1 2 3 4");
    for text in [
        brick("f 1 2 \\\n 3 \\  \r\n4"),
        brick("f 1 2 3 4 # a wall \\\nusemtl metal"),
        brick("# saved in C:\\maps\\\nf 1 2 3 4#wall"),
        brick("\tf\t1\t2\t3\t4\t"),
        brick("vn -1.#IND nan\nvt\nf 1/9/9 2//0 3/ 4/-7/x"),
        brick("mtllib lost file.mtl\no\ng\ns off\nl 1 99\np 0\nf\nf 1 2\nf -4 -3 -2 -1"),
        brick("v 3.1+e2 unused\nv -1.#IND 1.#INF nan\nf 1 2 6\nf 1 2 3 4"),
        brick("f 1 2 3 4").replace('\n', "\r"),
        format!("usemtl brick\nf 1 2 3 4\n\u{feff}{SQUARE}"),
        vertices("v 0 0 0 1 0 0\nv 2 0 0\nv 2 2 0 1\nv 0 2 0 255 255 255 255"),
        vertices("v 0,0 0,0 0,0\nv 2,0 0 0\nv +2. 2E0 0 # top\nv 0 \\\n 2 0"),
    ] {
        let mesh = parse(&text, Up::Y).unwrap_or_else(|cause| panic!("{text:?}: {cause}"));
        let hits = [[1.9, 0.1], [0.1, 1.9], [2.1, 1.0]].map(|[x, y]| hit(&mesh, x, y));
        assert_eq!(hits, [Some(Stone), Some(Stone), None], "{text:?}");
    }
}

#[test]
fn faces_take_their_materials_from_their_names_and_tool_faces_are_left_out() {
    let groups: [(Option<Material>, &[&str]); 6] = [
        (None, &["trigger", "common/clip", "textures\\common\\hint", "CLIP.001", "e1u1/skip"]),
        (None, &["AAATRIGGER", "tools/toolsplayerclip", "textures_common_nodraw", "clip_monster"]),
        (Some(Unknown), &["", "(null)", "common/caulk", "toolsnodraw", "eclipse", "skyscraper"]),
        (Some(Stone), &["Old Brick", "origin_stone", "Material #25 rock", "water_stained_brick"]),
        (Some(Metal), &["metal.001", "paperclip_steel"]),
        (Some(Sky), &["textures/skies/blue", "sky4", "tools/toolsskybox"]),
    ];
    for (expected, names) in groups {
        for name in names {
            let far = "usemtl wood\nv 7 7 7\nv 8 7 7\nv 7 8 7\nf 1 2 3";
            let mesh = parse(&format!("{far}\nusemtl {name}\n{SQUARE}f 4 5 6 7"), Up::Y).unwrap();
            assert_eq!(hit(&mesh, 1.0, 0.5), expected, "{name}");
        }
    }
}

#[test]
fn a_liquids_face_is_a_surface_and_no_wall() {
    for name in ["Water.002", "textures/liquids/calm", "*04mwat1"] {
        let mesh = parse(&format!("usemtl {name}\n{SQUARE}f 1 2 3 4"), Up::Z).unwrap();
        assert_eq!((hit(&mesh, 1.0, 0.5), mesh.is_liquid([1.0, 0.5, -1.0].into())), (None, true));
    }
}

#[test]
fn what_is_no_mesh_is_refused_with_its_line() {
    let long = format!("f{}", " 1".repeat(MOST_CORNERS + 1));
    for (rest, expected) in [
        ("words", "it has no faces that stop sound"),
        ("f 1 2 \\\n3\nf 1 2 5", "line 7: there is no vertex 5, only 4"),
        ("f 0 1 2", "line 5: `0` names no vertex"),
        ("f -5 1 2", "line 5: `-5` names no vertex"),
        ("v 0 zero 0\nf 1 2 5", "line 5: `zero` is not a number"),
        ("v 0 0\nf 1 2 5", "line 5: a vertex needs three coordinates"),
        ("surf 0 1 0 1 1 2 3 4", "line 5: curved surfaces must be exported as faces"),
        (&long, "line 5: a face may have 65536 corners at most"),
    ] {
        assert_eq!(parse(&format!("{SQUARE}{rest}"), Up::Y).unwrap_err(), expected);
    }
}

#[test]
fn any_jumble_of_statements_is_a_mesh_or_an_error_of_one_line() {
    let words =
        ["\nf", "\nf 1 2 3", "\nv", "\nusemtl", "1", "2", "3", "4", "-1", "5/é", "1e38", "\\", "#"];
    let (mut random, mut meshes) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..3000 {
        let jumble = Vec::from_iter((0..random.usize(..16)).filter_map(|_| random.choice(words)));
        match parse(&format!("{SQUARE}{}", jumble.join(" ")), Up::Y) {
            Ok(_) => meshes += 1,
            Err(cause) => assert_eq!(cause.lines().count(), 1, "{jumble:?}"),
        }
    }
    assert!(meshes > 100, "{meshes}");
}
