//! Loading a 4096×4096 map from each format, beside the time that its decoder needs alone to read the same file.

use std::fs;
use std::hint::black_box;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::time::Duration;

use base64::prelude::*;
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use gridsight::maps::{self, Format, Import, Kind, PointKind};
use gridsight::ndarray::Array2;
use gridsight::{Cell, Grid};
use image::{DynamicImage, GrayImage, ImageFormat};
use ndarray_npy::{WritableElement, WriteNpyExt};
use serde::Deserialize;

const SIDE: usize = 4096;

/// Reads a file's values, and returns how many there are.
type Decoder = fn(&[u8]) -> usize;
/// A file's name, how to make it, and its bare decoder.
type Case = (&'static str, fn(&Grid) -> Vec<u8>, Option<Decoder>);

const CASES: [Case; 14] = [
    ("text.txt", |grid| written(grid, Format::Text), None),
    ("moving-ai.map", |grid| written(grid, Format::MovingAi), None),
    ("uint8.npy", |grid| npy(grid.to_codes()), None),
    ("fortran.npy", |grid| npy(grid.to_codes().reversed_axes()), None),
    ("float64.npy", |grid| npy(grid.to_codes().mapv(f64::from)), None),
    ("codes.csv", |grid| written(grid, Format::Csv), Some(decode_csv)),
    ("grey.png", |grid| encoded(picture(grid), ImageFormat::Png), Some(decode_image)),
    ("rgba.png", |grid| encoded(picture(grid).into_rgba8().into(), ImageFormat::Png), Some(decode_image)),
    ("grey.pgm", pgm, Some(decode_image)),
    ("csv.tmx", |grid| tmx(r#"encoding="csv""#, &listed(grid)), Some(decode_tmx_csv)),
    ("zlib.tmx", |grid| tmx(r#"encoding="base64" compression="zlib""#, &zlib(grid)), Some(decode_tmx_zlib)),
    ("zstd.tmx", |grid| tmx(r#"encoding="base64" compression="zstd""#, &zstd(grid)), Some(decode_tmx_zstd)),
    ("array.tmj", tmj, Some(decode_json)),
    ("level.ldtk", ldtk, Some(decode_json)),
];

fn formats(criterion: &mut Criterion) {
    let (folder, grid) = (tempfile::tempdir().unwrap(), maps::generate(Kind::City, SIDE, SIDE, 1).unwrap());
    for (name, make, decoder) in CASES {
        let (path, bytes) = (folder.path().join(name), make(&grid));
        fs::write(&path, &bytes).unwrap();
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::BytesDecimal(bytes.len() as u64));
        group.bench_function("load", |bencher| bencher.iter(|| assert_eq!(walls(&path), grid.count(Cell::Wall))));
        if let Some(decode) = decoder {
            let decode = || assert!(decode(&fs::read(&path).unwrap()) >= SIDE * SIDE);
            group.bench_function("decoder", |bencher| bencher.iter(decode));
        }
    }
}

fn points(criterion: &mut Criterion) {
    const ROWS: usize = 1_000_000;
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let rows: String = (0..ROWS).map(|row| format!("{},{}\n", row % SIDE, row * 7 % SIDE)).collect();
    write!(file, "x,y\n{rows}").unwrap();
    let read = || assert_eq!(maps::read_points(&file, PointKind::Observers).unwrap().len(), ROWS);
    criterion.bench_function("million-points", |bencher| bencher.iter(read));
}

fn walls(path: &Path) -> usize {
    maps::load(path, &Import::default()).unwrap().grid.count(Cell::Wall)
}

fn written(grid: &Grid, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    maps::write(grid, format, &mut bytes).unwrap();
    bytes
}

fn npy<T: WritableElement>(array: Array2<T>) -> Vec<u8> {
    let mut bytes = Vec::new();
    array.write_npy(&mut bytes).unwrap();
    bytes
}

fn picture(grid: &Grid) -> DynamicImage {
    let greys = grid.to_codes().iter().map(|code| 255 - 255 * code).collect();
    GrayImage::from_vec(SIDE as u32, SIDE as u32, greys).unwrap().into()
}

fn encoded(picture: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn pgm(grid: &Grid) -> Vec<u8> {
    [format!("P5 {SIDE} {SIDE} 255\n").as_bytes(), picture(grid).as_bytes()].concat()
}

/// Walls are tile 37, since a single digit would flatter the readers.
fn listed(grid: &Grid) -> String {
    grid.to_codes().iter().map(|&code| ["0", "37"][usize::from(code)]).collect::<Vec<_>>().join(",")
}

fn gids(grid: &Grid) -> Vec<u8> {
    grid.to_codes().iter().flat_map(|code| [37 * code, 0, 0, 0]).collect()
}

fn zlib(grid: &Grid) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&gids(grid)).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

fn zstd(grid: &Grid) -> String {
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};
    BASE64_STANDARD.encode(compress_to_vec(&gids(grid)[..], CompressionLevel::Fastest))
}

fn tmx(attributes: &str, data: &str) -> Vec<u8> {
    format!(r#"<map width="{SIDE}" height="{SIDE}"><layer><data {attributes}>{data}</data></layer></map>"#).into()
}

fn tmj(grid: &Grid) -> Vec<u8> {
    format!(r#"{{"width":{SIDE},"height":{SIDE},"layers":[{{"type":"tilelayer","data":[{}]}}]}}"#, listed(grid)).into()
}

fn ldtk(grid: &Grid) -> Vec<u8> {
    let layer = format!(r#""__identifier":"Walls","__type":"IntGrid","__cWid":{SIDE},"__cHei":{SIDE},"__gridSize":8"#);
    format!(r#"{{"layerInstances":[{{{layer},"intGridCsv":[{}]}}]}}"#, listed(grid)).into()
}

fn decode_csv(bytes: &[u8]) -> usize {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(bytes);
    reader.deserialize::<Vec<u8>>().map(|row| row.unwrap().len()).sum()
}

fn decode_image(bytes: &[u8]) -> usize {
    black_box(image::load_from_memory(bytes).unwrap()).as_bytes().len()
}

fn decode_json(bytes: &[u8]) -> usize {
    #[derive(Deserialize)]
    struct File {
        #[serde(alias = "layerInstances")]
        layers: [Layer; 1],
    }
    #[derive(Deserialize)]
    struct Layer {
        #[serde(alias = "intGridCsv")]
        data: Vec<u32>,
    }
    serde_json::from_slice::<File>(bytes).unwrap().layers[0].data.len()
}

fn xml_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let mut reader = quick_xml::Reader::from_str(str::from_utf8(bytes).unwrap());
    loop {
        if let quick_xml::events::Event::Text(text) = reader.read_event().unwrap() {
            return text.into_inner();
        }
    }
}

fn decode_tmx_csv(bytes: &[u8]) -> usize {
    xml_text(bytes).split(',').map(|gid| gid.parse().unwrap()).collect::<Vec<u32>>().len()
}

fn decode_tmx_zlib(bytes: &[u8]) -> usize {
    unpacked(flate2::bufread::ZlibDecoder::new(&BASE64_STANDARD.decode(&*xml_text(bytes)).unwrap()[..]))
}

fn decode_tmx_zstd(bytes: &[u8]) -> usize {
    unpacked(ruzstd::decoding::StreamingDecoder::new(&BASE64_STANDARD.decode(&*xml_text(bytes)).unwrap()[..]).unwrap())
}

fn unpacked(mut stream: impl Read) -> usize {
    stream.read_to_end(&mut Vec::with_capacity(4 * SIDE * SIDE)).unwrap() / 4
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = formats, points
}
criterion_main!(benches);
