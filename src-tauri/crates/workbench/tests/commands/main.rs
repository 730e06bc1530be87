//! The window's commands, called by name and in JSON as the window calls them.
#![allow(clippy::unwrap_used)]

mod basics;
mod captions;
mod charts;
mod copies;
mod curves;
mod economies;
mod engines_doc;
mod examples;
mod fight_check;
mod fight_set_up;
mod fights;
mod grid;
mod grid_edits;
mod journey_set_up;
mod journeys;
mod labs;
mod limits;
mod playtests;
mod random_views;
mod reports;
mod review;
mod set_up;
mod sheet;
mod troop_rules;
mod troops;
mod tuning;
mod what_ifs;
mod window;
