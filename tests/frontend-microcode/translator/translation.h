// Translates shaders that are given as text, for tests that look at the module and do not run it.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "spv_structurize/xenos.h"

namespace spvs::test {

xenos::Shader Vertex(std::string_view listing);
xenos::Shader Pixel(std::string_view listing);

struct Translation {
  std::vector<uint32_t> words;
  std::string text;
  Statistics statistics;

  size_t Count(std::string_view piece) const;
  bool Has(std::string_view piece) const { return Count(piece) > 0; }
};

// Throws if the shader is refused, or if the validator or our checker rejects the module.
Translation Translate(const xenos::Shader& shader, const xenos::Key& key = {}, const xenos::Host& host = {});
xenos::Reflection Reflect(const xenos::Shader& shader);

// Whether the shader is refused with a message that contains `piece`. Prints the message if not.
testing::AssertionResult IsRefused(const xenos::Shader& shader, std::string_view piece,
                                   const xenos::Key& key = {}, const xenos::Host& host = {});

std::string Repeat(std::string_view text, int count);

}  // namespace spvs::test
