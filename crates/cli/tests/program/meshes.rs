//! glTF in scenes and in `walk`, and `roomtone level`, on a house whose acoustics can be worked out by hand.

use roomtone_level::build::MapBuilder;
use roomtone_testkit::Gltf;
use serde_json::{Value, json};

use super::*;

pub fn holding(gltf: &Gltf) -> Folder {
    let folder = Folder::new();
    folder.write("house.glb", gltf.glb());
    folder
}

/// The house in units of which 32 make a metre, with Z up.
fn in_map_units() -> Gltf {
    let mut gltf = Gltf::house();
    let children = Value::from_iter(0..gltf.json["nodes"].as_array().unwrap().len());
    gltf.push(
        "nodes",
        json!({ "children": children, "scale": [32, 32, 32], "rotation": [1, 0, 0, 1] }),
    );
    gltf
}

/// The house with a gap of 10 cm, at z = 0, along the top of the east room's north wall.
pub fn leaky() -> Gltf {
    let mut gltf = Gltf::house();
    gltf.node("North wall")["extras"] = json!({ "roomtone_ignore": true });
    gltf.block("Long", "Brick", [-0.2, 0.0, -0.2], [10.4, 2.9, 0.0]);
    gltf.block("West", "Brick", [-0.2, 2.9, -0.2], [7.0, 3.0, 0.0]);
    gltf.block("East", "Brick", [8.0, 2.9, -0.2], [10.4, 3.0, 0.0]);
    gltf
}

impl Folder {
    pub fn run(&self, line: &str) -> Assert {
        self.roomtone(&[]).args(line.split_whitespace()).assert()
    }

    #[track_caller]
    fn measure(&self, arguments: &str) -> Value {
        serde_json::from_str(&stdout(
            &self.run(&format!("level measure {arguments} --json")).success(),
        ))
        .unwrap()
    }

    /// The positions that a walk's journal gives, and the walk's sound.
    fn walked(&self, options: &str) -> Vec<[f32; 3]> {
        let run = self
            .run(&format!("walk house.glb --seconds 12 -o out.wav {options}"))
            .success()
            .stderr("");
        let place = |line: &str| {
            let numbers =
                line.split_once(" s ")?.1.split_whitespace().map_while(|it| it.parse().ok());
            Vec::from_iter(numbers).try_into().ok()
        };
        stdout(&run).lines().filter_map(place).collect()
    }
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

#[test]
fn a_scene_hears_a_gltf_door_open_whatever_the_levels_units() {
    let heard = |gltf: &Gltf, keys: &str, [ear, source]: [&str; 2]| {
        let door = "[[door]]\nname = 'door'\nopenness = [[0.9, 0], [1, 1]]";
        let top = format!(
            "output = 'mono'\nlevel = 'house.glb'\n{keys}\nacoustics = {{ wetness = -120 }}\n[listener]\nposition = {ear}\n{door}"
        );
        let samples = holding(gltf)
            .render(scene(&top, "", &[&format!("looping = true\nposition = {source}")]))
            .samples;
        [level(part(&samples, 0.4, 0.8)), level(part(&samples, 1.5, 1.9))]
    };
    let [shut, open] = heard(&Gltf::house(), "", ["[3, 1.5, 2]", "[7, 1.5, 2]"]);
    assert_near("through the doorway, from 4 m", open, -12.0, 1.0);
    assert_near("what a wooden door takes", open - shut, 26.0, 2.0);
    let keys = "level_units_per_metre = 32\nlevel_up = 'Z'";
    let scaled = heard(&in_map_units(), keys, ["[96, -64, 48]", "[224, -64, 48]"]);
    assert_near("shut, in other units", scaled[0], shut, 0.1);
    assert_near("open, in other units", scaled[1], open, 0.1);
}

#[test]
fn a_walk_with_no_spawn_keeps_to_the_rooms_and_is_told_in_the_meshs_coordinates() {
    let folder = holding(&Gltf::house());
    let places = folder.walked("");
    assert!(
        places
            .iter()
            .all(|&[x, y, z]| (0.0..10.2).contains(&x) && y == 1.3 && (0.0..4.0).contains(&z)),
        "{places:?}"
    );
    assert!(!places.is_empty() && level(&folder.samples("out.wav")) > -40.0);

    let folder = holding(&in_map_units());
    let places = folder.walked("--units-per-metre 32 --up z");
    assert!(
        places.iter().all(|&[_, y, z]| y < 0.0 && z == 41.0) && !places.is_empty(),
        "{places:?}"
    );
    assert_says(
        &stderr(&folder.run("walk house.glb --units-per-metre 320").code(1)),
        "see --up and --units-per-metre",
    );
}

#[test]
fn the_materials_file_changes_nothing_until_it_is_edited_and_is_never_overwritten() {
    let mut gltf = Gltf::house();
    gltf.node("Lintel")["extras"] = json!({ "roomtone_material": "marble" });
    gltf.json["materials"][3]["name"] = json!("odd \"name\"\n\\ é");
    let folder = holding(&gltf);
    let measure = || folder.measure("house.glb 3 1.5 2 --source 7 1.5 2");
    let before = measure();
    folder.run("level materials house.glb -o house.materials.toml").success();
    assert_eq!(measure(), before);

    let text = std::fs::read_to_string(folder.path("house.materials.toml")).unwrap();
    // The carpet is a box of 5.4 by 0.2 by 4.4 m, which has 51.4 of the 420.7 m².
    assert_says(
        &text,
        "[materials.\"Carpet\"]  # 12.2% of the surface, 51.4 m2\n# Guessed to be carpet, from `carpet` in its name.",
    );
    assert_says(&text, " m2\n# Unknown: nothing says what it is");
    assert_says(
        &text,
        "\n# [materials.\"Brick\"]  # 0.5% of the surface, 2.1 m2\n# Given by its `extras`",
    );
    folder.write("house.materials.toml", text.replace("# like = \"brick\"", "like = \"curtain\""));
    let after = measure();
    assert!(number(&after["decayTime"][1]) < 0.6 * number(&before["decayTime"][1]));

    folder.run("level materials house.glb -o house.materials.toml").code(1);
    folder.run("level materials house.glb -o again.toml").success();
    assert_eq!(folder.measure("house.glb 3 1.5 2 --source 7 1.5 2 --materials again.toml"), after);
}

#[test]
fn a_diffuse_room_measures_as_eyrings_formula_says() {
    let folder = holding(&Gltf::house());
    folder.write(
        "house.materials.toml",
        "[materials.'*']\nabsorption = 0.1\nscattering = 1\ntransmission_loss = 90",
    );
    let found = folder.measure("house.glb 1.5 1.5 1.5 -o ir.wav --plot decay.svg");
    assert_eq!((number(&found["metres"]), &found["paths"][0]["kind"]), (2.0, &json!("direct")));
    // The room has 60 m³ and 94 m².
    let decay = 0.161 * 60.0 / (-94.0 * 0.9_f32.ln() + 4.0 * 0.001_07 * 60.0);
    let reverb = 16.0 * std::f32::consts::PI * 0.9 / 9.4;
    assert_near("T20", number(&found["decayTime"][1]), decay, 0.1 * decay);
    assert_near("EDT", number(&found["earlyDecayTime"][1]), decay, 0.25 * decay);
    assert_near("the level", number(&found["level"][1]), 10.0 * (0.25 + reverb).log10(), 1.5);
    let late = reverb * (-13.8 * 0.05 / decay).exp();
    assert_near(
        "C50",
        number(&found["clarity"][1]),
        10.0 * ((0.25 + reverb - late) / late).log10(),
        2.0,
    );

    let response = folder.samples("ir.wav");
    let direct = response.iter().position(|it| it.abs() > 0.2).unwrap();
    assert_near("the direct sound's delay", direct as f32, 2.0 / 343.3 * SECOND as f32, 1.5);
    assert_near("its gain", response[direct - 20..direct + 20].iter().sum(), 0.5, 0.03);
    let plot = std::fs::read_to_string(folder.path("decay.svg")).unwrap();
    assert_says(
        &plot,
        &format!("1 kHz: T20 {:.1}", (number(&found["decayTime"][1]) * 10.0).floor() / 10.0),
    );
}

#[test]
fn a_measure_gives_the_paths_round_a_corner_and_through_a_wall() {
    let folder = holding(&Gltf::house());
    let printed = stdout(
        &folder
            .run("level measure house.glb 4 1.5 0.5 --source 6.5 1.5 0.5 --open-doors")
            .success(),
    );
    let line = |kind| {
        printed.lines().find(|it| it.starts_with(kind)).unwrap_or_else(|| panic!("{printed}"))
    };
    let numbers = |kind| {
        Vec::from_iter(line(kind).split_whitespace().filter_map(|it| it.parse::<f32>().ok()))
    };
    assert_near("what the brick wall takes", numbers("transmitted")[1], -52.0, 1.0);
    let [.., longer, x, _, z] = numbers("diffracted")[..] else { panic!("{printed}") };
    assert_near(
        "the way round the jamb",
        longer,
        1.0_f32.hypot(1.1) + 0.2 + 1.3_f32.hypot(1.1) - 2.5,
        0.15,
    );
    assert!((x - 5.0).hypot(z - 1.6) < 0.15, "{printed}");
}

#[test]
fn a_map_is_measured_in_its_own_units_and_a_place_in_a_wall_is_refused() {
    let folder = Folder::new();
    let room = MapBuilder::new().room([-256, -256, -128], [256, 256, 128], "textures/keep/brick");
    folder.write(
        "keep.bsp",
        room.solid([100, 100, -128], [256, 256, 128], "textures/keep/brick").bytes(),
    );
    let found = folder.measure("keep.bsp -100 -50.5 -20 --source -100 28.24 -20");
    assert_near("the distance", number(&found["metres"]), 2.0, 0.01);
    assert_says(
        &stderr(&folder.run("level measure keep.bsp 180 180 0").code(1)),
        "the listener, at 180 180 0, is in a wall",
    );
    assert_says(
        &stderr(&folder.run("level view keep.bsp --up y").code(1)),
        "only a mesh takes other units",
    );
    folder.run("level measure keep.bsp 0 0 0 -o keep.bsp").code(1);
    assert_says(
        &stdout(&folder.run("level view keep.bsp").success()),
        "keep.level.html: 0 leaks, 0 unknown materials",
    );
}

#[test]
fn the_view_finds_a_crack_an_unknown_ceiling_and_what_a_door_keeps_out() {
    let view = |gltf: &Gltf, options: &str| {
        let folder = holding(gltf);
        folder.run(&format!("level view house.glb --source 2 1.5 2 {options}")).success();
        folder.data("house.level.html")
    };
    let data = view(&leaky(), "");
    let own = |position: &Value| {
        [0, 1, 2].map(|axis| {
            let row = &data["plan"]["toOwn"][axis];
            (0..3).map(|it| number(&row[it]) * number(&position[it])).sum::<f32>() + number(&row[3])
        })
    };
    let [leak] = &data["leaks"].as_array().unwrap()[..] else { panic!("{}", data["leaks"]) };
    let [x, y, z] = own(&leak["position"]);
    assert!((7.0..8.0).contains(&x) && (y - 2.95).abs() < 0.2 && z.abs() < 0.4, "{x} {y} {z}");
    assert_eq!(
        Vec::from_iter(data["unknown"].as_array().unwrap().iter().map(|it| &it["name"])),
        ["Material.007"]
    );

    // The mean of some value over the probes of the west room, and of the east one.
    let means = |data: &Value, of: &dyn Fn(usize, &Value) -> f32| {
        [0.0..4.8, 5.4..10.2].map(|room| {
            let probes = data["probes"].as_array().unwrap().iter().enumerate();
            let values = probes
                .filter(|it| room.contains(&own(&it.1["position"])[0]))
                .map(|(index, it)| of(index, it));
            values.clone().sum::<f32>() / values.count() as f32
        })
    };
    let [bare, carpeted] = means(&data, &|_, it| number(&it["decay"][1]));
    // By Eyring's formula, where guessed brick absorbs 0.165, carpet 0.45 and the unknown 0.165.
    assert_near("the bare room's decay time", bare, 0.56, 0.08);
    assert_near("the carpeted room's", carpeted, 0.40, 0.08);
    let [west, east] = means(&data, &|_, it| number(&it["unknown"]));
    assert!(west == 0.0 && (12.0..30.0).contains(&east), "{west} {east}");
    let [near, shut] = means(&data, &|index, _| number(&data["sources"][0]["levels"][index]));
    let opened = view(&leaky(), "--open-doors");
    let [_, open] = means(&opened, &|index, _| number(&opened["sources"][0]["levels"][index]));
    assert!((5.0..15.0).contains(&(near - open)) && open - shut > 18.0, "{near} {open} {shut}");

    let mut sealed = leaky();
    sealed.block("Gap", "sky", [7.0, 2.9, -0.2], [8.0, 3.0, -0.1]);
    assert_eq!(view(&sealed, "")["leaks"], json!([]));
}
