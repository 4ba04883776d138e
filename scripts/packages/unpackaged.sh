# shellcheck shell=bash disable=SC2154 # scripts/install-packages sets `top`
# What has to be unpacked into the build directory, with no root, since it cannot be installed.

# apt gets a state of its own, since the system's may be empty or out of date.
unpack_debian_package() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$work/lists/partial" "$2"
  cd "$work" || exit
  apt=(apt-get -qq -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" download "$1"
  dpkg --extract ./*.deb "$2"
)

# Only Debian packs this library, which is one header.
provide_mustache() {
  local prefix=$top/build/mustache/usr
  local header=$prefix/include/kainjow/mustache.hpp
  local url=https://raw.githubusercontent.com/kainjow/Mustache/v4.1/mustache.hpp
  local sha256=6a07bd8c31be6bb3eae6df98b12f89df8931604bd890e8bba59298a68b89ff29
  offer CMAKE_PREFIX_PATH "$prefix"
  if [[ -f $header ]]; then
    return
  fi
  if has_program apt-get; then
    unpack_debian_package libkainjow-mustache-dev "$top/build/mustache"
    return
  fi
  PATH=$PATH:$tools/bin curl --fail --silent --show-error --location --create-dirs --output "$header.part" "$url" ||
    fail "$url could not be fetched" "save that file as $header"
  sha256sum --check --status <<<"$sha256  $header.part" ||
    fail "$url has changed" "save mustache.hpp of Kainjow Mustache 4.1 as $header"
  mv "$header.part" "$header"
}
