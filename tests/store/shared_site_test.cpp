#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

constexpr int k_admins = 61000;

TEST_CASE("a user who can only read a root can use it, whatever the admin's umask", "[safety]") {
  Sandbox box;
  box.wrap({"sh", "-c", "umask 077; exec \"$@\"", "sh"});
  box.install();
  CHECK(box.shell("find root ! -type l ! -perm -o=r -o -type d ! -perm -o=x -o -perm -u=x ! -perm -o=x").out.empty());
  require_root();
  box.become(61003, 61003);
  for (const auto& command : {Strings{"list"},
                              {"show", "4.1.4"},
                              {"env", "4.1.4"},
                              {"run", "4.1.4", "--", "ompi_info"},
                              {"verify", "4.1.4"}}) {
    CHECK_THAT(box.ompiup(command).succeeds().out, Contains("4.1.4"));
  }
  box.try_install({"--force"}).fails(4, "cannot write in");
  box.ompiup({"remove", "4.1.4"}).fails(4, "cannot write in");
}

TEST_CASE("admins of one group share a setgid root", "[safety]") {
  require_root();
  Sandbox box;
  box.shell(fmt::format("install -d -m 2775 -g {} root", k_admins)).succeeds();
  box.become(61001, k_admins);
  box.install({}, "first");
  CHECK(box.shell(fmt::format("find root ! -group {} -o -perm -o=w ! -type l", k_admins)).out.empty());
  box.become(61002, k_admins);
  box.install({}, "second");
  box.install({"--name", "other"});
  box.ompiup({"default", "other"}).succeeds();
  box.become(61001, k_admins);
  box.ompiup({"rollback", "4.1.4"}).succeeds();
  box.ompiup({"remove", "4.1.4"}).succeeds();
  box.ompiup({"remove", "other"}).succeeds();
  CHECK(os::expand_glob(box.root(), ".store/*").empty());
}

TEST_CASE("a user takes the site's way of building, but neither its root nor a stranger's profile", "[safety]") {
  require_root();
  Sandbox box;
  append_to(box / "etc/profile.yaml",
            fmt::format("root: {0}\nmodules: {{dir: {0}/modules}}\nmca: {{btl: self}}\n", box.root()));
  box.environment().unset("OMPIUP_ROOT");
  box.become(61001, 61001);
  const fs::path prefix = box.install()["prefix"].get<std::string>();
  CHECK(prefix == box / "home-61001/.local/share/ompiup/4.1.4");
  CHECK_THAT(os::read_file(prefix / "etc/openmpi-mca-params.conf"), Contains("btl = self"));
  box.profile("debug: true");
  box.shell("chown 61002 ompiup.yaml").succeeds();
  box.ompiup({"plan", "4.1.4"}).fails(2, "belongs to another user");
  box.ompiup({"plan", "4.1.4", "--profile", "ompiup.yaml"}).succeeds();
}

} // namespace
} // namespace ompiup::test
