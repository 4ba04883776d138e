#include "base/quote.hpp"
#include "cli/verbs.hpp"
#include "store/slot.hpp"
#include "verify/verify.hpp"

#include <utility>

namespace ompiup::cli {
namespace {

// The words up to the cursor, without the program. The last one is being typed, and may be empty.
Strings typed_words(const std::string& line) {
  for (const char* closing : {"", "'", "\""}) {
    if (auto typed = split_shell_words(line + "." + closing); typed && typed->size() > 1) {
      typed->back().pop_back();
      return {typed->begin() + 1, typed->end()};
    }
  }
  return {""};
}

Strings offered_specs(const recipe::ReleaseRecipe& releases) {
  Strings specs{"latest"};
  for (const auto& [version, checksum] : releases.checksums) {
    specs.push_back(release_spec(version));
  }
  for (const auto& branch : keys_of(releases.branches)) {
    specs.push_back("nightly:" + branch);
  }
  return specs;
}

Strings offered_generations(const fs::path& root, const std::string& name) {
  const store::Slot slot(root, name);
  auto numbers = slot.shelved_numbers();
  if (const auto live = slot.live()) {
    numbers.push_back(live->number());
  }
  Strings labels;
  std::ranges::transform(numbers, std::back_inserter(labels), [&](int n) { return fmt::format("{}@{}", name, n); });
  return labels;
}

class Completer {
public:
  Completer(const CLI::App& program, const std::string& line) : m_program(program) {
    auto typed = typed_words(line);
    m_word = typed.back();
    typed.pop_back();
    std::ranges::for_each(typed, [this](const std::string& word) { read(word); });
  }

  // The first line is "files" or "none", and tells the shell what to offer if no word fits. Each further line holds a
  // word, a tab and the word's meaning.
  std::string answer() {
    const auto equals = m_word.find('=');
    const auto* assigned = equals == std::string::npos ? nullptr : find_option(m_word.substr(0, equals));
    if (m_past_dashes) {
      m_takes_files = true;
    } else if (m_awaited != nullptr) {
      offer_values(*m_awaited, "");
    } else if (assigned != nullptr) {
      offer_values(*assigned, m_word.substr(0, equals + 1));
    } else if (m_word.starts_with('-')) {
      offer_flags();
    } else if (m_verb == nullptr) {
      offer_verbs();
    } else {
      offer_argument();
    }
    return fmt::format("{}\n{}", m_takes_files ? "files" : "none", join(m_offers, ""));
  }

private:
  const CLI::Option* find_option(const std::string& name) const {
    if (!name.starts_with('-')) {
      return nullptr;
    }
    if (m_verb != nullptr) {
      if (const auto* own = m_verb->get_option_no_throw(name)) {
        return own;
      }
    }
    return m_program.get_option_no_throw(name);
  }

  void read(const std::string& word) {
    const auto equals = word.find('=');
    const auto* option = find_option(word.substr(0, equals));
    if (m_past_dashes || word == "--") {
      m_past_dashes = true;
    } else if (m_awaited != nullptr) {
      m_given[std::exchange(m_awaited, nullptr)->get_name()] = word;
    } else if (option != nullptr && equals != std::string::npos) {
      m_given[option->get_name()] = word.substr(equals + 1);
    } else if (option != nullptr) {
      m_awaited = option->get_items_expected_max() > 0 ? option : nullptr;
    } else if (m_verb == nullptr) {
      m_verb = find_verb(m_program, word);
    } else {
      ++m_arguments;
    }
  }

  void offer(const std::string& word, const std::string& meaning = "") {
    if (word.starts_with(m_word) && !has_control_character(word)) {
      append_unique(m_offers, fmt::format("{}\t{}\n", word, meaning));
    }
  }

  void offer_verbs() {
    for (const auto* verb : public_verbs(m_program)) {
      offer(verb->get_name(), verb->get_description());
    }
  }

  void offer_flags() {
    for (const auto* app : {m_verb == nullptr ? &m_program : m_verb, &m_program}) {
      for (const auto* option : app->get_options([](const CLI::Option* each) { return each->nonpositional(); })) {
        offer(option->get_name(), option->get_description());
      }
    }
  }

  void offer_argument() {
    const auto arguments = m_verb->get_options([](const CLI::Option* each) { return each->get_positional(); });
    if (m_arguments < arguments.size() || (!arguments.empty() && arguments.back()->get_items_expected_max() > 1)) {
      offer_values(*arguments[std::min(m_arguments, arguments.size() - 1)], "");
    }
  }

  void offer_values(const CLI::Option& option, const std::string& lead) {
    for (const auto& kind : value_kinds(option)) {
      m_takes_files =
          m_takes_files || contains(Strings{"FILE", "DIR", "PREFIX", "SPEC", "PROGRAM", "FEATURE[=DIR]"}, kind);
      if (kind == "COMMAND") {
        offer_verbs();
      }
      // A kind in lower case is a literal value; one in upper case names a set of values.
      if (to_lower(kind) == kind) {
        offer(lead + kind);
        continue;
      }
      for (const auto& value : values_of(kind, m_word.substr(lead.size()))) {
        offer(lead + value);
      }
    }
  }

  Strings values_of(const std::string& kind, const std::string& start) {
    Progress silent;
    try {
      const install::Context context({.profile = m_given["--profile"], .root = m_given["--root"]}, false, silent);
      if (contains(Strings{"NAME", "GENERATION", "OTHER"}, kind)) {
        auto names = store::installed_names(context.profile.root);
        const auto name = start.substr(0, start.find('@'));
        if (contains(names, name) && (name != start || kind == "GENERATION")) {
          return offered_generations(context.profile.root, name);
        }
        return names;
      }
      std::map<std::string, Strings> values{{"SPEC", offered_specs(context.recipes.releases)},
                                            {"FEATURE", names_of(context.recipes.features)},
                                            {"PROFILE", context.assets.stems_in("profiles")},
                                            {"TOOLCHAIN", keys_of(context.profile.toolchains)},
                                            {"CHECK", verify::check_ids()}};
      return values[kind.substr(0, kind.find('['))];
    } catch (const Error&) {
      return {}; // the command itself will say what is wrong
    }
  }

  const CLI::App& m_program;
  const CLI::App* m_verb = nullptr;
  const CLI::Option* m_awaited = nullptr; // the option whose value comes next
  std::map<std::string, std::string> m_given;
  std::size_t m_arguments = 0;
  bool m_past_dashes = false;
  std::string m_word;
  bool m_takes_files = false;
  Strings m_offers;
};

} // namespace

// The scripts that `completion` prints call this verb with the command line up to the cursor. Keep its interface
// stable, because an installed script may be older than this program.
PlainAction define_complete(CLI::App& /*verb*/) {
  return [](const CLI::App& program, const Console& console, const Strings& trailing) {
    console.print(Completer(program, join(trailing, " ")).answer());
  };
}

} // namespace ompiup::cli
