//! The pages, used as a designer would. Needs `chromium`, or `firefox-esr` with `ROOMTONE_BROWSER=firefox`.
//! `ROOMTONE_CHROMIUM` and `ROOMTONE_FIREFOX` name other programs.
//!
//! ```sh
//! cargo test --test program -- --ignored browser::
//! ```

mod chromium;
mod firefox;
mod level;
mod page;

use page::{Mouse, Page};
use roomtone::zones::{Flag, Preset};

use super::view::{MARKUP, baths};
use super::*;

const FLOOR: &str = r#"#floors [aria-pressed="true"] b"#;

/// The baths, with a wrong zone on the gallery, and under it one that has [`MARKUP`] for a name.
fn authored_page() -> (Page, Folder) {
    let folder = Folder::new();
    folder.add("baths.bsp", baths());
    let text = format!(
        "zone gallery {{ bounds 0 0 256 512 1024 512 preset outdoors }}
         zone \"{MARKUP}\" {{ bounds 0 0 0 1024 1024 256 preset hall }}"
    );
    folder.add("baths.audiozones", text);
    folder.zones("view baths.bsp").success();
    let mut page = Page::open(&folder, "baths.zones.html");
    // The gallery is thick with dots, which a click would choose.
    page.click_on(r#"#layers [value="wrong"]"#);
    (page, folder)
}

#[test]
#[ignore = "needs a browser"]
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
#[ignore = "needs a browser"]
fn the_map_follows_a_drag_and_zooms_about_the_pointer() {
    let (mut page, _folder) = authored_page();
    let [from, to] = [[300, 700], [500, 600]].map(|position| page.find(position));
    page.mouse(Mouse::Press, from);
    page.mouse(Mouse::Move, to);
    page.mouse(Mouse::Release, to);
    page.mouse(Mouse::Wheel, to);
    let [held, beside] = [[300, 700], [500, 700]].map(|position| page.find(position));
    assert!((held[0] - to[0]).hypot(held[1] - to[1]) < 2.0, "{held:?} is not {to:?}");
    assert!(beside[0] - held[0] > 1.5 * (to[0] - from[0]));
    assert_eq!(page.evaluate("$('#details').hidden"), true);

    page.mouse(Mouse::Move, held);
    let readout = page.text("#readout");
    let numbers = Vec::from_iter(readout.split(' ').filter_map(|it| it.parse::<f32>().ok()));
    assert!((numbers[0] - 300.0).hypot(numbers[1] - 700.0) < 2.0, "{readout}");
    assert_says(&readout, "z 306  ·  gallery");
}

#[test]
#[ignore = "needs a browser"]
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
#[ignore = "needs a browser"]
fn the_pasted_text_changes_the_zone_that_was_clicked_and_not_the_pool_in_it() {
    let folder = Folder::new();
    folder.add("baths.bsp", baths());
    folder.zones("view baths.bsp").success();
    let mut page = Page::open(&folder, "baths.zones.html");
    page.click_at([768, 400]);
    folder.add("mine.audiozones", page.text("#override").replacen('}', "preset outdoors }", 1));
    folder.zones("bake baths.bsp --merge mine.audiozones").success();
    let zones = folder.sidecar("baths.azb");
    let at = |y| &zones.zones()[zones.locate([768.0, y, 50.0]).unwrap().zone];
    assert_eq!([at(400.0).preset, at(370.0).preset], [Preset::Outdoors, Preset::Underwater]);
    assert!(!at(370.0).flags.contains(Flag::Generated), "the pool is in the box that was pasted");
}

#[test]
#[ignore = "needs a browser"]
fn a_zone_that_is_pasted_second_wins_over_its_unchanged_copy_in_the_first() {
    let folder = Folder::new();
    folder.add("baths.bsp", baths());
    folder.zones("view baths.bsp").success();
    let mut page = Page::open(&folder, "baths.zones.html");
    page.click_at([768, 400]);
    let first = page.text("#override");
    page.click_at([768, 370]);
    let second = page.text("#override").replacen('}', "preset hallway }", 1);
    for (text, name) in
        [(format!("{first}{second}"), "after"), (format!("{second}{first}"), "before")]
    {
        folder.add("mine.audiozones", text);
        folder.zones("bake baths.bsp --merge mine.audiozones").success();
        let zones = folder.sidecar("baths.azb");
        assert_eq!(
            zones.zones()[zones.winner([768.0, 370.0, 50.0]).unwrap()].preset,
            Preset::Hallway,
            "{name}"
        );
        assert!(!stdout(&folder.zones("audit baths.azb").success()).contains("equal-priority"));
    }
}

#[test]
#[ignore = "needs a browser"]
fn edits_outlast_the_keep_box_and_a_look_at_another_zone() {
    let folder = Folder::new();
    folder.add("baths.bsp", baths());
    folder.zones("view baths.bsp").success();
    let mut page = Page::open(&folder, "baths.zones.html");
    page.click_at([768, 400]);
    page.evaluate("$('#override').value = `# mine\\n${$('#override').value}# this too\\n`");
    let edited = page.text("#override");
    page.click_on("#keep");
    let alone = page.text("#override");
    assert!(alone.starts_with("# mine") && !alone.contains("underwater"), "{alone}");
    page.click_on("#keep");
    assert_eq!(page.text("#override"), edited);
    [[768, 200], [768, 400]].into_iter().for_each(|position| page.click_at(position));
    assert_eq!(page.text("#override"), edited);
}

#[test]
#[ignore = "needs a browser"]
fn a_click_on_a_ringed_dot_chooses_its_spot_unless_the_dots_are_hidden() {
    let (mut page, folder) = authored_page();
    page.click_on(r#"#layers [value="wrong"]"#);
    let place = &folder.data("baths.zones.html")["troubles"][0]["places"][0]["position"];
    let place = [0, 1].map(|axis| place[axis].as_f64().unwrap() as i32);
    page.click_at(place);
    assert!(page.text("#name").starts_with("Trouble at"));
    assert_says(&page.text("#troubles [aria-current]"), "% outdoors → ");
    assert!(page.edges("#troubles button > b")[2] + 4.0 < page.edges("#troubles span")[0]);
    page.click_on(r#"#layers [value="wrong"]"#);
    page.click_at(place);
    assert_eq!(page.text("#name"), "gallery");
}

#[test]
#[ignore = "needs a browser"]
fn the_readout_follows_the_focus_and_the_floor() {
    let (mut page, _folder) = authored_page();
    page.evaluate("$('#map').focus()");
    page.press("f");
    assert_says(&page.text("#readout"), "x 5");
    let point = page.find([256, 700]);
    page.mouse(Mouse::Move, point);
    page.press("PageUp");
    assert_says(&page.text("#readout"), "z 50  ·  </script>");
    page.press("PageUp");
    assert_says(&page.text("#readout"), "z 306  ·  gallery");
}

#[test]
#[ignore = "needs a browser"]
fn a_filter_that_matches_nothing_says_so() {
    let (mut page, _folder) = authored_page();
    page.click_on("#filter");
    for (key, is_silent) in [("g", true), ("q", false)] {
        page.press(key);
        assert_eq!(page.evaluate("$('#no-match').hidden"), is_silent);
    }
}

#[test]
#[ignore = "needs a browser"]
fn in_a_narrow_or_low_window_the_map_the_readout_and_the_panel_are_in_sight() {
    let (mut page, _folder) = authored_page();
    for size in [[375, 667], [800, 360], [1200, 300]] {
        page.resize(size);
        let [width, height] =
            ["innerWidth", "innerHeight"].map(|it| page.evaluate(it).as_f64().unwrap());
        let [_, top, _, bottom] = page.edges("#map");
        assert!(bottom - top > 0.5 * height, "{size:?}: the map is {} high", bottom - top);
        page.click_at([768, 700]);
        for part in ["#readout", "#close", "#map"] {
            let [left, top, right, bottom] = page.edges(part);
            assert!(
                left >= 0.0 && top >= 0.0 && right <= width && bottom <= height,
                "{size:?}: {part}"
            );
        }
        assert_eq!(page.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
        page.click_on("#close");
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_index_does_not_scroll_sideways_on_a_phone() {
    let folder = Folder::new();
    folder.add("maps/a_map_with_a_name_that_goes_on_and_on_with_no_space_in_it.bsp", baths());
    folder.add("maps/broken.bsp", "no map");
    folder.zones("sweep maps --output-root out --report-html index.html").code(1);
    let mut page = Page::open(&folder, "index.html");
    page.resize([375, 667]);
    assert_eq!(page.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
}
