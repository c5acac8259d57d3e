//! Writing node-link JSON, as networkx and d3 load it.

use std::io::Write;

use serde::Serialize;

use super::{
    graph::JsonDoor,
    outline::{FloorKeys, OutlineKeys},
    stream::{LineBreaks, Streamed, pairs, write_json},
};
use crate::{
    base::{error::Result, memory},
    draw::{Diagram, painters::tiles::centre},
    graph::{Places, Walk, each},
    model::{
        map::Moves,
        subject::{Subject, on_walk},
    },
};

#[derive(Serialize)]
struct NodeLinkOut<'a, 'b> {
    directed: bool,
    multigraph: bool,
    graph: AttributesOut<'a>,
    nodes: Streamed<'b, NodeOut>,
    /// networkx looks for one key up to version 3.5 and for the other from 3.6, and d3 for `links`.
    edges: Streamed<'b, EdgeOut>,
    links: Streamed<'b, EdgeOut>,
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
    Maze {
        grid: &'static str,
        #[serde(flatten)]
        outline: OutlineKeys,
        #[serde(flatten)]
        floors: Option<FloorKeys>,
        doors: Vec<JsonDoor>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        crossings: Vec<[u32; 2]>,
    },
    Map {
        unit: &'static str,
        moves: u32,
    },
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
    /// The length of the step, on a map that has diagonal ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let subject = diagram.subject;
    let own = match subject {
        Subject::Maze(maze) => {
            let doors = maze
                .doors()
                .into_iter()
                .zip(&maze.doors)
                .map(|(pos, door)| JsonDoor { cell: pos.into(), side: door.side });
            let crossings = maze.crossings().into_iter().map(Into::into).collect();
            OwnAttributes::Maze {
                grid: maze.grid.kind().name(),
                outline: OutlineKeys::of(&maze.grid),
                floors: FloorKeys::of(maze),
                doors: doors.collect(),
                crossings,
            }
        }
        Subject::Map(map) => OwnAttributes::Map { unit: "tiles", moves: map.moves.count() },
    };
    let graph = AttributesOut {
        width: subject.size().width,
        height: subject.size().height,
        start: subject.start().map(Into::into),
        goals: pairs(subject.goals().iter().copied()),
        route: diagram.route.map(|route| pairs(route.positions().iter().copied())),
        own,
    };
    on_walk!(subject, subject.moves(), |walk| {
        // Ids count the nodes from 0 in reading order.
        let ids = memory::collect(walk.nodes().map(|node| node as u32))?;
        let (nodes, edges) = (nodes_of(diagram, walk, &ids), edges_of(diagram, walk, &ids));
        let document = NodeLinkOut {
            directed: false,
            multigraph: false,
            graph,
            nodes,
            edges,
            links: edges_of(diagram, walk, &ids),
        };
        write_json(&document, LineBreaks::Lines(&["nodes", "edges", "links"]), &diagram.control, out)
    })
}

fn nodes_of<'a>(diagram: &'a Diagram<'a>, walk: &'a impl Walk, ids: &'a [u32]) -> Streamed<'a, NodeOut> {
    let mut meter = diagram.control.meter("Writing", ids.len());
    Streamed::polled(ids.iter().enumerate().map(move |(id, &node)| {
        meter.tick()?;
        let pos = walk.pos(node as usize);
        let kurbo::Point { x, y } = match diagram.subject {
            Subject::Maze(maze) => maze.grid.middle(pos).0,
            Subject::Map(_) => centre(pos),
        };
        Ok(NodeOut { id, cell: pos.into(), center: [x, y].map(|at| (at * 1e4).round() / 1e4) })
    }))
}

fn edges_of<'a>(diagram: &'a Diagram<'a>, walk: &'a impl Walk, ids: &'a [u32]) -> Streamed<'a, EdgeOut> {
    let mut meter = diagram.control.meter("Writing", ids.len());
    let halves =
        (0..ids.len()).flat_map(move |source| each(walk.links(ids[source] as usize)).map(move |side| (source, side)));
    let onward = halves.map(move |(source, side)| (source, walk.next(ids[source] as usize, side)));
    Streamed::polled(onward.filter(move |&(source, next)| next > ids[source] as usize).map(move |(source, next)| {
        meter.tick()?;
        let (from, to) = (walk.pos(ids[source] as usize), walk.pos(next));
        let length = if from.x != to.x && from.y != to.y { std::f64::consts::SQRT_2 } else { 1.0 };
        let weight = (diagram.subject.moves() == Moves::Eight).then_some(length);
        Ok(EdgeOut { source, weight, target: ids.partition_point(|&other| (other as usize) < next) })
    }))
}
