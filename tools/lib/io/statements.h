// Cuts SPIR-V assembly into pieces, each of which is a view of the text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spvs::tools {

// Removes and returns the next piece of `text`, which is not empty: a string, a comment, a word or one blank.
std::string_view TakeToken(std::string_view& text);

// One instruction.
struct Statement {
  std::string_view text;  // From its first word to its last.
  std::string_view result;
  std::string_view opcode;
  std::vector<std::string_view> operands;  // The result's type comes first.
};

// Removes and returns the next statement, whose text is empty if there is none.
Statement TakeStatement(std::string_view& text);

// "line 3, column 7", for a piece of `text`.
std::string PlaceIn(std::string_view text, std::string_view piece);

}  // namespace spvs::tools
