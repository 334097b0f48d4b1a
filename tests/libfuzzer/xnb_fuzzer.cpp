#include "xenos_oracle.h"
#include "xnb/xnb.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (const auto content = spvs::tools::UnpackXnb({data, size})) spvs::test::CheckShaderFile(*content);
  return 0;
}
