//! The fixed words of a book, in each language. Any can be replaced.

use std::{collections::HashMap, fmt::Display};

use crate::{
    base::{language::Language, names::named_enum},
    draw::link_rule::LinkRule,
    grid::Grid,
    model::rule::PuzzleKind,
};

named_enum! {
    /// A fixed word of a book.
    pub enum Word as "word" {
        /// "Maze", before the number of a puzzle.
        Maze = "maze",
        /// "Level", before its difficulty.
        Level = "level",
        /// "Start", at the entrance.
        Start = "start",
        /// "Finish", at the goal.
        Goal = "goal",
        /// "Answers", over the answer key.
        Answers = "answers",
        /// "page", before the page that an answer belongs to.
        Page = "page",
        /// "Name", on a worksheet.
        Name = "name",
        /// "Date", on a worksheet.
        Date = "date",
        /// "Notes", over the pages that bring a KDP book up to its least length.
        Notes = "notes",
        /// "Mazes", the title of a book that is given none.
        Title = "title",
        /// "Ages {}", under the title.
        Ages = "ages",
        /// "{} mazes", on the cover.
        Count = "count",
        /// "This book belongs to".
        BelongsTo = "belongs-to",
        /// "All rights reserved."
        Rights = "rights",
        /// "How to play", over the rules.
        HowToPlay = "how-to-play",
        /// The rules.
        Rules = "rules",
        /// The rule for bridges.
        Bridges = "bridges",
        /// The line over a maze that hides a picture.
        Reveal = "reveal",
        /// The line over one that hides a word.
        RevealText = "reveal-text",
        /// "Well done!", over the certificate.
        Certificate = "certificate",
        /// The line over the name on it.
        Awarded = "awarded",
        /// The line under that.
        Achievement = "achievement",
        /// The rule of the puzzle `sequence`.
        Sequence = "sequence",
        /// The rule of the puzzle `sums`.
        Sums = "sums",
        /// The rule of the puzzle `collect`.
        Collect = "collect",
        /// The rule of the puzzle `keys`.
        Keys = "keys",
        /// The rule of the puzzle `arrows`.
        Arrows = "arrows",
        /// The rule of the puzzle `no-left-turn`.
        NoLeftTurn = "no-left-turn",
        /// The rule of the puzzle `ice`.
        Ice = "ice",
        /// The rule of the puzzle `jump`.
        Jump = "jump",
        /// The rule for floors.
        Stairs = "stairs",
        /// The rule for a cylinder or a torus.
        Seams = "seams",
        /// The rule for a cube.
        Cube = "cube",
    }
}

/// A word in each language, in their order.
fn translations(word: Word) -> [&'static str; 6] {
    match word {
        Word::Maze => ["Maze", "Labyrinth", "Laberinto", "Labyrinthe", "Labirinto", "Labirent"],
        Word::Level => ["Level", "Stufe", "Nivel", "Niveau", "Nível", "Seviye"],
        Word::Start => ["Start", "Start", "Salida", "Départ", "Início", "Başla"],
        Word::Goal => ["Finish", "Ziel", "Meta", "Arrivée", "Chegada", "Bitiş"],
        Word::Answers => ["Answers", "Lösungen", "Soluciones", "Solutions", "Soluções", "Çözümler"],
        Word::Page => ["page", "Seite", "página", "page", "página", "sayfa"],
        Word::Name => ["Name", "Name", "Nombre", "Nom", "Nome", "Ad"],
        Word::Date => ["Date", "Datum", "Fecha", "Date", "Data", "Tarih"],
        Word::Notes => ["Notes", "Notizen", "Notas", "Notes", "Notas", "Notlar"],
        Word::Title => ["Mazes", "Labyrinthe", "Laberintos", "Labyrinthes", "Labirintos", "Labirentler"],
        Word::Ages => ["Ages {}", "{} Jahre", "{} años", "{} ans", "{} anos", "{} yaş"],
        Word::Count => ["{} mazes", "{} Labyrinthe", "{} laberintos", "{} labyrinthes", "{} labirintos", "{} labirent"],
        Word::BelongsTo => [
            "This book belongs to",
            "Dieses Buch gehört",
            "Este libro pertenece a",
            "Ce livre appartient à",
            "Este livro pertence a",
            "Bu kitabın sahibi",
        ],
        Word::Rights => [
            "All rights reserved.",
            "Alle Rechte vorbehalten.",
            "Todos los derechos reservados.",
            "Tous droits réservés.",
            "Todos os direitos reservados.",
            "Tüm hakları saklıdır.",
        ],
        Word::HowToPlay => ["How to play", "So geht’s", "Cómo jugar", "Comment jouer", "Como jogar", "Nasıl oynanır?"],
        Word::Rules => [
            "Draw a line from the start to the finish.\nNever cross a wall. At a dead end, go back and try another way.",
            "Zeichne eine Linie vom Start bis zum Ziel.\nGeh nie durch eine Wand. Kehre in einer Sackgasse um und versuche einen anderen Weg.",
            "Traza una línea desde la salida hasta la meta.\nNo cruces ninguna pared. Si no puedes seguir, vuelve atrás y prueba otro camino.",
            "Trace une ligne du départ jusqu’à l’arrivée.\nNe traverse aucun mur. Dans une impasse, fais demi-tour et essaie un autre chemin.",
            "Trace uma linha do início até a chegada.\nNão atravesse as paredes. Num beco sem saída, volte e tente outro caminho.",
            "Başlangıçtan bitişe kadar bir çizgi çiz.\nDuvarların üzerinden geçme. Çıkmaz yola girersen geri dön ve başka bir yol dene.",
        ],
        Word::Reveal => [
            "Shade in the way to find a picture",
            "Male den Weg aus und entdecke ein Bild",
            "Colorea el camino y descubre un dibujo",
            "Colorie le chemin pour découvrir une image",
            "Pinte o caminho e descubra um desenho",
            "Yolu boya, gizli resmi bul",
        ],
        Word::RevealText => [
            "Shade in the way to find what it says",
            "Male den Weg aus und lies, was da steht",
            "Colorea el camino y descubre qué dice",
            "Colorie le chemin pour lire le message",
            "Pinte o caminho e descubra o que está escrito",
            "Yolu boya, gizli yazıyı oku",
        ],
        Word::Certificate => ["Well done!", "Gut gemacht!", "¡Muy bien!", "Bravo\u{a0}!", "Parabéns!", "Aferin!"],
        Word::Awarded => [
            "This certificate goes to",
            "Diese Urkunde geht an",
            "Este diploma es para",
            "Ce diplôme est décerné à",
            "Este certificado é para",
            "Bu belgenin sahibi",
        ],
        Word::Achievement => [
            "for finding the way through every maze",
            "für das Lösen aller Labyrinthe",
            "por resolver todos los laberintos",
            "pour avoir résolu tous les labyrinthes",
            "por resolver todos os labirintos",
            "bütün labirentleri çözdü",
        ],
        Word::Sequence => PuzzleKind::Sequence.instructions(),
        Word::Sums => PuzzleKind::Sums.instructions(),
        Word::Collect => PuzzleKind::Collect.instructions(),
        Word::Keys => PuzzleKind::Keys.instructions(),
        Word::Arrows => PuzzleKind::Arrows.instructions(),
        Word::NoLeftTurn => PuzzleKind::NoLeftTurn.instructions(),
        Word::Ice => PuzzleKind::Ice.instructions(),
        Word::Jump => PuzzleKind::Jump.instructions(),
        Word::Stairs => LinkRule::Stairs.lines(),
        Word::Seams => LinkRule::Seams.lines(),
        Word::Cube => LinkRule::Cube.lines(),
        Word::Bridges => [
            "At a bridge, go straight on, over it or under it.",
            "An einer Brücke geht es nur geradeaus, oben darüber oder unten durch.",
            "En un puente, sigue recto, por encima o por debajo.",
            "Sur un pont ou sous un pont, continue tout droit.",
            "Numa ponte, siga em frente, por cima ou por baixo.",
            "Köprüde düz git: üstünden ya da altından geç.",
        ],
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    pub own: HashMap<Word, String>,
    pub language: Option<Language>,
}

impl Words {
    pub fn get(&self, word: Word) -> &str {
        self.own.get(&word).map_or(translations(word)[self.language.unwrap_or_default() as usize], String::as_str)
    }

    /// The line with the rule of a kind of puzzle.
    pub fn rule_of(&self, kind: PuzzleKind) -> &str {
        self.get(kind.name().parse().expect("each kind has its word"))
    }

    /// The line that explains the stairs or the seams of a grid, if it has any.
    pub fn rule_of_links(&self, grid: &Grid) -> Option<String> {
        LinkRule::line_for(grid, |rule| {
            self.get(match rule {
                LinkRule::Stairs => Word::Stairs,
                LinkRule::Seams => Word::Seams,
                LinkRule::Cube => Word::Cube,
            })
        })
    }

    /// The language of the built-in captions. There is none when the words on a puzzle's page were replaced and
    /// no language was chosen, since the book may then be in any.
    pub fn caption_language(&self) -> Option<Language> {
        let is_translated =
            [Word::Maze, Word::Level, Word::Start, Word::Goal].iter().any(|word| self.own.contains_key(word));
        self.language.or((!is_translated).then_some(Language::English))
    }

    /// The word with a number after it, or in place of its `{}`.
    pub fn numbered(&self, word: Word, number: impl Display) -> String {
        match self.get(word).split_once("{}") {
            Some((before, after)) => format!("{before}{number}{after}"),
            None => format!("{} {number}", self.get(word)).trim().into(),
        }
    }
}
