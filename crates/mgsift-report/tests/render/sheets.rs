//! Sheets on a terminal.

use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Sheet};
use mgsift_report::{Length, Options};

use crate::HOSTILE;
use crate::fixtures::sheet;

fn text(sheet: &Sheet, length: Length) -> String {
    mgsift_report::sheet(sheet, length, &Options::default())
}

#[test]
fn no_control_character_gets_out() {
    for hostile in HOSTILE {
        let text = text(&sheet(hostile), Length::Everything);
        assert!(
            !text.contains(|it: char| it.is_control() && it != '\n'),
            "{text:?}"
        );
    }
}

#[test]
fn a_sparkline_tells_no_log_from_nothing_slow() {
    let text = text(&sheet("master-0-zone-a"), Length::Usual);
    assert!(
        text.contains("\n  master-0-zone-a   ·▄█\n  █ is 10 in 15m"),
        "{text}"
    );
}

#[test]
fn a_mass_failure_is_counted_to_fit_one_screen() {
    let message = "cannot be reached, again and again ".repeat(20);
    let mut sheet = sheet(&message[..150]);
    let details = vec![Detail::new(Grade::Fault, &message); 500];
    let fact = Fact::new("Pods", Grade::Well, "500 unready").with(details);
    sheet.blocks[1] = Block::Facts(vec![fact; 4]);
    let screen = text(&sheet, Length::Screen);
    assert!(screen.lines().count() <= 40, "{screen}");
    assert!(
        screen.lines().all(|line| line.chars().count() <= 100),
        "{screen}"
    );
    assert!(screen.contains("and 497 more"), "{screen}");
    assert_eq!(
        text(&sheet, Length::Everything).matches("× cannot").count(),
        2000
    );
}
