//! How values are written in an effect file. Each module here is for `#[serde(with)]`.

use std::ops::RangeInclusive;

use toml::Value;

use crate::math::{Color, Lerp, Ramp};

type Read<T> = Result<T, String>;

macro_rules! notation {
    ($($name:ident: $kind:ty = $read:expr, $write:expr;)*) => {$(
        pub mod $name {
            use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

            use super::*;

            pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<$kind, D::Error> {
                let read: fn(&Value) -> Read<$kind> = $read;
                read(&Value::deserialize(from)?).map_err(de::Error::custom)
            }

            pub fn serialize<S: Serializer>(value: &$kind, to: S) -> Result<S::Ok, S::Error> {
                let write: fn(&$kind) -> Option<Value> = $write;
                write(value).serialize(to)
            }
        }
    )*};
}

notation! {
    angle: f32 = radians, |it| Some(degrees(it));
    pair: [f32; 2] = |it| two(it, number), |it| Some(both(it, plain));
    angle_pair: [f32; 2] = |it| two(it, radians), |it| Some(both(it, degrees));
    color: Color = super::color, |it| Some(hex(it));
    optional_color: Option<Color> = |it| super::color(it).map(Some), |it| it.as_ref().map(hex);
    color_pair: [Color; 2] = |it| two(it, color), |it| Some(both(it, hex));
    optional_pair: Option<[f32; 2]> = |it| two(it, number).map(Some), |it| Some(both(&(*it)?, plain));
    span: RangeInclusive<f32> = |it| range(it, number), |it| Some(ends(it, plain));
    angle_span: RangeInclusive<f32> = |it| range(it, radians), |it| Some(ends(it, degrees));
    optional_span: Option<RangeInclusive<f32>> = |it| range(it, number).map(Some), |it| Some(ends(it.as_ref()?, plain));
    ramp: Ramp<f32> = |it| curve(it, number), |it| Some(stops(it, plain));
    angle_ramp: Ramp<f32> = |it| curve(it, radians), |it| Some(stops(it, degrees));
    color_ramp: Ramp<Color> = |it| curve(it, color), |it| Some(stops(it, hex));
    colors: Vec<Ramp<Color>> = read_colors, |it| Some(write_colors(it));
}

fn number(value: &Value) -> Read<f32> {
    let found = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    found.map(|it| it as f32).ok_or_else(|| format!("expected a number, and found {value}"))
}

fn plain(number: &f32) -> Value {
    Value::from(*number)
}

fn radians(value: &Value) -> Read<f32> {
    number(value).map(|degrees| f64::from(degrees).to_radians() as f32)
}

/// Rounded, so that whole degrees stay whole.
fn degrees(radians: &f32) -> Value {
    Value::from((f64::from(*radians).to_degrees() * 1e4).round() / 1e4)
}

/// `"#rrggbb"` or `"#rrggbbaa"`, and then perhaps `* 0.5` for its brightness.
fn color(value: &Value) -> Read<Color> {
    let parse = || {
        let text = value.as_str()?;
        let (digits, gain) = text.split_once('*').unwrap_or((text, "1"));
        let digits = digits.trim().trim_start_matches('#');
        let digits: String = match digits.len() {
            3 | 4 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
            6 | 8 => digits.to_owned(),
            _ => return None,
        };
        let [r, g, b, a] = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?.to_be_bytes();
        let gain = gain.trim().parse().ok().filter(|_| !digits.starts_with('+'))?;
        Some(Color::rgb8(r, g, b).faded(f32::from(a) / 255.0).brightened(gain))
    };
    parse().ok_or_else(|| format!(r##"expected a colour such as "#ff8800", "#ff880080" or "#ff8800 * 0.5", and found {value}"##))
}

fn hex(&Color { r, g, b, a }: &Color) -> Value {
    let is_byte =
        |channel: f32| channel <= 1.0 && (channel * 255.0 - (channel * 255.0).round()).abs() < 1e-3;
    let gain =
        if [r, g, b].into_iter().all(is_byte) { 1.0 } else { (r.max(g).max(b) * 1e4).ceil() / 1e4 };
    let [r, g, b, a] =
        [r / gain, g / gain, b / gain, a].map(|channel| (channel * 255.0).round() as u8);
    let mut text = format!("#{r:02x}{g:02x}{b:02x}");
    text.extend((a != 255).then(|| format!("{a:02x}")));
    text.extend((gain != 1.0).then(|| format!(" * {gain}")));
    text.into()
}

/// Two values, or one for both.
fn two<T: Copy>(value: &Value, one: fn(&Value) -> Read<T>) -> Read<[T; 2]> {
    match value.as_array().map(Vec::as_slice) {
        None => one(value).map(|it| [it; 2]),
        Some([first, second]) => Ok([one(first)?, one(second)?]),
        Some(list) => Err(format!("expected one value or a list of two, and found {}", list.len())),
    }
}

fn both<T: PartialEq>([first, second]: &[T; 2], one: fn(&T) -> Value) -> Value {
    if first == second { one(first) } else { vec![one(first), one(second)].into() }
}

fn range(value: &Value, one: fn(&Value) -> Read<f32>) -> Read<RangeInclusive<f32>> {
    two(value, one)
        .map(|[first, second]| if second < first { second..=first } else { first..=second })
}

fn ends(range: &RangeInclusive<f32>, one: fn(&f32) -> Value) -> Value {
    both(&[*range.start(), *range.end()], one)
}

/// One value, a list of them that is spread evenly, or a list of positions and values.
fn curve<T: Lerp>(value: &Value, one: fn(&Value) -> Read<T>) -> Read<Ramp<T>> {
    let Some(list) = value.as_array() else { return one(value).map(Ramp::constant) };
    let stop = |(index, stop): (usize, &Value)| match stop.as_array().map(Vec::as_slice) {
        None => Ok((even(index, list.len()), one(stop)?)),
        Some([at, value]) if (0.0..=1.0).contains(&number(at)?) => Ok((number(at)?, one(value)?)),
        Some(_) => Err(format!("expected a position from 0 to 1 and a value, and found {stop}")),
    };
    let stops = list.iter().enumerate().map(stop).collect::<Read<_>>()?;
    Ramp::from_stops(stops).ok_or_else(|| "expected at least one value".to_owned())
}

fn even(index: usize, count: usize) -> f32 {
    index as f32 / (count - 1).max(1) as f32
}

fn stops<T: Lerp>(ramp: &Ramp<T>, one: fn(&T) -> Value) -> Value {
    let stops = ramp.stops();
    let is_even = stops.iter().enumerate().all(|(index, stop)| stop.0 == even(index, stops.len()));
    let stop = |(at, value): &(f32, T)| {
        if is_even { one(value) } else { vec![plain(at), one(value)].into() }
    };
    if let [(_, only)] = stops { one(only) } else { Value::Array(stops.iter().map(stop).collect()) }
}

/// One ramp, or `{ by_tag = [...] }` with one for each tag.
fn read_colors(value: &Value) -> Read<Vec<Ramp<Color>>> {
    let Some(table) = value.as_table() else { return Ok(vec![curve(value, color)?]) };
    let ramps = table.get("by_tag").and_then(Value::as_array).filter(|_| table.len() == 1);
    let ramps = ramps.ok_or("expected a colour, a list of them, or { by_tag = [...] }")?;
    ramps.iter().map(|ramp| curve(ramp, color)).collect()
}

fn write_colors(ramps: &[Ramp<Color>]) -> Value {
    if let [only] = ramps {
        return stops(only, hex);
    }
    let by_tag = Value::Array(ramps.iter().map(|ramp| stops(ramp, hex)).collect());
    Value::Table([("by_tag".to_owned(), by_tag)].into_iter().collect())
}
