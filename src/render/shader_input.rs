use glam::{Mat2, Mat3, Mat4, Vec2, Vec3, Vec4};

use crate::math::Color;
use crate::picture::Image;

/// A value for [`Shader::with`](super::Shader::with): an [`Image`] for a texture, or numbers for a
/// member of the uniform.
///
/// Numbers are made from a number, a `bool`, a vector, a matrix, a [`Color`] with its alpha multiplied
/// in, or a slice or an array of any of those. They fill the member in order, whatever its padding.
#[derive(Clone, Debug)]
pub struct ShaderInput(pub(super) Value);

#[derive(Clone, Debug)]
pub(super) enum Value {
    Numbers(Vec<f64>),
    Image(Image),
}

macro_rules! numbers_from {
    ($($kind:ty: $numbers:expr),+) => {$(
        impl From<$kind> for ShaderInput {
            fn from(value: $kind) -> Self {
                Self::from([value].as_slice())
            }
        }

        impl From<&[$kind]> for ShaderInput {
            fn from(values: &[$kind]) -> Self {
                Self(Value::Numbers(values.iter().flat_map($numbers).map(f64::from).collect()))
            }
        }

        impl<const N: usize> From<[$kind; N]> for ShaderInput {
            fn from(values: [$kind; N]) -> Self {
                Self::from(values.as_slice())
            }
        }
    )+};
}

numbers_from!(
    f32: |&it| [it],
    f64: |&it| [it],
    i32: |&it| [it],
    u32: |&it| [it],
    bool: |&it| [it],
    Vec2: Vec2::to_array,
    Vec3: Vec3::to_array,
    Vec4: Vec4::to_array,
    Mat2: Mat2::to_cols_array,
    Mat3: Mat3::to_cols_array,
    Mat4: Mat4::to_cols_array,
    Color: |it| it.premultiplied()
);

impl From<&Image> for ShaderInput {
    fn from(image: &Image) -> Self {
        Self(Value::Image(image.clone()))
    }
}
