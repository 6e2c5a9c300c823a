// `plumbline manual`: the man page and the shell completion, made from the commands' own options.
#include <fmt/format.h>
#include <re2/re2.h>

#include "cli/options.hpp"
#include "plumbline/database.hpp"
#include "support/text.hpp"

namespace plumbline::harness {
namespace {

std::vector<CommandInfo> listedCommands() {
  std::vector<CommandInfo> commands = allCommands();
  std::erase_if(commands, [](const CommandInfo& info) { return info.summary.empty(); });
  return commands;
}

std::string withEach(std::string_view text, std::string_view part, std::string_view replacement) {
  std::string result(text);
  RE2::GlobalReplace(&result, RE2::QuoteMeta(std::string(part)), std::string(replacement));
  return result;
}

std::string roff(std::string_view text) { return withEach(withEach(text, "\\", R"(\\e)"), "-", R"(\\-)"); }

std::string manSection(const CommandInfo& info) {
  std::string usage = info.name;
  std::string entries;
  for (const Option& option : info.command->options()) {
    std::string term = fmt::format(R"(\fI{}\fR)", roff(option.names));
    if (option.isPositional()) {
      const std::string word = option.names + (option.repeats ? "..." : "");
      usage += option.required ? ' ' + word : " [" + word + ']';
    } else {
      term = fmt::format(R"(\fB{}\fR \fI{}\fR)", roff(withEach(option.names, ",", ", ")),
                         roff(option.valueName));
    }
    entries += fmt::format(".TP\n{}\n\\&{}\n", term, roff(option.help));
  }
  return fmt::format(".SS plumbline {}\n{}.\n{}", roff(usage), roff(info.summary), entries);
}

std::string manPage() {
  std::string sections;
  for (const CommandInfo& info : listedCommands()) sections += manSection(info);
  return fmt::format(R"(.TH PLUMBLINE 1 "" "plumbline {}"
.SH NAME
plumbline \- a reference Db2 for i engine, and a harness that holds other engines to it
.SH SYNOPSIS
\fBplumbline\fR \fICOMMAND\fR [\fIOPTION\fR...]
.SH DESCRIPTION
{}
.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH FILES
.TP
.I plumbline.toml
Names engines for \fB\-\-engine\fR. It is sought here and in the folders above.
.TP
.I share/plumbline
The bundled suite, which is used where there is no \fIcases\fR folder, and the adapters.
.TP
.I share/doc/plumbline
The manual.
)",
                     version(), programSummary, sections, exitCodeSummary);
}

/// The values that an option can take, if they are few.
std::string valueWords(const Option& option) {
  if (option.names != "--quirks")
    return option.valueName.find('|') == std::string::npos ? "" : withEach(option.valueName, "|", " ");
  Lines words;
  for (const QuirkInfo& quirk : quirkTable()) words.emplace_back(quirk.id);
  for (const auto& profile : profileTable()) words.emplace_back(profile.name);
  return joined(words, " ");
}

std::string bashCompletion() {
  std::string names;
  std::string branches;
  for (const CommandInfo& info : listedCommands()) {
    names += info.name + ' ';
    std::string options;
    for (const Option& option : info.command->options()) {
      if (option.isPositional()) continue;
      options += withEach(option.names, ",", " ") + ' ';
      if (const std::string words = valueWords(option); !words.empty())
        branches += fmt::format("    '{} {} '*) words='{}' ;;\n", info.name, option.names, words);
    }
    branches += fmt::format("    '{} '*' -'*) words='{}--help' ;;\n", info.name, options);
  }
  return fmt::format(R"bash(# shellcheck shell=bash
# Completion for plumbline. Where it has no words to offer, the shell offers files.
_plumbline() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=''
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $word" in
{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _plumbline plumbline
)bash",
                     branches, names);
}

class ManualCommand final : public Command {
 public:
  Options options() override {
    return {flagOption("--bash", bash_, "Print the completion, not the man page")};
  }

  int run() override {
    fmt::print("{}", bash_ ? bashCompletion() : manPage());
    return exitOk;
  }

 private:
  bool bash_ = false;
};

}  // namespace

CommandInfo manualCommand() { return {"manual", "", std::make_unique<ManualCommand>()}; }

}  // namespace plumbline::harness
