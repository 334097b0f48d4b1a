#include "xnb/cabinet.h"

namespace spvs::tools {

Result<std::vector<uint8_t>> ExtractCabinet(View<uint8_t> /*cabinet*/) {
  return Error{ErrorCode::kUnsupported, "this program was built without libmspack, which unpacks LZX"};
}

}  // namespace spvs::tools
