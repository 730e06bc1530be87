use crate::examples::Example;

pub(super) static EXAMPLES: &[Example] = &[
    Example {
        place: "town.visit_reward",
        formula: "gold = 50",
        given: &[],
        reading: "town.earned(money.gold)",
        result: "100",
        working: "A player who is always on begins a session each day, and two days bring 100 gold.",
    },
    Example {
        place: "town.rush",
        formula: "stars = ceil(seconds / 3600)",
        given: &[],
        reading: "town.spent(money.stars)",
        result: "5",
        working: "A wall takes 5 hours to build, and is rushed for 5 of the player's 8 stars.",
    },
    Example {
        place: "town.retention",
        formula: "if(day < 1, 100%, 0%)",
        given: &[],
        reading: "town.still_playing(1)",
        result: "0",
        working: "Nobody comes back after the first day.",
    },
];
