// structurize-words IN.spv OUT.spv: SPIR-V words to structured SPIR-V words.
#include <spv_structurize/structurize.h>

#include <filesystem>
#include <fstream>
#include <iostream>

int Fail(const std::string& message) {
  std::cerr << message << '\n';
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 3) return Fail("usage: structurize-words IN.spv OUT.spv");
  std::error_code error;
  const auto size = std::filesystem::file_size(argv[1], error);
  if (error) return Fail(error.message());
  std::vector<uint32_t> words(size / 4);
  std::ifstream in(argv[1], std::ios::binary);
  in.read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * 4));

  spvs::Structurizer structurizer;  // Keep one for each thread: it reuses its memory.
  const spvs::Result<spvs::Statistics> statistics = structurizer.Run(words, words);
  if (!statistics) return Fail(statistics.error().message);

  std::ofstream out(argv[2], std::ios::binary);
  out.write(reinterpret_cast<const char*>(words.data()), static_cast<std::streamsize>(words.size() * 4));
  if (!out.flush()) return Fail("cannot write the output");
  std::cout << statistics->blocks << " blocks, " << statistics->loops << " loops\n";
}
