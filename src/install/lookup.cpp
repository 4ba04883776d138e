#include "install/lookup.hpp"

#include "build/environment.hpp"
#include "install/foreign_tree.hpp"
#include "install/selection.hpp"
#include "os/files.hpp"
#include "site/module_system.hpp"
#include "store/writer.hpp"

namespace ompiup::install {

Diagnostic out_of_sight(const store::Slot& slot) {
  return {.id = "not-installed",
          .message = fmt::format("`{}` was installed in `{}`, which cannot be seen", slot.name(), slot.prefix()),
          .hint = fmt::format("mount its file system; if it is gone for good, delete `{}`", slot.home())};
}

os::Environment with_modules_of(const Context& context, const plan::Plan& plan, const os::Environment& environment) {
  try {
    return site::ModuleSystem(context.assets).load(environment, plan.modules.load);
  } catch (const Error& error) {
    context.progress.finding(store::as_warning(error));
    return environment;
  }
}

os::Environment compiling_environment(const Context& context, const plan::Plan& plan, const profile::Profile& profile) {
  const auto loaded = with_modules_of(context, plan, context.environment);
  auto environment = build::clean_environment(loaded, plan.build, context.recipes).environment;
  environment.set(profile.build.environment);
  return environment;
}

Reference Reference::parse(const std::string& text) {
  const auto at = text.find('@');
  Reference reference{.name = text.substr(0, at)};
  if (reference.name.starts_with("openmpi/")) { // as the module is called
    reference.name.erase(0, reference.name.find('/') + 1);
  }
  profile::validate_name(reference.name);
  if (at != std::string::npos) {
    const auto number = parse_integer(text.substr(at + 1));
    if (!number || *number < 1 || *number > INT_MAX) {
      throw Error(ExitCode::usage, "bad-name", fmt::format("`{}` does not name a generation", text),
                  "write NAME@N, with a number from `ompiup show NAME`");
    }
    reference.generation = static_cast<int>(*number);
  }
  return reference;
}

std::string Reference::whole_name(const std::string& text) {
  const auto reference = parse(text);
  if (reference.generation) {
    throw Error(ExitCode::usage, "bad-name",
                fmt::format("this command takes a whole install, not the one generation `{}`", text),
                fmt::format("write `{}`; `publish` makes a generation live, and `gc` drops old ones", reference.name));
  }
  return reference.name;
}

store::Slot find_slot(const Context& context, const std::string& name) {
  store::settled_slot(context.profile.root, name, context.progress);
  return peek_at_slot(context, name);
}

store::Slot peek_at_slot(const Context& context, const std::string& name) {
  const auto& root = context.profile.root;
  store::Slot slot(root, name);
  if (slot.is_out_of_sight()) {
    throw Error(out_of_sight(slot));
  }
  if (store::is_copied_tree(root, name)) {
    throw Error(ExitCode::failure, "not-installed",
                fmt::format("`{}` is a copy of another install, and not one itself", root / name),
                "ompiup did not make it, so it is yours to move or delete");
  }
  if (!store::has_metadata(slot.prefix()) && slot.shelved_numbers().empty()) {
    auto names = store::installed_names(root);
    std::erase(names, name);
    Strings variants;
    std::ranges::copy_if(names, std::back_inserter(variants), [&](const auto& each) {
      return each.starts_with(name + "-") || each.starts_with(name + ".");
    });
    const auto* otherwise = names.empty() ? "`ompiup install SPEC` installs one; --root names another root"
                                          : "`ompiup list` shows the installs";
    throw Error(ExitCode::failure, "not-installed", fmt::format("`{}` is not installed in `{}`", name, root),
                variants.size() > 1 ? "did you mean one of " + join(variants, ", ") + "?"
                                    : suggest(name, names, otherwise));
  }
  return slot;
}

store::Generation find_generation(const Context& context, const Reference& reference) {
  const auto slot = find_slot(context, reference.name);
  if (reference.generation) {
    return slot.generation(*reference.generation);
  }
  if (auto live = slot.live()) {
    return *live;
  }
  const auto numbers = slot.shelved_numbers();
  throw Error(ExitCode::failure, "not-published", fmt::format("`{}` has no live generation", reference.name),
              slot.has_unfinished_change()
                  ? "a change to it was cut short; any ompiup command by a user who can write the root finishes it"
                  : fmt::format("`ompiup publish {0}@{1}` makes one live, and `run` can try `{0}@{1}` first",
                                reference.name, numbers.empty() ? 1 : numbers.front()));
}

std::vector<store::Slot> all_slots(const Context& context) {
  std::vector<store::Slot> slots;
  for (const auto& name : store::installed_names(context.profile.root)) {
    try {
      slots.push_back(store::settled_slot(context.profile.root, name, context.progress));
    } catch (const Error& error) {
      context.progress.finding(store::as_warning(error));
    }
  }
  return slots;
}

Strings published_names(const Context& context) {
  Strings names;
  for (const auto& name : store::installed_names(context.profile.root)) {
    try {
      const store::Slot slot(context.profile.root, name);
      if (slot.is_out_of_sight()) {
        context.progress.finding(as_finding(out_of_sight(slot), Severity::warning));
      } else if (os::is_present(slot.journal_file()) ||
                 (store::has_metadata(slot.prefix()) && !slot.has_unfinished_change())) {
        names.push_back(name);
      }
    } catch (const Error& error) {
      context.progress.finding(store::as_warning(error));
    }
  }
  if (names.empty()) {
    context.progress.finding({.id = "not-installed",
                              .cause = fmt::format("nothing is installed in `{}`", context.profile.root),
                              .fix = "--root or --profile names another root"});
  }
  return names;
}

Subject find_subject(const Context& context, const std::string& target) {
  const bool is_name = !has_text(target, "/") || (target.starts_with("openmpi/") && !os::is_dir(target));
  if (is_name && (!os::is_program(fs::path(target) / "bin/ompi_info") ||
                  contains(store::installed_names(context.profile.root), target))) {
    const auto generation = find_generation(context, Reference::parse(name_for(context, target)));
    return {generation.tree(), generation.record};
  }
  const auto path = normal_path(target);
  if (!store::has_metadata(path)) {
    return {foreign_tree(context, path)};
  }
  const store::Generation generation{.path = path, .record = store::Record::read(path), .live = true};
  return {generation.tree(), generation.record};
}

} // namespace ompiup::install
