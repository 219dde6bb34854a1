use roomtone_acoustics::*;

const WEST: Vec3 = Vec3::new(-3.0, 3.0, 1.5);
const EAST: Vec3 = Vec3::new(3.0, 3.0, 1.5);
/// The jamb of the doorway that is nearer to them.
const JAMB: Vec3 = Vec3::new(0.0, 0.5, 1.5);

/// A stone hall of 10 × 10 × 3 m, and any rectangles across it in the plane x = 0, from one y to
/// another. It is modelled in some `units`.
fn hall(walls: &[[f32; 2]], units: Units) -> Simulator {
    let (corner, size) = (Vec3::new(-5.0, -5.0, 0.0), Vec3::new(10.0, 10.0, 3.0));
    let edge = |axis: usize| Vec3::AXES[axis % 3] * size;
    let faces = (0..6).map(|it| [corner + edge(it) * (it / 3) as f32, edge(it + 1), edge(it + 2)]);
    let walls = walls.iter().map(|&[from, to]| [Vec3::Y * from, Vec3::Y * (to - from), edge(2)]);
    let points = faces.chain(walls).flat_map(|[at, u, v]| [at, at + u, at + v, at + u + v]);
    let own = |it: Vec3| if units.up == Up::Y { Vec3::new(it.x, it.z, it.y) } else { it };
    let vertices = Vec::from_iter(points.map(|it| (own(it) * units.per_metre).to_array()));
    let halves = |it: u32| [[it, it + 1, it + 2], [it + 1, it + 3, it + 2]];
    let corners = (0..vertices.len() as u32).step_by(4).flat_map(halves);
    let triangles = corners.map(|corners| Triangle { corners, material: Material::Stone });
    let mesh = Mesh::new(&vertices, &Vec::from_iter(triangles), units.up).unwrap();
    Simulator::new(AcousticScene::from_mesh(mesh, units))
}

fn with_doorway(units: Units) -> Simulator {
    hall(&[[-5.0, -0.5], [0.5, 5.0]], units)
}

fn listener_at(simulator: &Simulator, position: Vec3) -> ListenerState {
    let mut listener = ListenerState::default();
    simulator.move_listener(&mut listener, position);
    listener
}

/// One update of some sources. Returns how many were traced.
fn update(
    simulator: &Simulator,
    listener: &mut ListenerState,
    sources: &mut [(Vec3, Option<Propagation>)],
) -> usize {
    let requests = sources.iter().enumerate().map(|(id, (position, last))| SoundSource {
        id,
        position: (*position).into(),
        importance: 1.0,
        last: last.as_ref(),
    });
    simulator.schedule(listener, requests);
    let traced = std::iter::from_fn(|| simulator.trace_next(listener));
    traced.map(|it| sources[it.id].1 = Some(it.propagation)).count()
}

#[test]
fn paths_are_in_metres_whatever_the_units_of_the_geometry() {
    for units in [Units::metres(Up::Z), Units::QUAKE, Units { per_metre: 100.0, up: Up::Y }] {
        let simulator = with_doorway(units);
        let mut found = simulator.trace_now(&mut listener_at(&simulator, WEST), EAST);
        let (direct, diffracted) = found.paths(WEST.into(), EAST.into(), 1.0);
        assert_eq!((direct.direction, direct.length), (Vec3A::X, 6.0));
        assert!((10.0 * direct.gains.broadband.log10() + 27.0).abs() < 0.01, "{direct:?}");
        let diffracted = diffracted.unwrap();
        assert!((diffracted.length - 2.0 * WEST.distance(JAMB)).abs() < 0.15, "{diffracted:?}");
        assert!(diffracted.direction.angle_between((JAMB - WEST).into()) < 0.05, "{diffracted:?}");
    }
}

#[test]
fn with_losses_scaled_to_nothing_all_the_energy_is_direct() {
    let simulator = with_doorway(Units::metres(Up::Z));
    let mut found = simulator.trace_now(&mut listener_at(&simulator, WEST), EAST);
    let [first, _, again] = [0.0, 1.0, 0.0].map(|it| found.paths(WEST.into(), EAST.into(), it));
    assert_eq!(first.0.gains, EnergyGains { broadband: 1.0, treble: 1.0 });
    assert_eq!((first.1.unwrap().gains.broadband, first), (0.0, again));
}

#[test]
fn two_listeners_on_two_threads_each_get_their_own_paths() {
    let simulator = &with_doorway(Units::metres(Up::Z));
    let source = EAST + Vec3::Y;
    let [west, east] = std::thread::scope(|scope| {
        let threads = [WEST, EAST].map(|position| {
            let mut listener = listener_at(simulator, position);
            scope.spawn(move || simulator.trace_now(&mut listener, source))
        });
        threads.map(|it| it.join().unwrap())
    });
    assert!(west.apparent_source().distance(JAMB) < 0.2, "{west:?}");
    assert!(east.is_unobstructed());
}

#[test]
fn a_listener_starts_afresh_in_another_scene() {
    let mut listener = listener_at(&hall(&[], Units::QUAKE), EAST);
    let simulator = with_doorway(Units::metres(Up::Z));
    assert!(simulator.trace_now(&mut listener, WEST).is_unobstructed());
    simulator.move_listener(&mut listener, WEST);
    let fresh = simulator.trace_now(&mut listener_at(&simulator, WEST), EAST);
    assert_eq!(simulator.trace_now(&mut listener, EAST), fresh);
}

#[test]
fn new_sources_are_all_traced_and_then_only_when_something_changes() {
    let mut simulator = with_doorway(Units::metres(Up::Z));
    let mut listener = listener_at(&simulator, WEST);
    let mut sources = [(EAST, None); 200];
    assert_eq!(update(&simulator, &mut listener, &mut sources), 200);
    assert!(sources.iter().any(|it| !it.1.unwrap().is_complete()));
    assert!((0..200).any(|_| update(&simulator, &mut listener, &mut sources) == 0));
    assert!(sources.iter().all(|it| it.1.unwrap().diffraction().is_some()));

    let edges = [Vec3::X * 0.1, Vec3::Y * 1.2, Vec3::Z * 3.0];
    simulator.set_obstacles([&Obstacle::new(Vec3::new(-0.05, -0.6, 0.0), edges, Material::Metal)]);
    simulator.move_listener(&mut listener, WEST);
    assert!((1..20).contains(&update(&simulator, &mut listener, &mut sources)));
    assert!(sources[0].1.unwrap().diffraction().unwrap().loss.broadband > 14.0);
}

#[test]
fn a_halls_rt60_is_near_that_of_its_volume_and_surface() {
    let simulator = hall(&[], Units::QUAKE);
    let Surroundings::Air(room) = simulator.surroundings(&mut listener_at(&simulator, WEST), 384)
    else {
        panic!("the hall is not in the air");
    };
    assert_eq!((room.sky, room.material), (0.0, Material::Stone));
    let expected = 0.161 * 300.0 / (320.0 * -0.9_f32.ln());
    assert!((eyring_rt60(room.mean_free_path) / expected - 1.0).abs() < 0.08, "{room:?}");
}
