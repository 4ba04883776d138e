# shellcheck shell=bash disable=SC2154 # scripts/install-packages sets `job`, `top` and `tools`
# Any Linux, with no root.

conda_program() {
  local program
  for program in micromamba mamba conda; do
    if has_program "$program"; then
      echo "$program"
      return
    fi
  done
}

wanted_from_conda_forge() {
  local build=(gcc=14 gxx=14 gfortran=14 binutils make cmake ninja pkg-config perl patch patchelf ca-certificates curl zlib
    libarchive libboost-devel cli11 libcurl elfutils fmt re2 openssl yaml-cpp nlohmann_json)
  local test=(catch2 cpp-httplib autoconf automake libtool flex git bzip2 xz lmod tk fish tcsh zsh
    openssh gdb clang clangxx procps-ng jsonschema pyyaml)
  case $job in
  build) echo "${build[*]}" ;;
  test) echo "${build[*]} ${test[*]}" ;;
  esac
}

# Usage: conda_install PREFIX ARGUMENTS...
conda_install() {
  local prefix=$1 program verb=create said
  shift
  program=$(conda_program)
  [[ -n $program ]] || fail "packages are missing, and you cannot become root to install them" \
    "put micromamba, mamba or conda on PATH, and they will be taken from conda-forge"
  if [[ -d $prefix/conda-meta ]]; then
    verb=install
  fi
  echo "installing $* in $prefix" >&2
  said=$("$program" "$verb" --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" 2>&1) ||
    fail "$program could not install them:"$'\n'"$(tail -n 30 <<<"$said")" "mend that, and run this again"
}

install_from_conda_forge() {
  local wanted
  read -ra wanted < <(wanted_from_conda_forge) ||
    fail "the job \`$job\` takes Debian's packages" "run it on Debian, as root or with sudo"
  # It holds the last list that was installed. That of the tests starts with that of the build.
  local stamp=$tools/ompiup-packages.txt
  if [[ $(cat "$stamp" 2>/dev/null) != "${wanted[*]}"* ]]; then
    conda_install "$tools" "${wanted[@]}"
    echo "${wanted[*]}" >"$stamp"
  fi
  # It is a Tcl script, but its package insists on libraries that are too old for the others.
  if [[ $job == test && ! -d $top/build/environment-modules/usr ]]; then
    conda_install "$top/build/environment-modules/usr" --no-deps environment-modules
  fi
  offer PATH "$tools/bin"
  offer CMAKE_PREFIX_PATH "$tools"
  provide_mustache
}
