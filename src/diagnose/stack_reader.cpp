#include "diagnose/stack_reader.hpp"

#include "recipe/signature_recipe.hpp"

#include <utility>

namespace ompiup::diagnose {
namespace {

constexpr std::size_t k_most_stacks = 16384;
constexpr std::size_t k_field_bytes = 800;

void add_line_to(std::string& field, const std::string& line) {
  if (field.size() < k_field_bytes) {
    field += line + "\n";
  }
}

Event stack_after(const Event& crash) {
  Event stack{.kind = recipe::k_stack_event, .line = crash.line, .fields = crash.fields, .evidence = crash.evidence};
  stack.fields.erase("text");
  stack.fields.erase("above");
  return stack;
}

} // namespace

void StackReader::read(const Event& event) {
  if (event.kind == recipe::k_frame_event) {
    const OpenStack without_signal{.event = {.kind = recipe::k_stack_event, .line = event.line}};
    add_frame(m_stacks.try_emplace(event.speaker, without_signal).first->second, event);
  } else if (event.kind == recipe::k_crash_event) {
    auto& stack = m_stacks[event.speaker];
    hand_on(stack.event);
    stack = {.event = stack_after(event)};
  } else if (event.kind == recipe::k_stack_end_event) {
    const auto open = m_stacks.find(event.speaker);
    if (open != m_stacks.end() && open->second.frames > 0) {
      hand_on(open->second.event);
      m_stacks.erase(open);
    }
  }
  if (m_stacks.size() > k_most_stacks) {
    finish();
  }
}

void StackReader::add_frame(OpenStack& open, const Event& frame) const {
  auto& stack = open.event;
  const std::string module(frame.field("module"));
  const std::string function(frame.field("function"));
  const auto file_name = module.substr(module.rfind('/') + 1);
  // Where ranks write over one another, a frame may be lost, and it may be the one to blame.
  const bool follows_gap = parse_integer(frame.field("number")) > open.frames;
  ++open.frames;
  add_line_to(stack.fields["frames"], file_name + " " + function);
  if (const auto call = m_recipe.mpi_call.capture(function); !call.empty()) {
    stack.fields.emplace("call", call);
  }
  const auto name = module + " " + function;
  const auto owner = std::ranges::find_if(m_recipe.owners, [&](const auto& each) { return each.frame.found_in(name); });
  if (owner == m_recipe.owners.end()) {
    return;
  }
  if (stack.fields.contains("owner")) {
    add_line_to(stack.fields["callers"], owner->id);
  } else if (owner->is_bystander) {
    add_line_to(stack.fields["through"], owner->id);
  } else {
    stack.fields.insert({{"owner", owner->id},
                         {"module", file_name},
                         {"function", function},
                         {"place", function.empty() ? file_name : function},
                         {"gap", follows_gap ? "yes" : ""}});
    append(stack.evidence, frame.evidence);
  }
}

void StackReader::hand_on(const Event& stack) const {
  if (stack.fields.contains("owner")) {
    m_consume(stack);
  }
}

void StackReader::finish() {
  for (const auto& [speaker, stack] : std::exchange(m_stacks, {})) {
    hand_on(stack.event);
  }
}

} // namespace ompiup::diagnose
