// A small structured program that an optimizer can see through, as a tree.
//
//   (program
//     (block
//       (loop 0 0 0 5                     for (counter0 = 5; ; counter0 += -1) {
//         (block
//           (if 0 0 (eq (counter 0) 2)      if (counter0 == 2) break;
//             (block (break)) (block))
//           (set 0 (add (var 0) (input))))  var0 += input;
//         (block (step (add (counter 0) 4294967295)))
//         (true))))                       }
//
// Each function has its own variables, flags, counters and array, which all start as 0. One that runs to its
// end returns variable 0. The first function is the shader, and what it returns is the invocation's result.
// Not every tree is a program: see rules.h.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "spirv/generated/enums.h"

namespace spvs::tools::probe::program {

inline constexpr uint32_t kVariables = 6;
inline constexpr uint32_t kFlags = 2;
inline constexpr uint32_t kCounters = 4;
inline constexpr uint32_t kElements = 4;

// After each kind come its [numbers] and its children.
// clang-format off
enum class Kind : uint8_t {
  kProgram,    // block...: the functions.
  kBlock,      // statement...
  kCase,       // [is default] block constant...: falls into the next case, as in C.

  kSet,        // [variable] word
  kSetFlag,    // [flag] condition
  kSetElement, // index word: the index wraps round.
  kSwap,       // [variable, variable]
  kStore,      // word: to the invocation's word of the buffer.
  kStep,       // word: sets the counter of the innermost loop.
  kCall,       // [variable, function] word: the word is the callee's input.
  kExchange,   // [variable, distance] word: gets the word of a later invocation, between two barriers.
  kIf,         // [is compact, hint] condition block block
  kSwitch,     // [hint] word case...
  kLoop,       // [counter, is compact, hint] start body continuing repeat-condition
  kScalarize,  // [variable] word block: a loop that runs the block once for each value in the subgroup.
  kBreak,      // Leaves the innermost loop, even from a switch.
  kContinue,
  kLeave,      // Leaves the innermost switch.
  kReturn,     // word
  kKill, kTerminate, kDemote,  // The result is then 0.

  kConstant,   // [value]
  kInput,
  kUniform,    // The workgroup's index. In a fragment shader, the first input.
  kVariable,   // [variable]
  kCounter,    // [counter]
  kElement,    // index
  kLoad,       // The invocation's word of the buffer.
  kBallot,     // condition: for how many of the invocations that run together it holds.
  kSelect,     // condition word word
  kAdd, kSubtract, kMultiply, kAnd, kOr, kXor, kUnsignedMin, kSignedMax,
  kShiftLeft, kShiftRight, kShiftSigned, kDivide, kRemainder,  // word constant

  kTrue, kFalse,
  kFlag,       // [flag]
  kNot, kBoth, kEither,
  kEqual, kNotEqual, kBelow, kBelowOrEqual, kAbove, kAboveOrEqual,  // These four are unsigned.
  kLess, kLessOrEqual, kGreater, kGreaterOrEqual,
};
// clang-format on

inline constexpr size_t kKindCount = static_cast<size_t>(Kind::kGreaterOrEqual) + 1;

// The letters stand for the types in KindInfo::children.
enum class Type : char {
  kProgram = 'p',
  kBlock = 'b',
  kCase = 'k',
  kStatement = 's',
  kWord = 'w',
  kCondition = 'c',
};

struct KindInfo {
  std::string_view name;
  Type type;
  std::string_view children;         // A letter for each child that it must have.
  std::string_view more;             // The letter of any further children.
  std::array<uint32_t, 3> maxima{};  // Of its numbers. It has one for each maximum that is not 0.
  spv::Op op = spv::Op::OpNop;       // If one instruction takes just its children.

  size_t CountNumbers() const { return maxima.size() - static_cast<size_t>(std::ranges::count(maxima, 0u)); }
};

const KindInfo& InfoOf(Kind kind);

struct Node {
  Kind kind = Kind::kBlock;
  std::array<uint32_t, 3> numbers{};
  std::vector<Node> children;

  const Node& operator[](size_t index) const { return children[index]; }
  Node& operator[](size_t index) { return children[index]; }
  bool operator==(const Node&) const = default;
  Type type() const { return InfoOf(kind).type; }
};

// The children of a loop.
inline constexpr size_t kStart = 0, kBody = 1, kContinuing = 2, kRepeat = 3;

inline Node Constant(uint32_t value) { return {Kind::kConstant, {value}}; }
inline Node Make(Kind kind, std::vector<Node> children = {}) { return {kind, {}, std::move(children)}; }

constexpr bool IsBetween(Kind kind, Kind first, Kind last) { return kind >= first && kind <= last; }

// Calls visit(node) for a node and then for all below it.
template <typename AnyNode, typename Visit>
void ForEachNode(AnyNode& node, const Visit& visit) {
  visit(node);
  for (auto& child : node.children) ForEachNode(child, visit);
}

bool Contains(const Node& node, Kind kind);

// What an operator of two operands gives. A condition is 0 or 1.
uint32_t Apply(Kind kind, uint32_t a, uint32_t b);

// The text form, as above. Parse throws Failure, naming the line, unless each node has the right numbers and
// children.
std::string Format(const Node& program);
Node Parse(std::string_view text);

}  // namespace spvs::tools::probe::program
