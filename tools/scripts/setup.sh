# shellcheck shell=bash
# What the other scripts share. Source it from the top of the checkout.

build_dir=${SPVS_BUILD_DIR:-$PWD/build}
conda_dir=${SPVS_CONDA_DIR:-$build_dir/conda-forge}

# shellcheck disable=SC2034  # The scripts that source this one use them.
{
  build_packages=(
    g++ make cmake python3 spirv-tools spirv-headers libvulkan-dev libcli11-dev libfmt-dev
    nlohmann-json3-dev libxxhash-dev libmspack-dev libstb-dev
  )
  test_packages=(
    libgtest-dev libgmock-dev glslang-tools spirv-cross llvm-19-dev mesa-vulkan-drivers graphviz
  )
}

say() { printf '\n== %s\n' "$*"; }

install_missing() {
  if ! command -v apt-get >/dev/null; then
    say "No apt-get here. Assuming that the equivalents of these Debian packages are installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# configure_and_build DIR [CMAKE OPTION...]
configure_and_build() {
  say "Building in $1"
  cmake -S . -B "$@"
  cmake --build "$1" --parallel "$(nproc)"
}

# Debian's validator is old, and its lavapipe miscompiles valid shaders. Fails if there is no micromamba.
install_conda_tools() {
  [[ -x $conda_dir/bin/spirv-val ]] && return
  command -v micromamba >/dev/null || return
  say "Installing conda-forge's SPIRV-Tools, SPIRV-Headers and lavapipe in $conda_dir"
  micromamba create --yes --quiet --prefix "$conda_dir" --override-channels --channel conda-forge \
    spirv-tools spirv-headers 'mesa-lavapipe=26'
}

# export_if_present VARIABLE FILE: a value that the user has set wins.
export_if_present() {
  if [[ -z ${!1:-} && -e $2 ]]; then export "$1=$2"; fi
}

export_test_environment() {
  local machine
  machine=$(uname -m)
  export_if_present SPVS_TEST_ICD "$conda_dir/share/vulkan/icd.d/lvp_icd.$machine.json"
  export_if_present SPVS_NEW_SPIRV_VAL "$conda_dir/bin/spirv-val"
  export_if_present SPVS_OLD_LAVAPIPE_ICD "/usr/share/vulkan/icd.d/lvp_icd.$machine.json"
  export_if_present SPVS_RADV_ICD "/usr/share/vulkan/icd.d/radeon_icd.$machine.json"
  export LSAN_OPTIONS=${LSAN_OPTIONS:-suppressions=\'$PWD/tests/support/driver_leaks.txt\':print_suppressions=0}
}

# run_tests DIR [CTEST OPTION...]
run_tests() {
  say "Testing in $1"
  ctest --test-dir "$@" --parallel "$(nproc)" --output-on-failure --no-tests=error
  local reasons
  reasons=$(grep -a -A1 ': Skipped$' "$1/Testing/Temporary/LastTest.log" | grep -av ': Skipped$\|^--$' || true)
  if [[ -n $reasons ]]; then
    say "Why tests were skipped"
    sort <<<"$reasons" | uniq -c
  fi
}
