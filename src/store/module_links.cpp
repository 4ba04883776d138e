#include "store/module_links.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/lock.hpp"
#include "tree/manifest.hpp"

namespace ompiup::store {
namespace {

constexpr std::string_view k_marker_head = "#%Module\n# Written by ompiup; `ompiup default NAME` changes it.\n";

fs::path module_path(const plan::Plan& plan) { return plan.modules.directory / plan.modules.name; }

fs::path marker_file(const plan::Plan& plan) { return module_path(plan).parent_path() / ".version"; }

std::string marker_text(const plan::Plan& plan) {
  return fmt::format("{}set ModulesVersion \"{}\"\n", k_marker_head, module_path(plan).filename());
}

bool can_be_default(const plan::Plan& plan) { return plan.modules.exist() && has_text(plan.modules.name, "/"); }

std::optional<fs::path> foreign_marker(const plan::Plan& plan) {
  const auto directory = module_path(plan).parent_path();
  for (const auto& file : {directory / ".modulerc.lua", directory / ".modulerc"}) {
    if (Pattern(R"(^\s*module.version.*\bdefault\b)").found_in(os::try_read(file).value_or(""))) {
      return file;
    }
  }
  if (os::is_present(directory / "default")) {
    return directory / "default";
  }
  const auto marker = os::try_read(marker_file(plan));
  return marker && !marker->starts_with(k_marker_head) ? std::optional(marker_file(plan)) : std::nullopt;
}

// The marker is shared among names, each of which holds only its own lock.
std::unique_ptr<os::Lock> lock_markers(const fs::path& root) {
  fs::create_directories(root / ".store/.locks");
  return os::Lock::acquire(root / ".store/.locks/.default", nullptr);
}

} // namespace

bool ModuleLink::is_in_place() const {
  const auto actual = os::link_target(path);
  return !actual.empty() && os::real_path(normal_path(actual, path.parent_path())) == os::real_path(target);
}

std::vector<ModuleLink> module_links(const plan::Plan& plan) {
  std::vector<ModuleLink> links;
  if (plan.modules.lua) {
    links.push_back({module_path(plan).string() + ".lua", plan.prefix / tree::k_lua_module});
  }
  if (plan.modules.tcl) {
    links.push_back({module_path(plan), plan.prefix / tree::k_tcl_module});
  }
  return links;
}

void check_module_links(const plan::Plan& plan, const plan::Plan* live) {
  const auto owned = live != nullptr ? module_links(*live) : std::vector<ModuleLink>{};
  for (const auto& link : module_links(plan)) {
    if (link.is_in_place()) {
      continue;
    }
    if (os::is_present(link.path) && (!contains(owned, link) || os::is_dir(link.path))) {
      throw Error(ExitCode::cannot_build, "module-taken",
                  fmt::format("the module file `{}` exists, and is not this install's", link.path),
                  "move it away, or choose another --name or `modules.path`");
    }
    if (!os::can_write_in(link.path.parent_path())) {
      throw Error(ExitCode::cannot_build, "not-writable",
                  fmt::format("cannot write module files in `{}`", link.path.parent_path()),
                  "set `modules.dir` in the profile to a directory of yours");
    }
  }
}

void make_module_links(const plan::Plan& plan) {
  for (const auto& link : module_links(plan)) {
    if (!link.is_in_place()) {
      fs::create_directories(link.path.parent_path());
      os::replace_link(link.path, link.target);
    }
  }
}

void remove_module_links(const fs::path& root, const plan::Plan& plan, const plan::Plan* next) {
  const auto kept = next != nullptr ? module_links(*next) : std::vector<ModuleLink>{};
  if ((next == nullptr || kept.empty() || module_path(*next) != module_path(plan)) && is_default(plan)) {
    const auto lock = lock_markers(root);
    if (is_default(plan)) {
      fs::remove(marker_file(plan));
    }
  }
  for (const auto& link : module_links(plan)) {
    if (!contains(kept, link) && link.is_in_place()) {
      fs::remove(link.path);
      os::sync_directory(link.path.parent_path());
    }
  }
}

bool is_default(const plan::Plan& plan) {
  return can_be_default(plan) && os::try_read(marker_file(plan)) == marker_text(plan);
}

bool deserves_default(const fs::path& root, const plan::Plan& plan) {
  const auto is_candidate = [](const plan::Plan& each) {
    return can_be_default(each) && !each.development && !each.build.debug;
  };
  if (!is_candidate(plan) || os::is_present(marker_file(plan)) || foreign_marker(plan)) {
    return false;
  }
  return std::ranges::none_of(installed_names(root), [&](const std::string& name) {
    try {
      const auto other = name == plan.name ? std::nullopt : Slot(root, name).live();
      return other && is_candidate(other->record.plan) && marker_file(other->record.plan) == marker_file(plan);
    } catch (const Error&) {
      return true;
    }
  });
}

void make_default(const fs::path& root, const plan::Plan& plan, bool only_if_none) {
  if (!can_be_default(plan)) {
    throw Error(ExitCode::failure, "no-module", fmt::format("`{}` has no module that could be the default", plan.name),
                "install it with a `modules.format` other than none, and a `modules.path` with a directory");
  }
  const auto lock = lock_markers(root);
  const auto foreign = foreign_marker(plan);
  if (only_if_none && (foreign || os::is_present(marker_file(plan)))) {
    return;
  }
  if (foreign) {
    throw Error(ExitCode::failure, "foreign-default",
                fmt::format("`{}` sets the default, and ompiup did not write it", *foreign),
                "edit that file, or take its default out and run this again");
  }
  os::replace_file(marker_file(plan), marker_text(plan));
}

} // namespace ompiup::store
