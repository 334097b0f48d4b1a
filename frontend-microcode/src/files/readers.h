// One reader for each kind of file.
#pragma once

#include "files/bytes.h"

namespace spvs::xenos {

Result<ShaderFile> ReadBareMicrocode(const Bytes& file, const FileHints& hints);

Result<ShaderFile> ReadStorage(const Bytes& file);

// The result is empty if no container starts anywhere in the file.
ShaderFile FindContainers(const Bytes& file);

}  // namespace spvs::xenos
