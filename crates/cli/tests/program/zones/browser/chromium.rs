//! Drives Chromium with its debugging protocol, over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{ChildStdout, Stdio};

use roomtone_testkit::{Process, eventually};
use serde_json::{Value, json};

use super::page::{Browser, Mouse};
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
    pub fn open(folder: &Folder, url: &str) -> Self {
        let mut command = folder.command("sh", &["-c", LAUNCH, "sh"]);
        // It will not start as root with its sandbox.
        let is_root = folder.path("").metadata().unwrap().uid() == 0;
        command.args(OPTIONS.split(' ')).args(is_root.then_some("--no-sandbox"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut own = Self { process: Process(child), answers, session: None, url: url.into() };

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
}

impl Browser for Chromium {
    fn evaluate(&mut self, expression: &str) -> Value {
        let request =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut outcome = self.call("Runtime.evaluate", request);
        assert!(outcome["exceptionDetails"].is_null(), "{outcome}");
        outcome["result"]["value"].take()
    }

    fn mouse(&mut self, event: Mouse, [x, y]: [f64; 2]) {
        let (kind, button) = match event {
            Mouse::Move => ("mouseMoved", "left"),
            Mouse::Press => ("mousePressed", "left"),
            Mouse::Release => ("mouseReleased", "left"),
            Mouse::Wheel => ("mouseWheel", "none"),
        };
        let event = json!({
            "type": kind, "x": x, "y": y, "button": button, "clickCount": 1,
            "deltaX": 0, "deltaY": -200,
        });
        self.call("Input.dispatchMouseEvent", event);
    }

    fn press(&mut self, key: &str) {
        let text = match key {
            "Enter" => "\r",
            _ if key.len() == 1 => key,
            _ => "",
        };
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key, "text": text }));
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "key": key }));
    }

    fn resize(&mut self, [width, height]: [u32; 2]) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }
}

impl Drop for Chromium {
    /// It ends its own helpers, and itself, when the pipe closes.
    fn drop(&mut self) {
        _ = self.process.0.wait();
    }
}
