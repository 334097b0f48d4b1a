"""Runs compute shaders with wgpu, whose SPIR-V reader is naga: run_with_wgpu.py FOLDER

Each NAME.spv in the folder works on a buffer that starts as the file `input`, and leaves it in NAME.output.
A shader that naga refuses leaves no file, and its error goes to standard error.
"""

import sys
from pathlib import Path

import wgpu  # type: ignore
from wgpu.utils.compute import compute_with_buffers  # type: ignore

BYTES_PER_WORKGROUP = 64 * 4


def run_all(folder: Path) -> None:
    start = memoryview((folder / "input").read_bytes())
    workgroups = start.nbytes // BYTES_PER_WORKGROUP
    for shader in sorted(folder.glob("*.spv")):
        try:
            buffers = compute_with_buffers({0: start}, {0: start.nbytes}, shader.read_bytes(), n=workgroups)
        except wgpu.GPUError as refusal:
            print(f"{shader.name}: {refusal}", file=sys.stderr)
        else:
            shader.with_suffix(".output").write_bytes(buffers[0])


if __name__ == "__main__":
    run_all(Path(sys.argv[1]))
