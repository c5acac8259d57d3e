//! Where outlines come from, and the pictures at the ends.

use hedgerow::{
    Analysis, Color, Difficulty, Drawing, Ends, ErrorKind, Format, GridKind, Mask, Maze, Picture, Request, Shape, Style,
};
use image::{Rgb, RgbImage};

use crate::support::{bytes, is_perfect, made, settings, text};

fn maze_of(request: Request) -> Maze {
    request.seed(1).resolve().unwrap().generate().unwrap()
}

fn png(picture: &RgbImage) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn the_route_of_a_word_runs_from_its_first_letter_to_its_last() {
    for name in ["Zoë", "Zoe\u{308}", "I", "Işıl", "Ξένια", "Йыш", "Jo-Ann", "D'Arcy", "Li Na"] {
        let maze = maze_of(Request::new().text(name));
        let (route, width) = (maze.solve().unwrap().unwrap(), maze.grid().width());
        assert!(is_perfect(&maze) && maze.grid().kind() == GridKind::Fitted, "{name}");
        assert!(route.start().x() < 5 && route.goal().x() + 6 > width && maze.doors().len() == 2, "{name}");
    }
    assert_eq!(maze_of(Request::new().text("Zoë")), maze_of(Request::new().text("Zoe\u{308}")));
    assert!(is_perfect(&maze_of(Request::new().text("Ada").grid(GridKind::Hex))));
    assert!(maze_of(Request::new().reveal_text("Ada")).recipe().unwrap().contains(":reveal="));
}

#[test]
fn a_hidden_picture_is_filled_after_saving_and_not_after_editing() {
    let is_filled = |maze: &Maze| {
        let svg = text(Drawing::of(maze).route(maze.solve().unwrap().as_ref()), Format::Svg);
        assert!(svg.contains(r#"class="route""#));
        !svg.contains(r#"class="route" fill="none""#)
    };
    let mut maze = made("square:10x6:designed:reveal=ACCDGC:seed=19");
    let (saved, next) = (bytes(Drawing::of(&maze), Format::Json), maze.passages(maze.start())[0]);
    assert!(is_filled(&maze) && is_filled(&Maze::read(&saved).unwrap()));
    assert!(!is_filled(&hedgerow::Reader::new().start(next).read(&saved).unwrap().into_maze().unwrap()));
    maze.set_start(next).unwrap();
    assert!(!is_filled(&maze));
}

#[test]
fn a_word_that_cannot_be_set_is_refused() {
    let error = |request: Request| request.resolve().unwrap_err();
    assert_eq!(settings(&error(Request::new().text("美咲"))), ["font"]);
    assert_eq!(error(Request::new().text("a".repeat(41))).kind(), ErrorKind::Limit);
    assert!(error(Request::new().text(" ")).to_string().contains("no letters"));
    assert!(error(Request::new().text("Ada").font(*b"no font")).to_string().contains("TrueType"));
    assert_eq!(settings(&error(Request::new().text("Ada").shape(Shape::Cat))), ["shape", "text"]);
}

#[test]
fn any_silhouette_that_stands_out_is_a_mask() {
    let cells =
        |mask: &[u8]| maze_of(Request::new().mask(Mask::read(mask).unwrap())).grid().cells().collect::<Vec<_>>();
    let ell = |ground, figure| {
        let is_inside = |x, y| (20..180).contains(&x) && (20..180).contains(&y) && (x < 100 || y >= 100);
        png(&RgbImage::from_fn(200, 200, |x, y| Rgb(if is_inside(x, y) { figure } else { ground })))
    };
    let black_on_white = cells(&ell([255; 3], [0; 3]));
    assert_eq!(black_on_white.len(), 38 * 38 * 3 / 4);
    for (ground, figure) in
        [([255; 3], [255, 255, 0]), ([0; 3], [255; 3]), ([0, 130, 0], [250, 0, 0]), ([255; 3], [225; 3])]
    {
        assert_eq!(cells(&ell(ground, figure)), black_on_white, "{figure:?} on {ground:?}");
    }
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M1 1H5V5H9V9H1Z" fill="gold"/></svg>"#;
    assert_eq!(cells(svg.as_bytes()), black_on_white);
    let linked = svg.replace("<path", r#"<image href="other.png" width="5" height="5"/><path"#);
    assert!(Mask::read(linked).unwrap_err().to_string().contains("outside"));
}

#[test]
fn a_line_drawing_as_a_mask_means_its_inside() {
    let disc = |inner: u32| {
        let is_ink =
            |x: u32, y: u32| (inner.pow(2)..90 * 90).contains(&(x.abs_diff(100).pow(2) + y.abs_diff(100).pow(2)));
        let mask = Mask::read(png(&RgbImage::from_fn(200, 200, |x, y| Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]))));
        maze_of(Request::new().mask(mask.unwrap())).grid().cell_count()
    };
    assert_eq!(disc(86), disc(0));
    assert!(disc(50) < disc(0));
}

#[test]
fn separate_parts_are_bridged_on_a_smooth_grid() {
    let request = || Request::new().mask(Mask::read("####   ####\n".repeat(4)).unwrap());
    assert_eq!(settings(&request().resolve().unwrap_err()), ["grid"]);
    let maze = maze_of(request().grid(GridKind::Fitted));
    assert!(is_perfect(&maze) && (33..=36).contains(&maze.grid().cell_count()));
}

#[test]
fn an_emoji_is_a_shape_and_a_picture() {
    let shaped = |name| Request::new().option("shape", name).unwrap();
    assert_eq!(maze_of(shaped("🐘")), maze_of(shaped("elephant")));
    assert!(is_perfect(&maze_of(shaped("☎\u{fe0f}"))));
    assert!(is_perfect(&maze_of(shaped("🫎"))) && is_perfect(&maze_of(shaped("🦖"))));
    assert_eq!(Picture::named("🧀").unwrap(), Picture::named("cheese").unwrap());
    assert!(Picture::names().all(|name| Picture::named(name).is_ok()));
}

#[test]
fn smooth_grids_reach_every_level() {
    for (level, kind) in [(1, GridKind::Fitted), (4, GridKind::Organic), (8, GridKind::Contour), (10, GridKind::Fitted)]
    {
        let level = Difficulty::new(level).unwrap();
        let maze = maze_of(Request::new().grid(kind).shape(Shape::Duck).difficulty(level));
        assert_eq!(Analysis::of(&maze).unwrap().difficulty(), Some(level));
    }
}

#[test]
fn pictures_are_large_and_touch_nothing() {
    const RED: [u8; 3] = [255, 0, 0];
    let block = Picture::read(png(&RgbImage::from_pixel(40, 30, Rgb(RED)))).unwrap();
    let style = Style::new().start_picture(block.clone()).goal_picture(block).wall_color(Color::rgb(0, 0, 255));
    for (seed, (&kind, shape)) in (0..16).zip(
        crate::support::flat_kinds().iter().cycle().zip([Shape::Moon, Shape::Cat, Shape::Star].into_iter().cycle()),
    ) {
        let request = Request::new().grid(kind).shape((!kind.has_rings()).then_some(shape)).ends(Ends::Far);
        let maze = request.seed(seed).resolve().unwrap().generate().unwrap();
        let page =
            image::load_from_memory(&bytes(Drawing::of(&maze).style(style.clone()), Format::Png)).unwrap().into_rgb8();
        let red: Vec<_> = page.enumerate_pixels().filter(|pixel| pixel.2.0 == RED).map(|(x, y, _)| (x, y)).collect();
        assert!(red.len() * 50 > page.pixels().len(), "{kind}");
        let is_reddish = |(x, y): (u32, u32)| page.get_pixel(x, y)[0] == 255;
        assert!(
            red.iter().all(|&(x, y)| [(x - 4, y), (x + 4, y), (x, y - 4), (x, y + 4)].into_iter().all(is_reddish)),
            "{kind}"
        );
    }
}

#[test]
fn a_vector_picture_stays_vectors_and_brings_no_script() {
    let file = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="go()"><script>go()</script><circle cx="4" cy="4" r="4"/></svg>"#;
    let style =
        Style::new().start_picture(Picture::read(file).unwrap()).goal_picture(Picture::named("cheese").unwrap());
    let maze = made("square:6x6:prim:seed=1");
    let svg = text(Drawing::of(&maze).style(style.clone().marks(false)), Format::Svg);
    assert!(svg.contains("start-picture") && svg.contains("goal-picture") && !svg.contains("class=\"start\""));
    assert!(!svg.contains("go()") && !svg.contains("<image"));
    let pdf = bytes(Drawing::of(&maze).style(style), Format::Pdf);
    assert!(!String::from_utf8_lossy(&pdf).contains("/Subtype/Image"));
    assert!(Picture::read("mouse").is_err() && Picture::open("mose").unwrap_err().to_string().contains("'mouse'"));
}
