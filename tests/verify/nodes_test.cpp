#include "harness/cluster.hpp"

namespace ompiup::test {
namespace {

struct ToyCluster {
  Sandbox box;
  Cluster cluster{box};

  explicit ToyCluster(const std::string& more = "") {

    box.profile("features: {slurm: yes}\ncompiler: {fc: none}\n" + more);
  }

  Result verify(const Strings& flags = {"--nodes", "2"}) const {
    Strings arguments{"--json", "verify", "4.1.4"};
    append(arguments, flags);
    return box.ompiup(arguments);
  }

  std::string failed_checks() const {
    Strings failed;
    for (const auto& [id, status] : statuses(verify().json())) {
      append(failed, status == "fail" ? Strings{id} : Strings{});
    }
    return join(failed, " ");
  }
};

TEST_CASE("through Slurm, --nodes all gets every idle node, and names the odd one out", "[cluster]") {
  require_root();
  Sandbox box;
  box.environment().set("CLUSTER_NODES", "3");
  const Cluster cluster(box);
  box.profile("features: {slurm: yes}\ncompiler: {fc: none}");
  box.install();
  CHECK_THAT(box.ompiup({"verify", "4.1.4", "--nodes", "all"}).succeeds().out, Contains("the ranks ran on 3 hosts"));
  cluster.shell("eng-ipc3", "mount -t tmpfs none root/4.1.4").succeeds();
  const auto report = box.ompiup({"--json", "verify", "4.1.4", "--nodes", "all"}).fails(5, "failed").json();
  CHECK_THAT(report["odd_nodes"].at(0)["node"], Contains("ipc3"));
  CHECK(statuses(report)["srun-pmix-ring"] == "pass");
}

TEST_CASE("an install is checked across nodes: in a job of its own, inside one, and over ssh", "[cluster]") {
  require_root();
  const ToyCluster site("slurm: {partition: compute, time: '7'}\n");
  site.box.install();
  site.cluster.shell("eng-ipc1", "mount --bind -o ro root root").succeeds();
  const auto report = site.verify().succeeds().json();
  for (const char* launcher : {"mpirun-", "srun-pmix-"}) {
    for (const char* check : {"world-size", "hosts", "shared-memory", "ring", "reduce-scatter", "transport", "speed"}) {
      CHECK(statuses(report)[std::string(launcher) + check] == "pass");
    }
  }
  CHECK(statuses(report)["node-libraries"] == "pass");
  CHECK(column(report["speeds"], "launcher") == Strings{"mpirun", "srun-pmix"});
  CHECK(column(report["findings"], "id") == Strings{"slurm-node-name"});
  CHECK(trim(site.cluster.shell("login", "squeue -h -t all -o '%T %l'").out) == "COMPLETED 7:00");

  CHECK_THAT(site.cluster.shell("login", "sbatch -W -N2 -o out --wrap \"$OMPIUP verify 4.1.4 --nodes 2\"; cat out").out,
             Contains("srun-pmix-ring"));
  CHECK(site.cluster.job_states() == Strings{"COMPLETED", "COMPLETED"});

  put(site.box / "hosts", "# the nodes\r\neng-ipc1 slots=8\r\neng-ipc2\r\n");
  CHECK(statuses(site.verify({"--hostfile", "hosts"}).succeeds().json())["mpirun-hosts"] == "pass");
  site.verify({"--hostfile", "hosts", "--nodes", "3"}).fails(2, "names only 2 hosts");
  site.verify({"--nodes", "2", "--partition", "nowhere"}).fails(4, "Slurm rejected");
  CHECK(os::list_directory(site.box.root() / ".store/.checks").empty());
}

TEST_CASE("each check across nodes fails on its fault", "[cluster]") {
  require_root();
  ToyCluster site("checks: {timeout: 20}\n");
  auto& box = site.box;
  box.install();
  for (const auto& [fault, expected] :
       std::map<std::string, std::string>{{"no-pmi", "srun-pmix-shared-memory srun-pmix-speed srun-pmix-world-size"},
                                          {"one-host", "mpirun-hosts"},
                                          {"no-sharing", "mpirun-shared-memory"},
                                          {"ring", "mpirun-ring srun-pmix-ring"},
                                          {"sum", "mpirun-reduce-scatter srun-pmix-reduce-scatter"},
                                          {"mixed-pml", "mpirun-transport srun-pmix-transport"},
                                          {"no-bulk", "mpirun-speed srun-pmix-speed"}}) {
    CAPTURE(fault);
    box.environment().set("TOY_NODE_FAULT", fault);
    CHECK(site.failed_checks() == expected);
  }
  box.environment().set("TOY_NODE_FAULT", "no-sharing");
  site.verify({"--nodes", "2", "--skip-check", "mpirun-shared-memory"})
      .fails(0, "srun --mpi=pmix use no shared memory");
  box.environment().unset("TOY_NODE_FAULT");

  site.cluster
      .shell("eng-ipc2", "cp root/4.1.4/lib/libmpi.so.40 other && echo >>other && "
                         "mount --bind other root/4.1.4/lib/libmpi.so.40")
      .succeeds();
  CHECK(site.failed_checks() == "node-libraries");
  site.cluster.shell("eng-ipc2", "mount -t tmpfs tmpfs root").succeeds();
  CHECK(site.failed_checks() == "node-prefix");
}

TEST_CASE("a fabric that is planned is held to its PML and to unlimited locked memory", "[cluster]") {
  require_root();
  const ToyCluster site;
  site.box.profile(fmt::format("fabric: infiniband\nfeatures: {{slurm: yes, ucx: {}}}\n", site.box.fake_ucx()));
  site.box.install();
  const auto result = site.cluster.shell("login", "ulimit -l 64; $OMPIUP --json verify 4.1.4 --nodes 2");
  result.fails(5, "InfiniBand through UCX was planned, but jobs across nodes use ob1");
  CHECK(statuses(result.json())["node-ports"] == "fail");
  CHECK(statuses(result.json())["node-memlock"] == "fail");
}

TEST_CASE("all nodes that can be had are checked, and one whose slurmd hangs is named", "[cluster]") {
  require_root();
  const ToyCluster site("checks: {timeout: 40}\n");
  site.box.install();
  const Strings all{"--nodes", "all"};
  CHECK(statuses(site.verify(all).succeeds().json())["srun-pmix-hosts"] == "pass");
  site.cluster.shell("login", "scontrol update NodeName=ipc1 State=DRAIN Reason=test").succeeds();
  site.verify(all).fails(0, "1 node of the partition could not be had: ipc1");
  site.cluster.shell("login", "scontrol update NodeName=ipc1 State=RESUME").succeeds();

  const auto report = site.cluster
                          .shell("login", "salloc -N2 sh -c 'kill -STOP $(cat ${SLURM_CONF%/*}/slurmd-ipc2.pid); "
                                          "$OMPIUP --json verify 4.1.4 --nodes all'")
                          .json();
  CHECK(column(report["odd_nodes"], "node") == Strings{"ipc2"});
  CHECK(statuses(report)["node-answers"] == "fail");
  CHECK(statuses(report)["node-prefix"] == "pass");
}

TEST_CASE("the test program goes into the cache, and into the root if the nodes do not see the cache", "[cluster]") {
  require_root();
  const ToyCluster site;
  site.box.install();
  const Strings arguments{"-v", "verify", "4.1.4", "--nodes", "2", "--cache", "elsewhere"};
  const auto first = site.box.ompiup(arguments).succeeds();
  CHECK_THAT(first.out + first.err, Contains("elsewhere/jobs-v1/check-") && !Contains(".store/.checks"));
  site.cluster.shell("eng-ipc2", "mount -t tmpfs tmpfs elsewhere").succeeds();
  site.box.ompiup(arguments).fails(0, ".store/.checks");
}

TEST_CASE("a build that fails across nodes never goes live", "[cluster]") {
  require_root();
  ToyCluster site("checks: {nodes: 2}\n");
  auto& box = site.box;
  box.install({}, "good");
  box.environment().set("TOY_NODE_FAULT", "ring");
  box.try_install({}, "next").fails(5, "mpirun-ring");
  box.environment().unset("TOY_NODE_FAULT");
  append_to(box / "ompiup.yaml", "slurm: {partition: nowhere}\n");
  box.try_install({}, "next").fails(5, "Slurm rejected");
  CHECK(os::read_file(box.root() / "4.1.4/share/NOTE") == "good");
  CHECK(box.install({"--skip-check", "nodes"}, "next")["outcome"] == "restored");
}

TEST_CASE("a compute node is probed, compared with the login host, and planned for", "[cluster]") {
  require_root();
  const ToyCluster site;
  for (const char* node : {"eng-ipc1", "eng-ipc2"}) {
    site.cluster
        .shell(node, "mount -t tmpfs tmpfs /sys/class; device=/sys/class/infiniband/mlx5_0\n"
                     "mkdir -p $device/ports/1 $device/device; ln -s /drivers/mlx5_core $device/device/driver\n"
                     "echo '4: ACTIVE' >$device/ports/1/state; echo InfiniBand >$device/ports/1/link_layer")
        .succeeds();
  }
  const auto found = site.box.json({"detect", "--partition", "compute"});
  CHECK(column(found["ports"], "device") == Strings{"mlx5_0"});
  CHECK(contains(column(found["differences"], "subject"), "port mlx5_0:1"));
  site.box.profile("fabric: auto\n");
  CHECK(site.box.json({"plan", "4.1.4"})["fabrics"].empty());
  site.box.profile("fabric: auto\nslurm: {partition: compute, detect: yes}\n");
  CHECK(site.box.json({"plan", "4.1.4"})["fabrics"] == Json{"infiniband"});
}

} // namespace
} // namespace ompiup::test
