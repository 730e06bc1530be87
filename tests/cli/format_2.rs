//! Every later version must open this file whole. It is never made again: a new format gets a fixture of its own.

use serde_json::json;

use crate::project::Project;

const FILE: &[u8] = include_bytes!("../fixtures/format-2.prumo");
const OUTCOME: &str = "[duel.seconds, duel.damage_taken, duel.worst_blow]";

/// The ogre has a ward of 20, and bursts for half its HP as it dies. The knight strikes first.
#[test]
fn a_project_of_format_2_has_its_fight_its_merge_and_its_snapshot() {
    let project = Project::empty();
    project.write("game.prumo", FILE);
    // 4 blows of 20 for 60 HP. It takes 3 of 5, and the burst.
    assert_eq!(project.value(OUTCOME), json!([4, 45, 30]));
    assert!(project.read("game.prumo") == FILE);

    project.ok(&["redo"]);
    assert_eq!(project.value(OUTCOME), json!([4, 57, 30]), "the ogre's power is 9");
    (0..2).for_each(|_| drop(project.ok(&["undo"])));
    assert_eq!(project.value(OUTCOME), json!([3, 30, 20]), "before the merge it had 40 HP");
    project.ok(&["snapshot", "restore", "Build 1"]);
    assert_eq!(project.value(OUTCOME), json!([6, 45, 20]), "the knight's power was 10");
}
