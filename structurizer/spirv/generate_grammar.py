#!/usr/bin/env python3
"""Write the files in generated/ from the grammars of one SPIRV-Headers release."""

import argparse
import hashlib
import json
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The digest covers the grammars that are read, so that another release cannot pass for this one.
RELEASE = "1.4.350.0"
DIGEST = "c78f16ea60d4e34044331ba3710adaf54a45e085dc3078e9b38fe8a84d7909df"

# A grammar does not state the name under which its set is imported. The NonSemantic sets need no table,
# because all their operands are ids.
EXTENDED_SETS = {
    "Arm.MotionEngine.100": "arm.motion-engine.100",
    "DebugInfo": "debuginfo",
    "GLSL.std.450": "glsl.std.450",
    "OpenCL.DebugInfo.100": "opencl.debuginfo.100",
    "OpenCL.std": "opencl.std.100",
    "SPV_AMD_gcn_shader": "spv-amd-gcn-shader",
    "SPV_AMD_shader_ballot": "spv-amd-shader-ballot",
    "SPV_AMD_shader_explicit_vertex_parameter": "spv-amd-shader-explicit-vertex-parameter",
    "SPV_AMD_shader_trinary_minmax": "spv-amd-shader-trinary-minmax",
    "TOSA.001000.1": "tosa.001000.1",
}

# The operand kinds whose enumerants our code can name.
NAMED_KINDS = """
    AddressingModel BuiltIn Capability Decoration Dim ExecutionMode ExecutionModel FPFastMathMode
    FunctionControl FunctionParameterAttribute GroupOperation ImageFormat ImageOperands LinkageType
    LoopControl MemoryAccess MemoryModel MemorySemantics Scope SelectionControl SourceLanguage StorageClass
""".split()

# The grammars do not say which instructions are tangled, so these rules restate the specifications' prose.
GROUP_CLASSES = {"Group", "Non-Uniform"}
CONVERGENT_NAMES = re.compile(
    r"""
    ImplicitLod | ^OpImageQueryLod | ^OpImageSampleFootprint          # These take derivatives.
    | ^InterpolateAt(Offset|Sample)$           # Drivers build these from derivatives of the barycentrics.
    | ControlBarrier | ^Op(Memory)?NamedBarrier | InvocationInterlock
    | ^OpGroup(Reserve|Commit) | ^OpSubgroupAvc                       # Group operations in other classes.
    | ^OpSetMeshOutputs | ^OpEmitMeshTasks | ^Op(Allocate|Enqueue|FinishWriting)NodePayload
    | ^OpCooperativeMatrix(?!Length) | CoopMatQCOM$
    | Reorder                                                         # These regroup the invocations.
    | ^SwizzleInvocations | ^WriteInvocationAMD | ^MbcntAMD           # SPV_AMD_shader_ballot.
    | ^OpFunctionPointerCall | ^OpAsmCall                             # What they run cannot be seen.
    """,
    re.VERBOSE,
)
# These group operations get their result from memory, or from the invocation's own copy of a ballot.
NOT_FROM_OTHER_LANES = re.compile(r"AsyncCopy|BlockRead|InverseBallot|Ballot(Bit|Find)|MatrixMultiply")

SPECIAL_VALUES = {"OpPhi", "OpFunction", "OpFunctionCall", "OpExtInst", "OpExtInstWithForwardRefsKHR"}
SPELLINGS = {
    "Decoration": "d",
    "ExecutionMode": "e",
    "LiteralContextDependentNumber": "*l",
    "LiteralSpecConstantOpInteger": "o",
    "LiteralString": "s",
    "PairIdRefIdRef": "ii",
    "PairIdRefLiteralInteger": "il",
    "PairLiteralIntegerIdRef": "?",  # The width of a switch's literals depends on the selector's type.
    "DebugOperation": "l",  # The literals that follow it cover its parameters.
}


class Patterns:
    """Spells operand lists in the alphabet that grammar.h describes."""

    def __init__(self, kinds: list[Json]) -> None:
        self.kinds = {kind["kind"]: kind for kind in kinds}
        self.masks: list[str] = []

    def of_list(self, operands: list[Json]) -> str:
        return "".join(
            ("*" if operand.get("quantifier") == "*" else "") + self.of_kind(operand["kind"])
            for operand in operands
            if operand["kind"] not in ("IdResultType", "IdResult")
        )

    def of_kind(self, name: str) -> str:
        if name in SPELLINGS:
            return SPELLINGS[name]
        kind = self.kinds[name]
        if kind["category"] == "Id":
            return "i"
        has_parameters = any("parameters" in enumerant for enumerant in kind.get("enumerants", []))
        if kind["category"] != "Composite" and not has_parameters:
            return "l"
        if kind["category"] != "BitEnum":
            sys.exit(f"The operand kind {name} needs a spelling.")
        if name not in self.masks:
            self.masks.append(name)
        return chr(ord("A") + self.masks.index(name))

    def of_enumerants(self, name: str) -> dict[int, str]:
        enumerants = self.kinds[name]["enumerants"]
        return {value_of(each): self.of_list(each.get("parameters", [])) for each in enumerants}


def value_of(enumerant: Json) -> int:
    return int(str(enumerant["value"]), 0)


def flags_of(instruction: Json) -> str:
    name = instruction["opname"]
    kinds = [operand["kind"] for operand in instruction.get("operands", [])]
    is_group = instruction.get("class") in GROUP_CLASSES
    convergent = is_group or instruction.get("class") == "Derivative" or CONVERGENT_NAMES.search(name)
    reads_lanes = is_group and "IdResult" in kinds and not NOT_FROM_OTHER_LANES.search(name)
    flags = {
        "kHasType": "IdResultType" in kinds,
        "kHasResult": "IdResult" in kinds,
        "kConvergent": convergent,
        "kSubgroup": reads_lanes or name.startswith("SwizzleInvocations"),
        "kPlainValue": "IdResultType" in kinds and not convergent and name not in SPECIAL_VALUES,
    }
    return " | ".join(flag for flag, present in flags.items() if present) or "0"


def filled(items: Iterable[str]) -> str:
    """Lists as many items on a line as fit, and splits none."""
    text = " ".join(item.replace(" ", "\0") + "," for item in items)
    return textwrap.fill(text, 110, initial_indent="  ", subsequent_indent="  ").replace("\0", " ")


def enum(name: str, members: Iterable[tuple[str, int]]) -> str:
    return f"enum class {name} : uint32_t {{\n{filled(f'{key} = {value}' for key, value in members)}\n}};\n"


def instruction_members(grammar: Json) -> Iterator[tuple[str, int]]:
    for instruction in grammar["instructions"]:
        for name in [instruction["opname"], *instruction.get("aliases", [])]:
            yield name, instruction["opcode"]


def kind_members(kind: Json) -> Iterator[tuple[str, int]]:
    for enumerant in kind["enumerants"]:
        for name in [enumerant["enumerant"], *enumerant.get("aliases", [])]:
            if name == "None" and kind["category"] == "BitEnum":
                name = "MaskNone"  # X11 defines None as a macro.
            yield (kind["kind"] + name if name[0].isdigit() else name), value_of(enumerant)


def enums(core: Json, sets: dict[str, Json]) -> Iterator[str]:
    yield "#pragma once\n\n#include <cstdint>\n"
    yield "// The names are those of Khronos's spirv.hpp11, in a namespace that cannot clash with it."
    yield "namespace spvs::spv {\n"
    yield f"inline constexpr uint32_t MagicNumber = {core['magic_number']};"
    yield "inline constexpr uint32_t OpCodeMask = 0xFFFF;"
    yield "inline constexpr uint32_t WordCountShift = 16;"
    yield f"inline constexpr uint32_t OpCodeLimit = {max(op for _, op in instruction_members(core)) + 1};\n"
    yield enum("Op", instruction_members(core))
    kinds = {kind["kind"]: kind for kind in core["operand_kinds"]}
    for name in NAMED_KINDS:
        yield enum(name + ("Mask" if kinds[name]["category"] == "BitEnum" else ""), kind_members(kinds[name]))
    yield enum("GlslStd450", instruction_members(sets["GLSL.std.450"]))
    yield "}  // namespace spvs::spv"


def extended_tables(core: Json, sets: dict[str, Json]) -> Iterator[str]:
    arrays = {name: "k" + re.sub(r"[._]", "", name.title()) for name in sets}
    for name, grammar in sets.items():
        patterns = Patterns(core["operand_kinds"] + grammar.get("operand_kinds", []))
        by_number = {instruction["opcode"]: instruction for instruction in grammar["instructions"]}
        yield f"constexpr ExtendedInfo {arrays[name]}[] = {{"
        for number in range(max(by_number) + 1):
            if (instruction := by_number.get(number)) is None:
                yield "  {},"
                continue
            operands = "il" + patterns.of_list(instruction.get("operands", []))
            yield f'  {{"{operands}", {flags_of(instruction)}}},  // {number} {instruction["opname"]}'
        yield "};\n"
        if patterns.masks:
            sys.exit(f"{name} has masks with parameters, for which there is no table.")
    yield "constexpr ExtendedGrammar kExtendedGrammars[] = {"
    yield from (f'  {{"{name}", {array}}},' for name, array in arrays.items())
    yield "};"


def tables(core: Json, sets: dict[str, Json]) -> Iterator[str]:
    patterns = Patterns(core["operand_kinds"])
    yield "\nconstexpr OpcodeRow kOpcodeRows[] = {"
    for instruction in sorted(core["instructions"], key=lambda each: int(each["opcode"])):
        operands = instruction.get("operands", [])
        min_words = 1 + sum("quantifier" not in operand for operand in operands)
        yield (
            f'  {{{instruction["opcode"]}, "{instruction["opname"]}", "{patterns.of_list(operands)}", '
            f"{min_words}, {flags_of(instruction)}}},"
        )
    yield "};\n"
    for name in ("Decoration", "ExecutionMode"):
        rows = sorted(patterns.of_enumerants(name).items())
        yield f"constexpr EnumerantRow k{name}Rows[] = {{"
        yield filled(f'{{{value}, "{parameters}"}}' for value, parameters in rows)
        yield "};\n"
    yield "constexpr const char* kMaskRows[][32] = {"
    for name in patterns.masks:
        by_value = patterns.of_enumerants(name)
        yield f"  {{  // {patterns.of_kind(name)}: {name}"
        yield filled(json.dumps(by_value.get(1 << bit, "?")) for bit in range(32))
        yield "  },"
    yield "};\n"
    yield from extended_tables(core, sets)


def spellings(core: Json) -> Iterator[str]:
    """Yield the tables behind tools/lib/io/spellings.h, which the programs use and the library does not."""
    masks = [kind["kind"] for kind in core["operand_kinds"] if kind["category"] == "BitEnum"]
    yield "constexpr std::string_view kMaskKinds[] = {"
    yield filled(f'"{mask}"' for mask in masks)
    yield "};"
    yield "constexpr Spelling kSpellings[] = {"
    groups = [("Op", core["instructions"])]
    groups += [(kind["kind"], kind["enumerants"]) for kind in core["operand_kinds"] if "enumerants" in kind]
    for kind, members in groups:
        for member in members:
            is_opcode = kind == "Op"
            value = member["opcode"] if is_opcode else value_of(member)
            operands = member.get("operands", member.get("parameters", []))
            pattern = " ".join(operand["kind"] + operand.get("quantifier", "") for operand in operands)
            # An instruction that needs a capability is there whenever the capability is.
            decides_version = kind == "Capability" or (is_opcode and "capabilities" not in member)
            needs = ""
            if decides_version and member.get("version", "None") not in ("None", "1.0"):
                needs = f', 0x10{member["version"][2]}00, "{" ".join(member.get("extensions", []))}"'
            for name in [member["opname" if is_opcode else "enumerant"], *member.get("aliases", [])]:
                yield f'{{"{kind}", "{name}", {value}, "{pattern}"{needs}}},'
    yield "};"


def read_grammars(folder: Path) -> tuple[Json, dict[str, Json]]:
    paths = [folder / "spirv.core.grammar.json"]
    paths += [folder / f"extinst.{stem}.grammar.json" for stem in EXTENDED_SETS.values()]
    if missing := [path.name for path in paths if not path.is_file()]:
        sys.exit(f"{folder} is not from SPIRV-Headers {RELEASE}: it lacks {', '.join(missing)}.")
    core, *extended = grammars = [json.loads(path.read_bytes()) for path in paths]
    digest = hashlib.sha256(json.dumps(grammars).encode()).hexdigest()
    if digest != DIGEST:
        sys.exit(f"{folder} is not from SPIRV-Headers {RELEASE}: the digest of its grammars is {digest}.")
    for path in folder.glob("extinst.*.grammar.json"):
        if path not in paths and not path.name.startswith("extinst.nonsemantic."):
            sys.exit(f"EXTENDED_SETS lacks {path.name}.")
    return core, dict(zip(EXTENDED_SETS, extended))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="the folder that holds spirv/unified1/")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    parser.add_argument("--release", action="version", version=RELEASE, help="print the pinned release")
    args = parser.parse_args()
    core, sets = read_grammars(args.include / "spirv" / "unified1")
    banner = [
        f"// Written by generate_grammar.py from the grammars of SPIRV-Headers {RELEASE}. Do not edit.",
        "// The grammars are copyright The Khronos Group Inc.; third_party/NOTICES.md has their licence.",
        "// clang-format off",
    ]
    files = {"enums.h": enums(core, sets), "tables.inc": tables(core, sets), "spellings.inc": spellings(core)}
    for name, lines in files.items():
        path = Path(__file__).parent / "generated" / name
        content = "\n".join([*banner, *lines, ""]).encode()
        if path.is_file() and path.read_bytes() == content:
            continue
        if args.check:
            sys.exit(f"{path} is not what the generator writes. Run it without --check.")
        path.write_bytes(content)


if __name__ == "__main__":
    main()
