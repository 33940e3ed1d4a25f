// Written by scripts/generate. Do not edit.
use super::runtime::*;

pub const ONE: i32 = 65536i32;
pub const QUARTER_TURN: u32 = 1073741824u32;
pub const LANES: u32 = 64u32;
pub const SHARD_BITS: u32 = 13u32;
pub const CENTROID_SHIFT: u32 = 12u32;
pub const STRIPS: u32 = 256u32;
pub const HITS: u32 = 8u32;
pub const WORLD: i32 = 1048576000i32;
pub const TOP_SPEED: i32 = 4194304i32;
pub const TIME_BITS: u32 = 6u32;
pub const IMMORTAL: i32 = 1073741824i32;
pub const AGE_MASK: u32 = 1048575u32;
pub const TAG_SHIFT: u32 = 20u32;
pub const WAITING: u32 = 268435456u32;
pub const MARKED: u32 = 536870912u32;
pub const BOUNCED: u32 = 1073741824u32;
pub const ALIVE: u32 = 2147483648u32;
pub const FOR_X: u32 = 1u32;
pub const FOR_Y: u32 = 2u32;
pub const FOR_JITTER_X: u32 = 3u32;
pub const FOR_JITTER_Y: u32 = 4u32;
pub const FOR_ANGLE: u32 = 5u32;
pub const FOR_SPEED: u32 = 6u32;
pub const FOR_LIFE: u32 = 7u32;
pub const FOR_TIE: u32 = 8u32;
pub const FOR_SIZE: u32 = 9u32;
pub const FOR_SPIN: u32 = 10u32;
pub const FOR_TAG: u32 = 11u32;
pub const FOR_CLOCKWISE: u32 = 12u32;
pub const FOR_OUTWARD: u32 = 13u32;
pub const FOR_VARIETY: u32 = 14u32;
pub const HAS_COLLIDERS: u32 = 65536u32;
pub const HAS_BOUNCES: u32 = 131072u32;
pub const HAS_TILES: u32 = 262144u32;
pub const HAS_CHILDREN: u32 = 524288u32;
pub const HAS_DEATH_REPORTS: u32 = 1048576u32;
pub const HAS_DELAYS: u32 = 2097152u32;
pub const HAS_WRAPS: u32 = 4194304u32;
pub const HAS_SHIFT: u32 = 8388608u32;
pub const HAS_LATE_FORCES: u32 = 16777216u32;
pub const UNIFORM_FORCES: u32 = 512u32;
pub const LINE: u32 = 0u32;
pub const DISC: u32 = 1u32;
pub const BOX: u32 = 2u32;
pub const RING: u32 = 3u32;
pub const SENSE: u32 = 0u32;
pub const KILL: u32 = 1u32;
pub const BOUNCE: u32 = 2u32;
pub const ONCE: u32 = 3u32;
pub const DIED: u32 = 1u32;
pub const HIT: u32 = 2u32;
pub const SOLID: u32 = 1u32;
pub const ONE_WAY: u32 = 2u32;
pub const BEND_SHIFT: u32 = 6u32;
pub const BISECTIONS: u32 = 12u32;
pub const SKIN: i32 = 8192i32;
pub const NO_BOUNCER: u32 = 4294967295u32;
pub const PARTIAL_HASHES: u32 = 64u32;
pub const GROUP_BITS: u32 = 9u32;
pub const GROUP_SLOTS: u32 = 512u32;
pub const SUM_X: u32 = 0u32;
pub const SUM_Y: u32 = 1u32;
pub const TOUCHED: u32 = 2u32;
pub const INSIDE: u32 = 3u32;
pub const ENTERED: u32 = 4u32;
pub const SUMMARY: u32 = 5u32;
pub const SUMMARY_WORDS: u32 = 8u32;
pub const MARKS: u32 = 13u32;
pub const RECORD_WORDS: u32 = 269u32;
pub const PACK_BITS: u32 = 3u32;
pub const PACK: u32 = 8u32;
pub const NEWBORN: u32 = 2147516416u32;
pub const CONSTANT_OPERANDS: UVec4 = UVec4::new(4294967294u32, 3u32, 2147483649u32, 4294901761u32);
pub const LIFE_STEPS: u32 = 64u32;
pub const UPRIGHT: u32 = 0u32;
pub const TRAVEL: u32 = 1u32;
pub const SPIN: u32 = 2u32;
pub const COLUMN: u32 = 16u32;
pub const EACH_CHANNEL: u32 = 1049601u32;
pub const LEVELS_SHIFT: u32 = 2u32;
pub const HAS_CARRIES: u32 = 1u32;
pub const FRACTION_BITS: u32 = 9u32;
pub const FEATURES: u32 = 4294967295u32;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Polar {
    pub unit: IVec2,
    pub length: i32,
    pub gap_1: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct State {
    pub position: IVec2,
    pub velocity: IVec2,
    pub bend: u32,
    pub status: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Span {
    pub first: u32,
    pub end: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct BroadPhase {
    pub reach_min: IVec2,
    pub reach_max: IVec2,
    pub strip_bits: UVec2,
    pub first_strip: u32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Births {
    pub spawns: Span,
    pub cursor: u32,
    pub count: u32,
    pub refuses: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ParentLink {
    pub children_each: u32,
    pub emitter: u32,
    pub trigger: u32,
    pub inherit: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct EmitterRow {
    pub bounds_min: IVec2,
    pub bounds_max: IVec2,
    pub wrap: IVec2,
    pub shift: IVec2,
    pub push: IVec2,
    pub keep: i32,
    pub bend_keep: i32,
    pub broad_phase: BroadPhase,
    pub forces: Span,
    pub colliders: Span,
    pub births: Births,
    pub parent: ParentLink,
    pub features: u32,
    pub seed: u32,
    pub capacity: u32,
    pub shortest_life: i32,
    pub life_spread: i32,
    pub time_scale: i32,
    pub child_triggers: u32,
    pub first_shard: u32,
    pub gap_19: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SpawnRow {
    pub center: IVec2,
    pub half_size: IVec2,
    pub velocity: IVec2,
    pub jitter: IVec2,
    pub inner_radius: i32,
    pub radius_spread: i32,
    pub area: u32,
    pub seed: u32,
    pub earlier: u32,
    pub status: u32,
    pub angle: u32,
    pub fan: i32,
    pub slowest: i32,
    pub speed_spread: i32,
    pub tag_spread: i32,
    pub gap_14: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Pose {
    pub center: IVec2,
    pub axis: IVec2,
    pub extent: IVec2,
    pub radius: i32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct GridRow {
    pub corner: IVec2,
    pub size: IVec2,
    pub cell_size: IVec2,
    pub first_word: u32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ColliderRow {
    pub reach_min: IVec2,
    pub reach_max: IVec2,
    pub response: u32,
    pub restitution: i32,
    pub was_there: u32,
    pub is_grid: u32,
    pub grid: GridRow,
    pub previous: Pose,
    pub pose: Pose,
    pub velocity: IVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct StripRow {
    pub started: UVec2,
    pub unfinished: UVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Population {
    pub gained: i32,
    pub refused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct HitRow {
    pub position: IVec2,
    pub velocity: IVec2,
    pub id: u32,
    pub status: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Sums {
    pub x: UVec2,
    pub y: UVec2,
    pub touched: u32,
    pub inside: u32,
    pub entered: u32,
    pub gap_4: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Tally {
    pub sums: Sums,
    pub hits: [HitRow; 8],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct PhaseWindow {
    pub tag: u32,
    pub after: i32,
    pub until: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Body {
    pub position: IVec2,
    pub velocity: IVec2,
    pub bend: IVec2,
    pub status: u32,
    pub id: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct AimForce {
    pub window: PhaseWindow,
    pub gap_0: [u32; 1],
    pub goal: IVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TurnForce {
    pub window: PhaseWindow,
    pub half_tangent: i32,
    pub sine: i32,
    pub flip: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ThrustForce {
    pub window: PhaseWindow,
    pub gain: i32,
    pub slowest: i32,
    pub fastest: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct WaveForce {
    pub frequency: IVec2,
    pub push: IVec2,
    pub phase: u32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct RadialForce {
    pub center: IVec2,
    pub outward: i32,
    pub clockwise: i32,
    pub radius: i32,
    pub fade: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct DeflectorForce {
    pub center: IVec2,
    pub velocity: IVec2,
    pub follow: i32,
    pub core: i32,
    pub reach: i32,
    pub gap_4: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Spread {
    pub least: i32,
    pub width: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SpiralForce {
    pub center: IVec2,
    pub outward: Spread,
    pub clockwise: Spread,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct OrbitForce {
    pub center: IVec2,
    pub half_turn: Spread,
    pub last_radius: Spread,
    pub changes_radius: i32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meeting {
    pub touched: bool,
    pub was_inside: bool,
    pub inside: bool,
    pub first_touch: IVec2,
    pub rest: IVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Path {
    pub id: u32,
    pub start: IVec2,
    pub is_newborn: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Records {
    pub first_word: u32,
    pub shards: u32,
    pub first_group: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Job {
    pub emitter: u32,
    pub first_id: u32,
    pub first_slot: u32,
    pub slots: u32,
    pub first_group: u32,
    pub first_instance: u32,
    pub first_parent: u32,
    pub records: Records,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Gather {
    pub records: Records,
    pub tally: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Batch {
    pub jobs: Span,
    pub gap_0: [u32; 2],
    pub first: u32,
    pub gap_1: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Pack {
    pub position_and_velocity: [IVec4; 8],
    pub bend_and_status: [UVec2; 8],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Results {
    pub arithmetic: UVec4,
    pub bits: UVec4,
    pub counts: UVec4,
    pub signs: UVec4,
    pub fixed: UVec4,
    pub vectors: UVec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Palette {
    pub first: u32,
    pub tags: u32,
    pub shift: IVec2,
    pub cycles: u32,
    pub phase: u32,
    pub size_spread: f32,
    pub facing: u32,
    pub spin: f32,
    pub stretch: f32,
    pub covers: f32,
    pub varies: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Grid {
    pub origin: IVec2,
    pub extent: UVec2,
    pub cells: UVec2,
    pub pixels: UVec2,
    pub density: i32,
    pub rewind: i32,
    pub footprint: u32,
    pub stride: u32,
    pub base: u32,
    pub cell_stride: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SplatColor {
    pub whole: u32,
    pub fraction: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct View {
    pub scale: Vec2,
    pub offset: Vec2,
    pub pixel: f32,
    pub gain: f32,
    pub snap: f32,
    pub padding: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct CameraUniform {
    pub on_screen: Vec4,
    pub in_field: Vec4,
    pub params: Vec4,
    pub bloom: f32,
    pub gap_3: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Quad {
    pub center: Vec2,
    pub extent: Vec2,
    pub axis: Vec2,
    pub gap_2: [u32; 2],
    pub color: Vec4,
    pub detail: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Picture {
    pub corners: Vec4,
    pub center: Vec2,
    pub extent: Vec2,
    pub is_rotated: u32,
    pub width: f32,
    pub gap_4: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Swatch {
    pub color: Vec4,
    pub form: Vec2,
    pub gap_1: [u32; 2],
    pub picture: Picture,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct QuadsUniform {
    pub job_count: u32,
    pub rewind: i32,
    pub gap_1: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Variation {
    pub color: Vec4,
    pub form: Vec2,
    pub gap_1: [u32; 2],
}

#[inline(always)]
pub fn wrapping_add(a: u32, b: u32) -> u32 {
    return a.wrapping_add(b.spread());
}

#[inline(always)]
pub fn wrapping_sub(a: u32, b: u32) -> u32 {
    return a.wrapping_sub(b.spread());
}

#[inline(always)]
pub fn wrapping_mul(a: u32, b: u32) -> u32 {
    return a.wrapping_mul(b.spread());
}

#[inline(always)]
pub fn wrapping_offset(value: IVec2, by: IVec2) -> IVec2 {
    return value.wrapping_add(by.spread());
}

#[inline(always)]
pub fn hold_within(value: IVec2, limit: i32) -> IVec2 {
    return value.max(IVec2::splat((-limit))).min(IVec2::splat(limit));
}

#[inline(always)]
pub fn with_sign(magnitude: u32, sign: i32) -> i32 {
    return select((sign < 0i32), (-(magnitude as i32)), (magnitude as i32));
}

#[inline(always)]
pub fn shrink(value: i32, bits: u32) -> i32 {
    let v_7 = self::with_sign((value.unsigned_abs() >> (bits & 31u32)), value);
    return v_7;
}

#[inline(always)]
pub fn shrink2(value: IVec2, bits: u32) -> IVec2 {
    let v_3 = self::shrink(value.x, bits);
    let v_5 = self::shrink(value.y, bits);
    return IVec2::new(v_3, v_5);
}

#[inline(always)]
pub fn scale(value: i32, factor: i32) -> i32 {
    let a_3 = value.unsigned_abs();
    let b_5 = factor.unsigned_abs();
    let v_16 = self::with_sign((((a_3 >> 16u32) * b_5) + (((a_3 & 65535u32) * b_5) >> 16u32)), (value ^ factor));
    return v_16;
}

#[inline(always)]
pub fn scale2(value: IVec2, factor: i32) -> IVec2 {
    let v_3 = self::scale(value.x, factor);
    let v_5 = self::scale(value.y, factor);
    return IVec2::new(v_3, v_5);
}

#[inline(always)]
pub fn along(unit: IVec2, size: i32) -> IVec2 {
    let v_3 = self::scale(size, unit.x);
    let v_5 = self::scale(size, unit.y);
    return IVec2::new(v_3, v_5);
}

#[inline(always)]
pub fn project(value: IVec2, unit: IVec2) -> i32 {
    let v_4 = self::scale(value.x, unit.x);
    let v_7 = self::scale(value.y, unit.y);
    return (v_4 + v_7);
}

#[inline(always)]
pub fn perpendicular(value: IVec2) -> IVec2 {
    return IVec2::new((-value.y), value.x);
}

#[inline(always)]
pub fn estimate_root(square: u32) -> u32 {
    return round_to_u32(((square.max(1u32) as i32) as f32).sqrt());
}

#[inline(always)]
pub fn estimate_quotient(dividend: u32, divisor: u32) -> u32 {
    return round_to_u32((((dividend as i32) as f32) / ((divisor as i32) as f32)));
}

#[inline(always)]
pub fn root(square: u32) -> u32 {
    let estimate_1 = self::estimate_root(square);
    return (estimate_1 - u32::from(((estimate_1 * estimate_1) > square)));
}

#[inline(always)]
pub fn quotient(dividend: u32, divisor: u32) -> u32 {
    let estimate_2 = self::estimate_quotient(dividend, divisor);
    return (estimate_2 - u32::from(((estimate_2 * divisor) > dividend)));
}

#[inline(always)]
pub fn fraction(part: i32, whole: i32) -> i32 {
    let lead_5 = ((whole as u32).leading_zeros() & 31u32);
    let top_11 = (((part.max(0i32).min(whole) as u32) << lead_5) >> 17u32);
    let v_18 = self::quotient((top_11 << 15u32), (((whole as u32) << lead_5) >> 17u32));
    return ((v_18 << 1u32) as i32);
}

#[inline(always)]
pub fn ease(t: i32) -> i32 {
    let v_5 = self::scale(t, t);
    let v_6 = self::scale((196608i32 - (2i32 * t)), v_5);
    return v_6.min(ONE);
}

#[inline(always)]
pub fn polar(value: IVec2) -> Polar {
    let size_2 = value.unsigned_abs();
    let lead_10 = (((size_2.x | size_2.y) | 1u32).leading_zeros() & 31u32);
    let x_14 = ((size_2.x << lead_10) >> 17u32);
    let y_18 = ((size_2.y << lead_10) >> 17u32);
    let side_22 = self::root(((x_14 * x_14) + (y_18 * y_18)));
    let inverse_26 = self::quotient(1073741824u32, side_22.max(16384u32));
    let v_31 = self::with_sign(((x_14 * inverse_26) >> 14u32), value.x);
    let v_36 = self::with_sign(((y_18 * inverse_26) >> 14u32), value.y);
    let v_41 = self::wrapping_sub(lead_10, 1u32);
    return (Polar { unit: IVec2::new(v_31, v_36), length: (((side_22 << 16u32) >> (v_41 & 31u32)).min(2147483647u32) as i32), ..Default::default() });
}

#[inline(always)]
pub fn sine(turns: u32) -> i32 {
    let in_half_2 = (turns & 2147483647u32);
    let z_7 = (in_half_2.min((2147483648u32 - in_half_2)) >> 15u32);
    let square_10 = ((z_7 * z_7) >> 15u32);
    let slope_21 = (102873u32 - ((square_10 * (41906u32 - ((square_10 * 4569u32) >> 15u32))) >> 15u32));
    let v_28 = self::with_sign(((z_7 * slope_21) >> 15u32).min(65536u32), (turns as i32));
    return v_28;
}

#[inline(always)]
pub fn heading(turns: u32) -> IVec2 {
    let v_2 = self::wrapping_add(turns, QUARTER_TURN);
    let v_3 = self::sine(v_2);
    let v_4 = self::sine(turns);
    return IVec2::new(v_3, v_4);
}

#[inline(always)]
pub fn compiles(feature: u32) -> bool {
    return ((FEATURES & feature) != 0u32);
}

#[inline(always)]
pub fn add_wide(a: UVec2, b: UVec2) -> UVec2 {
    let low_4 = self::wrapping_add(a.x, b.x);
    let v_7 = self::wrapping_add(a.y, b.y);
    let v_11 = self::wrapping_add(v_7, u32::from((low_4 < b.x)));
    return UVec2::new(low_4, v_11);
}

#[inline(always)]
pub fn widened(value: i32) -> UVec2 {
    return IVec2::new(value, (value >> 31u32)).as_uvec2();
}

#[inline(always)]
pub fn add_sums(a: &Sums, b: &Sums) -> Sums {
    let v_4 = self::add_wide((*a).x, (*b).x);
    let v_7 = self::add_wide((*a).y, (*b).y);
    return (Sums { x: v_4, y: v_7, touched: ((*a).touched + (*b).touched), inside: ((*a).inside + (*b).inside), entered: ((*a).entered + (*b).entered), ..Default::default() });
}

#[inline(always)]
pub fn hit_of(state: &State, id: u32) -> HitRow {
    return (HitRow { position: (*state).position, velocity: (*state).velocity, id: id, status: (*state).status, ..Default::default() });
}

#[inline(always)]
pub fn scramble(value: u32) -> u32 {
    let a_5 = self::wrapping_mul((value ^ (value >> 16u32)), 2246822507u32);
    let b_10 = self::wrapping_mul((a_5 ^ (a_5 >> 13u32)), 3266489909u32);
    return (b_10 ^ (b_10 >> 16u32));
}

#[inline(always)]
pub fn random(seed: u32, id: u32, purpose: u32) -> u32 {
    let v_4 = self::wrapping_mul(id, 2654435761u32);
    let v_5 = self::wrapping_add(seed, purpose);
    let v_6 = self::scramble(v_5);
    let v_7 = self::wrapping_add(v_4, v_6);
    let v_8 = self::scramble(v_7);
    return v_8;
}

#[inline(always)]
pub fn random_unit(seed: u32, id: u32, purpose: u32) -> i32 {
    let v_3 = self::random(seed, id, purpose);
    return ((v_3 >> 16u32) as i32);
}

#[inline(always)]
pub fn random_signed(seed: u32, id: u32, purpose: u32) -> i32 {
    let v_3 = self::random_unit(seed, id, purpose);
    return ((2i32 * v_3) - 65535i32);
}

#[inline(always)]
pub fn is_alive(state: &State) -> bool {
    return (((*state).status & ALIVE) != 0u32);
}

#[inline(always)]
pub fn is_waiting(state: &State) -> bool {
    return (((*state).status & WAITING) != 0u32);
}

#[inline(always)]
pub fn tag_of(status: u32) -> u32 {
    return ((status >> TAG_SHIFT) & 255u32);
}

#[inline(always)]
pub fn pack_bend(bend: IVec2) -> u32 {
    let v_2 = self::shrink2(bend, BEND_SHIFT);
    let v_4 = self::hold_within(v_2, 32767i32);
    let held_5 = v_4.as_uvec2();
    return ((held_5.x & 65535u32) | (held_5.y << 16u32));
}

#[inline(always)]
pub fn unpack_bend(bend: u32) -> IVec2 {
    return ((UVec2::new((bend << 16u32), bend).as_ivec2() >> UVec2::splat(16u32)) * 64i32);
}

#[inline(always)]
pub fn faded_bend(emitter: &EmitterRow, bend: u32) -> IVec2 {
    let v_2 = self::unpack_bend(bend);
    let v_4 = self::scale2(v_2, (*emitter).bend_keep);
    return v_4;
}

#[inline(always)]
pub fn dragged(emitter: &EmitterRow, velocity: IVec2) -> IVec2 {
    let v_3 = self::scale2(velocity, (*emitter).keep);
    let v_7 = self::hold_within((v_3 + (*emitter).push), TOP_SPEED);
    return v_7;
}

#[inline(always)]
pub fn shifted(emitter: &EmitterRow, position: IVec2) -> IVec2 {
    let v_5 = self::hold_within((position + (*emitter).shift), WORLD);
    return v_5;
}

#[inline(always)]
pub fn motion(emitter: &EmitterRow, state: &State) -> IVec2 {
    let v_4 = self::unpack_bend((*state).bend);
    let v_9 = self::shrink2((((*state).velocity + v_4) * (*emitter).time_scale), TIME_BITS);
    return v_9;
}

#[inline(always)]
pub fn travel(emitter: &EmitterRow, state: &State) -> State {
    let v_3 = self::motion(&(*emitter), &(*state));
    let position_6 = self::hold_within(((*state).position + v_3), WORLD);
    return (State { position: position_6, velocity: (*state).velocity, bend: (*state).bend, status: ((*state).status & 3221225471u32), ..Default::default() });
}

#[inline(always)]
pub fn life(emitter: &EmitterRow, id: u32) -> i32 {
    if ((*emitter).life_spread == 0i32) {
        return (*emitter).shortest_life;
    }
    let v_10 = self::random_unit((*emitter).seed, id, FOR_LIFE);
    let v_11 = self::scale((*emitter).life_spread, v_10);
    return ((*emitter).shortest_life + v_11);
}

#[inline(always)]
pub fn is_setting_off(state: &State) -> bool {
    return (((*state).status & 269484031u32) == WAITING);
}

#[inline(always)]
pub fn set_off(state: &State) -> u32 {
    let v_4 = self::is_setting_off(&(*state));
    return ((*state).status & (!select(v_4, WAITING, 0u32)));
}

#[inline(always)]
pub fn wait(emitter: &EmitterRow, state: &State) -> State {
    let status_9 = ((*state).status - ((*state).status & AGE_MASK).min(((*emitter).time_scale as u32)));
    return (State { position: (*state).position, velocity: (*state).velocity, bend: (*state).bend, status: (status_9 | BOUNCED), ..Default::default() });
}

#[inline(always)]
pub fn wrap(emitter: &EmitterRow, state: &State) -> IVec2 {
    let way_10 = (IVec2::from((*state).position.cmplt((*emitter).bounds_min)) - IVec2::from((*state).position.cmpgt((*emitter).bounds_max)));
    let v_14 = self::is_alive(&(*state));
    return ((*state).position + ((way_10 * (*emitter).wrap) * i32::from(v_14)));
}

#[inline(always)]
pub fn may_touch(start: IVec2, end: IVec2, low: IVec2, high: IVec2) -> bool {
    return (start.min(end).cmple(high).all() & start.max(end).cmpge(low).all());
}

#[inline(always)]
pub fn grow_older(emitter: &EmitterRow, id: u32, state: &State) -> u32 {
    let age_10 = (((*state).status & AGE_MASK) + ((*emitter).time_scale as u32)).min(AGE_MASK);
    let in_bounds_15 = self::may_touch((*state).position, (*state).position, (*emitter).bounds_min, (*emitter).bounds_max);
    let v_22 = self::life(&(*emitter), id);
    let lives_on_24 = ((in_bounds_15 | ((*emitter).wrap.x != 0i32)) & ((age_10 as i32) < v_22));
    let status_28 = (((*state).status & 4293918720u32) | age_10);
    return select(lives_on_24, status_28, (status_28 & 2147483647u32));
}

#[inline(always)]
pub fn birth_rank(emitter: &EmitterRow, id: u32) -> u32 {
    return ((id + select((id >= (*emitter).births.cursor), 0u32, (*emitter).capacity)) - (*emitter).births.cursor);
}

#[inline]
pub fn find_spawn(births: &Births, rank: u32, spawns: &[SpawnRow]) -> u32 {
    let mut low_var0: u32 = Default::default();
    let mut count_var1: u32 = Default::default();
    low_var0 = (*births).spawns.first;
    let v_7 = low_var0;
    count_var1 = ((*births).spawns.end - v_7);
    'loop1: loop {
        'body1: {
            let v_10 = count_var1;
            if (v_10 > 1u32) {
            }
            else {
                break 'loop1;
            }
            let v_13 = count_var1;
            let middle_15 = (v_13 >> 1u32);
            let v_16 = low_var0;
            let v_19 = low_var0;
            let v_23 = &spawns[(v_19 + middle_15) as usize].earlier;
            low_var0 = (v_16 + select(((*v_23) <= rank), middle_15, 0u32));
            let v_27 = count_var1;
            count_var1 = (v_27 - middle_15);
        }
    }
    let v_29 = low_var0;
    return v_29;
}

#[inline(always)]
pub fn place_in_area(index: u32, id: u32, way: IVec2, spawns: &[SpawnRow]) -> IVec2 {
    let row_5 = &spawns[index as usize];
    if ((*row_5).area == RING) {
        let v_13 = self::random_unit((*row_5).seed, id, FOR_X);
        let v_14 = self::scale((*row_5).radius_spread, v_13);
        let v_16 = self::along(way, ((*row_5).inner_radius + v_14));
        return v_16;
    }
    else {
        if ((*row_5).area == DISC) {
            let v_22 = self::random((*row_5).seed, id, FOR_X);
            let v_25 = self::root((v_22 >> 2u32));
            let reach_27 = (v_25 << 1u32);
            let v_30 = self::random((*row_5).seed, id, FOR_Y);
            let v_31 = self::heading(v_30);
            let v_34 = self::scale((*row_5).radius_spread, (reach_27 as i32));
            let v_35 = self::along(v_31, v_34);
            return v_35;
        }
    }
    let across_38 = self::random_signed((*row_5).seed, id, FOR_X);
    let v_41 = self::random_signed((*row_5).seed, id, FOR_Y);
    let down_45 = select(((*row_5).area == BOX), v_41, across_38);
    let v_48 = self::scale((*row_5).half_size.x, across_38);
    let v_51 = self::scale((*row_5).half_size.y, down_45);
    return IVec2::new(v_48, v_51);
}

#[inline(always)]
pub fn add_to_tag(status: u32, more: u32) -> u32 {
    let v_7 = self::wrapping_add(status, (more << TAG_SHIFT));
    return ((status & 4027580415u32) | (v_7 & 267386880u32));
}

#[inline(always)]
pub fn spawn(index: u32, id: u32, spawns: &[SpawnRow]) -> State {
    let seed_5 = &spawns[index as usize].seed;
    let v_9 = &spawns[index as usize].fan;
    let v_11 = self::random_signed((*seed_5), id, FOR_ANGLE);
    let turn_12 = self::scale((*v_9), v_11);
    let v_16 = &spawns[index as usize].angle;
    let v_18 = self::wrapping_add((*v_16), (turn_12 as u32));
    let way_19 = self::heading(v_18);
    let v_23 = &spawns[index as usize].center;
    let v_24 = self::place_in_area(index, id, way_19, spawns);
    let position_27 = self::hold_within(((*v_23) + v_24), WORLD);
    let v_32 = &spawns[index as usize].jitter.x;
    let v_34 = self::random_signed((*seed_5), id, FOR_JITTER_X);
    let v_35 = self::scale((*v_32), v_34);
    let v_40 = &spawns[index as usize].jitter.y;
    let v_42 = self::random_signed((*seed_5), id, FOR_JITTER_Y);
    let v_43 = self::scale((*v_40), v_42);
    let jitter_44 = IVec2::new(v_35, v_43);
    let v_48 = &spawns[index as usize].slowest;
    let v_52 = &spawns[index as usize].speed_spread;
    let v_54 = self::random_unit((*seed_5), id, FOR_SPEED);
    let v_55 = self::scale((*v_52), v_54);
    let speed_56 = ((*v_48) + v_55);
    let v_60 = &spawns[index as usize].velocity;
    let v_62 = self::along(way_19, speed_56);
    let velocity_65 = self::hold_within((((*v_60) + jitter_44) + v_62), TOP_SPEED);
    let v_69 = &spawns[index as usize].tag_spread;
    let v_73 = self::random_unit((*seed_5), id, FOR_TAG);
    let more_tag_74 = self::scale(((*v_69) + 1i32), v_73);
    let v_79 = &spawns[index as usize].status;
    let v_81 = self::add_to_tag((*v_79), (more_tag_74 as u32));
    return (State { position: position_27, velocity: velocity_65, bend: 0u32, status: v_81, ..Default::default() });
}

#[inline(always)]
pub fn inherit(emitter: &EmitterRow, parent: &State, child: &State) -> State {
    let origin_4 = self::shifted(&(*emitter), (*parent).position);
    let v_8 = self::hold_within((origin_4 + (*child).position), WORLD);
    let v_13 = self::scale2((*parent).velocity, (*emitter).parent.inherit);
    let v_16 = self::hold_within(((*child).velocity + v_13), TOP_SPEED);
    let v_20 = self::tag_of((*parent).status);
    let v_21 = self::add_to_tag((*child).status, v_20);
    return (State { position: v_8, velocity: v_16, bend: 0u32, status: v_21, ..Default::default() });
}

#[inline(always)]
pub fn is_in_phase(window: &PhaseWindow, body: &Body) -> bool {
    let age_5 = (((*body).status & AGE_MASK) as i32);
    let v_7 = self::tag_of((*body).status);
    return (((v_7 == (*window).tag) & (age_5 > (*window).after)) & (age_5 <= (*window).until));
}

#[inline(always)]
pub fn reaches_aim(force: &AimForce, body: &Body) -> bool {
    let v_3 = self::is_in_phase(&(*force).window, &(*body));
    return v_3;
}

#[inline(always)]
pub fn with_velocity(body: &Body, velocity: IVec2) -> Body {
    return (Body { position: (*body).position, velocity: velocity, bend: (*body).bend, status: (*body).status, id: (*body).id, ..Default::default() });
}

#[inline(always)]
pub fn apply_aim(force: &AimForce, emitter: &EmitterRow, body: &Body) -> Body {
    let way_6 = self::polar(((*force).goal - (*body).position));
    let v_9 = self::polar((*body).velocity);
    let v_11 = self::along(way_6.unit, v_9.length);
    let v_17 = self::with_velocity(&(*body), select((way_6.length == 0i32), (*body).velocity, v_11));
    return v_17;
}

#[inline(always)]
pub fn reaches_turn(force: &TurnForce, body: &Body) -> bool {
    let v_3 = self::is_in_phase(&(*force).window, &(*body));
    return v_3;
}

#[inline(always)]
pub fn apply_turn(force: &TurnForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_8 = self::scale((*body).velocity.y, (*force).half_tangent);
    let x_9 = ((*body).velocity.x - v_8);
    let v_13 = self::scale(x_9, (*force).sine);
    let y_14 = ((*body).velocity.y + v_13);
    let v_16 = self::scale(y_14, (*force).half_tangent);
    let v_21 = self::with_velocity(&(*body), (IVec2::new((x_9 - v_16), y_14) * (*force).flip));
    return v_21;
}

#[inline(always)]
pub fn reaches_thrust(force: &ThrustForce, body: &Body) -> bool {
    let v_3 = self::is_in_phase(&(*force).window, &(*body));
    return v_3;
}

#[inline(always)]
pub fn apply_thrust(force: &ThrustForce, emitter: &EmitterRow, body: &Body) -> Body {
    let now_4 = self::polar((*body).velocity);
    let speed_10 = (now_4.length + (*force).gain).max((*force).slowest).min((*force).fastest);
    let v_15 = self::along(now_4.unit, (speed_10 - now_4.length));
    let v_17 = self::with_velocity(&(*body), ((*body).velocity + v_15));
    return v_17;
}

#[inline(always)]
pub fn held(body: &Body) -> Body {
    let v_3 = self::hold_within((*body).velocity, TOP_SPEED);
    let v_4 = self::with_velocity(&(*body), v_3);
    return v_4;
}

#[inline(always)]
pub fn is_in_reach(offset: IVec2, reach: i32) -> bool {
    let size_3 = offset.unsigned_abs();
    return (size_3.x.max(size_3.y) <= (((reach as u32) + ((reach as u32) >> 10u32)) + 2u32));
}

#[inline(always)]
pub fn wrapping_phase(force: &WaveForce, position: IVec2) -> u32 {
    let turns_5 = position.as_uvec2().wrapping_mul((*force).frequency.as_uvec2().spread());
    return turns_5.x.wrapping_add(turns_5.y.spread()).wrapping_add((*force).phase.spread());
}

#[inline(always)]
pub fn apply_wave(force: &WaveForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_5 = self::shrink2((*body).position, 8u32);
    let v_6 = self::wrapping_phase(&(*force), v_5);
    let height_7 = self::sine(v_6);
    let v_10 = self::scale2((*force).push, height_7);
    let v_12 = self::with_velocity(&(*body), ((*body).velocity + v_10));
    return v_12;
}

#[inline(always)]
pub fn reaches_radial(force: &RadialForce, body: &Body) -> bool {
    let v_11 = self::is_in_reach(((*body).position - (*force).center), ((*force).radius + (*force).fade));
    return (((*force).fade == 0i32) | v_11);
}

#[inline(always)]
pub fn apply_radial(force: &RadialForce, emitter: &EmitterRow, body: &Body) -> Body {
    let mut push_var0: IVec2 = Default::default();
    let away_6 = self::polar(((*body).position - (*force).center));
    push_var0 = IVec2::new((*force).outward, (*force).clockwise);
    if ((*force).fade != 0i32) {
        let v_14 = push_var0;
        let v_22 = self::fraction(((*force).fade - (away_6.length - (*force).radius).abs()), (*force).fade);
        let v_23 = self::scale2(v_14, v_22);
        push_var0 = v_23;
    }
    let v_27 = push_var0.x;
    let v_28 = self::along(away_6.unit, v_27);
    let v_31 = self::perpendicular(away_6.unit);
    let v_33 = push_var0.y;
    let v_34 = self::along(v_31, v_33);
    let v_36 = self::with_velocity(&(*body), (((*body).velocity + v_28) + v_34));
    return v_36;
}

#[inline(always)]
pub fn reaches_deflector(force: &DeflectorForce, body: &Body) -> bool {
    let v_6 = self::is_in_reach(((*body).position - (*force).center), (*force).reach);
    return v_6;
}

#[inline(always)]
pub fn deflect(force: &DeflectorForce, position: IVec2, velocity: IVec2, tie: u32) -> IVec2 {
    let away_6 = self::polar((position - (*force).center));
    let relative_8 = (velocity - (*force).velocity);
    let approach_9 = self::polar(relative_8);
    let clockwise_11 = self::perpendicular(away_6.unit);
    let lean_13 = self::project(approach_9.unit, clockwise_11);
    let goes_clockwise_23 = ((lean_13 > 0i32) | ((lean_13 == 0i32) & ((tie & 1u32) == 0u32)));
    let tangent_25 = select(goes_clockwise_23, clockwise_11, (-clockwise_11));
    let v_32 = self::fraction(((*force).reach - away_6.length), ((*force).reach - (*force).core));
    let depth_33 = self::ease(v_32);
    let v_37 = self::scale2(approach_9.unit, (ONE - depth_33));
    let v_38 = self::scale2(tangent_25, depth_33);
    let v_40 = self::polar((v_37 + v_38));
    let swerved_41 = v_40.unit;
    let v_46 = self::project(approach_9.unit, away_6.unit);
    let closing_49 = ((depth_33 > 0i32) & (v_46 < 0i32));
    let v_51 = self::along(swerved_41, approach_9.length);
    let swerve_55 = select(closing_49, (v_51 - relative_8), IVec2::splat(0i32));
    let v_62 = self::fraction(((*force).core - away_6.length), ((*force).core >> 1u32));
    let sunk_63 = self::ease(v_62);
    let v_68 = self::scale(approach_9.length.max(ONE), sunk_63);
    let lift_69 = self::along(away_6.unit, v_68);
    let v_72 = self::scale2((swerve_55 + lift_69), (*force).follow);
    return v_72;
}

#[inline(always)]
pub fn apply_deflector(force: &DeflectorForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_8 = self::random((*emitter).seed, (*body).id, FOR_TIE);
    let more_9 = self::deflect(&(*force), (*body).position, (*body).velocity, v_8);
    let v_15 = self::hold_within(((*body).bend + more_9), TOP_SPEED);
    return (Body { position: (*body).position, velocity: (*body).velocity, bend: v_15, status: (*body).status, id: (*body).id, ..Default::default() });
}

#[inline(always)]
pub fn pick(range: &Spread, emitter: &EmitterRow, id: u32, purpose: u32) -> i32 {
    let v_7 = self::random_unit((*emitter).seed, id, purpose);
    let v_8 = self::scale((*range).width, v_7);
    return ((*range).least + v_8);
}

#[inline(always)]
pub fn apply_spiral(force: &SpiralForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_6 = self::polar(((*body).position - (*force).center));
    let away_7 = v_6.unit;
    let v_11 = self::pick(&(*force).outward, &(*emitter), (*body).id, FOR_OUTWARD);
    let outward_12 = self::along(away_7, v_11);
    let v_13 = self::perpendicular(away_7);
    let v_17 = self::pick(&(*force).clockwise, &(*emitter), (*body).id, FOR_CLOCKWISE);
    let clockwise_18 = self::along(v_13, v_17);
    let v_22 = self::with_velocity(&(*body), (((*body).velocity + outward_12) + clockwise_18));
    return v_22;
}

#[inline(always)]
pub fn apply_orbit(force: &OrbitForce, emitter: &EmitterRow, body: &Body) -> Body {
    let offset_5 = ((*body).position - (*force).center);
    let away_6 = self::polar(offset_5);
    let v_8 = self::life(&(*emitter), (*body).id);
    let left_15 = (v_8 - (((*body).status & AGE_MASK) as i32)).max(1i32);
    let v_17 = self::fraction(64i32, left_15);
    let share_19 = (v_17 * (*force).changes_radius);
    let last_radius_23 = self::pick(&(*force).last_radius, &(*emitter), (*body).id, FOR_OUTWARD);
    let v_29 = self::scale((last_radius_23 - away_6.length.min(WORLD)), share_19);
    let climb_30 = self::along(away_6.unit, v_29);
    let v_32 = self::hold_within(offset_5, WORLD);
    let arm_35 = self::hold_within((v_32 + climb_30), WORLD);
    let v_39 = self::pick(&(*force).half_turn, &(*emitter), (*body).id, FOR_CLOCKWISE);
    let half_turn_41 = self::heading((v_39 as u32));
    let v_42 = self::perpendicular(arm_35);
    let v_44 = self::scale2(v_42, half_turn_41.x);
    let v_46 = self::scale2(arm_35, half_turn_41.y);
    let tangent_47 = (v_44 - v_46);
    let v_51 = self::scale2(tangent_47, (2i32 * half_turn_41.y));
    let v_53 = self::hold_within(v_51, TOP_SPEED);
    let v_55 = self::with_velocity(&(*body), (v_53 + climb_30));
    return v_55;
}

#[inline(always)]
pub fn to_local(pose: &Pose, position: IVec2) -> IVec2 {
    let offset_3 = (position - (*pose).center);
    let v_5 = self::project(offset_3, (*pose).axis);
    let v_7 = self::perpendicular((*pose).axis);
    let v_8 = self::project(offset_3, v_7);
    return IVec2::new(v_5, v_8);
}

#[inline(always)]
pub fn to_world_direction(pose: &Pose, local: IVec2) -> IVec2 {
    let v_4 = self::along((*pose).axis, local.x);
    let v_6 = self::perpendicular((*pose).axis);
    let v_8 = self::along(v_6, local.y);
    return (v_4 + v_8);
}

#[inline(always)]
pub fn is_within(pose: &Pose, point: IVec2, margin: i32) -> bool {
    let radius_5 = (((*pose).radius + margin) as u32);
    let beyond_12 = (point.abs() - (*pose).extent).max(IVec2::splat(0i32)).as_uvec2();
    let shift_19 = ((17u32 - radius_5.leading_zeros().min(17u32)) & 31u32);
    if beyond_12.cmpgt(UVec2::splat(radius_5)).any() {
        return false;
    }
    let x_25 = (beyond_12.x >> shift_19);
    let y_27 = (beyond_12.y >> shift_19);
    let r_28 = (radius_5 >> shift_19);
    return (((x_25 * x_25) + (y_27 * y_27)) <= (r_28 * r_28));
}

#[inline(always)]
pub fn support(pose: &Pose, unit: IVec2) -> i32 {
    let v_6 = self::scale((*pose).extent.x, unit.x.abs());
    let v_11 = self::scale((*pose).extent.y, unit.y.abs());
    return (v_6 + v_11);
}

#[inline(always)]
pub fn crosses(pose: &Pose, start: IVec2, end: IVec2) -> bool {
    let mut short_var0: bool = Default::default();
    let mut short_var1: bool = Default::default();
    let mut short_var2: bool = Default::default();
    let mut short_var3: bool = Default::default();
    let low_3 = start.min(end);
    let high_4 = start.max(end);
    let rounded_8 = ((*pose).extent + IVec2::splat((*pose).radius));
    if (!start.cmpeq(end).all()) {
        short_var0 = low_3.cmpgt(rounded_8).any();
    }
    else {
        short_var0 = true;
    }
    let v_17 = short_var0;
    if (!v_17) {
        short_var1 = high_4.cmplt((-rounded_8)).any();
    }
    else {
        short_var1 = true;
    }
    let v_25 = short_var1;
    if v_25 {
        return false;
    }
    let is_beside_box_34 = (low_3.cmple((*pose).extent).all() & high_4.cmpge((-(*pose).extent)).all());
    let travel_36 = self::polar((end - start));
    let side_38 = self::perpendicular(travel_36.unit);
    let offset_39 = self::project(start, side_38);
    let v_41 = self::support(&(*pose), side_38);
    let gap_42 = (offset_39.abs() - v_41);
    if (gap_42 <= 0i32) {
        return is_beside_box_34;
    }
    let corner_49 = (((*pose).extent * side_38.signum()) * offset_39.signum());
    let closest_52 = self::project((corner_49 - start), travel_36.unit);
    if (gap_42 <= (*pose).radius) {
        short_var2 = (closest_52 >= 0i32);
    }
    else {
        short_var2 = false;
    }
    let v_60 = short_var2;
    if v_60 {
        short_var3 = (closest_52 <= travel_36.length);
    }
    else {
        short_var3 = false;
    }
    let v_66 = short_var3;
    return v_66;
}

#[inline]
pub fn free_share(pose: &Pose, start: IVec2, end: IVec2) -> i32 {
    let mut free_var0: i32 = 0i32;
    let mut halving_var1: u32 = 1u32;
    let mut short_var2: bool = Default::default();
    let v_4 = self::is_within(&(*pose), start, 16384i32);
    if v_4 {
        return 0i32;
    }
    'loop1: loop {
        'body1: {
            let v_10 = halving_var1;
            if (v_10 <= BISECTIONS) {
            }
            else {
                break 'loop1;
            }
            let v_13 = free_var0;
            let v_15 = halving_var1;
            let trial_19 = (v_13 + (ONE >> (v_15 & 31u32)));
            let v_21 = self::scale2((end - start), trial_19);
            let point_22 = (start + v_21);
            let v_24 = self::is_within(&(*pose), point_22, 0i32);
            if (!v_24) {
                let v_28 = self::crosses(&(*pose), start, point_22);
                short_var2 = (!v_28);
            }
            else {
                short_var2 = false;
            }
            let v_31 = short_var2;
            if v_31 {
                free_var0 = trial_19;
            }
        }
        let v_33 = halving_var1;
        halving_var1 = (v_33 + 1u32);
    }
    let v_35 = free_var0;
    return v_35;
}

#[inline(always)]
pub fn outward(pose: &Pose, point: IVec2, tie: u32) -> IVec2 {
    let mut short_var0: bool = Default::default();
    let coins_15 = IVec2::select((UVec2::splat(tie) & UVec2::new(1u32, 2u32)).cmpeq(UVec2::splat(0u32)), IVec2::splat(1i32), IVec2::splat((-1i32)));
    let side_20 = IVec2::select(point.cmpeq(IVec2::splat(0i32)), coins_15, point.signum());
    let beyond_23 = (point.abs() - (*pose).extent);
    if (beyond_23.x > 0i32) {
        short_var0 = (beyond_23.y > 0i32);
    }
    else {
        short_var0 = false;
    }
    let v_33 = short_var0;
    if v_33 {
        let v_34 = self::polar(beyond_23);
        return (v_34.unit * side_20);
    }
    return select((beyond_23.x > beyond_23.y), IVec2::new((ONE * side_20.x), 0i32), IVec2::new(0i32, (ONE * side_20.y)));
}

#[inline(always)]
pub fn cell_of(grid: &GridRow, position: IVec2) -> IVec2 {
    let held_12 = ((position - (*grid).corner) >> UVec2::splat(16u32)).max((-(*grid).cell_size)).min(((*grid).cell_size * (*grid).size));
    let pixels_15 = (held_12 + (*grid).cell_size).as_uvec2();
    let side_17 = (*grid).cell_size.as_uvec2();
    let v_20 = self::quotient(pixels_15.x, side_17.x);
    let v_23 = self::quotient(pixels_15.y, side_17.y);
    return (UVec2::new(v_20, v_23).as_ivec2() - IVec2::splat(1i32));
}

#[inline(always)]
pub fn solidity(grid: &GridRow, cell: IVec2, tile_cells: &[u32]) -> u32 {
    if cell.as_uvec2().cmpge((*grid).size.as_uvec2()).any() {
        return 0u32;
    }
    let index_14 = (((cell.y * (*grid).size.x) + cell.x) as u32);
    let v_21 = &tile_cells[((*grid).first_word + (index_14 >> 4u32)) as usize];
    return (((*v_21) >> ((index_14 * 2u32) & 31u32)) & 3u32);
}

#[inline]
pub fn meet_tiles(grid: &GridRow, start: IVec2, end: IVec2, tile_cells: &[u32]) -> Meeting {
    let mut cell_var0: IVec2 = Default::default();
    let mut last_var1: IVec2 = Default::default();
    let mut short_var2: bool = Default::default();
    let mut meeting_var3: Meeting = Default::default();
    let mut short_var4: bool = Default::default();
    let mut short_var5: bool = Default::default();
    let mut short_var6: bool = Default::default();
    let mut short_var7: bool = Default::default();
    let mut short_var8: bool = Default::default();
    let v_3 = self::cell_of(&(*grid), start);
    cell_var0 = v_3;
    let v_5 = self::cell_of(&(*grid), end);
    last_var1 = v_5;
    let v_7 = cell_var0;
    let v_8 = self::solidity(&(*grid), v_7, tile_cells);
    let was_inside_10 = (v_8 == SOLID);
    let v_11 = last_var1;
    let v_12 = self::solidity(&(*grid), v_11, tile_cells);
    let inside_14 = (v_12 == SOLID);
    if was_inside_10 {
        short_var2 = inside_14;
    }
    else {
        short_var2 = false;
    }
    let v_18 = short_var2;
    meeting_var3 = (Meeting { touched: v_18, was_inside: was_inside_10, inside: inside_14, first_touch: start, rest: end, ..Default::default() });
    let journey_21 = (end - start);
    let v_22 = last_var1;
    let v_23 = cell_var0;
    let way_25 = (v_22 - v_23).signum();
    'loop1: loop {
        'body1: {
            let v_26 = cell_var0;
            let v_27 = last_var1;
            if v_26.cmpne(v_27).any() {
                short_var4 = (!was_inside_10);
            }
            else {
                short_var4 = false;
            }
            let v_34 = short_var4;
            if v_34 {
            }
            else {
                break 'loop1;
            }
            let v_36 = cell_var0;
            let edge_45 = ((*grid).corner + (((v_36 + way_25.max(IVec2::splat(0i32))) * (*grid).cell_size) * ONE));
            let share_x_54 = self::fraction((edge_45.x - start.x).abs(), journey_21.x.abs().max(1i32));
            let share_y_63 = self::fraction((edge_45.y - start.y).abs(), journey_21.y.abs().max(1i32));
            let v_65 = cell_var0.y;
            let v_67 = last_var1.y;
            if (!(v_65 == v_67)) {
                let v_73 = cell_var0.x;
                let v_75 = last_var1.x;
                if (v_73 != v_75) {
                    short_var6 = (share_x_54 < share_y_63);
                }
                else {
                    short_var6 = false;
                }
                let v_81 = short_var6;
                short_var5 = v_81;
            }
            else {
                short_var5 = true;
            }
            let is_across_83 = short_var5;
            let stride_90 = select(is_across_83, IVec2::new(way_25.x, 0i32), IVec2::new(0i32, way_25.y));
            let v_91 = cell_var0;
            let ahead_93 = self::solidity(&(*grid), (v_91 + stride_90), tile_cells);
            if (ahead_93 != SOLID) {
                if (ahead_93 == ONE_WAY) {
                    short_var8 = (stride_90.y > 0i32);
                }
                else {
                    short_var8 = false;
                }
                let v_106 = short_var8;
                short_var7 = (!v_106);
            }
            else {
                short_var7 = false;
            }
            let v_109 = short_var7;
            if v_109 {
                let v_110 = cell_var0;
                cell_var0 = (v_110 + stride_90);
                break 'body1;
            }
            let stops_114 = stride_90.cmpne(IVec2::splat(0i32));
            let short_of_it_117 = (edge_45 - (stride_90 * SKIN));
            let v_119 = meeting_var3.touched;
            if (!v_119) {
                let v_122 = self::scale2(journey_21, select(is_across_83, share_x_54, share_y_63));
                let reached_123 = (start + v_122);
                meeting_var3.first_touch = IVec2::select(stops_114, short_of_it_117, reached_123);
            }
            meeting_var3.touched = true;
            let v_130 = meeting_var3.rest;
            meeting_var3.rest = IVec2::select(stops_114, short_of_it_117, v_130);
            let v_132 = last_var1;
            let v_133 = cell_var0;
            last_var1 = IVec2::select(stops_114, v_133, v_132);
        }
    }
    let v_135 = meeting_var3;
    return v_135;
}

#[inline(always)]
pub fn bounce_off_tiles(restitution: i32, meeting: &Meeting, state: &State) -> State {
    let rebound_5 = self::scale2((-(*state).velocity), restitution);
    let velocity_10 = IVec2::select((*meeting).rest.cmpne((*state).position), rebound_5, (*state).velocity);
    return (State { position: (*meeting).rest, velocity: velocity_10, bend: 0u32, status: ((*state).status | BOUNCED), ..Default::default() });
}

#[inline(always)]
pub fn is_near_colliders(emitter: &EmitterRow, start: IVec2, state: &State) -> bool {
    let v_8 = self::may_touch(start, (*state).position, (*emitter).broad_phase.reach_min, (*emitter).broad_phase.reach_max);
    return v_8;
}

#[inline(always)]
pub fn strip_of(broad_phase: &BroadPhase, corner: IVec2) -> UVec2 {
    let within_4 = corner.max((*broad_phase).reach_min).min((*broad_phase).reach_max);
    return ((within_4 - (*broad_phase).reach_min).as_uvec2() >> ((*broad_phase).strip_bits & UVec2::splat(31u32)));
}

#[inline(always)]
pub fn nearby(emitter: &EmitterRow, group: u32, start: IVec2, end: IVec2, strips: &[StripRow]) -> u32 {
    let first_13 = ((*emitter).broad_phase.first_strip + (((group - (*emitter).colliders.first) >> 5u32) * STRIPS));
    let v_16 = self::strip_of(&(*emitter).broad_phase, start.min(end));
    let low_18 = (UVec2::splat(first_13) + v_16);
    let v_21 = self::strip_of(&(*emitter).broad_phase, start.max(end));
    let high_23 = (UVec2::splat(first_13) + v_21);
    let v_29 = &strips[high_23.x as usize].started.x;
    let v_35 = &strips[high_23.y as usize].started.y;
    let v_42 = &strips[low_18.x as usize].unfinished.x;
    let v_49 = &strips[low_18.y as usize].unfinished.y;
    return ((((*v_29) & (*v_35)) & (*v_42)) & (*v_49));
}

#[inline(always)]
pub fn is_grid(row: u32, colliders: &[ColliderRow]) -> bool {
    let mut short_var0: bool = Default::default();
    let v_2 = self::compiles(HAS_TILES);
    if v_2 {
        let v_8 = &colliders[row as usize].is_grid;
        short_var0 = ((*v_8) != 0u32);
    }
    else {
        short_var0 = false;
    }
    let v_12 = short_var0;
    return v_12;
}

#[inline(always)]
pub fn meet(row: u32, world_start: IVec2, world_end: IVec2, colliders: &[ColliderRow], tile_cells: &[u32]) -> Meeting {
    let mut short_var0: bool = Default::default();
    let mut short_var1: bool = Default::default();
    let mut short_var2: bool = Default::default();
    let v_6 = &colliders[row as usize].reach_min;
    let v_10 = &colliders[row as usize].reach_max;
    let v_11 = self::may_touch(world_start, world_end, (*v_6), (*v_10));
    if (!v_11) {
        return <Meeting>::default();
    }
    let v_14 = self::is_grid(row, colliders);
    if v_14 {
        let v_18 = &colliders[row as usize].grid;
        let v_19 = self::meet_tiles(&(*v_18), world_start, world_end, tile_cells);
        return v_19;
    }
    let v_23 = &colliders[row as usize].previous;
    let start_24 = self::to_local(&(*v_23), world_start);
    let v_28 = &colliders[row as usize].previous;
    let was_inside_30 = self::is_within(&(*v_28), start_24, 0i32);
    let pose_34 = &colliders[row as usize].pose;
    let end_35 = self::to_local(&(*pose_34), world_end);
    let inside_37 = self::is_within(&(*pose_34), end_35, 0i32);
    if (!inside_37) {
        if (!was_inside_30) {
            let v_45 = self::is_within(&(*pose_34), start_24, 0i32);
            if (!v_45) {
                let v_49 = self::crosses(&(*pose_34), start_24, end_35);
                short_var2 = v_49;
            }
            else {
                short_var2 = true;
            }
            let v_51 = short_var2;
            short_var1 = v_51;
        }
        else {
            short_var1 = false;
        }
        let v_53 = short_var1;
        short_var0 = v_53;
    }
    else {
        short_var0 = true;
    }
    let touched_55 = short_var0;
    return (Meeting { touched: touched_55, was_inside: was_inside_30, inside: inside_37, first_touch: IVec2::splat(0i32), rest: IVec2::splat(0i32), ..Default::default() });
}

#[inline(always)]
pub fn share_before(row: u32, start: IVec2, end: IVec2, colliders: &[ColliderRow]) -> i32 {
    let pose_6 = &colliders[row as usize].pose;
    let v_10 = &colliders[row as usize].previous;
    let v_11 = self::to_local(&(*v_10), start);
    let v_12 = self::to_local(&(*pose_6), end);
    let v_13 = self::free_share(&(*pose_6), v_11, v_12);
    return v_13;
}

#[inline(always)]
pub fn bounce(row: u32, world_start: IVec2, free: i32, tie: u32, state: &State, colliders: &[ColliderRow]) -> State {
    let pose_8 = &colliders[row as usize].pose;
    let v_12 = &colliders[row as usize].previous;
    let start_13 = self::to_local(&(*v_12), world_start);
    let end_15 = self::to_local(&(*pose_8), (*state).position);
    let v_17 = self::scale2((end_15 - start_13), free);
    let local_19 = self::outward(&(*pose_8), (start_13 + v_17), tie);
    let v_20 = self::support(&(*pose_8), local_19);
    let v_25 = self::project(end_15, local_19);
    let depth_26 = (((v_20 + (*pose_8).radius) + SKIN) - v_25);
    let v_27 = self::to_world_direction(&(*pose_8), local_19);
    let normal_29 = self::hold_within(v_27, ONE);
    let v_34 = &colliders[row as usize].velocity;
    let v_36 = self::project(((*state).velocity - (*v_34)), normal_29);
    let closing_39 = (-v_36).max(0i32);
    let v_43 = &colliders[row as usize].restitution;
    let v_44 = self::scale(closing_39, (*v_43));
    let rebound_46 = self::along(normal_29, (closing_39 + v_44));
    let v_50 = self::along(normal_29, depth_26.max(0i32));
    let v_53 = self::hold_within(((*state).position + v_50), WORLD);
    let v_57 = self::hold_within(((*state).velocity + rebound_46), TOP_SPEED);
    return (State { position: v_53, velocity: v_57, bend: 0u32, status: ((*state).status | BOUNCED), ..Default::default() });
}

#[inline(always)]
pub fn stop(row: u32, meeting: &Meeting, start: IVec2, tie: u32, state: &State, colliders: &[ColliderRow]) -> State {
    let mut short_var0: bool = Default::default();
    let mut touch_var1: IVec2 = Default::default();
    let v_6 = self::compiles(HAS_BOUNCES);
    if v_6 {
        let v_12 = &colliders[row as usize].response;
        short_var0 = ((*v_12) == BOUNCE);
    }
    else {
        short_var0 = false;
    }
    let bounces_16 = short_var0;
    touch_var1 = (*meeting).first_touch;
    let v_19 = self::is_grid(row, colliders);
    if v_19 {
        if bounces_16 {
            let v_23 = &colliders[row as usize].restitution;
            let v_24 = self::bounce_off_tiles((*v_23), &(*meeting), &(*state));
            return v_24;
        }
    }
    else {
        let free_26 = self::share_before(row, start, (*state).position, colliders);
        if bounces_16 {
            let v_31 = self::bounce((row + ((free_26 as u32) >> 31u32)), start, free_26, tie, &(*state), colliders);
            return v_31;
        }
        let v_34 = self::scale2(((*state).position - start), free_26);
        touch_var1 = (start + v_34);
    }
    let v_36 = touch_var1;
    return (State { position: v_36, velocity: (*state).velocity, bend: (*state).bend, status: ((*state).status & 2147483647u32), ..Default::default() });
}

#[inline]
pub fn is_wedged(emitter: &EmitterRow, bouncer: u32, start: IVec2, end: IVec2, colliders: &[ColliderRow], strips: &[StripRow], tile_cells: &[u32]) -> bool {
    let mut group_var0: u32 = Default::default();
    let mut near_var1: u32 = Default::default();
    let mut short_var2: bool = Default::default();
    let mut short_var3: bool = Default::default();
    group_var0 = (*emitter).colliders.first;
    'loop1: loop {
        'body1: {
            let v_7 = group_var0;
            if (v_7 < (*emitter).colliders.end) {
            }
            else {
                break 'loop1;
            }
            let v_11 = group_var0;
            let v_12 = self::nearby(&(*emitter), v_11, start, end, strips);
            near_var1 = v_12;
            'loop2: loop {
                'body2: {
                    let v_14 = near_var1;
                    if (v_14 != 0u32) {
                    }
                    else {
                        break 'loop2;
                    }
                    let v_17 = group_var0;
                    let v_18 = near_var1;
                    let row_20 = (v_17 + v_18.trailing_zeros());
                    let v_21 = near_var1;
                    let v_22 = near_var1;
                    near_var1 = (v_21 & (v_22 - 1u32));
                    if (row_20 != bouncer) {
                        let v_32 = &colliders[row_20 as usize].response;
                        short_var2 = ((*v_32) == BOUNCE);
                    }
                    else {
                        short_var2 = false;
                    }
                    let v_36 = short_var2;
                    if v_36 {
                        let meeting_37 = self::meet(row_20, start, end, colliders, tile_cells);
                        if meeting_37.touched {
                            short_var3 = (!meeting_37.was_inside);
                        }
                        else {
                            short_var3 = false;
                        }
                        let v_44 = short_var3;
                        if v_44 {
                            return true;
                        }
                    }
                }
            }
        }
        let v_46 = group_var0;
        group_var0 = (v_46 + 32u32);
    }
    return false;
}

#[inline]
pub fn collide(emitter: &EmitterRow, path: &Path, moved: &State, colliders: &[ColliderRow], strips: &[StripRow], tile_cells: &[u32], host: &mut impl Host) -> State {
    let mut state_var0: State = Default::default();
    let mut bouncer_var1: u32 = NO_BOUNCER;
    let mut group_var2: u32 = Default::default();
    let mut near_var3: u32 = Default::default();
    let mut short_var4: bool = Default::default();
    let mut short_var5: bool = Default::default();
    state_var0 = (*moved);
    group_var2 = (*emitter).colliders.first;
    'loop1: loop {
        'body1: {
            let v_9 = group_var2;
            if (v_9 < (*emitter).colliders.end) {
            }
            else {
                break 'loop1;
            }
            let v_13 = group_var2;
            let v_16 = state_var0.position;
            let v_17 = self::nearby(&(*emitter), v_13, (*path).start, v_16, strips);
            near_var3 = v_17;
            'loop2: loop {
                'body2: {
                    let v_19 = near_var3;
                    if (v_19 != 0u32) {
                    }
                    else {
                        break 'loop2;
                    }
                    let v_22 = near_var3;
                    let bit_25 = (v_22.trailing_zeros() & 31u32);
                    let v_26 = near_var3;
                    let v_27 = near_var3;
                    near_var3 = (v_26 & (v_27 - 1u32));
                    let v_31 = group_var2;
                    let row_32 = (v_31 + bit_25);
                    let v_35 = state_var0.position;
                    let meeting_36 = self::meet(row_32, (*path).start, v_35, colliders, tile_cells);
                    let response_40 = &colliders[row_32 as usize].response;
                    let v_45 = &colliders[row_32 as usize].was_there;
                    let is_fresh_51 = (((*path).is_newborn | ((*v_45) == 0u32)) | ((*response_40) == KILL));
                    let v_55 = state_var0.status;
                    let is_spent_60 = (((*response_40) == ONCE) & ((v_55 & MARKED) != 0u32));
                    if (is_spent_60 | (!(meeting_36.touched | (is_fresh_51 & meeting_36.was_inside)))) {
                        break 'body2;
                    }
                    let v_68 = state_var0.status;
                    state_var0.status = (v_68 | select(((*response_40) == ONCE), MARKED, 0u32));
                    let v_79 = bouncer_var1;
                    if (((*response_40) == KILL) | (((*response_40) == BOUNCE) & (v_79 == NO_BOUNCER))) {
                        let v_88 = self::random((*emitter).seed, (*path).id, FOR_TIE);
                        let v_89 = state_var0;
                        let v_90 = self::stop(row_32, &meeting_36, (*path).start, v_88, &v_89, colliders);
                        state_var0 = v_90;
                        bouncer_var1 = row_32;
                        let v_91 = group_var2;
                        let v_94 = state_var0.position;
                        let v_95 = self::nearby(&(*emitter), v_91, (*path).start, v_94, strips);
                        near_var3 = (v_95 & (4294967294u32 << bit_25));
                    }
                    let entered_104 = ((is_fresh_51 | ((*response_40) == ONCE)) | (!meeting_36.was_inside));
                    let v_110 = state_var0.position;
                    host.record((row_32 - (*emitter).colliders.first), (*path).id, v_110, meeting_36.inside, entered_104);
                    if ((*response_40) == KILL) {
                        let v_114 = state_var0;
                        return v_114;
                    }
                }
            }
        }
        let v_115 = group_var2;
        group_var2 = (v_115 + 32u32);
    }
    let v_119 = self::compiles(HAS_BOUNCES);
    if v_119 {
        let v_122 = bouncer_var1;
        short_var4 = (v_122 != NO_BOUNCER);
    }
    else {
        short_var4 = false;
    }
    let v_126 = short_var4;
    if v_126 {
        let v_129 = bouncer_var1;
        let v_132 = state_var0.position;
        let v_133 = self::is_wedged(&(*emitter), v_129, (*path).start, v_132, colliders, strips, tile_cells);
        short_var5 = v_133;
    }
    else {
        short_var5 = false;
    }
    let v_135 = short_var5;
    if v_135 {
        state_var0.position = (*path).start;
        let v_142 = bouncer_var1;
        let v_145 = &colliders[v_142 as usize].restitution;
        let v_146 = self::scale2((-(*moved).velocity), (*v_145));
        state_var0.velocity = v_146;
    }
    let v_147 = state_var0;
    return v_147;
}

#[inline(always)]
pub fn record_death(emitter: &EmitterRow, id: u32, state: &State, host: &mut impl Host) {
    let mut short_var0: bool = Default::default();
    let v_4 = self::compiles(HAS_DEATH_REPORTS);
    if v_4 {
        short_var0 = (((*emitter).features & HAS_DEATH_REPORTS) != 0u32);
    }
    else {
        short_var0 = false;
    }
    let v_13 = short_var0;
    if v_13 {
        host.record(((*emitter).colliders.end - (*emitter).colliders.first), id, (*state).position, false, true);
        return;
    }
    else {
        return;
    }
}

#[inline(always)]
pub fn fate_of(state: &State, was_killed: bool) -> u32 {
    let bounced_6 = (((*state).status & 1342177280u32) == BOUNCED);
    let v_9 = self::is_alive(&(*state));
    return (select(v_9, 0u32, DIED) | select((was_killed | bounced_6), HIT, 0u32));
}

#[inline(always)]
pub fn fate_kept_in(state: &State) -> u32 {
    let v_3 = self::fate_of(&(*state), false);
    let v_4 = self::is_alive(&(*state));
    return select(v_4, v_3, (*state).bend);
}

#[inline(always)]
pub fn half_fingerprint(seed: u32, id: u32, state: &State, which: u32) -> u32 {
    let mut hash_var0: u32 = Default::default();
    let v_6 = self::random(seed, id, (100u32 + which));
    hash_var0 = v_6;
    let v_8 = hash_var0;
    let v_13 = self::scramble((v_8 ^ ((*state).position.x as u32)));
    hash_var0 = v_13;
    let v_14 = hash_var0;
    let v_19 = self::scramble((v_14 ^ ((*state).position.y as u32)));
    hash_var0 = v_19;
    let v_20 = hash_var0;
    let v_25 = self::scramble((v_20 ^ ((*state).velocity.x as u32)));
    hash_var0 = v_25;
    let v_26 = hash_var0;
    let v_31 = self::scramble((v_26 ^ ((*state).velocity.y as u32)));
    hash_var0 = v_31;
    let v_32 = hash_var0;
    let v_35 = self::scramble((v_32 ^ (*state).bend));
    hash_var0 = v_35;
    let v_36 = hash_var0;
    let v_39 = self::scramble((v_36 ^ (*state).status));
    return v_39;
}

#[inline(always)]
pub fn fingerprint(seed: u32, id: u32, state: &State) -> UVec2 {
    let v_4 = self::half_fingerprint(seed, id, &(*state), 0u32);
    let v_6 = self::half_fingerprint(seed, id, &(*state), 1u32);
    let both_7 = UVec2::new(v_4, v_6);
    return select((((*state).status & ALIVE) != 0u32), both_7, UVec2::splat(0u32));
}

#[inline(always)]
pub fn operate(a: u32, b: u32) -> Results {
    let x_4 = (a as i32).max((-2147483647i32));
    let y_7 = (b as i32).max((-2147483647i32));
    let split_9 = self::polar(IVec2::new(x_4, y_7));
    let order_26 = (((u32::from((a < b)) | (u32::from((x_4 < y_7)) << 1u32)) | (u32::from((a >= b)) << 2u32)) | (u32::from((x_4 == y_7)) << 3u32));
    let v_27 = self::wrapping_add(a, b);
    let v_28 = self::wrapping_sub(a, b);
    let v_29 = self::wrapping_mul(a, b);
    let v_58 = self::shrink(x_4, b);
    let v_59 = self::sine(a);
    let v_64 = self::root((a >> 1u32));
    let v_74 = self::quotient((a >> 1u32), (b >> 1u32).max(((a >> 21u32) + 1u32)));
    let v_78 = self::fraction(x_4, y_7.max(1i32));
    let v_82 = self::scale(x_4, y_7.max((-65536i32)).min(ONE));
    let v_91 = self::random(a, b, 7u32);
    return (Results { arithmetic: UVec4::new(v_27, v_28, v_29, order_26), bits: UVec4::new((a << (b & 31u32)), (a >> (b & 31u32)), ((x_4 >> (b & 31u32)) as u32), ((a & b) ^ ((!a) | b))), counts: UVec4::new(a.leading_zeros(), a.trailing_zeros(), a.min(b), a.max(b)), signs: IVec4::new((x_4.abs() * y_7.signum()), x_4.max((-y_7.abs())).min(y_7.abs()), v_58, v_59).as_uvec4(), fixed: UVec4::from((UVec2::new(v_64, v_74), IVec2::new(v_78, v_82).as_uvec2())), vectors: UVec4::from((IVec3::from((split_9.unit, split_9.length)).as_uvec3(), v_91)), ..Default::default() });
}

#[inline(always)]
pub fn shown_position(emitter: &EmitterRow, state: &State, rewind: i32) -> IVec2 {
    let share_9 = select((((*state).status & BOUNCED) == 0u32), rewind, 0i32);
    let v_11 = self::motion(&(*emitter), &(*state));
    let v_12 = self::scale2(v_11, share_9);
    return ((*state).position - v_12);
}

#[inline(always)]
pub fn first_shade(palette: &Palette, state: &State) -> u32 {
    let v_4 = self::tag_of((*state).status);
    return ((*palette).first + (v_4.min(((*palette).tags - 1u32)) * LIFE_STEPS));
}

#[inline(always)]
pub fn shown_age(state: &State) -> u32 {
    return select((((*state).status & WAITING) == 0u32), ((*state).status & AGE_MASK), 0u32);
}

#[inline(always)]
pub fn phase_of(palette: &Palette, id: u32) -> u32 {
    let v_4 = self::wrapping_mul(id, 3242174889u32);
    let v_5 = self::wrapping_add((*palette).phase, v_4);
    return v_5;
}

#[inline(always)]
pub fn life_step(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32) -> u32 {
    let v_4 = self::life(&(*emitter), id);
    let span_7 = (v_4.max(1i32) as u32);
    let v_8 = self::shown_age(&(*state));
    let by_age_14 = self::quotient((v_8.min((span_7 - 1u32)) * LIFE_STEPS), span_7);
    let v_15 = self::phase_of(&(*palette), id);
    return select(((*palette).cycles != 0u32), (v_15 >> 26u32), by_age_14);
}

#[inline(always)]
pub fn add_levels(a: u32, b: u32) -> u32 {
    let low_7 = ((a & 3757571583u32) + (b & 3757571583u32));
    let overflows_12 = (((a & b) | ((a | b) & low_7)) & 537395712u32);
    return ((low_7 | ((a | b) & 537395712u32)) | (overflows_12 - (overflows_12 >> 9u32)));
}

#[inline(always)]
pub fn rounded(color: &SplatColor, threshold: u32) -> u32 {
    return ((*color).whole + ((((*color).fraction + (threshold * EACH_CHANNEL)) >> FRACTION_BITS) & EACH_CHANNEL));
}

#[inline(always)]
pub fn dither(id: u32) -> u32 {
    let v_2 = self::wrapping_mul(id, 2654435761u32);
    return (v_2 >> 23u32);
}

#[inline(always)]
pub fn wrapping_cell_of(distance: UVec2, density: u32) -> UVec2 {
    let whole_5 = (distance >> UVec2::splat(16u32)).wrapping_mul(density.spread());
    let part_15 = (((distance & UVec2::splat(65535u32)) >> UVec2::splat(4u32)).wrapping_mul(density.spread()) >> UVec2::splat(12u32));
    return (whole_5.wrapping_add(part_15.spread()) >> UVec2::splat(16u32));
}

#[inline(always)]
pub fn cell_under(grid: &Grid, emitter: &EmitterRow, palette: &Palette, state: &State, outside: u32) -> u32 {
    let origin_8 = self::wrapping_offset((*grid).origin, (-(*palette).shift));
    let v_10 = self::shown_position(&(*emitter), &(*state), (*grid).rewind);
    let v_12 = self::wrapping_offset(v_10, (-origin_8));
    let distance_13 = v_12.as_uvec2();
    let v_16 = self::wrapping_cell_of(distance_13, ((*grid).density as u32));
    let cell_21 = v_16.min(((*grid).cells - UVec2::splat(1u32)));
    let v_27 = self::is_alive(&(*state));
    return select((v_27 & distance_13.cmplt((*grid).extent).all()), ((cell_21.y * (*grid).cell_stride) + cell_21.x), outside);
}

#[inline(always)]
pub fn splat_shade(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32) -> u32 {
    let v_4 = self::first_shade(&(*palette), &(*state));
    let v_5 = self::life_step(&(*emitter), &(*palette), &(*state), id);
    return (v_4 + v_5);
}

#[inline(always)]
pub fn turned(local: Vec2, axis: Vec2) -> Vec2 {
    return ((axis * local.x) + (Vec2::new((-axis.y), axis.x) * local.y));
}

#[inline(always)]
pub fn random_float(emitter: &EmitterRow, id: u32, purpose: u32) -> f32 {
    let v_4 = self::random_signed((*emitter).seed, id, purpose);
    return ((v_4 as f32) / 65536.0f32);
}

#[inline(always)]
pub fn variation(emitter: &EmitterRow, palette: &Palette, first: u32, end: u32, id: u32, swatches: &[Swatch]) -> Variation {
    let usual_10 = &swatches[(first + (end * 63u32)) as usize];
    let most_17 = &swatches[(((*palette).first - 2u32) + end) as usize];
    let purpose_21 = (FOR_VARIETY + (6u32 * end));
    let v_23 = self::random_float(&(*emitter), id, purpose_21);
    let v_26 = self::random_float(&(*emitter), id, (purpose_21 + 1u32));
    let v_29 = self::random_float(&(*emitter), id, (purpose_21 + 2u32));
    let v_32 = self::random_float(&(*emitter), id, (purpose_21 + 3u32));
    let lighter_34 = ((*most_17).color * Vec4::new(v_23, v_26, v_29, v_32));
    let v_38 = self::random_float(&(*emitter), id, (purpose_21 + 4u32));
    let v_41 = self::random_float(&(*emitter), id, (purpose_21 + 5u32));
    let form_43 = ((*most_17).form * Vec2::new(v_38, v_41));
    return (Variation { color: lighter_34.max((-(*usual_10).color)).min((Vec4::splat(1.0f32) - (*usual_10).color).max(Vec4::splat(0.0f32))), form: Vec2::new(form_43.x.max((-(*usual_10).form.x)), form_43.y), ..Default::default() });
}

#[inline(always)]
pub fn axis_of(emitter: &EmitterRow, palette: &Palette, travel: Vec2, rotation: f32, id: u32) -> Vec2 {
    let mut facing_var0: Vec2 = Vec2::new(1.0f32, 0.0f32);
    let mut short_var1: bool = Default::default();
    let mut turns_var2: f32 = Default::default();
    if ((*palette).facing == TRAVEL) {
        short_var1 = travel.cmpne(Vec2::splat(0.0f32)).any();
    }
    else {
        short_var1 = false;
    }
    let v_19 = short_var1;
    if v_19 {
        facing_var0 = travel.normalize();
    }
    turns_var2 = rotation;
    if ((*palette).facing == SPIN) {
        let v_25 = turns_var2;
        let v_27 = self::random_float(&(*emitter), id, FOR_SPIN);
        turns_var2 = (v_25 + (v_27 * ((*palette).spin + 100.0f32)));
    }
    let v_33 = turns_var2;
    if (v_33 == 0.0f32) {
        let v_36 = facing_var0;
        return v_36;
    }
    let v_37 = turns_var2;
    let v_44 = self::heading((((v_37.rem_euclid(1.0) * 65536.0f32) as u32) << 16u32));
    let v_49 = facing_var0;
    let v_50 = self::turned((v_44.as_vec2() / Vec2::splat(65536.0f32)), v_49);
    return v_50;
}

#[inline(always)]
pub fn showing(quad: &Quad, picture: &Picture) -> Quad {
    let is_rotated_4 = ((*picture).is_rotated != 0u32);
    let extent_7 = ((*picture).extent * (*quad).extent);
    let v_13 = self::turned(((*picture).center * (*quad).extent), (*quad).axis);
    return (Quad { center: ((*quad).center + v_13), extent: select(is_rotated_4, extent_7.yx(), extent_7), axis: select(is_rotated_4, Vec2::new((*quad).axis.y, (-(*quad).axis.x)), (*quad).axis), color: (*quad).color, detail: (*picture).corners, ..Default::default() });
}

#[inline(always)]
pub fn quad_for(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32, rewind: i32, pixel: f32, swatches: &[Swatch]) -> Quad {
    let mut color_var0: Vec4 = Default::default();
    let mut form_var1: Vec2 = Default::default();
    let v_6 = self::shown_age(&(*state));
    let v_8 = self::life(&(*emitter), id);
    let by_age_13 = ((v_6 as f32) / (v_8.max(1i32) as f32)).clamp(0.0, 1.0);
    let v_14 = self::phase_of(&(*palette), id);
    let lived_23 = select(((*palette).cycles != 0u32), (((v_14 >> 16u32) as f32) / 65536.0f32), by_age_13);
    let first_24 = self::first_shade(&(*palette), &(*state));
    let steps_26 = (lived_23 * 63.0f32);
    let passed_29 = (steps_26 as u32).min(62u32);
    let t_31 = (steps_26 - (passed_29 as f32));
    let v_36 = &swatches[(first_24 + passed_29) as usize].color;
    let v_43 = &swatches[((first_24 + passed_29) + 1u32) as usize].color;
    color_var0 = ((*v_36) + ((*v_43) - (*v_36)) * t_31);
    let v_50 = &swatches[(first_24 + passed_29) as usize].form;
    let v_57 = &swatches[((first_24 + passed_29) + 1u32) as usize].form;
    form_var1 = ((*v_50) + ((*v_57) - (*v_50)) * t_31);
    if ((*palette).varies != 0u32) {
        let birth_64 = self::variation(&(*emitter), &(*palette), first_24, 0u32, id, swatches);
        let death_66 = self::variation(&(*emitter), &(*palette), first_24, 1u32, id, swatches);
        let v_67 = color_var0;
        color_var0 = (v_67 + (birth_64.color + (death_66.color - birth_64.color) * lived_23)).max(Vec4::splat(0.0f32));
        let v_75 = form_var1;
        form_var1 = (v_75 + (birth_64.form + (death_66.form - birth_64.form) * lived_23));
    }
    let picture_89 = &swatches[(first_24 + ((lived_23 * 64.0f32) as u32).min(63u32)) as usize].picture;
    let v_91 = form_var1.x;
    let v_94 = self::random_float(&(*emitter), id, FOR_SIZE);
    let size_100 = (v_91 * (1.0f32 + ((*palette).size_spread * v_94))).max(0.0f32);
    let shown_101 = size_100.max(pixel);
    let v_103 = color_var0.w;
    let opacity_108 = (v_103.clamp(0.0, 1.0) * ((size_100 * size_100) / (shown_101 * shown_101)));
    let v_111 = self::unpack_bend((*state).bend);
    let travel_116 = (((*state).velocity + v_111).as_vec2() / Vec2::splat(65536.0f32));
    let v_117 = self::shown_position(&(*emitter), &(*state), rewind);
    let v_119 = self::wrapping_offset(v_117, (*palette).shift);
    let v_133 = form_var1.y;
    let v_134 = self::axis_of(&(*emitter), &(*palette), travel_116, v_133, id);
    let v_135 = color_var0;
    let placed_142 = (Quad { center: (v_119.as_vec2() / Vec2::splat(65536.0f32)), extent: (Vec2::new((shown_101 + (travel_116.length() * (*palette).stretch)), shown_101) / Vec2::splat((*picture_89).width)), axis: v_134, color: (Vec4::from((v_135.xyz(), (*palette).covers)) * opacity_108), detail: Vec4::splat(0.0f32), ..Default::default() });
    let v_143 = self::showing(&placed_142, &(*picture_89));
    return v_143;
}

pub trait Host {
    fn record(&mut self, tally: u32, id: u32, position: IVec2, inside: bool, entered: bool);
}

pub const HAS_AIM: u32 = 1;
pub const HAS_TURN: u32 = 2;
pub const HAS_THRUST: u32 = 4;
pub const HAS_WAVE: u32 = 8;
pub const HAS_RADIAL: u32 = 16;
pub const HAS_DEFLECTOR: u32 = 32;
pub const HAS_SPIRAL: u32 = 64;
pub const HAS_ORBIT: u32 = 128;
pub const ALL_FORCES: u32 = 0 | HAS_AIM | HAS_TURN | HAS_THRUST | HAS_WAVE | HAS_RADIAL | HAS_DEFLECTOR | HAS_SPIRAL | HAS_ORBIT;

#[derive(Clone, Copy, Debug)]
pub enum ForceRow {
    Aim(AimForce),
    Turn(TurnForce),
    Thrust(ThrustForce),
    Wave(WaveForce),
    Radial(RadialForce),
    Deflector(DeflectorForce),
    Spiral(SpiralForce),
    Orbit(OrbitForce),
}

impl ForceRow {
    /// As the GPU reads it. The last word is its bit of an emitter's features.
    pub fn packed(&self) -> [u32; 8] {
        match self {
            Self::Aim(it) => [it.window.tag as u32, it.window.after as u32, it.window.until as u32, it.goal.x as u32, it.goal.y as u32, 0, 0, HAS_AIM],
            Self::Turn(it) => [it.window.tag as u32, it.window.after as u32, it.window.until as u32, it.half_tangent as u32, it.sine as u32, it.flip as u32, 0, HAS_TURN],
            Self::Thrust(it) => [it.window.tag as u32, it.window.after as u32, it.window.until as u32, it.gain as u32, it.slowest as u32, it.fastest as u32, 0, HAS_THRUST],
            Self::Wave(it) => [it.frequency.x as u32, it.frequency.y as u32, it.push.x as u32, it.push.y as u32, it.phase as u32, 0, 0, HAS_WAVE],
            Self::Radial(it) => [it.center.x as u32, it.center.y as u32, it.outward as u32, it.clockwise as u32, it.radius as u32, it.fade as u32, 0, HAS_RADIAL],
            Self::Deflector(it) => [it.center.x as u32, it.center.y as u32, it.velocity.x as u32, it.velocity.y as u32, it.follow as u32, it.core as u32, it.reach as u32, HAS_DEFLECTOR],
            Self::Spiral(it) => [it.center.x as u32, it.center.y as u32, it.outward.least as u32, it.outward.width as u32, it.clockwise.least as u32, it.clockwise.width as u32, 0, HAS_SPIRAL],
            Self::Orbit(it) => [it.center.x as u32, it.center.y as u32, it.half_turn.least as u32, it.half_turn.width as u32, it.last_radius.least as u32, it.last_radius.width as u32, it.changes_radius as u32, HAS_ORBIT],
        }
    }

    #[inline(always)]
    pub fn apply_to(self, bodies: &mut impl Bodies) {
        match self {
            Self::Aim(it) => bodies.apply(it),
            Self::Turn(it) => bodies.apply(it),
            Self::Thrust(it) => bodies.apply(it),
            Self::Wave(it) => bodies.apply(it),
            Self::Radial(it) => bodies.apply(it),
            Self::Deflector(it) => bodies.apply(it),
            Self::Spiral(it) => bodies.apply(it),
            Self::Orbit(it) => bodies.apply(it),
        }
    }
}

impl Force for AimForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_aim(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_aim(self, emitter, body) }
}

impl Force for TurnForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_turn(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_turn(self, emitter, body) }
}

impl Force for ThrustForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_thrust(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_thrust(self, emitter, body) }
}

impl Force for WaveForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { true }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_wave(self, emitter, body) }
}

impl Force for RadialForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_radial(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_radial(self, emitter, body) }
}

impl Force for DeflectorForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_deflector(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_deflector(self, emitter, body) }
}

impl Force for SpiralForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { true }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_spiral(self, emitter, body) }
}

impl Force for OrbitForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { true }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_orbit(self, emitter, body) }
}

const _: () = assert!(checksum(include_bytes!("../../shaders/sim/fixed.wgsl")) == 0xa0856be7, "shaders/sim/fixed.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/tables.wgsl")) == 0xf1651012, "shaders/sim/tables.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/hash.wgsl")) == 0x5c11238d, "shaders/sim/hash.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/particle.wgsl")) == 0x29938a8a, "shaders/sim/particle.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/spawn.wgsl")) == 0xc96e9adf, "shaders/sim/spawn.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/phases.wgsl")) == 0x50c768aa, "shaders/sim/phases.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/forces.wgsl")) == 0x5b14b065, "shaders/sim/forces.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/geometry.wgsl")) == 0x5b82f20c, "shaders/sim/geometry.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/tiles.wgsl")) == 0xc75e4318, "shaders/sim/tiles.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/collide.wgsl")) == 0x96026d05, "shaders/sim/collide.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/fate.wgsl")) == 0x116b1395, "shaders/sim/fate.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/fingerprint.wgsl")) == 0xae0b430c, "shaders/sim/fingerprint.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/jobs.wgsl")) == 0xc0efd85b, "shaders/sim/jobs.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/page.wgsl")) == 0xb5ae8e27, "shaders/sim/page.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/operations.wgsl")) == 0x8f30a49c, "shaders/sim/operations.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/shown.wgsl")) == 0xf4b8ce94, "shaders/draw/shown.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/grid.wgsl")) == 0x48c92ca0, "shaders/draw/grid.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/splat_cells.wgsl")) == 0x8459ce25, "shaders/draw/splat_cells.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/tables.wgsl")) == 0xbf5d32ac, "shaders/draw/tables.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/particle_look.wgsl")) == 0xc83a456e, "shaders/draw/particle_look.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/cpu.wgsl")) == 0x1765de11, "shaders/cpu.wgsl has changed: run scripts/generate");
