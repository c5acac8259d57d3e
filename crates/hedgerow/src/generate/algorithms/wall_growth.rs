//! Wall growth: walls spread inward from the boundary in short random strokes.
//!
//! A stroke only ever steps to a post that no wall touches yet, so walls never close a ring and
//! no cell is sealed off. Every post is reached, so no loop is left either. The rim of a hole is
//! wall already, so all of it joins when a stroke first touches it.
//!
//! Linear time; one bit a post, plus the list of posts that can still grow.

use crate::{
    base::{bits::Bits, error::Result, memory},
    generate::carver::{BATCH, Carver},
    graph::{Cells, Graph, Posts, each},
};

pub(crate) fn grow(carver: &mut Carver<'_, impl Cells>, stroke: u32) -> Result<()> {
    let grid = carver.grid;
    let posts = grid.posts()?;
    let may_have_holes = grid.mask().is_some();
    let mut touched = posts.absent()?;
    let (mut list, mut walls) = (Vec::new(), Vec::new());
    carver.clear()?;
    join_rim(&posts, posts.outermost(), &mut touched, &mut list)?;

    while !list.is_empty() {
        let index = carver.rng.index(list.len());
        let mut post = list[index] as usize;
        let mut free = posts.free(post, &touched);
        // A post that this stroke uses up would only be picked again to be dropped.
        if free & free.wrapping_sub(1) == 0 {
            list.swap_remove(index);
        }
        let mut left = stroke;
        while free != 0 && left > 0 {
            let side = carver.rng.pick(free);
            walls.push(posts.edge(post, side));
            post = posts.next(post, side);
            if may_have_holes && posts.rim(post) != 0 {
                join_rim(&posts, post, &mut touched, &mut list)?;
                free = posts.free(post, &touched);
            } else {
                free = posts.free(post, &touched);
                touched.set(post);
                if free != 0 {
                    memory::push(&mut list, post as u32)?;
                }
            }
            left -= 1;
        }
        if walls.len() >= BATCH {
            carver.flip(&mut walls)?;
        }
    }
    carver.flip(&mut walls)
}

/// Marks every post of the rim through `first` as touched, and lists it.
fn join_rim(posts: &impl Posts, first: usize, touched: &mut Bits, list: &mut Vec<u32>) -> Result<()> {
    let mut done = list.len();
    touched.set(first);
    memory::push(list, first as u32)?;
    while let Some(&post) = list.get(done) {
        done += 1;
        for side in each(posts.rim(post as usize)) {
            let next = posts.next(post as usize, side);
            if touched.insert(next) {
                memory::push(list, next as u32)?;
            }
        }
    }
    Ok(())
}
