use ::png::{BitDepth, ColorType};

use super::*;

/// One row of two pixels.
fn png(color: ColorType, depth: BitDepth, transparency: &[u8], data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6]);
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn row(pixels: &[[u8; 4]]) -> Image {
    Image::from_rgba(pixels.len() as u32, 1, pixels.concat()).unwrap()
}

#[test]
fn every_colour_type_becomes_rgba() {
    use {BitDepth::*, ColorType::*};
    for (bytes, pixels) in [
        (png(Grayscale, One, &[], &[0b0100_0000]), [[0, 0, 0, 255], [255; 4]]),
        (png(Grayscale, Eight, &[0, 9], &[7, 9]), [[7, 7, 7, 255], [9, 9, 9, 0]]),
        (png(Grayscale, Sixteen, &[], &[7, 7, 9, 9]), [[7, 7, 7, 255], [9, 9, 9, 255]]),
        (png(GrayscaleAlpha, Eight, &[], &[7, 1, 9, 2]), [[7, 7, 7, 1], [9, 9, 9, 2]]),
        (png(Indexed, Four, &[], &[0x10]), [[4, 5, 6, 255], [1, 2, 3, 255]]),
        (png(Indexed, Eight, &[8], &[1, 0]), [[4, 5, 6, 255], [1, 2, 3, 8]]),
        (png(Rgb, Eight, &[], &[1, 2, 3, 4, 5, 6]), [[1, 2, 3, 255], [4, 5, 6, 255]]),
        (png(Rgb, Sixteen, &[], &[5; 12]), [[5, 5, 5, 255]; 2]),
        (png(Rgba, Sixteen, &[], &[5; 16]), [[5; 4]; 2]),
    ] {
        assert_eq!(Image::decode(&bytes, 2).unwrap().rgba(), pixels.concat());
    }
}

#[test]
fn a_saved_picture_loads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    for image in [row(&[[1, 2, 3, 255]; 3]), row(&[[1, 2, 3, 255], [4, 5, 6, 7]])] {
        image.save(&path).unwrap();
        assert_eq!(Image::load(&path), Ok(image));
    }
    let nowhere = folder.path().join("no/a.png");
    assert!(row(&[[0; 4]]).save(&nowhere).unwrap_err().to_string().contains("cannot write"));
    assert!(
        Image::load(&nowhere).unwrap_err().to_string().contains("a.png: there is no such file")
    );
}

#[test]
fn a_huge_picture_is_refused_from_its_header_and_a_cut_one_is_an_error() {
    let bytes = row(&[[0; 4]; 9]).encode_png().unwrap();
    let header_only = Image::decode(&bytes[..33], 8).unwrap_err();
    assert_eq!(header_only.to_string(), "it has 9x1 pixels, and the limit is 8 pixels a side");
    let before_end_chunk = bytes.len() - 16;
    assert!((0..before_end_chunk).all(|length| Image::decode(&bytes[..length], 9).is_err()));
}

/// Each has 32 by 16 pixels, in four quarters.
const JPEGS: [&[u8]; 5] = [
    include_bytes!("samples/baseline.jpg"),
    include_bytes!("samples/progressive.jpg"),
    include_bytes!("samples/rgb.jpg"),
    include_bytes!("samples/cmyk.jpg"),
    include_bytes!("samples/grey.jpg"),
];
const QUARTERS: [[u8; 4]; 4] =
    [[200, 40, 40, 255], [40, 160, 60, 255], [40, 60, 200, 255], [230, 220, 90, 255]];

/// The middle of each quarter, in the order of reading.
#[track_caller]
fn assert_quarters(image: &Image, expected: [[u8; 4]; 4]) {
    let seen = [(1, 1), (3, 1), (1, 3), (3, 3)]
        .map(|(x, y)| image.pixel(x * image.width / 4, y * image.height / 4));
    assert!(row(&seen).compare(&row(&expected), 2).matches(), "{seen:?} is not {expected:?}");
}

#[test]
fn every_kind_of_jpeg_has_its_colours() {
    let [coloured @ .., grey] = JPEGS.map(|bytes| Image::decode(bytes, 32).unwrap());
    coloured.iter().for_each(|image| assert_quarters(image, QUARTERS));
    assert_quarters(&grey, [88, 113, 70, 208].map(|grey| [grey, grey, grey, 255]));
}

#[test]
fn a_photo_is_turned_as_its_exif_data_says() {
    let orders = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [3, 2, 1, 0],
        [2, 3, 0, 1],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [3, 1, 2, 0],
        [1, 3, 0, 2],
        // No orientation has this number.
        [0, 1, 2, 3],
    ];
    for (order, orientation) in orders.into_iter().zip(1..) {
        let head = b"\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        // It ends in the place of a thumbnail, which is not there.
        let bytes = [head, &[orientation, 0, 0, 0, 0, 9, 9][..], &JPEGS[0][2..]].concat();
        let image = Image::decode(&bytes, 32).unwrap();
        assert_eq!(image.width, if (5..=8).contains(&orientation) { 16 } else { 32 });
        assert_quarters(&image, order.map(|quarter| QUARTERS[quarter]));
    }
}

#[test]
fn a_huge_jpeg_is_refused_from_its_header_and_a_cut_one_is_an_error() {
    let mut huge = JPEGS[0].to_vec();
    let frame = huge.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    huge[frame + 5..][..4].fill(0xff);
    let error = Image::decode(&huge, 2048).unwrap_err().to_string();
    assert_eq!(error, "it has 65535x65535 pixels, and the limit is 2048 pixels a side");
    for bytes in JPEGS {
        for length in 2..bytes.len() - 2 {
            let error = Image::decode(&bytes[..length], 32).expect_err(&length.to_string());
            assert!(error.to_string().starts_with("the JPEG is damaged"), "{length}: {error}");
        }
    }
}

#[test]
fn a_jpeg_with_random_faults_is_an_error_or_a_picture_within_the_limit() {
    crate::property::run(2000, |rng| {
        let mut bytes = JPEGS[rng.usize(..JPEGS.len())].to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(2..bytes.len());
            bytes[at] = rng.u8(..);
        }
        match Image::decode(&bytes, 64) {
            Ok(image) => assert!(image.width.max(image.height) <= 64),
            Err(error) => {
                assert!(["JPEG", "limit"].iter().any(|it| error.to_string().contains(it)))
            }
        }
    });
}

#[test]
fn a_format_is_told_by_content_and_another_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a.png"), bytes).unwrap();
        Image::load(folder.path().join("a.png"))
    };
    assert_quarters(&load(JPEGS[0]).unwrap(), QUARTERS);
    for (bytes, words) in [
        (&b"GIF89a"[..], "a.png: it is a GIF image, not a PNG or JPEG"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "a WebP"),
        (b"BM\0\0", "a BMP"),
        (b"\0\0\0\x18ftypheic", "a HEIC"),
        (b"", "it is not a PNG or JPEG image"),
    ] {
        assert!(load(bytes).unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn a_part_is_a_rectangle_within_the_picture() {
    let sheet = Image::from_rgba(3, 3, (0..9).flat_map(|pixel| [pixel; 4]).collect()).unwrap();
    let expected = Image::from_rgba(2, 2, [[4; 4], [5; 4], [7; 4], [8; 4]].concat());
    assert_eq!(sheet.part(1, 1, 2, 2), expected);
    assert_eq!(sheet.part(0, 2, 1, 1), Some(row(&[[6; 4]])));
    for [x, y, width, height] in
        [[2, 0, 2, 1], [0, 2, 1, 2], [3, 0, 0, 1], [0, 0, 1, 0], [u32::MAX, 0, 2, 1]]
    {
        assert_eq!(sheet.part(x, y, width, height), None);
    }
}

#[test]
fn a_comparison_counts_and_marks_what_is_beyond_the_tolerance() {
    let a = row(&[[10, 10, 10, 255]; 3]);
    let b = row(&[[12, 10, 10, 255], [10, 10, 7, 255], [10, 10, 10, 250]]);
    let result = a.compare(&b, 2);
    assert_eq!(
        (result.matches(), result.differing_pixels(), result.largest_difference()),
        (false, 2, 5)
    );
    let marked = [0, 1, 2].map(|x| result.difference_image().pixel(x, 0)[1] == 0);
    assert_eq!(marked, [false, true, true]);
    assert_eq!(
        result.to_string(),
        "2 of 3 pixels differ by more than 2; the largest difference is 5"
    );
    assert!(a.compare(&b, 5).matches());
}

#[test]
fn pictures_of_different_sizes_never_match() {
    let [wide, tall] = [(2, 1), (1, 2)].map(|(w, h)| Image::from_rgba(w, h, vec![0; 8]).unwrap());
    for (a, b) in [(&wide, &tall), (&tall, &wide)] {
        let result = a.compare(b, 255);
        assert_eq!(
            (result.matches(), result.same_size(), result.differing_pixels()),
            (false, false, 2)
        );
        assert_eq!(result.difference_image().rgba().len(), 8);
    }
    assert_eq!(wide.compare(&tall, 0).to_string(), "the sizes differ: 2x1 and 1x2");
}
