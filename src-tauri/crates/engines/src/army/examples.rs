use crate::examples::Example;

pub(super) static EXAMPLES: &[Example] = &[
    Example {
        place: "siege.kills",
        formula: "striker.count * striker.power / target.toughness",
        given: &[],
        reading: "siege.defenders_lost",
        result: "5",
        working: "100 spears of power 0.1 kill 5 shields of toughness 2 in a round.",
    },
    Example {
        place: "siege.aim",
        formula: "-target.toughness",
        given: &[],
        reading: "siege.defenders_left_in(blues.slings)",
        result: "50",
        working: "The spears pass over the tougher shields in front, and kill 10 of the 60 slings.",
    },
    Example {
        place: "siege.count_left",
        formula: "ceil(stack.count)",
        given: &["reds.spears.count=105"],
        reading: "siege.defenders_left_in(blues.shields)",
        result: "30",
        working: "40 shields lose 10.5, and the 29.5 that are left count as 30.",
    },
];
