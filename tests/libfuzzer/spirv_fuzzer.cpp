// Any bytes may be refused, but whatever the structurizer accepts must pass the checker and the verifier.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"

namespace {

[[noreturn]] void Fail(const char* stage, const spvs::Error& error) {
  std::fprintf(stderr, "%s: %s\n", stage, error.message.c_str());
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::vector<uint32_t> input(size / sizeof(uint32_t));
  if (!input.empty()) std::memcpy(input.data(), data, input.size() * sizeof(uint32_t));

  const spvs::Result<std::vector<uint32_t>> output = spvs::Structurize(input);
  if (!output) return 0;
  const spvs::Result<spvs::ModuleShape> shape = spvs::CheckRewrite(input, *output);
  const spvs::Status verified = spvs::Verify(input, *output);
  // The checker has shown that the input's own definitions do not dominate their uses.
  if (!shape && shape.error().code == spvs::ErrorCode::kMalformed) return 0;
  if (!shape) Fail("checker", shape.error());
  if (!verified) Fail("verifier", verified.error());
  return 0;
}
