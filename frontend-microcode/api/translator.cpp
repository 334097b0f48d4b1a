#include "analyze/analysis.h"
#include "api/unstructured.h"
#include "lower/lower.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {
namespace {

struct Frontend {
  Status Run(const Shader& shader, const Key& key) {
    if (Status status = analysis.Run(shader, key, host); !status) return status;
    return Lower(analysis, key, host, module, words);
  }

  Host host;
  Analysis analysis;
  Module module;
  std::vector<uint32_t> words;  // With bare jumps.
};

}  // namespace

struct Translator::State {
  Frontend frontend;
  Structurizer structurizer;
};

Translator::Translator(const Host& host) : state_(std::make_unique<State>()) { state_->frontend.host = host; }
Translator::Translator(Translator&&) noexcept = default;
Translator& Translator::operator=(Translator&&) noexcept = default;
Translator::~Translator() = default;

Result<Reflection> Translator::Reflect(const Shader& shader) {
  Frontend& frontend = state_->frontend;
  Key most_general;
  most_general.register_count = kTemporaryCount;
  if (Status status = frontend.analysis.Run(shader, most_general, frontend.host); !status)
    return status.error();
  return Describe(frontend.analysis);
}

Result<Statistics> Translator::Translate(const Shader& shader, const Key& key,
                                         std::vector<uint32_t>& output) {
  Frontend& frontend = state_->frontend;
  if (Status status = frontend.Run(shader, key); !status) return status.error();
  if (frontend.module.has_branches()) return state_->structurizer.Run(frontend.words, output);
  output.swap(frontend.words);
  return Statistics{.functions = frontend.module.function_count(),
                    .blocks = frontend.module.function_count()};
}

Result<std::vector<uint32_t>> TranslateUnstructured(const Shader& shader, const Key& key, const Host& host) {
  const auto frontend = std::make_unique<Frontend>();
  frontend->host = host;
  if (Status status = frontend->Run(shader, key); !status) return status.error();
  return std::move(frontend->words);
}

}  // namespace spvs::xenos
