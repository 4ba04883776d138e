#include "store/slot.hpp"

#include "base/error.hpp"
#include "os/files.hpp"

#include <cstring>

namespace ompiup::store {

Slot::Slot(fs::path root, std::string name, const fs::path& prefix) : m_root(std::move(root)), m_name(std::move(name)) {
  // A reader holds no lock, so a file may be renamed to another of these between the look and the read.
  for (const auto& file : {state_file(), journal_file(), removal_file(), state_file()}) {
    try {
      if (os::is_present(file)) {
        m_state = State::read(file);
        return;
      }
    } catch (const Error&) {
      if (os::is_present(file)) {
        throw;
      }
    }
  }
  if (prefix != m_root / m_name && !has_metadata(m_root / m_name)) {
    m_state.prefix = prefix;
  }
}

fs::path Slot::shelf() const {
  return is_in_root() ? home()
                      : prefix().parent_path() / ".ompiup-store" / fmt::format("{}@{}", prefix().filename(), m_name);
}

bool Slot::has_unfinished_change() const { return os::is_present(journal_file()) || os::is_present(removal_file()); }

bool Slot::is_out_of_sight() const {
  return !is_in_root() && m_state.last_generation > 0 && !has_unfinished_change() && !has_metadata(prefix()) &&
         !os::is_dir(shelf());
}

std::vector<Generation> Contents::generations() const {
  auto all = shelved;
  if (live) {
    all.push_back(*live);
  }
  std::ranges::sort(all, std::greater(), &Generation::number);
  return all;
}

Contents Slot::contents() const {
  if (os::is_present(removal_file())) {
    return {};
  }
  Contents contents{.state = m_state, .live = live()};
  contents.shelved = shelved_generations(contents.unreadable);
  if (!os::is_present(journal_file())) {
    return contents;
  }
  contents.state = State::read(journal_file());
  const auto incoming_place = shelved(contents.state.incoming);
  if (!os::is_dir(incoming_place)) {
    return contents;
  }
  // That directory holds the incoming generation before the exchange, and the outgoing one after it.
  std::optional<Generation> outgoing = Generation{.path = incoming_place, .record = Record::read(incoming_place)};
  if (outgoing->number() == contents.state.incoming) {
    std::swap(outgoing, contents.live);
    contents.live->live = true;
    std::erase_if(contents.shelved, [&](const Generation& each) { return each.path == incoming_place; });
  }
  if (outgoing) {
    outgoing->live = false;
    contents.shelved.push_back(*outgoing);
    std::ranges::sort(contents.shelved, std::greater(), &Generation::number);
  }
  return contents;
}

std::optional<Generation> Slot::live() const {
  if (!has_metadata(prefix())) {
    return std::nullopt;
  }
  Generation live{.path = prefix(), .record = Record::read(prefix()), .live = true};
  return live.record.plan.name == m_name ? std::optional(std::move(live)) : std::nullopt;
}

void Slot::require_own_prefix() const {
  if (const auto owner = has_metadata(prefix()) ? Record::read(prefix()).plan.name : m_name; owner != m_name) {
    throw Error(ExitCode::cannot_build, "prefix-taken",
                fmt::format("`{}` holds the install `{}`, not `{}`", prefix(), owner, m_name),
                "use that name, or choose another place; a copy of an install is yours to move or delete");
  }
}

std::vector<int> Slot::shelved_numbers() const {
  std::vector<int> numbers;
  for (const auto& entry : os::list_directory(shelf())) {
    const auto number = static_cast<int>(parse_integer(entry.filename().string()).value_or(0));
    if (number > 0 && entry == shelved(number) && !os::is_link(entry)) {
      numbers.push_back(number);
    }
  }
  std::ranges::sort(numbers, std::greater());
  return numbers;
}

std::vector<Generation> Slot::shelved_generations(Findings& problems) const {
  std::vector<Generation> generations;
  for (const int number : shelved_numbers()) {
    try {
      // In the midst of an exchange, the directory of the incoming generation holds the outgoing one.
      if (auto record = Record::read(shelved(number)); record.generation == number) {
        generations.push_back({.path = shelved(number), .record = std::move(record)});
      }
    } catch (const Error& error) {
      if (os::is_present(shelved(number))) {
        problems.push_back(as_warning(error));
      }
    }
  }
  return generations;
}

Generation Slot::generation(int number) const {
  if (os::is_dir(shelved(number))) {
    if (auto record = Record::read(shelved(number)); record.generation == number) {
      return {.path = shelved(number), .record = std::move(record)};
    }
  }
  if (auto current = live(); current && current->number() == number) {
    return *current;
  }
  throw Error(ExitCode::failure, "not-installed", fmt::format("there is no generation {}@{}", m_name, number),
              fmt::format("`ompiup show {}` lists its generations", m_name));
}

bool is_copied_tree(const fs::path& root, const std::string& name) {
  try {
    return !os::is_dir(root / ".store" / name) && Record::read(root / name).plan.name != name;
  } catch (const Error&) {
    return false;
  }
}

Strings installed_names(const fs::path& root) {
  Strings names;
  for (const auto& home : os::list_directory(root / ".store")) {
    if (!home.filename().string().starts_with('.') && !os::expand_glob(home, "*.json").empty()) {
      names.push_back(home.filename().string());
    }
  }
  for (const auto& tree : os::list_directory(root)) {
    if (has_metadata(tree) && !os::is_link(tree) && !is_copied_tree(root, tree.filename().string())) {
      names.push_back(tree.filename().string());
    }
  }
  std::ranges::sort(names, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

Finding as_warning(const std::exception& exception) {
  return as_finding(diagnose_exception(exception), Severity::warning);
}

} // namespace ompiup::store
