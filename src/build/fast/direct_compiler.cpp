#include "build/fast/direct_compiler.hpp"

#include "base/quote.hpp"
#include "os/parallel.hpp"

#include <deque>
#include <set>
#include <span>
#include <utility>

namespace ompiup::build {

struct DirectCompiler::SharedHeader {
  Batch batch;
  // Only NAME.gch exists. A compiler that rejects that file therefore fails, instead of reading the header as text.
  fs::path name;
  std::atomic<std::size_t> users{0};
  std::mutex making;
  bool tried = false;
  std::optional<Strings> inputs;
};

DirectCompiler::DirectCompiler(os::Environment environment, fs::path scratch, const fs::path& log)
    : m_environment(std::move(environment)), m_scratch(std::move(scratch)), m_log(log) {}

// Returns the files that the compiler read, or null if it failed.
std::optional<Strings> DirectCompiler::run_compiler(const Compilation& compilation, const Strings& arguments) {
  const auto rule = m_scratch / fmt::format("{}.d", m_next_file++);
  os::Command command{
      .arguments = compilation.command, .environment = m_environment, .directory = compilation.directory};
  command.environment.set("PWD", compilation.directory.string());
  append(command.arguments, arguments);
  append(command.arguments, {"-MD", "-MT", "object", "-MF", rule.string()});
  const auto outcome = os::capture(command);
  const auto listed = split(os::try_read(rule).value_or(""), " \\\n");
  fs::remove(rule);
  {
    const std::lock_guard lock(m_mutex);
    m_log.write(
        fmt::format("cd {} && {}\n{}", compilation.directory, shell_command(command.arguments), outcome.text()));
    m_processor_seconds += outcome.processor_seconds;
  }
  if (!outcome.ok() || listed.empty()) {
    return std::nullopt;
  }
  Strings inputs;
  for (const auto& file : std::span(listed).subspan(1)) {
    inputs.push_back(file.starts_with('/') ? file : normal_path(file, compilation.directory).string());
  }
  return inputs;
}

void DirectCompiler::precompile(SharedHeader& header) {
  const std::lock_guard lock(header.making);
  if (std::exchange(header.tried, true)) {
    return;
  }
  // The header is written beside the sources, so that each include resolves to the same file and the same __FILE__.
  const auto& model = *header.batch.compilations.front();
  const auto text = fs::path(model.source).parent_path() / header.name.filename();
  os::write_file(model.directory / text, header.batch.preamble);
  header.inputs = run_compiler(model, {"-x", "c-header", text.string(), "-o", header.name.string() + ".gch"});
  fs::remove(model.directory / text);
  if (!header.inputs) {
    return;
  }
  std::erase(*header.inputs, normal_path(text, model.directory).string());
  // In an inline function, __BASE_FILE__ would name this header instead of each source.
  if (std::ranges::any_of(*header.inputs,
                          [](const auto& file) { return has_text(os::read_file(file), "__BASE_FILE__"); })) {
    header.inputs.reset();
  }
}

void DirectCompiler::compile_one(const Compilation& compilation, SharedHeader* header) {
  boost::system::error_code made_meanwhile;
  fs::create_directories(compilation.directory / compilation.object().parent_path(), made_meanwhile);
  const Strings plain{"-c", compilation.source, "-o", compilation.object().string()};
  std::optional<Strings> inputs;
  if (header != nullptr) {
    precompile(*header);
    auto arguments = plain;
    append(arguments, {"-include", header->name.string()});
    if (header->inputs) {
      inputs = run_compiler(compilation, arguments);
    }
    if (inputs) {
      append(*inputs, *header->inputs);
    }
    if (--header->users == 0) {
      fs::remove(header->name.string() + ".gch");
    }
  }
  if (!inputs) {
    inputs = run_compiler(compilation, plain);
  }
  if (inputs) {
    add({.compilation = compilation, .inputs = std::move(*inputs)});
  }
}

void DirectCompiler::compile(const std::vector<const Compilation*>& compilations, const Run& run) {
  std::deque<SharedHeader> headers;
  std::set<const Compilation*> batched;
  if (run.precompile_headers) {
    for (const auto& batch : choose_batches(compilations)) {
      auto& header = headers.emplace_back();
      header.batch = batch;
      header.name = m_scratch / fmt::format("ompiup-{}.h", m_next_file++);
      header.users = batch.compilations.size();
      batched.insert(batch.compilations.begin(), batch.compilations.end());
    }
  }

  // Batches hold the small files, so they come last. Each header is made a few batches ahead of its use, so that no
  // compile waits for one and only a few take up space at a time.
  std::vector<std::pair<const Compilation*, SharedHeader*>> tasks;
  for (const auto* compilation : compilations) {
    if (!batched.contains(compilation)) {
      tasks.emplace_back(compilation, nullptr);
    }
  }
  const auto lead = static_cast<std::size_t>(run.jobs);
  for (std::size_t i = 0; i < headers.size() + lead; ++i) {
    if (i < headers.size()) {
      tasks.emplace_back(nullptr, &headers[i]);
    }
    if (i < lead) {
      continue;
    }
    for (const auto* compilation : headers[i - lead].batch.compilations) {
      tasks.emplace_back(compilation, &headers[i - lead]);
    }
  }

  std::size_t finished = 0;
  os::for_each_index(tasks.size(), run.jobs, [&](std::size_t index) {
    const auto [compilation, header] = tasks[index];
    if (run.stop != nullptr && *run.stop) {
      return;
    }
    if (compilation == nullptr) {
      precompile(*header);
    } else {
      compile_one(*compilation, header);
    }
    if (const std::lock_guard lock(m_mutex); run.activity != nullptr) {
      run.activity->advance(++finished, tasks.size());
    }
  });
}

void DirectCompiler::add(Compiled compiled) {
  compiled.compilation.mark_done();
  const std::lock_guard lock(m_mutex);
  m_done.push_back(std::move(compiled));
}

bool DirectCompiler::undo(const std::function<bool(const Compiled&)>& is_doubtful) {
  return std::erase_if(m_done, [&](const Compiled& each) {
           return is_doubtful(each) && fs::remove(each.compilation.directory / each.compilation.target);
         }) > 0;
}

void DirectCompiler::log_totals() {
  m_log.write(fmt::format("{} objects, {:.1f} s of processor time\n", m_done.size(), m_processor_seconds));
}

} // namespace ompiup::build
