use crate::examples::Example;

pub(super) static EXAMPLES: &[Example] = &[
    Example {
        place: "skirmish.range",
        formula: "if(unit == units.hero, 9, 1)",
        given: &[],
        reading: "skirmish.seconds",
        result: "5",
        working: "The hero reaches a rat 9 cells away at once, and needs only the 5 turns of its hits.",
    },
    Example {
        place: "skirmish.steps",
        formula: "if(unit == units.hero, 4, 0)",
        given: &[],
        reading: "skirmish.seconds",
        result: "7",
        working: "The hero crosses 8 cells in 2 turns, and then needs 5 for its hits.",
    },
];
