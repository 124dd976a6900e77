//! Each mistake in a declaration is one compile error at the user's own token.
//!
//! After a change of wording, `TRYBUILD=overwrite cargo test -p ptx-mistakes` rewrites the
//! expected messages.

#[test]
fn mistakes_are_reported_at_their_tokens() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}
