// Pixel shaders, each with another form of it to compare our translations with.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/inputs.h"
#include "bench/programs.h"
#include "bench/settings.h"
#include "spv_structurize/xenos.h"

namespace spvs::tools::bench {

struct PixelShader {
  XenosInput input;
  xenos::Reflection reflection;  // Under the default host.
  Words other;
  double other_milliseconds = 0;  // What the peer took to make it.
};

// Whether a module asks the device to flush denormals.
bool FlushesDenormals(const Words& module);

// The peer must pass on the interpolators of the mask in the environment variable INTERPOLATORS, packed from
// location 0.
std::optional<PeerResult> RunTranslatorPeer(const Settings& settings, const XenosInput& input,
                                            const xenos::Reflection& reflection);

// Those of a folder, or a sample of them, each with the translator peer's output.
std::vector<PixelShader> ReadBesidePeer(const Settings& settings, const std::filesystem::path& folder);

// The listings in shaders/, each with the GLSL that does the same through the default host's descriptors.
std::vector<PixelShader> ReadBesideGlsl();

}  // namespace spvs::tools::bench
