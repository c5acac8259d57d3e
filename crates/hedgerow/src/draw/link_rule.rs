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
                "Cut out the cube, fold it and glue the tabs. Or solve it flat: if you leave the edge at a number, come back in at the same number.",
                "Schneide den Würfel aus, falte ihn und klebe die Laschen fest. Oder löse ihn flach: Verlässt du den Rand bei einer Zahl, geht es bei der gleichen Zahl weiter.",
                "Recorta el cubo, dóblalo y pega las pestañas. O resuélvelo sin doblar: si sales del borde por un número, vuelve a entrar por el mismo número.",
                "Découpe le cube, plie-le et colle les languettes. Ou résous-le à plat\u{a0}: si tu sors du bord par un nombre, rentre par le même nombre.",
                "Recorte o cubo, dobre e cole as abas. Ou resolva sem dobrar: se sair da borda por um número, entre de novo pelo mesmo número.",
                "Küpü kes, katla ve kulakçıkları yapıştır. Ya da katlamadan çöz: kenardan bir sayıyla çıkarsan, aynı sayıdan geri gir.",
            ],
        }
    }
}
