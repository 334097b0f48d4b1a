#include "analyze/vertex_fetches.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <variant>
#include <vector>

#include "analyze/computed_indices.h"
#include "analyze/operands.h"
#include "base/message.h"

namespace spvs::xenos {
namespace {

bool ReadsData(const VertexFetch& fetch) { return ResultLanes(fetch, kAllLanes) != 0; }

bool ReadSameData(const VertexFetchInfo& a, const VertexFetchInfo& b) {
  if (a.semantic && b.semantic) return *a.semantic == *b.semantic;
  const auto layout = [](const VertexFetchInfo& f) {
    return std::tie(f.fetch_constant, f.format, f.stride, f.offset, f.is_signed, f.is_integer);
  };
  return a.slot == b.slot || (a.format != 0 && layout(a) == layout(b));
}

// Whether r0.x starts as the index by which the device fetches attributes.
bool StartsWithDeviceIndex(const Shader& shader, const Key& key, const DrawLayout& draw) {
  if (key.domain != Domain::kNone || shader.domain != Domain::kNone) return false;
  if (key.expansion == Expansion::kPoints || key.expansion == Expansion::kRectangles) return false;
  return !(draw.closing_index || draw.loads_index || draw.index_byte_order || draw.index_base ||
           draw.index_range);
}

class VertexFetchLister {
 public:
  VertexFetchLister(const Shader& shader, const Program& program, const Key& key, const Host& host,
                    Survey& survey)
      : shader_(shader), program_(program), key_(key), host_(host), survey_(survey) {
    for (const Attribute& attribute : host.attributes)
      next_location_ = std::max(next_location_, attribute.location + 1U);
  }

  Status Add(const VertexFetch& fetch, size_t index) {
    std::vector<VertexFetchInfo>& list = survey_.vertex_fetches;
    const uint32_t slot = program_.instructions[index].slot;
    if (!fetch.is_mini) last_full_ = &fetch;
    survey_.resource_of[index] = Survey::kOnlySetsAddress;
    if (fetch.format == 0 && !ReadsData(fetch)) return {};
    if (list.size() == kMaxVertexFetches) {
      return MakeError(ErrorCode::kLimitExceeded, "microcode slot ", slot,
                       ": the shader has more vertex fetches than the limit of ", kMaxVertexFetches);
    }
    if (shader_.stage == Stage::kPixel && fetch.format == 0) {
      return MakeError(ErrorCode::kUnsupported, "microcode slot ", slot,
                       ": the vertex fetch has no format, and a pixel shader has no attributes");
    }
    const VertexFetch& full = last_full_ ? *last_full_ : fetch;
    VertexFetchInfo info{slot,         full.fetch_constant, fetch.format,    full.stride,
                         fetch.offset, fetch.is_signed,     fetch.is_integer};
    const auto element = std::ranges::find(shader_.vertex_elements, slot, &VertexElement::slot);
    if (element != shader_.vertex_elements.end()) info.semantic = element->semantic;
    info.source = SourceOf(fetch, index);
    if (Status status = Locate(info); !status) return status;
    survey_.resource_of[index] = static_cast<uint16_t>(list.size());
    list.push_back(info);
    return {};
  }

 private:
  FetchSource SourceOf(const VertexFetch& fetch, size_t index) {
    const bool has_memory =
        shader_.stage == Stage::kPixel || host_.vertex_source == VertexSource::kGuestMemory;
    if (fetch.format != 0 && has_memory) return FetchSource::kGuestMemory;
    if (!StartsWithDeviceIndex(shader_, key_, host_.draw)) return FetchSource::kTable;
    if (is_computed_.empty()) is_computed_ = FindComputedIndices(program_);
    return is_computed_[index] ? FetchSource::kTable : FetchSource::kAttribute;
  }

  Status Locate(VertexFetchInfo& info) {
    const std::vector<VertexFetchInfo>& list = survey_.vertex_fetches;
    const auto same =
        std::ranges::find_if(list, [&](const auto& other) { return ReadSameData(info, other); });
    if (same != list.end()) {
      info.location = same->location;
      info.type = same->type;
      return {};
    }
    const auto fixed = std::ranges::find(host_.attributes, info.semantic, &Attribute::semantic);
    if (fixed == host_.attributes.end()) {
      info.location = next_location_++;
      return {};
    }
    info.location = fixed->location;
    info.type = fixed->type;
    const auto rival = std::ranges::find(list, info.location, &VertexFetchInfo::location);
    if (rival == list.end()) return {};
    return MakeError(ErrorCode::kUnsupported, "microcode slots ", rival->slot, " and ", info.slot,
                     " fetch different semantics, and the host puts both at location ", info.location);
  }

  const Shader& shader_;
  const Program& program_;
  const Key& key_;
  const Host& host_;
  Survey& survey_;
  const VertexFetch* last_full_ = nullptr;
  uint32_t next_location_ = 0;
  std::vector<bool> is_computed_;  // Found on first need.
};

}  // namespace

Status ListVertexFetches(const Shader& shader, const Program& program, const Key& key, const Host& host,
                         Survey& survey) {
  survey.vertex_fetches.clear();
  VertexFetchLister lister(shader, program, key, host, survey);
  for (size_t index = 0; index < program.instructions.size(); ++index) {
    const auto* fetch = std::get_if<VertexFetch>(&program.instructions[index].operation);
    if (!fetch) continue;
    if (Status status = lister.Add(*fetch, index); !status) return status;
  }
  return {};
}

}  // namespace spvs::xenos
