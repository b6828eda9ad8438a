use mgsift_diagnosis::{Report, Severity};
use mgsift_report::Format;

use crate::fixtures::{broken, damaged, finding, healthy, report, saturated, shop, symptom_of};
use crate::{HOSTILE, render};

#[test]
fn holds_every_part_without_a_script() {
    let html = render(&broken(), Format::Html);
    assert_eq!(html.matches("<details class=\"card ").count(), 19);
    for part in [
        "<mark>paused: true</mark>",
        "Upgrade to 4.17.3: 2025-03-04 09:20 UTC",
        "<code>oc adm inspect csr</code>",
    ] {
        assert!(html.contains(part), "{part}");
    }
}

#[test]
fn the_graph_has_one_box_for_each_object_and_a_label_on_each_edge() {
    let html = render(&shop(), Format::Html).replace("&#x2f;", "/");
    let bold_after = |marker: &str| -> Vec<&str> {
        let parts = html.split(marker).skip(1);
        parts
            .filter_map(|part| Some(part.split_once("<b>")?.1.split_once("</b>")?.0))
            .collect()
    };
    let boxes = [
        "Deployment shop/db",
        "Service shop/db",
        "Deployment shop/web",
        "Service shop/web",
        "Route shop/shop-1",
        "Service shop/metrics",
    ];
    assert_eq!(bold_after("<div class=\"node"), boxes);
    let edges = ["selects", "calls", "selects", "is served by", "selects"];
    assert_eq!(bold_after("<p class=\"edge"), edges);
    assert!(html.contains("and 11 more like it"));
}

#[test]
fn only_a_proven_cluster_is_green() {
    let is_green = |report: &Report| render(report, Format::Html).contains("verdict good");
    assert!(is_green(&report(Vec::new())));
    assert!(
        ![broken(), healthy(), damaged(), Report::default()]
            .iter()
            .any(is_green)
    );
}

#[test]
fn hostile_text_opens_no_tag() {
    for text in HOSTILE {
        let html = render(&saturated(text), Format::Html);
        for tag in ["<img", "<svg", "<link", "<!--", "<![", "<b>x"] {
            assert!(!html.contains(tag), "{tag} from {text}");
        }
        assert_eq!(html.matches("<script").count(), 1);
    }
}

#[test]
fn the_size_is_bounded() {
    let fault = |id| finding(id, "rule", Severity::Error, "Pod p", "fails");
    let chain = (2..=2000).map(|id| symptom_of(id - 1, "same node", fault(id)));
    let html = render(
        &report([fault(1)].into_iter().chain(chain).collect()),
        Format::Html,
    );
    let left_out = 2000 - html.matches("<details class=\"card ").count();
    assert!(html.len() < 1_000_000);
    assert!(html.contains(&format!("left out of this page: {left_out}.")));

    let mut huge = saturated(&format!("{}\n", "\"".repeat(800)).repeat(16));
    huge.findings[0].evidence = vec![huge.findings[0].evidence[0].clone(); 10];
    huge.findings = vec![huge.findings[0].clone(); 3];
    assert!(render(&huge, Format::Html).len() < 1_000_000);
}
