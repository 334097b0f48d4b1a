#include "driver-fuzz/specimen.h"

#include "io/assembly.h"
#include "probe/interpreter.h"

namespace spvs::tools::fuzz {

bool Specimen::Prepare() {
  const bool ballots = probe.ballot_lanes != 0;
  if (ballots && form.lowering == probe::Lowering::kFallThrough) return false;
  lowered = module = expected = {};
  module = lowered = probe::Lower(probe, form);
  expected = probe::Expected(probe, inputs);
  const ModuleShape shape = probe::Audit(probe, lowered, inputs);
  depth = shape.depth;
  lowered_blocks = shape.blocks;
  if (!ballots) return true;

  module = probe::WithMaximalReconvergence(lowered);
  const auto with_ballots = probe::InterpretWithBallots(lowered, inputs);
  if (with_ballots) expected = *with_ballots;
  return with_ballots.has_value();
}

std::string Specimen::Assembly() const {
  return lowered == module ? Disassemble(lowered) : probe::DisassembleWithMaximalReconvergence(lowered);
}

}  // namespace spvs::tools::fuzz
