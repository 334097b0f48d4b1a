# shellcheck shell=bash disable=SC2154  # build_dir is set by tools/scripts/setup.sh.
# Uses the library from outside the checkout in each way that a host can. Sourced by .ci/run.

# expect_same_as_program DIR: the examples in DIR give the bytes that the packaged program gave.
expect_same_as_program() {
  "$1/structurize-words" "$outside/input.spv" "$1/words.spv"
  "$1/structurize-words-c" <"$outside/input.spv" >"$1/words-c.spv"
  "$1/translate-microcode" "$build_dir/samples/blur.ucode.bin.frag" "$1/microcode.spv"
  cmp "$1/words.spv" "$outside/words.spv"
  cmp "$1/words-c.spv" "$outside/words.spv"
  cmp "$1/microcode.spv" "$outside/microcode.spv"
  "$1/print-plan" | cmp - <("$build_dir/bin/print-plan")
}

# build_host WAY [CMAKE OPTION...]
build_host() {
  local host=$outside/$1
  say "A host that uses $1"
  cmake -S "$outside/host" -B "$host" -DWAY="$1" -Wno-unused-cli -DSPVS_PRECOMPILE_HEADERS=ON "${@:2}"
  cmake --build "$host"
  if grep -E '^(SPIRV-Tools|CLI11|fmt|nlohmann_json|GTest|LLVM|benchmark|Vulkan|_?Python3)_' "$host/CMakeCache.txt"; then
    say "The host was made to look for a dependency of the tools or tests"
    return 1
  fi
  expect_same_as_program "$host/examples"
}

# use_pkg_config PREFIX
use_pkg_config() {
  local flags
  read -ra flags < <(pkg-config --cflags --libs "$(find "$1" -name spv-structurize.pc)")
  cc -std=c99 -pedantic -Werror "$outside/host/examples/structurize_words.c" "${flags[@]}" -o "$outside/plain"
  LD_LIBRARY_PATH=$1/lib "$outside/plain" <"$outside/input.spv" | cmp - "$outside/words.spv"
}

# expect_only_the_api LIBRARY: each exported C++ name is in a public header, and each C function is exported.
expect_only_the_api() {
  local exported public
  exported=$(nm --dynamic --defined-only --demangle --format=just-symbols "$1" |
    sed -E 's/\[abi:cxx11\]//; s/\(.*//; s/^spvs::(xenos::)?//; s/::[^:]*$//; s/^operator.*/operator/' | sort -u)
  public=$(cat structurizer/include/*/*.h frontend-microcode/include/*/*.h | grep SPVS_API)
  diff /dev/null <(comm -23 <(echo "$exported") <(grep -oE '\w+' <<<"$public" | sort -u))
  diff /dev/null <(comm -13 <(echo "$exported") <(grep -oP 'spvs_\w+(?=\()' <<<"$public" | sort -u))
}

# as_a_user PROGRAM [ARGUMENT...]: runs it with the C++ runtime of Debian's own packages. Installing GCC 16 may
# have put a newer one first on the loader's path, or even behind the system's link.
as_a_user() {
  local runtime=$outside/debian-runtime
  mkdir -p "$runtime"
  ln -sf "$(dpkg-query --listfiles libstdc++6 | grep -E '/libstdc\+\+\.so\.6[.0-9]+$')" "$runtime/libstdc++.so.6"
  ln -sf "$(dpkg-query --listfiles libgcc-s1 | grep '/libgcc_s\.so\.1$')" "$runtime/libgcc_s.so.1"
  [[ -e $runtime/libstdc++.so.6 && -e $runtime/libgcc_s.so.1 ]] || return
  LD_BIND_NOW=1 LD_LIBRARY_PATH=$runtime "$@"
}

# Needs the build of the test stage.
stage_package() {
  install_missing dpkg-dev file pkg-config
  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  cp -r tests/package "$outside/host"
  cp -r examples/embedding "$outside/host/examples"

  cpack --config "$build_dir/CPackConfig.cmake" -B "$outside"
  mkdir "$outside/tarball"
  tar -xf "$outside"/spv-structurize-*.tar.gz -C "$outside/tarball" --strip-components=1
  dpkg-deb --extract "$outside"/spv-structurize_*.deb "$outside/deb"
  spirv-as --target-env vulkan1.1 examples/samples/search.spvasm -o "$outside/input.spv"
  local program
  for program in "$outside"/tarball/bin/* "$outside"/deb/usr/bin/*; do as_a_user "$program" --help >/dev/null; done
  as_a_user "$outside/tarball/bin/spv-structurize" "$outside/input.spv" -o "$outside/words.spv"
  as_a_user "$outside/deb/usr/bin/spv-structurize" "$build_dir/samples/blur.ucode.bin.frag" \
    -o "$outside/microcode.spv"

  build_host find_package -DCMAKE_PREFIX_PATH="$outside/tarball"
  use_pkg_config "$outside/deb/usr"
  build_host add_subdirectory -DCHECKOUT="$PWD"
  build_host FetchContent -DCHECKOUT="$PWD" -DCOMMIT="$(git rev-parse HEAD)" -DBUILD_SHARED_LIBS=ON -DSPVS_INSTALL=ON
  cmake --install "$outside/FetchContent" --prefix "$outside/shared"
  use_pkg_config "$outside/shared"
  expect_only_the_api "$outside/shared/lib/libspv-structurize.so"
}
