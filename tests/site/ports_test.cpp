#include "harness/fake_site.hpp"

namespace ompiup::test {
namespace {

const fs::path k_devices = "/sys/devices/pci0000:3a/infiniband";

TEST_CASE("a port of any driver is judged by its link layer and node type", "[sites]") {
  struct Card {
    std::string driver;
    std::string link_layer;
    std::string node_type;
    std::string fabric;
    std::string option;
  };
  for (const auto& card : std::vector<Card>{{"bnxt_en", "Ethernet", "1: CA", "roce", "--with-ucx"},
                                            {"ice", "Ethernet", "1: CA", "roce", "--with-ucx"},
                                            {"ice", "Ethernet", "4: RNIC", "iwarp", "--with-ofi"},
                                            {"qede", "Ethernet", "1: CA", "roce", "--with-ofi"},
                                            {"cxgb4", "Ethernet", "4: RNIC", "iwarp", "--with-ofi"},
                                            {"unheard_of", "InfiniBand", "1: CA", "infiniband", "--with-ucx"},
                                            {"efa", "Unknown", "7: unspecified", "efa", "--with-ofi"},
                                            {"mana", "Ethernet", "1: CA", "null", "--without-ucx"},
                                            {"enic", "Ethernet", "6: usNIC UDP", "null", "--without-ofi"}}) {
    CAPTURE(card.driver, card.node_type);
    FakeSite site;
    site.dev("ucx", "1.16").dev("ofi", "1.17").port("rdma0", card.driver, "4: ACTIVE", card.link_layer);
    const auto ports = site.file(k_devices / "rdma0/node_type", card.node_type + "\n").detect()["ports"];
    CHECK(column(ports, "fabric") == Strings{card.fabric});
    CHECK_FALSE(column(ports, "reason").front().empty());
    site.plan("5.0.8").has({card.option}).can_build();
  }
}

TEST_CASE("only state 4 is up", "[sites]") {
  FakeSite site;
  site.port("a", "mlx5_core", "5: ACTIVE_DEFER", "InfiniBand").port("b", "mlx5_core", "2: INIT", "InfiniBand");
  const auto ports = site.detect()["ports"];
  CHECK(column(ports, "active") == Strings{"false", "false"});
  CHECK_THAT(column(ports, "reason").front(), Contains("InfiniBand, by its link layer") && Contains("not active"));
}

TEST_CASE("Soft-RoCE counts by that name, and RoCE has the same settings with its link down", "[sites]") {
  FakeSite site;
  site.dev("ucx", "1.16").port("rxe0", "mlx5_core", "4: ACTIVE", "Ethernet").file(k_devices / "rxe0/parent", "eth0\n");
  const std::map<std::string, std::string> settings{{"btl", "^uct"}, {"pml_ucx_devices", "any"}};
  CHECK_THAT(site.plan("5.0.8").has({"--with-ucx"}).sets(settings).json.dump(), Contains("Soft-RoCE is up on rxe0"));
  CHECK_FALSE(site.profile("fabric: roce").plan("5.0.8").sets(settings).has_finding("fabric-untested"));
  site.port("rxe0", "mlx5_core", "1: DOWN", "Ethernet").plan("5.0.8").sets(settings).finds("fabric-untested", "notice");
  os::remove_tree(site.image() / "sys/class/infiniband");
  site.plan("5.0.8").sets(settings);
  site.profile("").plan("5.0.8", {"--with", "ucx"}).sets(settings);
}

} // namespace
} // namespace ompiup::test
