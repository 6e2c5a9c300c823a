// `plumbline quirks`
#include <fmt/format.h>

#include "cli/command.hpp"
#include "plumbline/quirks.hpp"
#include "support/text.hpp"

namespace plumbline::harness {
namespace {

class QuirksCommand final : public Command {
 public:
  Options options() override { return {}; }

  int run() override {
    fmt::print("Quirks\n");
    for (const QuirkInfo& info : quirkTable())
      fmt::print("  {:<12}{}\n  {:<12}at {}\n", info.id, info.title, "", info.seam);
    fmt::print("\nProfiles\n");
    for (const Profile& profile : profileTable()) {
      fmt::print("  {:<12}{}\n  {:<12}{}\n", profile.name, profile.title, "",
                 profile.quirks.empty() ? "no quirk" : joined(profile.quirks.ids()));
    }
    return exitOk;
  }
};

}  // namespace

CommandInfo quirksCommand() {
  return {"quirks", "List the quirks and profiles", std::make_unique<QuirksCommand>()};
}

}  // namespace plumbline::harness
