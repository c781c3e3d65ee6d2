//! Word-sized access to bit strings that are stored as bytes, lowest bit first.

/// How many bits one unaligned load is sure to give.
pub(crate) const WORD: usize = 56;

/// The `count` lowest bits, for `count` below 64.
#[inline(always)]
pub(crate) fn low(count: usize) -> u64 {
    (1 << count) - 1
}

/// The eight bytes from `at`.
#[inline(always)]
pub(crate) fn load(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(bytes[at..at + 8].try_into().expect("the slice has eight bytes"))
}

#[inline(always)]
pub(crate) fn store(bytes: &mut [u8], at: usize, word: u64) {
    bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
}

/// At least [`WORD`] bits from bit number `at`. The string needs eight bytes of slack at its end.
#[inline(always)]
pub(crate) fn read(bytes: &[u8], at: usize) -> u64 {
    load(bytes, at / 8) >> (at % 8)
}

/// Sets the bits of `word`, which has at most [`WORD`], from bit number `at`.
#[inline(always)]
pub(crate) fn merge(bytes: &mut [u8], at: usize, word: u64) {
    store(bytes, at / 8, load(bytes, at / 8) | word << (at % 8));
}

/// Sets `count` bits from bit number `at`.
#[inline(always)]
pub(crate) fn fill(bytes: &mut [u8], mut at: usize, mut count: usize) {
    if count > WORD {
        std::hint::cold_path();
        let (first, end) = (at / 8 + 1, (at + count) / 8);
        bytes[first - 1] |= !0 << (at % 8);
        bytes[first..end].fill(!0);
        (at, count) = (end * 8, (at + count) % 8);
    }
    merge(bytes, at, low(count));
}

#[inline(always)]
pub(crate) fn get(bytes: &[u8], at: usize) -> bool {
    bytes[at / 8] >> (at % 8) & 1 != 0
}

#[inline(always)]
pub(crate) fn put(bytes: &mut [u8], at: usize, value: bool) {
    bytes[at / 8] = bytes[at / 8] & !(1 << (at % 8)) | u8::from(value) << (at % 8);
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
