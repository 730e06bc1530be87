//! The table of odds that a store or a law asks a game to publish.

use prumo_chart::Chart;
use prumo_words::{DecimalMark, Words, round_significant};

use super::Odds;
use crate::PictureSpec;
use crate::report::{Action, Block, Button, ButtonIcon, Effect};

const MOST_LINES: usize = 10_000;

pub(super) struct Disclosure<'a> {
    pub odds: &'a Odds,
    /// Of a try.
    pub price: Option<f64>,
}

impl Disclosure<'_> {
    /// A line for each number of tries. It holds only numbers and fixed headings.
    fn csv(&self, Words(mark): Words) -> String {
        let (Odds { noun, amounts, chances, .. }, mut done) = (self.odds, 0.0);
        let separator = if mark == DecimalMark::Comma { ";" } else { "," };
        let number = |it: f64| {
            prumo_formula::decimal_text(round_significant(it, 9)).replace('.', &mark.sign().to_string())
        };
        let mut headings = vec![*noun, "Done on this one (%)", "Done by then (%)"];
        headings.extend(self.price.map(|_| "Money spent"));
        headings.extend(chances.first().map(|_| "Chance on this try since the last success (%)"));
        let line = |near: &[(f64, f64)]| {
            let (amount, share) = (near[near.len() - 1].0, near.iter().map(|it| it.1).sum::<f64>());
            done += share;
            let mut cells = [amount, share * 100.0, done * 100.0].map(number).to_vec();
            cells.extend(self.price.map(|it| number(it * amount)));
            // Past a sure try, no player is still without a success.
            let chance =
                chances.get((amount as usize).saturating_sub(1)).or(chances.last().filter(|it| **it < 1.0));
            cells.extend(
                chances.first().map(|_| chance.map(|it| number(it.min(1.0) * 100.0)).unwrap_or_default()),
            );
            cells.join(separator) + "\r\n"
        };
        let lines: String = amounts.chunks(amounts.len().div_ceil(MOST_LINES).max(1)).map(line).collect();
        format!("{}\r\n{lines}", headings.join(separator))
    }

    pub fn button(&self, words: Words) -> Block {
        let picture =
            PictureSpec { csv: Some(self.csv(words)), ..PictureSpec::of(Chart::default()) }.keep().id;
        let effect = Effect::Export {
            picture,
            title: "Export the disclosure table".to_owned(),
            file: "odds.csv".to_owned(),
        };
        let help = "A CSV file with the chance of being done after each number of tries".to_owned();
        Button { icon: Some(ButtonIcon::Export), help, ..Button::new("Disclosure table", Action::of(effect)) }
            .into()
    }
}
