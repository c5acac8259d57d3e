//! Wall growth: walls spread inward from the boundary in short random strokes.
//!
//! A stroke only ever steps to a post that no wall touches yet, so walls never close a ring and
//! no cell is sealed off. Every post is reached, so no loop is left either. The rim of a hole is
//! wall already, so all of it joins when a stroke first touches it. So does a cylinder's second rim. A cube and a
//! torus have no rim, and their walls grow from one post. On a torus that leaves two loops, one each way round, and two
//! more walls close them.
//!
//! Linear time; one bit a post, plus the list of posts that can still grow.

use std::hint::black_box;

use crate::{
    base::{bits::Bits, error::Result, memory::Stack, rng::Rng},
    generate::{carver::Carver, loops::spare_edges},
    graph::{Cells, Graph, Posts, each},
};

/// The random numbers that [`warm_up`] looks ahead by. Over many more, the list's length would drift too far.
const LOOK_AHEAD: usize = 64;
/// A list of fewer posts stays in the processor's nearest caches anyway.
const LONG_LIST: usize = 1 << 14;

pub(crate) fn grow(carver: &mut Carver<'_, impl Cells>, stroke: u32) -> Result<()> {
    let grid = carver.grid;
    let posts = grid.posts()?;
    let may_have_holes = grid.mask().is_some() || grid.has_links();
    let mut touched = posts.absent()?;
    let (mut list, mut walls, mut rng) = (Stack::new(), Vec::new(), carver.rest_of_rng());
    carver.clear()?;
    let mut starts = posts.starts();

    loop {
        if list.len() == 0 {
            let Some(start) = starts.find(|&post| !touched.get(post)) else { break };
            join_rim(&posts, start, &mut touched, &mut list)?;
        }
        let index = rng.index(list.len());
        let mut post = list.get(index);
        let mut free = posts.free(post, &touched);
        // A post that this stroke uses up would only be picked again to be dropped.
        if free & free.wrapping_sub(1) == 0 {
            list.remove(index);
        }
        let mut left = stroke;
        while free != 0 && left > 0 {
            let side = rng.pick(free);
            walls.push(posts.edge(post, side));
            post = posts.next(post, side);
            if may_have_holes && posts.rim(post) != 0 {
                join_rim(&posts, post, &mut touched, &mut list)?;
                free = posts.free(post, &touched);
            } else {
                free = posts.free(post, &touched);
                touched.set(post);
                list.push_if(free != 0, post)?;
            }
            left -= 1;
        }
        // A wall takes about two random numbers: one for its side, and one to pick a post.
        if walls.len() >= LOOK_AHEAD / 2 {
            carver.flip(&mut walls)?;
            warm_up(&list, rng.clone());
        }
    }
    carver.flip(&mut walls)?;
    if grid.has_links() {
        carver.flip_all(&spare_edges(grid, &carver.open, &[], &mut rng)?)?;
    }
    Ok(())
}

/// Reads the list wherever the next random numbers might pick from it. The processor then waits for that memory
/// all at once, and not pick by pick.
#[inline]
fn warm_up(list: &Stack, mut rng: Rng) {
    if list.len() >= LONG_LIST {
        black_box((0..LOOK_AHEAD).fold(0, |all, _| all | list.get(rng.index(list.len()))));
    }
}

/// Marks every post of the rim through `first` as touched, and lists it.
fn join_rim(posts: &impl Posts, first: usize, touched: &mut Bits, list: &mut Stack) -> Result<()> {
    let mut done = list.len();
    touched.set(first);
    list.push_if(true, first)?;
    while done < list.len() {
        let post = list.get(done);
        done += 1;
        for next in each(posts.rim(post)).map(|side| posts.next(post, side)) {
            list.push_if(touched.insert(next), next)?;
        }
    }
    Ok(())
}
