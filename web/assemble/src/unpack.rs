//! A small WebAssembly module that unpacks the program in the page. Browsers know only gzip, with
//! which the page would be two fifths larger.

use std::io::Read;

/// Gives a place for the page to put so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// False if `packed` is damaged, or gives too few bytes to fill `out`.
///
/// # Safety
/// Each is a place from [`reserve`], with its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(
    packed: *const u8,
    length: usize,
    out: *mut u8,
    room: usize,
) -> bool {
    // SAFETY: the caller has promised it.
    let (packed, out) = unsafe {
        (std::slice::from_raw_parts(packed, length), std::slice::from_raw_parts_mut(out, room))
    };
    let mut reader = lzma_rust2::XzReader::new(packed, false);
    // The checksum is read only at the end.
    reader.read_exact(out).is_ok() && reader.read(&mut [0]).is_ok_and(|more| more == 0)
}
