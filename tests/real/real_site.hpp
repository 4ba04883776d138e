#pragma once

#include "harness/sandbox.hpp"

namespace ompiup::test {

inline const std::string k_any_host = "--allow-run-as-root --oversubscribe";

// Sources come from the Debian mirror that apt uses. They are kept in the build directory between runs.
struct RealSite {
  Sandbox box;

  explicit RealSite(const fs::path& directory = {}) : box(directory) {
    box.use_host();
    box.environment().set("OMPIUP_CACHE", (build_directory() / "real-cache").string());
    // Open MPI's sockets need a short path.
    box.environment().set("TMPDIR", "/tmp");
    for (const char* name : {"http_proxy", "https_proxy", "no_proxy"}) {
      box.environment().set(name, os::Environment::current().get(name));
    }
  }

  void check_ring_through_modules(const std::string& name) const {
    for (const char* system : {"lmod", "tcl"}) {
      CAPTURE(system);
      const auto script = fmt::format("{}module use {}/modulefiles && module load openmpi/{}\nmpicc "
                                      "{}/tests/programs/ring.c -o ring && mpirun {} -np 2 ./ring",
                                      module_system(system), box.root(), name, source_directory(), k_any_host);
      const auto result = box.shell(script).succeeds();
      CHECK(result.out + result.err == "ring of 2\n");
    }
  }

  void check_all_passed(const std::string& name) const {
    const auto report = box.json({"verify", name});
    CHECK(std::ranges::count(column(report["checks"], "status"), "pass") == 20);
    CHECK(report["findings"] == Json::array());
  }

  // The release's source, unpacked. It is fetched by an install that is sure to stop soon after.
  fs::path unpacked(const std::string& version) const {
    put(box / "bad.patch", "not a patch");
    box.ompiup({"install", version, "--name", "fetch", "--patch", "bad.patch"}).fails(4, "does not apply");
    box.shell(fmt::format("tar -oxf $OMPIUP_CACHE/sources-v1/*/openmpi_{}.orig.tar.xz", version)).succeeds();
    return box / ("openmpi-" + version);
  }
};

struct SharedInstall : RealSite {
  static fs::path place() { return build_directory() / "real"; }
  SharedInstall() : RealSite(place()) {}

  const fs::path prefix = box.root() / "4.1.4";
  const Strings install{"install", "4.1.4"};
};

} // namespace ompiup::test
