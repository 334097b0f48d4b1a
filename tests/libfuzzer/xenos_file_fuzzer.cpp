// Containers of both generations, storage and dumps. A last line, if it is short, is also the file's name.
#include "xenos_oracle.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const size_t end = text.rfind('\n');
  spvs::test::CheckShaderFile({data, size});
  if (end != text.npos && size - end < 80) spvs::test::CheckShaderFile({data, end}, text.substr(end + 1));
  return 0;
}
