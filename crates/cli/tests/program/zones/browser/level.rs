//! A level's page.

use super::*;
use crate::meshes::{holding, leaky};

#[test]
#[ignore = "needs a browser"]
fn a_levels_page_is_coloured_by_each_measure_and_leads_to_its_leaks() {
    let folder = holding(&leaky());
    folder.run("level view house.glb --source 2 1.5 2 --source 8 1.5 3").success();
    let mut page = Page::open(&folder, "house.level.html");
    let position = |it: &Value| [0, 1].map(|axis| it["position"][axis].as_i64().unwrap() as i32);
    let data = folder.data("house.level.html");
    let [west, east] = [0, 1].map(|it| position(&data["sources"][it]));
    page.click_on(r#"#layers [value="sources"]"#);
    let colours = |page: &mut Page| {
        [west, east].map(|it| {
            let [x, y] = page.find(it);
            page.evaluate(&format!("getComputedStyle(document.elementFromPoint({x}, {y})).fill"))
        })
    };
    let by_decay = colours(&mut page);
    let point = page.find(west);
    page.mouse(Mouse::Move, point);
    assert_says(&page.text("#readout"), "x 2  y 1.3  z 2  ·  0.");
    page.click_on(r#"#measures [value="loudness"]"#);
    let from_west = colours(&mut page);
    assert!(by_decay[0] != by_decay[1] && from_west[0] != from_west[1] && by_decay != from_west);

    page.click_on(r#"#layers [value="sources"]"#);
    page.click_at(east);
    assert_eq!(page.text("#name"), "Source at 8 1.5 3");
    assert_ne!(colours(&mut page), from_west);
    page.click_at(position(&data["leaks"][0]));
    assert!(page.text("#name").starts_with("Leak at 7."));
    page.click_on("#unknown button");
    assert_eq!(page.text("#name"), "Material.007");
    assert_eq!(page.evaluate("$('#chosen .dots').getBBox().width > 150"), true);
}
