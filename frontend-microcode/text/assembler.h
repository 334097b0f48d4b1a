// Turns Xenos assembly into microcode. It reads what Disassemble and Xenia write, and allows some shorthand:
//
//   - addresses may be left out, `;` separates statements, and a label may have any name;
//   - an instruction outside an exec opens one, and an exec of more than six instructions is split;
//   - a short swizzle repeats its last letter, and an ALU write mask may omit its `_`s;
//   - `mov d, s` stands for `max d, s, s`.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "spv_structurize/xenos.h"
#include "text/encode.h"

namespace spvs::xenos::assembly {

struct Statement;
// Sees each statement once it has been encoded.
using Inspector = std::function<void(Statement&)>;

// Encodes whatever has an encoding, whether or not it is a whole shader of one stage. Leaves the stage alone.
Result<Shader> Encode(std::string_view listing, Rules rules, size_t first_line = 1,
                      const Inspector& inspect = {});

// Assemble, for a part of a file.
Result<Shader> AssembleFrom(std::string_view listing, size_t first_line, std::optional<Stage> stage);

// Whether a text is meant as a listing, be it right or wrong.
bool LooksLikeListing(std::string_view text);

}  // namespace spvs::xenos::assembly
