#include <utility>

#include "analyze/analysis.h"
#include "base/message.h"
#include "hooks/hooks.h"
#include "lower/lower.h"
#include "lower/plain_selections.h"
#include "spv_structurize/check.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {
namespace {

bool HasEmitterHooks(const Host& host) {
  return host.prologue.run || host.epilogue.run || host.before_texture.run || host.after_texture.run ||
         host.after_attribute.run;
}

// The hooks of one stage.
struct StageHooks {
  StageHooks(const Host& host, Stage stage) {
    const bool is_pixel = stage == Stage::kPixel;
    status = linked.Read(is_pixel ? host.pixel_hooks : host.vertex_hooks, stage, host.spirv_version);
    if (!status) {
      status = MakeError(status.error().code, "the host's ",
                         is_pixel ? "pixel_hooks: " : "vertex_hooks: ", status.error().message);
    }
    needs = FindHookNeeds(host, linked, stage);
  }

  HookModule linked;
  HookNeeds needs;
  Status status;
};

struct Frontend {
  explicit Frontend(Host embedder) : host(std::move(embedder)) {}

  const StageHooks& HooksOf(const Shader& shader) const {
    return shader.stage == Stage::kPixel ? pixel_hooks : vertex_hooks;
  }

  Status Analyze(const Shader& shader, const Key& key) {
    const StageHooks& hooks = HooksOf(shader);
    return hooks.status ? analysis.Run(shader, key, host, hooks.needs) : hooks.status;
  }

  Status Run(const Shader& shader, const Key& key) {
    if (Status status = Analyze(shader, key); !status) return status;
    return Lower(analysis, key, host, HooksOf(shader).linked, module, words);
  }

  Host host;
  StageHooks vertex_hooks{host, Stage::kVertex};
  StageHooks pixel_hooks{host, Stage::kPixel};
  Analysis analysis;
  Module module;
  std::vector<uint32_t> words;  // With bare jumps.
};

}  // namespace

struct Translator::State {
  explicit State(const Host& host) : frontend(host) {}

  Frontend frontend;
  Structurizer structurizer;
};

Translator::Translator(const Host& host) : state_(std::make_unique<State>(host)) {}
Translator::Translator(Translator&&) noexcept = default;
Translator& Translator::operator=(Translator&&) noexcept = default;
Translator::~Translator() = default;

Result<Reflection> Translator::Reflect(const Shader& shader) {
  Frontend& frontend = state_->frontend;
  Key most_general;
  most_general.register_count = kTemporaryCount;
  if (Status status = frontend.Analyze(shader, most_general); !status) return status.error();
  return Describe(frontend.analysis);
}

Result<Statistics> Translator::Translate(const Shader& shader, const Key& key,
                                         std::vector<uint32_t>& output) {
  Frontend& frontend = state_->frontend;
  if (Status status = frontend.Run(shader, key); !status) return status.error();
  if (HasEmitterHooks(frontend.host)) {
    // A hook can use a value where it is not available, which shows once the blocks are in their places.
    Result<Statistics> statistics = state_->structurizer.Run(frontend.words, frontend.words);
    if (!statistics) return statistics;
    if (const Result<ModuleShape> shape = Check(frontend.words); !shape) return InvalidModule(shape.error());
    output.swap(frontend.words);
    return statistics;
  }
  Module& module = frontend.module;
  const uint32_t selections = module.selection_count();
  const bool has_linked_hooks = !frontend.host.vertex_hooks.empty() || !frontend.host.pixel_hooks.empty();
  if (module.has_other_branches() || (selections != 0 && has_linked_hooks))
    return state_->structurizer.Run(frontend.words, output);
  if (selections != 0) {
    return DeclarePlainSelections(frontend.words, module.section(spirv::Section::kFunctions).size(),
                                  selections, output);
  }
  output.swap(frontend.words);
  return Statistics{.functions = module.function_count(), .blocks = module.function_count()};
}

Result<std::vector<uint32_t>> TranslateUnstructured(const Shader& shader, const Key& key, const Host& host) {
  const auto frontend = std::make_unique<Frontend>(host);
  if (Status status = frontend->Run(shader, key); !status) return status.error();
  return std::move(frontend->words);
}

}  // namespace spvs::xenos
