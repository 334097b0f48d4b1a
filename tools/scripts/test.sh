#!/usr/bin/env bash
# Does what demo.sh does, then builds and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/scripts/setup.sh

require_toolchain
install_missing "${build_packages[@]}" "${test_packages[@]}"
configure_and_build "$build_dir" -DSPVS_BUILD_TESTS=ON "$@"
tools/scripts/demo.sh

install_conda_tools || true
install_validation_layer || true
install_swiftshader || true
install_naga || true
export_if_present SPVS_SWIFTSHADER_ICD "$consumers_dir/vk_swiftshader_icd.json"
export_if_present SPVS_WGPU_PYTHON "$consumers_dir/wgpu/bin/python"
export_test_environment
run_tests "$build_dir"
if [[ -z ${SPVS_TEST_ICD:-} ]]; then
  say "Skipped: running shaders, and the newer validator. They need micromamba to install from conda-forge."
fi
