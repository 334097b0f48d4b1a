// The translator's own code, for hooks that are written in GLSL. docs/xenos-hooks.md is the manual.
// GLSL wants a body for each function, so these have one, which the translator replaces.

// The word of guest memory at a byte address, as a little-endian load sees it.
uint xenos_guest_word(const uint byte_address) { return 0u; }
// The order is numbered as in a fetch constant, from 0 to 3.
uint xenos_swap_bytes(const uint word, const uint order) { return 0u; }
// The console's piecewise linear gamma curve.
vec3 xenos_encode_gamma(const vec3 color) { return color; }
vec3 xenos_decode_gamma(const vec3 color) { return color; }
