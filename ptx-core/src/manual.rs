//! The manual. Start with the [`guide`]; [`attribute`] has every option.

#[doc = ptx_macros::manual_page!("guide")]
pub mod guide {}
#[doc = ptx_macros::manual_page!("attribute")]
pub mod attribute {}
#[doc = ptx_macros::manual_page!("machine-code")]
pub mod machine_code {}
#[doc = ptx_macros::manual_page!("assembler")]
pub mod assembler {}
#[doc = ptx_macros::manual_page!("encodings")]
pub mod encodings {}
#[doc = ptx_macros::manual_page!("passes")]
pub mod passes {}
#[doc = ptx_macros::manual_page!("ptx")]
pub mod ptx {}
#[doc = ptx_macros::manual_page!("validation")]
pub mod validation {}
#[doc = ptx_macros::manual_page!("builder")]
pub mod builder {}
#[doc = ptx_macros::manual_page!("tools")]
pub mod tools {}
#[doc = ptx_macros::manual_page!("amdgpu")]
pub mod amdgpu {}
#[doc = ptx_macros::manual_page!("performance")]
pub mod performance {}
#[doc = ptx_macros::manual_page!("tablegen")]
pub mod tablegen {}
#[doc = ptx_macros::manual_page!("changelog")]
pub mod changelog {}
#[doc = ptx_macros::manual_page!("architecture")]
pub mod architecture {}
