//! Draws each stage in the reading of a picture, and each proposal with the judge's reasons.
//!
//! ```text
//! cargo run --release --example stages -- PICTURE FOLDER [X,Y X,Y] [PAGE]
//! ```
//!
//! The stages are numbered PNG files in the folder, and their titles are printed. The two points are the ends, in pixels.

use std::{
    error::Error,
    fs,
    path::PathBuf,
    sync::atomic::{AtomicU32, Ordering},
};

use hedgerow::{Pos, Reader};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [picture, folder, rest @ ..] = &arguments[..] else {
        return Err("give a picture and a folder, and perhaps the two ends and a page".into());
    };
    let mut ends = rest.iter().filter_map(|argument| argument.parse::<Pos>().ok());
    let page = rest.iter().find_map(|argument| argument.parse::<u32>().ok());
    let (folder, count) = (PathBuf::from(folder), AtomicU32::new(1));
    fs::create_dir_all(&folder)?;

    let reader = Reader::new().start_pixel(ends.next()).goal_pixel(ends.next()).page(page).on_stage(move |stage| {
        let name = format!("{:02}.png", count.fetch_add(1, Ordering::Relaxed));
        match image::save_buffer(folder.join(&name), stage.rgb, stage.width, stage.height, image::ColorType::Rgb8) {
            Ok(()) => println!("{name}  {}", stage.title),
            Err(error) => eprintln!("{name}: {error}"),
        }
    });
    match reader.open(picture) {
        Ok(_) => println!("accepted"),
        Err(error) => println!("refused: {error}"),
    }
    Ok(())
}
