//! The table of the built-in shapes.

use crate::base::names::named_enum;

macro_rules! shapes {
    (geometric { $($(#[$doc:meta])* $figure:ident = $figure_name:literal,)+ } drawn { $($drawn:ident = $name:literal, $emoji:literal, $holes:literal;)+ }) => {
        named_enum! {
            /// A built-in outline for a maze on any grid but one of rings.
            pub enum Shape as "shape" {
                $($(#[$doc])* $figure = $figure_name,)+
                $(#[doc = concat!("The outline of ", $emoji, ".")] $drawn = $name,)+
            }
        }

        impl Shape {
            /// The emoji whose silhouette it is, and the most holes that it keeps, such as eyes.
            pub(crate) fn drawing(self) -> Option<(char, usize)> {
                match self {
                    $(Self::$drawn => Some(($emoji, $holes)),)+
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
        Elephant = "elephant", '🐘', 1;
        Dog = "dog", '🐕', 2;
        Pig = "pig", '🐖', 1;
        Horse = "horse", '🐎', 1;
        Camel = "camel", '🐫', 0;
        Rabbit = "rabbit", '🐇', 2;
        Mouse = "mouse", '🐭', 2;
        Bear = "bear", '🐻', 3;
        Frog = "frog", '🐸', 3;
        Whale = "whale", '🐋', 1;
        Dolphin = "dolphin", '🐬', 1;
        Fish = "fish", '🐠', 1;
        Octopus = "octopus", '🐙', 2;
        Turtle = "turtle", '🐢', 0;
        Snail = "snail", '🐌', 0;
        Snake = "snake", '🐍', 1;
        Crocodile = "crocodile", '🐊', 1;
        Bird = "bird", '🐦', 1;
        Chick = "chick", '🐤', 1;
        Hen = "hen", '🐔', 1;
        Penguin = "penguin", '🐧', 1;
        Butterfly = "butterfly", '🦋', 0;
        Car = "car", '🚗', 2;
        Bus = "bus", '🚌', 4;
        Truck = "truck", '🚚', 1;
        Train = "train", '🚂', 2;
        Tractor = "tractor", '🚜', 1;
        Plane = "plane", '✈', 0;
        Helicopter = "helicopter", '🚁', 1;
        Rocket = "rocket", '🚀', 1;
        Ship = "ship", '🚢', 3;
        Sailboat = "sailboat", '⛵', 0;
        Apple = "apple", '🍎', 0;
        Pear = "pear", '🍐', 0;
        Strawberry = "strawberry", '🍓', 5;
        Pineapple = "pineapple", '🍍', 0;
        Carrot = "carrot", '🥕', 0;
        Mushroom = "mushroom", '🍄', 3;
        IceCream = "ice-cream", '🍦', 0;
        Sweet = "sweet", '🍬', 0;
        Cheese = "cheese", '🧀', 3;
        Cake = "cake", '🎂', 0;
        Pumpkin = "pumpkin", '🎃', 3;
        Ghost = "ghost", '👻', 3;
        Snowman = "snowman", '⛄', 2;
        Bell = "bell", '🔔', 0;
        Gift = "gift", '🎁', 0;
        Balloon = "balloon", '🎈', 0;
        Clover = "clover", '🍀', 0;
        Castle = "castle", '🏰', 3;
        Crown = "crown", '👑', 0;
        Key = "key", '🔑', 1;
        Guitar = "guitar", '🎸', 0;
        Umbrella = "umbrella", '☂', 0;
        Cloud = "cloud", '☁', 0;
        Shirt = "shirt", '👕', 0;
        Bone = "bone", '🦴', 0;
        Cactus = "cactus", '🌵', 0;
        Tulip = "tulip", '🌷', 0;
        Leaf = "leaf", '🍁', 0;
        Sock = "sock", '🧦', 0;
        Robot = "robot", '🤖', 3;
        Fox = "fox", '🐺', 3;
        Cow = "cow", '🐮', 2;
        Sheep = "sheep", '🐑', 0;
        Monkey = "monkey", '🐵', 2;
        Banana = "banana", '🍌', 0;
        Cherries = "cherries", '🍒', 0;
        Trophy = "trophy", '🏆', 2;
        Sun = "sun", '☀', 0;
    }
}
