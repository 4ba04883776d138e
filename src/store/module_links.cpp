#include "store/module_links.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "tree/manifest.hpp"

namespace ompiup::store {
bool ModuleLink::is_in_place() const {
  const auto actual = os::link_target(path);
  return !actual.empty() && os::real_path(normal_path(actual, path.parent_path())) == os::real_path(target);
}

bool ModuleLink::is_replaced() const { return os::is_present(path) && !is_in_place(); }

ModuleLinks module_links(const plan::Plan& plan) {
  ModuleLinks links;
  if (plan.modules.lua) {
    links.push_back({plan.modules.path().string() + ".lua", plan.prefix / tree::k_lua_module});
  }
  if (plan.modules.tcl) {
    links.push_back({plan.modules.path(), plan.prefix / tree::k_tcl_module});
  }
  return links;
}

void check_module_links(const ModuleLinks& links, const ModuleLinks& owned) {
  for (const auto& link : links) {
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

void make_module_links(const ModuleLinks& links) {
  for (const auto& link : links) {
    if (!link.is_in_place()) {
      fs::create_directories(link.path.parent_path());
      os::replace_link(link.path, link.target);
    }
  }
}

void remove_module_links(const ModuleLinks& links, const ModuleLinks& kept) {
  for (const auto& link : links) {
    if (!contains(kept, link) && link.is_in_place()) {
      fs::remove(link.path);
      os::sync_directory(link.path.parent_path());
    }
  }
}

} // namespace ompiup::store
