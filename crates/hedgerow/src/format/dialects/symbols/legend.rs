//! Deciding what each symbol of a table means. A symbol that could mean two things is an error
//! that names the setting to settle it, and a guess is always noted.

use super::{
    census::{BLOCKS, Census, FLOORS, INFINITIES, letter},
    table::{Alphabet, Symbol, Table},
    trail, walls,
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        hint::Message,
    },
    format::{
        context::{Context, Purpose},
        marks::{End, end_of, is_route},
    },
    model::map::Piece,
};

/// All that `tiles`, `board` and `blocks` write for a map.
const TILE_LETTERS: &str = "#.ABST^>v<O~*";
const BOARD_LETTERS: &str = "#XABST^>v<O~*";
const BLOCK_LETTERS: &str = "█ ABST^>v<O~•";
/// An `O` is the floor, not an obstacle, in a file that has no other floor and more than this share of them.
const RING_FLOOR_SHARE: f64 = 0.2;
/// Stars with more than this share of the border are more wall than an old solution could be.
const STAR_BORDER_SHARE: f64 = 0.3;
/// A note lists no more symbols than this.
const MOST_LISTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Whether 1 is wall only by custom.
    pub has_ones_by_custom: bool,
}

/// The customs that a table follows, by which each letter has one meaning.
struct Customs {
    /// The letters of `tiles` and of boards.
    has_pieces: bool,
    /// In Pacman layouts a lone dot is the goal, and `G` is a ghost.
    dot_is_goal: bool,
    g_is_ghost: bool,
    /// 2 and 3 mark the ends of a matrix.
    has_numbered_ends: bool,
    star_is_route: bool,
    /// In the lists of PointMaze `r` is the start, and `c` is floor on which either end may be put.
    is_point_maze: bool,
    /// `T` and `F` are true and false.
    is_of_truths: bool,
    /// `S` and `T` are the source and the target, as in contests.
    t_is_goal: bool,
}

impl Customs {
    fn of(census: &Census<'_>, has_pieces: bool, has_walls: bool, is_named: bool) -> Self {
        let has_one_dot = census.count(".") == 1;
        let is_pacman = census.has("P") && census.has("%")
            || census.has("Pp") && census.has(" ") && has_one_dot && !census.has("GgEeFfBb");
        let stars_may_be_wall =
            has_walls && !has_pieces && !is_named && census.has("*") && census.border_share("*") > STAR_BORDER_SHARE;
        Self {
            has_pieces,
            dot_is_goal: is_pacman && has_one_dot,
            g_is_ghost: is_pacman && census.has("."),
            has_numbered_ends: census.has("01") && (has_pieces || !census.has("SsAaPpGgEeFfBb")),
            star_is_route: !stars_may_be_wall,
            is_point_maze: census.0.is_delimited && census.has("1") && census.has_only("01RrGgCc"),
            is_of_truths: census.has_only("TtFf"),
            t_is_goal: false,
        }
    }

    fn role(&self, c: char) -> Option<Role> {
        match c.to_ascii_uppercase() {
            '.' if self.dot_is_goal => Some(Role::End(End::Goal)),
            'F' if self.is_of_truths => Some(Role::Floor),
            'T' if self.t_is_goal => Some(Role::End(End::Goal)),
            'G' if self.g_is_ghost => Some(Role::Floor),
            'R' if self.is_point_maze => Some(Role::End(End::Start)),
            'C' if self.is_point_maze => Some(Role::Floor),
            '2' if self.has_numbered_ends => Some(Role::End(End::Start)),
            '3' if self.has_numbered_ends => Some(Role::End(End::Goal)),
            upper if self.has_pieces && piece_role(upper).is_some() => piece_role(upper),
            'O' => Some(Role::Floor),
            '*' if !self.star_is_route => None,
            _ if is_route(c) => Some(Role::Route),
            _ if FLOORS.contains(c) => Some(Role::Floor),
            _ => end_of(c).map(Role::End),
        }
    }
}

fn piece_role(upper: char) -> Option<Role> {
    match upper {
        'T' => Some(Role::Piece(Piece::Watcher)),
        'S' => Some(Role::Piece(Piece::Target)),
        'O' => Some(Role::Piece(Piece::Obstacle)),
        '^' => Some(Role::Facing(0)),
        '>' => Some(Role::Facing(90)),
        'V' => Some(Role::Facing(180)),
        '<' => Some(Role::Facing(270)),
        '~' => Some(Role::Reserved),
        'X' => Some(Role::Floor),
        _ => None,
    }
}

/// Whether a table is in the letters of `tiles`, by its name or as it shows by itself.
fn has_tile_letters(census: &Census<'_>, named: Option<Alphabet>, purpose: Purpose) -> bool {
    match named {
        Some(Alphabet::Tiles | Alphabet::Board) => return true,
        // A maze in blocks always has its goal, and that is never `B`.
        Some(Alphabet::Blocks) => return !census.has("GgEeFf"),
        _ => {}
    }
    let floor_is_rings = !census.has(FLOORS) && !census.has("Tt~^>v<") && census.share("Oo") > RING_FLOOR_SHARE;
    let is_board = census.0.has_size_line && census.0.is_delimited && census.has_only(BOARD_LETTERS);
    if is_board && (census.has("T#") || purpose == Purpose::Convert)
        || census.has("T~AB") && census.has_sure_walls() && !floor_is_rings
    {
        return true;
    }
    // Arrows and rings mean other things in other people's mazes, so they do not decide how one is solved.
    let telling = if purpose == Purpose::Convert { "T~AB^>v<O" } else { "AB" };
    let has_targets = purpose == Purpose::Convert && census.count("S") > 1;
    let is_ours = census.has_only(TILE_LETTERS) || census.has_only(BLOCK_LETTERS);
    is_ours && !floor_is_rings && (census.has(telling) || has_targets)
}

fn unknown(symbol: &Symbol, has_pieces: bool) -> Error {
    let name = quoted(&symbol.name);
    let error = if has_pieces {
        let letters = "use T or ^ > v < watcher, S target, X or . floor, # wall, O obstacle and ~ reserved";
        symbol.first.error(format!("{name} is no letter of a board")).advice(letters)
    } else if matches!(&*symbol.name, "T" | "t" | "~") {
        symbol
            .first
            .error(format!("{name} is no symbol of a maze"))
            .hint("from=board", "read it as watchers and targets")
    } else if symbol.count == 1 {
        symbol.first.error(format!("{name} could be wall or floor, or an end")).advice("mark the ends with S and G")
    } else {
        symbol.first.error(format!("{name} could be wall or floor"))
    };
    error.hint("wall", "choose the wall symbols, so that the rest is floor")
}

/// The role of each symbol. One that means nothing is floor, with a note, if `is_floor` says so.
fn roles(
    table: &Table,
    walls: &[String],
    customs: &Customs,
    is_floor: impl Fn(&Symbol) -> bool,
    notes: &mut Vec<Message>,
) -> Result<Vec<Role>> {
    let (mut roles, mut strange) = (Vec::new(), Vec::new());
    for (id, symbol) in table.symbols.iter().enumerate() {
        let known =
            if walls.contains(&symbol.name) { Some(Role::Wall) } else { letter(symbol).and_then(|c| customs.role(c)) };
        match known {
            Some(role) => roles.push(role),
            None if is_floor(symbol) => {
                strange.push(quoted(&symbol.name));
                roles.push(Role::Floor);
            }
            None if !customs.has_pieces && Census(table).has_sure_walls() && trail::is_solution(table, id) => {
                notes.push(Message::new(format!("{} is an old solution", quoted(&symbol.name))).see("wall"));
                roles.push(Role::Route);
            }
            None => return Err(unknown(symbol, customs.has_pieces).among(Census(table).all_names())),
        }
    }
    if !strange.is_empty() {
        let verb = if strange.len() == 1 { "is" } else { "are" };
        strange.truncate(MOST_LISTED);
        notes.push(Message::new(format!("{} {verb} floor", strange.join(", "))));
    }
    Ok(roles)
}

/// Whether spaces only lead up to the outer wall, in a table where something else is floor.
fn is_margin(census: &Census<'_>, space: usize) -> bool {
    let is_space = |id: &u8| usize::from(*id) == space;
    let only_leads = |row: &[u8]| !row.iter().skip_while(|id| is_space(id)).any(is_space);
    !census.0.is_delimited && census.count(".-_0") > 1 && census.0.all_rows().all(only_leads)
}

impl Legend {
    /// That of a grid of reasoning-gym's `shortest_path`, if the table is one: `X` and `O` with one `*` and one `#`.
    fn of_reasoning_gym(census: &Census<'_>) -> Option<Self> {
        let role = |symbol: &Symbol| match &*symbol.name {
            "X" => Some(Role::Wall),
            "O" => Some(Role::Floor),
            "*" if symbol.count == 1 => Some(Role::End(End::Start)),
            "#" if symbol.count == 1 => Some(Role::End(End::Goal)),
            _ => None,
        };
        let roles = census.0.symbols.iter().map(role).collect::<Option<_>>().filter(|_| census.count("*#") == 2)?;
        Some(Self {
            roles,
            has_blank_floor: false,
            has_block_walls: false,
            has_pieces: false,
            has_ones_by_custom: false,
        })
    }

    /// `art` holds the walls of art that is read as tiles.
    pub fn of(table: &Table, art: Option<&str>, named: Option<Alphabet>, context: &mut Context<'_>) -> Result<Self> {
        let (census, options, is_named) = (Census(table), context.options, context.is_named);
        context.takes_wall = true;
        let (chosen, notes) = (options.wall.as_deref(), &mut context.notes);
        let is_asked = named == Some(Alphabet::Board) || options.purpose.is_sight();
        if named.is_none_or(|named| named == Alphabet::Csv)
            && chosen.is_none_or(|chosen| chosen == "X")
            && !is_asked
            && let Some(legend) = Self::of_reasoning_gym(&census)
        {
            notes.push(Message::new("'X' is wall, '*' the start and '#' the goal, as in reasoning-gym").see("wall"));
            return Ok(legend);
        }
        let t_is_goal = options.purpose == Purpose::Solve
            && !options.may_be_board
            && named.is_none()
            && [census.count("Ss"), census.count("Tt")] == [1, 1]
            && !census.has("AaBbGgEeFf~^>v<O");
        let has_tile_letters = !t_is_goal && has_tile_letters(&census, named, options.purpose);
        let has_pieces = is_asked || has_tile_letters && (chosen.is_none() || is_named);

        let walls = walls::choose(&census, chosen.or(art), named, has_pieces, notes)?;
        let mut customs = Customs::of(&census, has_pieces, !walls.is_empty(), is_named);
        customs.t_is_goal = t_is_goal;
        // Beside infinite walls, every other number is the cost of a step.
        let is_costs = walls.iter().any(|name| INFINITIES.contains(&name.as_str()));
        customs.has_numbered_ends &= !is_costs;
        let is_floor =
            |symbol: &Symbol| chosen.is_some() || is_costs && symbol.name.parse::<f64>().is_ok_and(f64::is_finite);
        let mut roles = roles(table, &walls, &customs, is_floor, notes)?;
        if !census.has(FLOORS) && !census.has("OoXx") {
            // With no other floor, small dots are the floor and no old solution.
            let dots = table.symbols.iter().zip(&mut roles).filter(|(symbol, _)| symbol.name != "*");
            dots.filter(|(_, role)| **role == Role::Route).for_each(|(_, role)| *role = Role::Floor);
        }
        if customs.is_point_maze && census.has("Cc") {
            notes.push(Message::new("'c', where PointMaze may put either end, is floor"));
        }
        if named == Some(Alphabet::Tiles) && walls.is_empty() && census.has("Xx") {
            notes.push(Message::new("'X' is floor, as on a board").see("wall"));
        }
        let needs_a_start =
            has_tile_letters && !is_asked || options.purpose == Purpose::Unseen && options.start.is_none();
        if needs_a_start && has_pieces && census.has("Ss") && !census.has("Aa") {
            notes.push(Message::new("'S' is a target, as in the tiles format, where 'A' is the start"));
        }

        let space = table.symbols.iter().position(|symbol| symbol.name == " ");
        if let Some(space) = space {
            if table.is_delimited && census.has("0") && census.has("1") && chosen.is_none() {
                let error = table.symbols[space].first.error("this value is missing");
                return Err(error.advice("fill it in with 0 or 1").hint("wall=1", "make all but 1 floor"));
            }
            if roles[space] == Role::Floor && !walls.is_empty() && !customs.g_is_ghost && is_margin(&census, space) {
                notes.push(Message::new("the spaces before the rows lie outside the maze"));
                roles[space] = Role::Wall;
            }
        }
        let has_blank_floor = match space {
            Some(space) => roles[space] == Role::Floor,
            None if roles.contains(&Role::Floor) => false,
            None => {
                !table.empty_lines.is_empty()
                    || table.least_width > 0 && !table.has_size_line
                    || !table.is_delimited && !walls.is_empty()
            }
        };
        Ok(Self {
            roles,
            has_blank_floor,
            has_block_walls: census.has(BLOCKS),
            has_pieces: has_pieces && census.has("TtSs^>Vv<"),
            has_ones_by_custom: chosen.is_none() && named.is_none() && walls == ["1"] && census.has("0"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn role(rows: &str, has_pieces: bool, c: char) -> Option<Role> {
        Customs::of(&Census(&Table::of_characters(rows)), has_pieces, true, false).role(c)
    }

    #[test]
    fn a_letter_means_what_the_customs_of_its_table_say() {
        assert_eq!(role("%%%%%\n%P .%", false, '.'), Some(Role::End(End::Goal)));
        assert_eq!(role("%%%%%\n%PG.%", false, 'G'), Some(Role::Floor));
        assert_eq!(role("2013", false, '3'), Some(Role::End(End::Goal)));
        assert_eq!(role("S013", false, '3'), None);
        assert_eq!(role("#SO#", false, 'S'), Some(Role::End(End::Start)));
        assert_eq!(role("#SO#", true, 'S'), Some(Role::Piece(Piece::Target)));
    }

    #[test]
    fn stars_round_the_border_are_no_old_solution() {
        assert_eq!(role("#####\n#***#\n#####", false, '*'), Some(Role::Route));
        assert_eq!(role("*****\n#...#\n*****", false, '*'), None);
    }

    #[test]
    fn a_floor_of_rings_is_not_a_field_of_obstacles() {
        let has_letters = |rows| has_tile_letters(&Census(&Table::of_characters(rows)), None, Purpose::Solve);
        assert!(has_letters("#A.O.B#") && !has_letters("#AOOOB#") && !has_letters("#S..G#"));
    }
}
