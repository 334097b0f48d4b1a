// translate-microcode IN OUT.spv: the first Xenos shader of a file to SPIR-V, with reflection.
#include <spv_structurize/xenos_files.h>

#include <fstream>
#include <iostream>
#include <iterator>

int Fail(const std::string& message) {
  std::cerr << message << '\n';
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 3) return Fail("usage: translate-microcode IN OUT.spv");
  std::ifstream in(argv[1], std::ios::binary);
  if (!in) return Fail("cannot read the input");
  const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(in), {});
  const auto file = spvs::xenos::ReadShaderFile(bytes, {argv[1]});
  if (!file || file->shaders.empty()) return Fail(file ? "no shader" : file.error().message);
  const spvs::xenos::Shader& shader = file->shaders[0].shader;

  spvs::xenos::Translator translator;  // With the default bindings. Keep one for each thread.
  const auto reflection = translator.Reflect(shader);
  if (!reflection) return Fail(reflection.error().message);
  for (const uint32_t index : reflection->float_constants) std::cout << "reads c" << index << '\n';
  for (const uint32_t index : reflection->texture_fetch_constants) std::cout << "samples tf" << index << '\n';

  const spvs::xenos::Key key;  // Per-draw state goes here.
  std::vector<uint32_t> words;
  if (const auto done = translator.Translate(shader, key, words); !done) return Fail(done.error().message);

  std::ofstream out(argv[2], std::ios::binary);
  out.write(reinterpret_cast<const char*>(words.data()), static_cast<std::streamsize>(words.size() * 4));
  return out.flush() ? 0 : Fail("cannot write the output");
}
