//! The run of the `deck-builder` sample, by hand.

use std::hint::black_box;

use super::Dice;

/// Copies, cost, damage, block, vulnerable and appeal, in the order in which a hand is played.
const CARDS: [[i32; 6]; 8] = [
    [0, 1, 3, 0, 2, 3],
    [1, 2, 8, 0, 2, 0],
    [0, 0, 4, 0, 0, 4],
    [0, 1, 5, 5, 0, 5],
    [0, 2, 15, 0, 0, 2],
    [0, 2, 0, 12, 0, 1],
    [5, 1, 6, 0, 0, 0],
    [4, 1, 0, 5, 0, 0],
];
/// A foe's HP and its first attack.
const FLOORS: [(i32, i32); 8] = [(40, 8), (46, 9), (52, 10), (58, 11), (64, 11), (70, 12), (76, 12), (90, 9)];

fn shuffle(cards: &mut [usize], dice: &mut Dice) {
    (1..cards.len()).rev().for_each(|last| cards.swap(last, dice.below(last + 1)));
}

pub fn is_won(dice: &mut Dice) -> bool {
    let (cards, floors, mut hp) = black_box((&CARDS, FLOORS, 80));
    let mut deck: Vec<usize> = (0..8).flat_map(|it| std::iter::repeat_n(it, cards[it][0] as usize)).collect();
    let (mut pile, mut discards, mut rewards) =
        (Vec::with_capacity(20), Vec::with_capacity(20), [0, 2, 3, 4, 5]);
    for (mut foe_hp, mut attack) in floors {
        let mut vulnerable = 0;
        pile.clear();
        discards.clone_from(&deck);
        loop {
            let mut hand = [0; 5];
            for card in &mut hand {
                if pile.is_empty() {
                    std::mem::swap(&mut pile, &mut discards);
                    shuffle(&mut pile, dice);
                }
                *card = pile.pop().unwrap_or_default();
            }
            hand.sort_unstable();
            let (mut energy, mut block) = (3, 0);
            for [_, cost, damage, guard, exposes, _] in hand.map(|it| cards[it]) {
                if cost <= energy {
                    foe_hp -= if vulnerable > 0 { damage * 3 / 2 } else { damage };
                    (energy, block, vulnerable) = (energy - cost, block + guard, vulnerable + exposes);
                }
            }
            discards.extend(hand);
            if foe_hp <= 0 {
                break;
            }
            hp -= (attack - block).max(0);
            if hp <= 0 {
                return false;
            }
            (attack, vulnerable) = (attack + 1, (vulnerable - 1).max(0));
        }
        hp = (hp + 8).min(80);
        shuffle(&mut rewards, dice);
        deck.extend(rewards[..3].iter().max_by_key(|it| cards[**it][5]));
    }
    true
}
