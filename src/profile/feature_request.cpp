#include "profile/feature_request.hpp"

#include "base/error.hpp"

namespace ompiup::profile {
namespace {

FeatureRequest library_request(const recipe::FeatureRecipe& feature, const std::string& version,
                               const recipe::Recipes& recipes) {
  const auto* library = find_named(recipes.libraries, feature.name);
  if (library == nullptr) {
    throw Error(
        ExitCode::usage, "bad-feature", fmt::format("ompiup has no recipe to build {}", feature.title),
        fmt::format("it can build {}; name the prefix of a copy instead", join(names_of(recipes.libraries), ", ")));
  }
  const auto parsed = Version::parse(version);
  if (!parsed && !version.empty()) {
    throw Error(ExitCode::usage, "bad-feature", fmt::format("`{}` is not a version of {}", version, feature.title),
                fmt::format("write it like {}", library->checksums.rbegin()->first.text()));
  }
  return {.mode = FeatureRequest::Mode::on,
          .build =
              LibraryBuild{parsed ? std::optional(recipe::known_library_version(*library, *parsed)) : std::nullopt}};
}

// YAML has several spellings of true and false, and an empty value means `auto`.
std::string feature_word_of(const yaml::Node& node) {
  const auto flag = node.as_boolean();
  if (node.is_empty()) {
    return "auto";
  }
  if (flag) {
    return *flag ? "yes" : "no";
  }
  return node.text();
}

FeatureRequest read_feature(const yaml::Node& node, const recipe::FeatureRecipe& feature,
                            const recipe::Recipes& recipes) {
  FeatureRequest request{.mode = FeatureRequest::Mode::on};
  if (node.is_map() && !node.is_empty()) {
    const auto read_build = [&](const yaml::Node& value) {
      const bool any_version = value.as_boolean() == true || to_lower(value.text()) == "latest";
      request.build = library_request(feature, any_version ? "" : value.text(), recipes).build;
    };
    node.read({{"prefix", request.prefix}, {"libdir", request.libdir}, {"build", read_build}});
    if (request.build && !(request.prefix.empty() && request.libdir.empty())) {
      node.fail(fmt::format("`{}` has both `build` and a place", node.key()), "keep one of them");
    }
    return request;
  }
  const auto word = feature_word_of(node);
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

} // namespace

void read_features(const yaml::Node& node, Profile& profile, const recipe::Recipes& recipes) {
  Strings seen;
  for (const auto& entry : node.entries()) {
    const auto name = to_lower(entry.name);
    if (contains(seen, name)) {
      entry.value.fail(fmt::format("`features.{}` is given twice", name), "keep one of them");
    }
    seen.push_back(name);
    yaml::located(entry.value,
                  [&] { profile.features[name] = read_feature(entry.value, recipes.feature(name), recipes); });
    profile.features[name].origin = entry.value.origin();
  }
}

std::optional<FeatureRequest> parse_feature_word(const recipe::FeatureRecipe& feature, const std::string& word,
                                                 const recipe::Recipes& recipes) {
  const auto lowered = to_lower(word);
  static const Pattern k_build("build(?:[:@=](.+))?");
  if (const auto build = k_build.parse(lowered)) {
    return library_request(feature, build->front(), recipes);
  }
  if (feature.bundled && lowered == "no") {
    throw Error(ExitCode::usage, "bad-feature", fmt::format("Open MPI cannot do without {}", feature.title),
                "write `internal` for the bundled copy");
  }
  if (!feature.bundled && lowered == "internal") {
    throw Error(ExitCode::usage, "bad-feature", fmt::format("Open MPI does not bundle {}", feature.title),
                "write auto, yes, no or the path of a prefix");
  }
  if (lowered == "yes" || lowered == "external") {
    return FeatureRequest{.mode = FeatureRequest::Mode::on};
  }
  if (lowered == "no" || lowered == "internal") {
    return FeatureRequest{.mode = FeatureRequest::Mode::off};
  }
  return lowered == "auto" ? std::optional(FeatureRequest{}) : std::nullopt;
}

} // namespace ompiup::profile
