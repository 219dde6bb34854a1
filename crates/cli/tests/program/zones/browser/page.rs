//! One open page, in either browser.

use serde_json::Value;

use super::chromium::Chromium;
use super::firefox::Firefox;
use crate::Folder;

pub enum Mouse {
    Move,
    Press,
    Release,
    /// Zooms in.
    Wheel,
}

pub trait Browser {
    /// The value of an expression, once any promise is kept.
    fn evaluate(&mut self, expression: &str) -> Value;
    fn mouse(&mut self, event: Mouse, point: [f64; 2]);
    fn press(&mut self, key: &str);
    /// Firefox goes no narrower than about 500 pixels.
    fn resize(&mut self, size: [u32; 2]);
}

/// An exception in it fails the test. Each action lets the page be drawn.
pub struct Page(Box<dyn Browser>);

impl Page {
    pub fn open(folder: &Folder, name: &str) -> Self {
        let url = format!("file://{}", folder.path(name).display());
        let mut page = match std::env::var("ROOMTONE_BROWSER").as_deref() {
            Ok("firefox") => Self(Box::new(Firefox::open(folder, &url))),
            Ok("chromium") | Err(_) => Self(Box::new(Chromium::open(folder, &url))),
            Ok(other) => panic!("{other} is neither chromium nor firefox"),
        };
        page.evaluate(
            "addEventListener('error', (it) => { document.body.dataset.error = it.message })",
        );
        page.settle();
        page
    }

    /// The value of an expression, in which `$` finds an element.
    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.0
            .evaluate(&format!("(($) => {expression})((it) => document.querySelector(it)) ?? null"))
    }

    /// What an element says, or holds if it is a field.
    #[track_caller]
    pub fn text(&mut self, selector: &str) -> String {
        let text =
            format!("((it) => it.type == 'textarea' ? it.value : it.textContent)($('{selector}'))");
        self.evaluate(&text).as_str().unwrap().to_owned()
    }

    /// An element's left, top, right and bottom, in the window.
    #[track_caller]
    pub fn edges(&mut self, selector: &str) -> [f64; 4] {
        let edges = "(it) => [it.left, it.top, it.right, it.bottom]";
        serde_json::from_value(
            self.evaluate(&format!("({edges})($('{selector}').getBoundingClientRect())")),
        )
        .unwrap()
    }

    /// Where in the window a point of the map is.
    pub fn find(&mut self, [x, y]: [i32; 2]) -> [f64; 2] {
        let point = format!("new DOMPoint({x}, {}).matrixTransform($('#plan').getScreenCTM())", -y);
        serde_json::from_value(self.evaluate(&format!("((it) => [it.x, it.y])({point})"))).unwrap()
    }

    pub fn mouse(&mut self, event: Mouse, point: [f64; 2]) {
        self.0.mouse(event, point);
        self.settle();
    }

    pub fn click(&mut self, point: [f64; 2]) {
        [Mouse::Move, Mouse::Press, Mouse::Release]
            .into_iter()
            .for_each(|event| self.mouse(event, point));
    }

    pub fn click_at(&mut self, position: [i32; 2]) {
        let point = self.find(position);
        self.click(point);
    }

    #[track_caller]
    pub fn click_on(&mut self, selector: &str) {
        let [left, top, right, bottom] = self.edges(selector);
        self.click([left.midpoint(right), top.midpoint(bottom)]);
    }

    pub fn press(&mut self, key: &str) {
        self.0.press(key);
        self.settle();
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        self.0.resize(size);
        self.settle();
    }

    fn settle(&mut self) {
        let frame = |then: &str| format!("requestAnimationFrame(() => {then})");
        let drawn = frame(&frame("done(document.body.dataset.error ?? null)"));
        assert_eq!(self.evaluate(&format!("new Promise((done) => {drawn})")), Value::Null);
    }
}
