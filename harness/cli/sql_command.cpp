// `plumbline sql`
#include <fmt/format.h>
#include <unistd.h>

#include "cli/options.hpp"
#include "cli/shell.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace plumbline::harness {
namespace {

class SqlCommand final : public Command {
 public:
  Options options() override {
    return allOptions(
        {{listOption("FILE", "FILE", files_, "Scripts, run in one session; - is standard input"),
          listOption("-c,--command", "SQL", commands_, "Statements to run, after any files"),
          flagOption("--check", script_.checkOnly, "Check the syntax and run nothing"),
          flagOption("--keep-going", script_.keepGoing, "Go on after a statement fails"),
          choiceOption(
              "--format", resultFormatNames,
              [this](std::size_t i) { script_.format = static_cast<ResultFormat>(i); },
              "How to print results (default: table)")},
         sessionOptions(script_.session, &script_.namingGiven)});
  }

  int run() override {
    if (files_.empty() && commands_.empty()) {
      if (isatty(STDIN_FILENO) != 0) {
        runShell(script_);
        return exitOk;
      }
      files_.emplace_back("-");
    }
    // Nothing runs until every file has been read.
    std::vector<std::pair<std::string, std::string>> scripts;
    scripts.reserve(files_.size());
    for (const std::string& file : files_)
      scripts.emplace_back(file == "-" ? "<stdin>" : file, readText(file));
    for (const std::string& command : commands_) scripts.emplace_back("<command>", command);
    ScriptRunner runner(script_);
    for (const auto& [name, text] : scripts) {
      if (!runner.run(text, name)) break;
    }
    if (script_.checkOnly)
      fmt::print("{} checked, {} failed\n", counted(runner.statements(), "statement"), runner.errors());
    return runner.errors() == 0 ? exitOk : exitFailed;
  }

 private:
  std::vector<std::string> files_;
  std::vector<std::string> commands_;
  ScriptOptions script_;
};

}  // namespace

CommandInfo sqlCommand() {
  return {"sql", "Run SQL scripts on the reference, or start a shell", std::make_unique<SqlCommand>()};
}

}  // namespace plumbline::harness
