// HLSL's [branch] and [flatten] arrive as metadata, and can reach SPIR-V only in an OpSelectionMerge.
#pragma once

namespace llvm {
class Function;
}

namespace spvs::llc {

// Declares each such branch whose arms rejoin, and have no other way in or out. Its merge is then where the
// lanes would rejoin anyway. Call this after DeclareLoops, so that no merge moves an operation out of its
// loop.
void DeclareSelections(llvm::Function& function);

}  // namespace spvs::llc
