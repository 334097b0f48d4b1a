// Writes the Xenos fuzzers' starting corpora into subfolders of the folder given.
#include <fmt/core.h>

#include <filesystem>

#include "assembler/assembler.h"
#include "frontend-microcode/execution/random_program.h"
#include "frontend-microcode/files/file_writers.h"
#include "frontend-microcode/translator/variants.h"
#include "io/files.h"

namespace {

using namespace spvs::test;
using spvs::tools::AssembleMicrocode;

// What the random programs lack. Each is a seed for both stages.
constexpr const char* kListings[] = {
    "exece; tfetch1D r0, r0.x, tf1; tfetch2D r1, r0.xy, tf0, OffsetX=0.5; mov o0, r1",
    "exece; tfetch3D r1, r0.xyz, tf2, VolMagFilter=linear; tfetchCube r2, r1.xyz, tf3; mov o1, r2",
    "setTexLOD r0.x; setGradientH r0.xyz; setGradientV r1.xyz; exece\n"
    "tfetch2D r1, r0.xy, tf0, UseRegisterLOD=true, UseRegisterGradients=true; mov o0, r1",
    "getBCF2D r1, r0.xy, tf0; getWeights3D r2, r1.xyz, tf1; exece; add o0, r1, r2",
    "setp_gt r0._, r0.x; (p0) jmp A; getCompTexLOD2D r1, r0.xy, tf0; label A; exece; mov o0, r1",
    "loop i0, B; label A; getGradients r[1+aL], r0.xy, tf0; setp_ne r0._, r1.x; (p0) endloop i0, A; label B\n"
    "exece; mov o0, r1",
    "alloc export = 1; mad eA, r0.x, c0, c1; mov eM0, r0; kill_gt r0._, r0, c2; mov eM3, r1; exece; mov o0, "
    "r0",
    "call A; exece; mov o0, r1; label A; cjmp b0, B; (p0) call A; label B; log r1, r0.x; ret",
    "exece; mov oDepth, r0",
    "exece; vfetch_full r1, r0.x, vf3, DataFormat=FMT_2_10_10_10, Stride=1; mov oPos, r1; mov oPts, r1",
};

class Corpora {
 public:
  explicit Corpora(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void Add(const char* corpus, const FileBytes& seed) {
    create_directories(folder_ / corpus);
    spvs::tools::WriteFile(folder_ / corpus / std::to_string(count_++), seed);
  }

  void AddMicrocode(const std::vector<uint32_t>& words) {
    for (const uint8_t stage : {0, 1})
      Add("microcode", Join({FileBytes{stage}, FileBytes(kVariantBytes), LittleEndianBytes(words)}));
  }

 private:
  std::filesystem::path folder_;
  size_t count_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw spvs::tools::Failure("usage: xenos_fuzzer_seeds FOLDER");
  Corpora corpora(argv[1]);
  for (const char* listing : kListings) corpora.AddMicrocode(AssembleMicrocode(listing));
  for (uint32_t seed = 0; seed < 8; ++seed)
    corpora.AddMicrocode(AssembleMicrocode(MakeRandomProgram(seed).listing));

  const std::string_view name = "\nshader_0123456789ABCDEF.ucode.bin.frag";
  for (const auto& stored : {SampleVertexShader(), SamplePixelShader()}) {
    corpora.AddMicrocode(stored.shader.microcode);
    corpora.Add("container", WriteContainer(stored));
    corpora.Add("container2005", WriteContainer(stored, Generation::k2005));
    corpora.Add("xenia", WriteStorage({stored.shader, {}, SamplePixelShader().shader}));
    corpora.Add("xenia", Join({LittleEndianBytes(stored.shader.microcode), {name.begin(), name.end()}}));
    const std::string listing = *spvs::xenos::Disassemble(stored.shader) + "\nshader.txt";
    corpora.Add("xenia", {listing.begin(), listing.end()});
    corpora.Add("xnb", WritePackedXnb(WriteContainer(stored)));
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
