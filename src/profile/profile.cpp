#include "profile/profile.hpp"

#include "base/error.hpp"
#include "base/quote.hpp"
#include "profile/feature_request.hpp"
#include "profile/profile_sections.hpp"
#include "profile/toolchain.hpp"
#include "yaml/typed_path.hpp"

namespace ompiup::profile {
namespace {

constexpr int k_profile_format = 1;
constexpr std::size_t k_max_configure_arguments = 1000;

void read_format(const yaml::Node& node) {
  if (const int format = node.integer(1, 1'000'000); format > k_profile_format) {
    node.fail(fmt::format("this profile has format {}, and this ompiup reads {}", format, k_profile_format),
              "upgrade ompiup");
  }
}

void read_fabrics(const yaml::Node& node, Profile& profile, const recipe::Recipes& recipes) {
  auto known = names_of(recipes.fabrics);
  known.emplace_back("auto");
  profile.fabrics.clear();
  for (const auto& item : node.items()) {
    const auto name = replace_all(to_lower(item.text()), "-", "");
    if (!contains(known, name)) {
      item.fail(fmt::format("unknown fabric `{}`", item.text()),
                suggest(name, known, "the fabrics are " + join(known, ", ")));
    }
    if (name != "auto") {
      profile.fabrics.push_back(name);
    }
  }
}

void read_configure(const yaml::Node& node, Profile& profile) {
  for (const auto& item : node.items()) {
    // `--a --b` is two arguments, but `CFLAGS=-O2 -g` and `--with-wrapper-cflags=-O2 -g` are one each.
    static const Pattern k_several(R"(\s(--(with|without|enable|disable)-|[A-Z]+=)|=["'])");
    const auto text = trim(item.text());
    const auto arguments = k_several.found_in(text) ? split_shell_words(text) : Strings{text};
    if (!arguments) {
      item.fail("a quote in `configure` is not closed", "close it");
    }
    if (profile.configure.size() + arguments->size() > k_max_configure_arguments) {
      item.fail(fmt::format("`configure` has more than {} arguments", k_max_configure_arguments), "drop some");
    }
    for (const auto& argument : *arguments) {
      profile.configure.push_back(
          {.argument = yaml::with_home_expanded(argument), .origin = item.origin(), .directory = item.directory()});
    }
  }
}

// Open MPI knows these only in lower case, and `on` and `off` not at all.
std::string parameter_value(const yaml::Node& node) {
  static const std::map<std::string, std::string> k_words{{"true", "true"}, {"false", "false"}, {"yes", "yes"},
                                                          {"no", "no"},     {"on", "true"},     {"off", "false"}};
  const auto text = node.joined(",");
  const auto word = k_words.find(to_lower(text));
  return word == k_words.end() || node.is_quoted() ? text : word->second;
}

void read_parameters(const yaml::Node& node, Profile& profile) {
  for (const auto& entry : node.entries()) {
    const auto value = entry.value.is_null() ? std::nullopt : std::optional(parameter_value(entry.value));
    yaml::located(entry.value, [&] { validate_parameter(entry.name, value.value_or("")); });
    profile.mca[entry.name] = {.value = value, .origin = entry.value.origin()};
  }
}

void read_default(const yaml::Node& node, Profile& profile) {
  profile.default_install = Pattern("^openmpi/").replace(trim(node.text()), ""); // as the module is called
  profile.default_origin = node.origin();
}

// A folded block of YAML ends in a line break, and a module system shows one line.
std::string read_deprecation(const yaml::Node& node) {
  if (const auto is_deprecated = node.as_boolean()) {
    return *is_deprecated ? "it will be removed" : "";
  }
  auto text = join(words(node.text()), " ");
  if (has_control_character(text)) {
    node.fail("`deprecated` holds a control character", "write plain text");
  }
  return text;
}

// The keys that may differ from release to release.
std::vector<yaml::Field> build_fields(Profile& profile, const recipe::Recipes& recipes) {
  const auto read_build = [&](const yaml::Node& node) {
    node.read({{"dir", profile.build.directory},
               {"jobs",
                [&](const yaml::Node& value) {
                  profile.build.jobs = to_lower(value.text()) == "auto" ? 0 : value.integer(1, 4096);
                }},
               {"env", [&](const yaml::Node& value) { read_variables(value, profile.build.environment); }}});
  };
  const auto read_checks = [&](const yaml::Node& node) {
    node.read({{"timeout", [&](const yaml::Node& value) { profile.checks.timeout_seconds = value.integer(1, 86400); }},
               {"nodes", [&](const yaml::Node& value) { profile.checks.nodes = value.integer(1, 4096); }},
               {"skip", profile.checks.skip},
               {"commands", profile.checks.commands}});
  };
  const auto read_patches = [&](const yaml::Node& node) {
    std::ranges::transform(node.items(), std::back_inserter(profile.patches), &yaml::Node::path);
  };
  std::vector<yaml::Field> fields{
      {"keep", [&](const yaml::Node& node) { profile.keep = node.integer(0, 1000); }},
      {"fabric", [&](const yaml::Node& node) { read_fabrics(node, profile, recipes); }},
      {"features", [&](const yaml::Node& node) { read_features(node, profile, recipes); }},
      {"debug", profile.debug},
      {"configure", [&](const yaml::Node& node) { read_configure(node, profile); }},
      {"patches", read_patches},
      {"fixes", [&](const yaml::Node& node) { read_fixes(node, profile.fixes, recipes); }},
      {"build", read_build},
      {"mca", [&](const yaml::Node& node) { read_parameters(node, profile); }},
      {"modules", [&](const yaml::Node& node) { read_modules(node, profile.modules); }},
      {"hidden", profile.modules.hidden},
      {"deprecated", [&](const yaml::Node& node) { profile.modules.deprecated = read_deprecation(node); }},
      {"slurm", [&](const yaml::Node& node) { read_slurm(node, profile.slurm); }},
      {"checks", read_checks}};
  append(fields, toolchain_fields(profile));
  return fields;
}

void apply_override(Profile& profile, const yaml::Node& node, const recipe::Recipes& recipes,
                    const std::optional<Version>& release) {
  std::optional<VersionRange> when;
  const auto read_into = [&](Profile& target) {
    auto fields = build_fields(target, recipes);
    fields.emplace_back("when", when);
    node.read(fields);
  };
  // Read even when it does not match, so that a mistake in it shows at once.
  Profile trial;
  read_into(trial);
  if (!when) {
    node.fail("this override has no `when`", R"(say which releases it is for, such as `when: "<5"`)");
  }
  if (release && when->contains(*release)) {
    read_into(profile);
  }
}

} // namespace

FeatureRequest Profile::request_for(const std::string& feature) const {
  const auto found = features.find(feature);
  return found == features.end() ? FeatureRequest{} : found->second;
}

void apply_settings(Profile& profile, const yaml::Node& settings, const recipe::Recipes& recipes,
                    const std::optional<Version>& release, std::vector<yaml::Field> others) {
  std::vector<yaml::Node> overrides;
  auto fields = build_fields(profile, recipes);
  std::erase_if(fields, [&](const yaml::Field& field) { return find_named(others, field.name) != nullptr; });
  append(fields, others);
  fields.emplace_back("cache", [&](const yaml::Node& node) { read_cache(node, profile); });
  fields.emplace_back("sources", [&](const yaml::Node& node) { read_sources(node, profile.sources); });
  fields.emplace_back("overrides", [&](const yaml::Node& node) { overrides = node.items(); });
  settings.read(fields);
  for (const auto& node : overrides) {
    apply_override(profile, node, recipes, release);
  }
}

void apply_layer(Profile& profile, const yaml::Node& layer, const recipe::Recipes& recipes,
                 const std::optional<Version>& release) {
  apply_settings(profile, layer, recipes, release,
                 {{"format", read_format},
                  {"extends", [](const yaml::Node&) {}}, // the loader follows it
                  {"root", profile.root},
                  {"toolchains", [&](const yaml::Node& node) { read_toolchains(node, profile); }},
                  {"toolchain", profile.toolchain},
                  {"default", [&](const yaml::Node& node) { read_default(node, profile); }},
                  {"installs", [&](const yaml::Node& node) { profile.installs = node; }}});
  profile.files.push_back(layer.file());
}

void validate_parameter(const std::string& name, const std::string& value) {
  static const Pattern k_name(R"([\w.-]+)");
  if (!k_name.matches(name)) {
    throw Error(ExitCode::usage, "bad-parameter", fmt::format("`{}` cannot be the name of an MCA parameter", name),
                "use letters, digits and `_`");
  }
  if (!is_utf8(value)) {
    throw Error(ExitCode::usage, "bad-parameter", fmt::format("the value of `{}` is not UTF-8", name), "retype it");
  }
  if (has_control_character(value)) {
    throw Error(ExitCode::usage, "bad-parameter",
                fmt::format("the value of `{}` holds a line break or control character", name),
                "a parameter file takes one line for each value");
  }
}

} // namespace ompiup::profile
