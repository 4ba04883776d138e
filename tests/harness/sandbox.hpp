#pragma once

#include "base/json.hpp"
#include "harness/catch.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/tree.hpp"

#include <csignal>
#include <set>

namespace ompiup::test {

fs::path source_directory();
fs::path build_directory();
// Where the tests' packages put their programs, which is /usr/bin unless they came from conda-forge.
fs::path tools_directory();
// The PATH that every test starts with, and a program on it.
std::string system_path();
fs::path system_program(const std::string& name);
fs::path lmod_directory();
// Environment Modules' program, a Tcl script.
fs::path modulecmd();
inline fs::path program() { return build_directory() / "ompiup"; }
// The program of the first release, which scripts/test builds. The test is skipped if it is not there.
fs::path first_release();
// What to put in front of a command to run it as on a file system with `no-exchange` or `no-locks`.
inline Strings limited_fs(const std::string& limit) {
  return {(build_directory() / "tests/limited-fs").string(), limit};
}

// Makes the parents too. Text that starts with `#!` becomes a program.
void put(const fs::path& file, const std::string& text);
void append_to(const fs::path& file, const std::string& text);
// Every path below `directory` with its mode, owner and content, to show that nothing changed.
enum class Times { ignored, compared };
std::map<std::string, std::string> snapshot(const fs::path& directory, Times times = Times::ignored);
// Ends the test, which ctest then reports as skipped, unless one of its assertions has failed.
[[noreturn]] void skip(const std::string& reason);
// Skips the test unless it runs as root.
void require_root();
// Polls for up to half a minute.
bool eventually(const std::function<bool()>& condition);

struct Result {
  int code = 0;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
  // Both fail the test, showing the output, if the command did otherwise.
  const Result& succeeds() const;
  const Result& fails(int expected_code, const std::string& words) const;
};

// A home, a root and a cache of its own, and a site profile that keeps the host's hardware and the network out.
class Sandbox {
public:
  // In a new directory, or in a lasting one that several tests share.
  explicit Sandbox(const fs::path& directory = {});

  fs::path operator/(const fs::path& relative) const { return m_path / relative; }
  const fs::path& path() const { return m_path; }
  fs::path root() const { return m_path / "root"; }
  os::Environment& environment() { return m_environment; }

  void profile(const std::string& text) const { put(m_path / "ompiup.yaml", text); }
  // Lets detection decide everything. Upstream stays off.
  void use_host() const;
  // The binary cache is off otherwise: it would answer for a toy whose planted fault its key cannot see.
  void use_binary_cache() const;
  void use_program(const fs::path& file) { m_program = file; }
  // Goes in front of every ompiup command.
  void wrap(const Strings& words) { m_wrapper = words; }
  // From now on ompiup runs as this user, who gets a home of its own.
  void become(int user, int group);

  os::Command command(const Strings& arguments) const;
  Result ompiup(const Strings& arguments) const;
  // The JSON of a command that must succeed.
  Json json(Strings arguments) const;
  Result shell(const std::string& script, const Strings& interpreter = {"bash", "-ec"}) const;

  // A toy source tree, and the archive of one. `note` is installed as share/NOTE.
  fs::path toy_tree(const std::string& version, const std::string& note = "", const std::string& label = "") const;
  std::string toy(const std::string& version, const std::string& note = "", const std::string& label = "") const;
  // Installs a toy 4.1.4, and gives its entry of the JSON.
  Json install(const Strings& flags = {}, const std::string& note = "") const;
  Result try_install(const Strings& flags = {}, const std::string& note = "") const;
  // Builds a toy with configure and `make install`, as an admin would.
  void build_by_hand(const std::string& version, const fs::path& prefix, const std::string& options = "") const;
  // A prefix that passes for UCX.
  fs::path fake_ucx() const;

private:
  std::optional<os::TemporaryDirectory> m_temporary;
  fs::path m_path;
  fs::path m_program;
  os::Environment m_environment;
  Strings m_wrapper;
};

// A command that runs while the test goes on.
class Background {
public:
  explicit Background(const os::Command& command);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  pid_t pid() const { return m_pid; }
  std::string output() const { return os::try_read(m_log).value_or(""); }
  // The exit code, or 128 and the signal.
  int wait();

private:
  fs::path m_log;
  pid_t m_pid = 0;
};

// The shell text that defines `module`, for "lmod" or "tcl".
std::string module_system(const std::string& kind);

// The values of `key` in an array of objects.
Strings column(const Json& objects, const std::string& key);

} // namespace ompiup::test
