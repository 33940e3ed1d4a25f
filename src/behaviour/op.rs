//! The operations that every behaviour comes down to, each as the CPU and as the GPU does it.
//!
//! All work on 32-bit words. A truth is all ones or all zeros. A real is a float that has been [`tidy`]:
//! never NaN, infinite, subnormal or -0, which are what GPUs disagree on.

pub const TRUE: u32 = u32::MAX;
const SIGN: u32 = 1 << 31;
/// 2^-120 and 2^120, as in `shaders/behaviour/real.wgsl`.
const SMALLEST: u32 = 7 << 23;
const LARGEST: u32 = 247 << 23;

/// The real that is nearest to `value`.
#[inline(always)]
pub fn tidy(value: f32) -> u32 {
    let size = value.to_bits() & !SIGN;
    if size < SMALLEST { 0 } else { value.to_bits() & SIGN | size.min(LARGEST) }
}

#[inline(always)]
fn real(word: u32) -> f32 {
    f32::from_bits(word)
}

#[inline(always)]
fn truth(holds: bool) -> u32 {
    u32::from(holds).wrapping_neg()
}

/// `as` would do the same, but keeps a loop from being vectorised.
#[inline(always)]
#[expect(unsafe_code, clippy::manual_clamp, reason = "`clamp` would let NaN through")]
fn truncate(value: f32) -> u32 {
    const MOST: f32 = 2_147_483_520.0;
    // SAFETY: `max` and `min` leave a number within the range of `i32`.
    unsafe { value.max(-MOST).min(MOST).to_int_unchecked::<i32>() as u32 }
}

macro_rules! operations {
    (|$a:ident, $b:ident, $c:ident| $($name:ident($arity:literal) = $rust:expr, $wgsl:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($name),+
        }

        impl Op {
            pub fn arity(self) -> usize {
                match self {
                    $(Self::$name => $arity),+
                }
            }

            /// Works on each lane of some `registers`.
            #[inline(always)]
            #[allow(unused_variables, reason = "few take three operands")]
            pub fn apply<const N: usize>(self, registers: &mut [[u32; N]], result: u32, operands: [u32; 3]) {
                let [first, second, third] = operands.map(|it| &registers[it as usize]);
                match self {
                    $(Self::$name => {
                        let mut out = [0; N];
                        for lane in 0..N {
                            let ($a, $b, $c) = (first[lane], second[lane], third[lane]);
                            out[lane] = $rust;
                        }
                        registers[result as usize] = out;
                    })+
                }
            }

            /// It as WGSL, with `A`, `B` and `C` for its operands.
            pub fn wgsl(self) -> &'static str {
                match self {
                    $(Self::$name => $wgsl),+
                }
            }
        }
    };
}

operations! { |a, b, c|
    Add(2) = tidy(real(a) + real(b)), "real_add(A, B)";
    Subtract(2) = tidy(real(a) - real(b)), "real_subtract(A, B)";
    Multiply(2) = tidy(real(a) * real(b)), "real_multiply(A, B)";
    Divide(2) = tidy(real(a) / real(if b == 0 { SMALLEST } else { b })), "real_divide(A, B)";
    Root(1) = real((a as i32).max(0) as u32).sqrt().to_bits(), "real_root(A)";
    Floor(1) = real(a).floor().to_bits(), "real_floor(A)";
    Round(1) = tidy(real(a).round_ties_even()), "real_round(A)";
    Less(2) = truth(real(a) < real(b)), "real_less(A, B)";
    Min(2) = if real(a) < real(b) { a } else { b }, "real_min(A, B)";
    Max(2) = if real(a) < real(b) { b } else { a }, "real_max(A, B)";
    FromInteger(1) = (a as i32 as f32).to_bits(), "real_from_integer(A)";
    ToInteger(1) = truncate(real(a)), "real_to_integer(A)";
    Tidy(1) = tidy(real(a)), "real_from_bits(A)";
    WrappingAdd(2) = a.wrapping_add(b), "A + B";
    WrappingSubtract(2) = a.wrapping_sub(b), "A - B";
    WrappingMultiply(2) = a.wrapping_mul(b), "A * B";
    And(2) = a & b, "A & B";
    Or(2) = a | b, "A | B";
    Xor(2) = a ^ b, "A ^ B";
    ShiftLeft(2) = a << (b & 31), "A << (B & 31u)";
    ShiftRight(2) = a >> (b & 31), "A >> (B & 31u)";
    SignedShiftRight(2) = (a as i32 >> (b & 31)) as u32, "signed_shift(A, B)";
    LeadingZeros(1) = a.leading_zeros(), "countLeadingZeros(A)";
    Equal(2) = truth(a == b), "truth(A == B)";
    UnsignedLess(2) = truth(a < b), "truth(A < B)";
    SignedLess(2) = truth((a as i32) < b as i32), "signed_less(A, B)";
    Select(3) = a & b | !a & c, "select(C, B, A != 0u)";
}

impl Op {
    /// Those whose results depend on how a GPU rounds, in the order of `shaders/sim/arithmetic.wgsl`.
    pub const OF_REALS: [Self; 12] = {
        use Op::*;
        [
            Add,
            Subtract,
            Multiply,
            Divide,
            Root,
            Floor,
            Round,
            Less,
            Min,
            Max,
            FromInteger,
            ToInteger,
        ]
    };

    pub fn on(self, operands: [u32; 3]) -> u32 {
        let mut registers = operands.map(|it| [it]);
        self.apply(&mut registers, 0, [0, 1, 2]);
        registers[0][0]
    }
}
