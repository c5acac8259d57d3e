//! Packs the drawings of all emoji, which are 10 MB as they come, into a fifth of that.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "art")]
    pack_emoji()?;
    Ok(())
}

/// Writes `emoji.bin`, which has a deflated stream for each emoji with its skin tones, a drawing to a line. Each line
/// of `emoji.tsv` has a symbol without variation selectors, its name, the bounds of its stream and its line in that.
#[cfg(feature = "art")]
fn pack_emoji() -> std::io::Result<()> {
    use std::{io::Write, path::PathBuf};

    use flate2::{Compression, write::DeflateEncoder};
    use twemoji_assets::svg::SvgTwemojiAsset;

    let bare = |emoji: &emojis::Emoji| emoji.as_str().replace('\u{fe0f}', "");
    let (mut packed, mut index) = (Vec::new(), String::new());
    for emoji in emojis::iter() {
        let (mut stream, mut family) = (DeflateEncoder::new(Vec::new(), Compression::default()), Vec::new());
        for member in emoji.skin_tones().map_or(vec![emoji], Iterator::collect) {
            if let Some(asset) =
                SvgTwemojiAsset::from_emoji(member.as_str()).or(SvgTwemojiAsset::from_emoji(&bare(member)))
            {
                writeln!(stream, "{}", asset.replace(['\r', '\n'], " "))?;
                family.push(member);
            }
        }
        let start = packed.len();
        packed.extend(stream.finish()?);
        for (line, member) in family.into_iter().enumerate() {
            let lower = member.name().to_lowercase();
            let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            index += &format!("{}\t{}\t{start}\t{}\t{line}\n", bare(member), words.join("-"), packed.len());
        }
    }
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo names a folder"));
    std::fs::write(folder.join("emoji.bin"), packed)?;
    std::fs::write(folder.join("emoji.tsv"), index)
}
