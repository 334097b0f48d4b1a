// Modules written word by word, because the linked assembler may be too old for what the tests need.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "spirv/builder.h"
#include "spirv/module.h"

namespace spvs::test {

// Some global instructions, then one function of one block. Ids are the test's to choose, below kFunction.
class SampleModule {
 public:
  static constexpr spirv::Id kFunction = 900;

  template <typename... Operands>
  SampleModule& Global(spv::Op op, const Operands&... operands) {
    globals_.Emit(op, operands...);
    return *this;
  }
  template <typename... Operands>
  SampleModule& Code(spv::Op op, const Operands&... operands) {
    code_.Emit(op, operands...);
    return *this;
  }

  const spirv::Module& Read() {
    constexpr spirv::Id kVoid = kFunction + 1, kSignature = kFunction + 2, kLabel = kFunction + 3;
    words_.Truncate(0);
    words_.Append(std::vector<uint32_t>{spv::MagicNumber, 0x10300, 0, kLabel + 1, 0});
    words_.Append(globals_.words());
    words_.Emit(spv::Op::OpTypeVoid, kVoid);
    words_.Emit(spv::Op::OpTypeFunction, kSignature, kVoid);
    words_.Emit(spv::Op::OpFunction, kVoid, kFunction, 0, kSignature);
    words_.Emit(spv::Op::OpLabel, kLabel);
    words_.Append(code_.words());
    words_.Emit(spv::Op::OpReturn);
    words_.Emit(spv::Op::OpFunctionEnd);
    if (const Status status = module_.Read(words_.words()); !status) {
      throw std::runtime_error(status.error().message);
    }
    return module_;
  }

 private:
  spirv::WordBuffer globals_, code_, words_;
  spirv::Module module_;
};

}  // namespace spvs::test
