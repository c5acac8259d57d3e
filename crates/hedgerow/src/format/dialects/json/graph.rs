//! Node-link JSON, as networkx and d3 load it: a node for each cell and an edge for each passage.
//! The graph's own attributes hold the rest, so that it reads back.

use std::{collections::BTreeMap, io::Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    stream::{Spread, Streamed, pairs, write_json},
    syntax::{JsonText, parse},
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
    },
    draw::{Drawing, painters::tiles::centre},
    format::context::Context,
    graph::{Cells, Graph, Places, Walk, each},
    grid::{Grid, kinds::GridKind, on_cells},
    model::{
        draft::{Draft, Found},
        map::{Map, Terrain},
        maze::Door,
        subject::{Subject, on_walk},
    },
};

#[derive(Serialize)]
struct NodeLinkOut<'a, 'b> {
    directed: bool,
    multigraph: bool,
    graph: AttributesOut<'a>,
    nodes: Streamed<'b, NodeOut>,
    edges: Streamed<'b, EdgeOut>,
}

#[derive(Serialize)]
struct AttributesOut<'a> {
    width: u32,
    height: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<[u32; 2]>,
    goals: Streamed<'a, [u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Streamed<'a, [u32; 2]>>,
    #[serde(flatten)]
    own: OwnAttributes,
}

#[derive(Serialize)]
#[serde(untagged)]
enum OwnAttributes {
    Maze { grid: &'static str, doors: Vec<JsonDoor> },
    Map { unit: &'static str, moves: u32 },
}

#[derive(Serialize)]
struct NodeOut {
    id: usize,
    cell: [u32; 2],
    center: [f64; 2],
}

#[derive(Serialize)]
struct EdgeOut {
    source: usize,
    target: usize,
}

pub(crate) fn write(drawing: &Drawing<'_>, out: &mut dyn Write) -> Result<()> {
    let subject = drawing.subject;
    let own = match subject {
        Subject::Maze(maze) => {
            let doors = maze
                .doors()
                .into_iter()
                .zip(&maze.doors)
                .map(|(pos, door)| JsonDoor { cell: pos.into(), side: door.side });
            OwnAttributes::Maze { grid: maze.grid.kind().name(), doors: doors.collect() }
        }
        Subject::Map(map) => OwnAttributes::Map { unit: "tiles", moves: map.moves.count() },
    };
    let graph = AttributesOut {
        width: subject.size().width,
        height: subject.size().height,
        start: subject.start().map(Into::into),
        goals: pairs(subject.goals().iter().copied()),
        route: drawing.route.map(|route| pairs(route.positions().iter().copied())),
        own,
    };
    on_walk!(subject, subject.moves(), |walk| {
        // Ids count the nodes from 0 in reading order.
        let ids = memory::collect(walk.nodes().map(|node| node as u32))?;
        let (nodes, edges) = (nodes_of(drawing, walk, &ids), edges_of(drawing, walk, &ids));
        let document = NodeLinkOut { directed: false, multigraph: false, graph, nodes, edges };
        write_json(&document, Spread::Lines(&["nodes", "edges"]), &drawing.control, out)
    })
}

fn nodes_of<'a>(drawing: &'a Drawing<'a>, walk: &'a impl Walk, ids: &'a [u32]) -> Streamed<'a, NodeOut> {
    let mut meter = drawing.control.meter("Writing", ids.len());
    Streamed::polled(ids.iter().enumerate().map(move |(id, &node)| {
        meter.tick()?;
        let pos = walk.pos(node as usize);
        let (x, y) = match drawing.subject {
            Subject::Maze(maze) => maze.grid.middle(pos).0,
            Subject::Map(_) => centre(pos),
        };
        Ok(NodeOut { id, cell: pos.into(), center: [x, y].map(|at| (at * 1e4).round() / 1e4) })
    }))
}

fn edges_of<'a>(drawing: &'a Drawing<'a>, walk: &'a impl Walk, ids: &'a [u32]) -> Streamed<'a, EdgeOut> {
    let mut meter = drawing.control.meter("Writing", ids.len());
    let halves =
        (0..ids.len()).flat_map(move |source| each(walk.links(ids[source] as usize)).map(move |side| (source, side)));
    let onward = halves.map(move |(source, side)| (source, walk.next(ids[source] as usize, side)));
    Streamed::polled(onward.filter(move |&(source, next)| next > ids[source] as usize).map(move |(source, next)| {
        meter.tick()?;
        Ok(EdgeOut { source, target: ids.partition_point(|&other| (other as usize) < next) })
    }))
}

#[derive(Deserialize)]
struct NodeLink {
    #[serde(default)]
    graph: Attributes,
    nodes: Vec<Node>,
    #[serde(alias = "links")]
    edges: Vec<Edge>,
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
    doors: Vec<JsonDoor>,
}

#[derive(Deserialize, Serialize)]
struct JsonDoor {
    cell: [u32; 2],
    side: u8,
}

#[derive(Deserialize)]
struct Node {
    id: Value,
    cell: [u32; 2],
}

#[derive(Deserialize)]
struct Edge {
    source: Value,
    target: Value,
}

pub(crate) fn is_graph(json: &JsonText<'_>) -> bool {
    json.has("nodes") && (json.has("edges") || json.has("links"))
}

pub(crate) fn read(json: &JsonText<'_>, _: &mut Context<'_>) -> Result<Found> {
    let NodeLink { graph, nodes, edges } = parse(json.text)?;
    let places: BTreeMap<_, _> = nodes.iter().map(|node| (node.id.to_string(), Pos::from(node.cell))).collect();
    let reach = |axis: usize| nodes.iter().map(|node| node.cell[axis].saturating_add(1)).max().unwrap_or(0);
    let (width, height) = (graph.width.max(reach(0)), graph.height.max(reach(1)));
    if u64::from(width) * u64::from(height) > 1_000_000 + 1000 * nodes.len() as u64 {
        return Err(Error::input(format!(
            "the graph has too few nodes for its size of {width}x{height}; correct the size"
        )));
    }
    let (start, goals): (_, Vec<_>) =
        (graph.start.map(Pos::from), graph.goals.iter().map(|&goal| Pos::from(goal)).collect());
    if graph.unit.is_some_and(|unit| unit != "cells") {
        let mut map = Map::solid(width.into(), height.into())?;
        places.values().try_for_each(|&pos| map.set_terrain(pos, Terrain::Floor))?;
        if let Some(start) = start {
            map.set_start(start)?;
        }
        map.set_goals(&goals)?;
        map.moves = graph.moves.map_or(Ok(map.moves), |moves| moves.to_string().parse())?;
        return Ok(Found::Map(map));
    }

    let kind = graph.grid.as_deref().map_or(Ok(GridKind::default()), str::parse)?;
    let whole = Grid::new(kind, kind.size_for(Size::new(width, height)))?;
    let present = crate::model::maze::in_reading_order(&places.values().copied().collect::<Vec<_>>());
    let grid =
        if kind.has_rings() { whole } else { whole.masked(whole.select(|pos| present.binary_search(&pos).is_ok())?) };
    if present.is_empty() || grid.cell_count() != present.len() as u64 {
        return Err(Error::input("the nodes are not the cells of the grid; give each cell one node"));
    }
    let (open, mut doors) = on_cells!(grid, |cells| {
        let mut open = Bits::new(cells.edge_span())?;
        for Edge { source, target } in &edges {
            let [from, to] = [source, target].map(|id| places.get(&id.to_string()).and_then(|&pos| cells.node(pos)));
            let edge = from.and_then(|from| {
                each(cells.inner(from))
                    .find(|&side| Some(cells.next(from, side)) == to)
                    .map(|side| cells.edge(from, side))
            });
            open.set(edge.ok_or_else(|| {
                Error::input(format!("the edge from {source} to {target} does not join neighbouring cells; remove it"))
            })?);
        }
        let door = |gap: &JsonDoor| {
            let cell = cells
                .node(gap.cell.into())
                .filter(|&cell| gap.side < cells.degree(cell) && cells.inner(cell) >> gap.side & 1 == 0);
            cell.map(|cell| Door { cell, side: gap.side }).ok_or_else(|| {
                Error::input(format!("the door of cell {} is not in the outer wall; remove it", Pos::from(gap.cell)))
            })
        };
        (open, graph.doors.iter().map(door).collect::<Result<Vec<_>>>()?)
    });
    doors.sort_unstable();
    doors.dedup();
    Ok(Found::Maze(Draft { grid, open, doors, start, goals, recipe: None }))
}
