#include "harness/sandbox.hpp"

#include "base/quote.hpp"
#include "os/hash.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <utility>

namespace ompiup::test {
namespace {

Result result_of(const os::Command& command) {
  const auto outcome = os::capture(command);
  return {.code = outcome.end == os::Outcome::End::exited ? outcome.code : -1, .out = outcome.out, .err = outcome.err};
}

} // namespace

fs::path source_directory() { return SOURCE_DIRECTORY; }

fs::path build_directory() { return BUILD_DIRECTORY; }

fs::path tools_directory() { return TOOLS_DIRECTORY; }

std::string system_path() {
  return tools_directory() == "/usr/bin" ? "/usr/bin:/bin" : "/usr/bin:/bin:" + tools_directory().string();
}

fs::path system_program(const std::string& name) {
  os::Environment environment;
  environment.set("PATH", system_path());
  const auto found = environment.find_program(name);
  if (!found) {
    skip("it needs " + name);
  }
  return *found;
}

fs::path lmod_directory() { return LMOD_DIRECTORY; }

fs::path modulecmd() { return MODULECMD; }

fs::path first_release() {
  auto file = source_directory() / "build/releases/ompiup-1.0.0";
  if (!os::is_program(file)) {
    skip("it needs the first release, which scripts/test builds where git has the project's history");
  }
  return file;
}

void put(const fs::path& file, const std::string& text) {
  fs::create_directories(file.parent_path());
  os::write_file(file, text);
  if (text.starts_with("#!")) {
    chmod(file.c_str(), 0755);
  }
}

void append_to(const fs::path& file, const std::string& text) { os::write_file(file, os::read_file(file) + text); }

std::map<std::string, std::string> snapshot(const fs::path& directory, Times times) {
  std::map<std::string, std::string> entries;
  const auto describe = [&](const fs::path& relative, const struct stat& status) {
    const auto path = directory / relative;
    const auto time = times == Times::compared ? status.st_mtim : timespec{};
    entries[relative.string()] = fmt::format(
        "{:o} {} {} {}.{}", status.st_mode, status.st_uid,
        S_ISREG(status.st_mode) ? os::hash_file(path) : os::link_target(path).string(), time.tv_sec, time.tv_nsec);
  };
  if (times == Times::compared) {
    describe(".", os::link_status(directory).value());
  }
  os::walk(directory, describe);
  return entries;
}

void skip(const std::string& reason) {
  fmt::print("skipped: {}\n", reason);
  any_test_skipped = true;
  // Both versions of Catch2 take this as the end of the test, and count no failure for it.
  throw Catch::TestFailureException();
}

void require_root() {
  if (geteuid() != 0) {
    skip("it needs root"); // scripts/skips knows these words.
  }
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 3000 && !condition(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return condition();
}

const Result& Result::succeeds() const { return fails(0, ""); }

const Result& Result::fails(int expected_code, const std::string& words) const {
  INFO(out + err);
  REQUIRE(code == expected_code);
  REQUIRE(has_text(err, words));
  return *this;
}

Sandbox::Sandbox(const fs::path& directory)
    : m_path(directory.empty() ? m_temporary.emplace("/tmp", "t").path() : directory), m_program(program()) {
  fs::create_directories(m_path / "tmp");
  chmod(m_path.c_str(), 0755);
  chmod((m_path / "tmp").c_str(), 01777);
  m_environment.set({{"PATH", system_path()},
                     {"HOME", (m_path / "home").string()},
                     {"TMPDIR", (m_path / "tmp").string()},
                     {"OMPIUP_ROOT", root().string()},
                     {"OMPIUP_SYSTEM_DIR", (m_path / "etc").string()}});
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const auto options = os::Environment::current().get(name); !options.empty()) {
      m_environment.set(name, options);
    }
  }
  put(m_path / "etc/profile.yaml",
      "cache: {max_size: 0}\nfabric: tcp\nsources: {upstream: false, distro: false}\nfeatures: {pmix: internal, "
      "oshmem: no, slurm: no, "
      "pbs: no, lsf: no, sge: no, cuda: no, rocm: no, knem: no, xpmem: no, lustre: no, gpfs: no}\n");
}

void Sandbox::use_binary_cache() const {
  const auto file = m_path / "etc/profile.yaml";
  put(file, replace_all(os::read_file(file), "cache: {max_size: 0}\n", ""));
}

void Sandbox::use_host() const {
  put(m_path / "etc/profile.yaml", "cache: {max_size: 0}\nsources: {upstream: false}\n");
}

void Sandbox::become(int user, int group) {
  // The build directory may be closed to other users.
  if (m_program != m_path / "ompiup") {
    os::copy_entry(m_program, m_path / "ompiup");
    m_program = m_path / "ompiup";
  }
  const auto home = m_path / fmt::format("home-{}", user);
  fs::create_directories(home);
  REQUIRE(chown(home.c_str(), static_cast<uid_t>(user), static_cast<gid_t>(user)) == 0);
  m_environment.set("HOME", home.string());
  wrap(
      {"setpriv", fmt::format("--reuid={}", user), fmt::format("--regid={}", user), fmt::format("--groups={}", group)});
}

os::Command Sandbox::command(const Strings& arguments) const {
  os::Command command{.arguments = m_wrapper, .environment = m_environment, .directory = m_path};
  command.arguments.push_back(m_program.string());
  append(command.arguments, arguments);
  return command;
}

Result Sandbox::ompiup(const Strings& arguments) const { return result_of(command(arguments)); }

Json Sandbox::json(Strings arguments) const {
  arguments.insert(arguments.begin(), "--json");
  return ompiup(arguments).succeeds().json();
}

Result Sandbox::shell(const std::string& script, const Strings& interpreter) const {
  os::Command command{.arguments = interpreter, .environment = m_environment, .directory = m_path};
  command.arguments.push_back(script);
  command.environment.set("OMPIUP", m_program.string());
  return result_of(command);
}

fs::path Sandbox::toy_tree(const std::string& version, const std::string& note, const std::string& label) const {
  auto tree = m_path / ("sources" + os::sha256(note).substr(0, 4)) / ("openmpi-" + (label.empty() ? version : label));
  if (!os::is_dir(tree)) {
    const auto numbers = Version::parse(version).value_or(Version()).numbers();
    const auto greek = version.substr(std::min(version.size(), version.find_first_of("abr")));
    os::copy_tree(source_directory() / "tests/toy", tree);
    os::copy_entry(build_directory() / "tests/toy-configure", tree / "configure");
    put(tree / "VERSION", fmt::format("major={}\nminor={}\nrelease={}\ngreek={}\nrepo_rev=v{}\n", numbers[0],
                                      numbers[1], numbers[2], greek, version));
    put(tree / "NOTE", note);
  }
  return tree;
}

std::string Sandbox::toy(const std::string& version, const std::string& note, const std::string& label) const {
  const auto tree = toy_tree(version, note, label);
  auto archive = tree.string() + ".tar.bz2";
  if (!os::is_file(archive)) {
    shell(shell_command({"tar", "-cjf", archive, "-C", tree.parent_path().string(), tree.filename().string()}))
        .succeeds();
  }
  return archive;
}

Result Sandbox::try_install(const Strings& flags, const std::string& note) const {
  Strings arguments{"--json", "install", toy("4.1.4", note)};
  append(arguments, flags);
  return ompiup(arguments);
}

Json Sandbox::install(const Strings& flags, const std::string& note) const {
  return try_install(flags, note).succeeds().json()["installs"][0];
}

void Sandbox::build_by_hand(const std::string& version, const fs::path& prefix, const std::string& options) const {
  shell(fmt::format("cd {} && ./configure --prefix={} CC=gcc CXX=g++ {} && make && make install",
                    toy_tree(version, "by hand"), prefix, options))
      .succeeds();
}

fs::path Sandbox::fake_ucx() const {
  put(m_path / "ucx/include/ucp/api/ucp.h", "");
  put(m_path / "ucx/include/ucp/api/ucp_version.h", "#define UCP_API_MAJOR 1\n#define UCP_API_MINOR 15\n");
  shell("mkdir -p ucx/lib && gcc -shared -x c /dev/null -o ucx/lib/libucp.so").succeeds();
  return m_path / "ucx";
}

Background::Background(const os::Command& command)
    : m_log(command.directory / fs::unique_path("log-%%%%%%%%")), m_pid(fork()) {
  if (m_pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM); // a test that crashes must leave no cluster running
    const int log = open(m_log.c_str(), O_WRONLY | O_CREAT, 0644);
    if (dup2(log, 1) >= 0 && dup2(log, 2) >= 0 && chdir(command.directory.c_str()) == 0) {
      os::replace_process(command.arguments, command.environment);
    }
    _exit(127);
  }
}

Background::~Background() {
  if (m_pid > 0) {
    kill(m_pid, SIGTERM);
    wait();
  }
}

int Background::wait() {
  int status = 0;
  waitpid(std::exchange(m_pid, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::string module_system(const std::string& kind) {
  if (kind == "lmod") {
    return fmt::format("export LMOD_IGNORE_CACHE=1\nsource {}\n", quote_sh((lmod_directory() / "init/bash").string()));
  }
  return fmt::format("module() {{ local code; code=$(tclsh {} bash \"$@\") || return; eval \"$code\"; }}\n",
                     quote_sh(modulecmd().string()));
}

Strings column(const Json& objects, const std::string& key) {
  Strings values;
  for (const auto& object : objects) {
    values.push_back(object.at(key).is_string() ? object.at(key).get<std::string>() : object.at(key).dump());
  }
  return values;
}

} // namespace ompiup::test
