//! The rule of each kind in one line, in each language. The translations were written by a language model.

use crate::model::rule::{PuzzleKind, Rule};

/// A sequence is shown by its first labels and its last, unless it has no more than so many.
const SHOWN_WHOLE: usize = 12;
const SHOWN_FIRST: usize = 3;

impl PuzzleKind {
    /// In the order of the languages. `{}` stands for the labels of a sequence, or the number of items.
    pub(crate) fn instructions(self) -> [&'static str; 6] {
        match self {
            Self::Sequence => [
                "Follow the way in order: {}",
                "Folge dem Weg der Reihe nach: {}",
                "Sigue el camino en orden: {}",
                "Suis le chemin dans l’ordre\u{a0}: {}",
                "Siga o caminho em ordem: {}",
                "Yolu sırayla izle: {}",
            ],
            Self::Sums => [
                "At each question, take the way with the right answer.",
                "Nimm bei jeder Aufgabe den Weg mit der richtigen Lösung.",
                "En cada pregunta, toma el camino de la respuesta correcta.",
                "À chaque question, prends le chemin de la bonne réponse.",
                "Em cada pergunta, siga o caminho da resposta certa.",
                "Her soruda doğru cevabın olduğu yoldan git.",
            ],
            Self::Collect => [
                "Collect all {} before you finish. You may turn back.",
                "Sammle alle {} ein, bevor du ins Ziel gehst. Du darfst umkehren.",
                "Recoge los {} objetos antes de llegar a la meta. Puedes volver atrás.",
                "Ramasse les {} objets avant l’arrivée. Tu peux faire demi-tour.",
                "Pegue os {} objetos antes da chegada. Você pode voltar.",
                "Bitişe varmadan {} nesnenin hepsini topla. Geri dönebilirsin.",
            ],
            Self::Keys => [
                "A gate opens only once you have fetched the key with its letter. You may turn back.",
                "Ein Tor öffnet sich erst, wenn du den Schlüssel mit seinem Buchstaben geholt hast. Du darfst umkehren.",
                "Cada puerta se abre solo si ya has recogido la llave con su letra. Puedes volver atrás.",
                "Une porte ne s’ouvre qu’après avoir pris la clé qui a sa lettre. Tu peux faire demi-tour.",
                "Cada portão só abre depois de você pegar a chave com a mesma letra. Você pode voltar.",
                "Bir kapı, ancak aynı harfli anahtarı aldıktan sonra açılır. Geri dönebilirsin.",
            ],
            Self::Arrows => [
                "Never go against an arrow.",
                "Geh nie gegen die Richtung eines Pfeils.",
                "No vayas nunca en contra de una flecha.",
                "Ne prends jamais une flèche à contresens.",
                "Nunca vá contra uma seta.",
                "Okların tersine asla gitme.",
            ],
            Self::NoLeftTurn => [
                "Go straight on or turn to your right. Never turn left or back.",
                "Fahre geradeaus oder biege rechts ab. Nie links abbiegen, nie wenden.",
                "Sigue recto o gira a tu derecha. Nunca gires a la izquierda ni des la vuelta.",
                "Va tout droit ou tourne à ta droite. Jamais à gauche, jamais de demi-tour.",
                "Siga em frente ou vire à sua direita. Nunca vire à esquerda nem volte.",
                "Düz git ya da sağına dön. Sola ya da geriye asla dönme.",
            ],
            Self::Ice => [
                "On ice you slide straight on. You can stop and turn only at a wall. Stop on the star.",
                "Auf dem Eis rutschst du geradeaus. Anhalten und abbiegen kannst du nur an einer Wand. Halte auf dem Stern.",
                "En el hielo te deslizas recto. Solo puedes parar y girar al chocar con una pared. Para en la estrella.",
                "Sur la glace, tu glisses tout droit. Tu ne t’arrêtes et ne tournes que contre un mur. Finis sur l’étoile.",
                "No gelo você desliza reto. Só dá para parar e virar ao bater numa parede. Pare na estrela.",
                "Buzda dümdüz kayarsın. Yalnızca duvara çarpınca durup dönebilirsin. Yıldızda dur.",
            ],
            Self::Jump => [
                "Jump up, down, left or right by exactly the number that you stand on. Land on the star.",
                "Spring waagerecht oder senkrecht genau so weit, wie die Zahl unter dir angibt. Lande auf dem Stern.",
                "Salta en horizontal o en vertical tantas casillas como indique tu número. Cae en la estrella.",
                "Saute en ligne ou en colonne d’autant de cases que l’indique ton nombre. Finis sur l’étoile.",
                "Pule na horizontal ou na vertical tantas casas quantas o seu número indicar. Caia na estrela.",
                "Üzerinde durduğun sayı kadar yukarı, aşağı, sağa ya da sola zıpla. Yıldızda dur.",
            ],
        }
    }
}

impl Rule {
    /// `line` with what its `{}` stands for.
    pub(crate) fn stated(&self, line: &str) -> String {
        let detail = match self {
            Self::Sequence { order, .. } if order.len() <= SHOWN_WHOLE || !is_predictable(order) => order.join(", "),
            Self::Sequence { order, .. } => format!("{} … {}", order[..SHOWN_FIRST].join(", "), order[order.len() - 1]),
            Self::Collect { items } => items.len().to_string(),
            _ => String::new(),
        };
        line.replace("{}", &detail)
    }
}

/// Whether labels are numbers or letters at even steps, so that the first few tell the rest.
fn is_predictable(order: &[String]) -> bool {
    let value = |text: &String| text.parse::<i32>().ok().or(text.parse::<char>().ok().map(|c| c as i32)).map(i64::from);
    let values: Option<Vec<_>> = order.iter().map(value).collect();
    values.is_some_and(|values| values.windows(3).all(|run| run[1] - run[0] == run[2] - run[1]))
}
