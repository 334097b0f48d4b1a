#include "spv_structurize/c_api.h"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "api/last_error.h"
#include "api/statistics.h"
#include "spv_structurize/check.h"
#include "spv_structurize/plan.h"
#include "spv_structurize/statements.h"
#include "spv_structurize/structurize.h"

struct spvs_context {
  spvs::LastError error;

  spvs::Structurizer structurizer;
  std::vector<uint32_t> output;

  spvs::Planner planner;
  std::vector<spvs::GraphBlock> blocks;
  std::vector<spvs_plan_node> nodes;
  std::vector<spvs_plan_edge> edges;
  std::vector<spvs_edge_role> roles;

  spvs::StatementPlanner statement_planner;
  std::vector<spvs_statement> statements;
};

namespace spvs {
namespace {

static_assert(SPVS_NONE == kNone && SPVS_NODE_BLOCK == static_cast<int>(NodeKind::kBlock) &&
              SPVS_NODE_JUMP == static_cast<int>(NodeKind::kJump) &&
              SPVS_NODE_TEST == static_cast<int>(NodeKind::kTest) &&
              SPVS_NODE_UNREACHABLE == static_cast<int>(NodeKind::kUnreachable));
static_assert(SPVS_EDGE_NEXT == static_cast<int>(EdgeKind::kNext) &&
              SPVS_EDGE_TO_MERGE == static_cast<int>(EdgeKind::kToMerge) &&
              SPVS_EDGE_BREAK_SWITCH == static_cast<int>(EdgeKind::kBreakSwitch) &&
              SPVS_EDGE_BREAK_LOOP == static_cast<int>(EdgeKind::kBreakLoop) &&
              SPVS_EDGE_CONTINUE == static_cast<int>(EdgeKind::kContinue) &&
              SPVS_EDGE_BACK_EDGE == static_cast<int>(EdgeKind::kBackEdge) &&
              SPVS_EDGE_FALL_THROUGH == static_cast<int>(EdgeKind::kFallThrough));
static_assert(SPVS_STATEMENT_BLOCK == static_cast<int>(StatementKind::kBlock) &&
              SPVS_STATEMENT_IF == static_cast<int>(StatementKind::kIf) &&
              SPVS_STATEMENT_IF_SELECTOR == static_cast<int>(StatementKind::kIfSelector) &&
              SPVS_STATEMENT_ELSE == static_cast<int>(StatementKind::kElse) &&
              SPVS_STATEMENT_SWITCH == static_cast<int>(StatementKind::kSwitch) &&
              SPVS_STATEMENT_CASE == static_cast<int>(StatementKind::kCase) &&
              SPVS_STATEMENT_LOOP == static_cast<int>(StatementKind::kLoop) &&
              SPVS_STATEMENT_END == static_cast<int>(StatementKind::kEnd) &&
              SPVS_STATEMENT_BREAK == static_cast<int>(StatementKind::kBreak) &&
              SPVS_STATEMENT_CONTINUE == static_cast<int>(StatementKind::kContinue) &&
              SPVS_STATEMENT_SET_SELECTOR == static_cast<int>(StatementKind::kSetSelector));

constexpr const char* kNullPointer = "a pointer that is needed is NULL";

bool IsMissing(const void* data, size_t count) { return data == nullptr && count != 0; }
bool IsMissing(spvs_words words) { return IsMissing(words.data, words.count); }

View<uint32_t> ViewOf(spvs_words words) { return {words.data, words.count}; }

// A host that was compiled against a later header passes a longer struct.
const char* FaultIn(const spvs_options& options) {
  if (options.size < sizeof options)
    return "the size in spvs_options is too small; set it to the struct's size";
  const std::span bytes(reinterpret_cast<const unsigned char*>(&options), options.size);
  const bool sets_later_member = std::ranges::any_of(bytes.subspan(sizeof options), std::identity());
  if (sets_later_member || (options.flags & ~uint32_t{SPVS_OPTION_NORMALIZE}) != 0)
    return "spvs_options asks for something that this version of the library does not know";
  return nullptr;
}

GraphBlock BlockFromC(const spvs_graph_block& block) {
  return {.first_successor = block.first_successor,
          .successor_count = block.successor_count,
          .merge = block.merge,
          .continue_target = block.continue_target,
          .cost = block.cost,
          .is_switch = (block.flags & SPVS_BLOCK_IS_SWITCH) != 0,
          .convergent = (block.flags & SPVS_BLOCK_CONVERGENT) != 0};
}

spvs_plan_node NodeToC(const PlanNode& node) {
  return {.kind = static_cast<uint32_t>(node.kind),
          .needs_selector = node.needs_selector,
          .block = node.block,
          .first_edge = node.first_edge,
          .edge_count = node.edge_count,
          .merge = node.merge,
          .continue_target = node.continue_target,
          .loop_entry = node.loop_entry,
          .low = node.low,
          .high = node.high};
}

spvs_plan_edge EdgeToC(const PlanEdge& edge) {
  return {.target = edge.target,
          .destination = edge.destination,
          .selector = edge.selector,
          .restarts = edge.restarts};
}

spvs_edge_role RoleToC(const EdgeRole& role) {
  return {.kind = static_cast<uint32_t>(role.kind), .successor = role.successor};
}

spvs_statement StatementToC(const Statement& statement) {
  return {.kind = static_cast<uint32_t>(statement.kind),
          .block = statement.block,
          .successor = statement.successor,
          .first_label = statement.first_label,
          .label_count = statement.label_count,
          .selector = statement.selector,
          .low = statement.low,
          .high = statement.high};
}

template <typename From, typename To>
void Convert(View<From> from, std::vector<To>& to, To (*convert)(const From&)) {
  to.resize(from.size());
  std::transform(from.begin(), from.end(), to.begin(), convert);
}

bool IsMissing(const spvs_graph* graph) {
  return !graph || IsMissing(graph->blocks, graph->block_count) ||
         IsMissing(graph->successors, graph->successor_count);
}

Graph GraphFromC(const spvs_graph& graph, std::vector<GraphBlock>& blocks) {
  // One block past the limit is enough for the planner to refuse.
  Convert({graph.blocks, std::min<size_t>(graph.block_count, kMaxGraphBlocks + 1)}, blocks, BlockFromC);
  return {blocks, {graph.successors, graph.successor_count}};
}

}  // namespace
}  // namespace spvs

uint32_t spvs_output_version(void) { return SPVS_OUTPUT_VERSION; }

spvs_context* spvs_context_create(uint32_t api_version) {
  return api_version == SPVS_C_API_VERSION ? new spvs_context : nullptr;
}

void spvs_context_destroy(spvs_context* context) { delete context; }

const char* spvs_context_error(const spvs_context* context) {
  return context ? context->error.message() : spvs::kNullPointer;
}

spvs_status spvs_structurize(spvs_context* context, spvs_words input, spvs_words* output,
                             spvs_statistics* statistics) {
  return spvs_structurize_with_options(context, input, nullptr, output, statistics);
}

spvs_status spvs_structurize_with_options(spvs_context* context, spvs_words input,
                                          const spvs_options* options, spvs_words* output,
                                          spvs_statistics* statistics) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (spvs::IsMissing(input) || !output) return context->error.RefuseArgument(spvs::kNullPointer);
  if (const char* fault = options ? spvs::FaultIn(*options) : nullptr)
    return context->error.RefuseArgument(fault);
  const bool normalize = options && (options->flags & SPVS_OPTION_NORMALIZE) != 0;
  const auto result =
      context->structurizer.Run(spvs::ViewOf(input), context->output, {.normalize = normalize});
  if (!result) return context->error.Fail(result.error());
  *output = {context->output.data(), context->output.size()};
  if (statistics) *statistics = spvs::ToC(*result);
  return context->error.Succeed();
}

spvs_status spvs_check(spvs_context* context, spvs_words module) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (spvs::IsMissing(module)) return context->error.RefuseArgument(spvs::kNullPointer);
  const auto checked = spvs::Check(spvs::ViewOf(module));
  return checked ? context->error.Succeed() : context->error.Fail(checked.error());
}

spvs_status spvs_verify(spvs_context* context, spvs_words input, spvs_words output) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (spvs::IsMissing(input) || spvs::IsMissing(output))
    return context->error.RefuseArgument(spvs::kNullPointer);
  const auto checked = spvs::CheckRewrite(spvs::ViewOf(input), spvs::ViewOf(output));
  if (!checked) return context->error.Fail(checked.error());
  const spvs::Status verified = spvs::Verify(spvs::ViewOf(input), spvs::ViewOf(output));
  return verified ? context->error.Succeed() : context->error.Fail(verified.error());
}

spvs_status spvs_plan_graph(spvs_context* context, const spvs_graph* graph, spvs_plan* plan) {
  const spvs_edge_role* roles = nullptr;
  return spvs_plan_graph_with_roles(context, graph, plan, &roles);
}

spvs_status spvs_plan_graph_with_roles(spvs_context* context, const spvs_graph* graph, spvs_plan* plan,
                                       const spvs_edge_role** roles) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (spvs::IsMissing(graph) || !plan || !roles) return context->error.RefuseArgument(spvs::kNullPointer);
  const auto result = context->planner.Run(spvs::GraphFromC(*graph, context->blocks));
  if (!result) return context->error.Fail(result.error());
  spvs::Convert(result->nodes, context->nodes, spvs::NodeToC);
  spvs::Convert(result->edges, context->edges, spvs::EdgeToC);
  spvs::Convert(result->roles, context->roles, spvs::RoleToC);
  *roles = context->roles.data();
  *plan = {.nodes = context->nodes.data(),
           .node_count = context->nodes.size(),
           .edges = context->edges.data(),
           .edge_count = context->edges.size(),
           .loops = result->loops,
           .irreducible_loops = result->irreducible_loops,
           .tests = result->tests,
           .depth = result->depth,
           .reconvergence_choices = result->reconvergence_choices};
  return context->error.Succeed();
}

spvs_status spvs_plan_statements(spvs_context* context, const spvs_graph* graph, spvs_statement_list* list) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (spvs::IsMissing(graph) || !list) return context->error.RefuseArgument(spvs::kNullPointer);
  const auto result = context->statement_planner.Run(spvs::GraphFromC(*graph, context->blocks));
  if (!result) return context->error.Fail(result.error());
  spvs::Convert(result->statements, context->statements, spvs::StatementToC);
  *list = {.statements = context->statements.data(),
           .statement_count = context->statements.size(),
           .labels = result->labels.data(),
           .label_count = result->labels.size(),
           .uses_selector = result->uses_selector};
  return context->error.Succeed();
}
