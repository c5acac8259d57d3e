//! The table of the built-in shapes.

use crate::base::names::named_enum;

/// How the silhouette of an emoji is made.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "art"), expect(dead_code))]
pub(crate) struct Solid {
    pub emoji: char,
    /// White lines that are less than twice this wide are closed. The drawing's longer side is 700.
    pub seam: u32,
    /// The most details that stay as holes, largest first.
    pub holes: usize,
    /// Eyes to add, in hundredths of the longer side from the top left.
    pub eyes: &'static [(u8, u8)],
}

macro_rules! shapes {
    (geometric { $($(#[$doc:meta])* $figure:ident = $figure_name:literal,)+ } drawn { $($drawn:ident = $name:literal, $emoji:literal, $seam:literal, $holes:literal, $eyes:expr;)+ }) => {
        named_enum! {
            /// A built-in outline for a maze on any grid but one of rings.
            pub enum Shape as "shape" {
                $($(#[$doc])* $figure = $figure_name,)+
                $(#[doc = concat!("The outline of ", $emoji, ".")] $drawn = $name,)+
            }
        }

        impl Shape {
            pub(crate) fn drawing(self) -> Option<Solid> {
                match self {
                    $(Self::$drawn => Some(Solid { emoji: $emoji, seam: $seam, holes: $holes, eyes: &$eyes }),)+
                    _ => None,
                }
            }
        }
    };
}

// A recipe may name a geometric shape. It carries the outline of a drawn one, which is free to change.
shapes! {
    geometric {
        /// A heart.
        Heart = "heart",
        /// A star with five points.
        Star = "star",
        /// A square standing on a corner.
        Diamond = "diamond",
        /// A disc with a round hole.
        Ring = "ring",
        /// A full circle.
        Disc = "disc",
        /// A hexagon with a pointed top.
        Hexagon = "hexagon",
        /// A cross with four equal arms.
        Cross = "cross",
        /// A crescent moon.
        Moon = "moon",
        /// A house with a chimney and a window.
        House = "house",
        /// A fir tree.
        Tree = "tree",
        /// A flower with six petals.
        Flower = "flower",
        /// The head of a cat, with holes for eyes.
        Cat = "cat",
    }
    drawn {
        Elephant = "elephant", '🐘', 3, 0, [(66, 20)];
        Dog = "dog", '🐕', 8, 4, [];
        Horse = "horse", '🐎', 10, 1, [];
        Camel = "camel", '🐫', 6, 0, [(14, 9)];
        Rabbit = "rabbit", '🐰', 3, 5, [];
        Mouse = "mouse", '🐁', 22, 1, [];
        Bear = "bear", '🧸', 3, 3, [(34, 17), (54, 17)];
        Frog = "frog", '🐸', 15, 3, [];
        Fox = "fox", '🦊', 15, 5, [];
        Unicorn = "unicorn", '🦄', 3, 0, [(56, 42)];
        Bat = "bat", '🦇', 3, 0, [];
        Whale = "whale", '🐋', 15, 1, [];
        Dolphin = "dolphin", '🐬', 3, 1, [];
        Shark = "shark", '🦈', 3, 1, [];
        Fish = "fish", '🐟', 3, 1, [];
        Octopus = "octopus", '🐙', 8, 3, [];
        Turtle = "turtle", '🐢', 22, 0, [(90, 12)];
        Snail = "snail", '🐌', 3, 1, [];
        Snake = "snake", '🐍', 10, 1, [];
        Bird = "bird", '🐦', 3, 1, [];
        Duck = "duck", '🦆', 3, 1, [];
        Hen = "hen", '🐔', 10, 0, [(20, 20)];
        Owl = "owl", '🦉', 3, 3, [];
        Penguin = "penguin", '🐧', 3, 4, [];
        Butterfly = "butterfly", '🦋', 15, 2, [];
        Car = "car", '🚗', 15, 2, [];
        Bus = "bus", '🚌', 3, 6, [];
        Truck = "truck", '🚚', 3, 3, [];
        Train = "train", '🚂', 15, 1, [];
        Tractor = "tractor", '🚜', 3, 3, [];
        Plane = "plane", '✈', 3, 0, [];
        Helicopter = "helicopter", '🚁', 15, 0, [];
        Rocket = "rocket", '🚀', 18, 1, [];
        Ship = "ship", '🚢', 15, 3, [];
        Sailboat = "sailboat", '⛵', 15, 0, [];
        Apple = "apple", '🍎', 12, 0, [];
        Pear = "pear", '🍐', 15, 0, [];
        Pineapple = "pineapple", '🍍', 12, 0, [];
        Carrot = "carrot", '🥕', 3, 0, [];
        Mushroom = "mushroom", '🍄', 38, 3, [];
        IceCream = "ice-cream", '🍦', 3, 0, [];
        Sweet = "sweet", '🍬', 15, 0, [];
        Cheese = "cheese", '🧀', 3, 3, [];
        Pizza = "pizza", '🍕', 3, 2, [];
        Cookie = "cookie", '🍪', 3, 5, [];
        Cake = "cake", '🎂', 26, 0, [];
        Egg = "egg", '🥚', 3, 0, [];
        Pumpkin = "pumpkin", '🎃', 15, 3, [];
        Ghost = "ghost", '👻', 3, 2, [];
        Snowman = "snowman", '⛄', 15, 2, [];
        Bell = "bell", '🔔', 20, 0, [];
        Stocking = "stocking", '🧦', 3, 0, [];
        Balloon = "balloon", '🎈', 15, 0, [];
        Castle = "castle", '🏰', 15, 0, [];
        Crown = "crown", '👑', 42, 0, [];
        Key = "key", '🔑', 15, 1, [];
        Guitar = "guitar", '🎸', 15, 0, [];
        Umbrella = "umbrella", '☂', 3, 0, [];
        Cloud = "cloud", '☁', 15, 0, [];
        Shirt = "shirt", '👕', 15, 0, [];
        Bone = "bone", '🦴', 3, 0, [];
        Cactus = "cactus", '🌵', 10, 0, [];
        Tulip = "tulip", '🌷', 15, 0, [];
        Leaf = "leaf", '🍁', 10, 0, [];
        Robot = "robot", '🤖', 3, 2, [];
        Trophy = "trophy", '🏆', 3, 2, [];
        Tooth = "tooth", '🦷', 3, 0, [];
    }
}

impl Shape {
    #[cfg(feature = "book")]
    pub(crate) fn is_animal(self) -> bool {
        (Self::Cat as usize..=Self::Butterfly as usize).contains(&(self as usize))
    }
}
