#include "cli/run.h"

int main(int argc, char** argv) { return spvs::cli::Main(argc, argv); }
