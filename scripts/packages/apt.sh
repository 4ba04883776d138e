# shellcheck shell=bash disable=SC2154 # scripts/install-packages sets `job` and `top`
# Debian and its kin.

wanted_from_apt() {
  local build=(build-essential gfortran cmake ninja-build pkg-config perl patch patchelf ca-certificates zlib1g-dev
    libarchive-dev libboost-filesystem-dev libcli11-dev libcurl4-openssl-dev libelf-dev libfmt-dev
    libkainjow-mustache-dev libre2-dev libssl-dev libyaml-cpp-dev nlohmann-json3-dev)
  local test=(catch2 libcpp-httplib-dev autoconf autoconf2.69 automake libtool flex git bzip2 xz-utils lmod tcl fish tcsh
    zsh libevent-dev libhwloc-dev libpmix-dev libpsm2-dev libucx-dev ucx-utils slurm-client openssh-client
    clang gdb procps slurmctld slurmd munge iproute2 openssh-server openssl mandoc python3-jsonschema python3-yaml
    dpkg-dev rpm)
  local clang
  clang=$("$top/scripts/clang-version" 2>/dev/null) || clang=unknown
  case $job in
  build) echo "${build[*]}" ;;
  test) echo "${build[*]} ${test[*]}" ;;
  lint) echo "${build[*]} ${test[*]} clang-$clang clang-format-$clang clang-tidy-$clang shellcheck" ;;
  sanitize) echo "${build[*]} ${test[*]} clang-$clang libclang-rt-$clang-dev llvm-$clang" ;;
  release) echo "${build[*]} dpkg-dev file libbz2-dev liblzma-dev libzstd-dev" ;;
  roots) echo debootstrap git openssl ;;
  esac
}

missing_for_apt() {
  local installed package
  # A package may have become one of the names that another provides.
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ' | tr ',\n' '  ')
  for package in $(wanted_from_apt); do
    [[ $installed == *" $package "* ]] || echo "$package"
  done
}

install_with_apt() {
  local apt_get=(as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq) missing
  if [[ -n $(missing_for_apt) ]]; then
    # The lists say which Clang there is, and a fresh system has none yet.
    "${apt_get[@]}" update
    if [[ $job == lint || $job == sanitize ]]; then
      "$top/scripts/clang-version" >/dev/null
    fi
    mapfile -t missing < <(missing_for_apt)
    echo "installing ${missing[*]}" >&2
    "${apt_get[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
  fi
  # Its package conflicts with Lmod's, and the tests need both.
  if [[ " $(wanted_from_apt) " == *" lmod "* && ! -d $top/build/environment-modules/usr ]]; then
    unpack_debian_package environment-modules "$top/build/environment-modules"
  fi
}
