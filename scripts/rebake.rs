//! Bakes the frozen sample afresh by each kernel and instruction set, and panics if a byte differs. For `cross`.

use gridsight::table::{Bake, Table};
use gridsight::{Engine, Isa, Kernel};

const FROZEN: &[u8] = include_bytes!("../tests/samples/version1.gsv");

fn main() {
    let table = Table::from_bytes(FROZEN).unwrap();
    for (isa, kernel) in Isa::available().flat_map(|isa| Kernel::ALL.map(|kernel| (isa, kernel))) {
        let (mut engine, mut bytes) = (Engine::new().with_isa(isa).with_kernel(kernel), Vec::new());
        Bake::new(table.grid(), table.rules())
            .unwrap()
            .with_notes(table.notes())
            .write(&mut engine, &mut bytes)
            .unwrap();
        assert!(bytes == FROZEN);
    }
}
