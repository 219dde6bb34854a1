//! The page, used as a designer would. Needs `chromium`, or another program in `ROOMTONE_CHROMIUM`:
//!
//! ```sh
//! cargo test --test program -- --ignored browser::
//! ```

mod chromium;

use chromium::Chromium;
use roomtone::zones::{Flag, Preset};

use super::view::{MARKUP, baths};
use super::*;

const FLOOR: &str = r#"#floors [aria-pressed="true"] b"#;

impl Chromium {
    /// Where in the window a point of the map is.
    fn find(&mut self, [x, y]: [i32; 2]) -> [f64; 2] {
        let point = format!("new DOMPoint({x}, {}).matrixTransform($('#plan').getScreenCTM())", -y);
        serde_json::from_value(self.evaluate(&format!("((it) => [it.x, it.y])({point})"))).unwrap()
    }

    fn click_at(&mut self, position: [i32; 2]) {
        let point = self.find(position);
        self.click(point);
    }
}

/// The baths, with a wrong zone on the gallery, and under it one that has [`MARKUP`] for a name.
fn authored_page() -> (Chromium, Folder) {
    let folder = Folder::new();
    folder.add("baths.bsp", baths());
    let text = format!(
        "zone gallery {{ bounds 0 0 256 512 1024 512 preset outdoors }}
         zone \"{MARKUP}\" {{ bounds 0 0 0 1024 1024 256 preset hall }}"
    );
    folder.add("baths.audiozones", text);
    folder.zones("view baths.bsp").success();
    (Chromium::open(&folder, "baths.zones.html"), folder)
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_chooses_the_zone_on_the_floor_that_is_shown() {
    let (mut page, _folder) = authored_page();
    assert_eq!(page.text(FLOOR), "All floors");
    page.click_at([256, 700]);
    assert_eq!(page.text("#name"), "gallery");
    assert_says(&page.text("#override"), "bounds 0 0 256  512 1024 512");

    page.click_on(r#"#floors [value="0"]"#);
    assert_eq!(page.text(FLOOR), "Floor 1");
    page.click_at([256, 700]);
    assert_eq!(page.text("#name"), MARKUP.replace('\u{1}', "\u{fffd}"));
    assert_eq!(page.evaluate("$('img')"), Value::Null);

    page.click_on("#troubles button");
    assert_eq!(page.text(FLOOR), "Floor 2");
    assert_says(&page.text("#facts"), "In gallery, it has 0% sky");
}

#[test]
#[ignore = "needs Chromium"]
fn the_map_follows_a_drag_and_zooms_about_the_pointer() {
    let (mut page, _folder) = authored_page();
    let [from, to] = [[300, 700], [500, 600]].map(|position| page.find(position));
    page.mouse("mousePressed", from);
    page.mouse("mouseMoved", to);
    page.mouse("mouseReleased", to);
    page.mouse("mouseWheel", to);
    let [held, beside] = [[300, 700], [500, 700]].map(|position| page.find(position));
    assert!((held[0] - to[0]).hypot(held[1] - to[1]) < 2.0, "{held:?} is not {to:?}");
    assert!(beside[0] - held[0] > 1.5 * (to[0] - from[0]));
    assert_eq!(page.evaluate("$('#details').hidden"), true);

    page.mouse("mouseMoved", held);
    assert_says(&page.text("#readout"), "x 300  y 700  z 306  ·  gallery");
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_is_enough() {
    let (mut page, _folder) = authored_page();
    page.evaluate("$('#map').focus()");
    ["PageDown", "ArrowLeft", "Enter"].into_iter().for_each(|key| page.press(key));
    assert_eq!([page.text(FLOOR), page.text("#name")], ["Floor 2", "gallery"]);
    ["Escape", "PageDown"].into_iter().for_each(|key| page.press(key));
    assert_eq!(page.evaluate("$('#details').hidden"), true);
    assert_eq!(page.text(FLOOR), "Floor 1");

    page.evaluate("$('#zones button').focus()");
    ["ArrowDown", "Enter"].into_iter().for_each(|key| page.press(key));
    assert_eq!([page.text(FLOOR), page.text("#name")], ["Floor 2", "gallery"]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_pasted_text_changes_the_zone_that_was_clicked_and_not_the_pool_in_it() {
    let folder = Folder::new();
    folder.add("baths.bsp", baths());
    folder.zones("view baths.bsp").success();
    let mut page = Chromium::open(&folder, "baths.zones.html");
    page.click_at([768, 400]);
    folder.add("mine.audiozones", page.text("#override").replacen('}', "preset outdoors }", 1));
    folder.zones("bake baths.bsp --merge mine.audiozones").success();
    let zones = folder.sidecar("baths.azb");
    let at = |y| &zones.zones()[zones.locate([768.0, y, 50.0]).unwrap().zone];
    assert_eq!([at(400.0).preset, at(370.0).preset], [Preset::Outdoors, Preset::Underwater]);
    assert!(!at(370.0).flags.contains(Flag::Generated), "the pool is in the box that was pasted");
}
