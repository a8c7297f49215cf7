//! The WASM entry point. `public/boot.js` calls it, and then each island as it appears.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    // Links the islands in.
    use app as _;
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_islands();
}
