#include "base/error.hpp"
#include "harness/sandbox.hpp"
#include "os/archive.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("unpacking keeps file times, modes and inner links", "[os]") {
  const Sandbox box;
  box.shell("mkdir -p in/top/d && cd in/top && touch -d @1000000 f && chmod 4755 f && ln -s ../f d/l && ln f h && "
            "touch é && tar -cJf ../../a.txz -C .. top")
      .succeeds();
  os::unpack_archive(box / "a.txz", box / "out");
  CHECK(fs::last_write_time(box / "out/top/d/l") == 1000000);
  CHECK(fs::status(box / "out/top/f").permissions() == fs::perms(0755));
  CHECK(fs::equivalent(box / "out/top/f", box / "out/top/h"));
  CHECK(os::is_file(box / "out/top/é"));
}

TEST_CASE("an archive entry that leaves the tree is refused", "[os]") {
  const std::string recipe = GENERATE(
      "tar -cPf ../a.tar --transform 's|^|../outside/|' f", "tar -cPf ../a.tar --transform \"s|^|$PWD/../outside/|\" f",
      "ln -s ../outside l && tar -cf ../a.tar l && tar -rf ../a.tar --transform 's|^|l/|' f",
      "ln -s . here && ln -s here/../outside l && tar -cf ../a.tar l here",
      "ln f h && tar -cPf ../a.tar --transform 's|^f|../in/f|RSh' f h", "mkfifo p && tar -cf ../a.tar p");
  CAPTURE(recipe);
  const Sandbox box;
  box.shell("mkdir in outside && cd in && touch f && " + recipe).succeeds();
  CHECK_THROWS_WITH(os::unpack_archive(box / "a.tar", box / "out"), Contains("refusing to unpack"));
  CHECK(os::list_directory(box / "outside").empty());
}

} // namespace
} // namespace ompiup::test
