#include "profile/build_flags.hpp"

#include "base/error.hpp"
#include "profile/feature_request.hpp"
#include "profile/toolchain.hpp"
#include "yaml/typed_path.hpp"

#include <utility>

namespace ompiup::profile {
namespace {

using Mode = FeatureRequest::Mode;

std::pair<std::string, std::optional<std::string>> split_assignment(const std::string& text) {
  const auto equals = text.find('=');
  return {text.substr(0, equals), equals == std::string::npos ? std::nullopt : std::optional(text.substr(equals + 1))};
}

// Of a feature's value.
bool is_path(const std::string& value) {
  static const Pattern k_word("(?i)|auto|yes|no|internal|external|build(?:[:@=].+)?");
  return !k_word.matches(value);
}

fs::path path_in(const OptionRequest& given, const std::string& text) {
  return given.directory.empty() ? yaml::flag_path(text) : yaml::typed_path(text, given.directory);
}

FeatureRequest feature_request(const recipe::FeatureRecipe& feature, const std::string& word,
                               const OptionRequest& given, const recipe::Recipes& recipes) {
  const auto named = parse_feature_word(feature, word, recipes);
  auto request = named ? *named : FeatureRequest{.mode = Mode::on, .prefix = path_in(given, word)};
  request.origin = given.origin;
  return request;
}

bool absorb_variable(CompilerSettings& compiler, const std::string& argument) {
  const std::map<std::string, std::string*> settings{
      {"CC", &compiler.cc},          {"CXX", &compiler.cxx},           {"FC", &compiler.fc},
      {"CFLAGS", &compiler.cflags},  {"CXXFLAGS", &compiler.cxxflags}, {"FCFLAGS", &compiler.fcflags},
      {"LDFLAGS", &compiler.ldflags}};
  const auto [name, value] = split_assignment(argument);
  if (!value || !settings.contains(name)) {
    return false;
  }
  *settings.at(name) = *value;
  return true;
}

bool names_libdir(const recipe::ConfigureOption& option, const recipe::FeatureRecipe& feature) {
  return feature.find && option.value && !feature.options.empty() && option.name == feature.options.front() + "-libdir";
}

bool names_directory(const recipe::ConfigureOption& option, const recipe::Recipes& recipes) {
  return is_path(option.value.value_or("")) && std::ranges::any_of(recipes.features, [&](const auto& feature) {
           return names_libdir(option, feature) || (feature.find && contains(feature.options, option.name));
         });
}

bool absorb_option(Profile& profile, const OptionRequest& given, const recipe::Recipes& recipes) {
  const auto option = recipe::ConfigureOption::parse(given.argument);
  if (!option) {
    return absorb_variable(profile.compiler, given.argument);
  }
  const auto word = option->negated ? "no" : option->value.value_or("yes");
  if (option->name == "enable-debug") {
    profile.debug = word != "no";
    return true;
  }
  for (const auto& feature : recipes.features) {
    if (names_libdir(*option, feature)) {
      profile.features[feature.name].libdir = path_in(given, *option->value);
      return true;
    }
    // Other values, such as that of --enable-mpi-fortran=usempi, are configure's business.
    if (contains(feature.options, option->name) && (feature.find || word == "yes" || word == "no")) {
      auto request = feature_request(
          feature, word.empty() ? "yes" : word,
          {.origin = fmt::format("{} ({})", given.argument, given.origin), .directory = given.directory}, recipes);
      request.libdir = profile.request_for(feature.name).libdir;
      request.from_option = true;
      profile.features[feature.name] = request;
      return true;
    }
  }
  return false;
}

void absorb_options(Profile& profile, const recipe::Recipes& recipes) {
  for (const auto& given : std::exchange(profile.configure, {})) {
    if (!absorb_option(profile, given, recipes)) {
      profile.configure.push_back(given);
    }
  }
}

void apply_feature_flags(Profile& profile, const BuildFlags& flags, const recipe::Recipes& recipes) {
  for (const auto& text : flags.with) {
    const auto [name, value] = split_assignment(text);
    const auto& feature = recipes.feature(to_lower(name));
    auto request = feature_request(feature, value.value_or("yes"), {.origin = "--with " + text}, recipes);
    // The profile's libdir belongs to the profile's prefix, but one from the same command line holds.
    for (const auto& argument : flags.configure) {
      if (const auto option = recipe::ConfigureOption::parse(argument); option && names_libdir(*option, feature)) {
        request.libdir = profile.request_for(feature.name).libdir;
      }
    }
    profile.features[feature.name] = request;
    if (std::ranges::find(flags.without, feature.name, to_lower) != flags.without.end()) {
      throw Error(ExitCode::usage, "bad-flag", fmt::format("both --with and --without name `{}`", name),
                  "keep one of them");
    }
  }
  for (const auto& name : flags.without) {
    profile.features[recipes.feature(to_lower(name)).name] = {.mode = Mode::off, .origin = "--without " + name};
  }
}

} // namespace

void apply_flags(Profile& profile, const BuildFlags& flags, const recipe::Recipes& recipes) {
  for (const auto& argument : flags.configure) {
    profile.configure.push_back({.argument = argument, .origin = "the command line"});
  }
  absorb_options(profile, recipes);
  apply_feature_flags(profile, flags, recipes);
  for (const auto& text : flags.mca) {
    const auto [name, value] = split_assignment(text);
    validate_parameter(trim(name), value.value_or(""));
    // As a parameter file spells it, `NAME = VALUE`.
    const bool is_spaced = value && name.ends_with(' ');
    profile.mca[trim(name)] = {.value = is_spaced ? trim(*value) : value, .origin = "--mca", .from_flag = true};
  }
  std::ranges::for_each(flags.load_modules, validate_module_name);
  profile.load_modules = flags.load_modules.empty() ? profile.load_modules : flags.load_modules;
  profile.debug = profile.debug || flags.debug;
  profile.compiler.cc = flags.cc.empty() ? profile.compiler.cc : flags.cc;
  profile.compiler.cxx = flags.cxx.empty() ? profile.compiler.cxx : flags.cxx;
  profile.compiler.fc = flags.fc.empty() ? profile.compiler.fc : flags.fc;
  profile.build.jobs = flags.jobs == 0 ? profile.build.jobs : flags.jobs;
  profile.build.directory =
      flags.build_directory.empty() ? profile.build.directory : yaml::flag_path(flags.build_directory);
  std::ranges::transform(flags.patches, std::back_inserter(profile.patches), yaml::flag_path);
  append(profile.checks.skip, flags.skip_checks);
}

BuildFlags with_absolute_paths(BuildFlags flags, const recipe::Recipes& recipes) {
  for (auto* path : {&flags.prefix, &flags.like}) {
    *path = path->empty() ? "" : yaml::flag_path(*path).string();
  }
  for (auto* compiler : {&flags.cc, &flags.cxx, &flags.fc}) {
    const bool is_relative = !compiler->starts_with('/') && has_text(compiler->substr(0, compiler->find(' ')), "/");
    *compiler = is_relative ? yaml::flag_path(*compiler).string() : *compiler;
  }
  for (auto& patch : flags.patches) {
    patch = yaml::flag_path(patch).string();
  }
  for (auto& text : flags.with) {
    const auto [name, value] = split_assignment(text);
    if (value && value->empty()) {
      throw Error(ExitCode::usage, "bad-flag", fmt::format("`--with {}` has no value", text),
                  fmt::format("give a prefix, or write `--with {}` to have it found", name));
    }
    if (value && is_path(*value)) {
      text = fmt::format("{}={}", name, yaml::flag_path(*value));
    }
  }
  for (auto& argument : flags.configure) {
    if (auto option = recipe::ConfigureOption::parse(argument); option && names_directory(*option, recipes)) {
      option->value = yaml::flag_path(option->value.value()).string();
      argument = option->text();
    }
  }
  return flags;
}

void validate_name(const std::string& name) {
  // A name is also a directory, a module's version and part of the prefix that libtool's scripts handle unquoted.
  static const Pattern k_name(R"(\w[\w.+-]{0,127})");
  if (!k_name.matches(name) || name == "modulefiles" || name == "default" || name.ends_with(".lua")) {
    throw Error(ExitCode::usage, "bad-name", fmt::format("`{}` cannot be the name of an install", name),
                "start with a letter or digit, go on with those or `.`, `_`, `+` and `-`, and avoid `modulefiles` and "
                "`default`");
  }
}

} // namespace ompiup::profile
