#include "profile/profile_sections.hpp"

#include "base/quote.hpp"
#include "os/http.hpp"

namespace ompiup::profile {
namespace {

std::string read_location(const yaml::Node& node) {
  auto text = node.text();
  if (text.starts_with("file://")) {
    return text.substr(std::string_view("file://").size());
  }
  return os::is_url(text) ? text : node.path().string();
}

void check_variable_name(const std::string& name, const yaml::Node& value) {
  if (!is_variable_name(name)) {
    value.fail(fmt::format("`{}` cannot be the name of a variable", name), "use letters, digits and `_`");
  }
}

void check_variable_value(const std::string& name, const yaml::Node& value) {
  if (has_control_character(value.text())) {
    value.fail(fmt::format("the value of `{}` holds a line break or control character", name), "write it on one line");
  }
}

void check_variables(const yaml::Node& node) {
  for (const auto& [name, value] : node.entries()) {
    check_variable_name(name, value);
    if (!value.is_null()) {
      check_variable_value(name, value);
    }
  }
}

// An empty entry would stand for the working directory, so it is dropped.
Strings read_search_entries(const std::string& name, const yaml::Node& value) {
  static const Strings k_placeholders{"prefix", "name", "version", "toolchain"};
  Strings entries;
  for (const auto& item : value.items()) {
    check_variable_value(name, item);
    for (const auto& word : Pattern(R"((?:^|[^$])\{(\w+)\})").capture_all(item.text())) {
      if (!contains(k_placeholders, word)) {
        item.fail(fmt::format("there is no placeholder `{{{}}}`", word),
                  suggest(word, k_placeholders, "they are {prefix}, {name}, {version} and {toolchain}"));
      }
    }
    append(entries, split(item.text(), ":"));
  }
  if (entries.empty()) {
    value.fail(fmt::format("nothing is given to put in front of `{}`", name),
               "write a directory, or `null` to leave the variable alone");
  }
  return entries;
}

} // namespace

void read_variables(const yaml::Node& node, std::map<std::string, std::string>& variables) {
  check_variables(node);
  from_node(node, variables);
}

void read_modules(const yaml::Node& node, ModuleSettings& modules) {
  const auto read_kind = [&](const yaml::Node& value) {
    const auto kind = value.as_boolean() == false ? "none" : to_lower(value.text());
    if (!contains(Strings{"lmod", "lua", "tcl", "both", "none"}, kind)) {
      value.fail(fmt::format("unknown module format `{}`", kind), "write lmod, tcl, both or none");
    }
    modules.lua = kind != "tcl" && kind != "none";
    modules.tcl = kind == "tcl" || kind == "both";
  };
  const auto read_matching = [](std::string& target, const char* pattern, const char* hint) {
    return [&target, pattern, hint](const yaml::Node& value) {
      if (!Pattern(pattern).matches(value.text())) {
        value.fail(fmt::format("`{}` cannot be `{}`", value.key(), value.text()), hint);
      }
      target = value.text();
    };
  };
  const auto read_extensions = [&](const yaml::Node& value) {
    modules.extend_modulepath.clear();
    for (const auto& item : value.items()) {
      const auto path = item.path().string();
      static const Pattern k_directory(R"((?:[^{}:]|\{(?:name|version|toolchain)\})*)");
      if (!k_directory.matches(path)) {
        item.fail(fmt::format("`{}` cannot hold `{}`", item.key(), item.text()),
                  "write one directory, which may hold {name}, {version} and {toolchain}");
      }
      modules.extend_modulepath.push_back(path);
    }
  };
  const auto read_environment = [&](const yaml::Node& variables) {
    check_variables(variables);
    for (const auto& [name, value] : variables.entries()) {
      modules.environment[name] = value.is_null() ? std::nullopt : std::optional(value.text());
    }
  };
  const auto read_prepend = [&](const yaml::Node& variables) {
    for (const auto& [name, value] : variables.entries()) {
      check_variable_name(name, value);
      modules.prepend[name] = value.is_null() ? Strings{} : read_search_entries(name, value);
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
             {"prepend", read_prepend},
             {"env", read_environment}});
}

void read_fixes(const yaml::Node& node, FixSettings& fixes, const recipe::Recipes& recipes) {
  if (!node.is_map()) {
    const auto word = to_lower(node.text());
    if (word != "none" && word != "all" && !node.as_boolean()) {
      node.fail(fmt::format("`fixes` cannot be `{}`", node.text()), "write `none`, `all`, or a map like `{ID: no}`");
    }
    fixes = {.by_default = node.as_boolean().value_or(word == "all")};
    return;
  }
  Strings ids;
  std::ranges::transform(recipes.fixes, std::back_inserter(ids), &recipe::Fix::id);
  for (const auto& [id, value] : node.entries()) {
    if (!contains(ids, id)) {
      value.fail(fmt::format("there is no source fix `{}`", id), suggest(id, ids, "they are " + join(ids, ", ")));
    }
  }
  from_node(node, fixes.by_id);
}

void read_sources(const yaml::Node& node, SourceSettings& sources) {
  const auto read_mirrors = [&](const yaml::Node& value) {
    sources.mirrors.clear();
    std::ranges::transform(value.items(), std::back_inserter(sources.mirrors), read_location);
  };
  const auto read_distro = [&](const yaml::Node& value) {
    sources.distro = value.as_boolean().value_or(true);
    sources.distro_mirror = value.as_boolean() ? "" : read_location(value);
  };
  node.read({{"mirrors", read_mirrors},
             {"upstream", sources.upstream},
             {"distro", read_distro},
             {"git",
              [&](const yaml::Node& value) {
                sources.git = has_text(value.text(), ":") ? value.text() : read_location(value);
              }},
             {"retries", [&](const yaml::Node& value) { sources.retries = value.integer(0, 20); }},
             {"timeout", [&](const yaml::Node& value) { sources.stall_seconds = value.integer(1, 3600); }}});
}

void read_cache(const yaml::Node& node, Profile& profile) {
  const auto read_size = [&](const yaml::Node& value) {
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

void read_slurm(const yaml::Node& node, SlurmSettings& slurm) {
  const auto read_time = [&](const yaml::Node& value) {
    if (!Pattern(R"((?i)(?:\d+-)?\d+(?::\d+){0,2}|unlimited|infinite)").matches(value.text())) {
      value.fail(fmt::format("`{}` is not a time limit", value.text()), R"(write minutes, or "HH:MM:SS")");
    }
    slurm.time = value.text();
  };
  const auto read_arguments = [&](const yaml::Node& value) {
    slurm.arguments.clear();
    for (const auto& item : value.items()) {
      // `-C skylake` and `--mem=8G --exclusive` are several arguments, but `--comment=two words` is one.
      static const Pattern k_one(R"(--[\w-]+=(?:[^\s"']|\s[^-\s"'])*)");
      const auto arguments = k_one.matches(item.text()) ? Strings{item.text()} : split_shell_words(item.text());
      if (!arguments) {
        item.fail("a quote in `slurm.args` is not closed", "close it");
      }
      append(slurm.arguments, *arguments);
    }
  };
  node.read({{"partition", [&](const yaml::Node& value) { slurm.partition = value.joined(","); }},
             {"account", slurm.account},
             {"qos", slurm.qos},
             {"time", read_time},
             {"args", read_arguments},
             {"dir", slurm.directory},
             {"wait", [&](const yaml::Node& value) { slurm.wait_seconds = value.integer(1, 7 * 86400); }},
             {"detect", slurm.detect}});
}

} // namespace ompiup::profile
