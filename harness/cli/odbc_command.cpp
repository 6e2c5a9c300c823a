// The process behind `--engine odbc:`. It serves one ODBC connection through the protocol.
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/command.hpp"
#include "support/errors.hpp"
#include "targets/engine_config.hpp"
#include "targets/odbc_target.hpp"
#include "targets/protocol.hpp"

namespace plumbline::harness {
namespace {

class OdbcCommand final : public Command {
 public:
  Options options() override { return {}; }

  int run() override {
    const char* connection = std::getenv(odbcConnectionVariable);
    if (connection == nullptr)
      throw UsageError(fmt::format("{} must hold a connection string", odbcConnectionVariable));
    sigset_t terminate;
    sigemptyset(&terminate);
    sigaddset(&terminate, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &terminate, nullptr);
    OdbcTarget target(connection);
    // A server goes on with a statement, and keeps its locks, after the client has been killed.
    std::jthread canceller([&] {
      int received = 0;
      sigwait(&terminate, &received);
      target.cancel();
    });
    std::ios::sync_with_stdio(false);
    serve(target, {}, std::cin, stdout);
    kill(getpid(), SIGTERM);  // Releases the canceller.
    return exitOk;
  }
};

}  // namespace

CommandInfo odbcCommand() { return {odbcAdapterCommand, "", std::make_unique<OdbcCommand>()}; }

}  // namespace plumbline::harness
