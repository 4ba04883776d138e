# shellcheck shell=bash disable=SC2154 # scripts/install-packages sets `job` and `tools`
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
  local build=(gcc=14 gxx=14 gfortran=14 binutils make cmake ninja pkg-config perl patch ca-certificates curl zlib
    libarchive libboost-devel cli11 libcurl elfutils fmt re2 openssl yaml-cpp nlohmann_json)
  local test=(catch2 cpp-httplib autoconf automake libtool flex git bzip2 xz lmod environment-modules tk fish tcsh zsh
    openssh gdb procps-ng jsonschema pyyaml)
  case $job in
  build) echo "${build[*]}" ;;
  test) echo "${build[*]} ${test[*]}" ;;
  esac
}

install_from_conda_forge() {
  local wanted program verb=create
  read -ra wanted < <(wanted_from_conda_forge) ||
    fail "the job \`$job\` takes Debian's packages" "run it on Debian, as root or with sudo"
  # It holds the last list that was installed. That of the tests starts with that of the build.
  local stamp=$tools/ompiup-packages.txt
  if [[ $(cat "$stamp" 2>/dev/null) != "${wanted[*]}"* ]]; then
    program=$(conda_program)
    [[ -n $program ]] || fail "packages are missing, and you cannot become root to install them" \
      "put micromamba, mamba or conda on PATH, and they will be taken from conda-forge"
    if [[ -d $tools/conda-meta ]]; then
      verb=install
    fi
    echo "installing ${wanted[*]} in $tools" >&2
    "$program" "$verb" --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "${wanted[@]}" >/dev/null
    echo "${wanted[*]}" >"$stamp"
  fi
  offer PATH "$tools/bin"
  offer CMAKE_PREFIX_PATH "$tools"
  provide_mustache
}
