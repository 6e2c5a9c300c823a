// The host server beside H2's and PostgreSQL's, each through its own JDBC driver on loopback.
#include <array>
#include <sstream>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/child_process.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"
#include "support/files.hpp"

namespace plumbline::bench {
namespace {

struct WireCost {
  double seconds = 0;
  /// Of CPU, in the driver and the program that calls it.
  double clientSeconds = 0;
};

/// In the order that WireBench.java prints them.
struct WireTimes {
  std::string name;
  std::array<WireCost, 3> work{};
  double connections = 0;
};

struct WireServer {
  std::string name;
  std::string driver;
  /// What runs the client beside the server, and how the client finds that.
  std::vector<std::string> wrapper;
  std::string address;
};

/// Nothing if something is not installed.
std::optional<WireTimes> timeServer(const WireServer& server, const Options& options) {
  std::vector<std::string> command = server.wrapper;
  const std::string client = PLUMBLINE_SOURCE_DIR "/harness/bench/WireBench.java";
  command.insert(command.end(), {"java", "-cp", server.driver, client, server.address,
                                 std::to_string(options.batch), std::to_string(options.repeat)});
  const auto finished = harness::isFile(server.driver) ? runProgram(command) : std::nullopt;
  if (!finished) {
    printSkipped(server.name, fmt::format("it needs Java and {}", server.driver));
    return std::nullopt;
  }
  std::istringstream lines(
      finished->output.substr(finished->output.starts_with("jdbc:") ? finished->output.find('\n') : 0));
  WireTimes times{server.name};
  for (WireCost& cost : times.work) {
    if (!(lines >> cost.seconds >> cost.clientSeconds))
      throw WrongAnswer(fmt::format("{} gave {}", server.name, finished->output));
  }
  lines >> times.connections;
  return times;
}

std::string clientPart(const WireCost& cost) {
  return fmt::format("client's CPU {:7.2f} ms", cost.clientSeconds * 1000);
}

/// A longer time is the driver's if all of the excess, or more, is spent in the client.
std::string againstPeer(const WireCost& ours, const WireCost& peer) {
  const double ratio = ours.seconds / peer.seconds;
  const double outside = (ours.seconds - ours.clientSeconds) / (peer.seconds - peer.clientSeconds);
  if (ratio <= 1) return againstTarget(ratio, "of the faster peer's time", 1);
  return fmt::format("{:.2f} of the faster peer's time; {}", ratio,
                     againstTarget(outside, "outside the client", 1));
}

void printWireWork(std::size_t index, const std::vector<WireTimes>& ours,
                   const std::vector<WireTimes>& peers) {
  std::optional<WireCost> fastest;
  for (const WireTimes& peer : peers) {
    const WireCost& cost = peer.work.at(index);
    printTime(peer.name, cost.seconds, clientPart(cost));
    if (!fastest || cost.seconds < fastest->seconds) fastest = cost;
  }
  for (const WireTimes& times : ours) {
    const WireCost& cost = times.work.at(index);
    printTime(times.name, cost.seconds,
              clientPart(cost) + (fastest ? "  " + againstPeer(cost, *fastest) : ""));
  }
}

}  // namespace

void benchWire(const Options& options) {
  printHeading(fmt::format("Over JDBC on loopback (median of {})", options.repeat));
  const std::vector<std::string> listen{PLUMBLINE_PROGRAM, "listen", "--port", "0", "--"};
  std::vector<std::string> doNothing = listen;
  doNothing.emplace_back("true");
  const double ready = medianOf(10 * options.repeat, [&] { return runProgram(doNothing).value().seconds; });
  printTime("start, listen and end", ready, againstTarget(ready * 1000, "ms", 50));

  // By default the driver reads each reply on a thread of its own, which then wakes the caller.
  std::vector<WireTimes> ours;
  for (const WireServer& server :
       {WireServer{"Plumbline", options.jt400, listen, "plumbline"},
        WireServer{"  thread used=false", options.jt400, listen, "plumbline;thread used=false"}}) {
    const std::optional<WireTimes> times = timeServer(server, options);
    if (!times) return;
    ours.push_back(*times);
  }
  printTime("200 connections", ours.front().connections, "opened, held together, and a query on each");
  const std::string port = "54329";
  const std::array peerServers{
      WireServer{"H2", "/usr/share/java/h2.jar", {}, "h2"},
      WireServer{"PostgreSQL",
                 "/usr/share/java/postgresql.jar",
                 {PLUMBLINE_SOURCE_DIR "/harness/adapters/with-postgres", "--port", port},
                 fmt::format("jdbc:postgresql://127.0.0.1:{}/postgres?reWriteBatchedInserts=true", port)}};
  std::vector<WireTimes> peers;
  for (const WireServer& server : peerServers) {
    if (const auto times = timeServer(server, options)) peers.push_back(*times);
  }
  const std::array headings{std::string("1,000 prepared look-ups by key"),
                            fmt::format("A batch of {} rows, committed", options.batch),
                            fmt::format("Fetching {} rows", 10 * options.batch)};
  for (std::size_t index = 0; index < headings.size(); ++index) {
    printHeading(headings.at(index));
    printWireWork(index, ours, peers);
  }
}

}  // namespace plumbline::bench
