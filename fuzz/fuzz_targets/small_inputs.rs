//! The other things that users type or bring: recipes, masks, scenarios, costs, plans of books, colours, lengths,
//! labels, questions, templates of prompts, facings and places in an endless maze.

#![no_main]

use hedgerow::{
    Book, Color, Costs, EndlessPos, Facing, Grid, Labels, Length, Mask, Prompts, Recipe, Request, Scenario, Sums,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (Scenario::read(bytes), Costs::read(bytes), Book::read(bytes));
    if let Ok(grid) = Mask::read(bytes).and_then(|mask| Grid::hex(9, 9)?.with_mask(&mask)) {
        Recipe::new(grid).generate().unwrap();
    }
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<Color>(), text.parse::<Length>(), text.parse::<Facing>(), text.parse::<EndlessPos>());
    let _ = Prompts::template(&text);
    let (labels, sums) = (text.parse::<Labels>().ok(), text.parse::<Sums>().ok());
    assert!(labels.iter().all(|labels| labels.to_string().parse::<Labels>().is_ok_and(|again| again == *labels)));
    if let Some(sums) = sums.filter(|_| text.len() < 200) {
        let _ = Request::new().sums(sums).seed(1).resolve();
    }
    let is_small =
        text.split(':').take(3).all(|part| part.split('x').all(|side| side.matches(char::is_numeric).count() < 3));
    if is_small && let Ok(recipe) = text.parse::<Recipe>() {
        assert_eq!(recipe.to_string().parse::<Recipe>().unwrap().generate().ok(), recipe.generate().ok());
    }
});
