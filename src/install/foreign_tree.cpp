#include "install/foreign_tree.hpp"

#include "build/environment.hpp"
#include "install/assemble.hpp"
#include "os/files.hpp"
#include "tree/manifest.hpp"
#include "tree/parameter_file.hpp"
#include "tree/proof.hpp"

namespace ompiup::install {
namespace {

os::Environment environment_for(const Context& context, const fs::path& prefix) {
  auto environment = build::clean_environment(context.environment, {}, context.recipes).environment;
  environment.prepend_path("LD_LIBRARY_PATH", prefix / tree::library_directory(prefix));
  return environment;
}

tree::TreeInfo ask_foreign_tree(const Context& context, const fs::path& prefix) {
  return tree::query_tree(prefix, environment_for(context, prefix),
                          std::chrono::seconds(context.profile.checks.timeout_seconds));
}

// Whether a bundled library is external is no feature that users could miss, so those are left out.
std::vector<plan::Feature> features_in(const Context& context, const tree::Tree& tree, const tree::TreeInfo& info) {
  std::vector<plan::Feature> features;
  for (const auto& recipe : context.recipes.features) {
    if (!recipe.bundled && recipe.releases.contains(tree.version) &&
        tree::unmet_proof(recipe.proof_for(tree.version), tree.path, info).empty()) {
      features.push_back({.name = recipe.name, .title = recipe.title, .on = true, .why = "the tree has it"});
    }
  }
  return features;
}

Strings original_arguments(const Context& context, const tree::Tree& tree, const tree::TreeInfo& info) {
  auto arguments = info.configure_arguments();
  // These name the old tree's place, or the machine that built it.
  for (auto at = arguments.begin(); at != arguments.end();) {
    const auto option = recipe::ConfigureOption::parse(*at);
    const bool is_place = option && (contains(context.recipes.options.reserved, option->name) ||
                                     contains(Strings{"build", "host"}, option->name));
    const bool takes_next = is_place && !option->value && std::next(at) != arguments.end();
    const bool dropped = is_place || at->starts_with("build_alias=") || at->starts_with("host_alias=") ||
                         (at->starts_with("LDFLAGS=") && store::has_metadata(tree.path));
    at = dropped ? arguments.erase(at, std::next(at, takes_next ? 2 : 1)) : std::next(at);
  }
  if (info.property("option:debug") == "yes") {
    arguments.emplace_back("--enable-debug");
  }
  return arguments;
}

// The compiler that the tree's wrapper runs; `next` if that is the same program.
plan::Tool compiler_of(const Context& context, const fs::path& wrapper, const plan::Tool& next) {
  const auto answer = os::capture({.arguments = {wrapper.string(), "--showme:command"},
                                   .environment = environment_for(context, wrapper.parent_path().parent_path()),
                                   .timeout = std::chrono::seconds(30)});
  const auto command = answer.ok() ? words(answer.out) : Strings{};
  if (command.empty() || next.command.empty()) {
    return {};
  }
  const auto program = context.environment.find_program(command.front());
  return program && os::real_path(*program) == os::real_path(words(next.command).front())
             ? next
             : plan::Tool{.command = command.front()};
}

// Those that stand for no feature or compiler, which are compared as such.
std::vector<plan::Argument> other_options(const Context& context, const tree::Tree& tree, const tree::TreeInfo& info) {
  profile::Profile profile;
  profile::apply_flags(profile, {.configure = original_arguments(context, tree, info)}, context.recipes);
  std::vector<plan::Argument> options;
  options.reserve(profile.configure.size());
  for (const auto& request : profile.configure) {
    options.push_back({.arg = request.argument, .why = "the tree was configured with it", .from_user = true});
  }
  return options;
}

} // namespace

tree::Tree foreign_tree(const Context& context, const fs::path& prefix) {
  if (!os::is_program(prefix / "bin/ompi_info")) {
    throw Error(ExitCode::usage, "not-open-mpi",
                fmt::format("`{}` is not the prefix of an Open MPI: it has no bin/ompi_info", prefix),
                "name the directory that holds its `bin` and `lib`");
  }
  auto version = tree::header_version(prefix);
  version = version ? version : ask_foreign_tree(context, prefix).version();
  return {.path = prefix, .prefix = prefix, .version = version.value_or(Version())};
}

profile::BuildFlags with_imitation(const Context& context, profile::BuildFlags flags) {
  if (flags.like.empty() || !flags.imitation.release.empty()) {
    return flags;
  }
  const auto tree = foreign_tree(context, normal_path(flags.like));
  const auto info = ask_foreign_tree(context, tree.path);
  if (!info.properties.contains("config:cli")) {
    context.progress.finding(
        {.id = "like-partial",
         .cause = fmt::format("Open MPI {} does not record its configure line, so only its features are taken",
                              tree.version.text()),
         .fix = "add any other options after `--`"});
  }
  flags.imitation = {.release = tree.version.text(),
                     .features = names_of(features_in(context, tree, info)),
                     .arguments = original_arguments(context, tree, info)};
  for (const auto& file : context.recipes.parameters.files_of(tree.version)) {
    flags.imitation.parameters.merge(tree::parse_parameter_file(os::try_read(tree.path / "etc" / file).value_or("")));
  }
  return flags;
}

void imitate(profile::Profile& profile, const profile::BuildFlags& flags, const recipe::Recipes& recipes) {
  const auto origin = "--like " + flags.like;
  // configure builds whatever it finds, so the tree has features that its options never named.
  std::vector<profile::OptionRequest> options;
  for (const auto& name : flags.imitation.features) {
    const auto& spellings = recipes.feature(name).options;
    if (profile.request_for(name).mode == profile::FeatureRequest::Mode::automatic && !spellings.empty()) {
      options.push_back({.argument = "--" + spellings.front(), .origin = origin});
    }
  }
  for (const auto& argument : flags.imitation.arguments) {
    options.push_back({.argument = argument, .origin = origin});
  }
  profile.configure.insert(profile.configure.begin(), options.begin(), options.end());
  for (const auto& [name, value] : flags.imitation.parameters) {
    profile.mca.emplace(name, profile::ParameterRequest{.value = value, .origin = origin, .from_flag = true});
  }
}

plan::Plan plan_of_foreign_tree(const Context& context, const plan::Plan& next) {
  plan::Plan plan{.name = next.name,
                  .version = tree::header_version(next.prefix).value_or(Version()),
                  .resolved_spec = "built by hand",
                  .prefix = next.prefix,
                  .build = {.debug = next.build.debug},
                  .modules = next.modules};
  plan.modules.variables.clear();
  try {
    const auto info = ask_foreign_tree(context, next.prefix);
    plan.version = info.version().value_or(plan.version);
    plan.build.debug = info.property("option:debug") == "yes";
    const tree::Tree tree{.path = next.prefix, .prefix = next.prefix, .version = plan.version};
    plan.build.features = features_in(context, tree, info);
    plan.build.cc = compiler_of(context, tree.program("mpicc"), next.build.cc);
    plan.build.fc = compiler_of(context, tree.program(tree::fortran_wrapper(tree.path)), next.build.fc);
    plan.build.configure = other_options(context, tree, info);
  } catch (const Error& error) {
    context.progress.finding(
        {.id = "stale-component",
         .cause = fmt::format("the old tree does not work, so its features were not compared: {}", error.what()),
         .fix = "none is needed: the new tree inherits none of its files"});
  }
  return plan;
}

void adopt(const Context& context, store::Writer& writer, const plan::Plan& plan, const fs::path& successor) {
  Strings stale;
  for (const auto& plugin : tree::plugin_files(plan.prefix, context.recipes.tree)) {
    if (!os::is_present(successor / plugin)) {
      stale.push_back(plugin.stem().string());
    }
  }
  const auto draft = writer.make_stage();
  store::Record record{.status = store::Record::Status::adopted, .spec = plan.resolved_spec, .plan = plan};
  write_module_files(context, record, draft->path(), plan.prefix);
  writer.adopt(draft->path(), record);
  context.progress.note("adopt", fmt::format("the tree that was built by hand stays as {}@{}, for `ompiup rollback`",
                                             plan.name, writer.slot().state().last_generation));
  if (!stale.empty()) {
    context.progress.finding({.id = "stale-component",
                              .severity = Severity::notice,
                              .cause = fmt::format("the old tree takes with it {} that `make install` would have left",
                                                   counted(stale.size(), "plug-in")),
                              .evidence = {join(stale, " ")}});
  }
}

Findings other_files_left_behind(const fs::path& prefix, const fs::path& successor, const recipe::TreeRecipe& recipe) {
  constexpr std::size_t k_shown = 20;
  auto of_open_mpi = recipe.programs;
  for (const auto* globs : {&recipe.libraries, &recipe.library_extras, &recipe.plugin_names, &recipe.other_files}) {
    append(of_open_mpi, *globs);
  }
  // A directory that the new tree lacks stands for all that is in it.
  std::map<fs::path, Strings> by_directory;
  os::walk(prefix, [&](const fs::path& relative, const struct stat&) {
    const auto directory = relative.parent_path();
    const auto name = relative.filename().string();
    const bool is_carried =
        is_within(relative, tree::k_settings) || relative.string().starts_with(tree::k_metadata.string());
    const bool is_inside_own =
        directory.has_parent_path() && matches_any_glob(directory.filename().string(), recipe.programs);
    if (!is_carried && !is_inside_own && os::is_dir(successor / directory) && !os::is_present(successor / relative) &&
        !matches_any_glob(name, of_open_mpi) && !matches_any_glob(relative.string(), recipe.other_files)) {
      by_directory[directory].push_back(relative.string());
    }
  });
  if (by_directory.empty()) {
    return {};
  }
  Finding finding{.id = "not-inherited",
                  .cause = fmt::format(
                      "`{}` holds files that do not look like Open MPI's, and they leave with the old tree", prefix),
                  .fix = "`ompiup rollback` brings them back; give other software a prefix of its own"};
  for (const auto& [directory, names] : by_directory) {
    finding.evidence.push_back(join(first_few(names, k_shown), " "));
  }
  return {finding};
}

} // namespace ompiup::install
