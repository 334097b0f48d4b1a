#include "probe/program/edits.h"

#include <functional>
#include <span>

#include "probe/program/program.h"
#include "probe/program/rules.h"

namespace spvs::tools::probe::program {
namespace {

// Each changes the tree that it was found in. A change to a later place leaves the earlier ones intact.
using Changes = std::vector<std::function<void()>>;

void FindRemovals(Node& node, uint32_t level, uint32_t wanted, Changes& changes) {
  const size_t required = InfoOf(node.kind).children.size();
  for (size_t i = 0; i < node.children.size(); ++i) {
    if (i >= required && level == wanted) {
      changes.emplace_back(
          [&node, i] { node.children.erase(node.children.begin() + static_cast<ptrdiff_t>(i)); });
    }
    FindRemovals(node[i], std::min(level + (i >= required), kLastLevel), wanted, changes);
  }
}

// Removes the statements that would lose their meaning along with a construct of the given kind.
void Detach(Node& node, Kind construct) {
  std::erase_if(node.children, [&](const Node& child) {
    if (construct == Kind::kSwitch) return child.kind == Kind::kLeave;
    return child.kind == Kind::kBreak || child.kind == Kind::kContinue || child.kind == Kind::kStep;
  });
  for (Node& child : node.children) {
    if (child.kind != Kind::kLoop && child.kind != Kind::kScalarize && child.kind != construct) {
      Detach(child, construct);
    }
  }
}

// The blocks that could stand for a statement.
std::vector<Node> PartsOf(const Node& statement, const Node& program) {
  std::vector<Node> parts;
  for (const Node& child : statement.children) {
    if (child.kind != Kind::kBlock && child.kind != Kind::kCase) continue;
    Node& part = parts.emplace_back(child.kind == Kind::kCase ? child[0] : child);
    if (statement.kind != Kind::kIf) Detach(part, statement.kind);
  }
  if (statement.kind == Kind::kCall) parts.push_back(program[statement.numbers[1]]);
  if (std::ranges::contains(std::array{Kind::kCall, Kind::kExchange, Kind::kStore, Kind::kReturn},
                            statement.kind)) {
    parts.push_back(Make(Kind::kBlock, {{Kind::kSet, {statement.numbers[0]}, {statement[0]}}}));
  }
  if (statement.kind == Kind::kSwitch) {
    for (const Node& each : std::span(statement.children).subspan(1)) {
      if (each.children.size() < 2) continue;
      Node arm = each[0];
      Detach(arm, Kind::kSwitch);
      const Node test = Make(Kind::kEqual, {statement[0], each[1]});
      parts.push_back(Make(Kind::kBlock, {Make(Kind::kIf, {test, std::move(arm), {}})}));
    }
  }
  if (IsBetween(statement.kind, Kind::kTerminate, Kind::kDemote))
    parts.push_back(Make(Kind::kBlock, {{Kind::kKill}}));
  return parts;
}

void FindUnwrappings(Node& node, const Node& program, Changes& changes) {
  for (size_t i = 0; i < node.children.size(); ++i) {
    FindUnwrappings(node[i], program, changes);
    if (node.kind != Kind::kBlock) continue;
    for (Node& part : PartsOf(node[i], program)) {
      changes.emplace_back([&node, i, inner = std::move(part.children)] {
        const auto at = node.children.erase(node.children.begin() + static_cast<ptrdiff_t>(i));
        node.children.insert(at, inner.begin(), inner.end());
      });
    }
  }
}

// The shrinker works from the last place to the first, so the boldest changes come last.
void FindSimplerExpressions(Node& node, Changes& changes) {
  for (Node& child : node.children) FindSimplerExpressions(child, changes);
  const auto offer = [&](const Node& simpler) { changes.emplace_back([&node, simpler] { node = simpler; }); };
  const bool is_word = node.type() == Type::kWord;
  if (!is_word && node.type() != Type::kCondition) return;
  for (const Node& child : node.children) {
    if (child.type() == node.type()) offer(child);
  }
  if (is_word && node.kind > Kind::kInput) offer({Kind::kInput});
  if (is_word && node.kind > Kind::kConstant) offer(Constant(1)), offer(Constant(0));
  if (!is_word && node.kind > Kind::kFalse) offer({Kind::kFalse}), offer({Kind::kTrue});
}

void FindSimplerNumbers(Node& node, Changes& changes) {
  for (uint32_t& number : node.numbers) {
    for (const uint32_t lower : {2u, 1u, 0u}) {
      if (lower < number) changes.emplace_back([&number, lower] { number = lower; });
    }
  }
  for (Node& child : node.children) FindSimplerNumbers(child, changes);
}

Changes FindChanges(Node& program, Edit edit) {
  Changes changes;
  if (edit.action == Edit::kRemove) FindRemovals(program, 0, edit.level, changes);
  if (edit.action == Edit::kUnwrap) FindUnwrappings(program, program, changes);
  if (edit.action == Edit::kSimplifyExpression) FindSimplerExpressions(program, changes);
  if (edit.action == Edit::kSimplifyNumber) FindSimplerNumbers(program, changes);
  return changes;
}

}  // namespace

size_t CountPlaces(const Node& program, Edit edit) {
  Node copy = program;
  return FindChanges(copy, edit).size();
}

std::optional<Probe> Edited(Probe probe, Edit edit, size_t begin, size_t end) {
  if (edit.action != Edit::kRemove && end - begin != 1) return std::nullopt;
  const auto program = std::make_shared<Node>(*probe.program);
  const Changes changes = FindChanges(*program, edit);
  while (end > begin) changes.at(--end)();
  probe.program = program;
  if (FindFlaw(probe)) return std::nullopt;
  return probe;
}

}  // namespace spvs::tools::probe::program
