//! Remembers a kernel's answers by its live numbers and its draws, which in most games take few values.

use super::kernel::{Code, Kernel, NoStage, REGISTERS, Register, Test};
use super::{Answer, Changes};
use crate::draw::Draw;
use crate::{Stage, World};

/// With more inputs, the same ones seldom come again.
const INPUTS: usize = 3;
/// A shorter kernel runs as quickly as its answer is found.
const SHORTEST: usize = 3;
const WIDEST: usize = 8;
const MOST_BITS: u32 = 14;

#[derive(Debug)]
#[repr(u8)]
enum Input {
    Live(u32),
    Test(Test),
    Coin(f64, u32),
    Draw(Draw, u32),
}

/// The bits of the inputs, from the last to the first.
type Key = [u64; INPUTS];

#[derive(Clone, Debug)]
struct Entry<const N: usize> {
    key: Key,
    answer: Answer<N>,
}

/// A direct-mapped cache. It grows as it misses, and is given up if at its largest it still mostly does.
#[derive(Debug)]
pub(super) struct Memo<const N: usize> {
    /// It neither reads nor draws: the registers from `first` on stand for those.
    kernel: Box<Kernel<N>>,
    first: usize,
    inputs: Vec<Input>,
    entries: Vec<Entry<N>>,
    /// 64 less the bits of a place among the entries.
    shift: u32,
    calls: u64,
    misses: u64,
    is_given_up: bool,
}

impl Input {
    fn of(code: &Code) -> Option<Self> {
        Some(match code {
            Code::Live(slot) => Self::Live(*slot),
            Code::Test(test) => Self::Test(*test),
            Code::Draw(Draw::Chance(chance), stream) => Self::Coin(*chance, *stream),
            Code::Draw(draw, stream) => Self::Draw(draw.clone(), *stream),
            _ => return None,
        })
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Live(a), Self::Live(b)) => a == b,
            (Self::Test(a), Self::Test(b)) => a == b,
            _ => false,
        }
    }
}

impl<const N: usize> Memo<N> {
    /// Gives the kernel back if it does not suit. `free` is its first unused register.
    pub fn of(mut kernel: Box<Kernel<N>>, free: usize) -> Result<Self, Box<Kernel<N>>> {
        let (mut inputs, mut places, mut has_branched) = (Vec::<Input>::new(), Vec::new(), false);
        for (at, (_, code)) in kernel.code.iter().enumerate() {
            has_branched |= matches!(code, Code::Jump(_) | Code::JumpIf(..) | Code::JumpUnless(..));
            match Input::of(code) {
                // A draw that is made on only some ways cannot be made beforehand.
                Some(Input::Coin(..) | Input::Draw(..)) if has_branched => return Err(kernel),
                Some(input) => {
                    let known = inputs.iter().position(|it| it.is_same(&input));
                    places.push((at, known.unwrap_or(inputs.len())));
                    inputs.extend(known.is_none().then_some(input));
                }
                None if code.needs_stage() => return Err(kernel),
                None => {}
            }
        }
        if N > WIDEST
            || kernel.code.len() < SHORTEST
            || !(1..=INPUTS).contains(&inputs.len())
            || free + inputs.len() > REGISTERS
        {
            return Err(kernel);
        }
        places.into_iter().for_each(|(at, input)| kernel.code[at].1 = Code::Number((free + input) as Register));
        let mut memo =
            Self { kernel, first: free, inputs, entries: Vec::new(), shift: 0, calls: 0, misses: 0, is_given_up: false };
        memo.resize(1);
        Ok(memo)
    }

    /// The key of an empty entry is all −∞, which is no input.
    fn resize(&mut self, bits: u32) {
        (self.shift, self.calls, self.misses) = (64 - bits, 0, 0);
        let empty = Entry { key: [f64::NEG_INFINITY.to_bits(); INPUTS], answer: Answer::new([0.0; N], Changes::new()) };
        self.entries = vec![empty; 1 << bits];
    }

    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        // Whole numbers differ only in their high bits, which the rotations keep apart.
        let mixed = key[2].rotate_left(24) ^ key[1].rotate_left(44) ^ key[0];
        ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn answer(&mut self, world: &&dyn World, stage: &mut impl Stage) -> Option<&Answer<N>> {
        let mut key = Key::default();
        for input in &self.inputs {
            let number = match input {
                Input::Live(slot) => stage.live(*slot),
                Input::Test(test) => test.holds(stage).map_or(f64::NAN, f64::from),
                Input::Coin(chance, stream) => f64::from(stage.random(*stream) < *chance),
                Input::Draw(draw, stream) => draw.pick(stage.random(*stream)),
            };
            key = [number.to_bits(), key[0], key[1]];
        }
        let mut place = self.place(key);
        self.calls += 1;
        let known = &self.entries.get(place)?.key;
        if known[0] != key[0] || known[1] != key[1] || known[2] != key[2] {
            place = self.work_out(key[0], key[1], key[2], *world)?;
        }
        Some(&self.entries.get(place)?.answer)
    }

    /// Gives the place of the new entry. The key comes in parts, so that it can stay in registers.
    #[cold]
    #[inline(never)]
    fn work_out(&mut self, a: u64, b: u64, c: u64, world: &dyn World) -> Option<usize> {
        let (key, bits) = ([a, b, c], 64 - self.shift);
        self.misses += 1;
        if self.misses > 2 << bits && !self.is_given_up {
            match (bits < MOST_BITS, self.misses * 2 > self.calls) {
                (true, _) if self.misses * 50 > self.calls => self.resize(bits + 1),
                (false, true) => {
                    self.is_given_up = true;
                    self.resize(1);
                }
                _ => (self.calls, self.misses) = (0, 0),
            }
        }
        let registers = self.kernel.registers[self.first..][..self.inputs.len()].iter_mut().rev();
        registers.zip(key).for_each(|(register, bits)| *register = f64::from_bits(bits));
        self.kernel.run(world, &mut NoStage)?;
        let place = self.place(key);
        let entry = &mut self.entries[place];
        *entry = Entry { key, answer: self.kernel.gathered(std::mem::take(&mut entry.answer.changes)) };
        Some(place)
    }
}
