//! Drives Chromium with its debugging protocol, over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{ChildStdout, Stdio};

use roomtone_testkit::{Process, eventually};
use serde_json::{Value, json};

use crate::Folder;

/// Chromium reads commands from descriptor 3, and answers on 4.
const LAUNCH: &str = r#"exec "${ROOMTONE_CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null"#;
const OPTIONS: &str = "--headless --remote-debugging-pipe --user-data-dir=profile --disable-gpu \
    --window-size=1440,900 --no-first-run --disable-background-networking --disable-quic \
    --disable-component-update --disable-sync --log-level=3";

/// One open page. An exception in it, or a request for any other file, fails the test.
pub struct Chromium {
    process: Process,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    url: String,
}

impl Chromium {
    pub fn open(folder: &Folder, page: &str) -> Self {
        let mut command = folder.command("sh", &["-c", LAUNCH, "sh"]);
        // It will not start as root with its sandbox.
        let is_root = folder.path(page).metadata().unwrap().uid() == 0;
        command.args(OPTIONS.split(' ')).args(is_root.then_some("--no-sandbox"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let url = format!("file://{}", folder.path(page).display());
        let mut own = Self { process: Process(child), answers, session: None, url: url.clone() };

        let target = own.call("Target.createTarget", json!({ "url": "about:blank" }));
        let request = json!({ "targetId": target["targetId"], "flatten": true });
        own.session = Some(own.call("Target.attachToTarget", request)["sessionId"].take());
        own.call("Runtime.enable", json!({}));
        own.call("Network.enable", json!({}));
        own.call("Page.navigate", json!({ "url": url }));
        eventually(|| {
            own.evaluate("document.URL + document.readyState") == format!("{url}complete")
        });
        own
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let commands = self.process.0.stdin.as_mut().unwrap();
        commands.write_all(format!("{request}\0").as_bytes()).expect("Chromium runs");
        for message in (&mut self.answers).split(0) {
            let mut message: Value = serde_json::from_slice(&message.unwrap()).unwrap();
            assert!(message["method"] != "Runtime.exceptionThrown", "{message}");
            if message["method"] == "Network.requestWillBeSent" {
                assert_eq!(message["params"]["request"]["url"], self.url);
            }
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{message}");
                return message["result"].take();
            }
        }
        panic!("Chromium is not installed, or has ended");
    }

    /// The value of an expression, in which `$` finds an element.
    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let expression = format!("(($) => {expression})((it) => document.querySelector(it))");
        let request =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut outcome = self.call("Runtime.evaluate", request);
        assert!(outcome["exceptionDetails"].is_null(), "{outcome}");
        outcome["result"]["value"].take()
    }

    /// What an element says, or holds if it is a field.
    #[track_caller]
    pub fn text(&mut self, selector: &str) -> String {
        let text =
            format!("((it) => it.type == 'textarea' ? it.value : it.textContent)($('{selector}'))");
        self.evaluate(&text).as_str().unwrap().to_owned()
    }

    /// Sends one of the mouse's events at a point of the window, and lets the page be drawn.
    pub fn mouse(&mut self, kind: &str, [x, y]: [f64; 2]) {
        let button = if kind == "mouseWheel" { "none" } else { "left" };
        let event = json!({
            "type": kind, "x": x, "y": y, "button": button, "clickCount": 1,
            "deltaX": 0, "deltaY": -200,
        });
        self.call("Input.dispatchMouseEvent", event);
        self.settle();
    }

    pub fn click(&mut self, point: [f64; 2]) {
        ["mousePressed", "mouseReleased"].into_iter().for_each(|kind| self.mouse(kind, point));
    }

    #[track_caller]
    pub fn click_on(&mut self, selector: &str) {
        let middle = "(it) => [it.x + it.width / 2, it.y + it.height / 2]";
        let point = self.evaluate(&format!("({middle})($('{selector}').getBoundingClientRect())"));
        self.click(serde_json::from_value(point).unwrap());
    }

    pub fn press(&mut self, key: &str) {
        let text = if key == "Enter" { "\r" } else { "" };
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key, "text": text }));
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "key": key }));
        self.settle();
    }

    fn settle(&mut self) {
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    }
}

impl Drop for Chromium {
    /// It ends its own helpers, and itself, when the pipe closes.
    fn drop(&mut self) {
        _ = self.process.0.wait();
    }
}
