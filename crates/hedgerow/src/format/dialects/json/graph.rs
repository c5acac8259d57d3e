//! Node-link JSON, as networkx and d3 load it: a node for each cell and an edge for each passage.
//! The graph's own attributes hold the rest, so that it reads back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    outline::{FloorKeys, OutlineKeys},
    syntax::{JsonText, parse},
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        hint::Message,
        pos::{Pos, Size},
    },
    format::context::{Context, Purpose},
    graph::{Cells, Graph, Places, Walk, each},
    grid::{kinds::GridKind, on_cells},
    model::{
        draft::{Draft, Found},
        map::{Map, Moves, Terrain, floor::Floor},
        maze::{Door, in_reading_order},
    },
};

#[derive(Deserialize)]
struct NodeLink {
    #[serde(default)]
    directed: bool,
    #[serde(default)]
    graph: Attributes,
    nodes: Vec<Node>,
    edges: Option<Vec<Edge>>,
    links: Option<Vec<Edge>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attributes {
    grid: Option<String>,
    unit: Option<String>,
    moves: Option<u32>,
    width: u32,
    height: u32,
    start: Option<[u32; 2]>,
    goals: Vec<[u32; 2]>,
    #[serde(flatten)]
    outline: OutlineKeys,
    #[serde(flatten)]
    floors: Option<FloorKeys>,
    doors: Vec<JsonDoor>,
    crossings: Vec<[u32; 2]>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct JsonDoor {
    pub cell: [u32; 2],
    pub side: u8,
}

#[derive(Deserialize)]
struct Node {
    id: Value,
    cell: Option<[u32; 2]>,
    #[serde(flatten)]
    attributes: serde_json::Map<String, Value>,
}

impl Node {
    /// Its `cell`. The grid graphs of networkx have that as the id, and once relabelled perhaps as an attribute.
    fn pos(&self) -> Option<Pos> {
        let whole =
            |number: f64| (number.fract() == 0.0 && (0.0..u32::MAX.into()).contains(&number)).then_some(number as u32);
        let pair = |value: &Value| {
            let numbers: Vec<_> = match value {
                Value::String(text) => {
                    text.trim_matches(['(', ')', '[', ']']).split(',').map(|part| part.trim().parse().ok()).collect()
                }
                value => value.as_array()?.iter().map(Value::as_f64).collect(),
            };
            let [x, y] = numbers[..] else { return None };
            Some(Pos::new(whole(x?)?, whole(y?)?))
        };
        let apart = |key| whole(self.attributes.get(key)?.as_f64()?);
        let by_attributes = || pair(self.attributes.get("pos")?);
        let by_axes = || Some(Pos::new(apart("x")?, apart("y")?));
        self.cell.map(Pos::from).or_else(|| pair(&self.id)).or_else(by_attributes).or_else(by_axes)
    }
}

#[derive(Deserialize, PartialEq)]
struct Edge {
    source: Value,
    target: Value,
    weight: Option<Value>,
}

pub(crate) fn is_graph(json: &JsonText<'_>) -> bool {
    json.has("nodes") && (json.has("edges") || json.has("links"))
}

/// The position of each node, and of the two ends of each edge.
struct PlacedGraph {
    nodes: Vec<Pos>,
    edges: Vec<(Pos, Pos)>,
    size: Size,
}

impl PlacedGraph {
    fn of(link: &NodeLink, edges: &[Edge], locate_edge: impl Fn(Error, usize) -> Error) -> Result<Self> {
        let placed = |node: &Node| {
            let lost = || format!("the node {} has no place on a grid; give it \"cell\": [x, y], from 0", node.id);
            Ok((node.id.to_string(), node.pos().ok_or_else(|| Error::input(lost()))?))
        };
        let places = link.nodes.iter().map(placed).collect::<Result<BTreeMap<_, _>>>()?;
        let place = |(i, Edge { source, target, .. }): (usize, &Edge)| {
            let [from, to] = [source, target].map(|id| places.get(&id.to_string()).copied());
            let dangles = || Error::input(format!("the edge from {source} to {target} names no node; remove it"));
            from.zip(to).ok_or_else(|| locate_edge(dangles(), i))
        };
        let reach = |axis: usize| places.values().map(|pos| [pos.x, pos.y][axis].saturating_add(1)).max().unwrap_or(0);
        let size = Size::new(link.graph.width.max(reach(0)), link.graph.height.max(reach(1)));
        // A small file must not be able to ask for a huge grid.
        if size.area() > 1_000_000 + 1000 * link.nodes.len() as u64 {
            return Err(Error::input(format!("the graph has too few nodes for its size of {size}; correct the size")));
        }
        let nodes = in_reading_order(&places.values().copied().collect::<Vec<_>>());
        Ok(Self { nodes, edges: edges.iter().enumerate().map(place).collect::<Result<_>>()?, size })
    }

    /// The map of the nodes, if its steps are just the edges.
    fn as_map(&self, moves: Moves) -> Result<Option<Map>> {
        let mut map = Map::solid(self.size.width.into(), self.size.height.into())?;
        self.nodes.iter().try_for_each(|&pos| map.set_terrain(pos, Terrain::Floor))?;
        map.moves = moves;
        let mut edges: Vec<_> = self.edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
        edges.sort_unstable();
        edges.dedup();
        let floor = Floor::new(&map, moves)?;
        let step_count: u32 = floor.nodes().map(|node| floor.links(node).count_ones()).sum();
        let is_step = |&(from, to): &(Pos, Pos)| {
            each(floor.links(map.node(from))).any(|side| floor.next(map.node(from), side) == map.node(to))
        };
        let is_same = step_count as usize == edges.len() && edges.iter().all(is_step);
        drop(floor);
        Ok(is_same.then_some(map))
    }

    fn as_maze(&self, attributes: &Attributes, locate_edge: impl Fn(Error, usize) -> Error) -> Result<Draft> {
        let kind = attributes.grid.as_deref().map_or(Ok(GridKind::default()), str::parse)?;
        // Somebody else's graph may mean anything by "floors".
        let floors = attributes.floors.as_ref().filter(|keys| attributes.grid.is_some() && keys.has_stairs());
        let has_cell = |pos| self.nodes.binary_search(&pos).is_ok();
        let plan = attributes.outline.grid(kind, FloorKeys::plan_size(floors, self.size)?, Some(&has_cell))?;
        let grid = FloorKeys::stacked(floors, plan)?;
        if self.nodes.is_empty() || grid.cell_count() != self.nodes.len() as u64 {
            return Err(Error::input("the nodes are not the cells of the grid; give each cell one node"));
        }
        let crossings = in_reading_order(&attributes.crossings.iter().map(|&at| at.into()).collect::<Vec<_>>());
        let mut tunnels = Vec::new();
        let (open, mut doors) = on_cells!(grid, |cells| {
            let mut open = Bits::new(cells.edge_span())?;
            for (i, &(from, to)) in self.edges.iter().enumerate() {
                if let Some(bridge) = jumped(from, to).filter(|pos| crossings.binary_search(pos).is_ok()) {
                    tunnels.push((bridge, from, i));
                    continue;
                }
                let edge = cells.node(from).and_then(|from| {
                    let side = each(cells.inner(from)).find(|&side| Some(cells.next(from, side)) == cells.node(to))?;
                    Some(cells.edge(from, side))
                });
                let strays = || {
                    Error::input(format!("the edge from {from} to {to} does not join neighbouring cells; remove it"))
                };
                open.set(edge.ok_or_else(|| locate_edge(strays(), i))?);
            }
            let door = |gap: &JsonDoor| {
                let is_outer = |&cell: &usize| gap.side < cells.degree(cell) && cells.inner(cell) >> gap.side & 1 == 0;
                let misplaced = || {
                    Error::input(format!(
                        "the door of cell {} is not in the outer wall; remove it",
                        Pos::from(gap.cell)
                    ))
                };
                cells
                    .node(gap.cell.into())
                    .filter(is_outer)
                    .map(|cell| Door { cell, side: gap.side })
                    .ok_or_else(misplaced)
            };
            (open, attributes.doors.iter().map(door).collect::<Result<Vec<_>>>()?)
        });
        doors.sort_unstable();
        doors.dedup();
        let mut draft = Draft::new(grid, open, doors);
        tunnels.sort_unstable();
        for &bridge in &crossings {
            draft.add_crossing(bridge)?;
            if tunnels.binary_search_by_key(&bridge, |tunnel| tunnel.0).is_err() {
                return Err(Error::input(format!("no edge goes under the crossing at {bridge}; remove the crossing")));
            }
        }
        if let Some(square) = draft.grid.as_square() {
            for (bridge, from, i) in tunnels {
                let cell = draft.grid.cell_at(bridge);
                if each(square.passages(cell, &draft.open)).any(|side| square.pos(square.next(cell, side)) == from) {
                    let error =
                        Error::input(format!("the edge from {from} goes along the bridge at {bridge}; remove it"));
                    return Err(locate_edge(error, i));
                }
            }
        }
        Ok(draft)
    }
}

/// The position between two that lie two apart in a row or a column.
fn jumped(from: Pos, to: Pos) -> Option<Pos> {
    let apart = [from.x.abs_diff(to.x), from.y.abs_diff(to.y)];
    matches!(apart, [0, 2] | [2, 0]).then(|| Pos::new(from.x.midpoint(to.x), from.y.midpoint(to.y)))
}

pub(crate) fn read(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    read_graph(json, context).map_err(|error| json.locate(error, "graph", None))
}

fn read_graph(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    let link: NodeLink = parse(json.text)?;
    if link.directed {
        let error =
            Error::input("the graph is directed, and a passage leads both ways").advice("save an undirected graph");
        return Err(json.locate(error, "directed", None));
    }
    let (key, edges) = match (&link.edges, &link.links) {
        (Some(edges), Some(links)) if edges != links => {
            return Err(json.locate(
                Error::input("\"edges\" and \"links\" differ; keep one of the two"),
                "links",
                None,
            ));
        }
        (Some(edges), _) => ("edges", &edges[..]),
        (None, links) => ("links", links.as_deref().unwrap_or_default()),
    };
    if link.nodes.iter().any(|node| node.cell.is_none()) {
        context.notes.push(Message::new("a node (a, b) is the cell a,b, so the first number runs across the page"));
    }
    let locate_edge = |error, i| json.locate(error, key, Some(i));
    let (graph, attributes) = (PlacedGraph::of(&link, edges, locate_edge)?, &link.graph);
    let marked = |keys: &'static [&str]| {
        let is_marked = |node: &&Node| keys.iter().any(|&key| node.attributes.get(key) == Some(&true.into()));
        link.nodes.iter().filter(is_marked).filter_map(Node::pos)
    };
    let start = attributes.start.map(Pos::from).or(marked(&["start"]).next());
    let goals: Vec<_> =
        attributes.goals.iter().map(|&goal| goal.into()).chain(marked(&["goal", "end", "exit"])).collect();
    // In a tree no weight changes a route. Our own weights are the lengths of diagonals.
    let weight = |edge: &Edge| edge.weight.as_ref().and_then(Value::as_f64).unwrap_or(1.0);
    let is_unlike = edges.iter().position(|edge| weight(edge) != weight(&edges[0]));
    let do_weights_count =
        context.options.purpose == Purpose::Solve && attributes.unit.is_none() && edges.len() >= link.nodes.len();
    if let Some(i) = is_unlike.filter(|_| do_weights_count) {
        let error = Error::input("the edges have weights, and a route here counts steps or the costs of cells");
        return Err(locate_edge(error.advice("remove the weights"), i));
    }

    if attributes.unit.as_ref().is_some_and(|unit| unit != "cells") {
        let has_diagonals = graph.edges.iter().any(|(from, to)| from.x != to.x && from.y != to.y);
        let usual = if has_diagonals { Moves::Eight } else { Moves::Four };
        if let Some(mut map) = graph.as_map(attributes.moves.map_or(Ok(usual), |moves| moves.to_string().parse())?)? {
            if let Some(start) = start {
                map.set_start(start)?;
            }
            map.set_goals(&goals)?;
            return Ok(Found::Map(map));
        }
        if has_diagonals {
            let error =
                Error::input("the edges are not the steps between the tiles, and a map has no walls between tiles");
            return Err(json.locate(
                error.advice("remove whole nodes to make walls").advice("drop the diagonal edges"),
                key,
                None,
            ));
        }
        context
            .notes
            .push(Message::new("the tiles are the cells of a maze, since some neighbours have no edge between them"));
    }
    Ok(Found::Maze(Draft { start, goals, ..graph.as_maze(attributes, locate_edge)? }))
}
