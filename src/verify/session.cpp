#include "verify/session.hpp"

#include "base/quote.hpp"
#include "os/files.hpp"

namespace ompiup::verify {
namespace {

// A tree at its prefix must find the planned libraries unaided. A relocated tree has RUNPATHs that name the live tree,
// whose bundled libraries would be found before the system's. So the directories of the planned libraries are added
// after the tree's own.
void set_library_path(os::Environment& environment, const tree::Tree& tree, const plan::Plan* plan) {
  Paths directories{tree.path / tree::library_directory(tree.path)};
  const bool needs_help = plan != nullptr && tree.is_relocated();
  if (needs_help) {
    append(directories, plan->build.private_library_directories());
  }
  append(directories, environment.paths("LD_LIBRARY_PATH"));
  if (needs_help) {
    append(directories, plan->build.system_library_directories());
  }
  environment.set_paths("LD_LIBRARY_PATH", directories);
}

void read_rank_file(JobRecord& record, const fs::path& file) {
  static const Pattern k_answer(R"(@(\S+) (.*))");
  static const Pattern k_mapping(R"((?:\S+ +){5}(/.*?)(?: \(deleted\))?)");
  for (const auto& line : lines(os::read_file(file))) {
    if (const auto answer = k_answer.parse(line)) {
      record.answers[answer->front()].push_back(answer->back());
    } else if (const auto mapping = k_mapping.parse(line)) {
      append_unique(record.loaded_files, mapping->front());
    }
  }
}

} // namespace

Session::Session(const Request& request, const recipe::Recipes& recipes, const recipe::Assets& assets)
    : m_request(request), m_recipes(recipes), m_assets(assets), m_tree(request.tree),
      m_scratch(os::small_scratch_parent(request.environment)), m_environment(request.environment) {
  m_environment.set(tree::relocation_variables(m_tree, recipes.environment));
  m_environment.set("TMPDIR", m_scratch.path().string());
  m_environment.prepend_path("PATH", m_tree.path / "bin");
  set_library_path(m_environment, m_tree, plan());
}

bool Session::is_skipped(const std::string& id) const {
  return contains(settings().skip, id) || contains(settings().skip, "all");
}

// ~/.openmpi holds one user's own parameters and plug-ins, which say nothing about the install.
os::Environment::Variables Session::without_user_defaults() const { return {{"HOME", m_scratch.path().string()}}; }

os::Outcome Session::run(const Strings& arguments, const os::Environment::Variables& extra, const fs::path& directory) {
  os::Command command{.arguments = arguments,
                      .environment = m_environment,
                      .directory = directory.empty() ? m_scratch.path() : directory,
                      .timeout = std::chrono::seconds(settings().timeout_seconds)};
  command.environment.set(extra);
  auto outcome = os::capture(command, std::size_t{directory.empty() ? 1U : 256U} << 20);
  m_report.log += fmt::format("$ {}\n{}[{}]\n", shell_command(arguments), outcome.text(), outcome.describe());
  return outcome;
}

const os::Outcome& Session::compile(const std::string& wrapper, const std::string& source) {
  if (!m_compiled.contains(wrapper)) {
    os::write_file(m_scratch.path() / source, m_assets.get("templates/" + source).text);
    m_compiled[wrapper] = run({m_tree.program(wrapper).string(), source, "-o", program_of(wrapper).string()});
  }
  return m_compiled.at(wrapper);
}

const tree::TreeInfo& Session::info() {
  if (m_info_failure) {
    throw Error(*m_info_failure);
  }
  if (m_info) {
    return *m_info;
  }
  auto environment = m_environment;
  environment.set(without_user_defaults());
  try {
    return m_info.emplace(tree::query_tree(m_tree.path, environment, std::chrono::seconds(settings().timeout_seconds)));
  } catch (const Error& error) {
    m_info_failure = error.diagnostic();
    m_report.log += fmt::format("{}\n{}\n", error.what(), join(error.diagnostic().details, "\n"));
    throw;
  }
}

Strings Session::mpirun() const {
  Strings arguments{m_tree.program("mpirun").string()};
  for (const auto& rule : m_recipes.environment.launch) {
    if (rule.releases.contains(m_tree.version) && (!rule.as_root || geteuid() == 0)) {
      append(arguments, rule.arguments);
    }
  }
  return arguments;
}

const JobRecord* Session::job(const std::string& wrapper) {
  if (m_jobs.contains(wrapper)) {
    return &m_jobs.at(wrapper);
  }
  if (!compile(wrapper, "check.c").ok()) {
    return nullptr;
  }
  const auto answers = m_scratch.path() / ("answers-" + wrapper);
  fs::create_directories(answers);
  auto arguments = mpirun();
  append(arguments, {"-np", std::to_string(k_ranks), program_of(wrapper).string(), answers.string()});
  for (const char* test : {"ring", "reduce-scatter", "reductions"}) {
    if (!is_skipped(test)) {
      arguments.emplace_back(test);
    }
  }
  auto& job = m_jobs[wrapper];
  job.outcome = run(arguments, without_user_defaults());
  for (const auto& file : os::expand_glob(answers, "rank.*")) {
    read_rank_file(job, file);
  }
  return &job;
}

std::string Session::explain(const os::Outcome& outcome) const {
  constexpr std::size_t k_shown = 300;
  const auto said = join(words(Pattern("-{20,}").replace(outcome.err + outcome.out, "")), " ");
  auto how = outcome.end == os::Outcome::End::timed_out
                 ? fmt::format("did not finish in {}s", settings().timeout_seconds)
                 : outcome.describe();
  if (said.empty()) {
    return how;
  }
  return fmt::format("{}: {}{}", how, said.substr(0, k_shown), said.size() > k_shown ? "..." : "");
}

} // namespace ompiup::verify
