#include "base/pattern.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

std::string found_by(const Sandbox& box, const std::string& script) {
  const auto result = box.shell(script);
  INFO(result.out + result.err);
  const auto findings = result.json()["findings"];
  CHECK(result.code == (contains(column(findings, "severity"), "error") ? 1 : 0));
  return join(column(findings, "id"), " ");
}

TEST_CASE("doctor is quiet on a healthy install, names each fault, and changes nothing", "[doctor]") {
  const Sandbox box;
  box.install({"--with", "ucx=" + box.fake_ucx().string()});
  box.build_by_hand("4.0.3", box / "other");
  const auto before = snapshot(box.root());
  for (const auto& [setting, expected] : std::map<std::string, std::string>{
           {"true", ""},
           {"export OPAL_PREFIX=$PWD/other", "leaked-prefix"},
           {"export LD_LIBRARY_PATH=$PWD/other/lib", "mixed-installs"},
           {"mkdir -p bin; ln -sf $PWD/other/bin/mpicc bin; PATH=$PWD/bin:$PATH", "mixed-installs"},
           {"export TMPDIR=/no/such", "tmpdir"},
           {"export OMPI_MCA_mpi_yeild_when_idle=1", "unknown-parameter"},
           {"export OMPI_MCA_btl=self,openib", "fatal-parameter"},
           {"export OMPI_MCA_btl=self,^tcp", "fatal-parameter"},
           {"export OMPI_MCA_btl=^tcp,^uct", "fatal-parameter"},
           {"export OMPI_MCA_btl_tcp_if_include=eth0 OMPI_MCA_btl_tcp_if_exclude=lo", "fatal-parameter"},
           {"export HOME=$PWD/h; mkdir -p h/.openmpi; echo 'btl = \"self\"' >h/.openmpi/mca-params.conf",
            "misquoted-parameter"}}) {
    CAPTURE(setting);
    CHECK(found_by(box, "eval \"$($OMPIUP env 4.1.4)\"; " + setting + "; $OMPIUP --json doctor") == expected);
  }
  CHECK(snapshot(box.root()) == before);

  const std::string by_name = "$OMPIUP --json doctor --all";
  put(box / "ucx/include/ucp/api/ucp_version.h", "#define UCP_API_MAJOR 1\n#define UCP_API_MINOR 16\n");
  CHECK(found_by(box, by_name) == "site-changed");
  box.shell(
         "echo 'int f;' | gcc -shared -x c - -o libgone.so && echo | gcc -shared -x c - -Wl,--no-as-needed -L. -lgone "
         "-o root/4.1.4/lib/libmpi.so.40")
      .succeeds();
  CHECK(found_by(box, by_name) == "missing-library changed-files site-changed");
  box.ompiup({"doctor"}).fails(2, "no Open MPI on PATH");
}

TEST_CASE("doctor names a tree that was moved or that another hides, and its hints mend both", "[doctor]") {
  const Sandbox box;
  box.install();
  box.build_by_hand("4.0.3", box / "other");
  os::copy_tree(box.root() / "4.1.4", box / "moved");
  const std::string doctor = "; $OMPIUP --json doctor ./moved";
  const auto hint_after = [&](const std::string& setting) {
    const auto finding = box.shell(setting + doctor).json()["findings"][0];
    return "; " + Pattern("`(export .*)`").capture(finding["fix"].get<std::string>());
  };
  auto setting = std::string("PATH=$PWD/moved/bin:$PATH");
  CHECK(found_by(box, setting + doctor) == "moved-install");
  setting += hint_after(setting);
  CHECK(found_by(box, setting + doctor).empty());

  setting += "; unset LD_LIBRARY_PATH; PATH=$PWD/other/bin:$PATH";
  CHECK(found_by(box, setting + doctor) == "foreign-launcher");
  CHECK(found_by(box, setting + hint_after(setting) + doctor).empty());

  fs::remove(box / "moved/bin/mpirun");
  CHECK_THAT(found_by(box, "PATH=$PWD/moved/bin" + doctor), !Contains("foreign-launcher"));
}

TEST_CASE("doctor holds a build against the fabric and the bridges of a node", "[doctor]") {
  const Sandbox box;
  box.build_by_hand("4.1.4", box / "other");
  const auto port = box / "node/sys/class/infiniband/mlx5_0";
  put(port / "ports/1/state", "4: ACTIVE\n");
  put(port / "ports/1/link_layer", "InfiniBand\n");
  fs::create_directories(port / "device");
  fs::create_symlink("/drivers/mlx5_core", port / "device/driver");
  fs::create_directories(box / "node/sys/class/net/docker0/bridge");
  put(box / "node/sys/class/net/docker0/operstate", "up\n");
  put(box / "node/proc/self/limits", "Max locked memory         unlimited            unlimited            bytes\n");
  CHECK(found_by(box, "$OMPIUP --json doctor ./other --sysroot node") == "fabric-unusable tcp-interface");
  CHECK(found_by(box, "OMPI_MCA_btl_tcp_if_include=ib0 $OMPIUP --json doctor ./other --sysroot node") ==
        "fabric-unusable");
}

} // namespace
} // namespace ompiup::test
