#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ptx_tests::cdna::machine_code(input);
});
