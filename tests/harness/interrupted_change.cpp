#include "harness/interrupted_change.hpp"

#include "tree/manifest.hpp"

namespace ompiup::test {

InterruptedChange::InterruptedChange(Sandbox& box, const std::string& name, fs::path watched)
    : m_box(box), m_watched(std::move(watched)),
      m_prefix(name == "adopt" ? m_watched / "by-hand" : m_watched / "root/4.1.4") {
  fs::create_directories(m_watched);
  box.environment().set("OMPIUP_ROOT", (m_watched / "root").string());
  append_to(box / "etc/profile.yaml", "checks: {skip: all}\ncompiler: {fc: none, cxx: gcc}\n");
  prepare(name);
  m_before = content();
  box.shell(fmt::format("cp -a {} start", m_watched)).succeeds();
  const auto trace = trace_disk_steps(box.command(m_arguments), m_watched);
  INFO(trace.output);
  REQUIRE(trace.code == 0);
  m_steps = trace.steps;
  m_after = content();
}

void InterruptedChange::prepare(const std::string& name) {
  const bool installs = name.ends_with("install") || name == "adopt";
  m_arguments =
      installs ? Strings{"install", m_box.toy("4.1.4")} : (name == "gc" ? Strings{name} : Strings{name, "4.1.4"});
  if (name == "adopt") {
    m_box.build_by_hand("4.0.3", m_prefix);
    append(m_arguments, {"--prefix", m_prefix.string()});
  } else if (name != "install") {
    m_box.install();
    if (name != "reinstall") {
      m_box.profile("mca: {btl: self}");
      m_box.install();
      put(m_watched / "root/.store/4.1.4/1/mine", "not ompiup's");
    }
    m_box.profile("keep: 0\nmca: {btl: 'self,tcp'}");
  }
}

// The build's environment names its scratch directory, so that file differs from build to build.
InterruptedChange::Content InterruptedChange::content() const {
  auto files = os::is_dir(m_prefix) ? snapshot(m_prefix) : Content{};
  std::erase_if(files, [](const auto& entry) {
    return entry.first.starts_with(".ompiup") || entry.first.ends_with("build-environment");
  });
  return files;
}

Trace InterruptedChange::run_again(const std::function<bool(std::size_t)>& proceed) const {
  m_box.shell(fmt::format("find {0} -mindepth 1 -delete && cp -a start/. {0}", m_watched)).succeeds();
  return trace_disk_steps(m_box.command(m_arguments), m_watched, proceed);
}

void InterruptedChange::check_whole() const {
  const auto now = content();
  REQUIRE((now == m_before || now == m_after));
  if (const auto manifest = tree::Manifest::read(m_prefix)) {
    REQUIRE(manifest->missing_or_resized(m_prefix).empty());
  }
  const auto modules = os::expand_glob(m_watched, "root/modulefiles/openmpi/*");
  REQUIRE(std::ranges::all_of(modules, os::is_file));
  if (m_arguments.front() != "remove" && os::is_dir(m_box / "start/root/modulefiles")) {
    REQUIRE(modules.size() == 2);
  }
}

void InterruptedChange::check_recovers() const {
  const auto& verb = m_arguments.front();
  // A rollback or removal that got as far as its journal is finished by any command, and must not be given twice.
  if (verb == "rollback" || verb == "remove") {
    m_box.ompiup({"list"}).succeeds();
    check_whole();
  }
  if (verb == "install" || verb == "gc" || content() != m_after) {
    m_box.ompiup(m_arguments).succeeds();
  }
  REQUIRE(content() == m_after);
  REQUIRE(os::expand_glob(m_watched, "root/modulefiles/openmpi/*").size() == (verb == "remove" ? 0 : 2));
  REQUIRE(os::is_file(m_watched / "root/modulefiles/openmpi/.version") == (verb != "remove"));
  REQUIRE(m_box
              .shell(fmt::format(
                  "find {} -name '.staging-*' -o -name '.retired-*' -o -name '.condemned-*' -o -name '*ing.json'",
                  m_watched))
              .out.empty());
  if (os::is_file(m_box / "start/root/.store/4.1.4/1/mine")) {
    REQUIRE_FALSE(m_box.shell(fmt::format("find {} -name mine", m_watched)).out.empty());
  }
}

} // namespace ompiup::test
