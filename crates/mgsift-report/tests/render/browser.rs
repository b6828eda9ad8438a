//! Opens the HTML report in headless Chromium, driven over its DevTools pipe.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use mgsift_diagnosis::Report;
use mgsift_report::Format;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fixtures::{broken, saturated, sheet};
use crate::{HOSTILE, render};

const VISIBLE_CARDS: &str =
    "[...document.querySelectorAll('.card')].filter(card => card.checkVisibility()).length";

#[test]
#[ignore = "needs Chromium"]
fn the_page_is_inert_filterable_and_self_contained() {
    let mut browser = Browser::start();

    let tags = "[...new Set([...document.querySelectorAll('*')].flatMap(element => \
                [element.tagName, ...element.getAttributeNames()]))].sort()";
    browser.open(&saturated("plain"));
    let expected = browser.evaluate(tags);
    for text in HOSTILE {
        browser.open(&saturated(text));
        assert_eq!(browser.evaluate("window.hacked ?? 0"), 0, "{text}");
        assert_eq!(browser.evaluate(tags), expected, "{text}");
    }
    browser.open(&saturated(HOSTILE[0]));
    assert_eq!(
        browser.evaluate("document.querySelector('mark').textContent"),
        HOSTILE[0]
    );

    browser.open(&broken());
    assert_eq!(browser.evaluate(VISIBLE_CARDS), 19);
    for (query, matches) in [("POD-PENDING oauth", 2), ("no such words", 0), ("", 19)] {
        browser.evaluate(&format!(
            "search.value = '{query}'; search.dispatchEvent(new Event('input'))"
        ));
        assert_eq!(browser.evaluate(VISIBLE_CARDS), matches, "{query}");
    }

    overview_is_drawn_to_scale_and_legible(&mut browser);

    browser.call(
        "Emulation.setScriptExecutionDisabled",
        json!({"value": true}),
    );
    browser.open(&broken());
    assert_eq!(
        browser.evaluate("document.querySelector('#search').hidden"),
        true
    );
    browser.evaluate("document.querySelector('#show-error').click()");
    assert_eq!(browser.evaluate(VISIBLE_CARDS), 3);

    // A request that the policy blocked would be logged instead.
    let events = |name: &'static str| browser.events.iter().filter(move |it| it["method"] == name);
    assert_eq!(events("Network.requestWillBeSent").count(), browser.pages);
    let complaints: Vec<_> =
        (events("Log.entryAdded").chain(events("Runtime.exceptionThrown"))).collect();
    assert!(complaints.is_empty(), "{complaints:?}");
}

/// The least contrast between a text of the overview and the page's panels, as WCAG defines it.
const LEAST_CONTRAST: &str = "{
    const light = color => color.match(/[\\d.]+/g).slice(0, 3).map(it => it / 255)
        .map(it => it <= .04045 ? it / 12.92 : ((it + .055) / 1.055) ** 2.4)
        .reduce((sum, it, at) => sum + it * [.2126, .7152, .0722][at], .05);
    const panel = light(getComputedStyle(document.querySelector('.latency')).backgroundColor);
    const texts = [...document.querySelectorAll('.sheet :is(p, td, th, b, em, .sign, .axis)')];
    [panel > .5, Math.min(...texts.map(it => light(getComputedStyle(it).color))
        .map(text => Math.max(text / panel, panel / text)))]
}";

fn overview_is_drawn_to_scale_and_legible(browser: &mut Browser) {
    let mut report = broken();
    report.sheets = vec![sheet(&"a-long-name-".repeat(6))];
    browser.open(&report);
    let heights = "[...document.querySelectorAll('.steps > span')].map(step => [...step.children]
        .map(bar => `${bar.className} ${Math.round(10 * bar.offsetHeight / step.offsetHeight)}`).join())";
    assert_eq!(
        browser.evaluate(heights),
        json!(["", "", "info 5", "error 3,info 7"])
    );
    let label_lines = "{ const range = new Range();
        range.selectNodeContents(document.querySelector('.fact > b')); range.getClientRects().length }";
    assert_eq!(browser.evaluate(label_lines), 1);
    let dead_links = "[...document.querySelectorAll('nav a')].filter(it => !document.querySelector(it.hash)).length";
    assert_eq!(browser.evaluate(dead_links), 0);

    for (scheme, width) in [("light", 1200), ("dark", 380)] {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        browser.call("Emulation.setEmulatedMedia", features);
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        let seen = browser.evaluate(LEAST_CONTRAST);
        assert_eq!(seen[0], scheme == "light");
        assert!(seen[1].as_f64().unwrap() >= 4.5, "{scheme}: {seen}");
        let overflow =
            "{ const it = document.querySelector('.sheet'); it.scrollWidth - it.clientWidth }";
        assert_eq!(browser.evaluate(overflow), 0, "at {width} pixels");
    }
}

struct Browser {
    process: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    pages: usize,
    folder: TempDir,
}

impl Browser {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let is_root = fs::metadata(folder.path()).unwrap().uid() == 0;
        // Chromium reads commands from descriptor 3 and answers on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#])
            .arg(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args([
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
            ])
            .args([
                "--disable-background-networking",
                "--disable-component-update",
            ])
            .args(["--disable-sync", "--remote-debugging-pipe"])
            .arg(format!(
                "--user-data-dir={}/profile",
                folder.path().display()
            ))
            .args(is_root.then_some("--no-sandbox"))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            (answers.split(0).map_while(Result::ok))
                .try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).unwrap()))
        });
        let mut browser = Self {
            process,
            messages,
            events: Vec::new(),
            session: None,
            calls: 0,
            pages: 0,
            folder,
        };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Network", "Log", "Runtime"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn open(&mut self, report: &Report) {
        self.pages += 1;
        let path = self.folder.path().join(format!("{}.html", self.pages));
        fs::write(&path, render(report, Format::Html)).unwrap();
        self.call(
            "Page.navigate",
            json!({"url": format!("file://{}", path.display())}),
        );
        let is_loaded = format!(
            "location.pathname.endsWith('/{}.html') && document.readyState == 'complete'",
            self.pages
        );
        while self.evaluate(&is_loaded) != true {
            self.receive_until(|message| message["method"] == "Page.loadEventFired");
        }
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        let request = json!({"expression": expression, "returnByValue": true});
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer.get("exceptionDetails").is_none(), "{answer}");
        answer["result"]["value"].take()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let id = self.calls;
        let mut request = json!({"id": id, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let commands = self.process.stdin.as_mut().unwrap();
        write!(commands, "{request}\0").expect("Chromium should be on PATH or in CHROMIUM");
        let mut answer = self.receive_until(|message| message["id"] == id);
        assert!(answer.get("error").is_none(), "{method}: {answer}");
        answer["result"].take()
    }

    fn receive_until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = (self.messages.recv_timeout(Duration::from_secs(120)))
                .expect("Chromium should be on PATH or in CHROMIUM, and answer");
            if is_wanted(&message) {
                return message;
            }
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
