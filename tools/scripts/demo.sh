#!/usr/bin/env bash
# Installs what is missing, builds, and runs spv-structurize on the samples.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/scripts/setup.sh

require_toolchain
install_missing "${build_packages[@]}"
configure_and_build "$build_dir"

say "Structurizing SPIR-V and translating Xenos microcode"
"$build_dir/bin/spv-structurize" "$build_dir/samples" -o "$build_dir/demo/" --verify --stats
say "The validated modules are in $build_dir/demo, and the programs in $build_dir/bin"
