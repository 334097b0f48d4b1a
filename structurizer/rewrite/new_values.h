// The values that rewriting one function makes: where each is defined, and what has replaced it since.
#pragma once

#include <algorithm>

#include "base/index.h"
#include "rewrite/globals.h"

namespace spvs::rewrite {

using PhiId = Index<struct PhiTag>;

struct NewValue {
  NodeId node;  // This is invalid for a type or a constant.
  PhiId phi;    // This is valid if a phi defines the value.
  Id replacement = 0;
};

class NewValues {
 public:
  NewValues(Globals& globals, size_t expected, Arena& arena)
      : globals_(globals), first_(globals.bound()), values_(arena, expected + 1) {
    values_.push_back({});
  }

  Id Add(NodeId node, PhiId phi = {}) {
    const Id id = globals_.NewId();
    while (values_.size() < id - first_ + 2) values_.push_back({});
    values_[id - first_] = {node, phi};
    return id;
  }

  bool IsNew(Id id) const { return id >= first_; }
  // Returns null for an id of the input, and may do so for a new type or constant.
  const NewValue* Find(Id id) const {
    return id - first_ < values_.size() - 1 ? &values_[id - first_] : nullptr;
  }

  void Replace(Id id, Id replacement) {
    SPVS_ASSERT(values_[id - first_].replacement == 0 && Resolve(replacement) != id);
    values_[id - first_].replacement = replacement;
  }
  // Returns the id that the output uses for `id`.
  Id Resolve(Id id) const {
    while (values_[PlaceOf(id)].replacement != 0) id = values_[PlaceOf(id)].replacement;
    return id;
  }

 private:
  // An id that has no entry gets the blank one at the end.
  size_t PlaceOf(Id id) const { return std::min<size_t>(id - first_, values_.size() - 1); }

  Globals& globals_;
  Id first_;  // The entries start at the first new id.
  Vector<NewValue> values_;
};

}  // namespace spvs::rewrite
