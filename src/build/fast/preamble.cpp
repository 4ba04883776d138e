#include "build/fast/preamble.hpp"

#include "os/files.hpp"

#include <set>
#include <utility>

namespace ompiup::build {
namespace {

// Costs are in bytes of header text. Measured with GCC 12: writing a header takes four times as long as parsing it.
constexpr std::int64_t k_write_factor = 4;
constexpr std::int64_t k_start_cost = 800'000;
constexpr std::int64_t k_load_cost = 100'000;
constexpr std::int64_t k_system_header_cost = 15'000;

std::string without_comments(const std::string& text) {
  static const Pattern k_comment(R"((?s)/\*.*?\*/|//[^\n]*)");
  return k_comment.replace(text, " ");
}

Strings included_names(const std::string& text) {
  static const Pattern k_include(R"(^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+))");
  return k_include.capture_all(text);
}

struct Header {
  std::int64_t size = 0;
  bool guarded = false;
  Strings includes;
};

class HeaderScanner {
public:
  void search_in(Paths directories) {
    m_directories = std::move(directories);
    m_found.clear();
  }

  // An estimate of what including `name` adds to `seen`: conditions are ignored.
  std::int64_t added_cost(const std::string& name, std::set<std::string>& seen) {
    if (!seen.insert(name).second) {
      return 0;
    }
    const auto* header = find(name);
    if (header == nullptr) {
      return k_system_header_cost;
    }
    auto cost = header->size;
    for (const auto& other : header->includes) {
      cost += added_cost(other, seen);
    }
    return cost;
  }

  // The source's own #include follows the precompiled one, and must then do nothing.
  bool may_come_twice(const std::string& name) {
    const auto* header = find(name);
    return header == nullptr || header->guarded;
  }

private:
  const Header* find(const std::string& name) {
    const auto [found, is_new] = m_found.try_emplace(name);
    for (auto directory = m_directories.begin(); is_new && directory != m_directories.end(); ++directory) {
      if (os::is_file(*directory / name)) {
        return found->second = &read(*directory / name);
      }
    }
    return found->second;
  }

  const Header& read(const fs::path& file) {
    static const Pattern k_guard(R"((?s)\s*#\s*(?:ifndef\s+|if\s*!\s*defined[\s(]+)(\w+)[\s)]*#\s*define\s+(\w+).*)");
    const auto [header, is_new] = m_headers.try_emplace(file.string());
    if (is_new) {
      const auto text = os::read_file(file);
      const auto code = without_comments(text);
      const auto guard = k_guard.parse(code.substr(0, 500));
      header->second = {.size = std::ssize(text),
                        .guarded = guard && guard->front() == guard->back(),
                        .includes = included_names(code)};
    }
    return header->second;
  }

  Paths m_directories;
  std::map<std::string, const Header*> m_found;
  std::map<std::string, Header> m_headers;
};

struct Candidate {
  std::int64_t cost = 0;
  std::vector<const Compilation*> compilations;
};

std::map<std::string, Candidate> candidates_of(const std::vector<const Compilation*>& group, HeaderScanner& scanner) {
  std::map<std::string, Candidate> candidates;
  for (const auto* compilation : group) {
    std::string preamble;
    for (const auto& piece :
         leading_includes(os::try_read(compilation->directory / compilation->source).value_or(""))) {
      if (!std::ranges::all_of(included_names(piece), [&](const auto& name) { return scanner.may_come_twice(name); })) {
        break;
      }
      preamble += piece;
      candidates[preamble].compilations.push_back(compilation);
    }
  }
  std::erase_if(candidates, [](const auto& entry) { return std::ssize(entry.second.compilations) <= k_write_factor; });
  for (auto& [preamble, candidate] : candidates) {
    std::set<std::string> seen;
    for (const auto& name : included_names(preamble)) {
      candidate.cost += scanner.added_cost(name, seen);
    }
  }
  return candidates;
}

// Takes the preamble that saves most, given those taken so far, until none saves anything.
std::vector<Batch> batches_of(const std::map<std::string, Candidate>& candidates) {
  std::map<const Compilation*, std::string> chosen;
  const auto gain = [&](const Compilation* compilation, const Candidate& candidate) {
    return candidate.cost - (chosen.contains(compilation) ? candidates.at(chosen.at(compilation)).cost : k_load_cost);
  };
  const auto saving = [&](const auto& entry) {
    auto total = -k_start_cost - k_write_factor * entry.second.cost;
    for (const auto* compilation : entry.second.compilations) {
      total += std::max<std::int64_t>(0, gain(compilation, entry.second));
    }
    return total;
  };
  for (auto best = std::ranges::max_element(candidates, {}, saving); best != candidates.end() && saving(*best) > 0;
       best = std::ranges::max_element(candidates, {}, saving)) {
    for (const auto* compilation : best->second.compilations) {
      if (gain(compilation, best->second) > 0) {
        chosen[compilation] = best->first;
      }
    }
  }
  std::map<std::string, std::vector<const Compilation*>> by_preamble;
  for (const auto& [compilation, preamble] : chosen) {
    by_preamble[preamble].push_back(compilation);
  }
  std::vector<Batch> batches;
  for (const auto& [preamble, sharers] : by_preamble) {
    if (std::ssize(sharers) > k_write_factor) {
      batches.push_back({.preamble = preamble, .compilations = sharers});
    }
  }
  return batches;
}

} // namespace

Strings leading_includes(const std::string& source) {
  static const Pattern k_include(R"(#\s*include\s*([<"][-+./\w]+[>"]))");
  static const Pattern k_condition(R"(#\s*if(?:def)?\s+\w*HAVE_\w+)");
  static const Pattern k_end(R"(#\s*endif)");
  Strings pieces;
  std::string open; // a condition and its includes so far
  for (const auto& raw : lines(without_comments(source.substr(0, 16384)))) {
    const auto line = trim(raw);
    const auto include = k_include.parse(line);
    if (include && open.empty()) {
      pieces.push_back(fmt::format("#include {}\n", include->front()));
    } else if (include || (open.empty() && k_condition.matches(line))) {
      open += line + "\n";
    } else if (!open.empty() && k_end.matches(line)) {
      pieces.push_back(std::exchange(open, {}) + "#endif\n");
    } else if (!line.empty()) {
      break;
    }
  }
  return pieces;
}

std::vector<Batch> choose_batches(const std::vector<const Compilation*>& compilations) {
  // Quoted includes are sought beside the source first, so its directory counts as a flag does.
  std::map<std::tuple<fs::path, fs::path, Strings>, std::vector<const Compilation*>> groups;
  for (const auto* each : compilations) {
    groups[{each->directory, fs::path(each->source).parent_path(), each->command}].push_back(each);
  }
  HeaderScanner scanner;
  std::vector<Batch> batches;
  for (const auto& [key, group] : groups) {
    Paths directories{std::get<0>(key) / std::get<1>(key)};
    append(directories, group.front()->include_directories());
    scanner.search_in(directories);
    append(batches, batches_of(candidates_of(group, scanner)));
  }
  return batches;
}

} // namespace ompiup::build
