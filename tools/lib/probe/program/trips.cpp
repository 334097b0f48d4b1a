#include "probe/program/trips.h"

#include <span>
#include <utility>

namespace spvs::tools::probe::program {
namespace {

constexpr size_t kMaxValues = 32;

// Sorted, and without repeats.
using Values = std::vector<uint32_t>;

void Add(Values& values, uint32_t value) {
  const auto at = std::ranges::lower_bound(values, value);
  if (at == values.end() || *at != value) values.insert(at, value);
}

Values Join(Values values, const Values& more) {
  for (const uint32_t value : more) Add(values, value);
  return values;
}

// The values of an operator whose first operand may be anything and whose second is `b`, if they are few.
std::optional<Values> Limited(Kind kind, uint32_t b) {
  const bool limits = kind == Kind::kAnd || kind == Kind::kUnsignedMin || kind == Kind::kRemainder;
  if (!limits || b >= kMaxValues) return std::nullopt;
  Values values;
  for (uint32_t a = 0; a <= b; ++a) Add(values, Apply(kind, a, b));
  return values;
}

class Tracer {
 public:
  explicit Tracer(const Node& loop) : loop_(loop) {}

  std::optional<uint32_t> Run() {
    Values at_header = Known(loop_[kStart], std::nullopt);
    uint32_t trips = 0;
    for (; !at_header.empty() && !lost_; ++trips) {
      if (trips == kMaxTrips || at_header.size() > kMaxValues) return std::nullopt;
      const Values at_end = Follow(loop_[kBody], at_header);
      const Values at_latch = Follow(loop_[kContinuing], Join(at_end, std::exchange(continued_, {})));
      at_header = Where(loop_[kRepeat], true, at_latch);
    }
    return lost_ ? std::nullopt : std::optional(trips);
  }

  bool wraps() const { return wraps_; }

 private:
  // What an expression may give, or nothing if it may give anything.
  std::optional<Values> Possible(const Node& node, std::optional<uint32_t> counter) const {
    if (node.kind == Kind::kConstant) return Values{node.numbers[0]};
    if (node.kind == Kind::kTrue || node.kind == Kind::kFalse) return Values{node.kind == Kind::kTrue};
    if (node.kind == Kind::kCounter && node.numbers[0] == loop_.numbers[0] && counter)
      return Values{*counter};
    std::optional<Values> values;
    if (node.kind == Kind::kNot) values = Combine(Kind::kXor, Possible(node[0], counter), Values{1});
    if (node.children.size() == 2) {
      values = Combine(node.kind, Possible(node[0], counter), Possible(node[1], counter));
    }
    return values || node.type() == Type::kWord ? values : Values{0, 1};
  }

  static std::optional<Values> Combine(Kind kind, const std::optional<Values>& first,
                                       const std::optional<Values>& second) {
    if (!second) return std::nullopt;
    if (!first) return second->size() == 1 ? Limited(kind, second->front()) : std::nullopt;
    Values values;
    for (const uint32_t a : *first) {
      for (const uint32_t b : *second) Add(values, Apply(kind, a, b));
    }
    return values.size() > kMaxValues ? std::nullopt : std::optional(values);
  }

  Values Known(const Node& word, std::optional<uint32_t> counter) {
    const std::optional<Values> values = Possible(word, counter);
    lost_ |= !values;
    return values.value_or(Values{});
  }

  Values Where(const Node& condition, bool outcome, Values counters) const {
    std::erase_if(counters, [&](uint32_t counter) {
      const std::optional<Values> outcomes = Possible(condition, counter);
      return outcomes && !std::ranges::binary_search(*outcomes, uint32_t{outcome});
    });
    return counters;
  }

  // From the counter's values before a statement to those after it. An inner loop cannot step or continue
  // this one, so it is like any plain statement.
  Values Follow(const Node& node, Values counters) {
    if (counters.empty()) return {};
    switch (node.kind) {
      case Kind::kBlock:
        for (const Node& statement : node.children) counters = Follow(statement, std::move(counters));
        return counters;
      case Kind::kStep: {
        Values next;
        for (const uint32_t counter : counters) {
          for (const uint32_t value : Known(node[0], counter)) {
            wraps_ |= (value ^ counter) >> 31 != 0;
            Add(next, value);
          }
        }
        lost_ |= next.size() > kMaxValues;
        return lost_ ? Values{} : next;
      }
      case Kind::kIf:
        return Join(Follow(node[1], Where(node[0], true, counters)),
                    Follow(node[2], Where(node[0], false, counters)));
      case Kind::kSwitch:
        return FollowSwitch(node, counters);
      case Kind::kContinue:
        continued_ = Join(continued_, counters);
        return {};
      case Kind::kLeave:
        left_ = Join(left_, counters);
        return {};
      default:
        const bool ends = node.kind == Kind::kBreak || IsBetween(node.kind, Kind::kReturn, Kind::kTerminate);
        return ends ? Values{} : counters;
    }
  }

  // Any case may be taken, or none.
  Values FollowSwitch(const Node& node, const Values& counters) {
    Values outer = std::exchange(left_, counters);
    Values falling;
    for (const Node& each : std::span(node.children).subspan(1)) {
      falling = Follow(each[0], Join(std::move(falling), counters));
    }
    return Join(std::exchange(left_, std::move(outer)), falling);
  }

  const Node& loop_;
  Values continued_;
  Values left_;
  bool wraps_ = false;
  bool lost_ = false;  // The counter may be anything.
};

}  // namespace

std::optional<uint32_t> MostTrips(const Node& loop) { return Tracer(loop).Run(); }

bool MayWrap(const Node& loop) {
  Tracer tracer(loop);
  tracer.Run();
  return tracer.wraps();
}

}  // namespace spvs::tools::probe::program
