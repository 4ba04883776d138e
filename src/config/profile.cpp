#include "config/profile.hpp"

#include "base/error.hpp"
#include "base/quote.hpp"
#include "os/http.hpp"

namespace ompiup::config {
namespace {

using Mode = FeatureRequest::Mode;

constexpr int k_profile_format = 1;

std::string joined(const Node& node, std::string_view separator) {
  Strings parts;
  from_node(node, parts);
  return join(parts, separator);
}

void read_format(const Node& node) {
  if (const int format = node.integer(1, 1'000'000); format > k_profile_format) {
    node.fail(fmt::format("this profile has format {}, and this ompiup reads {}", format, k_profile_format),
              "upgrade ompiup");
  }
}

void read_fabrics(const Node& node, Profile& profile, const Recipes& recipes) {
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

void read_compiler(const Node& node, CompilerSettings& compiler) {
  const auto program = [](std::string& target) {
    return [&target](const Node& value) {
      const auto text = value.text();
      const bool is_path = !text.starts_with('/') && has_text(text.substr(0, text.find(' ')), "/");
      target = is_path ? value.path().string() : (value.as_boolean() == false ? "none" : text);
    };
  };
  const auto flags = [](std::string& target) { return [&target](const Node& value) { target = joined(value, " "); }; };
  node.read({{"cc", program(compiler.cc)},
             {"cxx", program(compiler.cxx)},
             {"fc", program(compiler.fc)},
             {"cflags", flags(compiler.cflags)},
             {"cxxflags", flags(compiler.cxxflags)},
             {"fcflags", flags(compiler.fcflags)},
             {"ldflags", flags(compiler.ldflags)}});
}

std::vector<Field> toolchain_fields(Profile& profile) {
  const auto read_names = [&](const Node& node) {
    profile.load_modules.clear();
    for (const auto& item : node.items()) {
      append(profile.load_modules, words(item.text()));
      located(item, [&] { std::ranges::for_each(profile.load_modules, validate_module_name); });
    }
  };
  return {{"load_modules", read_names}, {"compiler", [&](const Node& node) { read_compiler(node, profile.compiler); }}};
}

void read_toolchains(const Node& node, Profile& profile) {
  for (const auto& [name, value] : node.entries()) {
    if (!Pattern(R"(\w[\w.+-]*)").matches(name)) {
      value.fail(fmt::format("`{}` cannot be the name of a toolchain", name),
                 "it becomes part of an install's name, so use letters, digits, `.`, `_`, `+` and `-`");
    }
    Profile trial;
    value.read(toolchain_fields(trial));
    profile.toolchains[name].push_back(value);
  }
}

FeatureRequest library_request(const FeatureRecipe& feature, const std::string& version, const Recipes& recipes) {
  const auto* library = find_named(recipes.libraries, feature.name);
  if (library == nullptr) {
    throw Error(
        ExitCode::usage, "bad-feature", fmt::format("ompiup has no recipe to build {}", feature.title),
        fmt::format("it can build {}; name the prefix of a copy instead", join(names_of(recipes.libraries), ", ")));
  }
  const auto parsed = Version::parse(version.starts_with('v') ? version.substr(1) : version);
  if (!parsed && !version.empty()) {
    throw Error(ExitCode::usage, "bad-feature", fmt::format("`{}` is not a version of {}", version, feature.title),
                fmt::format("write it like {}", library->checksums.rbegin()->first.text()));
  }
  return {.mode = Mode::on,
          .build = LibraryBuild{parsed ? std::optional(known_library_version(*library, *parsed)) : std::nullopt}};
}

FeatureRequest read_feature(const Node& node, const FeatureRecipe& feature, const Recipes& recipes) {
  FeatureRequest request{.mode = Mode::on};
  if (node.is_map()) {
    const auto read_build = [&](const Node& value) {
      const bool any_version = value.as_boolean() == true || to_lower(value.text()) == "latest";
      request.build = library_request(feature, any_version ? "" : value.text(), recipes).build;
    };
    node.read({{"prefix", request.prefix}, {"libdir", request.libdir}, {"build", read_build}});
    if (request.build && !(request.prefix.empty() && request.libdir.empty())) {
      node.fail(fmt::format("`{}` has both `build` and a place", node.key()), "keep one of them");
    }
    return request;
  }
  const auto flag = node.as_boolean();
  const auto word = node.is_null() ? "auto" : (flag ? (*flag ? "yes" : "no") : node.text());
  if (const auto named = parse_feature_word(feature, word, recipes)) {
    request = *named;
  } else if (word.find_first_of("/~$") != std::string::npos) {
    request.prefix = node.path();
  } else {
    node.fail(fmt::format("`{}` cannot be `{}`", node.key(), word),
              suggest(word, {"auto", "yes", "no", "internal", "external", "build"},
                      "write auto, yes, no or the path of a prefix"));
  }
  return request;
}

void read_features(const Node& node, Profile& profile, const Recipes& recipes) {
  for (const auto& entry : node.entries()) {
    const auto name = to_lower(entry.name);
    located(entry.value, [&] { profile.features[name] = read_feature(entry.value, recipes.feature(name), recipes); });
    profile.features[name].origin = entry.value.origin();
  }
}

void read_configure(const Node& node, Profile& profile) {
  for (const auto& item : node.items()) {
    // `--a --b` is two arguments, but `CFLAGS=-O2 -g` and `--with-wrapper-cflags=-O2 -g` are one each.
    static const Pattern k_several(R"(\s(--(with|without|enable|disable)-|[A-Z]+=)|=["'])");
    const auto text = trim(item.text());
    const auto arguments = k_several.found_in(text) ? split_shell_words(text) : Strings{text};
    if (!arguments) {
      item.fail("a quote in `configure` is not closed", "close it");
    }
    for (const auto& argument : *arguments) {
      profile.configure.push_back({.argument = argument, .origin = item.origin()});
    }
  }
}

void read_parameters(const Node& node, Profile& profile) {
  for (const auto& entry : node.entries()) {
    const auto value = entry.value.is_null() ? std::nullopt : std::optional(joined(entry.value, ","));
    located(entry.value, [&] { validate_parameter(entry.name, value.value_or("")); });
    profile.mca[entry.name] = {.value = value, .origin = entry.value.origin()};
  }
}

void read_variables(const Node& node, std::map<std::string, std::string>& variables) {
  static const Pattern k_name(R"([A-Za-z_]\w*)");
  for (const auto& [name, value] : node.entries()) {
    if (!k_name.matches(name)) {
      value.fail(fmt::format("`{}` cannot be the name of a variable", name), "use letters, digits and `_`");
    }
    if (!value.is_null() && has_control_character(value.text())) {
      value.fail(fmt::format("the value of `{}` holds a line break or control character", name),
                 "write it on one line");
    }
  }
  from_node(node, variables);
}

void read_modules(const Node& node, ModuleSettings& modules) {
  const auto read_kind = [&](const Node& value) {
    const auto kind = value.as_boolean() == false ? "none" : to_lower(value.text());
    if (!contains(Strings{"lmod", "lua", "tcl", "both", "none"}, kind)) {
      value.fail(fmt::format("unknown module format `{}`", kind), "write lmod, tcl, both or none");
    }
    modules.lua = kind != "tcl" && kind != "none";
    modules.tcl = kind == "tcl" || kind == "both";
  };
  const auto read_matching = [](std::string& target, const char* pattern, const char* hint) {
    return [&target, pattern, hint](const Node& value) {
      if (!Pattern(pattern).matches(value.text())) {
        value.fail(fmt::format("`{}` cannot be `{}`", value.key(), value.text()), hint);
      }
      target = value.text();
    };
  };
  const auto read_extensions = [&](const Node& value) {
    modules.extend_modulepath.clear();
    for (const auto& item : value.items()) {
      const auto path = item.path().string();
      if (!Pattern(R"((?:[^{}:\x00-\x1f]|\{(?:name|version|toolchain)\})*)").matches(path)) {
        item.fail(fmt::format("`{}` cannot hold `{}`", item.key(), item.text()),
                  "write one directory, which may hold {name}, {version} and {toolchain}");
      }
      modules.extend_modulepath.push_back(path);
    }
  };
  constexpr const char* k_path =
      R"((?:\w|\{(?:name|version|toolchain)\})(?:/?(?:[\w+-]|\{(?:name|version|toolchain)\})|\.)*)";
  node.read({{"format", read_kind},
             {"dir", modules.directory},
             {"path", read_matching(modules.path, k_path,
                                    "write a relative path, which may hold {name}, {version} and {toolchain}")},
             {"extend_modulepath", read_extensions},
             {"family", read_matching(modules.family, R"([A-Za-z]\w*)", "use letters, digits and `_`")},
             {"env", [&](const Node& value) { read_variables(value, modules.environment); }}});
}

std::string read_location(const Node& node) {
  const auto text = node.text();
  if (text.starts_with("file://")) {
    return text.substr(std::string_view("file://").size());
  }
  return os::is_url(text) ? text : node.path().string();
}

void read_sources(const Node& node, SourceSettings& sources) {
  const auto read_mirrors = [&](const Node& value) {
    sources.mirrors.clear();
    std::ranges::transform(value.items(), std::back_inserter(sources.mirrors), read_location);
  };
  const auto read_distro = [&](const Node& value) {
    sources.distro = value.as_boolean().value_or(true);
    sources.distro_mirror = value.as_boolean() ? "" : read_location(value);
  };
  node.read(
      {{"mirrors", read_mirrors},
       {"upstream", sources.upstream},
       {"distro", read_distro},
       {"git",
        [&](const Node& value) { sources.git = has_text(value.text(), ":") ? value.text() : read_location(value); }},
       {"retries", [&](const Node& value) { sources.retries = value.integer(0, 20); }},
       {"timeout", [&](const Node& value) { sources.stall_seconds = value.integer(1, 3600); }}});
}

void read_cache(const Node& node, Profile& profile) {
  const auto read_size = [&](const Node& value) {
    const auto parts = Pattern(R"((\d{1,9}(?:\.\d+)?) ?([kmgt]?)i?b?)").parse(to_lower(value.text()));
    if (!parts) {
      value.fail(fmt::format("`{}` is not a size", value.text()), "write it like 500M or 5G");
    }
    const auto shift = parts->back().empty() ? 0 : 10 * (std::string_view("kmgt").find(parts->back()) + 1);
    profile.cache_max_bytes =
        static_cast<std::uint64_t>(std::min(1e18, std::stod(parts->front()) * static_cast<double>(1ULL << shift)));
  };
  node.read({{"dir", profile.cache}, {"max_size", read_size}, {"shared", profile.shared_caches}});
}

void read_slurm(const Node& node, SlurmSettings& slurm) {
  const auto read_time = [&](const Node& value) {
    if (!Pattern(R"((?i)(?:\d+-)?\d+(?::\d+){0,2}|unlimited|infinite)").matches(value.text())) {
      value.fail(fmt::format("`{}` is not a time limit", value.text()), R"(write minutes, or "HH:MM:SS")");
    }
    slurm.time = value.text();
  };
  const auto read_arguments = [&](const Node& value) {
    slurm.arguments.clear();
    for (const auto& item : value.items()) {
      // `-C skylake` and `--mem=8G --exclusive` are several arguments, but `--comment=two words` is one.
      const bool is_one = Pattern(R"(--[\w-]+=(?:[^\s"']|\s[^-\s"'])*)").matches(item.text());
      const auto arguments = is_one ? Strings{item.text()} : split_shell_words(item.text());
      if (!arguments) {
        item.fail("a quote in `slurm.args` is not closed", "close it");
      }
      append(slurm.arguments, *arguments);
    }
  };
  node.read({{"partition", [&](const Node& value) { slurm.partition = joined(value, ","); }},
             {"account", slurm.account},
             {"qos", slurm.qos},
             {"time", read_time},
             {"args", read_arguments},
             {"dir", slurm.directory},
             {"wait", [&](const Node& value) { slurm.wait_seconds = value.integer(1, 7 * 86400); }},
             {"detect", slurm.detect}});
}

// The keys that may differ from release to release.
std::vector<Field> build_fields(Profile& profile, const Recipes& recipes) {
  const auto read_build = [&](const Node& node) {
    node.read(
        {{"dir", profile.build.directory},
         {"jobs", [&](const Node& value) { profile.build.jobs = value.text() == "auto" ? 0 : value.integer(1, 4096); }},
         {"env", [&](const Node& value) { read_variables(value, profile.build.environment); }}});
  };
  const auto read_checks = [&](const Node& node) {
    node.read({{"timeout", [&](const Node& value) { profile.checks.timeout_seconds = value.integer(1, 86400); }},
               {"nodes", [&](const Node& value) { profile.checks.nodes = value.integer(1, 4096); }},
               {"skip", profile.checks.skip},
               {"commands", profile.checks.commands}});
  };
  const auto read_patches = [&](const Node& node) {
    std::ranges::transform(node.items(), std::back_inserter(profile.patches), &Node::path);
  };
  std::vector<Field> fields{{"keep", [&](const Node& node) { profile.keep = node.integer(0, 1000); }},
                            {"fabric", [&](const Node& node) { read_fabrics(node, profile, recipes); }},
                            {"features", [&](const Node& node) { read_features(node, profile, recipes); }},
                            {"debug", profile.debug},
                            {"configure", [&](const Node& node) { read_configure(node, profile); }},
                            {"patches", read_patches},
                            {"build", read_build},
                            {"mca", [&](const Node& node) { read_parameters(node, profile); }},
                            {"modules", [&](const Node& node) { read_modules(node, profile.modules); }},
                            {"slurm", [&](const Node& node) { read_slurm(node, profile.slurm); }},
                            {"checks", read_checks}};
  append(fields, toolchain_fields(profile));
  return fields;
}

void apply_override(Profile& profile, const Node& node, const Recipes& recipes, const std::optional<Version>& release) {
  // Read even when it does not match, so that a mistake in it shows at once.
  auto changed = profile;
  std::optional<VersionRange> when;
  auto fields = build_fields(changed, recipes);
  fields.emplace_back("when", when);
  node.read(fields);
  if (!when) {
    node.fail("this override has no `when`", R"(say which releases it is for, such as `when: "<5"`)");
  }
  if (release && when->contains(*release)) {
    profile = changed;
  }
}

} // namespace

FeatureRequest Profile::request_for(const std::string& feature) const {
  const auto found = features.find(feature);
  return found == features.end() ? FeatureRequest{} : found->second;
}

void apply_settings(Profile& profile, const Node& settings, const Recipes& recipes,
                    const std::optional<Version>& release, std::vector<Field> others) {
  std::vector<Node> overrides;
  auto fields = build_fields(profile, recipes);
  std::erase_if(fields, [&](const Field& field) { return find_named(others, field.name) != nullptr; });
  append(fields, others);
  fields.emplace_back("cache", [&](const Node& node) { read_cache(node, profile); });
  fields.emplace_back("sources", [&](const Node& node) { read_sources(node, profile.sources); });
  fields.emplace_back("overrides", [&](const Node& node) { overrides = node.items(); });
  settings.read(fields);
  for (const auto& node : overrides) {
    apply_override(profile, node, recipes, release);
  }
}

void apply_layer(Profile& profile, const Node& layer, const Recipes& recipes, const std::optional<Version>& release) {
  apply_settings(profile, layer, recipes, release,
                 {{"format", read_format},
                  {"extends", [](const Node&) {}}, // the loader follows it
                  {"root", profile.root},
                  {"toolchains", [&](const Node& node) { read_toolchains(node, profile); }},
                  {"toolchain", profile.toolchain},
                  {"installs", [&](const Node& node) { profile.installs = node; }}});
  profile.files.push_back(layer.file());
}

void apply_toolchain(Profile& profile, std::string name) {
  if (!name.empty() && !profile.toolchains.contains(name)) {
    Strings known;
    std::ranges::transform(profile.toolchains, std::back_inserter(known),
                           [](const auto& entry) { return entry.first; });
    throw Error(ExitCode::usage, "unknown-toolchain", fmt::format("the profile has no toolchain `{}`", name),
                suggest(name, known, known.empty() ? "define it under `toolchains`" : "it has " + join(known, ", ")));
  }
  for (const auto& definition : name.empty() ? std::vector<Node>{} : profile.toolchains.at(name)) {
    definition.read(toolchain_fields(profile));
  }
  profile.toolchain = std::move(name);
}

void validate_module_name(const std::string& name) {
  if (!Pattern(R"([\w.][\w.+@/=~-]*)").matches(name)) {
    throw Error(ExitCode::usage, "bad-module", fmt::format("`{}` cannot be the name of a module", name),
                "write it as `module load` takes it, such as gcc/13.2");
  }
}

std::optional<FeatureRequest> parse_feature_word(const FeatureRecipe& feature, const std::string& word,
                                                 const Recipes& recipes) {
  const auto lowered = to_lower(word);
  if (const auto build = Pattern("build(?:[:@=](.+))?").parse(lowered)) {
    return library_request(feature, build->front(), recipes);
  }
  if (lowered == (feature.bundled ? "no" : "internal")) {
    throw Error(
        ExitCode::usage, "bad-feature",
        fmt::format(fmt::runtime(feature.bundled ? "Open MPI cannot do without {}" : "Open MPI does not bundle {}"),
                    feature.title),
        feature.bundled ? "write `internal` for the bundled copy" : "write auto, yes, no or the path of a prefix");
  }
  if (lowered == "yes" || lowered == "external") {
    return FeatureRequest{.mode = Mode::on};
  }
  if (lowered == "no" || lowered == "internal") {
    return FeatureRequest{.mode = Mode::off};
  }
  return lowered == "auto" ? std::optional(FeatureRequest{}) : std::nullopt;
}

void validate_parameter(const std::string& name, const std::string& value) {
  static const Pattern k_name(R"([\w.-]+)");
  if (!k_name.matches(name)) {
    throw Error(ExitCode::usage, "bad-parameter", fmt::format("`{}` cannot be the name of an MCA parameter", name),
                "use letters, digits and `_`");
  }
  if (has_control_character(value)) {
    throw Error(ExitCode::usage, "bad-parameter",
                fmt::format("the value of `{}` holds a line break or control character", name),
                "a parameter file takes one line for each value");
  }
}

} // namespace ompiup::config
