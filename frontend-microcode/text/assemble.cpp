// What makes encoded statements a shader: one stage that all of them suit, and an end.
#include <cstddef>
#include <optional>
#include <string_view>

#include "decode/program.h"
#include "spv_structurize/xenos_files.h"
#include "text/assembler.h"
#include "text/statement.h"

namespace spvs::xenos {
namespace assembly {
namespace {

const char* Name(Stage stage) { return stage == Stage::kVertex ? "vertex" : "pixel"; }

// The stage that alone has this statement. Also refuses an export that neither has.
std::optional<Stage> StageOf(Statement& statement) {
  const std::string_view name = statement.name;
  if (name.starts_with("getCompTexLOD") || name.starts_with("getGradients")) return Stage::kPixel;
  if (statement.operands.empty() || name == "label" || name == "jmp" || name == "call") return std::nullopt;
  const std::string_view first = statement.operands[0];
  if (name == "alloc") return first == "colors" ? Stage::kPixel : Stage::kVertex;
  if (!first.starts_with('o') && !first.starts_with("eM")) return std::nullopt;
  const Register target = statement.RegisterAt(0);
  const uint32_t count = target.file == "o"    ? kInterpolatorCount
                         : target.file == "oC" ? kColorCount
                                               : kExportDataCount;
  if (target.number >= count) statement.Fail("the last such export is ", target.file, count - 1);
  if (target.file == "eM") return std::nullopt;
  return target.file == "oC" || target.file == "oDepth" ? Stage::kPixel : Stage::kVertex;
}

Status RefuseXdkDialect(std::string_view listing, size_t first_line) {
  const std::optional<Statement> first = StatementReader(listing, first_line).Next();
  if (!first || (first->name != "xvs_3_0" && first->name != "xps_3_0")) return {};
  return MakeError(ErrorCode::kUnsupported, "line ", first->line,
                   ": this listing is in the XDK's dialect, and only Xenia's can be read; give the compiled "
                   "shader, such as the .xvu or .xpu file");
}

}  // namespace

Result<Shader> AssembleFrom(std::string_view listing, size_t first_line, std::optional<Stage> stage) {
  if (const Status status = RefuseXdkDialect(listing, first_line); !status) return status.error();
  size_t last_line = first_line;
  bool ends = false;
  std::optional<Error> misfit;
  Result<Shader> shader = Encode(listing, Rules::kStrict, first_line, [&](Statement& statement) {
    const std::optional<Stage> own = StageOf(statement);
    if (!stage) stage = own;
    // An alloc shows the stage, but the wrong one does no harm.
    if (own && own != stage && statement.name != "alloc") {
      statement.Fail("this belongs in a ", Name(*own), " shader, and the listing is of a ", Name(*stage),
                     " shader");
    }
    if (!misfit) misfit = statement.error;
    last_line = statement.line;
    ends |= statement.name.ends_with("exece");
  });
  if (!shader) return shader;
  if (misfit) return *misfit;
  const auto fail = [&](std::string_view cause) {
    return MakeError(ErrorCode::kMalformed, "line ", last_line, ": ", cause);
  };
  if (!ends) return fail("the listing stops here, and no exece in it ends the shader");
  if (!stage) return fail("the listing could be of a vertex or a pixel shader; state its stage");
  shader->stage = *stage;
  Program program;
  if (const Status status = Decode(*stage, shader->microcode, program); !status) {
    return fail(status.error().message);
  }
  return shader;
}

}  // namespace assembly

Result<Shader> Assemble(std::string_view listing, std::optional<Stage> stage) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (listing.starts_with(kByteOrderMark)) listing.remove_prefix(kByteOrderMark.size());
  return assembly::AssembleFrom(listing, 1, stage);
}

}  // namespace spvs::xenos
