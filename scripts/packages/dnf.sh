# shellcheck shell=bash disable=SC2154 # scripts/install-packages sets `job` and `top`
# Fedora, and RHEL and its kin with the repositories EPEL and CRB.

# RHEL 9's own GCC is too old for ompiup.
needs_toolset() { [[ $(rpm --eval '%{?rhel}') == 9 ]]; }

wanted_from_dnf() {
  local build=(gcc gcc-c++ gcc-gfortran make cmake ninja-build pkgconf-pkg-config perl patch patchelf ca-certificates
    zlib-devel libarchive-devel boost-devel cli11-devel libcurl-devel elfutils-libelf-devel fmt-devel re2-devel openssl-devel
    yaml-cpp-devel json-devel curl)
  local test=(catch-devel cpp-httplib-devel autoconf automake libtool flex git bzip2 xz Lmod environment-modules tcl fish
    tcsh zsh libevent-devel hwloc-devel pmix-devel libpsm2-devel ucx-devel slurm slurm-slurmctld slurm-slurmd munge
    openssh-clients openssh-server clang gdb procps-ng iproute openssl mandoc python3-jsonschema python3-pyyaml
    rpm-build)
  if needs_toolset; then
    build+=(gcc-toolset-13-gcc-c++)
  fi
  case $job in
  build) echo "${build[*]}" ;;
  test) echo "${build[*]} ${test[*]}" ;;
  esac
}

missing_for_dnf() {
  local package
  for package in $(wanted_from_dnf); do
    rpm --query --whatprovides --quiet "$package" || echo "$package"
  done
}

install_with_dnf() {
  local missing
  [[ -n $(wanted_from_dnf) ]] || fail "the job \`$job\` takes Debian's packages" "run it on Debian"
  mapfile -t missing < <(missing_for_dnf)
  if ((${#missing[@]} > 0)); then
    echo "installing ${missing[*]}" >&2
    as_root dnf install --assumeyes --quiet "${missing[@]}" >/dev/null ||
      fail "dnf could not install those packages" \
        "on RHEL, Rocky or Alma, enable EPEL and CRB; or set OMPIUP_PACKAGES=conda-forge"
  fi
  if needs_toolset; then
    offer PATH /opt/rh/gcc-toolset-13/root/usr/bin
  fi
  provide_mustache
}
