//! Reads what players can spend on, and what their heroes start with.

use crate::journey::declaration::role;
use prumo_formula::{Names, Row};

use super::game::{Game, place_in};
use super::player::Piece;
use prumo_sim::{Growth, Outcome};

pub(super) struct Offer {
    pub part: usize,
    pub good: usize,
    pub amount: f64,
    /// Of gear.
    pub piece: Option<Piece>,
    /// Goods with their amounts, each once.
    pub costs: Vec<(usize, f64)>,
    pub min_level: f64,
    pub limit: f64,
    pub duration: f64,
    pub resets: bool,
    pub shop: usize,
}

pub(super) struct Talent {
    pub part: usize,
    /// The currency and the price of a point. Without it, only a hero's own points are on it.
    pub cost: Option<(usize, f64)>,
    pub min_level: f64,
    pub max_points: f64,
}

/// A hero as it starts.
pub(super) struct Recruit {
    pub row: Row,
    pub part: usize,
    pub gear: Vec<Piece>,
    /// Talents with their points.
    pub points: Vec<(usize, f64)>,
}

impl Game<'_> {
    pub fn read_offers(&mut self) -> Outcome<()> {
        for part in self.listed("offers")? {
            let (row, good) = (self.parts[part].row, self.thing_in(part)?);
            let is_gear = self.goods[good].slot.is_some();
            let price = self.number(part, &role::PRICE, 0.0)?;
            let mut costs = if price > 0.0 { vec![(self.payer(part)?, price)] } else { Vec::new() };
            for ingredient in self.rows(part, &role::INGREDIENTS)? {
                let ingredient = self.part(ingredient)?;
                let named = self.row_in(ingredient, &[&role::MATERIAL, &role::ITEM, &role::CURRENCY])?;
                let good = self.good(named.unwrap_or(self.parts[ingredient].row))?;
                if self.goods[good].slot.is_some() {
                    return Err(self.parts[part].fault(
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
                part,
                good,
                costs,
                amount: self.number(part, &role::AMOUNT, 1.0)?,
                piece: is_gear.then(|| self.piece(part, good)).transpose()?,
                min_level: self.number(part, &role::MIN_LEVEL, 0.0)?,
                limit: self.number(part, &role::LIMIT, if is_gear { f64::INFINITY } else { 1.0 })?,
                duration: self.number(part, &role::DURATION, 0.0)?,
                resets: self.parts[part].truth(self.project, &role::RESETS)?,
                shop: place_in(&mut self.shops, Names::name_of(self.project, row.table)),
            };
            self.offers.push(offer);
        }
        for part in self.listed("talents")? {
            let price = self.parts[part].number(self.project, &role::PRICE, 0.001)?.unwrap_or(1.0);
            let talent = Talent {
                part,
                cost: Some((self.payer(part)?, price)),
                min_level: self.number(part, &role::MIN_LEVEL, 0.0)?,
                max_points: self.number(part, &role::MAX_POINTS, f64::INFINITY)?,
            };
            self.talents.push(talent);
        }
        Ok(())
    }

    /// The good that a row names, or else that it is.
    fn thing_in(&mut self, part: usize) -> Outcome<usize> {
        let is_itself = self.has(part, &role::SLOT) && !self.has(part, &role::ITEM);
        let named = if is_itself { None } else { self.row_in(part, &[&role::ITEM, &role::MATERIAL])? };
        self.good(named.unwrap_or(self.parts[part].row))
    }

    fn payer(&mut self, part: usize) -> Outcome<usize> {
        match self.row_in(part, &[&role::CURRENCY])? {
            Some(row) => self.good(row),
            None if self.currencies > 0 => Ok(0),
            None => {
                let cause = format!(
                    "To pay for {}, this must name a table with a row.",
                    self.parts[part].path(self.project)
                );
                Err(self.setup.fault_in("currencies", cause))
            }
        }
    }

    fn piece(&mut self, part: usize, item: usize) -> Outcome<Piece> {
        let rarity = self.parts[part].role(self.project, &role::RARITY)?;
        Ok(Piece {
            quality: self.number(part, &role::QUALITY, 1.0)?,
            upgrade: self.number(part, &role::UPGRADE, 0.0)?,
            rarity: rarity.map_or(0, |rarity| place_in(&mut self.rarities, rarity) + 1),
            ..Piece::of(item)
        })
    }

    pub fn read_heroes(&mut self) -> Outcome<()> {
        let Some(value) = self.setup.value("allies")? else { return Ok(()) };
        let units = crate::combat::units_in(&self.setup, &value, None)
            .map_err(|error| self.setup.in_setting(error, "allies"))?;
        for row in units.into_iter().map(|unit| unit.row) {
            let mut recruit = Recruit { row, part: self.part(row)?, gear: Vec::new(), points: Vec::new() };
            if self.setup.text("start_with") == "nothing" {
                self.recruits.push(recruit);
                continue;
            }
            let [_, gear, points] = self.setup.mapping_inputs(row, &Growth::default())?;
            let place = self.parts[recruit.part].path(self.project);
            let rows = |value| self.setup.rows_in(value, None).map_err(|error| error.within(&place));
            let (gear, points) = (rows(&gear)?, rows(&points)?);
            for piece in gear {
                let part = self.part(piece)?;
                let item = self.thing_in(part)?;
                if self.goods[item].slot.is_none() {
                    let item = &self.parts[self.goods[item].part];
                    return Err(item.fault(
                        self.project,
                        &role::SLOT,
                        format!("{place} wears it, so it needs a slot."),
                    ));
                }
                recruit.gear.push(self.piece(part, item)?);
            }
            for spent in points {
                let spent = self.part(spent)?;
                recruit.points.push((self.talent_in(spent)?, self.number(spent, &role::POINTS, 0.0)?));
            }
            self.recruits.push(recruit);
        }
        Ok(())
    }

    fn talent_in(&mut self, spent: usize) -> Outcome<usize> {
        let on = self.parts[spent].role(self.project, &role::ON)?;
        let key = on.as_ref().map(|on| on.words(self.project)).unwrap_or_default();
        match (self.find(self.talents.iter().map(|it| it.part), &key), on) {
            (Some(known), _) => Ok(known),
            (None, Some(prumo_formula::Value::Row(row))) => {
                let part = self.part(row)?;
                self.talents.push(Talent { part, cost: None, min_level: 0.0, max_points: 0.0 });
                Ok(self.talents.len() - 1)
            }
            _ => {
                let cause =
                    format!("Expected a row, or the key of one that {} lists.", self.setup.place("talents"));
                Err(self.parts[spent].fault(self.project, &role::ON, cause))
            }
        }
    }
}
