#include "config/profile.hpp"

#include "base/error.hpp"
#include "base/quote.hpp"
#include "os/http.hpp"

namespace ompiup::config {
namespace {

using Mode = FeatureRequest::Mode;

constexpr int k_profile_format = 1;

// Gives an Error that knows no file the place of `node`.
template <typename Action> auto located(const Node& node, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    const auto& problem = error.diagnostic();
    if (problem.id == "bad-profile") {
      throw;
    }
    node.fail(problem.message, problem.hint);
  }
}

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

FeatureRequest read_feature(const Node& node, const FeatureRecipe& feature) {
  FeatureRequest request{.mode = Mode::on, .origin = node.origin()};
  if (node.is_map()) {
    node.read({{"prefix", request.prefix}, {"libdir", request.libdir}});
    return request;
  }
  const auto flag = node.as_boolean();
  const auto word = node.is_null() ? "auto" : (flag ? (*flag ? "yes" : "no") : node.text());
  if (const auto mode = parse_feature_mode(feature, word)) {
    request.mode = *mode;
  } else if (word.find_first_of("/~$") != std::string::npos) {
    request.prefix = node.path();
  } else {
    node.fail(
        fmt::format("`{}` cannot be `{}`", node.key(), word),
        suggest(word, {"auto", "yes", "no", "internal", "external"}, "write auto, yes, no or the path of a prefix"));
  }
  return request;
}

void read_features(const Node& node, Profile& profile, const Recipes& recipes) {
  for (const auto& entry : node.entries()) {
    const auto name = to_lower(entry.name);
    profile.features[name] = located(entry.value, [&] { return read_feature(entry.value, recipes.feature(name)); });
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
  constexpr const char* k_path = R"((?:\w|\{name\}|\{version\})(?:/?(?:[\w+-]|\{name\}|\{version\})|\.)*)";
  node.read(
      {{"format", read_kind},
       {"dir", modules.directory},
       {"path", read_matching(modules.path, k_path, "write a relative path, which may hold {name} and {version}")},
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
               {"skip", profile.checks.skip},
               {"commands", profile.checks.commands}});
  };
  const auto read_patches = [&](const Node& node) {
    std::ranges::transform(node.items(), std::back_inserter(profile.patches), &Node::path);
  };
  return {{"keep", [&](const Node& node) { profile.keep = node.integer(0, 1000); }},
          {"fabric", [&](const Node& node) { read_fabrics(node, profile, recipes); }},
          {"compiler", [&](const Node& node) { read_compiler(node, profile.compiler); }},
          {"features", [&](const Node& node) { read_features(node, profile, recipes); }},
          {"debug", profile.debug},
          {"configure", [&](const Node& node) { read_configure(node, profile); }},
          {"patches", read_patches},
          {"build", read_build},
          {"mca", [&](const Node& node) { read_parameters(node, profile); }},
          {"modules", [&](const Node& node) { read_modules(node, profile.modules); }},
          {"checks", read_checks}};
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

void apply_layer(Profile& profile, const Node& layer, const Recipes& recipes, const std::optional<Version>& release) {
  std::vector<Node> overrides;
  auto fields = build_fields(profile, recipes);
  fields.emplace_back("format", read_format);
  fields.emplace_back("extends", [](const Node&) {}); // the loader follows it
  fields.emplace_back("root", profile.root);
  fields.emplace_back("cache", [&](const Node& node) { read_cache(node, profile); });
  fields.emplace_back("sources", [&](const Node& node) { read_sources(node, profile.sources); });
  fields.emplace_back("overrides", [&](const Node& node) { overrides = node.items(); });
  layer.read(fields);
  profile.files.push_back(layer.file());
  for (const auto& node : overrides) {
    apply_override(profile, node, recipes, release);
  }
}

std::optional<Mode> parse_feature_mode(const FeatureRecipe& feature, const std::string& word) {
  const auto lowered = to_lower(word);
  if (lowered == (feature.bundled ? "no" : "internal")) {
    throw Error(
        ExitCode::usage, "bad-feature",
        fmt::format(fmt::runtime(feature.bundled ? "Open MPI cannot do without {}" : "Open MPI does not bundle {}"),
                    feature.title),
        feature.bundled ? "write `internal` for the bundled copy" : "write auto, yes, no or the path of a prefix");
  }
  if (lowered == "yes" || lowered == "external") {
    return Mode::on;
  }
  if (lowered == "no" || lowered == "internal") {
    return Mode::off;
  }
  return lowered == "auto" ? std::optional(Mode::automatic) : std::nullopt;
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
