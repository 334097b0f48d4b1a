// Tests a SPIR-V tool by passing modules through it.
#pragma once

#include <expected>

#include "driver-fuzz/judge.h"

namespace spvs::tools::fuzz {

// Has a shell run `options.through` under the caps. In the command, {in} and {out} stand for the paths of the
// job's module and of the result, and {stage} for "comp" or "frag". Returns the result if it is valid. Throws
// Stopped.
std::expected<std::vector<uint32_t>, Fault> RunTool(const DriverOptions& options, const Job& job,
                                                    const Deadline& deadline);

// Throws Failure unless a shader of one block survives the driver's tool. Otherwise a slip in the command
// would make a finding of every case.
void CheckTool(Driver& driver, probe::Stage stage);

// The first few plain words of a complaint, joined by hyphens. They leave out ids, paths and line numbers,
// and so stay the same while a module shrinks.
std::string GistOf(std::string_view complaint);

}  // namespace spvs::tools::fuzz
