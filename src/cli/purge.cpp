#include "purge/purge.hpp"
#include "base/quote.hpp"
#include "cli/verbs.hpp"

namespace ompiup::cli {
namespace {

Json leftovers_json(const std::vector<purge::Leftover>& leftovers) {
  auto items = Json::array();
  for (const auto& leftover : leftovers) {
    items.push_back({{"path", leftover.path}, {"why", leftover.why}});
  }
  return items;
}

Json purge_json(const purge::PurgeRequest& request, const purge::PurgeResult& result) {
  const auto& found = result.leftovers;
  Json json{{"prefix", request.prefix},
            {"version", found.release},
            {"dry_run", request.dry_run},
            {"stale", leftovers_json(found.stale)},
            {"suspect", leftovers_json(found.suspect)},
            {"third_party", Json::array()},
            {"repointed", Json::array()},
            {"quarantine", result.quarantine.empty() ? Json() : Json(result.quarantine)}};
  for (const auto& suspect : found.suspect) {
    if (suspect.third_party) {
      json["third_party"].push_back(suspect.path);
    }
  }
  for (const auto& link : found.links) {
    json["repointed"].push_back({{"path", link.path}, {"from", link.from}, {"to", link.to}});
  }
  return json;
}

void print_leftovers(const Console& console, std::string_view label, std::vector<purge::Leftover> leftovers) {
  std::ranges::sort(leftovers, {}, [](const purge::Leftover& leftover) { return leftover.path.string(); });
  for (const auto& leftover : leftovers) {
    console.print(fmt::format("{:8} {}: {}", label, leftover.path, leftover.why));
  }
}

std::string purge_summary(const purge::PurgeRequest& request, const purge::PurgeResult& result) {
  const auto& found = result.leftovers;
  if (!found.need_purge()) {
    return fmt::format("Nothing is stale in {} (Open MPI {})", request.prefix, found.release.text());
  }
  const auto files = counted(found.stale.size(), "file");
  const auto links = counted(found.links.size(), "link");
  if (request.dry_run) {
    return fmt::format("Would keep Open MPI {}, move {} and repoint {}", found.release.text(), files, links);
  }
  return fmt::format("Kept Open MPI {0}, moved {1} to {2} and repointed {3}\n"
                     "  ompiup verify {4} checks the tree, and ompiup purge {4} --undo goes back",
                     found.release.text(), files, result.quarantine, links, quote_sh(request.prefix.string()));
}

purge::Surroundings surroundings_of(const Invocation& call) {
  const auto& context = call.context;
  return {.recipes = context.recipes,
          .environment = context.environment,
          .progress = context.progress,
          .wait = context.wait};
}

void run_purge(const Invocation& call, const purge::PurgeRequest& request) {
  const auto result = purge::purge(surroundings_of(call), request);
  call.console.print_json(purge_json(request, result));
  if (request.dry_run || !call.console.options().quiet) {
    print_leftovers(call.console, "stale", result.leftovers.stale);
    for (const auto& link : result.leftovers.links) {
      call.console.print(fmt::format("{:8} {}: from `{}` to `{}`", "repoint", link.path, link.from, link.to));
    }
  }
  print_leftovers(call.console, "suspect", result.leftovers.suspect);
  call.console.say(purge_summary(request, result));
}

void run_purge_undo(const Invocation& call, const purge::PurgeRequest& request) {
  const auto restored = purge::undo_purge(surroundings_of(call), request);
  call.console.print_json({{"prefix", request.prefix}, {"dry_run", request.dry_run}, {"restored", restored}});
  if (restored.empty()) {
    call.console.say(fmt::format("Nothing to undo in {}", request.prefix));
    return;
  }
  if (request.dry_run) {
    for (const auto& path : restored) {
      call.console.print(path.string());
    }
  }
  call.console.say(fmt::format("{} {} in {}", request.dry_run ? "Would restore" : "Restored",
                               counted(restored.size(), "file"), request.prefix));
}

} // namespace

Action define_purge(CLI::App& verb) {
  struct Arguments {
    std::string prefix;
    std::string against;
    bool dry_run = false;
    bool undo = false;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Take stale components out of a tree that was installed by hand");
  verb.footer("What is stale is moved to a quarantine in the prefix, never deleted.\n\n"
              "Examples:\n  ompiup purge /opt/openmpi --dry-run\n  ompiup purge /opt/openmpi --against ~/src/ompi");
  verb.add_option("PREFIX", arguments->prefix, "where one Open MPI was installed over another")
      ->required()
      ->type_name("");
  auto* against = verb.add_option("--against", arguments->against, "the build or source tree that was installed last")
                      ->type_name("DIR");
  verb.add_flag("--dry-run", arguments->dry_run, "only list what would move, and why");
  verb.add_flag("--undo", arguments->undo, "put back what the last purge moved")->excludes(against);
  return [arguments](const Invocation& call) {
    // An unset variable in a script must not come to mean the working directory.
    if (arguments->prefix.empty()) {
      throw Error(ExitCode::usage, "usage", "PREFIX is empty", "name the directory that was given to `--prefix`");
    }
    const purge::PurgeRequest request{.prefix = normal_path(arguments->prefix),
                                      .against =
                                          arguments->against.empty() ? fs::path() : normal_path(arguments->against),
                                      .dry_run = arguments->dry_run};
    if (arguments->undo) {
      run_purge_undo(call, request);
    } else {
      run_purge(call, request);
    }
    return 0;
  };
}

} // namespace ompiup::cli
