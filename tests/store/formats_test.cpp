#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

// format-1 was made in /srv/site, from a source that builds nothing. Never write it anew: it stands for users' roots.
TEST_CASE("a root, profile and lock of format 1 open whole", "[formats]") {
  const Sandbox box;
  os::copy_tree(source_directory() / "tests/store/format-1", box.path());
  box.shell("find root -name record.json | xargs sed -i \"s|/srv/site|$PWD|g\"").succeeds();
  const std::string name = "nightly-v5.0.x";
  const auto live = box.json({"show", name});
  CHECK(live["generation"] == 2);
  CHECK(live["plan"]["resolved_spec"] == "nightly:v5.0.x-202601010000-aaaaaaa");
  CHECK(column(live["generations"], "status") == Strings{"checked", "checked"});
  CHECK(column(box.json({"sync", "--dry-run", "--locked", "--replace"})["installs"], "version") == Strings{"5.0.7"});

  CHECK(box.json({"rollback", name})["findings"].empty());
  CHECK_THAT(os::read_file(box.root() / name / "etc/openmpi-mca-params.conf"), Contains("mpi_yield_when_idle = 0"));
  CHECK(box.ompiup({"run", name, "--", "printenv", "MPI_HOME"}).out == (box.root() / name).string() + "\n");
  // Had the manifests not been understood, their files would be kept as someone's own.
  box.ompiup({"remove", name}).succeeds();
  CHECK_FALSE(os::is_present(box.root() / ".store/.kept"));
}

} // namespace
} // namespace ompiup::test
