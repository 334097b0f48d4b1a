#!/usr/bin/env python3
"""Turn the SPIR-V core grammar into the tables that grammar.h declares."""

import argparse
import json
import re
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CONVERGENT_CLASSES = {"Derivative", "Group", "Non-Uniform"}
CONVERGENT_NAMES = re.compile(
    r"ImplicitLod|ImageQueryLod|SampleFootprint|ControlBarrier|InvocationInterlock"
    r"|SetMeshOutputs|EmitMeshTasks|^OpCooperativeMatrix(Load|Store|MulAdd|Reduce)"
)
SPECIAL_VALUES = {"OpPhi", "OpFunction", "OpFunctionCall", "OpExtInst"}
SIMPLE_OPERANDS = {"LiteralString": "s", "PairIdRefIdRef": "ii", "PairIdRefLiteralInteger": "il"}


class Patterns:
    """Spells operand lists in the alphabet that grammar.h describes."""

    def __init__(self, kinds: list[Json]) -> None:
        self.kinds = {kind["kind"]: kind for kind in kinds}
        self.masks: list[str] = []

    def of_list(self, operands: list[Json]) -> str:
        return "".join(map(self.of_operand, operands))

    def of_operand(self, operand: Json) -> str:
        return ("*" if operand.get("quantifier") == "*" else "") + self.of_kind(operand["kind"])

    def of_kind(self, name: str) -> str:
        kind = self.kinds[name]
        if name in SIMPLE_OPERANDS:
            return SIMPLE_OPERANDS[name]
        if kind["category"] == "Id":
            return "i"
        if kind["category"] == "Composite" or name == "LiteralSpecConstantOpInteger":
            return "?"
        if not any("parameters" in enumerant for enumerant in kind.get("enumerants", [])):
            return "l"
        if kind["category"] != "BitEnum":
            return "?"
        if name not in self.masks:
            self.masks.append(name)
        return chr(ord("A") + self.masks.index(name))

    def of_mask(self, name: str) -> list[str]:
        by_value = {int(e["value"], 0): e.get("parameters", []) for e in self.kinds[name]["enumerants"]}
        return [self.of_list(by_value[1 << bit]) if 1 << bit in by_value else "?" for bit in range(32)]


def flags(instruction: Json) -> str:
    kinds = [operand["kind"] for operand in instruction.get("operands", [])]
    opname = instruction["opname"]
    convergent = instruction.get("class") in CONVERGENT_CLASSES or CONVERGENT_NAMES.search(opname)
    wanted = {
        "kKnown": True,
        "kHasType": "IdResultType" in kinds,
        "kHasResult": "IdResult" in kinds,
        "kConvergent": convergent,
        "kPlainValue": "IdResultType" in kinds and not convergent and opname not in SPECIAL_VALUES,
    }
    return " | ".join(f"OpcodeInfo::{name}" for name, present in wanted.items() if present)


def source(grammar: Json) -> str:
    patterns = Patterns(grammar["operand_kinds"])
    by_opcode = {instruction["opcode"]: instruction for instruction in reversed(grammar["instructions"])}
    spellings = ["?"]
    rows = ["{0, 1, 0}"] * (max(by_opcode) + 1)
    for opcode, instruction in sorted(by_opcode.items()):
        operands = instruction.get("operands", [])
        spelling = patterns.of_list([o for o in operands if o["kind"] not in ("IdResultType", "IdResult")])
        if spelling not in spellings:
            spellings.append(spelling)
        min_words = 1 + sum("quantifier" not in operand for operand in operands)
        rows[opcode] = f"{{{flags(instruction)}, {min_words}, {spellings.index(spelling)}}}"
    masks = ("{" + ", ".join(map(json.dumps, patterns.of_mask(name))) + "}" for name in patterns.masks)
    names = (f'case {opcode}: return "{instruction["opname"]}";' for opcode, instruction in by_opcode.items())
    return "\n".join(
        [
            '#include "spirv/grammar.h"',
            "namespace spvs::spirv {",
            f"const uint32_t kOpcodeCount = {len(rows)};",
            "const OpcodeInfo kOpcodeInfos[] = {" + ",\n".join(rows) + "};",
            "const char* const kOperandPatterns[] = {" + ",\n".join(map(json.dumps, spellings)) + "};",
            "const char* const kMaskParameters[][32] = {" + ",\n".join(masks) + "};",
            "std::string OpcodeName(spv::Op op) {",
            "switch (static_cast<uint32_t>(op)) {",
            *names,
            'default: return "opcode " + std::to_string(static_cast<uint32_t>(op));',
            "}}}\n",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    args.output.write_text(source(json.loads(args.grammar.read_bytes())), encoding="utf-8")


if __name__ == "__main__":
    main()
