#include "base/quote.hpp"
#include "base/version.hpp"
#include "harness/cluster.hpp"
#include "slurm/client.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("fifty installs go through the queue, past a failure, with the root read-only on the nodes", "[cluster]") {
  require_root();
  Sandbox box;
  const Cluster cluster(box);
  fs::create_directories(box.root());
  for (const char* node : {"eng-ipc1", "eng-ipc2"}) {
    cluster.shell(node, "mount --bind -o ro root root").succeeds();
  }
  auto profile = fmt::format("checks: {{skip: all}}\nbuild: {{jobs: 1}}\ncompiler: {{fc: none}}\ninstalls:\n"
                             "  - {{spec: {}, name: broken, build: {{env: {{TOY_FAULT: make}}}}}}\n",
                             box.toy("4.1.4"));
  for (int i = 0; i < 50; ++i) {
    profile += fmt::format("  - {{spec: {}, name: n{}}}\n", box.toy("4.1.4"), i);
  }
  box.profile(profile);
  const auto installs = box.ompiup({"--json", "sync", "--on", "slurm"}).fails(4, "undeclared_name").json()["installs"];
  CHECK(std::ranges::count(column(installs, "outcome"), "built") == 50);
  const auto jobs = column(installs, "slurm_job");
  CHECK(std::set(jobs.begin(), jobs.end()).size() == 51);
  CHECK(box.json({"list"})["installs"].size() == 50);
  CHECK(os::is_file(installs[0]["error"]["log"].get<std::string>()));
  CHECK(os::list_directory(box / "home/.cache/ompiup/jobs-v1").size() == 1);
  CHECK(words(cluster.shell("login", "squeue -h -t all -o %N | sort -u").out) == Strings{"ipc1", "ipc2"});
}

TEST_CASE("Ctrl-C cancels the jobs, and after a lost terminal none is submitted twice", "[cluster]") {
  require_root();
  Sandbox box;
  const Cluster cluster(box);
  const Strings install{"install", box.toy("4.1.4"), "--on", "slurm"};
  const auto started = [&](const std::string& words) {
    auto run = std::make_unique<Background>(box.command(install));
    const bool seen = eventually([&] { return has_text(run->output(), words); });
    INFO(run->output());
    REQUIRE(seen);
    return run;
  };
  cluster.shell("login", "scontrol update partition=compute state=down").succeeds();

  auto run = started("pending");
  kill(run->pid(), SIGINT);
  CHECK(run->wait() == 128 + SIGINT);
  CHECK(cluster.job_states() == Strings{"CANCELLED"});

  run = started("pending");
  cluster.shell("login", "scancel --user=root").succeeds();
  CHECK(run->wait() == 4);
  CHECK_THAT(run->output(), Contains("Slurm job 2 was cancelled"));

  for (const int signal : {SIGHUP, SIGKILL}) {
    run = started("pending");
    kill(run->pid(), signal);
    run->wait();
  }
  run = started("job 3 is already building");
  cluster.shell("login", "scontrol update partition=compute state=up").succeeds();
  const int code = run->wait();
  INFO(run->output());
  CHECK(code == 0);
  CHECK(cluster.job_states().size() == 3);
  CHECK(box.json({"verify", "4.1.4"})["ok"] == true);
}

TEST_CASE("a node that goes down, a rejected job and a controller that is down each say so", "[cluster]") {
  require_root();
  Sandbox box;
  const Cluster cluster(box);
  box.profile(fmt::format("build: {{env: {{TOY_FAULT: slow, TOY_PIDS: {}}}}}\n", box / "pids"));
  Background run(box.command({"install", box.toy("4.1.4"), "--on", "slurm"}));
  REQUIRE(eventually([&] { return os::is_file(box / "pids"); }));
  cluster.shell("login", "scontrol update nodename=$(squeue -h -o %N) state=down reason=test").succeeds();
  CHECK(run.wait() == 4);
  CHECK_THAT(run.output(), Contains("lost its node"));

  box.profile("slurm: {partition: nowhere}\n");
  box.try_install({"--on", "slurm"}).fails(4, "Slurm rejected").fails(4, "nowhere");
  box.profile("");
  cluster.shell("login", "kill -9 $(cat ${SLURM_CONF%/*}/slurmctld.pid)").succeeds();
  box.try_install({"--on", "slurm"}).fails(4, "controller does not answer");
  CHECK(box.json({"list"})["installs"].empty());
}

// The test cluster confines no memory, and its shortest time limit is a minute. So these are fixtures.
TEST_CASE("each way that a job can end without a result has its own message", "[slurm]") {
  Sandbox box;
  box.environment().prepend_path("PATH", box / "bin");
  put(box / "bin/scancel", "#!/bin/sh\n");
  put(box / "bin/sinfo", "#!/bin/sh\necho 'small 4'; echo 'batch* 64+'\n");
  put(box / "bin/sbatch", fmt::format("#!/bin/sh\nprintf '[%s]' \"$@\" >{}; echo '77;cluster'\n", box / "submitted"));
  box.profile("slurm: {account: ops, qos: low, time: '1:00:00', wait: 1, args: ['-C a&b', --comment=two words]}\n");
  for (const auto& [answer, message] : std::map<std::string, std::string>{
           {"echo '77|TIMEOUT|n1|x'", "job 77 on n1 ran into its time limit"},
           {"echo '77|OUT_OF_MEMORY|n1|x'", "ran out of memory"},
           {"echo '77|PREEMPTED|n1|x'", "was preempted"},
           {"echo '77|FAILED|(NonZeroExitCode)|x'", "the nodes must be able to write"},
           {"echo '77|PENDING|(PartitionTimeLimit)|x'", "can never start (PartitionTimeLimit)"},
           {"true", "no longer known to Slurm"},
           {"! test -e submitted || { echo 'Unable to contact slurm controller' >&2; false; }", "does not answer"}}) {
    put(box / "bin/squeue", "#!/bin/sh\n" + answer + "\n");
    fs::remove(box / "submitted");
    CHECK(box.try_install({"--on", "slurm"}).fails(4, message).json()["installs"][0]["slurm_job"] == 77);
    CHECK_FALSE(os::is_present(box.root() / "4.1.4"));
  }
  CHECK_THAT(os::read_file(box / "submitted"),
             Contains("[--cpus-per-task=16]") &&
                 Contains("[--account=ops][--qos=low][--time=1:00:00][-C][a&b][--comment=two words]"));
}

TEST_CASE("awkward directories and arguments reach a job unchanged", "[cluster]") {
  require_root();
  Sandbox box;
  const Cluster cluster(box);
  const std::string awkward = R"(it's "a" `b` [c] $(d) {e};)";
  box.profile("slurm: {dir: 100%j}");
  box.try_install({"--on", "slurm"}).fails(4, "holds the character %");
  box.profile(fmt::format("checks: {{nodes: 2}}\nslurm: {{dir: {}, args: {}}}\n", quote_yaml(awkward),
                          quote_yaml(quote_sh("--comment=" + awkward))));
  box.install({"--on", "slurm", "--cache", "cache " + awkward, "--", "--with-ident-string=$HOME `x` \"y\""});
  CHECK_THAT(os::read_file(box.root() / "4.1.4/share/configure-line"), Contains("$HOME `x` \"y\""));
  CHECK(first_line(cluster.shell("login", "squeue -h -t all -S i -o %k").out) == awkward);
  box.ompiup({"verify", "4.1.4", "--nodes", "2"}).succeeds();
  box.ompiup({"detect", "--partition", "compute"}).succeeds();
}

TEST_CASE("a job that waits in vain is told from one that waits for its turn", "[slurm]") {
  const auto is_hopeless = [](const std::string& reason) {
    return slurm::Job{.state = "PENDING", .place = "(" + reason + ")"}.can_never_start();
  };
  for (const char* reason : {"MaxMemPerLimit", "QOSNotAllowed", "AccountNotAllowed", "ReservationDeleted", "QOSMinGRES",
                             "QOSMinCpuNotSatisfied", "AssocMaxMemPerNode", "InvalidQOS",
                             "Job's QOS not permitted to use this partition (batch allows normal not low)"}) {
    CAPTURE(reason);
    CHECK(is_hopeless(reason));
  }
  for (const char* reason : {"None", "Priority", "Resources", "Dependency", "Reservation", "PartitionDown",
                             "QOSMaxNodePerUserLimit", "MaxNodePerAccount", "ReqNodeNotAvail, UnavailableNodes:n1"}) {
    CAPTURE(reason);
    CHECK_FALSE(is_hopeless(reason));
  }
  CHECK(slurm::Job{.state = "RESV_DEL_HOLD", .place = "(Reservation night was deleted)"}.can_never_start());
}

TEST_CASE("a job that Slurm accepts but will never start is cancelled", "[cluster]") {
  require_root();
  Sandbox box;
  const Cluster cluster(box);
  cluster
      .shell("login", "sbatch --output=/dev/null --wrap=false\n"
                      "scontrol create partitionname=barred nodes=ipc1 allowaccounts=others")
      .succeeds();
  box.profile("slurm: {args: ['--dependency=afterok:1']}");
  box.try_install({"--on", "slurm"}).fails(4, "can never start (DependencyNeverSatisfied)");
  CHECK(cluster.job_states() == Strings{"FAILED", "CANCELLED"});
  // With no accounting database, Slurm 24.11 lets any account into that partition.
  const auto version = Version::parse(words(cluster.shell("login", "sinfo --version").succeeds().out).back());
  if (version.value() < Version::parse("24.0.0").value()) {
    box.profile("slurm: {partition: barred}");
    box.try_install({"--on", "slurm"}).fails(4, "can never start").fails(4, "use this partition (barred allows others");
    CHECK(cluster.job_states() == Strings{"FAILED", "CANCELLED", "CANCELLED"});
  }
}

// For what the test cluster cannot show: it is of one version, and has no slurmdbd. Each call is noted.
struct StandInSlurm {
  Sandbox box;

  StandInSlurm() {
    box.environment().prepend_path("PATH", box / "bin");
    program("sinfo", "echo 'batch* 4'");
    program("sbatch", "echo 77");
    program("scancel", "");
  }

  void program(const std::string& name, const std::string& script) const {
    put(box / "bin" / name, fmt::format("#!/bin/sh\necho \"$*\" >>{}.calls\n{}\n", box / name, script));
  }

  Strings calls(const std::string& name) const { return lines(os::try_read(box / (name + ".calls")).value_or("")); }
};

TEST_CASE_METHOD(StandInSlurm, "an invalid account is believed only when it lasts", "[slurm]") {
  SECTION("backfill starts the job") {
    program("squeue",
            "[ $(wc -l <squeue.calls) -le 3 ] && echo '77|PENDING|(InvalidAccount)|x' || echo '77|TIMEOUT|n1|x'");
    box.try_install({"--on", "slurm"}).fails(4, "ran into its time limit");
    CHECK(calls("scancel").empty());
  }
  SECTION("it lasts") {
    program("squeue", "echo '77|PENDING|(InvalidAccount)|x'");
    box.profile("slurm: {wait: 1}");
    box.try_install({"--on", "slurm"}).fails(4, "can never start (InvalidAccount)");
    CHECK(calls("scancel") == Strings{"77"});
  }
}

TEST_CASE_METHOD(StandInSlurm, "a job on another cluster is followed, taken over and cancelled there", "[slurm]") {
  const std::string arguments = GENERATE("", "'--clusters=near,far'", "'-M near,far'", "'-Mnear,far'");
  CAPTURE(arguments);
  box.profile(fmt::format("slurm: {{args: [{}]}}", arguments));
  box.environment().set("SBATCH_CLUSTERS", arguments.empty() ? "near,far" : "overruled");
  program("sbatch", "echo '77;far'");
  // The other clusters have a job 77 of their own.
  program("squeue", R"(name=$(grep -so 'job-name=[^ ]*' sbatch.calls | cut -d= -f2)
    other='77|FAILED|n1|other' ours="77|PENDING|(Priority)|$name"
    case $* in
    *--clusters=near,far) printf '%s\n' 'CLUSTER: near' "$other" '' 'CLUSTER: far' "$ours" ;;
    *--clusters=far) printf '%s\n' 'CLUSTER: far' 'JOBID|STATE|NODELIST(REASON)|NAME' "$ours" ;;
    *) echo "$other" ;;
    esac)");
  const auto command = box.command({"install", box.toy("4.1.4"), "--on", "slurm"});
  const auto stop_at = [&](const std::string& words, int signal) {
    Background run(command);
    const bool seen = eventually([&] { return has_text(run.output(), words); });
    INFO(run.output());
    REQUIRE(seen);
    kill(run.pid(), signal);
    CHECK(run.wait() == 128 + signal);
  };
  stop_at("(Priority)", SIGHUP);
  stop_at("(Priority)", SIGINT);
  CHECK(calls("sbatch").size() == 1);
  CHECK_THAT(join(calls("sinfo"), "\n"), Contains("%c --clusters=near,far"));
  CHECK(calls("scancel") == Strings{"--clusters=far 77"});
}

TEST_CASE("a node is probed from within a step, whatever that step asked for", "[cluster]") {
  require_root();
  Sandbox box;
  const Cluster cluster(box);
  cluster.shell("login", "scontrol create partitionname=other nodes=ipc2").succeeds();
  // srun refuses the step's memory per node beside the new job's memory per processor.
  box.profile("slurm: {args: [--mem-per-cpu=1]}");
  const auto probed = cluster.shell("login", "salloc --nodelist=ipc1 --mem=1 srun $OMPIUP detect --partition other");
  CHECK_THAT(probed.succeeds().out, Contains("eng-ipc2"));
}

} // namespace
} // namespace ompiup::test
