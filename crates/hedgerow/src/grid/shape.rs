//! The table of the built-in shapes.

use crate::base::names::named_enum;

macro_rules! shapes {
    (geometric { $($(#[$doc:meta])* $figure:ident = $figure_name:literal,)+ } drawn { $($drawn:ident = $name:literal, $emoji:literal;)+ }) => {
        named_enum! {
            /// A built-in outline for a maze on any grid but one of rings.
            pub enum Shape as "shape" {
                $($(#[$doc])* $figure = $figure_name,)+
                $(#[doc = concat!("The outline of ", $emoji, ".")] $drawn = $name,)+
            }
        }

        impl Shape {
            /// The emoji that it is drawn from, unless it is geometric.
            pub(crate) fn drawing(self) -> Option<&'static str> {
                match self {
                    $(Self::$drawn => Some($emoji),)+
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
        Elephant = "elephant", "🐘";
        Dog = "dog", "🐕";
        Horse = "horse", "🐎";
        Camel = "camel", "🐫";
        Rabbit = "rabbit", "🐰";
        Mouse = "mouse", "🐁";
        Bear = "bear", "🧸";
        Frog = "frog", "🐸";
        Fox = "fox", "🦊";
        Unicorn = "unicorn", "🦄";
        Bat = "bat", "🦇";
        Whale = "whale", "🐋";
        Dolphin = "dolphin", "🐬";
        Shark = "shark", "🦈";
        Fish = "fish", "🐟";
        Octopus = "octopus", "🐙";
        Turtle = "turtle", "🐢";
        Snail = "snail", "🐌";
        Snake = "snake", "🐍";
        Bird = "bird", "🐦";
        Duck = "duck", "🦆";
        Hen = "hen", "🐔";
        Owl = "owl", "🦉";
        Penguin = "penguin", "🐧";
        Butterfly = "butterfly", "🦋";
        Car = "car", "🚗";
        Bus = "bus", "🚌";
        Truck = "truck", "🚚";
        Train = "train", "🚂";
        Tractor = "tractor", "🚜";
        Plane = "plane", "✈";
        Helicopter = "helicopter", "🚁";
        Rocket = "rocket", "🚀";
        Ship = "ship", "🚢";
        Sailboat = "sailboat", "⛵";
        Apple = "apple", "🍎";
        Pear = "pear", "🍐";
        Pineapple = "pineapple", "🍍";
        Carrot = "carrot", "🥕";
        Mushroom = "mushroom", "🍄";
        IceCream = "ice-cream", "🍦";
        Sweet = "sweet", "🍬";
        Cheese = "cheese", "🧀";
        Pizza = "pizza", "🍕";
        Cookie = "cookie", "🍪";
        Cake = "cake", "🎂";
        Egg = "egg", "🥚";
        Pumpkin = "pumpkin", "🎃";
        Ghost = "ghost", "👻";
        Snowman = "snowman", "⛄";
        Bell = "bell", "🔔";
        Stocking = "stocking", "🧦";
        Balloon = "balloon", "🎈";
        Castle = "castle", "🏰";
        Crown = "crown", "👑";
        Key = "key", "🔑";
        Guitar = "guitar", "🎸";
        Umbrella = "umbrella", "☂";
        Cloud = "cloud", "☁";
        Shirt = "shirt", "👕";
        Bone = "bone", "🦴";
        Cactus = "cactus", "🌵";
        Tulip = "tulip", "🌷";
        Leaf = "leaf", "🍁";
        Robot = "robot", "🤖";
        Trophy = "trophy", "🏆";
        Tooth = "tooth", "🦷";
    }
}

impl Shape {
    /// The emoji that gives it its outline and its face on a smooth grid.
    pub(crate) fn character(self) -> Option<&'static str> {
        match self {
            Self::Heart => Some("❤"),
            Self::Star => Some("⭐"),
            Self::Moon => Some("🌙"),
            Self::House => Some("🏠"),
            Self::Tree => Some("🌲"),
            Self::Flower => Some("🌼"),
            Self::Cat => Some("🐱"),
            _ => self.drawing(),
        }
    }
}
