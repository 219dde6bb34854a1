//! Drives Firefox with Marionette, its own protocol, on a loopback port that it chooses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;

use roomtone_testkit::Process;
use serde_json::{Value, json};

use super::page::{Browser, Mouse};
use crate::Folder;

/// It is to reach no other host.
const PREFERENCES: &str = r#"
    user_pref("marionette.port", 0);
    user_pref("network.dns.disabled", true);
    user_pref("network.captive-portal-service.enabled", false);
    user_pref("network.connectivity-service.enabled", false);
"#;
/// WebDriver's codes for the keys that have no character.
const KEYS: [(&str, &str); 6] = [
    ("Enter", "\u{e006}"),
    ("Escape", "\u{e00c}"),
    ("PageUp", "\u{e00e}"),
    ("PageDown", "\u{e00f}"),
    ("ArrowLeft", "\u{e012}"),
    ("ArrowDown", "\u{e015}"),
];

pub struct Firefox {
    process: Process,
    stream: BufReader<TcpStream>,
}

impl Firefox {
    pub fn open(folder: &Folder, url: &str) -> Self {
        folder.add("profile/user.js", PREFERENCES);
        let program = std::env::var("ROOMTONE_FIREFOX").unwrap_or("firefox-esr".into());
        let mut command = folder.command(
            &program,
            &["--headless", "--marionette", "--no-remote", "--profile", "profile"],
        );
        let process = Process(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .expect("Firefox is installed"),
        );
        let port = (0..1200).find_map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            std::fs::read_to_string(folder.path("profile/MarionetteActivePort"))
                .ok()?
                .trim()
                .parse()
                .ok()
        });
        let stream = TcpStream::connect(("127.0.0.1", port.expect("Firefox starts"))).unwrap();
        let mut own = Self { process, stream: BufReader::new(stream) };
        own.receive();
        own.call("WebDriver:NewSession", json!({}));
        own.resize([1440, 900]);
        own.call("WebDriver:Navigate", json!({ "url": url }));
        own
    }

    fn send(&mut self, command: &str, parameters: Value) -> std::io::Result<()> {
        let request = json!([0, 1, command, parameters]).to_string();
        write!(self.stream.get_mut(), "{}:{request}", request.len())
    }

    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        let length =
            String::from_utf8_lossy(&length).trim_end_matches(':').parse().expect("Firefox runs");
        serde_json::from_reader((&mut self.stream).take(length)).unwrap()
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.send(command, parameters).unwrap();
        let mut answer = self.receive();
        assert!(answer[2].is_null(), "{answer}");
        answer[3]["value"].take()
    }

    fn perform(&mut self, kind: &str, actions: Value) {
        self.call(
            "WebDriver:PerformActions",
            json!({ "actions": [{ "type": kind, "id": kind, "actions": actions }] }),
        );
    }
}

impl Browser for Firefox {
    fn evaluate(&mut self, expression: &str) -> Value {
        self.call(
            "WebDriver:ExecuteScript",
            json!({ "script": format!("return {expression}"), "args": [] }),
        )
    }

    fn mouse(&mut self, event: Mouse, point: [f64; 2]) {
        let [x, y] = point.map(|it| it.round() as i32);
        let go = json!({ "type": "pointerMove", "x": x, "y": y });
        match event {
            Mouse::Move => self.perform("pointer", json!([go])),
            Mouse::Press => {
                self.perform("pointer", json!([go, { "type": "pointerDown", "button": 0 }]))
            }
            Mouse::Release => {
                self.perform("pointer", json!([{ "type": "pointerUp", "button": 0 }]))
            }
            Mouse::Wheel => self.perform(
                "wheel",
                json!([{ "type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": -200 }]),
            ),
        }
    }

    fn press(&mut self, key: &str) {
        let value = KEYS.iter().find(|it| it.0 == key).map_or(key, |it| it.1);
        self.perform(
            "key",
            json!([{ "type": "keyDown", "value": value }, { "type": "keyUp", "value": value }]),
        );
    }

    fn resize(&mut self, [width, height]: [u32; 2]) {
        let bars = self.evaluate("outerHeight - innerHeight").as_u64().unwrap() as u32;
        self.call("WebDriver:SetWindowRect", json!({ "width": width, "height": height + bars }));
    }
}

impl Drop for Firefox {
    /// It ends its own helpers.
    fn drop(&mut self) {
        if self.send("Marionette:Quit", json!({})).is_ok() {
            _ = self.process.0.wait();
        }
    }
}
