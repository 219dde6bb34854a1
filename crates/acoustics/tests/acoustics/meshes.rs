use roomtone_acoustics::glam::Vec3;
use roomtone_acoustics::{Material, Mesh, RayCaster, Scatter, Triangle, Up};

/// So many that they share the leaves of their tree, in no order, and with one far away.
#[test]
fn a_large_mesh_stops_rays_just_where_its_parts_do() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut point = |size: f32| Vec3::from([0; 3].map(|_| random.f32() * size));
    let mut vertices = vec![[1e7, 0.0, 0.0], [1e7, 9.0, 0.0], [1e7, 0.0, 9.0]];
    for _ in 0..120_000 {
        let corner = point(1000.0);
        vertices.extend([0; 3].map(|_| (corner + point(12.0)).to_array()));
    }
    let triangle = |it| Triangle { corners: [it, it + 1, it + 2], material: Material::Stone };
    let triangles = Vec::from_iter((0..vertices.len() as u32).step_by(3).map(triangle));
    let mesh = |triangles| Mesh::new(&vertices, triangles, Up::Z).unwrap();
    let (whole, parts) = (mesh(&triangles), Vec::from_iter(triangles.chunks(50_000).map(mesh)));

    let (mut scatter, mut hits) = (Scatter::new(1), 0);
    for _ in 0..2000 {
        let (from, direction) = (point(1000.0), scatter.direction());
        let distance = |mesh: &Mesh| Some(mesh.cast(from, direction, 900.0)?.distance);
        let expected = parts.iter().filter_map(distance).reduce(f32::min);
        assert_eq!(distance(&whole), expected, "{from:?}");
        assert_eq!(whole.blocks(from, direction, 900.0), expected.is_some());
        hits += usize::from(expected.is_some());
    }
    assert!((200..1800).contains(&hits), "{hits}");
}
