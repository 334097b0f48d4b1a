#pragma once

#include <string>

#include "spv_structurize/base.h"
#include "spv_structurize/c_api.h"

namespace spvs {

static_assert(static_cast<spvs_status>(ErrorCode::kMalformed) == SPVS_ERROR_MALFORMED &&
              static_cast<spvs_status>(ErrorCode::kUnsupported) == SPVS_ERROR_UNSUPPORTED &&
              static_cast<spvs_status>(ErrorCode::kLimitExceeded) == SPVS_ERROR_LIMIT_EXCEEDED &&
              static_cast<spvs_status>(ErrorCode::kCheckFailed) == SPVS_ERROR_CHECK_FAILED);

// The message that a C context keeps. Every C function returns through one of these methods.
class LastError {
 public:
  spvs_status Succeed() {
    message_.clear();
    return SPVS_OK;
  }

  spvs_status Fail(const Error& error) {
    message_ = error.message;
    return static_cast<spvs_status>(error.code);
  }

  spvs_status RefuseArgument(const char* message) {
    message_ = message;
    return SPVS_ERROR_INVALID_ARGUMENT;
  }

  const char* message() const { return message_.c_str(); }

 private:
  std::string message_;
};

}  // namespace spvs
