// A text with listings in it. Two kinds of line divide it into parts:
//
//   G> 00000010 Generated pixel shader (36b) - hash 00000000000000AB:     any entry of Xenia's log
//   // pixel shader 1 (00000000000000AB)                                  our program's heading
//
// A part is a shader if its heading says so or if it looks like one, so a whole log can be read.
#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "files/file_name.h"
#include "files/readers.h"
#include "text/assembler.h"
#include "text/numbers.h"
#include "text/statement.h"

namespace spvs::xenos {
namespace {

// A listing is ASCII but for its comments, so the rest of Unicode need not survive. Web pages indent with
// no-break spaces.
std::optional<std::string> AsciiText(const Bytes& file) {
  std::string_view bytes = file.chars();
  const bool is_big_endian = bytes.starts_with("\xFE\xFF");
  const size_t width = is_big_endian || bytes.starts_with("\xFF\xFE") ? 2 : 1;
  if (width == 2) bytes.remove_prefix(2);
  if (width == 1 && bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const size_t padding = bytes.find_last_not_of('\0') + 1;

  std::string text;
  for (size_t at = 0; at < padding && at + width <= bytes.size(); at += width) {
    const auto byte = [&](size_t index) { return uint32_t{static_cast<uint8_t>(bytes[at + index])}; };
    uint32_t unit = width == 1 ? byte(0) : byte(is_big_endian) | byte(!is_big_endian) << 8;
    if (width == 1 && bytes.substr(at, 2) == "\xC2\xA0") unit = static_cast<uint8_t>(bytes[++at]);
    if (unit == 0) return std::nullopt;
    text += unit == 0xA0 ? ' ' : unit < 0x80 ? static_cast<char>(unit) : '?';
  }
  return text;
}

struct Heading {
  std::optional<Stage> stage;
  std::optional<uint64_t> hash;
  bool is_from_log = false;
};

// An entry starts with a character for its level. What follows differs between Xenia's forks: the thread, or
// first the frame, as in "i> f:0000120 F8000004".
bool IsLogEntry(std::string_view line) {
  return line.size() >= 3 && line[0] != '>' && line.substr(1, 2) == "> ";
}

std::optional<uint64_t> HashAfter(std::string_view line, std::string_view marker) {
  const size_t at = line.find(marker);
  return at == line.npos ? std::nullopt : ParseHash(line.substr(at + marker.size(), 16));
}

std::optional<Heading> ParseHeading(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  // The log calls a tessellated vertex shader a domain shader.
  const Stage stage = line.contains("pixel shader ") ? Stage::kPixel : Stage::kVertex;
  if (const auto hash = HashAfter(line, "b) - hash "); hash && line.contains(" shader (")) {
    return Heading{stage, hash, /*is_from_log=*/true};
  }
  if (line.starts_with("// vertex shader ") || line.starts_with("// pixel shader ")) {
    if (const auto hash = HashAfter(line, " (")) return Heading{stage, hash};
  }
  // Markdown's fences come along with text from an issue.
  if (IsLogEntry(line) || line.starts_with("```")) return Heading{};
  return std::nullopt;
}

class ListingReader {
 public:
  explicit ListingReader(const FileHints& hints)
      : stated_stage_(hints.stage), name_(ParseFileName(hints.name)) {}

  ShaderFile Read(std::string_view text) {
    Heading heading;
    std::string_view part = text;
    size_t first_line = 1;
    for (size_t line = 1; !text.empty(); ++line) {
      const size_t length = part.size() - text.size();
      const std::optional<Heading> next = ParseHeading(assembly::TakeLine(text));
      if (!next) continue;
      AddPart(heading, part.substr(0, length), first_line);
      heading = *next;
      part = text;
      first_line = line + 1;
    }
    AddPart(heading, part, first_line);
    return std::move(file_);
  }

 private:
  void AddPart(const Heading& heading, std::string_view part, size_t first_line) {
    if (!heading.hash && !assembly::LooksLikeListing(part)) return;
    const std::optional<Stage> stage = heading.stage   ? heading.stage
                                       : stated_stage_ ? stated_stage_
                                                       : name_.stage;
    Result<Shader> shader = assembly::AssembleFrom(part, first_line, stage);
    if (!shader) return NoteDamage(file_, shader.error());
    const uint64_t own_hash = XeniaHash(ConsoleBytes(shader->microcode));
    // Xenia logs a shader again for each variant that it makes.
    if (heading.is_from_log && !logged_.emplace(heading.hash, own_hash).second) return;
    // A listing leaves out bits that have no effect, so only a stated hash is sure to be Xenia's.
    const uint64_t hash = heading.hash.value_or(name_.hash.value_or(own_hash));
    file_.shaders.push_back({.shader = std::move(*shader), .hash = hash});
  }

  std::optional<Stage> stated_stage_;
  FileName name_;
  ShaderFile file_{.kind = FileKind::kListing};
  std::set<std::pair<std::optional<uint64_t>, uint64_t>> logged_;
};

}  // namespace

ShaderFile FindListings(const Bytes& file, const FileHints& hints) {
  return ListingReader(hints).Read(AsciiText(file).value_or(""));
}

}  // namespace spvs::xenos
