//! What stands for the mixer without the `sound` feature.

use std::borrow::Cow;

use super::{Cue, Sound, Volumes};
use crate::error::Result;

pub enum Mixer {}

#[derive(Clone)]
pub struct Samples;

pub fn decode(_: Cow<'static, [u8]>) -> Result<Samples> {
    Ok(Samples)
}

impl Mixer {
    pub fn open(_: Volumes) -> Option<Self> {
        None
    }

    pub fn play(&mut self, _: &Cue) -> Result<()> {
        match *self {}
    }

    pub fn update(&mut self, _: Option<&Sound>, _: Volumes, _: bool) -> Result<()> {
        match *self {}
    }
}
