#include "harness/cluster.hpp"
#include "real/real_site.hpp"

namespace ompiup::test {
namespace {

std::string detail_of(const Json& report, const std::string& id) {
  const auto ids = column(report["checks"], "id");
  return column(report["checks"], "detail").at(static_cast<std::size_t>(std::ranges::find(ids, id) - ids.begin()));
}

TEST_CASE_METHOD(SharedInstall, "a real tree whose settings break a part of MPI is refused, by part and setting",
                 "[real]") {
  const auto live = box.json({"show", "4.1.4"})["generation"];
  for (const auto& [settings, check, suspect] : std::vector<std::tuple<Strings, std::string, std::string>>{
           {{"osc=sm"}, "one-sided", "`osc = sm`"},
           {{"io=^ompio,romio321"}, "mpi-io", "`io = ^ompio,romio321`"},
           {{"fs=^ufs", "io=ompio"}, "mpi-io", "`fs = ^ufs`"},
           {{"coll=self"}, "world-size", "`coll = self`"},
           {{"btl_vader_single_copy_mechanism=none", "osc=^ucx"},
            "threads",
            "`btl_vader_single_copy_mechanism = none`"}}) {
    CAPTURE(settings);
    Strings arguments{"install", "4.1.4", "--replace"};
    for (const auto& setting : settings) {
      append(arguments, {"--mca", setting});
    }
    box.ompiup(arguments).fails(5, check + ": ").fails(5, suspect);
  }
  CHECK(box.json({"show", "4.1.4"})["generation"] == live);
}

TEST_CASE_METHOD(SharedInstall, "the gate sees wrong results from calls that report success", "[real]") {
  box.shell(fmt::format("$OMPIUP run 4.1.4 -- mpicc -shared -fPIC {}/tests/programs/corrupt.c -o corrupt.so",
                        source_directory()))
      .succeeds();
  put(box / "corrupt.yaml",
      fmt::format("build: {{env: {{OMPI_MCA_mca_base_env_list: LD_PRELOAD={}}}}}", box / "corrupt.so"));
  const auto report = box.ompiup({"--json", "verify", "4.1.4", "--profile", "corrupt.yaml"}).fails(5, "failed").json();
  CHECK_THAT(detail_of(report, "reductions"), Contains("MPI_MIN of unsigned short"));
  CHECK_THAT(detail_of(report, "collectives"), Contains("non-blocking MPI_Alltoall with 40009 integers"));
  CHECK_THAT(detail_of(report, "datatypes"), Contains("from MPI_Type_indexed"));
  CHECK_THAT(detail_of(report, "one-sided"), Contains("from MPI_Put in a window from MPI_Win_create"));
  CHECK_THAT(detail_of(report, "mpi-io"), Contains("from MPI_File_write_all"));
  CHECK_THAT(detail_of(report, "threads"), Contains("-1 instead of"));
  CHECK_THAT(detail_of(report, "spawn"), Contains("from a spawned rank"));
  CHECK(statuses(report)["ring"] == "pass");
}

TEST_CASE_METHOD(SharedInstall, "the gate skips what a setting leaves out, and passes ci-debug's settings", "[real]") {
  box.ompiup({"install", "4.1.4", "--replace", "--mca", "btl=self,vader", "--mca", "osc=^ucx", "--mca",
              "btl_vader_single_copy_mechanism=emulated"})
      .succeeds();
  const auto report = box.json({"verify", "4.1.4"});
  CHECK(statuses(report)["threads"] == "pass");
  CHECK(statuses(report)["spawn"] == "skip");
  CHECK_THAT(detail_of(report, "spawn"), Contains("leaves out TCP"));
  box.ompiup({"rollback", "4.1.4"}).succeeds();
}

} // namespace
} // namespace ompiup::test
