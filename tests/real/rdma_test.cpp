#include "base/pattern.hpp"
#include "harness/cluster.hpp"
#include "real/real_site.hpp"

namespace ompiup::test {
namespace {

// Runs the script on the first of two guests that have Soft-RoCE and NFS. What it writes to /share lands in `share`.
Result in_guests(const Sandbox& box, const std::string& script) {
  put(box / "share/script",
      fmt::format("export OMPIUP={} OMPIUP_OFFLINE=1 OMPIUP_CACHE=/nfs/cache\n{}", program(), script));
  return box.shell(fmt::format("PATH=$PATH:/usr/sbin XDG_CACHE_HOME={} RDMA_VM_SHARE={} {}/tests/tools/rdma-vm bash -e "
                               "/share/script",
                               build_directory(), box / "share", source_directory()));
}

// The install was made on a host with no RDMA device. Emulation is slow, so the checks on one host are left out.
TEST_CASE_METHOD(SharedInstall, "real 4.1.4 crosses Soft-RoCE, and verify names a node that loses its link",
                 "[.][rdma]") {
  require_root();
  in_guests(box, fmt::format(R"(export OMPIUP_ROOT={}
printf 'node[1-2]\n' >/share/hosts
echo 'checks: {{timeout: 600, skip: [version, features, debug, defaults, linkage, wrappers, compile-fortran, reductions,
  collectives, datatypes, one-sided, mpi-io, threads, spawn, mpi-f08]}}' >/share/quick.yaml
verify() {{ $OMPIUP --json --profile /share/quick.yaml verify 4.1.4 --hostfile /share/hosts --nodes all; }}
verify >/share/up.json || true
cat /sys/class/infiniband/rxe0/ports/1/hw_counters/sent_pkts >/share/packets
ssh node2 rdma link delete rxe0
verify >/share/down.json || true
)",
                             box.root()))
      .succeeds();
  const auto up = Json::parse(os::read_file(box / "share/up.json"));
  INFO(up.dump(1));
  REQUIRE(up["ok"] == true);
  CHECK(up["speeds"][0]["transport"] == "ucx rc_verbs over rxe0:1");
  CHECK(parse_integer(trim(os::read_file(box / "share/packets"))).value_or(0) > 1000);
  const auto down = Json::parse(os::read_file(box / "share/down.json"));
  CHECK(down["ok"] == false);
  CHECK(column(down["odd_nodes"], "node") == Strings{"node2"});
  CHECK_THAT(down["odd_nodes"].dump(), Contains("rxe0:1"));
}

TEST_CASE("on real NFS, gc takes what a removal had to leave, and a plan names Soft-RoCE", "[.][rdma]") {
  require_root();
  const Sandbox box;
  const auto result = in_guests(box, fmt::format(R"(export OMPIUP_ROOT=/nfs/root
mount -t tmpfs tmpfs /var/tmp
$OMPIUP --json plan 4.1.4 >/share/plan.json || true
echo '{{checks: {{skip: all}}, compiler: {{fc: none}}, fabric: tcp}}' >/share/quick.yaml
$OMPIUP --profile /share/quick.yaml install {} --plain
mount -t tmpfs tmpfs /tmp
cd /
exec 7</nfs/root/4.1.4/lib/libmpi.so.40
$OMPIUP remove 4.1.4 7<&-
find /nfs/root/.store/4.1.4 -type f -printf '%f\n' >/share/held
exec 7<&-
$OMPIUP gc
test ! -e /nfs/root/.store/4.1.4
)",
                                                 box.toy("4.1.4")));
  result.succeeds();
  CHECK_THAT(os::read_file(box / "share/plan.json"), Contains("Soft-RoCE is up on rxe0"));
  CHECK(Pattern(R"(\.nfs\w+\n)").matches(os::read_file(box / "share/held")));
}

} // namespace
} // namespace ompiup::test
