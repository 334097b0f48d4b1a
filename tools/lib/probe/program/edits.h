// The steps that shrink a program. Each makes it smaller or plainer, so no sequence of them is endless.
#pragma once

#include <optional>

#include "probe/probe.h"

namespace spvs::tools::probe::program {

struct Edit {
  enum Action : uint8_t {
    kRemove,              // Drops statements, cases and functions.
    kUnwrap,              // Puts a part of a statement in its place.
    kSimplifyExpression,  // Puts a leaf or an operand in an expression's place.
    kSimplifyNumber,      // Lowers a constant, an index or a hint.
  };

  Action action;
  // Removal works on one level of nesting, so that a shrinker can drop whole constructs before it looks
  // inside them. kLastLevel also stands for all below it.
  uint32_t level = 0;
};

inline constexpr uint32_t kLastLevel = 4;

// At how many places the edit applies.
size_t CountPlaces(const Node& program, Edit edit);

// Applies it at the places from `begin` to `end`; only kRemove takes several. Nothing if the result would
// break a rule.
std::optional<Probe> Edited(Probe probe, Edit edit, size_t begin, size_t end);

}  // namespace spvs::tools::probe::program
