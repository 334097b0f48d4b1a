#include "probe/families.h"

#include <algorithm>
#include <array>

#include "io/failure.h"
#include "probe/random.h"

namespace spvs::tools::probe {
namespace {

uint32_t AddBlock(Graph& graph) {
  graph.emplace_back();
  return static_cast<uint32_t>(graph.size() - 1);
}

// Adds a block as one more successor of `from`.
uint32_t Extend(Graph& graph, uint32_t from) {
  const uint32_t block = AddBlock(graph);
  graph[from].push_back(block);
  return block;
}

struct Language {
  uint32_t loop_percent = 25;
  uint32_t switch_percent = 8;
  uint32_t max_cases = 4;
  uint32_t fall_through_percent = 0;
  bool far_jumps = false;
};

// Writes a random program from top to bottom. Each method takes the block that control has reached and a
// number of blocks to spend, and returns the block where control goes on.
class Programmer {
 public:
  Programmer(const Language& language, Random& random) : language_(language), random_(random) {}

  Graph Write(uint32_t blocks) && {
    const uint32_t entry = AddBlock(graph_);
    Sequence(entry, blocks - 1);
    return std::move(graph_);
  }

 private:
  static constexpr uint32_t kLargestStatement = 64;

  uint32_t Sequence(uint32_t at, uint32_t budget) {
    for (const size_t end = graph_.size() + budget; graph_.size() < end;) {
      at = Statement(at, 1 + random_.Below(std::min<size_t>(end - graph_.size(), kLargestStatement)));
    }
    return at;
  }

  uint32_t Statement(uint32_t at, uint32_t budget) {
    if (budget < 3) return Jump(at);
    if (random_.Percent(language_.loop_percent)) return Loop(at, budget - 3);
    if (budget > 4 && random_.Percent(language_.switch_percent)) {
      return Choice(at, budget - 1, random_.Between(3, std::min(language_.max_cases, budget - 1)));
    }
    return Choice(at, budget - 1, random_.Between(1, 2));
  }

  uint32_t Jump(uint32_t at) {
    if (language_.far_jumps && random_.Percent(3)) {
      Extend(graph_, at);  // An early return.
    } else if (!exits_.empty() && random_.Percent(60)) {
      graph_[at].push_back(random_.Pick(exits_));
    }
    return Extend(graph_, at);
  }

  uint32_t Loop(uint32_t at, uint32_t budget) {
    const uint32_t header = Extend(graph_, at);
    const uint32_t latch = AddBlock(graph_);
    const uint32_t after = AddBlock(graph_);
    const std::vector<uint32_t> outer = exits_;
    if (!language_.far_jumps) exits_.clear();
    exits_.insert(exits_.end(), {latch, after});

    const bool tests_first = budget > 0 && random_.Percent(40);
    const uint32_t last =
        tests_first ? Sequence(Extend(graph_, header), budget - 1) : Sequence(header, budget);
    graph_[last].push_back(latch);
    graph_[latch].push_back(header);
    graph_[tests_first ? header : latch].push_back(after);
    exits_ = outer;
    return after;
  }

  // One arm is an if without an else.
  uint32_t Choice(uint32_t at, uint32_t budget, uint32_t arms) {
    const uint32_t join = AddBlock(graph_);
    if (language_.far_jumps) exits_.push_back(join);
    for (uint32_t arm = 0; arm < arms; ++arm) Extend(graph_, at);
    for (uint32_t arm = 0; arm < arms; ++arm) {
      const uint32_t last = Sequence(graph_[at][arm], budget / arms - 1);
      const bool falls = arms > 2 && arm + 1 < arms && random_.Percent(language_.fall_through_percent);
      graph_[last].push_back(falls ? graph_[at][arm + 1] : join);
    }
    if (arms == 1) graph_[at].push_back(join);
    if (language_.far_jumps) exits_.pop_back();
    return join;
  }

  Language language_;
  Random& random_;
  Graph graph_;
  std::vector<uint32_t> exits_;  // Where a jump may go from here.
};

Graph StraightLine(uint32_t blocks) {
  Graph graph(blocks);
  for (uint32_t block = 0; block + 1 < blocks; ++block) graph[block] = {block + 1};
  return graph;
}

Graph ShortJumps(uint32_t blocks, Random& random, uint32_t backward_percent) {
  constexpr uint32_t kReach = 12;
  Graph graph = StraightLine(blocks);
  for (uint32_t block = 1; block + 2 < blocks; ++block) {
    if (!random.Percent(60)) continue;
    graph[block].push_back(random.Percent(backward_percent)
                               ? block - random.Below(std::min(block, kReach + 1))
                               : random.Between(block + 2, std::min(block + kReach, blocks - 1)));
  }
  return graph;
}

Graph Tangle(uint32_t blocks, Random& random) {
  Graph graph = StraightLine(blocks);
  for (uint32_t first = 1; first + 1 < blocks;) {
    const uint32_t last = std::min(first + random.Between(3, 20), blocks - 1);
    for (uint32_t block = first - 1; block < last; ++block) {
      for (uint32_t jumps = random.Below(3); jumps > 0; --jumps) {
        graph[block].push_back(random.Between(first, last));
      }
    }
    first = last + 1;
  }
  return graph;
}

Graph Ladder(uint32_t blocks, Random& /*random*/) {
  Graph graph = StraightLine(blocks);
  for (uint32_t block = 0; block + 2 < blocks; ++block) graph[block].push_back(block + 2);
  return graph;
}

Graph Chain(uint32_t blocks, Random& /*random*/) {
  constexpr uint32_t kMaxArms = 20'000;  // A phi takes at most 32,766 inputs.
  Graph graph(1);
  for (uint32_t test = 0; graph.size() + 2 < blocks;) {
    const uint32_t join = AddBlock(graph);
    for (uint32_t arm = 0; arm < kMaxArms && graph.size() + 1 < blocks; ++arm) {
      const uint32_t body = Extend(graph, test);
      graph[body].push_back(join);
      test = Extend(graph, test);
    }
    graph[test].push_back(join);
    test = join;
  }
  return graph;
}

Graph Exits(uint32_t blocks, Random& random) {
  Graph graph(1);
  for (uint32_t at = 0; graph.size() + 3 < blocks;) {
    const auto room = static_cast<uint32_t>((blocks - graph.size()) / 4);
    std::vector<uint32_t> headers(std::min(random.Between(8, 16), room));
    for (uint32_t& header : headers) header = at = Extend(graph, at);
    std::vector<uint32_t> tests(headers.size());
    for (uint32_t& test : tests) test = at = Extend(graph, at);
    for (size_t level = headers.size(); level-- > 0;) {
      const uint32_t latch = Extend(graph, at);
      graph[latch].push_back(headers[level]);
      at = Extend(graph, latch);
      graph[tests[level]].push_back(at);
    }
  }
  return graph;
}

Graph SmallLoops(uint32_t blocks, Random& random) {
  Graph graph(1);
  for (uint32_t at = 0; graph.size() + 3 < blocks;) {
    std::vector<uint32_t> body(random.Between(1, std::min<size_t>(4, (blocks - graph.size()) / 2)));
    for (uint32_t& block : body) block = at = Extend(graph, at);
    graph[at].push_back(body.front());
    at = AddBlock(graph);
    const uint32_t sure_exit = random.Pick(body);
    for (const uint32_t block : body) {
      if (block != sure_exit && random.Percent(50)) continue;
      const uint32_t last = random.Percent(50) ? Extend(graph, block) : block;
      graph[last].push_back(at);
    }
  }
  return graph;
}

Graph Nest(uint32_t blocks, Random& random) {
  constexpr uint32_t kMaxDepth = 120;
  Graph graph(1);
  for (uint32_t at = 0; graph.size() + 2 < blocks;) {
    std::vector<uint32_t> openers(std::min<size_t>(kMaxDepth, (blocks - graph.size() - 1) / 2));
    for (uint32_t& opener : openers) opener = at = Extend(graph, at);
    at = Extend(graph, at);
    for (size_t level = openers.size(); level-- > 0;) {
      const uint32_t after = Extend(graph, at);
      // A lane enters every loop but only half of the ifs, so deep nests must be mostly loops.
      if (random.Below(openers.size() + 6) < 6) {
        graph[openers[level]].push_back(after);
      } else {
        graph[at].push_back(openers[level]);
      }
      at = after;
    }
  }
  return graph;
}

template <Language kLanguage>
Graph Program(uint32_t blocks, Random& random) {
  return Programmer(kLanguage, random).Write(blocks);
}

struct Family {
  std::string_view name;
  Graph (*generate)(uint32_t blocks, Random& random);
};

constexpr Family kFamilies[] = {
    {"structured", Program<Language{}>},
    {"reducible", Program<Language{.far_jumps = true}>},
    {"switches", Program<Language{.switch_percent = 80, .max_cases = 24, .fall_through_percent = 30}>},
    {"dag", [](uint32_t blocks, Random& random) { return ShortJumps(blocks, random, 0); }},
    {"irreducible", [](uint32_t blocks, Random& random) { return ShortJumps(blocks, random, 25); }},
    {"tangle", Tangle},
    {"ladder", Ladder},
    {"chain", Chain},
    {"exits", Exits},
    {"loops", SmallLoops},
    {"nest", Nest},
};

}  // namespace

std::span<const std::string_view> FamilyNames() {
  static constexpr auto kNames = [] {
    std::array<std::string_view, std::size(kFamilies)> names;
    std::ranges::transform(kFamilies, names.begin(), &Family::name);
    return names;
  }();
  return kNames;
}

Graph Generate(std::string_view family, uint32_t blocks, uint32_t seed) {
  const auto* const found = std::ranges::find(kFamilies, family, &Family::name);
  if (found == std::end(kFamilies)) throw Failure("there is no family of graphs called '{}'", family);
  Random random{seed, blocks};
  return Tidy(found->generate(std::max(blocks, 1u), random));
}

}  // namespace spvs::tools::probe
