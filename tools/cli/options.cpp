#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <map>
#include <thread>

#include "cli/compiler.h"
#include "cli/host_and_key.h"
#include "io/files.h"
#include "io/spirv_tools.h"
#include "spv_structurize/version.h"

namespace spvs::cli {
namespace {

namespace fs = std::filesystem;
using tools::Failure;

constexpr const char* kDescription =
    "Gives SPIR-V the structured control flow that Vulkan demands, and translates Xbox 360\n"
    "(Xenos) shader microcode to such SPIR-V.";

constexpr const char* kExamples =
    "Examples:\n"
    "  spv-structurize jumps.spv -o structured.spv\n"
    "  spv-structurize jumps.spvasm --emit=dot | dot -Tsvg > graph.svg\n"
    "  spv-structurize dumps -o translated/ --report report.jsonl\n"
    "\n";

constexpr const char* kExitStatuses =
    "Exit status: 0 on success; 1 on failure; 2 if the output was written, but the input has\n"
    "a fault that has nothing to do with control flow.";

const std::map<std::string, Emit> kEmitNames = {{"spv", Emit::kBinary},
                                                {"spvasm", Emit::kAssembly},
                                                {"dot", Emit::kDot},
                                                {"listing", Emit::kListing},
                                                {"reflection", Emit::kReflection}};
const std::map<std::string, xenos::Stage> kStageNames = {
    {"vertex", xenos::Stage::kVertex}, {"vert", xenos::Stage::kVertex},    {"vs", xenos::Stage::kVertex},
    {"pixel", xenos::Stage::kPixel},   {"fragment", xenos::Stage::kPixel}, {"frag", xenos::Stage::kPixel},
    {"ps", xenos::Stage::kPixel}};
const std::map<std::string, xenos::ByteOrder> kEndianNames = {{"big", xenos::ByteOrder::kBig},
                                                              {"be", xenos::ByteOrder::kBig},
                                                              {"little", xenos::ByteOrder::kLittle},
                                                              {"le", xenos::ByteOrder::kLittle}};

// As with a compiler, the last of an option that is given twice wins.
template <typename Take>
CLI::Option* AddValue(CLI::App& app, const char* name, const char* value, const char* help,
                      const Take& take) {
  return app.add_option_function<std::string>(name, take, help)->type_name(value)->take_last();
}

CLI::Option* AddPath(CLI::App& app, const char* name, const char* value, const char* help,
                     std::optional<fs::path>& path) {
  return AddValue(app, name, value, help, [&path, name](const std::string& text) {
    if (text.empty()) throw Failure("{}: the path is empty", name);
    path = text;
  });
}

template <typename Choice, typename Target>
CLI::Option* AddChoice(CLI::App& app, const char* name, const char* choices, const char* help,
                       const std::map<std::string, Choice>& names, Target& target) {
  return AddValue(app, name, choices, help, [=, &names, &target](const std::string& text) {
    if (!names.contains(text)) throw Failure("{}: expected {}, not '{}'", name, choices, text);
    target = names.at(text);
  });
}

void AddOutputOptions(CLI::App& app, Options& options) {
  app.option_defaults()->group("Output");
  AddPath(app, "-o,--output", "OUT", "A file, a folder (DIR/), or - for standard output", options.output);
  AddChoice(app, "--emit", "spv|spvasm|dot|listing|reflection",
            "What to write (default spv); text goes to standard output unless -o is given", kEmitNames,
            options.emit);
  AddValue(app, "--target-env", "ENV", "As for spirv-val (default: follows SPIR-V; vulkan1.1 for microcode)",
           [&options](const std::string& name) { options.target_env = tools::ParseTargetEnv(name); });
  app.add_flag("--normalize", options.normalize,
               "Also rewrite valid functions whose shapes trip some consumers");
  app.add_flag("--stats", options.print_stats, "Print what was done as JSON, a line for each shader");
}

void AddCheckingOptions(CLI::App& app, Options& options) {
  app.option_defaults()->group("Checking");
  CLI::Option* const none = app.add_flag_callback(
      "--no-validate", [&options] { options.validation = Validation::kNone; },
      "Skip all checking of the output");
  app.add_flag_callback(
         "--force-validate", [&options] { options.validation = Validation::kAlways; },
         "Run SPIRV-Tools even where it is slow")
      ->excludes(none);
  app.add_flag("--verify", options.verify,
               "Prove that the output does what the input does (default, unless --no-validate)");
  app.add_flag("--check", options.check_only, "Only report whether the input is structured");
}

// What the command line says of the host and the key, before their files are read.
struct HostAndKey {
  std::optional<fs::path> host;
  std::optional<fs::path> key;
  bool names = false;
};

void AddMicrocodeOptions(CLI::App& app, Options& options, HostAndKey& given) {
  app.option_defaults()->group("Xenos microcode");
  AddChoice(app, "--stage", "vertex|pixel", "The stage of bare microcode or a listing", kStageNames,
            options.stage);
  AddChoice(app, "--endian", "big|little", "The byte order of bare microcode", kEndianNames,
            options.byte_order);
  AddPath(app, "--constants", "FILE",
          "Constants to bake in, as JSON: {\"c255\": [0, 0.5, 1, 2], \"b0\": true}", options.constants);
  AddPath(app, "--host", "FILE|xenia|recompiler", "How shaders meet their host: JSON, or a ready-made layout",
          given.host);
  AddPath(app, "--key", "FILE", "The draw's state, as JSON: {\"alpha_test\": \"greater\"}", given.key);
  AddPath(app, "--fixed-stages", "DIR", "Write the vertex and control stages for the key's tessellation",
          options.fixed_stages);
  app.add_flag("--names", given.names, "Name registers, resources and variables for a debugger");
  app.add_flag("--reflect", options.print_reflection, "Print what each shader uses as JSON");
}

void AddBatchOptions(CLI::App& app, Options& options) {
  app.option_defaults()->group("Batches");
  options.threads = std::max(std::thread::hardware_concurrency(), 1U);
  app.add_option("-j,--jobs", options.threads, "Threads (default: one for each core)")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N")
      ->take_last();
  AddPath(app, "--report", "FILE", "Write a line of JSON for each shader", options.report);
}

void AdaptToCompiler(CLI::App& app, const Compiler& compiler) {
  app.name(compiler.name)->description(compiler.description)->footer(kExitStatuses);
  app.get_option("IN")->description(compiler.input_help);
  app.get_option("--emit")->type_name("spv|spvasm|dot");
  app.get_option("--target-env")->description("As for spirv-val (default: follows the SPIR-V version)");
  app.remove_option(app.get_option("--check"));
  app.option_defaults()->group("Compiling");
  for (const Compiler::Option& option : compiler.options) {
    AddValue(app, option.name, option.value, option.help, option.take);
  }
}

bool IsFolder(const fs::path& path) {
  std::error_code missing;
  return path != "-" && fs::is_directory(path, missing);
}

void SettleHostAndKey(const HostAndKey& given, Options& options) {
  HostChoice choice = given.host ? ReadHost(given.host->string()) : HostChoice();
  options.side_inputs = std::move(choice.files);
  options.host = std::move(choice.host);
  options.host.names |= given.names;
  uint32_t& version = options.host.spirv_version;
  options.microcode_env = options.target_env.value_or(tools::VulkanEnvFor(version));
  const uint32_t newest = tools::SpirvVersionOf(options.microcode_env);
  if (!choice.states_spirv_version) version = newest;
  if (version > newest) {
    throw Failure("the host's spirv_version is {:#x}, and the target takes at most {:#x}", version, newest);
  }

  if (given.key) options.key = ReadKey(*given.key);
  if (options.fixed_stages && options.key.domain == xenos::Domain::kNone) {
    throw Failure("--fixed-stages needs a --key with a \"domain\"");
  }
  for (const std::optional<fs::path>& path : {options.constants, given.key}) {
    if (path) options.side_inputs.push_back(*path);
  }
}

void SettleWhatToWrite(Options& options) {
  const bool only_reflects = !options.output || options.output->extension() == ".json";
  if (options.print_reflection && options.emit == Emit::kBinary && only_reflects && !options.print_stats &&
      !options.verify) {
    options.emit = Emit::kReflection;
  }
  if (options.emit == Emit::kReflection) options.print_reflection = false;
  const bool translates = options.emit != Emit::kListing && options.emit != Emit::kReflection;
  if (!translates && (options.print_stats || options.verify)) {
    throw Failure("--stats and --verify need a translation, and a listing or reflection makes none");
  }
  if (options.emit != Emit::kBinary && !options.output) options.output = "-";
  if (options.check_only && (options.output || options.print_stats || options.verify)) {
    throw Failure("--check only reports on its input; it goes with no output, --stats or --verify");
  }
  if (options.check_only && options.normalize) {
    throw Failure("--check only reports on its input, which --normalize would rewrite");
  }
  if (!options.output && !options.check_only && !options.print_stats && !options.verify && !options.report) {
    throw Failure("no output is named; give -o FILE, -o DIR/, or -o - for standard output");
  }
}

void SettleWhereToWrite(Options& options) {
  if (!options.output) return;
  const fs::path& output = *options.output;
  const bool reads_folder = std::ranges::any_of(options.inputs, IsFolder);
  options.output_is_folder = output != "-" && (!output.has_filename() || IsFolder(output) || reads_folder);
  const bool can_print_many =
      output == "-" && options.emit != Emit::kBinary && options.emit != Emit::kAssembly;
  if ((reads_folder || options.inputs.size() > 1) && !options.output_is_folder && !can_print_many) {
    throw Failure("several inputs need a folder for their outputs; give -o DIR/");
  }
}

}  // namespace

std::optional<Options> ParseOptions(int argc, const char* const* argv, const Compiler* compiler) {
  Options options = {.compiler = compiler};
  std::vector<std::string> inputs;
  HostAndKey host_and_key;
  CLI::App app(kDescription, "spv-structurize");
  app.footer(std::string(kExamples) + kExitStatuses);
  app.allow_windows_style_options(false);
  app.set_version_flag("--version", fmt::format("{} {} (output version {}, SPIRV-Tools {}{})",
                                                compiler ? compiler->name : "spv-structurize", SPVS_VERSION,
                                                SPVS_OUTPUT_VERSION, spvSoftwareVersionString(),
                                                compiler ? ", " + compiler->version : ""));
  app.add_option("IN", inputs, "SPIR-V binaries or assembly, Xenos files, folders, or - for standard input")
      ->type_name("");
  AddOutputOptions(app, options);
  AddCheckingOptions(app, options);
  if (compiler) {
    AdaptToCompiler(app, *compiler);
  } else {
    AddMicrocodeOptions(app, options, host_and_key);
    AddBatchOptions(app, options);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Failure("{}; see --help", error.what());
  }
  SettleHostAndKey(host_and_key, options);
  if (inputs.empty() && options.fixed_stages) return options;
  if (inputs.empty()) throw Failure("no input is named; see --help");
  options.inputs.assign(inputs.begin(), inputs.end());
  if (compiler && (inputs.size() > 1 || IsFolder(inputs.front()))) {
    throw Failure("{} takes one input file at a time", compiler->name);
  }
  SettleWhatToWrite(options);
  SettleWhereToWrite(options);
  return options;
}

}  // namespace spvs::cli
