//! Any bytes through every reader. What is read must solve, draw, and survive the native format.

#![no_main]

use hedgerow::{Analysis, Drawing, ErrorKind, Format, Purpose, Reader, Shield, Sight, Subject};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that real files serve as seeds unchanged.
    let purpose = [Purpose::Solve, Purpose::Shield, Purpose::Convert][bytes.len() % 3];
    for from in [None, Some(Format::ALL[bytes.len() % Format::ALL.len()])] {
        let Ok(document) = Reader::new().purpose(purpose).from(from).read(bytes) else { continue };
        let size = document.subject().size();
        if u64::from(size.width()) * u64::from(size.height()) > 20_000 {
            continue;
        }
        Analysis::of(&document).unwrap();
        for format in [Format::Svg, Format::Box, Format::Tiles] {
            let _ = Drawing::of(&document).write(format, std::io::sink());
        }
        let mut json = Vec::new();
        Drawing::of(&document).write(Format::Json, &mut json).unwrap();
        match (document.subject(), Reader::new().purpose(purpose).read(json).unwrap().subject()) {
            (Subject::Maze(before), Subject::Maze(after)) => assert_eq!(before, after),
            (Subject::Map(before), Subject::Map(after)) => {
                assert!(before.pieces().eq(after.pieces()) && (purpose == Purpose::Shield || before == after));
                let shield = Shield::new().sight(Sight::ALL[bytes.len() / 3 % Sight::ALL.len()]);
                if let Err(error) = shield.time_limit(std::time::Duration::ZERO).solve(before) {
                    let is_asked = ["patrol", "may be watchers"].iter().any(|words| error.to_string().contains(words));
                    assert!(error.kind() == ErrorKind::Limit || is_asked, "{error}");
                }
            }
            _ => panic!("the native format changed a maze into a map, or back"),
        }
    }
});
