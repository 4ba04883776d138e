#include "harness/sandbox.hpp"
#include "os/authorities.hpp"
#include "os/host.hpp"
#include "os/users.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("the tightest enclosing cgroup limits processors and memory", "[os]") {
  const Sandbox box;
  put(box / "proc/meminfo", "MemAvailable:   8000000 kB\n");
  SECTION("version 2") {
    put(box / "proc/self/cgroup", "0::/job/step\n");
    put(box / "sys/fs/cgroup/job/cpu.max", "50000 100000\n");
    put(box / "sys/fs/cgroup/job/memory.max", "1000000\n");
    put(box / "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    put(box / "sys/fs/cgroup/job/step/memory.max", "max\n");
  }
  SECTION("version 1") {
    put(box / "proc/self/cgroup", "4:cpu,cpuacct:/job\n3:memory:/job\n");
    put(box / "sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000\n");
    put(box / "sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    put(box / "sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1000000\n");
  }
  const auto resources = os::available_resources(box.path());
  CHECK(resources.processors == 1);
  CHECK(resources.memory == 1000000U);
}

TEST_CASE("certificates are found where each distribution keeps them", "[os]") {
  const std::string bundle =
      GENERATE("etc/ssl/certs/ca-certificates.crt", "etc/pki/tls/certs/ca-bundle.crt", "etc/ssl/ca-bundle.pem");
  const Sandbox box;
  os::Environment environment;
  CHECK(os::find_authorities(environment, box.path()).file.empty());
  put(box / bundle, "");
  CHECK(os::find_authorities(environment, box.path()).file == box / bundle);
  environment.set("SSL_CERT_FILE", "/own.pem");
  CHECK(os::find_authorities(environment, box.path()).file == "/own.pem");
}

TEST_CASE("users are found by name and number, and a tilde is their home", "[os]") {
  CHECK(os::find_user("0").value().name == "root");
  CHECK_THAT(os::ask_name_service("passwd", "root").at(0), StartsWith("root:"));
  const os::Environment environment(os::Environment::Variables{{"HOME", "/home/me"}});
  CHECK(environment.expand_tilde("~/x") == "/home/me/x");
  CHECK(environment.expand_tilde("~root/x") == os::find_user("root").value().home / "x");
  CHECK(environment.expand_tilde("a/~/x") == "a/~/x");
  CHECK_THROWS_WITH(environment.expand_tilde("~no-such-user/x"), Contains("no user `no-such-user`"));
}

} // namespace
} // namespace ompiup::test
