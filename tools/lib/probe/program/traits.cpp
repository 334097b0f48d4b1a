#include "probe/program/traits.h"

#include "probe/program/trips.h"

namespace spvs::tools::probe::program {
namespace {

bool Any(const Node& root, bool (*holds)(const Node&)) {
  bool found = false;
  ForEachNode(root, [&](const Node& node) { found = found || holds(node); });
  return found;
}

bool Discards(const Node& node) { return IsBetween(node.kind, Kind::kKill, Kind::kDemote); }

bool Wraps(const Node& node) { return node.kind == Kind::kLoop && MayWrap(node); }

bool HasContinueConstruct(const Node& node) {
  return node.kind == Kind::kLoop && Any(node[kContinuing], [](const Node& part) {
           return IsBetween(part.kind, Kind::kIf, Kind::kScalarize);
         });
}

}  // namespace

// The rarer a construct is, the less likely it is to survive shrinking by chance, so the rarest one counts.
std::string TraitOf(const Node& program) {
  if (Contains(program, Kind::kExchange)) return "barrier";
  if (Contains(program, Kind::kScalarize)) return "scalarizing-loop";
  if (Contains(program, Kind::kBallot)) return "ballot";
  if (Any(program, Discards)) return "discard";
  if (Contains(program, Kind::kCall)) return "call";
  if (Contains(program, Kind::kSwitch)) return Contains(program, Kind::kLoop) ? "switch-and-loop" : "switch";
  if (Any(program, HasContinueConstruct)) return "continue-construct";
  if (Contains(program, Kind::kLoop)) return Any(program, Wraps) ? "wrapping-loop" : "loop";
  return Contains(program, Kind::kIf) ? "if" : "arithmetic";
}

}  // namespace spvs::tools::probe::program
