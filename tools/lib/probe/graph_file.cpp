#include <charconv>
#include <sstream>

#include "io/files.h"
#include "probe/graph.h"

namespace spvs::tools::probe {
namespace {

std::vector<uint32_t> ParseNumbers(const std::string& text, size_t line) {
  std::vector<uint32_t> numbers;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const char* const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), last, numbers.emplace_back());
    if (error != std::errc{} || end != last) throw Failure("line {}: '{}' is no block number", line, word);
  }
  return numbers;
}

}  // namespace

Graph ParseGraph(std::string_view text) {
  Graph graph;
  std::vector<size_t> line_of_block;
  std::istringstream lines{std::string(text)};
  size_t line = 0;
  for (std::string row; std::getline(lines, row);) {
    ++line;
    row = row.substr(0, row.find('#'));
    if (row.find_first_not_of(" \t\r") == std::string::npos) continue;
    const size_t colon = row.find(':');
    const std::vector expected{static_cast<uint32_t>(graph.size())};
    if (colon == std::string::npos || ParseNumbers(row.substr(0, colon), line) != expected) {
      throw Failure("line {}: expected '{}:' and its successors", line, graph.size());
    }
    graph.push_back(ParseNumbers(row.substr(colon + 1), line));
    line_of_block.push_back(line);
  }
  if (graph.empty()) throw Failure("the graph has no blocks");
  for (size_t block = 0; block < graph.size(); ++block) {
    for (const uint32_t successor : graph[block]) {
      if (successor >= graph.size()) {
        throw Failure("line {}: there is no block {}", line_of_block[block], successor);
      }
    }
  }
  return graph;
}

Graph ReadGraph(const std::filesystem::path& path) {
  const std::string text = ReadTextFile(path);
  try {
    return ParseGraph(text);
  } catch (const Failure& failure) {
    throw FileFailure(path, failure.what());
  }
}

std::string FormatGraph(const Graph& graph) {
  std::string text;
  for (size_t block = 0; block < graph.size(); ++block) {
    text += fmt::format("{}:", block);
    for (const uint32_t successor : graph[block]) text += fmt::format(" {}", successor);
    text += '\n';
  }
  return text;
}

}  // namespace spvs::tools::probe
