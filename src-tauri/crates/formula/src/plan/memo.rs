//! Remembers a kernel's answers by what it reads and draws, which in most games take few values.

use super::Answer;
use super::kernel::{Code, Kernel, REGISTERS, Register, Test};
use super::tree::Draws;
use crate::{Item, Stage, Unpacked, World};

/// With more, the same ones seldom come again. All the draws count as one.
const INPUTS: usize = 3;
/// A shorter kernel runs as quickly as its answer is found.
const SHORTEST: usize = 3;
const WIDEST: usize = 8;
const MOST_BITS: u32 = 14;

#[derive(Debug, PartialEq)]
#[repr(u8)]
enum Input {
    Live(u32),
    Test(Test),
    Item(u32),
}

/// The bits of the inputs, from the last to the first, and then how the draws fell.
type Key = [u64; INPUTS + 1];
const NO_KEY: Key = [u64::MAX; INPUTS + 1];

/// A direct-mapped cache. It grows as it misses, and is given up if at its largest it still mostly does.
#[derive(Debug)]
pub(super) struct Memo<const N: usize> {
    /// Registers stand for its numbers and its draws.
    kernel: Box<Kernel<N>>,
    /// That of the first input. The others follow, and then the draws.
    first: usize,
    inputs: Vec<Input>,
    draws: (Draws, usize),
    /// One for each of the plan's answers.
    keys: Vec<Key>,
    /// The key that was last not found.
    missed: Key,
    calls: u64,
    misses: u64,
    is_given_up: bool,
}

impl<const N: usize> Memo<N> {
    /// Gives the kernel back if it does not suit. `first` is its first unused register.
    pub fn of(mut kernel: Box<Kernel<N>>, first: usize) -> Result<Self, Box<Kernel<N>>> {
        let (mut inputs, mut reads, mut draws, mut drawn) =
            (Vec::new(), Vec::new(), Draws::default(), Vec::new());
        let mut has_branched = false;
        for (at, (_, code)) in kernel.code.iter().enumerate() {
            has_branched |= matches!(code, Code::Jump(_) | Code::JumpIf(..) | Code::JumpUnless(..));
            let input = match code {
                Code::Live(slot) => Input::Live(*slot),
                Code::Test(test) => Input::Test(*test),
                Code::Item(slot) => Input::Item(*slot),
                // A draw that is made on only some ways cannot be made beforehand.
                Code::Draw(draw, stream) if !has_branched && draws.add(draw, *stream, 1 << MOST_BITS) => {
                    drawn.push(at);
                    continue;
                }
                Code::Items(code) if code.is_pure() => continue,
                other if other.needs_stage() => return Err(kernel),
                _ => continue,
            };
            let place = inputs.iter().position(|it| *it == input).unwrap_or(inputs.len());
            inputs.extend((place == inputs.len()).then_some(input));
            reads.push((at, place));
        }
        let is_short = kernel.code.len() < SHORTEST;
        let count = inputs.len() + drawn.len().min(1);
        if N > WIDEST
            || is_short
            || !(1..=INPUTS).contains(&count)
            || first + inputs.len() + drawn.len() > REGISTERS
        {
            return Err(kernel);
        }
        for (at, place) in reads.into_iter().chain(drawn.iter().copied().zip(inputs.len()..)) {
            // An item is read again, since a list may have moved by then.
            if !matches!(kernel.code[at].1, Code::Item(_)) {
                kernel.code[at].1 = Code::Number((first + place) as Register);
            }
        }
        let draws = (draws, drawn.len());
        Ok(Self {
            kernel,
            first,
            inputs,
            draws,
            keys: Vec::new(),
            missed: NO_KEY,
            calls: 0,
            misses: 0,
            is_given_up: false,
        })
    }

    pub fn reads_only(&self, slot: u32) -> bool {
        self.inputs == [Input::Item(slot)] && self.draws.1 == 0
    }

    fn resize(&mut self, size: usize, answers: &mut Vec<Answer<N>>) {
        (self.keys, self.calls, self.misses) = (vec![NO_KEY; size], 0, 0);
        answers.resize(size, self.kernel.blank_answer());
    }

    /// The ways of the draws lie side by side, so they never push one another out.
    #[inline(always)]
    fn place(&self, [a, b, c, way]: Key) -> usize {
        // Whole numbers differ only in their high bits, which the rotations keep apart.
        let mixed = c.rotate_left(24) ^ b.rotate_left(44) ^ a;
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        (hash + way) as usize & self.keys.len().wrapping_sub(1)
    }

    /// Gives the place of the answer, if it is known.
    #[inline(always)]
    pub fn look_up(&mut self, stage: &mut impl Stage) -> Option<usize> {
        let [mut a, mut b, mut c] = [0; INPUTS];
        for input in &self.inputs {
            let number = match input {
                Input::Live(slot) => stage.live(*slot),
                Input::Test(test) => test.holds(stage).map_or(f64::NAN, f64::from),
                Input::Item(slot) => stage.state().map_or(Item::MISSING, |it| it.item(*slot)).into(),
            };
            [a, b, c] = [number.to_bits(), a, b];
        }
        let way = self.draws.0.make(stage) as u64;
        let place = self.place([a, b, c, way]);
        self.calls += 1;
        if self.keys.get(place).is_some_and(|it| (it[0] ^ a) | (it[1] ^ b) | (it[2] ^ c) | (it[3] ^ way) == 0)
        {
            return Some(place);
        }
        std::hint::cold_path();
        self.missed = [a, b, c, way];
        None
    }

    /// After a miss.
    #[inline(never)]
    pub fn work_out(
        &mut self,
        answers: &mut Vec<Answer<N>>,
        world: &dyn World,
        stage: &mut impl Stage,
    ) -> Option<usize> {
        let (key, size) = (self.missed, self.keys.len());
        self.misses += 1;
        if self.misses > 2 * size as u64 && !self.is_given_up {
            match (size < 1 << MOST_BITS, self.misses * 2 > self.calls) {
                (true, _) if self.misses * 200 > self.calls => self.resize((2 * size).max(2), answers),
                (false, true) => {
                    self.is_given_up = true;
                    self.resize(2, answers);
                }
                _ => (self.calls, self.misses) = (0, 0),
            }
        }
        let (inputs, drawn) = self.kernel.registers[self.first..].split_at_mut(self.inputs.len());
        inputs.iter_mut().rev().zip(key).for_each(|(register, bits)| *register = f64::from_bits(bits));
        let outcomes = self.draws.0.outcomes(key[INPUTS] as usize);
        drawn[..self.draws.1].iter_mut().rev().zip(outcomes).for_each(|(register, it)| *register = it as f64);
        // A list or an individual is another thing in the next call.
        let lasts = inputs
            .iter()
            .all(|it| !matches!(Item::from(*it).unpack(), Unpacked::List(_) | Unpacked::Individual(_)));
        let place = self.place(key);
        self.keys[place] = NO_KEY;
        self.kernel.run(&mut answers[place], world, stage)?;
        self.keys[place] = if lasts { key } else { NO_KEY };
        Some(place)
    }
}
