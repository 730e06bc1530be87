//! Random edits through random views, beside a plain list of what the user sees and means.

use prumo_formula::Stream;
use serde_json::{Value, json};

use crate::sheet::Sheet;

const COLUMNS: [&str; 2] = ["a", "b"];

#[derive(Clone, Debug, PartialEq)]
struct Row {
    key: String,
    cells: [u32; 2],
}

struct Trial {
    sheet: Sheet,
    dice: Stream,
    rows: Vec<Row>,
    /// The keys on screen, from the top.
    screen: Vec<String>,
    made: u32,
}

impl Trial {
    fn below(&mut self, count: usize) -> usize {
        (self.dice.advance() * count as f64) as usize
    }

    fn cell(&mut self, key: &str, column: usize) -> &mut u32 {
        &mut self.rows.iter_mut().find(|row| row.key == key).unwrap().cells[column]
    }

    fn apply_view(&mut self) {
        let (by, least, is_sorted) = (self.below(2), self.below(5) as u32, self.below(4) > 0);
        let mut shown: Vec<&Row> = self.rows.iter().filter(|row| row.cells[0] >= least).collect();
        shown.sort_by_key(|row| if is_sorted { row.cells[by] } else { 0 });
        self.screen = shown.into_iter().map(|row| row.key.clone()).collect();
        let sort = json!({"column": self.sheet.column(COLUMNS[by]), "descending": false});
        self.sheet.view["sort"] = Value::from_iter(is_sorted.then_some(sort));
        self.sheet.view["filter"] = json!(format!("a >= {least}"));
        self.sheet.apply();
    }

    fn add_row(&mut self) {
        self.made += 1;
        let row = Row { key: format!("r{}", self.made), cells: [0, 1].map(|_| self.below(10) as u32) };
        let line = self.screen.len() as u32;
        let text = format!("{}\t{}\t{}", row.key, row.cells[0], row.cells[1]);
        self.sheet.paste(line, line, &["id", "a", "b"], &text);
        self.screen.push(row.key.clone());
        self.rows.push(row);
    }

    fn forget(&mut self, keys: &[String]) {
        self.rows.retain(|row| !keys.contains(&row.key));
        self.screen.retain(|key| !keys.contains(key));
    }

    fn edit(&mut self) {
        let (top, column) = (self.below(self.screen.len()), self.below(2));
        let bottom = (top + self.below(3)).min(self.screen.len() - 1);
        let meant = self.screen[top..=bottom].to_vec();
        let selection = self.sheet.select(top as u32, bottom as u32, &[COLUMNS[column]]);
        // Another program deletes a row further up before the edit is confirmed.
        if top > 0 && self.below(3) == 0 {
            let gone = [self.screen[0].clone()];
            self.sheet.window.call("remove", json!({"ids": [self.sheet.row(&gone[0])]}));
            self.forget(&gone);
        }
        let (number, first) = (self.below(10) as u32, *self.cell(&meant[0], column));
        let (command, arguments, change): (_, _, &dyn Fn(u32) -> u32) = match self.below(7) {
            0 | 1 => ("bulk", json!({"selection": selection, "change": "+3"}), &|old| old + 3),
            2 | 3 => (
                "paste",
                json!({"selection": selection, "further_columns": [], "text": number.to_string()}),
                &move |_| number,
            ),
            4 | 5 => ("fill", json!({"selection": selection, "mode": {"type": "down"}}), &move |_| first),
            _ => {
                self.sheet.window.call("remove_rows", selection);
                return self.forget(&meant);
            }
        };
        self.sheet.window.call(command, arguments);
        for key in meant {
            let cell = self.cell(&key, column);
            *cell = change(*cell);
        }
    }
}

#[test]
fn edits_through_random_views_change_only_the_rows_meant() {
    for seed in 0..5 {
        let sheet = Sheet::pasted("id\ta\tb\nr0\t5\t5\n");
        let rows = vec![Row { key: "r0".to_owned(), cells: [5, 5] }];
        let mut trial = Trial { sheet, dice: Stream::new(seed), rows, screen: Vec::new(), made: 0 };
        for step in 0..50 {
            match trial.below(8) {
                choice if step == 0 || choice == 0 => trial.apply_view(),
                choice if choice == 1 || trial.screen.len() < 5 => trial.add_row(),
                _ => trial.edit(),
            }
            assert_eq!(trial.sheet.keys(), trial.screen.join(" "), "seed {seed}, step {step}");
            let line = |row: &Row| format!("{}|{}|{}", row.key, row.cells[0], row.cells[1]);
            let wanted: Vec<String> = trial.rows.iter().map(line).collect();
            let plain = crate::window::view(&trial.sheet.view["table"]);
            let view = std::mem::replace(&mut trial.sheet.view, plain);
            assert_eq!(trial.sheet.text(), wanted.join(" "), "seed {seed}, step {step}");
            trial.sheet.view = view;
        }
    }
}
