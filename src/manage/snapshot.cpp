#include "manage/snapshot.hpp"

#include "install/lookup.hpp"
#include "install/recorded_profile.hpp"
#include "os/files.hpp"
#include "os/tree.hpp"
#include "store/libraries.hpp"
#include "transfer/host_fit.hpp"
#include "tree/manifest.hpp"
#include "tree/parameter_file.hpp"
#include "verify/verify.hpp"

namespace ompiup::manage {
namespace {

const fs::path k_built_libraries = "libexec/ompiup";

void require_exportable(const store::Generation& generation) {
  const auto& record = generation.record;
  if (record.status == store::Record::Status::adopted) {
    throw Error(ExitCode::usage, "not-exportable",
                fmt::format("{} was built by hand, so ompiup does not know what it needs", generation.label()),
                fmt::format("build its like with `ompiup install {} --like {}`, and export that",
                            record.plan.version.text(), record.plan.prefix));
  }
  if (record.status == store::Record::Status::failed) {
    throw Error(ExitCode::check_failed, "check-failed", fmt::format("{} failed its checks", generation.label()),
                "export a generation that has passed them");
  }
  const auto manifest = tree::Manifest::read(generation.path);
  if (!manifest || !manifest->is_complete(generation.path)) {
    throw Error(ExitCode::failure, "not-exportable",
                fmt::format("files of {} are missing or have changed", generation.label()),
                "install or import it again first");
  }
}

// Of what ompiup keeps about a tree, only the logs and the test programs are of use elsewhere.
void copy_contents(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  os::walk(from, [&](const fs::path& relative, const struct stat& /*status*/) {
    if (!is_within(relative, tree::k_metadata) || is_within(relative, tree::k_logs) ||
        is_within(relative, tree::k_programs)) {
      os::copy_entry(from / relative, to / relative);
    }
  });
}

// What a link that leads out of the tree stood for is copied in its place.
Findings close_links(const fs::path& tree, const fs::path& original, const transfer::Places& places) {
  Paths links;
  os::walk(tree, [&](const fs::path& relative, const struct stat& status) {
    if (S_ISLNK(status.st_mode)) {
      links.push_back(relative);
    }
  });
  Finding dropped{.id = "not-exported", .cause = "these links lead to nothing that can be exported, and are left out"};
  for (const auto& link : links) {
    const auto target = os::link_target(tree / link);
    auto inside = normal_path(target, (tree / link).parent_path());
    for (const auto& place : places) {
      if (is_within(target, place.former)) {
        inside = normal_path(target.lexically_relative(place.former), tree / place.in_tree);
      }
    }
    fs::remove(tree / link);
    if (is_within(inside, tree)) {
      fs::create_symlink(inside.lexically_relative((tree / link).parent_path()), tree / link);
    } else if (os::is_file(original / link)) {
      os::copy_entry(os::real_path(original / link), tree / link);
    } else if (is_within(link, tree::k_settings) && os::is_dir(original / link)) {
      os::copy_tree(os::real_path(original / link), tree / link);
    } else {
      dropped.evidence.push_back(fmt::format("{} -> {}", link, target));
    }
  }
  return dropped.evidence.empty() ? Findings{} : Findings{dropped};
}

// An import writes the parameter files anew, so an edit by hand has to be in the plan by then.
std::vector<plan::Parameter> parameters_in_effect(const fs::path& tree, const plan::Plan& plan,
                                                  const recipe::ParameterRecipe& recipe) {
  std::vector<plan::Parameter> parameters;
  for (const auto& file : recipe.files_of(plan.version)) {
    const auto text = os::try_read(tree / tree::k_settings / file).value_or("");
    for (const auto& [name, value] : tree::parse_parameter_file(text)) {
      const auto* planned = find_named(plan.mca, name);
      if (planned != nullptr && planned->value == value && !planned->carried) {
        parameters.push_back(*planned);
      } else {
        parameters.push_back(
            {.file = file, .name = name, .value = value, .why = "set by hand before the export", .from_user = true});
      }
    }
  }
  return parameters;
}

} // namespace

Snapshot take_snapshot(const install::Context& context, const store::Generation& generation, const fs::path& tree) {
  require_exportable(generation);
  const auto& plan = generation.record.plan;
  const auto profile = install::profile_for(context, generation.record);
  Snapshot snapshot{.tree = tree,
                    .record = generation.record,
                    .places = {{.former = plan.prefix}},
                    .environment = install::compiling_environment(context, plan, profile)};
  if (generation.tree().is_relocated()) {
    snapshot.places.push_back({.former = generation.path}); // its wrappers put that into the test programs
  }
  copy_contents(generation.path, tree);
  const auto libraries = os::real_path(store::libraries_directory(context.profile.root));
  for (const auto& feature : plan.build.features) {
    if (feature.on && !feature.prefix.empty() && is_within(os::real_path(feature.prefix), libraries)) {
      snapshot.places.push_back({.former = feature.prefix, .in_tree = k_built_libraries / feature.name});
      copy_contents(feature.prefix, tree / snapshot.places.back().in_tree);
    }
  }
  auto& record = snapshot.record;
  if (record.imported_from.empty()) {
    record.processor_features = transfer::processor_features(plan.build, context.recipes.exports, snapshot.environment);
    verify::build_programs({.tree = generation.tree(), .plan = &plan, .environment = snapshot.environment},
                           context.recipes, context.assets, tree / tree::k_programs);
  }
  context.report(close_links(tree, generation.path, snapshot.places));
  // No lock is held, since whoever may read an install may export it.
  if (store::Record::read(generation.path).generation != generation.number()) {
    throw Error(ExitCode::busy, "busy", fmt::format("`{}` was replaced while it was being read", plan.name),
                "export it again");
  }
  record.plan.mca = parameters_in_effect(tree, plan, context.recipes.parameters);
  record.carried_files.clear();
  record.module_sums.clear();
  fs::create_directories(tree / tree::k_metadata);
  record.write(tree);
  return snapshot;
}

} // namespace ompiup::manage
