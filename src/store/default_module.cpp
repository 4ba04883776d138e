#include "store/default_module.hpp"

#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/lock.hpp"
#include "store/slot.hpp"

namespace ompiup::store {
namespace {

constexpr std::string_view k_marker_head = "#%Module\n# Written by ompiup; `ompiup default NAME` changes it.\n";

const Pattern& default_line() {
  static const Pattern k_line(R"re(^set ModulesVersion "([^"\n]*)"(?:\n|\z))re");
  return k_line;
}

fs::path marker_file(const plan::Modules& modules) { return modules.path().parent_path() / ".version"; }

Paths modulerc_files(const plan::Modules& modules) {
  const auto directory = modules.path().parent_path();
  return {directory / ".modulerc.lua", directory / ".modulerc"};
}

// The version that ompiup's line names. It is empty if there is none.
std::string marked_version(const plan::Modules& modules) {
  const auto text = os::try_read(marker_file(modules)).value_or("");
  return text.starts_with(k_marker_head) ? default_line().capture(text) : "";
}

bool can_be_default(const plan::Modules& modules) { return modules.exist() && has_text(modules.name, "/"); }

// A file in which someone else has set the default.
std::optional<fs::path> foreign_marker(const plan::Modules& modules) {
  for (const auto& file : modulerc_files(modules)) {
    if (Pattern(R"(^\s*module.version.*\bdefault\b)").found_in(os::try_read(file).value_or(""))) {
      return file;
    }
  }
  if (const auto link = modules.path().parent_path() / "default"; os::is_present(link)) {
    return link;
  }
  const auto text = os::try_read(marker_file(modules)).value_or(std::string(k_marker_head));
  const auto settings = Pattern(R"(^[^#\n]*(ModulesVersion))").capture_all(text).size();
  const auto own_settings = marked_version(modules).empty() ? 0U : 1U;
  if (!text.starts_with(k_marker_head) || settings > own_settings) {
    return marker_file(modules);
  }
  return std::nullopt;
}

// The marker is shared among names, each of which holds only its own lock.
std::unique_ptr<os::Lock> lock_markers(const fs::path& root) {
  fs::create_directories(root / ".store/.locks");
  return os::Lock::acquire(root / ".store/.locks/.default", nullptr);
}

// What follows the head of a marker that ompiup began.
std::string marker_body(const fs::path& file) {
  return os::try_read(file).value_or(std::string(k_marker_head)).substr(k_marker_head.size());
}

void write_marker_body(const fs::path& file, const std::string& body) {
  if (body.empty()) {
    fs::remove(file);
  } else {
    os::replace_file(file, std::string(k_marker_head) + body);
  }
}

// An empty `version` takes the line out.
void write_marker(const fs::path& file, const std::string& version) {
  auto others = marker_body(file);
  if (const auto line = default_line().search(others)) {
    others.erase(line->begin, line->end - line->begin);
  }
  write_marker_body(file, (version.empty() ? "" : fmt::format("set ModulesVersion \"{}\"\n", version)) + others);
}

// Each module system has its own word for it, and the oldest have none.
std::string hiding_line(const plan::Modules& modules) {
  return fmt::format("if {{[llength [info commands module-hide]]}} {{module-hide {0}}} "
                     "elseif {{[llength [info commands hide-version]]}} {{hide-version {0}}}\n",
                     modules.name);
}

bool is_marked_hidden(const plan::Modules& modules) {
  return has_text(os::try_read(marker_file(modules)).value_or(""), hiding_line(modules));
}

bool may_write_marker(const plan::Modules& modules) {
  const auto text = os::try_read(marker_file(modules));
  return can_be_default(modules) && (!text || text->starts_with(k_marker_head));
}

} // namespace

bool is_default(const plan::Modules& modules) {
  return can_be_default(modules) && marked_version(modules) == modules.path().filename();
}

bool deserves_default(const fs::path& root, const plan::Plan& plan) {
  const auto is_candidate = [](const plan::Plan& each) {
    return can_be_default(each.modules) && !each.development && !each.build.debug && !each.modules.hidden &&
           each.modules.deprecated.empty();
  };
  if (!is_candidate(plan) || !marked_version(plan.modules).empty() || foreign_marker(plan.modules)) {
    return false;
  }
  return std::ranges::none_of(installed_names(root), [&](const std::string& name) {
    try {
      const auto other = name == plan.name ? std::nullopt : Slot(root, name).live();
      return other && is_candidate(other->record.plan) &&
             marker_file(other->record.plan.modules) == marker_file(plan.modules);
    } catch (const Error&) {
      return true;
    }
  });
}

void make_default(const fs::path& root, const plan::Modules& modules) {
  if (!can_be_default(modules)) {
    throw Error(ExitCode::failure, "no-module", "that install has no module that could be the default",
                "install it with a `modules.format` other than none, and a `modules.path` with a directory");
  }
  const auto lock = lock_markers(root);
  if (const auto foreign = foreign_marker(modules)) {
    throw Error(ExitCode::failure, "foreign-default",
                fmt::format("`{}` sets the default, and ompiup did not write it", *foreign),
                "edit that file, or take its default out and run this again");
  }
  write_marker(marker_file(modules), modules.path().filename().string());
}

void make_default_if_none(const fs::path& root, const plan::Modules& modules) {
  const auto lock = lock_markers(root);
  if (can_be_default(modules) && !foreign_marker(modules) && marked_version(modules).empty()) {
    write_marker(marker_file(modules), modules.path().filename().string());
  }
}

void withdraw_default(const fs::path& root, const plan::Modules& modules) {
  if (!is_default(modules)) {
    return;
  }
  const auto lock = lock_markers(root);
  if (is_default(modules)) {
    write_marker(marker_file(modules), "");
  }
}

void mark_hidden(const fs::path& root, const plan::Modules& modules, bool hidden) {
  if (is_marked_hidden(modules) == hidden || !may_write_marker(modules)) {
    return;
  }
  const auto lock = lock_markers(root);
  const auto file = marker_file(modules);
  const auto line = hiding_line(modules);
  write_marker_body(file, replace_all(marker_body(file), line, "") + (hidden ? line : ""));
}

Findings still_listed(const plan::Modules& modules) {
  if (!modules.hidden || !modules.exist()) {
    return {};
  }
  auto obstacles = modulerc_files(modules);
  std::erase_if(obstacles, std::not_fn(os::is_present));
  if (obstacles.empty() && is_marked_hidden(modules)) {
    return {};
  }
  const auto file = obstacles.empty() ? modulerc_files(modules).back() : obstacles.front();
  if (has_text(os::try_read(file).value_or(""), modules.name)) {
    return {};
  }
  const auto line =
      file.extension() == ".lua" ? fmt::format(R"(hide_version("{}"))", modules.name) : trim(hiding_line(modules));
  return {{.id = "not-hidden",
           .cause = fmt::format("{} may still be listed: ompiup hides a module only in a `.version` file of its own, "
                                "and Lmod reads none beside a `.modulerc`",
                                modules.name),
           .fix = fmt::format("add this line to `{}`: {}", file, line)}};
}

Findings hidden_default(const plan::Modules& modules) {
  for (const auto& file : modulerc_files(modules)) {
    if (os::is_present(file)) {
      const auto line = file.extension() == ".lua" ? fmt::format(R"(module_version("{}", "default"))", modules.name)
                                                   : fmt::format("module-version {} default", modules.name);
      return {
          {.id = "default-hidden",
           .cause = fmt::format("Lmod reads `{}` and no `.version` beside it, so it will not see this default", file),
           .fix = fmt::format("add this line to that file: {}", line)}};
    }
  }
  return {};
}

} // namespace ompiup::store
