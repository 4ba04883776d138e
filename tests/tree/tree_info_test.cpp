#include "harness/sandbox.hpp"
#include "tree/parameter_file.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("ompi_info's and prte_info's layouts are read", "[inspect]") {
  tree::TreeInfo info;
  info.add_ompi_info("ompi:version:full:5.0.7\nconfig:cli: '--with-x=a:b' 'CFLAGS=-O2 -g'\nbindings:use_mpi:\"yes "
                     "(full: ignore TKR)\"\n"
                     "mca:pml:ucx:version:\"component:5.0.7\"\nmca:btl:base:param:btl:value:^uct\nmca:btl:base:param:"
                     "btl:source:\"file (/p/etc/f:3)\"\n");
  info.add_prte_info(
      "   MCA plm: slurm (MCA v2.1.0, API v2.0.0, Component v3.0.5)\n  MCA prte: \"prte_if_exclude\" (current value:\n"
      "            \"docker0\", data\n      source: environment, type: string)\n");
  CHECK(info.version() == Version(5, 0, 7));
  CHECK(info.configure_arguments() == Strings{"--with-x=a:b", "CFLAGS=-O2 -g"});
  CHECK(info.property("bindings:use_mpi") == "yes (full: ignore TKR)");
  CHECK(info.components == std::set<std::string>{"plm/slurm", "pml/ucx"});
  CHECK(info.parameters.at("btl").source == "file (/p/etc/f:3)");
  CHECK(info.launcher_parameters.at("prte_if_exclude").value == "docker0");
}

TEST_CASE("where prte_info lists no components, its parameters show them", "[inspect]") {
  tree::TreeInfo info;
  info.add_prte_info("  MCA plm base: parameter \"plm\" (current value: \"\", data source: default, type: string)\n"
                     "  MCA plm slurm: -----\n"
                     "  MCA plm slurm: parameter \"plm_slurm_args\" (current value: \"\", data source: default)\n");
  CHECK(info.components == std::set<std::string>{"plm/slurm"});
}

TEST_CASE("a parameter file is read as Open MPI reads it", "[inspect]") {
  CHECK(tree::parse_parameter_file("# a = 1\n// b = 2\n/* c = 3\nd = 4 */\ne=5\r\n e = \"6\" # kept\nf =\n") ==
        tree::ParameterValues{{"e", "\"6\" # kept"}, {"f", ""}});
}

} // namespace
} // namespace ompiup::test
