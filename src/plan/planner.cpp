#include "plan/planner.hpp"

#include "base/render.hpp"
#include "plan/fabrics.hpp"
#include "plan/keys.hpp"
#include "plan/library_choice.hpp"
#include "plan/modules.hpp"
#include "plan/options.hpp"
#include "plan/parameters.hpp"
#include "plan/problems.hpp"
#include "plan/unfit_text.hpp"

namespace ompiup::plan {
namespace {

// The flags of one of configure's variables, with the reasons for them.
struct Flags {
  Strings words;
  Strings reasons;
  bool from_user = false;

  explicit Flags(const std::string& given) : from_user(!given.empty()) { add(given, "your own flags"); }

  void add(const std::string& flags, const std::string& why) {
    if (!flags.empty()) {
      words.push_back(flags);
      append_unique(reasons, why);
    }
  }
};

class Planner {
public:
  Planner(const Target& target, const Inputs& inputs)
      : m_inputs(inputs), m_templates_digest(target.templates_digest),
        m_plan{.name = target.name,
               .version = target.version,
               .resolved_spec = target.resolved_spec,
               .development = target.development,
               .prefix = target.prefix,
               .profiles = inputs.profile.files,
               .revision = std::min(target.revision, inputs.recipes.newest_revision()),
               .toolchain = inputs.profile.toolchain,
               .build = {.source = target.source,
                         .patches = target.patches,
                         .debug = inputs.profile.debug,
                         .environment = inputs.profile.build.environment},
               .findings = inputs.site.findings} {}

  Plan make() {
    append(m_plan.findings, m_inputs.recipes.findings);
    check_release();
    describe_situation();
    m_plan.build.configure.push_back(
        {.arg = "--prefix=" + m_plan.prefix.string(), .why = "where the tree will be published"});
    decide_features(m_plan, m_situation, m_inputs, decide_fabrics(m_plan, m_situation, m_inputs));
    append(m_plan.findings, library_clashes(m_inputs, m_situation));
    choose_compilers();
    apply_rules();
    choose_fixes();
    append(m_plan.findings, known_problems(m_inputs.recipes.problems, m_situation, m_cures));
    add_user_options(m_plan, m_inputs.profile.configure, m_inputs.recipes.options);
    add_compilers();
    plan_modules(m_plan, m_inputs.profile.modules, m_inputs.site.modules, m_inputs.recipes.environment);
    refuse_unfit_text(m_plan);
    m_plan.build.key = build_key(m_plan.build, m_plan.modules.load);
    m_plan.settings_key = settings_key(m_plan, m_templates_digest);
    for (const char* name : {"slurm", "mofed"}) {
      if (const auto& version = m_inputs.site.feature(name).version; !version.empty()) {
        m_plan.site_versions[name] = version;
      }
    }
    return m_plan;
  }

private:
  void check_release() {
    const auto& releases = m_inputs.recipes.releases;
    if (m_plan.version < releases.oldest) {
      m_plan.block("release-too-old",
                   fmt::format("Open MPI {} is older than any release that ompiup knows", m_plan.version.text()),
                   fmt::format("choose {} or later", releases.oldest.text()));
    } else if (!releases.covered.contains(m_plan.version)) {
      m_plan.findings.push_back(
          {.id = "newer-than-recipes",
           .severity = Severity::notice,
           .cause = fmt::format("Open MPI {} is newer than the recipes, so it gets the rules of the nearest series",
                                m_plan.version.text()),
           .fix = "read the plan, or upgrade ompiup"});
    }
  }

  void describe_situation() {
    m_situation = {.release = m_plan.version,
                   .revision = m_plan.revision,
                   .debug = m_plan.build.debug,
                   .patched = !m_plan.build.patches.empty(),
                   .traits = m_inputs.site.traits};
    for (const auto& [name, detected] : m_inputs.site.features) {
      const auto* recipe = find_named(m_inputs.recipes.features, name);
      if (const auto version = Version::parse(detected.version); version && (recipe == nullptr || !recipe->find)) {
        m_situation.library_versions[name] = *version;
      }
      for (const auto& copy : detected.copies) {
        m_situation.prefixes[name].push_back(copy.prefix.string());
      }
    }
    for (const auto& plugin : m_inputs.site.slurm_plugins) {
      if (const auto version = Version::parse(Pattern(R"(^pmix_v(\d+)$)").capture(plugin) + ".0")) {
        auto& newest = m_situation.library_versions["slurm-pmix"];
        newest = std::max(newest, *version);
      }
    }
    for (const auto& [name, request] : m_inputs.profile.features) {
      if (request.build) {
        m_situation.built.push_back(name);
      }
    }
    for (const auto& request : m_inputs.profile.configure) {
      m_situation.user_options.push_back(request.argument);
    }
    for (const auto& [name, request] : m_inputs.profile.mca) {
      if (request.value) {
        const auto translated = translate_parameter(name, *request.value, m_plan.version, m_inputs.recipes);
        m_situation.user_parameters[translated.name] = translated.value;
      }
    }
  }

  Tool tool_for(const std::optional<site::Compiler>& found, const std::string& language, const std::string& flag) {
    const auto compiler = found.value_or(site::Compiler{.problem = "was not sought"});
    if (!compiler.is_usable()) {
      m_plan.block("missing-compiler",
                   fmt::format("the {} compiler `{}` {}", language, compiler.asked, compiler.problem),
                   fmt::format("install it or load its module, or name another with {}", flag));
      return {};
    }
    for (const auto& directory : compiler.runtime_directories) {
      append_unique(m_runtime_directories, directory);
    }
    return Tool::of(compiler);
  }

  void choose_compilers() {
    const auto& site = m_inputs.site;
    m_plan.build.cc = tool_for(site.cc, "C", "--cc");
    m_plan.build.cxx = tool_for(site.cxx, "C++", "--cxx");
    if (contains(m_situation.features_on, "fortran") || (site.fc && site.fc->chosen_by_user && !site.fc->is_usable())) {
      m_plan.build.fc = tool_for(site.fc, "Fortran", "--fc (`none` for no Fortran)");
    }
    m_situation.compiler_family = m_plan.build.cc.family;
    m_situation.compiler_version = m_plan.build.cc.version;
    if (!m_plan.build.fc.command.empty()) {
      m_situation.fortran[m_plan.build.fc.family] = m_plan.build.fc.version;
    }
  }

  void apply_rule(const recipe::Rule& rule, ParameterSet& parameters) {
    TemplateData facts{.values = {{"bridges", join(m_inputs.site.local_bridges, ",")},
                                  {"memlock", m_inputs.site.memlock},
                                  {"fc", m_plan.build.fc.command}}};
    for (const auto& feature : m_plan.build.features) {
      facts.values[feature.name + "_libdir"] = feature.libdir.string();
    }
    const auto why = render(rule.why, facts);
    for (const auto& argument : rule.configure) {
      add_recipe_option(m_plan, render(argument, facts), why, m_inputs.recipes.options);
    }
    m_cflags.add(rule.cflags, why);
    m_ldflags.add(render(rule.ldflags, facts), why);
    m_last_flags.add(rule.last_flags, why);
    for (const auto& component : rule.exclude) {
      parameters.exclude(component, why);
    }
    for (const auto& [name, value] : rule.mca) {
      parameters.add_default(name, render(value, facts), why);
    }
    for (const auto& [name, value] : rule.module_env) {
      m_plan.modules.variables.push_back({.name = name, .value = value, .why = why});
    }
    append(m_plan.srun_types, rule.srun);
    if (rule.severity) {
      m_plan.findings.push_back({.id = rule.id, .severity = *rule.severity, .cause = why, .fix = rule.fix});
    }
  }

  void apply_rules() {
    ParameterSet parameters(m_plan, m_inputs.recipes);
    for (const auto& rule : m_inputs.recipes.rules) {
      if (rule.revision <= m_plan.revision && rule.when.holds(m_situation)) {
        apply_rule(rule, parameters);
        m_cures.push_back(rule.id);
      }
    }
    parameters.add_requests(m_inputs.profile.mca);
  }

  void choose_fixes() {
    for (const auto& fix : m_inputs.recipes.fixes) {
      if (fix.revision <= m_plan.revision && m_inputs.profile.fixes.allows(fix.id) && fix.when.holds(m_situation)) {
        m_plan.build.fixes.push_back(fix);
        m_cures.push_back(fix.id);
      }
    }
  }

  void add_run_paths() {
    auto directories = m_plan.build.private_library_directories();
    for (const auto& directory : m_runtime_directories) {
      append_unique(directories, directory);
    }
    // Our own directory goes first, since one of the others may also hold another Open MPI.
    if (!directories.empty()) {
      m_ldflags.add(
          fmt::format("-Wl,-rpath,{}/lib -Wl,-rpath,{}", m_plan.prefix, fmt::join(directories, " -Wl,-rpath,")),
          "libraries in their own prefixes must be found on every node");
    }
  }

  // A library's run path does not serve the program that links it.
  void add_wrapper_run_paths() {
    constexpr std::string_view k_option = "--with-wrapper-ldflags=";
    if (m_runtime_directories.empty()) {
      return;
    }
    const auto flags = fmt::format("-Wl,-rpath,{}", fmt::join(m_runtime_directories, " -Wl,-rpath,"));
    const auto given = std::ranges::find_if(m_plan.build.configure,
                                            [&](const Argument& each) { return each.arg.starts_with(k_option); });
    if (given != m_plan.build.configure.end()) {
      given->arg += " " + flags;
    } else {
      m_plan.build.configure.push_back({.arg = std::string(k_option) + flags,
                                        .why = "users' programs must find the compiler's libraries on every node"});
    }
  }

  void add_flags(const char* variable, const Flags& flags) {
    if (!flags.words.empty()) {
      m_plan.build.configure.push_back({.arg = fmt::format("{}={}", variable, join(flags.words, " ")),
                                        .why = join(flags.reasons, "; "),
                                        .from_user = flags.from_user});
    }
  }

  void add_compiler(const char* variable, const Tool& tool, const char* flags_variable, Flags flags) {
    if (!tool.command.empty()) {
      m_plan.build.configure.push_back({.arg = fmt::format("{}={}", variable, tool.command),
                                        .why = trim(fmt::format("{} {}", tool.family, tool.version.text())) +
                                               "; by its full path, so that the wrappers run this very compiler"});
      flags.add(join(m_last_flags.words, " "), join(m_last_flags.reasons, "; "));
      add_flags(flags_variable, flags);
    }
  }

  void add_compilers() {
    add_wrapper_run_paths();
    add_compiler("CC", m_plan.build.cc, "CFLAGS", m_cflags);
    add_compiler("CXX", m_plan.build.cxx, "CXXFLAGS", Flags(m_inputs.profile.compiler.cxxflags));
    add_compiler("FC", m_plan.build.fc, "FCFLAGS", Flags(m_inputs.profile.compiler.fcflags));
    add_run_paths();
    add_flags("LDFLAGS", m_ldflags);
  }

  const Inputs& m_inputs;
  std::string m_templates_digest;
  Plan m_plan;
  recipe::Situation m_situation;
  Paths m_runtime_directories;
  Strings m_cures; // the ids of the rules and fixes that apply
  Flags m_cflags{m_inputs.profile.compiler.cflags};
  Flags m_ldflags{m_inputs.profile.compiler.ldflags};
  Flags m_last_flags{""};
};

} // namespace

Plan make_plan(const Target& target, const Inputs& inputs) { return Planner(target, inputs).make(); }

} // namespace ompiup::plan
