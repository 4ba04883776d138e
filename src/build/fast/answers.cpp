#include "build/fast/answers.hpp"

#include "os/files.hpp"
#include "os/hash.hpp"

namespace ompiup::build {
namespace {

constexpr std::size_t k_max_script = std::size_t{256} << 20;

// The version is masked, because a snapshot's name appears all over its configure script but changes no test.
std::string script_digest(const fs::path& script) {
  static const Pattern k_version("^PACKAGE_VERSION='(.+)'$");
  const auto text = os::read_file(script, k_max_script);
  const auto version = k_version.capture(text);
  return os::sha256(version.empty() ? text : replace_all(text, version, "VERSION"));
}

std::string answers_in(const fs::path& log, const recipe::SpeedRecipe& recipe) {
  static const Pattern k_assignment(R"((\w+)=(?:[-+./\w]*|'[^']*'))");
  const auto text = os::read_file(log, k_max_script);
  const auto start = std::min(text.rfind("## Cache variables. ##"), text.size());
  std::string answers;
  for (const auto& line : lines(text.substr(start, text.find("## Output variables. ##", start) - start))) {
    const auto name = k_assignment.parse(line).value_or(Strings{""}).front();
    if (matches_any_glob(name, recipe.reusable_answers) && !matches_any_glob(name, recipe.fresh_answers)) {
      answers += line + "\n";
    }
  }
  return answers;
}

} // namespace

Answers::Answers(fs::path source, fs::path prefix, fs::path earlier, const recipe::SpeedRecipe& recipe)
    : m_source(std::move(source)), m_prefix(std::move(prefix)), m_earlier(std::move(earlier)), m_recipe(recipe) {
  // The format of the results. Raise it when those of an older ompiup can no longer be compared with ours.
  std::string facts = "2";
  os::walk(m_source, [&](const fs::path& relative, const struct stat& status) {
    if (S_ISREG(status.st_mode) && relative.extension() != ".c" &&
        matches_any_glob(relative.string(), recipe.configure_inputs)) {
      const auto file = m_source / relative;
      facts += relative.string() + (relative.filename() == "configure" ? script_digest(file) : os::hash_file(file));
    }
  });
  m_inputs = os::sha256(facts);
}

fs::path Answers::directory() const {
  return os::try_read(m_earlier / "inputs") == m_inputs ? m_earlier / "tree" : fs::path();
}

bool Answers::is_distrusted() const { return os::try_read(m_earlier / "distrusted") == m_inputs; }

Paths Answers::configured_directories() const {
  Paths directories;
  os::walk(m_source, [&](const fs::path& relative, const struct stat&) {
    if (relative.filename() == "config.status") {
      directories.push_back(relative.parent_path());
    }
  });
  return directories;
}

// Every substitution and macro, as config.status hands them to awk.
std::string Answers::results() const {
  static const Pattern k_result(R"re([SD]\["(\w+)"\]=(.*))re");
  std::string facts;
  for (const auto& directory : configured_directories()) {
    // It cuts long values into pieces, at any character.
    const auto script =
        replace_all(os::read_file(m_source / directory / "config.status", k_max_script), "\"\\\n\"", "");
    for (const auto& line : lines(script)) {
      if (const auto result = k_result.parse(line); result && !m_recipe.varies(result->front())) {
        facts += fmt::format("{}: {} {}\n", directory, result->front(),
                             join(words(replace_all(result->back(), m_prefix.string(), "PREFIX")), " "));
      }
    }
  }
  return facts;
}

bool Answers::gave_same_results() const { return os::try_read(m_earlier / "results") == results(); }

void Answers::save(const fs::path& directory, bool trusted) const {
  fs::create_directories(directory);
  os::write_file(directory / (trusted ? "inputs" : "distrusted"), m_inputs);
  os::write_file(directory / "results", results());
  for (const auto& configured : configured_directories()) {
    const auto place = directory / "tree" / os::real_path(m_source / configured);
    fs::create_directories(place);
    os::write_file(place / "answers", answers_in(m_source / configured / "config.log", m_recipe));
  }
}

} // namespace ompiup::build
