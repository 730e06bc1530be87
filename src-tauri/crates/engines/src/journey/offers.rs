//! Reads what players can spend on, and what their heroes start with.

use prumo_formula::{Names, Row};
use prumo_sim::{Growth, Outcome};

use super::game::Game;
use super::player::Piece;
use crate::journey::declaration::role;
use crate::place_in;

pub(super) struct Offer {
    pub row_index: usize,
    pub good: usize,
    pub amount: f64,
    /// The piece that is bought, if the offer is gear.
    pub piece: Option<Piece>,
    /// Goods with their amounts, each once.
    pub costs: Vec<(usize, f64)>,
    pub min_level: f64,
    pub limit: f64,
    pub real_price: f64,
    /// In seconds of play.
    pub duration: f64,
    /// In seconds on the wall clock.
    pub craft_time: f64,
    pub resets: bool,
    pub shop: usize,
}

pub(super) struct Talent {
    pub row_index: usize,
    /// The currency and the price of a point. Without it, only a hero's own points are on it.
    pub cost: Option<(usize, f64)>,
    pub min_level: f64,
    pub max_points: f64,
}

/// A hero as it starts.
pub(super) struct Recruit {
    pub row: Row,
    pub row_index: usize,
    pub gear: Vec<Piece>,
    /// Talents with their points.
    pub points: Vec<(usize, f64)>,
}

impl Game<'_> {
    pub fn read_offers(&mut self) -> Outcome<()> {
        for row_index in self.listed("offers")? {
            let (row, good) = (self.mapped[row_index].row, self.thing_in(row_index)?);
            let is_gear = self.goods[good].slot.is_some();
            let price = self.number(row_index, &role::PRICE, 0.0)?;
            let mut costs = if price > 0.0 { vec![(self.payer(row_index)?, price)] } else { Vec::new() };
            for ingredient in self.rows(row_index, &role::INGREDIENTS)? {
                let ingredient = self.add_row(ingredient)?;
                let named = self.row_in(ingredient, &[&role::MATERIAL, &role::ITEM, &role::CURRENCY])?;
                let good = self.good(named.unwrap_or(self.mapped[ingredient].row))?;
                if self.goods[good].slot.is_some() {
                    return Err(self.mapped[row_index].fault(
                        self.project,
                        &role::INGREDIENTS,
                        "Gear cannot be an ingredient.",
                    ));
                }
                let amount = self.number(ingredient, &role::AMOUNT, 1.0)?;
                match costs.iter_mut().find(|it| it.0 == good) {
                    Some(known) => known.1 += amount,
                    None => costs.push((good, amount)),
                }
            }
            let offer = Offer {
                row_index,
                good,
                costs,
                amount: self.number(row_index, &role::AMOUNT, 1.0)?,
                piece: is_gear.then(|| self.piece(row_index, good)).transpose()?,
                min_level: self.number(row_index, &role::MIN_LEVEL, 0.0)?,
                limit: self.number(row_index, &role::LIMIT, if is_gear { f64::INFINITY } else { 1.0 })?,
                real_price: self.number(row_index, &role::REAL_PRICE, 0.0)?,
                duration: self.number(row_index, &role::PLAY_TIME, 0.0)?,
                craft_time: self.number(row_index, &role::CRAFT_TIME, 0.0)?,
                resets: self.mapped[row_index].truth(self.project, &role::RESETS)?,
                shop: place_in(&mut self.shops, Names::name_of(self.project, row.table)),
            };
            self.offers.push(offer);
        }
        for row_index in self.listed("talents")? {
            let price = self.mapped[row_index].number(self.project, &role::PRICE, 0.001)?.unwrap_or(1.0);
            let talent = Talent {
                row_index,
                cost: Some((self.payer(row_index)?, price)),
                min_level: self.number(row_index, &role::MIN_LEVEL, 0.0)?,
                max_points: self.number(row_index, &role::MAX_POINTS, f64::INFINITY)?,
            };
            self.talents.push(talent);
        }
        Ok(())
    }

    /// The good that a row names, or else that it is.
    fn thing_in(&mut self, row_index: usize) -> Outcome<usize> {
        let is_itself = self.has(row_index, &role::SLOT) && !self.has(row_index, &role::ITEM);
        let named = if is_itself { None } else { self.row_in(row_index, &[&role::ITEM, &role::MATERIAL])? };
        self.good(named.unwrap_or(self.mapped[row_index].row))
    }

    fn payer(&mut self, row_index: usize) -> Outcome<usize> {
        match self.row_in(row_index, &[&role::CURRENCY])? {
            Some(row) => self.good(row),
            None if self.currencies > 0 => Ok(0),
            None => {
                let cause = format!(
                    "To pay for {}, this must name a table with a row.",
                    self.mapped[row_index].path(self.project)
                );
                Err(self.setup.fault_in("currencies", cause))
            }
        }
    }

    fn piece(&mut self, row_index: usize, item: usize) -> Outcome<Piece> {
        let rarity = self.mapped[row_index].role(self.project, &role::RARITY)?;
        Ok(Piece {
            quality: self.number(row_index, &role::QUALITY, 1.0)?,
            upgrade: self.number(row_index, &role::UPGRADE, 0.0)?,
            rarity: rarity.map_or(0, |rarity| place_in(&mut self.rarities, rarity) + 1),
            ..Piece::of(item)
        })
    }

    pub fn read_heroes(&mut self) -> Outcome<()> {
        let Some(value) = self.setup.value("allies")? else { return Ok(()) };
        let units = crate::combat::units_in(&self.setup, &value, None)
            .map_err(|error| self.setup.in_setting(error, "allies"))?;
        for row in units.into_iter().map(|unit| unit.row) {
            let mut recruit =
                Recruit { row, row_index: self.add_row(row)?, gear: Vec::new(), points: Vec::new() };
            if self.setup.text("start_with") == "nothing" {
                self.recruits.push(recruit);
                continue;
            }
            let [_, gear, points] = self.setup.mapping_inputs(row, &Growth::default())?;
            let place = self.mapped[recruit.row_index].path(self.project);
            let rows = |value| self.setup.rows_in(value, None).map_err(|error| error.within(&place));
            let (gear, points) = (rows(&gear)?, rows(&points)?);
            for piece in gear {
                let row_index = self.add_row(piece)?;
                let item = self.thing_in(row_index)?;
                if self.goods[item].slot.is_none() {
                    let item = &self.mapped[self.goods[item].row_index];
                    return Err(item.fault(
                        self.project,
                        &role::SLOT,
                        format!("{place} wears it, so it needs a slot."),
                    ));
                }
                recruit.gear.push(self.piece(row_index, item)?);
            }
            for spent in points {
                let spent = self.add_row(spent)?;
                recruit.points.push((self.talent_in(spent)?, self.number(spent, &role::POINTS, 0.0)?));
            }
            self.recruits.push(recruit);
        }
        Ok(())
    }

    fn talent_in(&mut self, spent: usize) -> Outcome<usize> {
        let on = self.mapped[spent].role(self.project, &role::ON)?;
        let key = on.as_ref().map(|on| on.words(self.project)).unwrap_or_default();
        match (self.find(self.talents.iter().map(|it| it.row_index), &key), on) {
            (Some(known), _) => Ok(known),
            (None, Some(prumo_formula::Value::Row(row))) => {
                let row_index = self.add_row(row)?;
                self.talents.push(Talent { row_index, cost: None, min_level: 0.0, max_points: 0.0 });
                Ok(self.talents.len() - 1)
            }
            _ => {
                let cause =
                    format!("Expected a row, or the key of one that {} lists.", self.setup.place("talents"));
                Err(self.mapped[spent].fault(self.project, &role::ON, cause))
            }
        }
    }
}
