// The console's physical memory, in one storage buffer or split among several.
#pragma once

#include <cstdint>

#include "lower/expression.h"
#include "spv_structurize/xenos_host.h"

namespace spvs::xenos {

// Addresses count words. Their bits above the 512 MiB are ignored, since games give addresses in mirrors of
// that memory. Words are as they are stored. Outside what is bound they read as 0, and are not written.
class GuestMemory {
 public:
  GuestMemory(Module& module, const Host& host, bool is_written)
      : module_(module), host_(host), is_written_(is_written) {}

  // The result is also 0 where `is_wanted`, if given, is false. It adds no branch to the open function.
  Expr Load(Expr address, Expr is_wanted = {});
  // Changes the bits of `mask`. `bits` has no others.
  void Store(Expr address, Expr bits, Expr mask);

 private:
  Id Variable();
  Expr Length(Id buffer) { return module_.Compute(Op::OpArrayLength, kUint, buffer, 0); }
  Id Pointer(Id buffer, Expr offset);
  Expr LoadFrom(Id buffer, Expr offset, Expr is_wanted);
  void StoreTo(Id buffer, Expr offset, Expr bits, Expr mask);
  template <typename Body>
  void InBufferOf(Expr address, const Body& body);

  Module& module_;
  const Host& host_;
  bool is_written_;
  Id block_type_ = 0;
  Id variable_ = 0;
  Id load_function_ = 0;
  Id store_function_ = 0;
};

}  // namespace spvs::xenos
