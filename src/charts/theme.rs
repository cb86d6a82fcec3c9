//! Colours. The series colours follow Okabe and Ito's palette, which stays distinct under colour blindness.

use plotters::style::RGBColor;

/// A colour by its role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// What happened.
    Actual,
    /// What a model says.
    Accent,
    /// What needs a look.
    Alert,
    /// Context, and the text on axes.
    Muted,
    /// Grid lines.
    Grid,
    /// A step from faint (0) to the accent (1), for things in order.
    Fade(f64),
    /// One of several unordered things. The first is the accent.
    Series(usize),
}

/// Light or dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// Dark marks on white.
    Light,
    /// Light marks on near black.
    Dark,
}

impl Theme {
    /// The colour that plays a role.
    pub fn colour(self, ink: Ink) -> RGBColor {
        let pick = |light: u32, dark: u32| {
            let [_, red, green, blue] = if self == Self::Light { light } else { dark }.to_be_bytes();
            RGBColor(red, green, blue)
        };
        match ink {
            Ink::Actual => pick(0x26323f, 0xdde4ec),
            Ink::Accent => pick(0x0b6bb1, 0x62b4f0),
            Ink::Alert => pick(0xc4520a, 0xf0a04b),
            Ink::Muted => pick(0x5f6b7a, 0x9aa7b6),
            Ink::Grid => pick(0xe7ebef, 0x2a333f),
            Ink::Series(index) => match index % 9 {
                0 => self.colour(Ink::Accent),
                1 => self.colour(Ink::Alert),
                2 => pick(0x00805e, 0x3fc9a0),
                3 => pick(0xa8508a, 0xe59ac6),
                4 => self.colour(Ink::Actual),
                5 => pick(0x8f7400, 0xe3d24a),
                6 => pick(0x6a4fc0, 0xb3a1f5),
                7 => pick(0xb3263e, 0xff8f9f),
                _ => self.colour(Ink::Muted),
            },
            Ink::Fade(share) => {
                let (from, to) = (pick(0xd3dae1, 0x384452), self.colour(Ink::Accent));
                let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
                RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
            }
        }
    }
}
