#include "recipe/condition.hpp"

namespace ompiup::recipe {
namespace {

struct TraitName {
  std::string_view name;
  Trait trait;
};

constexpr auto k_trait_names = std::to_array<TraitName>({
    {"mofed", Trait::mofed},
    {"rdma_port", Trait::rdma_port},
    {"mellanox_port", Trait::mellanox_port},
    {"other_roce_port", Trait::other_roce_port},
    {"cluster", Trait::cluster},
    {"slurm", Trait::slurm},
    {"slurm_plugins_known", Trait::slurm_plugins_known},
    {"slurm_pmix", Trait::slurm_pmix},
    {"slurm_pmi2", Trait::slurm_pmi2},
    {"slurm_default_pmix", Trait::slurm_default_pmix},
    {"slurm_default_pmi2", Trait::slurm_default_pmi2},
    {"node_names_differ", Trait::node_names_differ},
    {"pbs", Trait::pbs},
    {"lsf", Trait::lsf},
    {"sge", Trait::sge},
    {"nvidia_driver", Trait::nvidia_driver},
    {"amd_gpu", Trait::amd_gpu},
    {"level_zero", Trait::level_zero},
    {"knem_device", Trait::knem_device},
    {"xpmem_device", Trait::xpmem_device},
    {"cma_denied", Trait::cma_denied},
    {"lustre_mount", Trait::lustre_mount},
    {"gpfs_mount", Trait::gpfs_mount},
    {"memlock_low", Trait::memlock_low},
    {"local_bridges", Trait::local_bridges},
    {"no_remote_shell", Trait::no_remote_shell},
    {"fortran_compiler", Trait::fortran_compiler},
    {"arm", Trait::arm},
    {"cgroup_v2", Trait::cgroup_v2},
    {"ipv6_only", Trait::ipv6_only},
    {"no_zlib", Trait::no_zlib},
    {"compiler_sysroot", Trait::compiler_sysroot},
});

bool overlap(const Strings& first, const Strings& second) {
  return std::ranges::find_first_of(first, second) != first.end();
}

// Whether `known` has each key of `wanted`, with a value that passes `test`.
template <typename Wanted, typename Known, typename Test>
bool each_known(const Wanted& wanted, const Known& known, const Test& test) {
  return std::ranges::all_of(wanted, [&](const auto& entry) {
    const auto found = known.find(entry.first);
    return found != known.end() && test(entry.second, found->second);
  });
}

bool libraries_match(const Condition& condition, const Situation& situation) {
  const auto is_listed = [](const std::string& word, const Strings& list) { return contains(list, word); };
  return each_known(condition.under, situation.prefixes, overlap) &&
         each_known(condition.marker, situation.markers, is_listed) &&
         each_known(condition.lacks_plugin, situation.plugins, std::not_fn(is_listed));
}

} // namespace

bool Condition::holds(const Situation& situation) const {
  const auto is_met = [&](const Condition& part) { return part.holds(situation); };
  const auto in_range = [](const VersionRange& range, const Version& version) { return range.contains(version); };
  const std::map<std::string, Version> compilers{{situation.compiler_family, situation.compiler_version}};
  return release.contains(situation.release) && revision <= situation.revision &&
         debug.value_or(situation.debug) == situation.debug &&
         patched.value_or(situation.patched) == situation.patched &&
         std::ranges::all_of(site, [&](Trait trait) { return situation.traits.contains(trait); }) &&
         std::ranges::all_of(with, [&](const auto& name) { return contains(situation.features_on, name); }) &&
         !overlap(without, situation.features_on) && (built.empty() || overlap(built, situation.built)) &&
         (fabric.empty() || overlap(fabric, situation.fabrics)) &&
         (ports_down.empty() || overlap(ports_down, situation.fabrics_down)) &&
         each_known(compiler, compilers, in_range) && each_known(library, situation.library_versions, in_range) &&
         each_known(fortran, situation.fortran, in_range) && libraries_match(*this, situation) &&
         (option.empty() || overlap(option, situation.user_options)) &&
         each_known(mca, situation.user_parameters,
                    [](const auto& glob, const auto& value) { return matches_glob(value, glob); }) &&
         (any.empty() || std::ranges::any_of(any, is_met)) && std::ranges::none_of(none, is_met);
}

void from_node(const yaml::Node& node, Trait& trait) {
  const auto* known = find_named(k_trait_names, node.text());
  if (known == nullptr) {
    const auto names = names_of(k_trait_names);
    node.fail(fmt::format("unknown site trait `{}`", node.text()),
              suggest(node.text(), names, "they are " + join(names, ", ")));
  }
  trait = known->trait;
}

void from_node(const yaml::Node& node, Condition& condition) {
  node.read({{"release", condition.release},   {"revision", condition.revision},
             {"debug", condition.debug},       {"patched", condition.patched},
             {"site", condition.site},         {"with", condition.with},
             {"without", condition.without},   {"built", condition.built},
             {"fabric", condition.fabric},     {"ports_down", condition.ports_down},
             {"compiler", condition.compiler}, {"fortran", condition.fortran},
             {"library", condition.library},   {"under", condition.under},
             {"marker", condition.marker},     {"lacks_plugin", condition.lacks_plugin},
             {"option", condition.option},     {"mca", condition.mca},
             {"any", condition.any},           {"not", condition.none}});
}

} // namespace ompiup::recipe
