#pragma once

#include "base/text.hpp"

#include <functional>
#include <map>

namespace ompiup::diagnose {

// A stretch of what one process wrote, as running text.
struct Passage {
  std::string text;
  std::vector<std::size_t> line_starts;

  // The lines that hold the text from `from` to `to`.
  std::string lines_around(std::size_t from, std::size_t to) const;
};

// Undoes what mail, terminals, CI and launchers do to a log: quoting, wrapping, colours, time stamps, and the mixing
// of ranks. Its memory is bounded, whatever it is fed. Passages overlap, so that no short phrase is cut in two.
class LogText {
public:
  explicit LogText(std::function<void(const Passage&)> consume) : m_consume(std::move(consume)) {}

  void feed(std::string_view data);
  void finish();

private:
  void add_line();
  void hand_on(Passage& passage);

  std::function<void(const Passage&)> m_consume;
  std::string m_line;
  bool m_is_rest_of_line = false;
  std::string m_speaker;
  std::map<std::string, Passage> m_passages; // by rank or process
};

} // namespace ompiup::diagnose
