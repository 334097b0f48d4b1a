// ALU and fetch instructions as text. Tools parse Xenia's listings, so every space and omission follows them,
// but for two things that change the result and would be lost: NoZero, and the lanes of a 1D fetch.
#include <algorithm>
#include <cstdlib>

#include "base/message.h"
#include "text/listing.h"
#include "text/mnemonics.h"

namespace spvs::xenos {
namespace {

constexpr std::string_view kComponents = "xyzw";

std::string RegisterNumber(uint32_t index, Indexing indexing, bool bracketed = false) {
  if (indexing != Indexing::kNone) return Concat("[", index, indexing == Indexing::kLoop ? "+aL]" : "+a0]");
  return bracketed ? Concat("[", index, "]") : Concat(index);
}

std::string SourceText(const Source& source, uint32_t lanes) {
  std::string text =
      Concat(source.negate ? "-" : "", source.is_constant ? "c" : "r", source.absolute ? "_abs" : "",
             RegisterNumber(source.index, source.indexing, source.absolute));
  if (lanes == 4 && source.swizzle == Swizzle{}) return text;
  text += '.';
  for (uint32_t lane = 0; lane < lanes; ++lane) text += kComponents[source.swizzle[lane]];
  return text;
}

std::string TemporaryName(const Destination& destination) {
  return Concat("r",
                RegisterNumber(destination.index, destination.relative ? Indexing::kLoop : Indexing::kNone));
}

std::string ExportName(uint32_t number, Stage stage) {
  switch (number) {
    case kExportAddress:
      return "eA";
    case kExportDepth:
      return "oDepth";
    case kExportPosition:
      return "oPos";
    case kExportPoint:
      return "oPts";
    default:
      if (number >= kExportData) return Concat("eM", number - kExportData);
      return Concat(stage == Stage::kPixel ? "oC" : "o", number);
  }
}

// `lanes` has one character for each of the four.
std::string MaskSuffix(const std::string& lanes) {
  if (lanes == kComponents) return "";
  return lanes == "____" ? "._" : "." + lanes;
}

// `value / 2^fraction_bits` in the fewest decimal digits.
std::string FixedPoint(int value, int fraction_bits) {
  const int mask = (1 << fraction_bits) - 1;
  std::string text = Concat(value < 0 ? "-" : "", std::abs(value) >> fraction_bits);
  int fraction = std::abs(value) & mask;
  if (fraction != 0) text += '.';
  for (; fraction != 0; fraction = fraction * 10 & mask) text += Concat(fraction * 10 >> fraction_bits);
  return text;
}

// A 1D fetch whose selectors differ reads two coordinates, so the listing must show that they differ.
uint32_t LanesOf1DFetch(const TextureFetch& fetch) {
  const Swizzle swizzle = fetch.source.swizzle;
  if (fetch.dimension != Dimension::k1D) return 0;
  return swizzle[0] != swizzle[1] ? 2 : swizzle[0] != swizzle[2] ? 3 : 1;
}

class InstructionLister {
 public:
  InstructionLister(const Condition& condition, Stage stage, std::string& text)
      : prefix_(PredicatePrefix(condition)), stage_(stage), text_(text) {}

  void operator()(const Alu& alu) {
    const bool has_scalar = !IsUnusedScalar(alu);
    const bool has_vector = !IsUnusedVector(alu) || (alu.is_export && !has_scalar);
    if (!has_vector && !has_scalar) Add("   ", prefix_, "nop");
    if (has_vector) {
      const OpInfo& info = Info(alu.vector_op);
      Add("   ", prefix_, info.name,
          AluDestination(alu, alu.vector_destination, alu.zero_mask, alu.one_mask));
      for (uint32_t i = 0; i < info.source_count; ++i) Add(", ", SourceText(alu.vector_sources[i], 4));
    }
    if (has_scalar) {
      Add(has_vector ? "\n              + " : "   ", prefix_, Info(alu.scalar_op).name,
          AluDestination(alu, alu.scalar_destination, 0, 0));
      AddScalarSources(alu);
    }
  }

  void operator()(const VertexFetch& fetch) {
    Add("   ", prefix_, fetch.is_mini ? "vfetch_mini " : "vfetch_full ", FetchDestination(fetch));
    if (!fetch.is_mini) Add(", ", SourceText(fetch.source, 1), ", vf", 95 - fetch.fetch_constant);
    if (!fetch.is_mini && fetch.round_index) Add(", RoundIndex=true");
    if (fetch.exponent != 0) Add(", ExpAdjust=", fetch.exponent);
    if (fetch.offset != 0) Add(", Offset=", fetch.offset);
    if (fetch.format != 0) Add(", DataFormat=", FindVertexFormat(fetch.format)->name);
    if (!fetch.is_mini && fetch.stride != 0) Add(", Stride=", fetch.stride);
    if (fetch.is_signed) Add(", Signed=true");
    if (fetch.is_integer) Add(", NumFormat=integer");
    if (fetch.without_zero) Add(", NoZero=true");
    if (fetch.prefetch_count > 1) Add(", PrefetchCount=", fetch.prefetch_count);
  }

  void operator()(const TextureFetch& fetch) {
    Add("   ", prefix_, kTextureMnemonics[static_cast<size_t>(fetch.op)]);
    if (fetch.op >= TextureOp::kSetLod) {
      Add(" ", SourceText(fetch.source, fetch.op == TextureOp::kSetLod ? 1 : 3));
      return;
    }
    const auto dimension = static_cast<uint32_t>(fetch.dimension);
    const uint32_t axes = fetch.dimension == Dimension::kCube ? 3 : dimension + 1;
    const bool is_gradients = fetch.op == TextureOp::kGetGradients;
    Add(is_gradients ? "" : kDimensionMnemonics[dimension], " ", FetchDestination(fetch), ", ",
        SourceText(fetch.source, is_gradients ? 2 : std::max(axes, LanesOf1DFetch(fetch))), ", tf",
        fetch.sampler.fetch_constant);
    AddTextureAttributes(fetch, axes);
  }

 private:
  template <typename... Parts>
  void Add(const Parts&... parts) {
    text_ += Concat(parts...);
  }

  // An unused half is encoded as `max r0._, r0, r0` or `retain_prev r0._`.
  static bool IsUnused(const Alu& alu, const Destination& destination) {
    return destination.mask == 0 && !destination.saturate &&
           (alu.is_export || (destination.index == 0 && !destination.relative));
  }
  static bool IsUnusedVector(const Alu& alu) {
    return alu.vector_op == VectorOp::kMax && IsUnused(alu, alu.vector_destination) &&
           (alu.zero_mask | alu.one_mask) == 0 && alu.vector_sources[0] == Source{} &&
           alu.vector_sources[1] == Source{};
  }
  static bool IsUnusedScalar(const Alu& alu) {
    return alu.scalar_op == ScalarOp::kRetainPrev && IsUnused(alu, alu.scalar_destination);
  }

  std::string AluDestination(const Alu& alu, const Destination& destination, LaneMask zeros,
                             LaneMask ones) const {
    std::string lanes = "____";
    for (uint32_t lane = 0; lane < 4; ++lane) {
      if (destination.mask >> lane & 1) lanes[lane] = kComponents[lane];
      if (zeros >> lane & 1) lanes[lane] = '0';
      if (ones >> lane & 1) lanes[lane] = '1';
    }
    return Concat(destination.saturate ? "_sat " : " ",
                  alu.is_export ? ExportName(destination.index, stage_) : TemporaryName(destination),
                  MaskSuffix(lanes));
  }

  void AddScalarSources(const Alu& alu) {
    const uint32_t count = Info(alu.scalar_op).source_count;
    const auto& [a, b] = alu.scalar_sources;
    if (count > 0) Add(", ", SourceText(a, 1));
    if (count < 2) return;
    if (alu.scalar_op >= ScalarOp::kMulsc) {
      Add(", ", SourceText(b, 1));
    } else {
      text_ += kComponents[b.swizzle[0]];
    }
  }

  static std::string FetchDestination(const FetchOperands& fetch) {
    std::string lanes;
    for (const Selector selector : fetch.selectors) lanes += "xyzw010_"[static_cast<size_t>(selector)];
    return TemporaryName(fetch.destination) + MaskSuffix(lanes);
  }

  void AddFilter(std::string_view name, Filter filter) {
    if (filter != Filter::kFromConstant) Add(", ", name, "=", kFilterMnemonics[static_cast<size_t>(filter)]);
  }

  void AddTextureAttributes(const TextureFetch& fetch, uint32_t axes) {
    if (!fetch.valid_pixels_only) Add(", FetchValidOnly=false");
    if (fetch.in_texels) Add(", UnnormalizedTextureCoords=true");
    AddFilter("MagFilter", fetch.sampler.mag_filter);
    AddFilter("MinFilter", fetch.sampler.min_filter);
    AddFilter("MipFilter", fetch.sampler.mip_filter);
    if (fetch.sampler.anisotropy < 6) Add(", AnisoFilter=", kAnisotropyMnemonics[fetch.sampler.anisotropy]);
    AddFilter("VolMagFilter", fetch.volume_mag_filter);
    AddFilter("VolMinFilter", fetch.volume_min_filter);
    if (!fetch.computed_lod) Add(", UseComputedLOD=false");
    if (fetch.register_lod) Add(", UseRegisterLOD=true");
    if (fetch.register_gradients) Add(", UseRegisterGradients=true");
    if (fetch.lod_bias != 0) Add(", LODBias=", FixedPoint(fetch.lod_bias, 4));
    for (uint32_t axis = 0; axis < axes; ++axis) {
      if (fetch.offsets[axis] == 0) continue;
      Add(", Offset", std::string_view("XYZ").substr(axis, 1), "=", FixedPoint(fetch.offsets[axis], 1));
    }
  }

  std::string_view prefix_;
  Stage stage_;
  std::string& text_;
};

}  // namespace

std::string_view PredicatePrefix(const Condition& condition) {
  if (condition.kind != Condition::kPredicate) return "      ";
  return condition.value ? " (p0) " : "(!p0) ";
}

void ListInstruction(const Instruction& instruction, Stage stage, std::string& text) {
  std::visit(InstructionLister(instruction.condition, stage, text), instruction.operation);
  text += '\n';
}

}  // namespace spvs::xenos
