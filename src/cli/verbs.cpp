#include "cli/verbs.hpp"

#include "store/default_module.hpp"

namespace ompiup::cli {

CLI::Option* add_repeatable(CLI::App& verb, const std::string& name, Strings& values, const std::string& value_name,
                            const std::string& help) {
  return verb.add_option(name, values, help)->allow_extra_args(false)->type_name(value_name);
}

CLI::Option* restrict_to(CLI::Option* option, const Strings& choices) {
  return option->type_name(join(choices, "|"))->each([choices, name = option->get_name()](const std::string& word) {
    if (!contains(choices, word)) {
      throw Error(ExitCode::usage, "usage", fmt::format("{} cannot be `{}`", name, word),
                  suggest(word, choices, "write one of " + join(choices, ", ")));
    }
  });
}

Strings value_kinds(const CLI::Option& option) {
  const auto type = option.get_type_name();
  return split(type.empty() && option.get_positional() ? option.get_name() : type, "|");
}

std::vector<const CLI::App*> public_verbs(const CLI::App& program) {
  return program.get_subcommands([](const CLI::App* verb) { return !verb->get_group().empty(); });
}

const CLI::App* find_verb(const CLI::App& program, const std::string& name) {
  const auto verbs = public_verbs(program);
  const auto found = std::ranges::find(verbs, name, &CLI::App::get_name);
  return found == verbs.end() ? nullptr : *found;
}

void reject_verb(const CLI::App& program, const std::string& word) {
  static const std::map<std::string, std::string> k_other_tools_words{
      {"build", "install"}, {"check", "verify"}, {"clean", "gc"},         {"delete", "remove"},
      {"exec", "run"},      {"find", "list"},    {"info", "show"},        {"load", "env"},
      {"ls", "list"},       {"rm", "remove"},    {"search", "available"}, {"uninstall", "remove"},
      {"update", "sync"},   {"upgrade", "sync"}, {"pin", "use"},          {"version", "--version"}};
  Strings verbs;
  std::ranges::transform(public_verbs(program), std::back_inserter(verbs), &CLI::App::get_name);
  const auto known = k_other_tools_words.find(word);
  throw Error(ExitCode::usage, "usage", fmt::format("unknown command `{}`", word),
              known != k_other_tools_words.end() ? fmt::format("did you mean `{}`?", known->second)
                                                 : suggest(word, verbs, "`ompiup --help` lists the commands"));
}

void add_build_flags(CLI::App& verb, profile::BuildFlags& flags) {
  verb.add_flag("--debug", flags.debug, "a debug build, with -O0 -g");
  verb.add_option("--name", flags.name, "the install's name; by default its version")->type_name("NAME");
  verb.add_option("--prefix", flags.prefix, "install here instead of in the root")->type_name("DIR");
  add_repeatable(verb, "--with", flags.with, "FEATURE[=DIR]",
                 "require a feature, such as ucx; `ucx=build` builds its library too");
  add_repeatable(verb, "--without", flags.without, "FEATURE", "leave a feature out");
  add_repeatable(verb, "--mca", flags.mca, "K=V", "a default for every job")->each([](const std::string& setting) {
    // At once, or the value of mpirun's `--mca NAME VALUE` would be taken for a spec.
    if (!has_text(setting, "=")) {
      throw Error(ExitCode::usage, "bad-flag", fmt::format("`--mca {}` has no value", setting),
                  "write `--mca NAME=VALUE`");
    }
  });
  verb.add_option("--cc", flags.cc, "the C compiler")->type_name("PROGRAM");
  verb.add_option("--cxx", flags.cxx, "the C++ compiler")->type_name("PROGRAM");
  verb.add_option("--fc", flags.fc, "the Fortran compiler, or `none`")->type_name("PROGRAM");
  verb.add_option("--toolchain", flags.toolchain, "one of the profile's `toolchains`")->type_name("TOOLCHAIN");
  add_repeatable(verb, "--load-module", flags.load_modules, "MODULE",
                 "load this for the build, and wherever it is used");
  add_repeatable(verb, "--patch", flags.patches, "FILE", "apply a patch, with -p1");
  verb.add_option("--like", flags.like, "take the options of an existing build")->type_name("PREFIX");
  verb.add_option("--sha256", flags.sha256, "the archive's checksum")->type_name("HEX");
  verb.add_option("-j,--jobs", flags.jobs, "parallel jobs; by default what the host allows")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  verb.add_option("--build-dir", flags.build_directory, "build below this directory")->type_name("DIR");
  verb.add_flag("--no-cache", flags.no_cache, "neither take nor leave binaries in a cache");
  verb.add_flag("--plain", flags.plain, "stock configure and make: no speed-up and no cache");
  add_repeatable(verb, "--skip-check", flags.skip_checks, "CHECK|all", "overrule a check")->delimiter(',');
}

std::shared_ptr<std::string> add_name(CLI::App& verb, const std::string& label, const std::string& help) {
  auto name = std::make_shared<std::string>();
  verb.add_option(label, *name, help)->required()->type_name("");
  return name;
}

std::shared_ptr<std::string> add_optional_name(CLI::App& verb) {
  auto name = std::make_shared<std::string>();
  verb.add_option("NAME", *name, "an install, NAME@N or a series; by default the nearest .ompi-version, or the default")
      ->type_name("")
      ->each([](const std::string& given) {
        // As from a script's unset variable, which must not pick some other install.
        if (given.empty()) {
          throw Error(ExitCode::usage, "bad-name", "the name is empty", "name an install, or leave the argument out");
        }
      });
  return name;
}

profile::BuildFlags completed_flags(const Invocation& call, profile::BuildFlags flags) {
  flags.configure = call.trailing;
  return profile::with_absolute_paths(std::move(flags), call.context.recipes);
}

std::string release_spec(const Version& version) {
  return version.text() + (version.numbers_given() == 2 && !version.is_prerelease() ? ".0" : "");
}

Json generation_json(const store::Generation& generation) {
  const auto& plan = generation.record.plan;
  return {{"name", plan.name},
          {"version", plan.version},
          {"prefix", plan.prefix},
          {"generation", generation.number()},
          {"default", generation.live && store::is_default(plan.modules)},
          {"hidden", plan.modules.hidden},
          {"deprecated", plan.modules.deprecated.empty() ? Json() : Json(plan.modules.deprecated)}};
}

void report_live(Console& console, const store::Generation& live, const std::string& text) {
  console.print_json({{"installs", Json::array({generation_json(live)})}});
  console.say(text);
}

} // namespace ompiup::cli
