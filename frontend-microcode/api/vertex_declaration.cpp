#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "base/message.h"
#include "decode/program.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kMaxOffset = (1U << 22) - 1;

const char* FaultOf(const DeclaredElement& element) {
  if (element.fetch_constant > 95) return "its fetch constant is above 95";
  if (!FindVertexFormat(element.format)) return "its format is not that of a vertex fetch";
  if (element.stride > 255) return "its stride is above 255 words";
  if (element.offset > kMaxOffset) return "its offset does not fit in 22 bits";
  if (std::ranges::max(element.swizzle) > static_cast<uint8_t>(Selector::kOne))
    return "its swizzle has a value above 5";
  return nullptr;
}

// The instruction's selector picks a lane of the element, and the element's swizzle a component of the data.
Selector Compose(Selector selector, const DeclaredElement& element) {
  if (selector > Selector::kW) return selector;
  const auto chosen = static_cast<Selector>(element.swizzle[static_cast<size_t>(selector)]);
  const bool lacks_w = FindVertexFormat(element.format)->widths[3] == 0;
  return chosen == Selector::kW && lacks_w ? Selector::kOne : chosen;
}

void Fill(const VertexFetch& fetch, const DeclaredElement& element, std::span<uint32_t> words) {
  const auto set = [&](uint32_t word, uint32_t first, uint32_t count, uint32_t value) {
    words[word] = (words[word] & ~(((1U << count) - 1) << first)) | value << first;
  };
  set(0, 20, 5, element.fetch_constant / 3);
  set(0, 25, 2, element.fetch_constant % 3);
  for (uint32_t lane = 0; lane < 4; ++lane)
    set(1, 3 * lane, 3, static_cast<uint32_t>(Compose(fetch.selectors[lane], element)));
  set(1, 12, 1, element.is_signed);
  set(1, 13, 1, element.is_integer);
  set(1, 16, 6, element.format);
  set(2, 0, 8, element.stride);
  set(2, 8, 23, element.offset);
}

}  // namespace

Status ApplyVertexDeclaration(View<DeclaredElement> declaration, Shader& shader) {
  for (size_t index = 0; index < declaration.size(); ++index) {
    if (const char* fault = FaultOf(declaration[index]))
      return MakeError(ErrorCode::kMalformed, "element ", index, " of the vertex declaration: ", fault);
  }
  Program program;
  if (Status status = Decode(shader.stage, shader.microcode, program, /*lenient*/ true); !status)
    return status;

  std::vector<uint32_t> microcode = shader.microcode;
  std::pair<uint32_t, uint32_t> stream;  // The constant and stride of the last full fetch.
  for (const Instruction& instruction : program.instructions) {
    const auto* fetch = std::get_if<VertexFetch>(&instruction.operation);
    if (!fetch) continue;
    if (!fetch->is_mini) stream = {fetch->fetch_constant, fetch->stride};
    const auto named = std::ranges::find(shader.vertex_elements, instruction.slot, &VertexElement::slot);
    if (fetch->format != 0 || named == shader.vertex_elements.end()) continue;
    const DeclaredElement* element =
        std::ranges::find(declaration, named->semantic, &DeclaredElement::semantic);
    if (element == declaration.end()) {
      return MakeError(ErrorCode::kMalformed, "microcode slot ", instruction.slot,
                       ": the vertex declaration has no element of usage ",
                       static_cast<uint32_t>(named->semantic.usage), " and index ", named->semantic.index);
    }
    const std::pair declared{element->fetch_constant, element->stride};
    if (fetch->is_mini && stream != declared) {
      return MakeError(ErrorCode::kUnsupported, "microcode slot ", instruction.slot,
                       ": a mini fetch cannot read another stream than the full fetch before it");
    }
    stream = declared;
    Fill(*fetch, *element, std::span(microcode).subspan(3 * size_t{instruction.slot}, 3));
  }
  shader.microcode = std::move(microcode);
  return {};
}

}  // namespace spvs::xenos
