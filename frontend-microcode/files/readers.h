// One reader for each kind of file.
#pragma once

#include "files/bytes.h"

namespace spvs::xenos {

// Adds to `file.damaged`, unless that is full.
void NoteDamage(ShaderFile& file, Error error);

Result<ShaderFile> ReadBareMicrocode(const Bytes& file, const FileHints& hints);

Result<ShaderFile> ReadStorage(const Bytes& file);

// The result is empty if no container starts anywhere in the file.
ShaderFile FindContainers(const Bytes& file);

// The result is empty if the file is not text, or has no listing in it.
ShaderFile FindListings(const Bytes& file, const FileHints& hints);

}  // namespace spvs::xenos
