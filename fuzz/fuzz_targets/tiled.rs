//! A Tiled map with the template and the tileset that it names, parted by form feeds. A plan that is
//! written back into it must read again.

#![no_main]

use std::{fs, sync::LazyLock, time::Duration};

use hedgerow::{Drawing, Format, Purpose, Reader, Shield, Subject};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == b'\x0c');
    for name in ["map.tmx", "guard.tx", "guards.tsx"] {
        fs::write(FOLDER.path().join(name), parts.next().unwrap_or_default()).unwrap();
    }
    let reader = Reader::new().purpose(Purpose::Shield).from(Format::Tiled);
    let Ok(document) = reader.open(FOLDER.path().join("map.tmx")) else { return };
    let Subject::Map(map) = document.subject() else { return };
    if u64::from(map.width()) * u64::from(map.height()) > 2_000 {
        return;
    }
    let Ok(plan) = Shield::new().time_limit(Duration::ZERO).solve(map) else { return };
    let mut covered = Vec::new();
    if Drawing::over(&document).plan(Some(&plan)).write(Format::Tiled, &mut covered).is_ok() {
        fs::write(FOLDER.path().join("covered.tmx"), covered).unwrap();
        reader.open(FOLDER.path().join("covered.tmx")).unwrap();
    }
});
