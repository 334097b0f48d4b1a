# shellcheck shell=bash
# What the other scripts share. Source it from the top of the checkout.

build_dir=${SPVS_BUILD_DIR:-$PWD/build}
conda_dir=${SPVS_CONDA_DIR:-$build_dir/conda-forge}
consumers_dir=$build_dir/consumers

# shellcheck disable=SC2034  # The scripts that source this one use them.
{
  build_packages=(
    make spirv-tools libvulkan-dev libcli11-dev libfmt-dev nlohmann-json3-dev libxxhash-dev libmspack-dev
    libstb-dev glslang-tools
  )
  test_packages=(
    libgtest-dev libgmock-dev spirv-headers spirv-cross mesa-vulkan-drivers graphviz
    llvm-22-dev clang-22
  )
}

say() { printf '\n== %s\n' "$*"; }

# require_version NAME OLDEST FOUND
require_version() {
  [[ -n $3 && $(printf '%s\n' "$2" "$3" | sort --version-sort | head -n 1) == "$2" ]] && return
  echo "spv-structurize needs $1 $2 or newer, but found ${3:-none}. README.md says where to get it." >&2
  exit 1
}

# Debian 12's compiler and CMake are too old, so the scripts install neither.
require_toolchain() {
  local compiler
  read -ra compiler <<<"${CXX:-c++}"
  require_version CMake 4.4 "$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p')"
  if [[ $("${compiler[@]}" --version 2>/dev/null) == *clang* ]]; then
    require_version Clang 22 "$("${compiler[@]}" -dumpversion)"
  else
    require_version GCC 16 "$("${compiler[@]}" -dumpversion 2>/dev/null)"
  fi
}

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
  cmake -S . -DSPVS_PRECOMPILE_HEADERS=ON -B "$@"
  cmake --build "$1" --parallel "$(nproc)"
}

# install_from_conda PREFIX PACKAGE[=VERSION]...: fails if one is missing and there is no micromamba.
install_from_conda() {
  local package action=create missing=()
  for package in "${@:2}"; do
    compgen -G "$1/conda-meta/${package/=/-}[-.]*json" >/dev/null || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ! command -v micromamba >/dev/null; then
    say "There is no micromamba to install ${missing[*]} from conda-forge"
    return 1
  fi
  say "Installing conda-forge's ${missing[*]} in $1"
  [[ ! -d $1/conda-meta ]] || action=install
  micromamba "$action" --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${missing[@]}"
}

# Debian's validator is old, and its lavapipe miscompiles valid shaders. The versions are fixed, so that a new
# release on conda-forge cannot change what the tests say of a commit.
install_conda_tools() { install_from_conda "$conda_dir" spirv-tools=2026.4 mesa-lavapipe=26.2.3; }

# Debian ships SwiftShader only inside Chromium, so the driver is taken out of that package, which is not
# installed. The version is that of Debian 12's main suite, which security updates do not replace.
install_swiftshader() (
  [[ ! -e $consumers_dir/vk_swiftshader_icd.json ]] || return 0
  local package=chromium-common=150.0.7871.100-1~deb12u1
  say "Unpacking SwiftShader from $package in $consumers_dir"
  mkdir -p "$consumers_dir" && cd "$consumers_dir" || return
  apt-cache show "$package" &>/dev/null || ((EUID != 0)) || apt-get update
  apt-get download --quiet "$package" || return
  dpkg-deb --fsys-tarfile chromium-common_*.deb |
    tar --extract --wildcards --transform 's|.*/||' '*vk_swiftshader*' && rm chromium-common_*.deb
)

install_naga() { install_from_conda "$consumers_dir/wgpu" wgpu-py=0.31.0 wgpu-native=27.0.4.0; }

# Debian's layer predates extensions that the tests enable. The manifest names its library without a folder,
# where the loader would find Debian's or none, so the tests get a copy that has the path.
install_validation_layer() {
  local prefix=$consumers_dir/validation
  install_from_conda "$prefix" vulkan-validation-layers=1.4.341.0 || return
  sed 's|"libVkLayer|"./lib/libVkLayer|' "$prefix/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json" \
    >"$prefix/layer.json"
}

# export_if_present VARIABLE FILE: a value that the user has set wins.
export_if_present() {
  if [[ -z ${!1:-} && -e $2 ]]; then export "$1=$2"; fi
}

export_test_environment() {
  local machine
  machine=$(uname -m)
  export_if_present SPVS_TEST_ICD "$conda_dir/share/vulkan/icd.d/lvp_icd.$machine.json"
  export_if_present SPVS_VALIDATION_LAYER "$consumers_dir/validation/layer.json"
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
