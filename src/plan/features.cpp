#include "plan/features.hpp"

#include "base/render.hpp"
#include "plan/options.hpp"

namespace ompiup::plan {
namespace {

using Mode = profile::FeatureRequest::Mode;

class FeatureDecider {
public:
  FeatureDecider(Plan& plan, recipe::Situation& situation, const Inputs& inputs, Wishes wishes)
      : m_plan(plan), m_situation(situation), m_inputs(inputs), m_wishes(std::move(wishes)) {}

  void decide_all() {
    for (const auto& recipe : m_inputs.recipes.features) {
      if (m_inputs.profile.request_for(recipe.name).mode == Mode::on && recipe.releases.contains(m_situation.release)) {
        wish_for_needs(recipe);
      }
    }
    for (const auto& recipe : m_inputs.recipes.features) {
      const auto assessment = assess(recipe, m_inputs, m_situation);
      auto feature = decide(recipe, assessment);
      if (!recipe.releases.contains(m_situation.release)) {
        continue;
      }
      if (feature.on) {
        turn_on(feature, recipe, assessment);
      }
      if (!add_special_options(feature, recipe) && !recipe.options.empty()) {
        add_options(feature, recipe);
      }
      m_plan.build.features.push_back(feature);
    }
    drop_launcher_proofs();
  }

private:
  void wish_for_needs(const recipe::FeatureRecipe& recipe) {
    for (const auto& name : recipe.needs) {
      m_wishes.emplace(name, fmt::format("{}{} needs it", recipe.bundled ? "an external " : "", recipe.title));
    }
  }

  std::optional<std::string> reason_to_want(const recipe::FeatureRecipe& recipe) const {
    if (const auto wish = m_wishes.find(recipe.name); wish != m_wishes.end()) {
      return wish->second;
    }
    const auto rule =
        std::ranges::find_if(recipe.automatic, [&](const auto& each) { return each.when.holds(m_situation); });
    return rule == recipe.automatic.end() ? std::nullopt : std::optional(rule->why);
  }

  void report_unmet(const recipe::FeatureRecipe& recipe, const profile::FeatureRequest& request,
                    const Assessment& assessment) {
    if (request.from_option && !recipe.releases.contains(m_situation.release)) {
      m_plan.findings.push_back({.id = "unknown-option",
                                 .cause = fmt::format("{}, so {} is left out", assessment.obstacle, request.origin),
                                 .fix = assessment.fix});
      return;
    }
    m_plan.findings.push_back({.id = "configure-missing-library",
                               .severity = Severity::error,
                               .cause = fmt::format("cannot build with {}, as {} asks: {}", recipe.title,
                                                    request.origin, assessment.obstacle),
                               .fix = assessment.fix,
                               .evidence = m_inputs.site.feature(recipe.name).evidence});
  }

  Feature decide(const recipe::FeatureRecipe& recipe, const Assessment& assessment) {
    const auto request = m_inputs.profile.request_for(recipe.name);
    Feature feature{.name = recipe.name, .title = recipe.title};
    if (request.mode != Mode::automatic) {
      feature.on = request.mode == Mode::on && assessment.is_usable();
      feature.why = "asked for by " + request.origin;
      if (request.mode == Mode::on && !feature.on) {
        feature.why = assessment.obstacle;
        report_unmet(recipe, request, assessment);
      }
      return feature;
    }
    const auto reason = reason_to_want(recipe);
    feature.on = reason && assessment.is_usable();
    if (feature.on) {
      feature.why = *reason;
    } else if (reason ||
               (!assessment.is_usable() && !m_inputs.site.feature(recipe.name).copies.empty() && !recipe.bundled)) {
      feature.why = assessment.obstacle;
      if (find_named(m_inputs.recipes.libraries, recipe.name) != nullptr && recipe.bundled) {
        feature.why += fmt::format(" (`--with {}=build` builds one that suits)", recipe.name);
      }
    } else {
      feature.why = recipe.otherwise;
      if (assessment.copy != nullptr && !recipe.bundled) {
        feature.why += fmt::format(" (`--with {}` turns it on)", recipe.name);
      }
    }
    if (reason && !feature.on && recipe.when_missing && recipe.releases.contains(m_situation.release) &&
        (recipe.find || m_inputs.profile.compiler.fc != "none")) {
      m_plan.findings.push_back({.id = "no-" + recipe.name,
                                 .severity = *recipe.when_missing,
                                 .cause = fmt::format("building without {}: {}", recipe.title, assessment.obstacle),
                                 .fix = assessment.fix});
    }
    return feature;
  }

  void turn_on(Feature& feature, const recipe::FeatureRecipe& recipe, const Assessment& assessment) {
    wish_for_needs(recipe);
    feature.proof = recipe.proof_for(m_situation.release);
    m_situation.features_on.push_back(recipe.name);
    if (!assessment.caution.empty()) {
      m_plan.findings.push_back(
          {.id = "doubtful-" + recipe.name,
           .cause = assessment.caution,
           .fix = fmt::format("once it is installed, run `ompiup verify {} --nodes 2`", m_plan.name)});
    }
    const auto* copy = assessment.copy;
    if (copy == nullptr) {
      return;
    }
    feature.prefix = copy->prefix;
    feature.libdir = copy->libdir;
    feature.prefix_given = !m_inputs.profile.request_for(recipe.name).prefix.empty();
    feature.built = m_inputs.profile.request_for(recipe.name).build.has_value();
    feature.run_path = recipe.run_path && !copy->libdir.empty();
    m_situation.prefixes[recipe.name] = {copy->prefix.string()};
    m_situation.markers[recipe.name] = copy->markers;
    if (copy->plugins) {
      m_situation.plugins[recipe.name] = *copy->plugins;
    }
    if (copy->version) {
      feature.version = copy->version->text();
      feature.why += fmt::format("; {} {}", recipe.title, feature.version);
      m_situation.library_versions[recipe.name] = *copy->version;
    }
  }

  // Returns false if the release takes the feature's usual options.
  bool add_special_options(const Feature& feature, const recipe::FeatureRecipe& recipe) {
    const auto special =
        std::ranges::find_if(recipe.instead, [&](const auto& each) { return each.when.holds(m_situation); });
    if (special == recipe.instead.end()) {
      return false;
    }
    const TemplateData facts{.values = {{"prefix", feature.prefix.string()}, {"libdir", feature.libdir.string()}}};
    for (const auto& argument : special->configure) {
      add_argument(m_plan, render(argument, facts), feature.why, m_inputs.recipes.options);
    }
    return true;
  }

  void add_options(const Feature& feature, const recipe::FeatureRecipe& recipe) {
    const auto& options = m_inputs.recipes.options;
    const auto name = options.spelling(recipe.options.front(), m_situation.release);
    if (!name) {
      return;
    }
    // A system copy gets no directory: from `=/usr` configure would derive the wrong library path.
    const bool is_private = feature.is_private();
    recipe::ConfigureOption option{.name = *name, .negated = !feature.on && !recipe.bundled};
    if (is_private) {
      option.value = feature.prefix.string();
    } else if (recipe.bundled) {
      option.value = feature.on ? "external" : "internal";
    }
    m_plan.build.configure.push_back({.arg = option.text(), .why = feature.why});

    const bool unusual =
        is_private && feature.libdir != feature.prefix / "lib" && feature.libdir != feature.prefix / "lib64";
    const auto libdir_option = recipe.libdir_option.empty() ? *name + "-libdir" : recipe.libdir_option;
    const bool called_for =
        unusual || !recipe.libdir_option.empty() || !m_inputs.profile.request_for(recipe.name).libdir.empty();
    if (!feature.libdir.empty() && called_for && options.known_to(libdir_option, m_situation.release) &&
        contains(options.all_names(), libdir_option)) {
      m_plan.build.configure.push_back(
          {.arg = fmt::format("--{}={}", libdir_option, feature.libdir), .why = recipe.title + "'s library is there"});
    }
  }

  void drop_launcher_proofs() {
    for (auto& feature : m_plan.build.features) {
      if (feature.proof.launcher && contains(m_situation.features_on, "prrte")) {
        feature.proof = {};
      }
    }
  }

  Plan& m_plan;
  recipe::Situation& m_situation;
  const Inputs& m_inputs;
  Wishes m_wishes;
};

} // namespace

void decide_features(Plan& plan, recipe::Situation& situation, const Inputs& inputs, Wishes wishes) {
  FeatureDecider(plan, situation, inputs, std::move(wishes)).decide_all();
}

} // namespace ompiup::plan
