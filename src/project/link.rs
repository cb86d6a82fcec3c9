//! A project in a URL's fragment, which a browser never sends to a server.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use super::file::{self, Results};
use super::{Archive, Project};
use crate::{Error, Result};

/// How such a fragment starts.
pub const PREFIX: &str = "#project=";
/// Browsers take links of up to one or two million characters.
const LONGEST: usize = 500_000;
const LARGEST_UNPACKED: usize = 10_000_000;

/// The fragment that holds a project.
#[inline]
pub fn pack(project: &Project, archive: &Archive) -> Result<String> {
    let (json, mut packed) = (file::save(project, archive, Results::Forecasts), Vec::new());
    let is_packed = json.len() <= LARGEST_UNPACKED
        && ZlibEncoder::new(json.as_bytes(), Compression::default()).read_to_end(&mut packed).is_ok();
    let fragment = format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    let refusal = "This project is too large for a link. Remove the series that it does not need, or send its file.";
    if is_packed && fragment.len() <= LONGEST { Ok(fragment) } else { Err(Error::File(refusal.into())) }
}

/// The project in a fragment.
#[inline]
pub fn unpack(fragment: &str) -> Result<(Project, Archive)> {
    let broken = || {
        Error::File(
            "The link is incomplete. Some mail and chat programs cut long links short, so ask for the project's file."
                .into(),
        )
    };
    // A sentence's full stop or bracket is often taken for part of a link.
    let text = fragment.trim_start_matches(PREFIX).trim_end_matches(['.', ',', ')', '>']);
    let (packed, mut json) = (BASE64_URL_SAFE_NO_PAD.decode(text).map_err(|_| broken())?, Vec::new());
    ZlibDecoder::new(&packed[..]).take(LARGEST_UNPACKED as u64 + 1).read_to_end(&mut json).map_err(|_| broken())?;
    if json.len() > LARGEST_UNPACKED {
        return Err(Error::File(format!(
            "The link unpacks to more than the limit of {} MB.",
            LARGEST_UNPACKED / 1_000_000
        )));
    }
    file::open(&json)
}
