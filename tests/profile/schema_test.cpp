#include "base/error.hpp"
#include "base/pattern.hpp"
#include "harness/fake_site.hpp"
#include "harness/manual.hpp"
#include "profile/install_entry.hpp"

namespace ompiup::test {
namespace {

Json profile_schema() { return Json::parse(os::read_file(source_directory() / "share/profile.schema.json")); }

TEST_CASE("the schema has the very keys that the parser has", "[schema]") {
  const Sandbox box;
  const auto schema = profile_schema();
  CHECK(Json::parse(box.ompiup({"schema", "--profile", "/missing"}).succeeds().out) == schema);
  std::map<std::string, std::string> places{{"{}", ""},
                                            {"installs: [{}]", "/definitions/install"},
                                            {"overrides: [{}]", "/definitions/override"},
                                            {"toolchains: {{a: {}}}", "/properties/toolchains/additionalProperties"}};
  for (const auto& [name, property] : schema["properties"].items()) {
    if (property.contains("$ref") && schema["definitions"][name].contains("properties")) {
      places[name + ": {}"] = "/definitions/" + name;
    }
  }
  REQUIRE(places.size() == 12);
  for (const auto& [form, pointer] : places) {
    CAPTURE(form);
    box.profile(fmt::format(fmt::runtime(form), "{zzzzzzzz: 1}"));
    // The complaint lists the keys that would do.
    auto parsed = split(Pattern("hint: the .* are (.*)").capture(box.ompiup({"sync", "--dry-run"}).err), ", ");
    std::ranges::sort(parsed);
    CHECK(keys_of(schema[Json::json_pointer(pointer)]["properties"].get<Json::object_t>()) == parsed);
  }
  auto fabrics = names_of(shipped_recipes().fabrics);
  fabrics.insert(fabrics.begin(), "auto");
  CHECK(schema["definitions"]["fabric"]["anyOf"][0]["enum"] == fabrics);
}

TEST_CASE("a real validator and the parser judge profiles alike", "[schema]") {
  Strings good{"keep: 0",
               "keep: 1000",
               "debug: On",
               "fabric: [roce, tcp]",
               "mca: {a: [b, c], d: null, e: 1}",
               "build:",
               "build: {jobs: auto}",
               "features: {ucx: {build: 1.18.1}, pmix: internal, psm: no, cuda: ~/cuda}",
               "features: {ofi: {prefix: /a, libdir: /b}}",
               "modules: {format: none}",
               "checks: {nodes: 4096}",
               "installs: [5.0, {spec: [4.1.4, 4.1.5], debug: [yes, no]}]",
               "overrides: [{when: 4.1, keep: 1}]"};
  const Strings bad{"keep: -1",
                    "keep: 1001",
                    "debug: maybe",
                    "fabric: myrinet",
                    "mca: {'a b': c}",
                    "mca: {a: {b: c}}",
                    "build: {jobs: 0}",
                    "build: {env: {1A: b}}",
                    "features: {pmix: no}",
                    "features: {ucx: internal}",
                    "features: {psm: build}",
                    "features: {cuda: sometimes}",
                    "modules: {format: csh}",
                    "checks: {nodes: 4097}",
                    "checks: {timeout: 0}",
                    "slurm: {wait: 0}",
                    "sources: {retries: 21}",
                    "format: 2",
                    "root: [a, b]",
                    "installs: [{name: a}]",
                    "installs: [{spec: 5.0.7, root: /a}]",
                    "overrides: [{keep: 1}]",
                    "toolchains: {a/b: {}}"};
  for (const auto& file : os::list_directory(source_directory() / "profiles")) {
    good.push_back(os::read_file(file));
  }
  for (const auto& page : manual_pages()) {
    for (const auto& block : code_blocks(page, "yaml")) {
      append(good, block.starts_with("# ompiup.yaml") ? Strings{block} : Strings{});
    }
  }
  const Sandbox box;
  good.push_back(box.ompiup({"init", "-"}).succeeds().out);
  auto all = good;
  append(all, bad);
  put(box / "profiles.json", json_text(all));
  put(box / "schema.json", json_text(profile_schema()));
  const auto verdicts = words(box.shell(R"(import json, jsonschema, yaml
schema = json.load(open("schema.json"))
jsonschema.Draft7Validator.check_schema(schema)
for text in json.load(open("profiles.json")):
    print(jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(text))))",
                                        {(tools_directory() / "python3").string(), "-c"})
                                  .succeeds()
                                  .out);
  for (std::size_t i = 0; i < all.size(); ++i) {
    CAPTURE(all[i]);
    CHECK(verdicts.at(i) == (i < good.size() ? "True" : "False"));
    const auto parse = [&] {
      profile::Profile profile;
      profile::apply_layer(profile, yaml::Node::parse(all[i], "profile"), shipped_recipes(), std::nullopt);
      profile::install_entries(profile, shipped_recipes());
    };
    if (i < good.size()) {
      CHECK_NOTHROW(parse());
    } else {
      CHECK_THROWS_AS(parse(), Error);
    }
  }
}

} // namespace
} // namespace ompiup::test
