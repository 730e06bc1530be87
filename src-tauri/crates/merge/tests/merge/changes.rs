use prumo_merge::changes;
use prumo_model::Project;

use crate::{after, game};

fn listed(old: &Project, new: &Project) -> Vec<String> {
    let changes = changes(old, new).into_iter();
    changes.map(|it| format!("{:?} {}: {} > {}", it.kind, it.place.label, it.old.text, it.new.text)).collect()
}

fn of(actions: &str) -> Vec<String> {
    let old = game();
    listed(&old, &after(&old, actions))
}

#[test]
fn each_kind_of_change_has_its_place_and_values() {
    assert_eq!(
        of("scale=3; mobs.wolf.hp=; +row mobs.elk; -mobs.bear; ^mobs.rat; xp.growth=1.2; xp(2)=7"),
        [
            "Changed scale: 2 > 3",
            "Moved mobs.rat: 3 > 1",
            "Changed mobs.wolf.hp: 40 > ",
            "Added mobs.elk:  > elk",
            "Removed mobs.bear: bear > ",
            "Changed xp.growth: 1.15 > 1.2",
            "Changed xp(2):  > 7",
        ]
    );
}

#[test]
fn what_follows_from_a_rename_is_left_out() {
    assert_eq!(of("mobs.rat.name=mouse"), ["Renamed mobs.mouse: rat > mouse"]);
    assert_eq!(of("scale.name=two words"), ["Renamed `two words`: scale > two words"]);
    assert_eq!(of("mobs.hp.name=life"), ["Renamed mobs.life: hp > life"]);
    assert_eq!(of("~mobs.kind pest vermin"), ["Changed mobs.kind.labels: beast, pest > beast, vermin"]);
}

#[test]
fn unrelated_projects_are_matched_by_name() {
    assert_eq!(listed(&game(), &after(&game(), "mobs.wolf.gold=4")), ["Changed mobs.wolf.gold: 3 > 4"]);
}
