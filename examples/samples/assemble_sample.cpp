// assemble-sample LISTING OUT: writes a listing as bare microcode, so that the samples can be kept as text.
#include <cstdio>

#include "assembler/assembler.h"
#include "io/files.h"

int main(int argc, char** argv) try {
  using namespace spvs::tools;
  if (argc != 3) throw Failure("usage: assemble-sample LISTING OUT");
  WriteFile(argv[2], BigEndianBytes(AssembleMicrocode(ReadTextFile(argv[1]))));
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
