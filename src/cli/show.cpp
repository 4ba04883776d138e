#include "cli/verbs.hpp"
#include "install/selection.hpp"
#include "os/tree.hpp"
#include "store/record_json.hpp"
#include "tree/manifest.hpp"

#include <boost/filesystem/exception.hpp>

namespace ompiup::cli {
namespace {

bool was_rolled_back(const store::Generation& generation, const store::State& state) {
  return !generation.live && state.rejects(generation.record.plan);
}

std::string state_of(const store::Generation& generation, const store::State& state) {
  if (generation.live) {
    return "live";
  }
  return was_rolled_back(generation, state) ? "rolled back" : std::string(name_of(generation.record.status));
}

// A tree may be swapped away while it is measured.
std::uint64_t size_if_still_there(const fs::path& tree) {
  try {
    return os::tree_size(tree);
  } catch (const fs::filesystem_error&) {
    return 0;
  }
}

void print_generation(const Console& console, const store::Generation& shown, std::uint64_t size) {
  const auto& record = shown.record;
  const auto& plan = record.plan;
  Strings features;
  for (const auto& feature : plan.build.features) {
    if (feature.on) {
      features.push_back(trim(feature.name + " " + feature.version));
    }
  }
  std::vector<Strings> rows{
      {"tree", fmt::format("{} ({})", shown.path, format_bytes(size))},
      {"made", fmt::format("{} by {}", record.created, record.created_by)},
      {"imported", record.imported_from.string()},
      {"spec", plan.resolved_spec},
      {"source", record.source_origin},
      {"sha256", record.source_sha256},
      {"commit", record.source_commit},
      {"compiler", plan.build.cc.command.empty() ? "" : plan.build.cc.describe()},
      {"features", join(features, ", ")},
      {"module", plan.modules.exist() ? fmt::format("{} in {}", plan.modules.name, plan.modules.directory) : ""},
      {"logs", record.checks.empty() ? "" : (shown.path / tree::k_logs).string()}};
  std::erase_if(rows, [](const Strings& row) { return row.back().empty(); });
  const auto add = [&](const char* title, const auto& items, const auto& describe) {
    for (const auto& item : items) {
      rows.push_back({&item == &items.front() ? title : "", describe(item)});
    }
  };
  add("configure", plan.build.configure, [](const auto& argument) { return argument.arg; });
  add("patches", plan.build.patches, [](const auto& patch) { return patch.path.string(); });
  add("fixes", plan.build.fixes, [](const auto& fix) { return fmt::format("{} [{}]", fix.why, fix.id); });
  add("mca", plan.mca, [](const auto& parameter) { return fmt::format("{} = {}", parameter.name, parameter.value); });
  add("checks", record.checks, [](const auto& check) {
    return fmt::format("{}  {:15}  {}", Json(check.status).template get<std::string>(), check.id, check.detail);
  });
  console.print(
      fmt::format("{}: Open MPI {}{}", shown.label(), plan.version.text(), plan.build.debug ? ", debug build" : ""));
  console.print_table(rows, "  ");
}

} // namespace

Action define_show(CLI::App& verb) {
  verb.description("Show one install's source, options, checks, generations, size and logs");
  verb.footer("Examples:\n  ompiup show 5.0.7\n  ompiup show 5.0.7@2 --json");
  return [name = add_name(verb, "NAME", "an install, a series, or NAME@N for one generation")](const Invocation& call) {
    const auto reference = install::Reference::parse(install::name_for(call.context, *name));
    const auto slot = install::find_slot(call.context, reference.name);
    const auto contents = slot.contents();
    call.context.report(contents.unreadable);
    const auto generations = contents.generations();
    const bool never_published =
        !reference.generation && !generations.empty() && std::ranges::none_of(generations, &store::Generation::live);
    const auto shown = never_published ? generations.front() : install::find_generation(call.context, reference);
    const auto size = size_if_still_there(shown.path);

    Json json = shown.record;
    json.update(generation_json(shown));
    json.update({{"path", shown.path},
                 {"live", shown.live},
                 {"size", size},
                 {"logs", shown.path / tree::k_logs},
                 {"generations", Json::array()}});
    std::vector<Strings> rows;
    for (const auto& each : generations) {
      const auto& record = each.record;

      json["generations"].push_back({{"generation", each.number()},
                                     {"version", record.plan.version},
                                     {"live", each.live},
                                     {"status", record.status},
                                     {"rolled_back", was_rolled_back(each, contents.state)},
                                     {"created", record.created},
                                     {"path", each.path}});
      rows.push_back({each.label(), state_of(each, contents.state), record.created, record.plan.resolved_spec});
    }
    call.console.print_json(json);
    print_generation(call.console, shown, size);
    call.console.print("\ngenerations");
    call.console.print_table(rows, "  ");
    return 0;
  };
}

} // namespace ompiup::cli
