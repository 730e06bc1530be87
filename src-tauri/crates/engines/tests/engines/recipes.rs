//! Plays the examples of the manual from their own text.

use crate::small_fight::{TURNS, fight};

fn cells(line: &str) -> Vec<String> {
    line.trim_matches('|').split('|').map(|it| it.trim().replace('`', "")).collect()
}

/// A table that is headed by a name in backticks adds rows, or as `duel` gives settings. Says how many results were checked.
fn play(section: &str) -> usize {
    let mut fight = fight(&[]).only(&[TURNS]);
    for table in section.split("\n\n").filter(|it| it.starts_with("| `")) {
        let lines: Vec<_> = table.lines().map(cells).collect();
        for row in &lines[2..] {
            let filled = lines[0].iter().zip(row).skip(1).filter(|(_, cell)| !cell.is_empty());
            let cells: String = filled.map(|(column, cell)| format!("|{column}: {cell}")).collect();
            fight = match lines[0][0].as_str() {
                "duel" => fight.set(&[&format!("{}={}", row[0], row[1].replace("<br>", "\n"))]),
                table => fight.and(&[&format!("{table}.{}{cells}", row[0])]),
            };
        }
    }
    let (text, mut checked) = (section.replace('\n', " "), 0);
    for (formula, rest) in text.split("`duel.").skip(1).filter_map(|it| it.split_once("` is ")) {
        let number = rest.split([' ', ',', ';', ':']).next().unwrap().trim_end_matches('.');
        fight.gives(&[(&format!("s.{formula}"), number.parse().unwrap())]);
        checked += 1;
    }
    checked
}

#[test]
fn each_recipe_gives_what_it_says() {
    let sections: Vec<&str> = include_str!("../../../../../docs/recipes.md").split("\n## ").skip(1).collect();
    assert!(sections.len() >= 8);
    sections.iter().for_each(|section| assert!(play(section) > 0, "{section}"));
}

#[test]
fn each_example_of_the_page_on_triggers_gives_what_it_says() {
    let page = include_str!("../../../../../docs/triggers.md");
    assert!(page.split("\n## ").map(play).sum::<usize>() >= 3);
}
