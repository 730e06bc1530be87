//! Remembers a kernel's answers by its live numbers and its draws, which in most games take few values.

use super::kernel::{Code, Kernel, REGISTERS, Register, draw};
use crate::draw::Draw;
use crate::{Item, Stage, World};

/// With more inputs, the same ones seldom come again.
const INPUTS: usize = 3;
/// A shorter kernel runs as quickly as its answer is found.
const SHORTEST: usize = 5;
const WIDEST: usize = 8;
const MOST_BITS: u32 = 14;

#[derive(Debug)]
#[repr(u8)]
enum Input {
    Live(u32),
    /// A chance that is neither sure nor impossible.
    Coin(f64, u32),
    Draw(Draw, u32),
}

/// A direct-mapped cache. It grows as it misses, and is given up if at its largest it still mostly does.
#[derive(Debug)]
pub(super) struct Memo<const N: usize> {
    /// It neither reads, draws nor emits: registers stand for those.
    kernel: Kernel<N>,
    inputs: Vec<(Register, Input)>,
    /// Each with the change that it is emitted as, unless it is left missing.
    emitted: Vec<(Register, u32)>,
    /// Each entry is the inputs, the answer, and what is emitted.
    entries: Vec<f64>,
    bits: u32,
    calls: u64,
    misses: u64,
    is_given_up: bool,
}

impl<const N: usize> Memo<N> {
    /// Gives the kernel back if it does not suit. `free` is its first unused register.
    pub fn of(mut kernel: Kernel<N>, free: usize) -> Result<Self, Kernel<N>> {
        let (mut slots, mut draws, mut emits, mut has_branched) = (Vec::new(), 0, 0, false);
        for (_, code) in &kernel.code {
            match code {
                Code::Live(slot) if !slots.contains(slot) => slots.push(*slot),
                // A draw that is made on only some ways cannot be made beforehand.
                Code::Draw(..) if !has_branched => draws += 1,
                Code::Emit(..) => emits += 1,
                Code::Jump(_) | Code::JumpIf(..) | Code::JumpUnless(..) => has_branched = true,
                Code::Draw(..) | Code::Chance(..) | Code::Roll(..) | Code::Uniform(..) | Code::Items(_) => {
                    return Err(kernel);
                }
                _ => {}
            }
        }
        let count = slots.len() + draws;
        if N > WIDEST
            || kernel.code.len() < SHORTEST
            || !(1..=INPUTS).contains(&count)
            || free + count + emits > REGISTERS
        {
            return Err(kernel);
        }
        let (mut inputs, mut emitted) = (Vec::<(Register, Input)>::new(), Vec::new());
        for (target, code) in &mut kernel.code {
            let next = (free + inputs.len() + emitted.len()) as Register;
            *code = match std::mem::replace(code, Code::Fail) {
                Code::Live(slot) => {
                    let known = inputs
                        .iter()
                        .find(|it| matches!(it.1, Input::Live(own) if own == slot))
                        .map(|it| it.0);
                    inputs.extend(known.is_none().then_some((next, Input::Live(slot))));
                    Code::Number(known.unwrap_or(next))
                }
                Code::Draw(draw, stream) => {
                    let input = match draw {
                        Draw::Chance(chance) if draw.sure().is_none() => Input::Coin(chance, stream),
                        _ => Input::Draw(draw, stream),
                    };
                    inputs.push((next, input));
                    Code::Copy(next)
                }
                Code::Emit(value, change) => {
                    emitted.push((next, change));
                    *target = next;
                    Code::Copy(value)
                }
                other => other,
            };
        }
        let mut memo = Self {
            kernel,
            inputs,
            emitted,
            entries: Vec::new(),
            bits: 0,
            calls: 0,
            misses: 0,
            is_given_up: false,
        };
        memo.resize(1);
        Ok(memo)
    }

    #[inline(always)]
    fn width(&self) -> usize {
        INPUTS + N + self.emitted.len()
    }

    /// An empty entry is all −∞, which is no input.
    fn resize(&mut self, bits: u32) {
        (self.bits, self.calls, self.misses) = (bits, 0, 0);
        self.entries = vec![f64::NEG_INFINITY; self.width() << bits];
    }

    #[inline(always)]
    fn place(&self, key: [f64; INPUTS]) -> usize {
        // Whole numbers differ only in their high bits, which the rotations keep apart.
        let mixed = key[0].to_bits().rotate_left(24) ^ key[1].to_bits().rotate_left(44) ^ key[2].to_bits();
        ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.bits)) as usize
            * self.width()
    }

    #[inline(always)]
    pub fn run(&mut self, world: &dyn World, stage: &mut impl Stage) -> Option<&[f64; N]> {
        let mut key = [0.0; INPUTS];
        for (number, (_, input)) in key.iter_mut().zip(&self.inputs) {
            *number = match input {
                Input::Live(slot) => stage.live(*slot),
                Input::Coin(chance, stream) => f64::from(stage.random(*stream) < *chance),
                Input::Draw(it, stream) => draw(it, *stream, stage),
            };
        }
        let mut place = self.place(key);
        self.calls += 1;
        let known = self.entries.get(place..)?.first_chunk::<INPUTS>()?;
        let differs = |at: usize| known[at].to_bits() ^ key[at].to_bits();
        if differs(0) | differs(1) | differs(2) != 0 {
            place = self.work_out(key, world, stage)?;
        }
        let (answer, values) = self.entries.get(place + INPUTS..)?.split_first_chunk()?;
        for ((_, change), value) in self.emitted.iter().zip(values) {
            if Item::from(*value) != Item::MISSING {
                stage.emit(*change, *value);
            }
        }
        Some(answer)
    }

    /// Gives the place of the new entry.
    #[inline(never)]
    fn work_out(&mut self, key: [f64; INPUTS], world: &dyn World, stage: &mut impl Stage) -> Option<usize> {
        self.misses += 1;
        if self.misses > 2 << self.bits && !self.is_given_up {
            match (self.bits < MOST_BITS, self.misses * 2 > self.calls) {
                (true, _) if self.misses * 50 > self.calls => self.resize(self.bits + 1),
                (false, true) => {
                    self.is_given_up = true;
                    self.resize(1);
                }
                _ => (self.calls, self.misses) = (0, 0),
            }
        }
        let registers = &mut self.kernel.registers;
        self.inputs
            .iter()
            .zip(key)
            .for_each(|((register, _), number)| registers[usize::from(*register)] = number);
        self.emitted
            .iter()
            .for_each(|(register, _)| registers[usize::from(*register)] = Item::MISSING.into());
        let answer = *self.kernel.run(world, stage)?;
        let emitted = self.emitted.iter().map(|(register, _)| self.kernel.registers[usize::from(*register)]);
        let place = self.place(key);
        self.entries[place..]
            .iter_mut()
            .zip(key.into_iter().chain(answer).chain(emitted))
            .for_each(|(it, new)| *it = new);
        Some(place)
    }
}
