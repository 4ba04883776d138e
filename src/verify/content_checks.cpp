#include "os/elf.hpp"
#include "os/files.hpp"
#include "tree/parameter_file.hpp"
#include "tree/proof.hpp"
#include "verify/checks.hpp"

namespace ompiup::verify {
namespace {

const std::string k_no_plan = "ompiup did not build this tree";

bool is_in_recipes(const std::string& name, const Session& session) {
  return std::ranges::any_of(session.recipes().parameters.renamed, [&](const auto& names) {
    const auto* known = find_named(names, name);
    return known != nullptr && known->releases.contains(session.tree().version);
  });
}

void warn_if_unknown(Session& session, const std::string& file, const std::string& name) {
  const auto& info = session.info();
  // prte_info leaves out a few that PRRTE does know.
  if (info.parameters.contains(name) || info.launcher_parameters.contains(name) || is_in_recipes(name, session)) {
    return;
  }
  auto known = keys_of(info.parameters);
  append(known, keys_of(info.launcher_parameters));
  session.report().findings.push_back(
      {.id = "unknown-parameter",
       .cause = fmt::format("this build does not know `{}` of etc/{}, and will ignore it", name, file),
       .fix = suggest(name, known, "`ompi_info --all` lists the names that it knows")});
}

// Returns "" if the setting is in effect, or if the build has no such parameter.
std::string why_not_in_effect(const plan::Parameter& parameter, const tree::TreeInfo& info, bool in_main_file,
                              const fs::path& tree) {
  const auto& states = in_main_file ? info.parameters : info.launcher_parameters;
  const auto state = states.find(parameter.name);
  if (state == states.end()) {
    return "";
  }
  const auto& source = state->second.source;
  const bool from_file =
      in_main_file ? has_text(source, "file") && (!has_text(source, "/") || has_text(source, tree.string() + "/etc/"))
                   : source != "default";
  return from_file ? "" : fmt::format("`{}` is `{}`, from {}", parameter.name, state->second.value, source);
}

} // namespace

Verdict check_version(Session& session) {
  const auto reported = session.info().version();
  const auto& expected = session.tree().version;
  if (!reported || reported->numbers() != expected.numbers()) {
    return fail(
        fmt::format("ompi_info says `{}`, not {}", session.info().property("ompi:version:full"), expected.text()));
  }
  return pass("ompi_info says " + reported->text());
}

Verdict check_features(Session& session) {
  if (session.plan() == nullptr) {
    return skip(k_no_plan);
  }
  Strings present;
  Strings missing;
  for (const auto& feature : session.plan()->build.features) {
    if (!feature.on) {
      continue;
    }
    if (const auto unmet = tree::unmet_proof(feature.proof, session.tree().path, session.info()); !unmet.empty()) {
      missing.push_back(fmt::format("{} was planned, but is not in the build ({})", feature.title, unmet));
    } else {
      present.push_back(feature.name);
    }
  }
  if (!missing.empty()) {
    return fail(join(missing, "; "));
  }
  return pass(present.empty() ? "none were planned" : "has " + join(present, ", "));
}

Verdict check_debug(Session& session) {
  if (session.plan() == nullptr) {
    return skip(k_no_plan);
  }
  const auto reported = session.info().property("option:debug");
  if (reported != (session.plan()->build.debug ? "yes" : "no")) {
    return fail(fmt::format(
        "a {} build was planned, but ompi_info says `debug: {}`; a platform file can overrule configure's options",
        session.plan()->build.debug ? "debug" : "production", reported));
  }
  return pass(session.plan()->build.debug ? "a debug build" : "not a debug build");
}

Verdict check_defaults(Session& session) {
  const auto& tree = session.tree();
  const auto& info = session.info();
  const auto files = session.recipes().parameters.files_of(tree.version);
  Strings faults;
  for (const char* name : {"mca_base_param_files", "mca_param_files"}) {
    const auto read = info.parameters.find(name);
    if (session.plan() != nullptr && read != info.parameters.end() &&
        !has_text(read->second.value, (tree.path / "etc" / files.at(0)).string())) {
      return fail(fmt::format("it reads {}, not its own etc/{}", read->second.value, files.at(0)));
    }
  }
  std::size_t count = 0;
  for (const auto& file : files) {
    for (const auto& [name, value] : tree::parse_parameter_file(os::try_read(tree.path / "etc" / file).value_or(""))) {
      warn_if_unknown(session, file, name);
      ++count;
    }
  }
  if (session.plan() != nullptr) {
    for (const auto& parameter : session.plan()->mca) {
      faults.push_back(why_not_in_effect(parameter, info, parameter.file == files.at(0), tree.path));
    }
  }
  std::erase(faults, "");
  if (!faults.empty()) {
    return fail("not in effect: " + join(faults, "; "));
  }
  return pass("it reads its own parameter files, with " + counted(count, "setting"));
}

Verdict check_linkage(Session& session) {
  if (session.plan() == nullptr) {
    return skip(k_no_plan);
  }
  const auto& tree = session.tree();
  std::size_t examined = 0;
  Strings pinned;
  for (const fs::path& top : {fs::path("bin"), tree::library_directory(tree.path)}) {
    if (!os::is_dir(tree.path / top)) {
      return fail(fmt::format("the tree has no `{}` directory", top));
    }
    os::walk(tree.path / top, [&](const fs::path& relative, const struct stat& status) {
      if (!S_ISREG(status.st_mode)) {
        return;
      }
      if (const auto linkage = os::read_linkage(tree.path / top / relative)) {
        ++examined;
        if (linkage->runpath.empty() &&
            std::ranges::any_of(linkage->rpath, [&](const auto& entry) { return is_within(entry, tree.prefix); })) {
          pinned.push_back((top / relative).string());
        }
      }
    });
  }
  if (!pinned.empty()) {
    return fail(fmt::format("a DT_RPATH makes {} load the live tree's libraries, `{}` for one",
                            counted(pinned.size(), "file"), pinned.front()));
  }
  return pass(fmt::format("no DT_RPATH to the prefix in {}", counted(examined, "file")));
}

} // namespace ompiup::verify
