#include "support/report.hpp"

#include "base/quote.hpp"
#include "base/render.hpp"
#include "diagnose/explain.hpp"
#include "diagnose/redactor.hpp"
#include "diagnose/watched_run.hpp"
#include "install/in_use.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/scratch.hpp"
#include "os/users.hpp"
#include "profile/install_entry.hpp"
#include "support/doctor.hpp"
#include "tree/manifest.hpp"
#include "tree/parameter_file.hpp"

namespace ompiup::support {
namespace {

constexpr std::size_t k_max_report_file = std::size_t{64} << 20;

std::string leading_lines(const std::string& text, std::size_t count) {
  auto all = lines(text);
  all.resize(std::min(count, all.size()));
  return join(all, "\n");
}

class Reporter {
public:
  Reporter(const install::Context& context, const ReportRequest& request, const Diagnosis& diagnosis)
      : m_context(context), m_request(request), m_subject(diagnosis.subject), m_info(diagnosis.info),
        m_findings(diagnosis.findings), m_logs(m_subject.tree.path / tree::k_logs), m_environment(context.environment) {
    const auto& tree = m_subject.tree;
    if (m_subject.record) {
      install::usage_of(context, {.path = tree.path, .record = *m_subject.record}).apply_to(m_environment);
    } else {
      m_environment.prepend_path("PATH", tree.path / "bin");
      m_environment.prepend_path("LD_LIBRARY_PATH", tree.path / tree::library_directory(tree.path));
    }
  }

  BugReport write() {
    add_included();
    add_install();
    add_site();

    if (!m_request.command.empty()) {
      add_run();
    }
    for (const auto& finding : m_findings) {
      m_summary.lists["findings"].push_back(
          {{"severity", std::string(name_of(finding.severity))}, {"id", finding.id}, {"cause", finding.cause}});
    }
    const auto names = keys_of(m_files);
    m_summary.values["files"] = join(names, ", ");
    m_files["summary.md"] = render(m_context.assets.get("templates/report.md.mustache").text, m_summary);
    redact();
    pack();
    return {.summary = m_files["summary.md"], .files = names, .findings = m_findings};
  }

private:
  std::string output_of(const Strings& arguments) const {
    const auto outcome =
        os::capture({.arguments = arguments, .environment = m_environment, .timeout = std::chrono::seconds(60)});
    if (outcome.ok()) {
      return outcome.text();
    }
    return fmt::format("{}[`{}` {}]\n", outcome.text(), shell_command(arguments), outcome.describe());
  }

  void add_file(const std::string& name, const fs::path& file) {
    if (const auto text = os::try_read(file, k_max_report_file)) {
      m_files[name] = *text;
    }
  }

  void add_included() {
    for (const fs::path file : m_request.included) {
      if (!os::is_file(file)) {
        throw Error(ExitCode::usage, "bad-flag", fmt::format("there is no file `{}` to include", file),
                    "check the path");
      }
      const auto name = fmt::format("included/{}-{}", m_summary.lists["included"].size() + 1, file.filename());
      m_files[name] = os::read_file(file, k_max_report_file);
      m_summary.lists["included"].push_back(
          {{"name", file.filename().string()}, {"text", leading_lines(m_files[name], 20)}});
    }
  }

  void add_install() {
    const auto& tree = m_subject.tree;
    for (const auto& [name, log] : m_context.recipes.environment.report.logs) {
      add_file(name, m_logs / log);
    }
    m_files["ompi-info-all.out"] = output_of({tree.program("ompi_info").string(), "--all"});
    for (const auto& name : m_context.recipes.parameters.files_of(tree.version)) {
      add_file(name, tree.path / "etc" / name);
    }
    add_file("user-mca-params.conf", m_environment.home() / tree::k_user_parameter_file);

    const auto* plan = m_subject.plan();
    m_summary.values = {{"version", tree.version.text()},
                        {"origin", plan == nullptr ? fmt::format("Installed in `{}`", tree.path)
                                                   : fmt::format("Built by ompiup from {} with {}", plan->resolved_spec,
                                                                 plan->build.cc.describe())},
                        {"configure", shell_command(plan == nullptr ? m_info.configure_arguments()
                                                                    : plan->build.configure_arguments())},
                        {"config_log", leading_lines(os::try_read(m_logs / "config.log", 16384).value_or(""), 20)}};
  }

  void add_site() {
    const auto& site = m_context.sites.view({}).site;
    std::string detected;
    for (const auto& [name, feature] : site.features) {
      if (feature.found) {
        detected += fmt::format("{} {}: {}\n", name, feature.version, join(feature.evidence, "; "));
      }
    }
    for (const auto& port : site.ports) {
      detected += fmt::format("port {}:{}: {} {} {} {}\n", port.device, port.number, port.driver, port.link_layer,
                              port.state, port.rate);
    }
    m_files["detected.txt"] = detected;
    m_files["environment.txt"] = diagnose::allowed_variables(m_environment, m_context.recipes.environment.report);
    // Addresses would name the site as surely as host names do.
    if (!m_request.anonymize) {
      m_files["ip-addr.out"] = output_of({"ip", "addr"});
    }
    const auto release = Pattern(R"(^PRETTY_NAME="?([^"\n]*))").capture(os::try_read("/etc/os-release").value_or(""));
    m_summary.values["system"] = trim(release + " " + trim(output_of({"uname", "-srm"})));
    m_summary.values["site"] = site.summary(m_context.recipes);
  }

  void add_run() {
    m_context.progress.note("run", shell_command(m_request.command));
    const auto script = m_subject.tree.path / tree::k_gdb_script;
    const auto run = diagnose::watch_run({.arguments = m_request.command,
                                          .environment = m_environment,
                                          .timeout = std::chrono::seconds(m_request.timeout_seconds)},
                                         m_subject.tree.path, os::is_file(script) ? script : fs::path(),
                                         m_context.recipes.environment.report);
    m_files["command.out"] = fmt::format("$ {}\n{}[{}]\n", shell_command(m_request.command), run.output, run.ending);
    if (!run.backtraces.empty()) {
      m_files["backtraces.txt"] = run.backtraces;
    }
    m_summary.values.insert({{"command", shell_command(m_request.command)},
                             {"ending", run.ending},
                             {"output", join(last_few(lines(run.output), 30), "\n")},
                             {"backtrace", leading_lines(run.backtraces, 60)}});
    append(m_findings, diagnose::explain_text(m_context.recipes, m_context.assets, run.output + run.backtraces,
                                              {.release = m_subject.tree.version, .tree = m_subject.tree.path})
                           .known_causes());
  }

  void redact() {
    const auto& recipe = m_context.recipes.environment.report;
    diagnose::Redactor redactor;
    redactor.hide_secrets_in(m_environment.variables(), recipe);
    redactor.hide_secrets_in(m_context.profile.build.environment, recipe);
    const auto& release = m_subject.tree.version;
    const auto of_release = m_context.profiles.resolve(release);
    redactor.hide_secrets_in(of_release.build.environment, recipe);
    for (const auto& entry : profile::install_entries(m_context.profile, m_context.recipes)) {
      auto of_entry = of_release;
      entry.apply_to(of_entry, m_context.recipes, release);
      redactor.hide_secrets_in(of_entry.build.environment, recipe);
    }
    if (m_request.anonymize) {
      redactor.hide_user(os::user_name());
      redactor.hide_host(os::host_name());
      // The record names the user who built the install, and the host.
      const auto builder = words(m_subject.record ? m_subject.record->created_by : "");
      if (!builder.empty()) {
        redactor.hide_user(builder.front());
        redactor.hide_host(builder.back());
      }
      for (const auto& [name, text] : m_files) {
        const bool is_included = name.starts_with("included/");
        const bool is_host_list = is_included && Pattern(R"((?:\s*[\w.-]+[ \t\r]*\n?)*)").matches(text);
        if (is_host_list) {
          for (const auto& host : words(text)) {
            redactor.hide_host(host);
          }
        }
        if (is_included || name == "command.out") {
          redactor.hide_hosts_in(text);
        }
      }
    }
    for (auto& [name, text] : m_files) {
      text = redactor.apply(std::move(text));
    }
  }

  void pack() const {
    const auto archive = normal_path(m_request.archive);
    const os::TemporaryDirectory draft(archive.parent_path(), ".ompiup-report-");
    for (const auto& [name, text] : m_files) {
      const auto file = draft.path() / "tree/ompi-output" / name;
      fs::create_directories(file.parent_path());
      os::write_file(file, text);
    }
    os::pack_archive(draft.path() / "tree", draft.path() / archive.filename());
    fs::rename(draft.path() / archive.filename(), archive);
  }

  const install::Context& m_context;
  const ReportRequest& m_request;
  const install::Subject& m_subject;
  const tree::TreeInfo& m_info;
  Findings m_findings;
  fs::path m_logs;
  os::Environment m_environment;
  std::map<std::string, std::string> m_files;
  TemplateData m_summary;
};

} // namespace

BugReport write_report(const install::Context& context, const ReportRequest& request) {
  return Reporter(context, request, diagnose_install(context, request.target, {})).write();
}

} // namespace ompiup::support
