#include "store/state.hpp"

#include "os/files.hpp"
#include "tree/stored_json.hpp"

namespace ompiup::store {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(State, prefix, last_generation, history, rejected, rejected_binaries,
                                                awaiting, keep, incoming, outgoing, becomes_default)

constexpr int k_state_format = 1;

State State::read(const fs::path& file) {
  State state;
  tree::read_stored(file, k_state_format, [&](const Json& json) { json.get_to(state); });
  return state;
}

void State::write(const fs::path& file) const {
  Json json = *this;
  json["format"] = k_state_format;
  os::replace_file(file, json_text(json));
}

} // namespace ompiup::store
