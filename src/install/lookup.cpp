#include "install/lookup.hpp"

#include "install/foreign_tree.hpp"
#include "os/files.hpp"
#include "site/module_system.hpp"
#include "store/writer.hpp"

namespace ompiup::install {

os::Environment with_modules_of(const Context& context, const plan::Plan& plan) {
  try {
    return site::ModuleSystem(context.assets).load(context.environment, plan.modules.load);
  } catch (const Error& error) {
    context.progress.finding(store::as_warning(error));
    return context.environment;
  }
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
  const auto& root = context.profile.root;
  auto slot = store::settled_slot(root, name, context.progress);
  if (!store::has_metadata(slot.prefix()) && slot.shelved_numbers().empty()) {
    auto names = store::installed_names(root);
    std::erase(names, name);
    Strings variants;
    std::ranges::copy_if(names, std::back_inserter(variants),
                         [&](const auto& each) { return each.starts_with(name + "-"); });
    throw Error(ExitCode::failure, "not-installed", fmt::format("`{}` is not installed in `{}`", name, root),
                variants.size() > 1
                    ? "did you mean one of " + join(variants, ", ") + "?"
                    : suggest(name, names,
                              names.empty() ? "`ompiup install SPEC` installs one; --root names another root"
                                            : "`ompiup list` shows what is"));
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
                  : fmt::format("name one, such as `{}@{}`", reference.name, numbers.empty() ? 1 : numbers.front()));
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
  for (const auto& slot : all_slots(context)) {
    append(names, store::has_metadata(slot.prefix()) ? Strings{slot.name()} : Strings{});
  }
  if (names.empty()) {
    context.progress.finding({.id = "not-installed",
                              .cause = fmt::format("nothing is installed in `{}`", context.profile.root),
                              .fix = "--root or --profile names another root"});
  }
  return names;
}

modules::Usage usage_of(const Context& context, const store::Generation& generation) {
  const auto& plan = generation.record.plan;
  auto usage = modules::Usage::of(generation.tree(), generation.path, plan, context.recipes.environment);
  usage.start_with(context.environment, with_modules_of(context, plan));
  return usage;
}

Subject find_subject(const Context& context, const std::string& target) {
  const bool is_name = !has_text(target, "/") || (target.starts_with("openmpi/") && !os::is_dir(target));
  if (is_name && (!os::is_program(fs::path(target) / "bin/ompi_info") ||
                  contains(store::installed_names(context.profile.root), target))) {
    const auto generation = find_generation(context, Reference::parse(target));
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
