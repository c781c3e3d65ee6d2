//! Feeds the table reader. An input is a list of edits to a good table, whose checksums are then put right, so that
//! the damage gets past them.

#![no_main]

use gridsight::table::{Shard, Table, merge};
use gridsight::{Cell, Engine};

const SAMPLE: &[u8] = include_bytes!("../../tests/samples/version1.gsv");
const TILES: usize = 8;
const FOOTER: usize = SAMPLE.len() - 12;
const INDEX: usize = FOOTER - 8 * (TILES + 1);

fn record_start(tile: usize) -> usize {
    u64::from_le_bytes(*SAMPLE[INDEX + 8 * tile..].first_chunk().unwrap()) as usize
}

fn seal(bytes: &mut [u8], at: usize, seed: usize, covered: std::ops::Range<usize>) {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed as u32);
    hasher.update(&bytes[covered]);
    bytes[at..at + 4].copy_from_slice(&hasher.finalize().to_le_bytes());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = Shard::from_bytes(input);
    let mut bytes = SAMPLE.to_vec();
    for &[low, high, value] in input.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % SAMPLE.len()] = value;
    }
    seal(&mut bytes, record_start(0) - 4, 0, 0..record_start(0) - 4);
    (0..TILES)
        .for_each(|tile| seal(&mut bytes, record_start(tile), tile, record_start(tile) + 4..record_start(tile + 1)));
    seal(&mut bytes, FOOTER + 8, 0, INDEX..FOOTER);

    let Ok(shard) = Shard::from_bytes(&bytes) else { return };
    _ = merge(&[shard], std::io::sink());
    let Ok(mut table) = Table::from_bytes(&bytes) else { return };
    let (mut engine, mut grid) = (Engine::new().with_threads(1).unwrap(), table.grid().clone());
    let cells: Vec<_> = grid.bounds().points().step_by(11).collect();
    cells.iter().for_each(|&from| cells.iter().for_each(|&to| _ = table.sees(from, to)));
    _ = table.verify(&mut engine);
    grid.set(cells[cells.len() / 2], Cell::Window).unwrap();
    _ = table.update(&mut engine, &grid);
    _ = table.write(std::io::sink());
});
