//! A perfect maze as its route, and the branches that hang off that.

use super::playfield::Playfield;

pub(super) struct RouteTree {
    /// The places from the start to the goal.
    pub route: Vec<usize>,
    /// Every place, each after its parent.
    pub order: Vec<usize>,
    /// Towards the start, which is its own.
    pub parents: Vec<usize>,
    /// For each place, where on the route its branch leaves, and how many steps it lies from there.
    pub forks: Vec<usize>,
    pub depths: Vec<usize>,
    /// For each place, the steps from it to the end of the longest way on.
    pub heights: Vec<usize>,
}

impl RouteTree {
    /// Where there are loops, it is the tree of a search from the start.
    pub fn of(field: &Playfield) -> Self {
        let (mut parents, mut order, mut done) = (vec![usize::MAX; field.len()], vec![field.start], 0);
        parents[field.start] = field.start;
        while let Some(&place) = order.get(done) {
            for (_, next) in field.ways(place) {
                if parents[next] == usize::MAX {
                    parents[next] = place;
                    order.push(next);
                }
            }
            done += 1;
        }
        let zeros = || vec![0; field.len()];
        let mut tree = Self { route: Vec::new(), order, parents, forks: zeros(), depths: zeros(), heights: zeros() };
        tree.route = tree.way_to(field.goals[0]);
        tree.route.iter().enumerate().for_each(|(i, &place)| tree.forks[place] = i);
        for &place in &tree.order {
            if tree.route[tree.forks[place]] != place {
                let parent = tree.parents[place];
                (tree.forks[place], tree.depths[place]) = (tree.forks[parent], tree.depths[parent] + 1);
            }
        }
        for &place in tree.order[1..].iter().rev() {
            let parent = tree.parents[place];
            tree.heights[parent] = tree.heights[parent].max(tree.heights[place] + 1);
        }
        tree
    }

    /// From the start to a place.
    pub fn way_to(&self, place: usize) -> Vec<usize> {
        let up = |&own: &usize| Some(self.parents[own]).filter(|&parent| parent != own);
        let mut way: Vec<_> = std::iter::successors(Some(place), up).collect();
        way.reverse();
        way
    }

    pub fn steps(&self) -> usize {
        self.route.len() - 1
    }

    /// The places on wrong ways, but for those that lie beyond the goal.
    pub fn wrong_places(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&place| self.depths[place] > 0 && self.forks[place] < self.steps())
    }
}
