#include "harness/sandbox.hpp"
#include "yaml/node.hpp"

namespace ompiup::test {
namespace {

struct SiteRecipes {
  Sandbox box;

  Strings arguments(const Strings& flags = {}) const {
    Strings command{"plan", "5.0.7"};
    append(command, flags);
    return column(box.json(command)["configure"], "arg");
  }
};

TEST_CASE_METHOD(SiteRecipes, "recipes.d adds, changes and switches off single entries", "[recipes]") {
  auto expected = arguments();
  put(box / "etc/recipes.d/10-rules.yaml", "- {id: site, why: asked for, configure: [--enable-ipv6], before: no-docs}\n"
                                           "- {id: no-docs, configure: [--enable-sphinx]}\n"
                                           "- {id: one-time-build, enabled: false}\n");
  put(box / "etc/recipes.d/rules.yaml~", "not: [yaml");
  std::erase(expected, "--disable-dependency-tracking");
  auto docs = std::ranges::find(expected, "--disable-sphinx");
  *docs = "--enable-sphinx";
  expected.insert(docs, "--enable-ipv6");
  CHECK(arguments() == expected);

  // The user's own come after the system's, and one file may change several recipes.
  put(box / "home/.config/ompiup/recipes.d/mine.yml",
      "rules: [{id: site, when: {debug: true}}]\n"
      "features: [{name: psm2, enabled: no}]\n"
      "releases: {releases: {5.0.99: abc}, branches: {v1.8: null}}\n"
      "signatures: [{id: mine, any: [my own words], cause: mine, fix: ask me}]\n");
  CHECK_FALSE(contains(arguments(), "--enable-ipv6"));
  CHECK_FALSE(contains(arguments(), "--without-psm2"));
  CHECK(contains(arguments({"--debug"}), "--enable-ipv6"));
  const auto available = box.json({"available"});
  CHECK_THAT(column(available["releases"], "version"), HasAll({"5.0.99", "4.1.4"}));
  CHECK_FALSE(contains(column(available["nightlies"], "branch"), "v1.8"));
  put(box / "log", "my own words\n");
  CHECK(column(box.json({"explain", "log"})["findings"], "id") == Strings{"mine"});
}

TEST_CASE_METHOD(SiteRecipes, "a file that replaces most rules does so with a warning", "[recipes]") {
  put(box / "etc/recipes/rules.yaml", "- {id: site, why: asked for, configure: [--enable-ipv6]}\n");
  CHECK_FALSE(contains(arguments(), "--disable-debug"));
  CHECK(contains(column(box.json({"plan", "5.0.7"})["findings"], "id"), "recipe-replaced"));
}

TEST_CASE_METHOD(SiteRecipes, "a malformed recipe is named with its line", "[recipes]") {
  const auto [file, text, words] = GENERATE(table<std::string, std::string, std::string>(
      {{"recipes/releases.yaml", "\nsite: x", ":1: this recipe lists no `releases`"},
       {"recipes.d/rules.yaml", "\n- {id: no-doc, enabled: false}", ":2: this recipe has no entry `no-doc`"},
       {"recipes.d/rules.yaml", "\n- {why: no id}", ":2: this entry has no `id`"},
       {"recipes.d/rules.yaml", "- id: no-docs\n  confgure: []", ":2: unknown key"},
       {"recipes.d/rules.yaml", "- id: new\n  why: '{{#open}}'", ":2: cannot render"},
       {"recipes.d/features.yaml", "- name: hwloc\n  needs: [pmix]", "needs itself"},
       {"recipes.d/features.yaml", "- name: ucx\n  needs: [verb]", ":2: unknown feature `verb`"},
       {"recipes.d/fabrics.yaml", "- name: infiniband\n  via: [uxc]", ":2: unknown feature `uxc`"},
       {"recipes.d/site.yaml", "\nrule: []", ":2: there is no recipe `rule`"},
       {"recipes.d/site.yaml", "- id: x", ":1: this file does not say which recipe"},
       {"recipes.d/environment.yaml", "\nreport: [a]", ":2: `report` must hold"}}));
  put(box / "etc" / file, text);
  box.ompiup({"init", "-"}).fails(2, words).fails(2, "recipes");
}

TEST_CASE_METHOD(SiteRecipes, "no recipe that is empty, of another shape or short of a key ends in a crash",
                 "[recipes]") {
  put(box / "log", "Segmentation fault\n");
  for (const auto& built_in : os::list_directory(source_directory() / "recipes")) {
    const auto file = box / "etc/recipes" / built_in.filename();
    const auto recipe = yaml::Node::parse(os::read_file(built_in), "recipe");
    Strings texts{"", "text", "[{}]", "[[]]"};
    if (recipe.is_map() && recipe.entries().size() < 20) {
      for (const auto& entry : recipe.entries()) {
        texts.push_back(fmt::format("{}: {}", entry.name, entry.value.one_line()));
      }
    }
    for (const auto& text : texts) {
      put(file, text);
      const auto result =
          box.shell(built_in.stem() == "signatures" ? "$OMPIUP explain log" : "$OMPIUP plan nightly:topic");
      CAPTURE(file, text.substr(0, 60), result.err);
      CHECK((result.code == 0 || (result.code == 2 && has_text(result.err, file.filename().string() + ":"))));
    }
    fs::remove(file);
  }
}

} // namespace
} // namespace ompiup::test
