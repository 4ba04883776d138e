#include "base/quote.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

// A copy of the scripts on a host whose package managers are stand-ins, which write down how they were called.
struct OtherHost {
  Sandbox box;

  OtherHost() {
    os::copy_tree(source_directory() / "scripts", box / "scripts");
    put(box / "build/mustache/usr/include/kainjow/mustache.hpp", "");
    fs::create_directories(box / "build/environment-modules/usr");
    box.shell("mkdir bin; for name in bash cat dirname env mkdir; do ln -s $(command -v $name) bin; done").succeeds();
  }

  void offer(const std::string& program, const std::string& ending = "") const {
    put(box / "bin" / program, fmt::format("#!/bin/sh\necho {} \"$@\" >>{}\n{}\n", program, box / "calls", ending));
  }

  Result set_up(const std::string& job) const {
    return box.shell(fmt::format("PATH={} scripts/install-packages {}", box / "bin", job));
  }

  Strings calls() const { return lines(os::try_read(box / "calls").value_or("")); }
  std::string first_on_path() const { return box.shell("source build/environment.sh; printf ${PATH%%:*}").out; }
};

TEST_CASE_METHOD(OtherHost, "the set-up script asks dnf for what is missing, and for a newer GCC on RHEL 9",
                 "[scripts]") {
  put(box / "bin/sudo", "#!/bin/sh\n[ \"$1\" = -n ] || exec \"$@\"\n");
  put(box / "bin/rpm", "#!/bin/sh\ncase $* in --eval*) echo 9 ;; *re2-devel | *toolset*) exit 1 ;; esac\n");
  offer("dnf");
  set_up("build").succeeds();
  CHECK(calls() == Strings{"dnf install --assumeyes --quiet re2-devel gcc-toolset-13-gcc-c++"});
  CHECK(first_on_path() == "/opt/rh/gcc-toolset-13/root/usr/bin");
  offer("dnf", "exit 1");
  set_up("test").fails(1, "enable EPEL and CRB");
  set_up("lint").fails(1, "takes Debian's packages");
}

TEST_CASE_METHOD(OtherHost, "the set-up script takes each package from conda-forge once", "[scripts]") {
  const auto tools = box / "home/.local/share/ompiup-tools";
  box.environment().set("OMPIUP_PACKAGES", "conda-forge");
  set_up("build").fails(1, "put micromamba, mamba or conda on PATH");
  offer("micromamba", fmt::format("mkdir -p {}/conda-meta", tools));
  for (const char* job : {"build", "build", "test", "build", "test"}) {
    set_up(job).succeeds();
  }
  REQUIRE(calls().size() == 2);
  CHECK_THAT(calls()[0], StartsWith("micromamba create") && Contains("--override-channels") && !Contains("catch2"));
  CHECK_THAT(calls()[1], StartsWith("micromamba install") && Contains("catch2"));
  CHECK(first_on_path() == (tools / "bin").string());
}

} // namespace
} // namespace ompiup::test
