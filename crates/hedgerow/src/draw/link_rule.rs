//! The lines that explain stairs and seams, in each language. The translations were written by a language model.

use crate::grid::Grid;

#[derive(Clone, Copy)]
pub(crate) enum LinkRule {
    Stairs,
    Seams,
    Cube,
}

impl LinkRule {
    /// One line with the `words` of each that a solver needs on `grid`. `None` if it has no links.
    pub fn line_for<'a>(grid: &Grid, words: impl Fn(Self) -> &'a str) -> Option<String> {
        let folded = if grid.kind().is_cube() { Self::Cube } else { Self::Seams };
        let rules = [(grid.floors() > 1).then_some(Self::Stairs), grid.kind().is_surface().then_some(folded)];
        grid.has_links().then(|| rules.into_iter().flatten().map(words).collect::<Vec<_>>().join(" "))
    }

    /// In the order of the languages.
    pub fn lines(self) -> [&'static str; 6] {
        match self {
            Self::Stairs => [
                "Stairs lead up or down to the same letter. You may also walk past them.",
                "Treppen führen hinauf oder hinunter zum gleichen Buchstaben. Du darfst auch an ihnen vorbeigehen.",
                "Las escaleras suben o bajan hasta la misma letra. También puedes pasar de largo.",
                "Un escalier monte ou descend vers la même lettre. Tu peux aussi passer sans le prendre.",
                "As escadas sobem ou descem até a mesma letra. Você também pode passar direto.",
                "Merdivenler bir üst ya da alt kattaki aynı harfe gider. Kullanmadan da geçebilirsin.",
            ],
            Self::Seams => [
                "If you leave the edge at a number, come back in at the same number.",
                "Verlässt du den Rand bei einer Zahl, geht es bei der gleichen Zahl weiter.",
                "Si sales del borde por un número, vuelve a entrar por el mismo número.",
                "Si tu sors du bord par un nombre, rentre par le même nombre.",
                "Se sair da borda por um número, entre de novo pelo mesmo número.",
                "Kenardan bir sayıyla çıkarsan, aynı sayıdan geri gir.",
            ],
            Self::Cube => [
                "Go from the dot to the star. If you leave the edge at a number, come back in at the same number. A copy can be cut out, folded and glued into a cube.",
                "Geh vom Punkt zum Stern. Verlässt du den Rand bei einer Zahl, geht es bei der gleichen Zahl weiter. Aus einer Kopie kannst du einen Würfel basteln.",
                "Ve del punto a la estrella. Si sales del borde por un número, vuelve a entrar por el mismo número. Con una copia puedes recortar y montar un cubo.",
                "Va du point à l’étoile. Si tu sors du bord par un nombre, rentre par le même nombre. Découpe, plie et colle une copie pour en faire un cube.",
                "Vá do ponto à estrela. Se sair da borda por um número, entre de novo pelo mesmo número. Recorte, dobre e cole uma cópia para montar um cubo.",
                "Noktadan yıldıza git. Kenardan bir sayıyla çıkarsan, aynı sayıdan geri gir. Bir kopyasını kesip katlayarak küp yapabilirsin.",
            ],
        }
    }
}
