#include "purge/stale_plugins.hpp"

#include "tree/plugin.hpp"

namespace ompiup::purge {
namespace {

struct PluginFacts {
  std::string component;
  std::string framework;
  std::optional<tree::Declaration> declared;

  PluginFacts(const Survey& survey, const TreeFile& file)
      : component(tree::component_of(file.path)), framework(component.substr(0, component.find('/'))),
        declared(file.linkage ? tree::read_declaration(survey.prefix / file.path) : std::nullopt) {}

  bool names_project() const { return declared && !declared->project.empty(); }
};

// Returns why the plug-in is a third party's, or "". This is tested before its release, because a third party's plug-in
// also declares the release whose headers it was compiled with.
std::string why_foreign(const PluginFacts& plugin, const Strings& projects, const Evidence& evidence) {
  if (evidence.components.lists(plugin.component) ||
      (evidence.against && evidence.against->components.contains(plugin.component))) {
    return "";
  }
  if (plugin.names_project() && !contains(projects, plugin.declared->project)) {
    return fmt::format("it declares the project `{}`", plugin.declared->project);
  }
  if (evidence.components.lists_framework(plugin.framework)) {
    return fmt::format("no release of Open MPI has {}", plugin.component);
  }
  if (plugin.names_project() && plugin.declared->component_version != plugin.declared->project_version) {
    return fmt::format("it has a version of its own, {}", plugin.declared->component_version.text());
  }
  return "";
}

void keep_as_foreign(TreeFile& file, const std::string& why) {
  file.third_party = true;
  file.doubt = "a third party's plug-in: " + why;
}

std::string why_unlisted(const PluginFacts& plugin, const Evidence& evidence) {
  if (evidence.against && !evidence.against->components.contains(plugin.component)) {
    return fmt::format("`{}` has no plug-in {}", evidence.against->directory, plugin.component);
  }
  return "";
}

class OwnPluginJudge {
public:
  OwnPluginJudge(const Survey& survey, const Evidence& evidence)
      : m_survey(survey), m_evidence(evidence), m_last_install(evidence.last_install) {}

  // Judges the plug-in by its name and declaration alone.
  void judge_identity(TreeFile& file) const {
    const PluginFacts plugin(m_survey, file);
    const bool other_release = plugin.names_project() &&
                               contains(m_evidence.recipe.own_projects, plugin.declared->project) &&
                               !m_last_install.is(plugin.declared->project_version);
    if (auto why = why_foreign(plugin, m_evidence.recipe.own_projects, m_evidence); !why.empty()) {
      if (other_release) {
        why += fmt::format("; it was built for Open MPI {} and may crash {}, so rebuild or remove it",
                           plugin.declared->project_version.text(), m_last_install.release.text());
      }
      keep_as_foreign(file, why);
      return;
    }
    if (other_release) {
      file.mark_stale(fmt::format("it declares Open MPI {}, not {}", plugin.declared->project_version.text(),
                                  m_last_install.release.text()));
    } else if (plugin.declared && !plugin.names_project() && m_last_install.names_projects) {
      file.mark_stale(
          fmt::format("it declares MCA 2.0, which Open MPI {} no longer has", m_last_install.release.text()));
    }
    judge_name(file, plugin);
    // With neither a known name nor a declaration, nothing shows that it was ever Open MPI's.
    if (plugin.declared || m_evidence.components.lists(plugin.component)) {
      file.mark_stale(why_unlisted(plugin, m_evidence));
    }
    if (m_evidence.has_manifest && m_evidence.components.lists(plugin.component)) {
      file.mark_stale("the install's manifest does not have this file");
    }
    if (!plugin.declared && file.doubt.empty() && file.path.extension() == ".so") {
      file.doubt = file.content.empty() ? "it is a link that leads to no file in the prefix, and was not followed"
                                        : "it is not a sound plug-in: it declares no component of that name";
    }
  }

  void learn_symbols() {
    for (const auto& file : m_survey.files) {
      // Links to libraries are skipped, because one may still lead to a stale file.
      const bool defines_symbols = (file.role == Role::own_library && !file.is_link()) || file.role == Role::own_plugin;
      if (!defines_symbols || !file.stays() || !file.linkage) {
        continue;
      }
      if (const auto symbols = os::read_symbols(m_survey.prefix / file.path)) {
        m_defined.insert(symbols->defined.begin(), symbols->defined.end());
        if (file.role == Role::own_library && file.libdir == m_last_install.libdir) {
          m_built_in.insert(symbols->defined.begin(), symbols->defined.end());
        }
      }
    }
  }

  // Judges the plug-in by how it fits the last install. Nothing else tells two builds of one version apart.
  void judge_fit(TreeFile& file) const {
    if (file.libdir != m_last_install.libdir) {
      file.doubt = fmt::format("it lies in `{}`, and the last install used `{}`", file.libdir, m_last_install.libdir);
      return;
    }
    const PluginFacts plugin(m_survey, file);
    if (plugin.declared || m_evidence.components.lists(plugin.component)) {
      file.mark_stale(why_unloadable(file));
    }
    if (!file.doubt.empty() || (m_evidence.against && m_evidence.against->components.contains(plugin.component))) {
      return;
    }
    if (m_evidence.has_manifest) {
      file.doubt = "the install's manifest does not have this file, which may be a third party's";
    } else if (m_last_install.is_newer_than(file.modified, m_evidence.recipe)) {
      file.doubt =
          fmt::format("it is older than `{}`; `--against` the build tree would settle it", m_last_install.libmpi);
    }
  }

private:
  void judge_name(TreeFile& file, const PluginFacts& plugin) const {
    if (!m_evidence.components.absent_from(plugin.component, m_last_install.release) ||
        (m_evidence.against && m_evidence.against->components.contains(plugin.component))) {
      return;
    }
    const auto why = fmt::format("Open MPI {} has no {}", m_last_install.release.text(), plugin.component);
    if (contains(m_evidence.recipe.unreleased_components, plugin.component)) {
      file.mark_stale(why + ", which was only ever in git");
    } else if (plugin.declared && m_last_install.release.is_prerelease()) {
      file.doubt = fmt::format("the final release has no {}, but this snapshot may", plugin.component);
    } else {
      file.mark_stale(why);
    }
  }

  std::string why_unloadable(const TreeFile& file) const {
    if (m_built_in.contains(tree::component_symbol(file.path))) {
      return "the last install has this component built in";
    }
    for (const auto& soname : file.linkage->needed) {
      if (matches_any_glob(soname, m_evidence.recipe.own_libraries) && !m_survey.provides(soname)) {
        return fmt::format("it needs `{}`, which the last install does not have", soname);
      }
    }
    // A healthy plug-in uses symbols of libraries that it does not name, so the whole tree is searched. A missing
    // symbol therefore proves nothing if one of the libraries could not be read.
    const bool unread = std::ranges::any_of(m_survey.files, [&](const TreeFile& library) {
      return library.role == Role::own_library && has_text(library.name, ".so") &&
             (!library.linkage || m_survey.find(library.content) == nullptr);
    });
    if (unread) {
      return "";
    }
    const auto symbols = os::read_symbols(m_survey.prefix / file.path);
    if (!symbols) {
      return "";
    }
    for (const auto& symbol : symbols->undefined) {
      if (!m_defined.contains(symbol) && matches_any_glob(symbol, m_evidence.recipe.own_symbols)) {
        return fmt::format("it needs the symbol `{}`, which nothing in the last install defines", symbol);
      }
    }
    return "";
  }

  const Survey& m_survey;
  const Evidence& m_evidence;
  const LastInstall& m_last_install;
  std::set<std::string> m_defined;
  std::set<std::string> m_built_in;
};

// The versions of a bundled project that stay in the tree. Null if one of its libraries does not say.
std::optional<Strings> staying_versions(const Survey& survey, const std::string& project, const Strings& hosts) {
  Strings versions;
  for (const auto& file : survey.files) {
    const bool host = matches_any_glob(file.name, hosts) && has_text(file.name, ".so");
    if (!file.stays() || (!host && file.role != Role::own_library) ||
        (file.is_link() && survey.find(file.content) != nullptr)) {
      continue;
    }
    bool declares_version = false;
    if (file.linkage) {
      for (const auto& linked : tree::linked_declarations(survey.prefix / file.path)) {
        if (linked.project == project) {
          append_unique(versions, linked.project_version.text());
          declares_version = true;
        }
      }
    }
    if (host && !declares_version) {
      return std::nullopt;
    }
  }
  return versions;
}

} // namespace

void judge_own_plugins(Survey& survey, const Evidence& evidence) {
  OwnPluginJudge judge(survey, evidence);
  for (auto& file : survey.files) {
    if (file.role == Role::own_plugin && !file.in_manifest) {
      judge.judge_identity(file);
    }
  }
  if (evidence.last_install.libmpi.empty()) {
    return;
  }
  judge.learn_symbols();
  for (auto& file : survey.files) {
    if (file.role == Role::own_plugin && file.linkage && file.stays() && !file.in_manifest && !file.third_party) {
      judge.judge_fit(file);
    }
  }
}

void judge_bundled_plugins(Survey& survey, const Evidence& evidence) {
  for (const auto& [project, hosts] : evidence.recipe.plugin_hosts) {
    const auto versions = staying_versions(survey, project, hosts);
    for (auto& file : survey.files) {
      if (file.role != Role::bundled_plugin || file.directory != project || file.in_manifest) {
        continue;
      }
      const PluginFacts plugin(survey, file);
      if (contains(evidence.recipe.unreleased_components, plugin.component)) {
        file.mark_stale(fmt::format("{} was only ever in git", plugin.component));
      } else if (const auto why = why_foreign(plugin, {project}, evidence); !why.empty()) {
        keep_as_foreign(file, why);
      } else if (!plugin.names_project()) {
        file.doubt = fmt::format("it declares no component of {}", project);
      } else if (const auto version = plugin.declared->project_version.text();
                 versions && !contains(*versions, version)) {
        file.mark_stale(fmt::format("it declares {} {}, and the last install has {}", project, version,
                                    versions->empty() ? "none in this prefix" : join(*versions, " and ")));
      } else if (evidence.against && evidence.against->has_framework(plugin.framework)) {
        // A reference that lacks the whole framework was built with an external project, and says nothing of it.
        file.mark_stale(why_unlisted(plugin, evidence));
      }
    }
  }
}

} // namespace ompiup::purge
