#include "text/literals.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "decode/program.h"
#include "text/numbers.h"

namespace spvs::xenos::assembly {
namespace {

std::string FloatText(uint32_t bits) {
  const auto value = std::bit_cast<float>(bits);
  return std::isfinite(value) ? NumberText(value) : "0x" + NumberText(bits, 16);
}

uint32_t FloatBits(Statement& statement, std::string_view token) {
  if (token.starts_with("0x")) {
    if (const auto bits = ParseNumber<uint32_t>(token.substr(2), 16)) return *bits;
  } else if (const auto value = ParseNumber<float>(token); value && std::isfinite(*value)) {
    return std::bit_cast<uint32_t>(*value);
  }
  statement.Fail(Quoted(token), " is neither a 32-bit float nor its bits, such as 0x3F800000");
  return 0;
}

uint32_t LoopWord(Statement& statement) {
  const auto byte = [&](size_t operand) { return statement.Number(statement.operands[operand], "", 256); };
  const uint32_t count = byte(1);
  const uint32_t start = byte(2);
  const auto step = ParseNumber<int8_t>(statement.operands[3]);
  if (!step) statement.Fail("the step goes from -128 to 127");
  return count | start << 8 | uint32_t{static_cast<uint8_t>(step.value_or(0))} << 16 | byte(4) << 24;
}

}  // namespace

std::string ListLiterals(const Shader& shader) {
  std::string text;
  for (const auto& [index, bits] : shader.float_literals) {
    text += Concat("def c", index);
    for (const uint32_t lane : bits) text += ", " + FloatText(lane);
    text += '\n';
  }
  for (const auto& [index, value] : shader.bool_literals) {
    text += Concat("defb b", index, value ? ", true\n" : ", false\n");
  }
  for (const auto& [index, word] : shader.loop_literals) {
    text += Concat("defi i", index, ", ", word & 0xFF, ", ", word >> 8 & 0xFF, ", ",
                   static_cast<int8_t>(word >> 16), ", ", word >> 24, "\n");
  }
  return text;
}

bool AddLiteral(Statement& statement, Shader& shader) {
  if (statement.name != "def" && statement.name != "defb" && statement.name != "defi") return false;
  statement.ExpectOperands(statement.name == "defb" ? 2 : 5);
  const auto& operands = statement.operands;
  if (statement.name == "defb") {
    shader.bool_literals.push_back(
        {statement.Number(operands[0], "b", kBoolConstantCount), statement.Boolean(operands[1])});
  } else if (statement.name == "defi") {
    shader.loop_literals.push_back(
        {statement.Number(operands[0], "i", kLoopConstantCount), LoopWord(statement)});
  } else {
    FloatLiteral literal{statement.Number(operands[0], "c", kFloatConstantCount)};
    for (size_t lane = 0; lane < 4; ++lane) literal.bits[lane] = FloatBits(statement, operands[1 + lane]);
    shader.float_literals.push_back(literal);
  }
  return true;
}

}  // namespace spvs::xenos::assembly
