# shellcheck shell=bash
# Installs what `run` and CI need: Debian's packages where apt has them and we
# may use it, or else conda-forge's, into the build folder. Expects $build.

conda=${build:?}/conda
export PATH=$PATH:$conda/bin:$conda/libexec/llvm

debian_toolchain=(clang-22 lld-22 llvm-22-dev llvm-22-tools libmlir-22-dev
  mlir-22-tools libclang-rt-22-dev libz3-dev libzstd-dev libgtest-dev cmake
  ninja-build ccache python3)
conda_toolchain=('mlir=22.1' 'llvmdev=22.1' 'llvm-tools=22.1' 'clangxx=22.1'
  'compiler-rt=22.1' 'lld=22.1' lit libz3 zlib zstd libxml2-devel gtest cmake ninja
  ccache)

say() { echo "lockstep: $*" >&2; }

# Fails, having changed nothing, if apt cannot provide them all.
install_debian() {
  command -v dpkg-query >/dev/null || return 1
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || return 1
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

install_conda() {
  local installer verb=create
  installer=$(command -v micromamba || command -v mamba || command -v conda) || {
    say "cannot install $*: there is no micromamba, mamba or conda on the PATH"
    return 1
  }
  [[ -d $conda/conda-meta ]] && verb=install
  say "installing $* from conda-forge into $conda"
  "$installer" "$verb" -y -p "$conda" --override-channels -c conda-forge "$@"
}

install_toolchain() {
  [[ -d $conda/lib/cmake/mlir ]] ||
    install_debian "${debian_toolchain[@]}" ||
    install_conda "${conda_toolchain[@]}" || {
    say "install MLIR 22 and Z3 yourself, and use plain CMake: see the README"
    return 1
  }
  # conda-forge's MLIR goes with conda-forge's compiler.
  if [[ -d $conda/lib/cmake/mlir ]]; then
    PATH=$conda/bin:$PATH
  fi
}

# The tests that need these are skipped without them.
install_test_tools() {
  install_debian mlir-16-tools mlir-19-tools cvc5 ||
    say "no older mlir-opt or cvc5 could be installed; their tests are skipped"
}
