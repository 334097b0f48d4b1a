#include "dot/dot.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "check/constructs.h"

namespace spvs::tools {

namespace {

using check::Cfg;
using check::Construct;
using check::Digraph;
using check::kNone;
using spirv::Id;
using spirv::Module;
using spv::Op;

constexpr size_t kMaxLabelBytes = 48;

// A DOT string that shows `text` as it is. Graphviz would read backslashes as escapes and & as an entity, and
// refuses broken UTF-8; JSON's quoting settles the first and the last.
std::string Quoted(std::string_view text) {
  std::string plain;
  for (const char letter : text.substr(0, kMaxLabelBytes)) {
    const bool is_control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F';
    plain += letter == '&' ? "&amp;" : std::string(1, is_control ? '?' : letter);
  }
  if (text.size() > kMaxLabelBytes) plain += "...";
  return nlohmann::json(plain).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

struct BoxStyle {
  const char* label;
  const char* fill;
  const char* line;
  char label_side = 't';  // A loop's label goes to the bottom, clear of its back edge.
};

BoxStyle StyleOf(Construct::Kind kind) {
  switch (kind) {
    case Construct::Kind::kLoop:
      return {"loop", "#e3eefb", "#5b8fd0", 'b'};
    case Construct::Kind::kContinue:
      return {"continue", "#cbdff7", "#5b8fd0", 'b'};
    case Construct::Kind::kSwitch:
      return {"switch", "#f1e9f8", "#9a73bf"};
    default:
      return {"if", "#eaf5e6", "#68a85a"};
  }
}

// The labels of a block's edges, by target.
std::map<uint32_t, std::string> EdgeLabels(const Cfg& cfg, uint32_t block) {
  const std::span<const uint32_t> targets = cfg.successors()[block];
  if (targets.size() < 2) return {};
  if (cfg.Terminator(block).op() == Op::OpBranchConditional) return {{targets[0], "T"}, {targets[1], "F"}};
  std::map<uint32_t, std::string> labels{{check::DefaultOf(cfg, block), "default"}};
  for (const check::SwitchCase entry : check::CasesOf(cfg, block)) {
    std::string& label = labels[entry.target];
    label += fmt::format("{}{}", label.empty() ? "" : ", ", entry.literal);
  }
  return labels;
}

class Drawing {
 public:
  explicit Drawing(const Module& before) : before_(before) {
    for (const spirv::Instruction name : before.globals()) {
      if (name.op() == Op::OpName && !name.StringAt(2).empty()) names_[name[1]] = name.StringAt(2);
    }
    Line("digraph {{");
    Line(
        R"(graph [fontname="Helvetica", fontsize=11, labeljust=l, newrank=true, nodesep=0.3, ranksep=0.25])");
    Line(R"(node [fontname="Helvetica", fontsize=11, shape=box, style=filled, fillcolor=white, height=0.3])");
    Line(R"(edge [fontname="Helvetica", fontsize=9, arrowsize=0.7, color="#444444"])");
  }

  Status AddFunction(const Cfg& before, const Cfg& after) {
    const Result<check::Nest> nest = check::FindConstructs(after);
    if (!nest) return nest.error();
    OpenPanel("before", before);
    for (uint32_t block = 0; block < before.size(); ++block) AddBlock(before, block);
    ClosePanel(before);
    OpenPanel("after", after);
    AddNest(after, *nest);
    ClosePanel(after);
    return {};
  }

  std::string Finish() { return std::move(text_) + "}\n"; }

 private:
  template <typename... Args>
  void Line(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
    text_ += '\n';
  }

  std::string NameOf(Id id) const {
    const auto found = names_.find(id);
    return found != names_.end() ? found->second : fmt::format("%{}", id);
  }

  void OpenPanel(const char* side, const Cfg& cfg) {
    side_ = side;
    Line("subgraph cluster_{}_{} {{", side, cfg.function().id);
    Line(R"(label={} + ", {}"; color="#bbbbbb")", Quoted(NameOf(cfg.function().id)), side);
  }

  void ClosePanel(const Cfg& cfg) {
    const check::DepthFirstSearch search(cfg.successors());
    for (uint32_t block = 0; block < cfg.size(); ++block) {
      std::map<uint32_t, std::string> labels = EdgeLabels(cfg, block);
      for (const uint32_t target : cfg.successors()[block]) {
        // A back edge is written the other way round, so that Graphviz keeps loop headers on top.
        const bool is_back = search.IsAncestor(target, block);
        Line("{0}_{1} -> {0}_{2} [label={3}{4}]", side_, cfg[is_back ? target : block].label,
             cfg[is_back ? block : target].label, Quoted(" " + labels[target]),
             is_back ? ", dir=back, style=dashed" : "");
      }
    }
    Line("}}");
  }

  void AddBlock(const Cfg& cfg, uint32_t block) {
    const Id label = cfg[block].label;
    const bool is_added = !check::Defines(before_, label);
    const bool is_guard = cfg.successors()[block].size() > 1;
    Line(R"({}_{} [label={}{}{}])", side_, label,
         Quoted(is_added ? fmt::format("+ %{}{}", label, is_guard ? " selector" : "") : NameOf(label)),
         is_added ? R"(, style="filled,rounded", fillcolor="#ffd9a0", color="#c97a00")" : "",
         cfg.dominators().Reachable(block) ? "" : ", fontcolor=gray50, color=gray50");
  }

  void AddNest(const Cfg& cfg, const check::Nest& nest) {
    std::vector<check::Edge> children, members;
    for (uint32_t index = 1; index < nest.constructs.size(); ++index) {
      children.push_back({nest.constructs[index].parent, index});
    }
    for (uint32_t block = 0; block < cfg.size(); ++block) {
      members.push_back({nest.construct_of[block] != kNone ? nest.construct_of[block] : 0, block});
    }
    const auto count = static_cast<uint32_t>(nest.constructs.size());
    AddConstruct(cfg, nest, Digraph(count, children), Digraph(count, members), 0);
  }

  // Recursion is bounded by SPIR-V's limit on nesting, which FindConstructs has enforced.
  void AddConstruct(const Cfg& cfg, const check::Nest& nest, const Digraph& children, const Digraph& members,
                    uint32_t index) {
    const Construct::Kind kind = nest.constructs[index].kind;
    const bool is_boxed = kind != Construct::Kind::kFunction && kind != Construct::Kind::kCase;
    if (is_boxed) {
      const BoxStyle style = StyleOf(kind);
      Line("subgraph cluster_{}_{}_{} {{", style.label, cfg.function().id, index);
      Line(
          R"(label="{0}"; labelloc={3}; style="filled,rounded"; fillcolor="{1}"; color="{2}"; fontcolor="{2}")",
          style.label, style.fill, style.line, style.label_side);
    }
    for (const uint32_t block : members[index]) AddBlock(cfg, block);
    for (const uint32_t child : children[index]) AddConstruct(cfg, nest, children, members, child);
    if (is_boxed) Line("}}");
  }

  const Module& before_;
  std::map<Id, std::string> names_;
  std::string_view side_;
  std::string text_;
};

}  // namespace

Result<std::string> DrawDot(View<uint32_t> before, View<uint32_t> after) {
  Module input, output;
  Status status = input.Read(before);
  if (status) status = output.Read(after);
  if (!status) return status.error();
  const auto outline = [](const spirv::Function& function) {
    return std::pair(function.id, function.block_count == 0);
  };
  if (!std::ranges::equal(input.functions(), output.functions(), {}, outline, outline)) {
    return MakeError(ErrorCode::kCheckFailed, "the two modules have different functions");
  }
  Drawing drawing(input);
  for (size_t index = 0; index < input.functions().size(); ++index) {
    if (input.functions()[index].block_count == 0) continue;
    status =
        drawing.AddFunction(Cfg(input, input.functions()[index]), Cfg(output, output.functions()[index]));
    if (!status) return status.error();
  }
  return drawing.Finish();
}

}  // namespace spvs::tools
