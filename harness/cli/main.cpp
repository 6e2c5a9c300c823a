// The `plumbline` program: finds the command, hands it its options, and turns failures into exit codes.
#include <algorithm>
#include <array>
#include <cstdio>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "cli/command.hpp"
#include "plumbline/database.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "targets/secrets.hpp"

namespace plumbline::harness {
namespace {

constexpr std::array commandTable{
    runCommand,      initCommand,     blessCommand,   reportCommand, reproCommand,
    listCommand,     quirksCommand,   sqlCommand,     checkCommand,  serveCommand,
    listenCommand,   diagnoseCommand, compareCommand, reduceCommand, huntCommand,
    exposureCommand, kitCommand,      confirmCommand, odbcCommand,   manualCommand,
};

void declareOption(CLI::App& app, const Option& option) {
  if (option.names == "--") {
    app.footer(fmt::format("-- {}: {}", option.valueName, option.help));
    return;
  }
  if (option.valueName.empty()) {
    app.add_flag_callback(option.names, [take = option.take] { take(""); }, option.help);
    return;
  }
  CLI::Option* declared =
      app.add_option(option.names, CLI::callback_t([take = option.take](const CLI::results_t& values) {
                       for (const std::string& value : values) take(value);
                       return true;
                     }),
                     option.help);
  const bool positional = option.isPositional();
  declared->type_name(positional ? "" : option.valueName)->required(option.required);
  if (option.repeats) declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option.repeats && positional) declared->expected(1, -1)->allow_extra_args();
}

/// Hands the option the words after `--`, and returns how many arguments come before that.
int takeTrailingWords(const Option& option, int argc, char** argv) {
  const int count = static_cast<int>(std::find(argv, argv + argc, std::string_view("--")) - argv);
  if (count + 1 == argc) throw UsageError("a command must follow --");
  for (int i = count + 1; i < argc; ++i) option.take(argv[i]);
  return count;
}

int dispatch(int argc, char** argv) {
  CLI::App app(std::string(programSummary), "plumbline");
  app.set_version_flag("--version", fmt::format("plumbline {}", version()));
  app.require_subcommand(0, 1);
  app.footer(fmt::format("Exit codes: {}", exitCodeSummary));
  const std::vector<CommandInfo> commands = allCommands();
  std::vector<std::string_view> names;
  names.reserve(commands.size());
  for (const CommandInfo& info : commands) names.emplace_back(info.name);
  const std::string_view chosen = argc > 1 && argv[1][0] != '-' ? argv[1] : "";
  if (argc > 1 && argv[1][0] != '-' && std::ranges::find(names, chosen) == names.end()) {
    throw UsageError(
        fmt::format("unknown command '{}'; did you mean '{}'?", chosen, nearestWord(chosen, names)));
  }
  for (const CommandInfo& info : commands) {
    // Declaring every command would take an eighth of a short run.
    if (!chosen.empty() && info.name != chosen) continue;
    CLI::App& subcommand =
        *app.add_subcommand(info.name, info.summary)->group(info.summary.empty() ? "" : "Commands");
    for (const Option& option : info.command->options()) {
      declareOption(subcommand, option);
      if (option.names == "--" && !chosen.empty()) argc = takeTrailingWords(option, argc, argv);
    }
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    // It may quote the arguments.
    Secrets secrets;
    for (int i = 1; i < argc; ++i) secrets.addFoundIn(std::string(argv[i]) + ';');
    throw UsageError(secrets.masked(error.what()) + " (see --help)");
  }
  if (const std::vector<CLI::App*> given = app.get_subcommands(); !given.empty())
    return std::ranges::find(commands, given.front()->get_name(), &CommandInfo::name)->command->run();
  std::fputs(app.help().c_str(), stderr);
  return exitUsage;
}

}  // namespace

std::vector<CommandInfo> allCommands() {
  std::vector<CommandInfo> commands;
  commands.reserve(commandTable.size());
  for (const auto make : commandTable) commands.push_back(make());
  return commands;
}

}  // namespace plumbline::harness

int main(int argc, char** argv) {
  using namespace plumbline::harness;
  enlargeStacks();
  try {
    const int code = dispatch(argc, argv);
    if (std::fflush(stdout) != 0) throw UsageError("cannot write the output");
    return code;
  } catch (const Interrupted&) {
    return exitInterrupted;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "plumbline: %s\n", error.what());
    return exitUsage;
  }
}
