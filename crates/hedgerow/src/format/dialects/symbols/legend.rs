//! Deciding what each symbol of a table means. A symbol that could mean two things is an error
//! that names the flag to settle it, and a guess is always noted.

use super::table::{Alphabet, Symbol, Table};
use crate::{
    base::{
        error::{Result, quoted},
        hint::Message,
    },
    format::{
        context::{Context, Purpose},
        marks::{End, end_of, is_route},
    },
    model::map::Piece,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Floor,
    Wall,
    Reserved,
    Piece(Piece),
    /// A watcher who faces this many degrees from the top.
    Facing(u32),
    Route,
    End(End),
}

pub(super) struct Legend {
    /// The role of each symbol of the table.
    pub roles: Vec<Role>,
    /// Whether a space is floor, so that a short row may just have lost its last spaces.
    pub has_blank_floor: bool,
    pub has_block_walls: bool,
    /// Whether the letters are those of a board.
    pub has_pieces: bool,
}

const BLOCKS: &str = "█▓▒■⬛▉▇";
/// Symbols that are wall wherever they are found.
const WALLS: &str = "#%🧱";
const FLOORS: &str = " .-_0░□⬜";

/// What the symbols of one table are.
struct Census<'a>(&'a Table);

fn letter(symbol: &Symbol) -> Option<char> {
    symbol.name.chars().next().filter(|c| c.len_utf8() == symbol.name.len())
}

impl Census<'_> {
    fn count(&self, wanted: &str) -> usize {
        self.0
            .symbols
            .iter()
            .filter(|symbol| letter(symbol).is_some_and(|c| wanted.contains(c)))
            .map(|symbol| symbol.count)
            .sum()
    }

    fn has(&self, wanted: &str) -> bool {
        self.count(wanted) > 0
    }

    /// How much of the border, from 0 to 1, is the symbol `name`.
    fn border_share(&self, name: &str) -> f64 {
        let table = self.0;
        let sides = table.all_rows().flat_map(|row| row.first().into_iter().chain(row.last()));
        let border: Vec<_> = sides.chain(table.row(0)).chain(table.row(table.rows.len() - 1)).collect();
        border.iter().filter(|&&&id| table.symbols[usize::from(id)].name == name).count() as f64
            / border.len().max(1) as f64
    }

    /// Whether 0 makes as good a wall as 1. In a matrix 1 is wall by custom, unless the 0s stand
    /// just where an expanded maze has its posts; rows of bare digits have no such custom.
    fn zero_may_be_wall(&self) -> bool {
        let table = self.0;
        let is = |x: usize, y: usize, name: &str| {
            table.row(y).get(x).is_some_and(|&id| table.symbols[usize::from(id)].name == name)
        };
        let (width, height) = (table.width(), table.rows.len());
        let is_ringed = width > 4 && height > 4 && self.border_share("0") > 0.8;
        let is_lattice =
            || (0..height).all(|y| (0..width).all(|x| x % 2 != y % 2 || !is(x, y, if x % 2 == 0 { "1" } else { "0" })));
        let links_corners = is(0, 0, "1")
            && is(width - 1, height - 1, "1")
            && self.border_share("1") < 0.75
            && table.symbols.len() == 2;
        is_ringed && is_lattice() && self.count("1") * 5 > width * height * 2
            || !table.is_delimited && (is_ringed && self.count("1") * 3 > width * height || links_corners)
    }

    /// The symbols that are wall, and whether that is a guess.
    fn walls(&self, has_pieces: bool) -> Result<(Vec<String>, bool)> {
        let names = |wanted: &str| {
            self.0
                .symbols
                .iter()
                .filter(|symbol| letter(symbol).is_some_and(|c| wanted.contains(c)))
                .map(|symbol| symbol.name.clone())
                .collect::<Vec<_>>()
        };
        let sure = names(&format!("{WALLS}{BLOCKS}"));
        if !sure.is_empty() {
            return Ok((sure, false));
        }
        let has_zeros = self.has("0") && self.count("01") * 2 > self.0.ids.len();
        if has_zeros && self.has("1") && self.zero_may_be_wall() {
            return Err(self
                .0
                .place(0, 0)
                .error("either 0 or 1 could be wall here")
                .hint("wall", "choose the wall symbol"));
        }
        let crosses = if has_pieces { "" } else { "Xx" };
        let stars = if has_pieces || !self.has(FLOORS) && !self.has("Oo") { "" } else { "*" };
        let zeros = if self.has(" .") && !self.0.is_delimited { "0" } else { "" };
        // Of symbols that are sometimes wall, only the commonest can be.
        let commonest = [zeros, "1", stars, crosses].into_iter().max_by_key(|wanted| self.count(wanted));
        let usual = if has_zeros && self.has("1") { "1" } else { commonest.unwrap_or_default() };
        if self.has(usual) {
            return Ok((names(usual), true));
        }
        let is_strange = |symbol: &&Symbol| {
            letter(symbol).is_none_or(|c| !FLOORS.contains(c) && !"OoXxTt~*^<>".contains(c) && end_of(c).is_none())
        };
        let ring =
            self.0.symbols.iter().filter(is_strange).find(|symbol| {
                self.0.rows.len() > 2 && self.0.symbols.len() > 1 && self.border_share(&symbol.name) > 0.75
            });
        Ok((ring.map(|symbol| symbol.name.clone()).into_iter().collect(), ring.is_some()))
    }
}

impl Legend {
    /// `art` holds the walls of art that is read as tiles.
    pub fn of(table: &Table, art: Option<&str>, named: Option<Alphabet>, context: &mut Context<'_>) -> Result<Self> {
        let (census, reader) = (Census(table), context.options);
        let is_named = context.is_named;
        let chosen = reader.wall.as_deref();
        let has_sure_walls = census.has(WALLS) || census.has(BLOCKS);
        let is_asked = matches!(named, Some(Alphabet::Board)) || reader.purpose.is_sight();
        // Files whose floor is `O` have no other floor, and no watcher to stop.
        let has_ring_floor = census.has("Oo")
            && !census.has(FLOORS)
            && !census.has("Tt~^>v<")
            && census.count("Oo") * 5 > table.ids.len();
        let has_tile_letters =
            census.has("T~AB") && (has_sure_walls && !has_ring_floor || named == Some(Alphabet::Tiles));
        let has_pieces = is_asked || has_tile_letters && (chosen.is_none() || context.is_named);

        let (walls, is_guess) = match chosen.or(art) {
            Some(chosen) => {
                let is_wall = |symbol: &&Symbol| {
                    letter(symbol).is_some_and(|c| chosen.contains(c))
                        && !table.symbols.iter().any(|other| other.name.len() > 1 && other.name == chosen)
                        || chosen.split(',').any(|name| name == symbol.name)
                };
                (table.symbols.iter().filter(is_wall).map(|symbol| symbol.name.clone()).collect(), false)
            }
            None if named == Some(Alphabet::Csv) && census.has("1") => (vec!["1".into()], false),
            None if named == Some(Alphabet::Tiles) && !has_sure_walls && census.has(".") && !census.has("Xx01") => {
                (Vec::new(), false)
            }
            None => census.walls(has_pieces)?,
        };
        if is_guess {
            context.notes.push(Message::new(format!("{} is wall", quoted(&walls.concat()))).see("wall"));
        } else if let (Some(chosen), true) = (chosen, walls.is_empty()) {
            return Err(table
                .place(0, 0)
                .error(format!("the wall symbol {} is nowhere in the file", quoted(chosen)))
                .hint("wall", "choose one that is"));
        }

        // In Pacman layouts a lone dot is the goal, and `G` is a ghost.
        let is_pacman = census.has("P") && census.has("%")
            || census.has("Pp") && census.has(" ") && census.count(".") == 1 && !census.has("GgEeFfBb");
        let has_numbered_ends = census.has("01") && !census.has("SsAaPpGgEeFfBb") || has_pieces && census.has("01");
        let role = |c: char| match c.to_ascii_uppercase() {
            '.' if is_pacman && census.count(".") == 1 => Some(Role::End(End::Goal)),
            'G' if is_pacman && census.has(".") => Some(Role::Floor),
            '2' if has_numbered_ends => Some(Role::End(End::Start)),
            '3' if has_numbered_ends => Some(Role::End(End::Goal)),
            'T' if has_pieces => Some(Role::Piece(Piece::Watcher)),
            'S' if has_pieces => Some(Role::Piece(Piece::Target)),
            'O' if has_pieces => Some(Role::Piece(Piece::Obstacle)),
            '^' | '>' | 'V' | '<' if has_pieces => {
                "^>V<".find(c.to_ascii_uppercase()).map(|i| Role::Facing(90 * i as u32))
            }
            '~' if has_pieces => Some(Role::Reserved),
            'X' if has_pieces => Some(Role::Floor),
            'O' => Some(Role::Floor),
            // Stars among other walls are an old solution, unless they help to make the border.
            '*' if census.border_share("*") > 0.3 && !walls.is_empty() && !has_pieces && !is_named => None,
            _ if is_route(c) => Some(Role::Route),
            _ if FLOORS.contains(c) => Some(Role::Floor),
            _ => end_of(c).map(Role::End),
        };

        let (mut roles, mut strange) = (Vec::new(), Vec::new());
        for symbol in &table.symbols {
            let known = if walls.contains(&symbol.name) { Some(Role::Wall) } else { letter(symbol).and_then(role) };
            if known.is_none() && chosen.is_none() {
                let name = quoted(&symbol.name);
                let error = if has_pieces {
                    symbol
                        .first
                        .error(format!("{name} is no letter of a board"))
                        .advice("use T or ^ > v < watcher, S target, X or . floor, # wall, O obstacle and ~ reserved")
                } else if matches!(&*symbol.name, "T" | "t" | "~") {
                    symbol
                        .first
                        .error(format!("{name} is no symbol of a maze"))
                        .hint("from=board", "read it as watchers and targets")
                } else {
                    symbol.first.error(format!("{name} could be wall or floor"))
                };
                return Err(error.hint("wall", "choose the wall symbols, which makes the rest floor"));
            }
            strange.extend(known.is_none().then(|| quoted(&symbol.name)));
            roles.push(known.unwrap_or(Role::Floor));
        }
        if !strange.is_empty() {
            context.notes.push(Message::new(format!(
                "{} {} floor",
                strange[..strange.len().min(8)].join(", "),
                if strange.len() == 1 { "is" } else { "are" }
            )));
        }
        let needs_a_start =
            has_tile_letters && !is_asked || reader.purpose == Purpose::Unseen && reader.start.is_none();
        if needs_a_start && census.has("Ss") && !census.has("Aa") && !is_named {
            context.notes.push(Message::new("'S' is a target, as in the tiles format, where 'A' is the start"));
        }

        // Spaces that only lead up to the outer wall, where something else is floor, are no floor.
        let space = table.symbols.iter().position(|symbol| symbol.name == " ");
        let is_space = |id: &&u8| Some(usize::from(**id)) == space;
        let is_only_margin = !walls.is_empty()
            && census.count(".-_0") > 1
            && !is_pacman
            && table.all_rows().all(|row| !row.iter().skip_while(is_space).any(|id| is_space(&id)));
        if let Some(space) = space.filter(|&space| is_only_margin && !table.is_delimited && roles[space] == Role::Floor)
        {
            context.notes.push(Message::new("the spaces before the rows lie outside the maze"));
            roles[space] = Role::Wall;
        }
        if let Some(space) =
            space.filter(|_| table.is_delimited && census.has("0") && census.has("1") && chosen.is_none())
        {
            return Err(table.symbols[space]
                .first
                .error("this value is missing")
                .advice("fill it in with 0 or 1")
                .hint("wall=1", "make all but 1 floor"));
        }
        let has_other_floor = roles.contains(&Role::Floor);
        Ok(Self {
            has_blank_floor: space.map_or(!has_other_floor && !table.is_delimited && !walls.is_empty(), |space| {
                roles[space] == Role::Floor
            }),
            has_block_walls: census.has(BLOCKS),
            has_pieces: has_pieces && census.has("TtSs^>Vv<"),
            roles,
        })
    }
}
