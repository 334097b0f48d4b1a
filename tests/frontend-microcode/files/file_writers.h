// Writes the files that carry Xenos shaders, for tests and as seeds for fuzzing.
#pragma once

#include <cstdint>
#include <vector>

#include "spv_structurize/xenos_files.h"

namespace spvs::test {

using FileBytes = std::vector<uint8_t>;

FileBytes Join(std::initializer_list<FileBytes> parts);
FileBytes LittleEndianBytes(const std::vector<uint32_t>& words);
void SetBigEndianWord(FileBytes& file, size_t offset, uint32_t value);

enum class Generation : uint8_t { k2005, kCurrent };

// Bool literals come in whole groups of 32.
FileBytes WriteContainer(const xenos::StoredShader& stored, Generation generation = Generation::kCurrent);

FileBytes WriteStorage(const std::vector<xenos::Shader>& shaders);

// Stores `content` in one uncompressed LZX block.
FileBytes WritePackedXnb(const FileBytes& content);

// Shaders that use every table of a container.
xenos::StoredShader SampleVertexShader();
xenos::StoredShader SamplePixelShader();

}  // namespace spvs::test
