//! `roomtone zones view`, and the sweep's index.

use roomtone::zones::{Flag, Preset};

use super::*;

/// Ends a script, a comment, a section of XML and an attribute, and holds what XML forbids.
pub const MARKUP: &str = "</script><img src=x onerror=a()>]]>--><!--'&amp;\u{1}";

/// A stone hall with a gallery over its west half, and a pool in its east half.
pub fn baths() -> Vec<u8> {
    MapBuilder::new()
        .room([0, 0, 0], [1024, 1024, 512], "textures/keep/brick")
        .solid([0, 0, 240], [512, 1024, 256], "textures/keep/brick")
        .water([640, 128, 0], [896, 384, 96])
        .entity("info_player_deathmatch", [700, 700, 24], &[])
        .entity("info_player_deathmatch", [200, 700, 280], &[])
        .bytes()
}

impl Folder {
    #[track_caller]
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// What a page gives its script.
    #[track_caller]
    pub fn data(&self, page: &str) -> Value {
        let page = self.text(page);
        let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    }
}

#[test]
fn a_map_is_shown_with_the_sidecar_beside_it_or_else_baked_in_memory() {
    let folder = Folder::new();
    folder.add("maps/keep.bsp", hall());
    let first_zone = || folder.data("maps/keep.zones.html")["zones"][0].clone();
    assert_says(&stderr(&folder.zones("view maps/keep.bsp").success()), "baked in memory");
    assert_eq!(folder.tree("maps"), ["keep.bsp", "keep.zones.html"]);
    assert_eq!(first_zone()["preset"], "hall");

    folder.add("maps/keep.audiozones", "# Nothing yet");
    assert_says(&stderr(&folder.zones("view maps/keep.bsp").success()), "baked in memory");
    folder.add("maps/keep.audiozones", FLOOD);
    assert_says(&stderr(&folder.zones("view maps/keep.bsp").success()), "keep.audiozones");
    assert_eq!(first_zone()["name"], "flood");
    assert_says(&folder.text("maps/keep.zones.html"), "poor-fidelity");

    folder.zones("bake maps/keep.bsp").success();
    assert_says(&stderr(&folder.zones("view maps/keep.bsp").success()), "keep.azb");
    assert_eq!(first_zone()["preset"], "hall");

    folder.zones("view maps/keep.bsp --merge maps/keep.audiozones").success();
    let zones = &folder.data("maps/keep.zones.html")["zones"];
    assert_eq!(zones.as_array().unwrap().last().unwrap()["name"], "flood");
    assert_eq!(zones[0]["share"], 0.0);

    folder.add("maps/keep.azb", "damaged");
    assert_fails(folder.zones("view maps/keep.bsp"), "keep.azb");
}

#[test]
fn the_map_and_the_zones_may_be_named_in_any_way() {
    let folder = Folder::new();
    folder.add("keep.BSP", hall());
    folder.add("a.audiozones", FLOOD);
    folder.add_archive("game/maps.pk3", &[("maps/keep.bsp", &hall())]);
    let page = |line: &str| {
        folder.zones(&format!("view {line}")).success();
        let page = folder.text("keep.zones.html");
        fs::remove_file(folder.path("keep.zones.html")).unwrap();
        page
    };
    let first = page("keep.BSP a.audiozones");
    assert!(first == page("a.audiozones keep.BSP"));
    assert!(first == page("a.audiozones --level keep.BSP"));
    assert!(
        first
            == page("game/maps.pk3:keep a.audiozones").replace(
                &format!("game{}maps.pk3:maps/keep.bsp", std::path::MAIN_SEPARATOR),
                "keep.BSP"
            )
    );

    folder.zones("view a.audiozones").success();
    assert_eq!(folder.data("a.zones.html")["plan"]["hasFloors"], false);
    for line in [
        "",
        "keep.BSP b.bsp",
        "a.azb b.azb",
        "keep.BSP a.azb --max-zones 1024",
        "a.azb --svg b.svg",
    ] {
        folder.zones(&format!("view {line}")).code(2);
    }
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::new();
    folder.add("keep.bsp", hall());
    folder.add("keep.audiozones", FLOOD);
    folder.add("rules.txt", "");
    for end in ["keep.bsp", "keep.audiozones", "rules.txt --material-map rules.txt"] {
        assert_fails(folder.zones(&format!("view keep.bsp -o {end}")), "one of the inputs");
    }
    assert_eq!((folder.bytes("keep.bsp"), folder.text("keep.audiozones")), (hall(), FLOOD.into()));
}

#[test]
fn names_stay_text_in_the_picture_and_the_page() {
    let folder = Folder::new();
    folder.add("a&b.audiozones", format!("zone \"{MARKUP}\" {{ bounds 0 0 0 999 999 99 }}"));
    folder.zones("view a&b.audiozones --svg").success();
    folder.zones("view a&b.audiozones -o same.SVG").success();
    let picture = folder.text("a&b.zones.svg");
    assert!(picture == folder.text("same.SVG"));
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let texts = Vec::from_iter(picture.descendants().filter_map(|node| node.text()));
    assert!(texts.contains(&"a&b") && texts.iter().any(|it| it.starts_with("</script><img")));

    folder.zones("view a&b.audiozones").success();
    assert!(!folder.text("a&b.zones.html").contains("<img"));
    let text = &folder.data("a&b.zones.html")["zones"][0]["text"];
    let pasted = Zones::compile(text.as_str().unwrap().as_bytes()).unwrap();
    assert_eq!(pasted.zones()[0].name.to_string(), MARKUP);
}

#[test]
fn each_zones_text_is_an_override_by_itself_and_wins_over_all_that_is_generated() {
    let folder = Folder::new();
    folder.add("baths.bsp", baths());
    folder.zones("view baths.bsp").success();
    let data = folder.data("baths.zones.html");
    assert!(data["zones"].as_array().unwrap().len() > 1);
    for zone in data["zones"].as_array().unwrap() {
        folder.add("mine.audiozones", zone["text"].as_str().unwrap());
        assert_eq!(stderr(&folder.zones("bake baths.bsp --merge mine.audiozones").success()), "");
        let merged = folder.sidecar("baths.azb");
        let winner = &merged.zones()[merged.ranking()[0]];
        assert!(!winner.flags.contains(Flag::Generated));
        assert_eq!(zone["name"], winner.name.to_string());
        assert_eq!(zone["preset"], winner.preset.to_string());
    }
}

#[test]
fn a_trouble_spots_text_puts_it_right() {
    let folder = Folder::new();
    folder.add("keep.bsp", hall());
    folder.add("mine.audiozones", FLOOD);
    folder.zones("view keep.bsp --merge mine.audiozones").success();
    let troubles = folder.data("keep.zones.html")["troubles"].as_array().unwrap().clone();
    let texts = troubles.iter().map(|trouble| trouble["text"].as_str().unwrap());
    folder.add("mine.audiozones", format!("{FLOOD}\n{}", String::from_iter(texts)));
    folder.zones("bake keep.bsp --merge mine.audiozones").success();
    assert_eq!(folder.sidecar("keep.azb").zones().last().unwrap().preset, Preset::Hall);
    folder.zones("view keep.bsp").success();
    assert_eq!(folder.data("keep.zones.html")["troubles"], Value::Array(Vec::new()));
}

#[test]
fn the_index_has_the_worst_map_first_and_links_to_pages_if_there_are_any() {
    let folder = Folder::new();
    folder.add("maps/a fine #1.bsp", hall());
    folder.add("maps/b&wet.bsp", hall());
    folder.add("maps/c-broken.bsp", "no map");
    folder.add("mine/b&wet.audiozones", FLOOD);
    let sweep = "sweep maps --output-root out --override-root mine";
    folder.zones(sweep).code(1);
    let index = folder.text("out/audio-zone-sweep.html");
    let rows = [">c-broken<", ">b&amp;wet<", ">a fine #1<"].map(|name| index.find(name).unwrap());
    assert!(rows.is_sorted() && !index.contains("href"));
    let cells = |row: &str| row.matches("</th>").count() + row.matches("</td>").count();
    assert_eq!(Vec::from_iter(index.split("<tr>").skip(1).map(cells)), [11; 4]);
    assert!(!folder.path("out/audio-zone-pages").exists());

    folder.zones(&format!("{sweep} --pages --report-html reports/index.html")).code(1);
    assert_eq!(folder.tree("out/audio-zone-pages"), ["a fine #1.html", "b&wet.html"]);
    let index = folder.text("reports/index.html");
    assert_says(&index, r#"href="../out/audio-zone-pages/a%20fine%20%231.html""#);
    assert_eq!(index.matches("href").count(), 2);
    let clash = format!("{sweep} --pages --report-html out/audio-zone-pages/b&wet.html");
    assert_fails(folder.zones(&clash), "two of the outputs");
}

#[test]
fn a_package_holds_no_index_and_no_page() {
    let folder = Folder::new();
    folder.add_archive("game/pak0.pk3", &[("maps/keep.bsp", &hall())]);
    folder.zones("paks game --all-maps --pages --package game.pk3").success();
    assert_eq!(folder.tree("pkg/baseq3/audio-zone-pages"), ["maps/keep.html"]);
    assert_eq!(roomtone_files::InputPath::list(&folder.path("game.pk3")).unwrap().len(), 1);
}

#[test]
fn an_override_beside_a_map_with_no_sidecar_is_shown_merged_with_its_name_and_warnings() {
    let folder = Folder::new();
    folder.add("keep.bsp", hall());
    let text = "zone nook { bounds 0 0 0 200 200 200 preset hall } zone lost { bounds 9000 0 0 9100 99 99 }";
    folder.add("keep.audiozones", text);
    assert_says(&stderr(&folder.zones("view keep.bsp").success()), "with keep.audiozones merged");
    let page = folder.text("keep.zones.html");
    for words in
        ["<b>0.0%</b> wrong", "with keep.audiozones merged", "the zone `lost` is outside the map"]
    {
        assert_says(&page, words);
    }
    folder.zones("view keep.bsp keep.audiozones").success();
    assert_eq!(folder.data("keep.zones.html")["zones"].as_array().unwrap().len(), 2);
}

#[test]
fn the_index_tells_namesakes_apart_and_gives_their_overrides_and_warnings() {
    let folder = Folder::new();
    ["maps/old/keep.bsp", "maps/new/keep.bsp"].iter().for_each(|name| folder.add(name, hall()));
    folder.add("mine/new/keep.audiozones", "zone lost { bounds 9000 0 0 9100 99 99 }");
    folder
        .zones("sweep maps --relative-root maps --output-root out --override-root mine --pages --report-html index.html")
        .success();
    let native = |text: &str| text.replace('\\', "/");
    let (index, page) = (
        native(&folder.text("index.html")),
        native(&folder.text("out/audio-zone-pages/new/keep.html")),
    );
    assert_says(&index, "<small>maps/old/keep.bsp</small>");
    for words in
        ["maps/new/keep.bsp", "mine/new/keep.audiozones", "the zone `lost` is outside the map"]
    {
        [&index, &page].iter().for_each(|text| assert_says(text, words));
    }
}
