#pragma once

#include "harness/sandbox.hpp"

namespace ompiup::test {

// A checkout of the toy that is installed as `x` with no checks, and the means to tell its builds apart.
struct ToySite {
  Sandbox box;
  fs::path checkout = box.toy_tree("4.1.4", "first");
  fs::path prefix = box.root() / "x";
  fs::path cache = box / "home/.cache/ompiup";

  ToySite();

  // Sets a variable that configure records, but that no request names and no key covers.
  void hide(const std::string& value);
  // Its value in the live tree's build, and that tree's NOTE.
  std::string hidden() const;
  std::string note() const { return os::read_file(prefix / "share/NOTE"); }

  Strings install_arguments(const Strings& flags) const;
  Result try_install(const Strings& flags = {}) const { return box.ompiup(install_arguments(flags)); }
  // The outcome of an install or a rebuild that must succeed.
  std::string install(const Strings& flags = {}) const;
  std::string rebuild(const Strings& flags = {}) const;

  // Has the site's recipe build a toy UCX, which notes its CPPFLAGS in `ucx-builds`.
  void offer_ucx() const;
  Paths libraries() const { return os::expand_glob(box.root() / ".libraries", "*"); }
};

} // namespace ompiup::test
