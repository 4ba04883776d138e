#include "harness/cluster.hpp"
#include "real/real_site.hpp"

namespace ompiup::test {
namespace {

TEST_CASE_METHOD(SharedInstall, "a real tree is imported under a much longer path, and serves CMake on two nodes",
                 "[real]") {
  require_root();
  box.ompiup({"export", "4.1.4", "-o", "mpi.tar.zst"}).succeeds();
  const auto far_away = box / "imported" / std::string(150, 'x');
  os::remove_tree(box / "imported");
  box.ompiup({"import", "mpi.tar.zst", "--root", far_away.string()}).succeeds();
  const auto imported = far_away / "4.1.4";
  CHECK(box.json({"purge", imported.string(), "--dry-run"})["stale"].empty());

  // The old root is hidden only from this shell, since other tests share it.
  put(box / "imported/build.sh",
      fmt::format("mount -t tmpfs none {0}\n{1}/bin/ompi_info --path prefix\nexport PATH={1}/bin:$PATH\n"
                  "cmake -S {2}/tests/programs -B imported/build && cmake --build imported/build\n"
                  "mpirun {3} -np 2 imported/build/ring",
                  box.root(), imported, source_directory(), k_any_host));
  CHECK_THAT(box.shell("unshare --mount bash -e imported/build.sh").succeeds().out,
             Contains("Prefix: " + imported.string()) && Contains("ring of 2"));

  const Cluster cluster(box);
  const auto job = cluster.shell(
      "login", fmt::format("{}/bin/mpirun {} --host eng-ipc1,eng-ipc2 -np 2 sh -c 'readlink /proc/$PPID/exe; "
                           "exec imported/build/ring'",
                           imported, k_any_host));
  CHECK_THAT(job.succeeds().out, Contains((imported / "bin/orted").string()) && Contains("ring of 2"));
}

} // namespace
} // namespace ompiup::test
