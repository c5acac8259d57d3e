//! Data sets and books.

use std::path::PathBuf;

use hedgerow::{Answers, Book, Dataset, DatasetFormat, Levels, Outline, Paper, Pos, Section, Split};
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyDict},
};

use crate::{
    figure::dict,
    options::{Options, mask, parsed},
    work::{raised, run},
};

/// Bytes that numpy can take over. Running out of memory is an exception.
pub fn array<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, bytes.len(), |array| {
        array.copy_from_slice(bytes);
        Ok(())
    })
}

fn dataset_of(options: &Options<'_>) -> PyResult<Dataset> {
    let dataset =
        Dataset::new(options.request()?).count(options.get::<u64>("count")?).first(options.get::<u64>("first")?);
    Ok(dataset.unique(options.flag("unique")?).threads(options.get::<u32>("threads")?))
}

/// The tiles' size, their two arrays as bytes, and the others as one of 64-bit numbers.
#[pyfunction]
pub fn batch(options: Options<'_>) -> PyResult<Bound<'_, PyDict>> {
    let (py, dataset) = (options.py(), dataset_of(&options)?);
    let batch = run(options, |control| dataset.control(control).batch())?;
    let pair = |pos: Pos| [pos.x(), pos.y()].map(u64::from);
    let row = |i: usize| [pair(batch.start()[i]), pair(batch.goal()[i]), [batch.steps()[i], batch.index()[i]]];
    let numbers: Vec<_> = (0..batch.index().len()).flat_map(row).flatten().flat_map(u64::to_ne_bytes).collect();
    let (size, (tiles, routes)) = (batch.size(), batch.into_tiles_and_routes());
    let tiles = array(py, &{ tiles })?;
    Ok(
        dict!(py, "shape": (size.height(), size.width()), "tiles": tiles, "routes": array(py, &routes)?, "numbers": array(py, &numbers)?),
    )
}

#[pyfunction]
pub fn dataset(path: PathBuf, options: Options<'_>) -> PyResult<(Vec<(PathBuf, u64)>, u64)> {
    let (dataset, format) = (dataset_of(&options)?, options.name::<DatasetFormat>("format")?);
    let split = options.get::<[u32; 3]>("split")?.map(|[train, validation, test]| Split::new(train, validation, test));
    let seed = dataset.seed();
    run(options, |control| Ok((dataset.control(control).save(path, format, split.transpose()?)?, seed)))
}

fn section(options: &Options<'_>) -> PyResult<Section> {
    Ok(Section::new()
        .count(options.get::<u32>("count")?)
        .difficulty(options.name::<Levels>("difficulty")?)
        .per_page(options.get::<u32>("per_page")?)
        .braid(options.get::<u32>("braid")?)
        .grids(options.list("grid", parsed)?)
        .outlines(options.list("shape", parsed)?)
        .outlines(options.list("mask", |source| mask(source).map(Outline::Mask))?)
        .algorithms(options.list("algorithm", parsed)?))
}

#[pyfunction]
pub fn book(path: PathBuf, options: Options<'_>) -> PyResult<Bound<'_, PyDict>> {
    let py = options.py();
    let mut book = options.get::<PathBuf>("plan")?.map_or_else(|| Ok(Book::new()), Book::open).map_err(raised)?;
    for own in options.get::<Vec<Options<'_>>>("sections")?.into_iter().flatten() {
        book = book.section(own.get::<String>("title")?.into_iter().fold(section(&own)?, Section::title));
        own.finish()?;
    }
    book = options.get::<String>("title")?.into_iter().fold(book, Book::title);
    book = options.get::<String>("subtitle")?.into_iter().fold(book, Book::subtitle);
    book = options.get::<String>("author")?.into_iter().fold(book, Book::author);
    book = options.name::<Paper>("paper")?.into_iter().fold(book, Book::paper);
    book = options.name::<Answers>("answers")?.into_iter().fold(book, Book::answers);
    book = options.get::<bool>("kdp")?.into_iter().fold(book, Book::kdp);
    book = options.get::<bool>("name_line")?.into_iter().fold(book, Book::name_line);
    book = options.get::<bool>("title_page")?.into_iter().fold(book, Book::title_page);
    book = options.get::<u64>("seed")?.into_iter().fold(book, Book::seed);
    book =
        options.get::<Vec<PathBuf>>("font")?.into_iter().flatten().try_fold(book, Book::font_file).map_err(raised)?;
    for (word, text) in options.get::<Vec<(String, String)>>("words")?.into_iter().flatten() {
        book = book.word(word.parse().map_err(raised)?, text);
    }
    let book = book.every_section(&section(&options)?).style(options.colors()?).threads(options.get::<u32>("threads")?);
    let contents = run(options, |control| book.control(control).save(path))?;
    let mazes = contents.mazes().iter().map(|maze| {
        let (recipe, level) = (maze.recipe().to_string(), maze.difficulty().level());
        Ok(dict!(py, "page": maze.page(), "recipe": recipe, "effort": maze.effort(), "difficulty": level))
    });
    let mazes = mazes.collect::<PyResult<Vec<_>>>()?;
    Ok(dict!(py, "pages": contents.pages(), "seed": contents.seed(), "mazes": mazes, "notes": contents.notes()))
}
