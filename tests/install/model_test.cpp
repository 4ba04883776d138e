#include "base/pattern.hpp"
#include "harness/random.hpp"
#include "harness/toy_site.hpp"
#include "harness/tracer.hpp"

// Random sequences of commands on one name, each compared with a simple model of what was last asked for.
namespace ompiup::test {
namespace {

// What a tree holds. Each command runs with its step's number in a variable that configure records, so `build` tells
// any two compilations apart.
struct Held {
  int source = 0;
  int settings = 0;
  int build = 0;

  bool has_same_plan(const Held& other) const { return source == other.source && settings == other.settings; }
  bool operator==(const Held&) const = default;
};

struct Published {
  int generation = 0;
  Held held;
};

// Ends a sequence.
struct Departure {
  std::string what;
};

void expect(bool condition, const std::string& what) {
  if (!condition) {
    throw Departure{what};
  }
}

class ModelRun : private ToySite {
public:
  // The first release has no `action` in `plan` and no `rebuild --dry-run`, so it is not asked for those.
  ModelRun(std::uint64_t seed, const fs::path& tested) : m_random(seed), m_foretells_all(tested == program()) {
    box.use_program(tested);
    // The first release asks Debian's rpm for packages, which then writes in the home even in a dry run.
    if (tested != program()) {
      put(box / "bin/rpm", "#!/bin/sh\nexit 1\n");
      box.environment().prepend_path("PATH", box / "bin");
    }
    m_keep = static_cast<int>(m_random.below(3)) + 1;
    if (seed % 2 == 1) {
      prefix = box / "opt/x";
    }
    if (seed % 4 < 2) {
      box.use_binary_cache();
    }
    fs::create_directories(box / "opt");
    ask_for(0, 0);
  }

  // The first departure from the model, with the steps that led to it.
  std::optional<std::string> run(int steps) {
    static const std::vector<std::pair<const char*, void (ModelRun::*)()>> k_steps{
        {"install", &ModelRun::plain_install},
        {"source", &ModelRun::change_source},
        {"source", &ModelRun::change_source},
        {"settings", &ModelRun::change_settings},
        {"settings", &ModelRun::change_settings},
        {"settings", &ModelRun::change_settings},
        {"force", &ModelRun::force},
        {"force", &ModelRun::force},
        {"rebuild", &ModelRun::rebuild_step},
        {"rebuild", &ModelRun::rebuild_step},
        {"rollback", &ModelRun::roll_back},
        {"rollback", &ModelRun::roll_back},
        {"remove", &ModelRun::remove},
        {"sync", &ModelRun::sync},
        {"gc", &ModelRun::collect},
        {"kill", &ModelRun::kill_install},
        {"kill", &ModelRun::kill_install},
        {"copy", &ModelRun::work_in_copy},
        {"move", &ModelRun::work_in_moved_root},
        {"foreign", &ModelRun::add_foreign_file}};
    Strings taken;
    try {
      for (m_step = 1; m_step <= steps; ++m_step) {
        const auto& [name, step] = k_steps[m_live ? m_random.below(k_steps.size()) : 0];
        taken.emplace_back(name);
        hide(std::to_string(m_step));
        (this->*step)();
        compare();
      }
    } catch (const Departure& departure) {
      return fmt::format("{}, after: {}", departure.what, join(taken, " "));
    }
    return std::nullopt;
  }

private:
  void ask_for(int source, int settings) {
    m_asked = {.source = source, .settings = settings};
    put(checkout / "NOTE", std::to_string(source));
    box.profile(
        fmt::format("keep: {}\nmca: {{btl_tcp_if_include: eth{}}}\ninstalls: [{{spec: {}, name: x, prefix: {}}}]\n",
                    m_keep, settings, checkout, prefix));
  }

  std::optional<Published> look() const {
    const auto installs = box.json({"list"})["installs"];
    if (installs.empty()) {
      return std::nullopt;
    }
    const auto setting = Pattern(R"(= eth(\d))").capture(os::read_file(prefix / "etc/openmpi-mca-params.conf"));
    return Published{installs[0]["generation"], {std::stoi(note()), std::stoi(setting), std::stoi(hidden())}};
  }

  void compare() const {
    const auto seen = look();
    expect(seen.has_value() == m_live.has_value(), "wrong tree: it is installed or gone against the model");
    expect(!seen || seen->held == m_live->held, "wrong tree: it is not what was last asked for");
    expect(os::is_file(box.root() / "modulefiles/openmpi/x") == seen.has_value(), "wrong module");
    const auto found = words(box.shell("find root opt -name 'mine-*' -exec cat {} +").out);
    expect(std::ranges::all_of(m_foreign, [&](const std::string& text) { return contains(found, text); }),
           "lost data: a foreign file is gone");
  }

  // Runs a command that must change nothing.
  Result dry_run(const Strings& arguments) const {
    const auto before = snapshot(box.path(), Times::ignored);
    auto result = box.ompiup(arguments);
    expect(snapshot(box.path(), Times::ignored) == before, "dry run: it changed something");
    return result;
  }

  // Runs the command after its dry run, and gives its entry of `installs`.
  Json foretold(Strings arguments, int expected_code, bool has_dry_run) const {
    arguments.insert(arguments.begin(), "--json");
    auto dry_arguments = arguments;
    dry_arguments.emplace_back("--dry-run");
    const auto dry = has_dry_run ? std::optional(dry_run(dry_arguments)) : std::nullopt;
    const auto real = box.ompiup(arguments);
    expect(real.code == expected_code, fmt::format("exit code: {}, with {}", real.code, real.err));
    auto entry = real.json()["installs"][0];
    for (const char* key : {"outcome", "action", "reasons"}) {
      expect(!dry || dry->json()["installs"][0][key] == entry[key], fmt::format("dry run: another {}", key));
    }
    return entry;
  }

  bool is_rejected(const Held& plan) const {
    return m_rejected.contains({plan.source, plan.settings}) || m_rejected.contains({plan.source, -1});
  }

  void accept(const Held& plan) {
    m_rejected.erase({plan.source, plan.settings});
    m_rejected.erase({plan.source, -1});
  }

  enum class Binaries { of_live_tree, any_sound, fresh };

  // A new generation has gone live. It may reuse a build only if none was asked for since, and none that was rolled
  // back.
  void note_published(Binaries wanted, bool compiled) {
    const auto seen = look();
    expect(seen && seen->held.has_same_plan(m_asked), "wrong tree: it is not what was last asked for");
    const int build = seen->held.build;
    const bool is_same_source = m_live && m_live->held.source == m_asked.source;
    expect(compiled == (build == m_step), "outcome: it says otherwise than what happened");
    expect(wanted != Binaries::fresh || compiled, "wrong binaries: they were not compiled");
    expect(wanted != Binaries::of_live_tree || !is_same_source || build == m_live->held.build,
           "wrong binaries: they are not the live ones");
    expect(build >= m_last_build[m_asked.source] && !m_bad_builds.contains(build),
           "wrong binaries: they were superseded or rolled back");
    std::erase_if(m_history, [&](const Published& each) { return each.generation == seen->generation; });
    if (m_live) {
      m_history.push_back(*m_live);
      accept(m_live->held);
    }
    accept(m_asked);
    m_live = seen;
    m_last_build[m_asked.source] = build;
  }

  void note_install(const Json& entry) {
    if (m_live && (m_live->held.has_same_plan(m_asked) || is_rejected(m_asked))) {
      expect(entry["outcome"] == "unchanged", "outcome: there was nothing to do");
    } else {
      note_published(Binaries::of_live_tree, entry["outcome"] == "built");
    }
  }

  Strings request(const char* verb) const {
    return {verb, checkout.string(), "--name", "x", "--prefix", prefix.string()};
  }

  void plain_install() {
    auto plan = request("plan");
    plan.emplace_back("--json");
    const auto planned = dry_run(plan).json();
    const auto entry = foretold(request("install"), 0, false);
    for (const char* key : {"action", "decision", "reasons"}) {
      expect(!m_foretells_all || planned[key] == entry[key], fmt::format("plan: another {}", key));
    }
    note_install(entry);
  }

  void sync() { note_install(foretold({"sync"}, 0, true)); }

  // The change is installed now, or is left for whatever comes next.
  void perhaps_install() {
    const auto choice = m_random.below(4);
    if (choice == 0) {
      sync();
    } else if (choice != 1) {
      plain_install();
    }
  }

  int another(int value) { return (value + 1 + static_cast<int>(m_random.below(2))) % 3; }

  void change_source() {
    ask_for(another(m_asked.source), m_asked.settings);
    perhaps_install();
  }

  void change_settings() {
    ask_for(m_asked.source, another(m_asked.settings));
    perhaps_install();
  }

  void force() {
    auto command = request("install");
    command.emplace_back("--force");
    note_published(Binaries::fresh, foretold(command, 0, false)["outcome"] == "built");
  }

  void rebuild_step() {
    const bool forced = m_random.below(2) == 0;
    const auto command = forced ? Strings{"rebuild", "x", "--force"} : Strings{"rebuild", "x"};
    if (!forced && is_rejected(m_asked) && !m_live->held.has_same_plan(m_asked)) {
      expect(!m_foretells_all || foretold(command, 0, true)["outcome"] == "unchanged",
             "outcome: a rollback was undone");
    } else if (m_live->held.source == m_asked.source) {
      note_published(forced ? Binaries::fresh : Binaries::any_sound,
                     foretold(command, 0, m_foretells_all)["outcome"] == "built");
    } else if (m_foretells_all) {
      foretold(command, 4, true);
    }
  }

  void roll_back() {
    const auto on_disk = column(box.json({"show", "x"})["generations"], "generation");
    const auto is_pruned = [&](const Published& each) { return !contains(on_disk, std::to_string(each.generation)); };
    std::erase_if(m_history, is_pruned);
    const auto result = box.ompiup({"rollback", "x"});
    expect(result.code == (m_history.empty() ? 1 : 0), "exit code: of rollback, with " + result.err);
    if (m_history.empty()) {
      return;
    }
    const auto undone = m_live->held;
    m_live = m_history.back();
    m_history.pop_back();
    const auto& held = m_live->held;
    accept(held);
    m_rejected.insert({undone.source, undone.source == held.source ? undone.settings : -1});
    m_bad_builds.insert(undone.build);
    m_bad_builds.erase(held.build);
    m_last_build[undone.source] = 0;
    m_last_build[held.source] = held.build;
  }

  void remove() {
    box.json({"remove", "x"});
    m_live.reset();
    m_history.clear();
    m_rejected.clear();
  }

  void collect() {
    const auto listed = dry_run({"gc", "--dry-run", "--json"}).json()["removed"];
    expect(column(box.json({"gc"})["removed"], "what") == column(listed, "what"), "dry run: gc took something else");
  }

  // Kills a forced install just before one of its changes to the disk. Either tree may be live afterwards.
  void kill_install() {
    auto command = request("install");
    command.emplace_back("--force");
    // Most steps fill the stage, so half of the kills wait for the journal instead.
    const bool at_the_swap = m_random.below(2) == 0;
    auto steps_left = m_random.below(at_the_swap ? 8 : 120);
    trace_disk_steps(box.command(command), box.path(), [&](std::size_t) {
      const bool counts = !at_the_swap || os::is_present(box.root() / ".store/x/publishing.json");
      return !counts || steps_left-- > 0;
    });
    // The killed run's compiler may still be writing there.
    eventually([&] {
      return box.shell(fmt::format("ls -l /proc/[0-9]*/cwd 2>/dev/null | grep {}/tmp", box.path())).code != 0;
    });
    const auto forecast = dry_run({"sync", "--dry-run", "--json"}).json()["installs"][0]["action"];
    const auto seen = look();
    expect(dry_run({"sync", "--dry-run", "--json"}).json()["installs"][0]["action"] == forecast,
           "dry run: it did not foresee the recovery");
    if (seen && seen->held.build == m_step) {
      note_published(Binaries::fresh, true);
    }
  }

  void work_in_copy() {
    box.shell("cp -a root copy").succeeds();
    box.ompiup({"gc", "--root", "copy"});
    box.ompiup({m_random.pick({"remove", "rollback"}), "x", "--root", "copy"});
    os::remove_tree(box / "copy");
    expect(os::is_dir(prefix), "lost data: a copy of the root removed the install");
  }

  void work_in_moved_root() { box.shell("mv root moved; $OMPIUP gc --root moved; mv moved root").succeeds(); }

  void add_foreign_file() {
    const auto name = fmt::format("mine-{}", m_step);
    const Paths places{prefix / "share", prefix / "lib/mine",     prefix / "etc",
                       box.root(),       box.root() / ".store/x", prefix.parent_path()};
    put(places[m_random.below(places.size())] / name, name + "\n");
    m_foreign.push_back(name);
  }

  Random m_random;
  bool m_foretells_all;
  int m_keep = 1;
  int m_step = 0;

  Held m_asked;
  std::optional<Published> m_live;
  std::vector<Published> m_history;
  std::set<std::pair<int, int>> m_rejected; // a source with its settings, or with -1 for any
  std::set<int> m_bad_builds;
  std::map<int, int> m_last_build; // by source
  Strings m_foreign;
};

std::uint64_t number_from(const char* variable, std::int64_t otherwise) {
  return static_cast<std::uint64_t>(parse_integer(os::Environment::current().get(variable)).value_or(otherwise));
}

constexpr int k_model_steps = 25;

TEST_CASE("after any sequence of commands, the live tree holds what was last asked for", "[model]") {
  const auto first = number_from("OMPIUP_TEST_SEED", 1);
  for (auto seed = first; seed < first + number_from("OMPIUP_TEST_SEQUENCES", 4); ++seed) {
    CAPTURE(seed);
    const auto departure = ModelRun(seed, program()).run(k_model_steps);
    INFO(departure.value_or(""));
    CHECK_FALSE(departure.has_value());
  }
}

TEST_CASE("the model finds the faults of the first release", "[model]") {
  Strings departures;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    departures.push_back(ModelRun(seed, first_release()).run(k_model_steps).value_or("none"));
    fmt::print("seed {}: {}\n", seed, departures.back());
  }
  CHECK_THAT(join(departures, "\n"), Contains("wrong binaries"));
}

} // namespace
} // namespace ompiup::test
