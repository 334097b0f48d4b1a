// The shapes of docs/consumers.md, restated from SPIR-V's definition of a construct. This is slow, and shares
// no logic with the library's own check.
#pragma once

#include <set>
#include <string>

#include "support/module_edits.h"

namespace spvs::test {

inline constexpr const char* kListedLate = "a block is listed after its construct's merge";
inline constexpr const char* kBodyListedLate = "a block of a loop's body is listed after its continue target";
inline constexpr const char* kSharedHeader = "a loop's header is a merge or a case";
inline constexpr const char* kBreakFromSwitch = "a switch breaks out of a loop";
inline constexpr const char* kContinueFromDefault = "a switch with only a default continues a loop";
inline constexpr const char* kContinueFromTwo = "a switch inside a switch continues a loop";

// Those of the shapes above that some function of a valid module has.
std::set<std::string> HarmfulShapes(const Words& module);

}  // namespace spvs::test
