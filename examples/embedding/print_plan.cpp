// print-plan [FILE]: a bare graph to a GLSL function. FILE has a line "block: successors" for each block.
//
// `Block(n)` stands for the host's own code for block n, and gives the index of the successor that it takes.
#include <spv_structurize/statements.h>

#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Kind = spvs::StatementKind;

std::string Literal(uint32_t value) { return std::to_string(value) + "u"; }

std::string SelectorTest(const spvs::Statement& test) {
  if (test.low == test.high) return "selector == " + Literal(test.low);
  if (test.low == 0) return "selector <= " + Literal(test.high);
  if (test.high == spvs::kNone) return "selector >= " + Literal(test.low);
  return "selector >= " + Literal(test.low) + " && selector <= " + Literal(test.high);
}

// A block's last successor is its default.
std::string Labels(const spvs::Graph& graph, const spvs::StatementList& list, const spvs::Statement& arm) {
  std::string text;
  for (uint32_t i = 0; i < arm.label_count; ++i) {
    const uint32_t way = list.labels[arm.first_label + i];
    text += way + 1 == graph.blocks[arm.block].successor_count ? "default: " : "case " + Literal(way) + ": ";
  }
  return text;
}

std::string Line(const spvs::Graph& graph, const spvs::StatementList& list,
                 const spvs::Statement& statement) {
  switch (statement.kind) {
    case Kind::kBlock: {
      const std::string code = "Block(" + Literal(statement.block) + ");";
      return graph.blocks[statement.block].successor_count == 0 ? code + " return;" : "way = " + code;
    }
    case Kind::kIf:
      return "if (way == " + Literal(statement.successor) + ") {";
    case Kind::kIfSelector:
      return "if (" + SelectorTest(statement) + ") {";
    case Kind::kElse:
      return "} else {";
    case Kind::kSwitch:
      return "switch (way) {";
    case Kind::kCase:
      return Labels(graph, list, statement) + "{";
    case Kind::kLoop:
      return "for (;;) {";
    case Kind::kEnd:
      return "}";
    case Kind::kBreak:
      return "break;";
    case Kind::kContinue:
      return "continue;";
    case Kind::kSetSelector:
      return "selector = " + Literal(statement.selector) + ";";
  }
  return {};
}

void PrintFunction(const spvs::Graph& graph, const spvs::StatementList& list) {
  std::cout << "void Run() {\n  uint way" << (list.uses_selector ? ", selector;\n" : ";\n");
  size_t depth = 1;
  for (const spvs::Statement& statement : list.statements) {
    const std::string line = Line(graph, list, statement);
    if (line.front() == '}') --depth;
    std::cout << std::string(2 * depth, ' ') << line << '\n';
    if (line.back() == '{') ++depth;
  }
  std::cout << "}\n";
}

bool ReadGraph(std::istream& text, std::vector<spvs::GraphBlock>& blocks, std::vector<uint32_t>& successors) {
  for (std::string line, name; std::getline(text, line);) {
    std::istringstream words(line.substr(0, line.find('#')));
    if (!(words >> name)) continue;
    if (name != std::to_string(blocks.size()) + ":") return false;
    spvs::GraphBlock& block = blocks.emplace_back();
    block.first_successor = static_cast<uint32_t>(successors.size());
    for (uint32_t successor = 0; words >> successor; ++block.successor_count) successors.push_back(successor);
    if (!words.eof()) return false;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  // Blocks 1 and 2 form a loop that block 0 enters at either.
  std::istringstream sample("0: 1 2\n 1: 2\n 2: 1 3\n 3:\n");
  std::ifstream file;
  if (argc > 1) file.open(argv[1]);
  if (!file) {
    std::cerr << argv[1] << ": cannot be read\n";
    return 1;
  }
  std::vector<spvs::GraphBlock> blocks;
  std::vector<uint32_t> successors;
  if (!ReadGraph(argc > 1 ? static_cast<std::istream&>(file) : sample, blocks, successors)) {
    std::cerr << "each line must be `BLOCK: SUCCESSOR...`, with blocks numbered from 0 in order\n";
    return 1;
  }

  const spvs::Graph graph = {blocks, successors};
  spvs::StatementPlanner planner;
  const spvs::Result<spvs::StatementList> list = planner.Run(graph);
  if (!list) {
    std::cerr << list.error().message << '\n';
    return 1;
  }
  PrintFunction(graph, *list);
}
