#include "targets/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "targets/target.hpp"

namespace plumbline::harness {
namespace {

using std::chrono::milliseconds;
using SteadyClock = std::chrono::steady_clock;

constexpr std::size_t maxReplyMegabytes = 256;
constexpr std::size_t keptComplaintBytes = 16384;
/// For a process to cancel its statement and disconnect.
constexpr milliseconds timeToCleanUp(2000);
constexpr milliseconds pollInterval(100);

/// Returns false at the end of the stream.
bool readSome(int descriptor, std::string& buffer) {
  std::array<char, 65536> block;
  const ssize_t size = read(descriptor, block.data(), block.size());
  if (size > 0) buffer.append(block.data(), size);
  return size > 0 || (size < 0 && errno == EINTR);
}

/// A reader that has gone must fail the write, not end us.
ssize_t writeWithoutSignal(int descriptor, std::string_view bytes) {
  sigset_t brokenPipe;
  sigset_t before;
  sigemptyset(&brokenPipe);
  sigaddset(&brokenPipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &brokenPipe, &before);
  const ssize_t size = write(descriptor, bytes.data(), bytes.size());
  const timespec noWait{};
  if (size != static_cast<ssize_t>(bytes.size())) sigtimedwait(&brokenPipe, nullptr, &noWait);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return size;
}

std::vector<char*> environmentWith(const std::vector<std::string>& extra) {
  std::vector<char*> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto replaces = [&](const std::string& other) { return other.starts_with(name); };
    if (std::ranges::none_of(extra, replaces)) entries.push_back(*entry);
  }
  for (const std::string& entry : extra) entries.push_back(const_cast<char*>(entry.c_str()));
  entries.push_back(nullptr);
  return entries;
}

}  // namespace

void Process::Descriptor::reset(int descriptor) {
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = descriptor;
}

Process::Process(const Launch& launch) {
  const std::array<Descriptor*, 3> ours{&input_, &output_, &errors_};
  std::array<Descriptor, 3> theirs;
  for (std::size_t stream = 0; stream < ours.size(); ++stream) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
    ours[stream]->reset(ends[stream == STDIN_FILENO ? 1 : 0]);
    theirs[stream].reset(ends[stream == STDIN_FILENO ? 0 : 1]);
  }
  fcntl(input_.get(), F_SETFL, O_NONBLOCK);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, theirs[stream].get(), stream);
  if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<const char*, 4> arguments{"sh", "-c", launch.command.c_str(), nullptr};
  const int error = posix_spawn(&pid_, "/bin/sh", &actions, &attributes, const_cast<char**>(arguments.data()),
                                environmentWith(launch.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(fmt::format("cannot start the engine: {}", std::strerror(error)));
}

Process::~Process() {
  if (pid_ >= 0) stop(timeToCleanUp);
}

std::string Process::exchange(std::string_view request, milliseconds limit) {
  // Work that starts after Ctrl-C is the cleaning up, and must not be cut short by it.
  const bool cleaningUp = interruptFlag();
  const auto deadline = SteadyClock::now() + limit;
  const std::string line = std::string(request) + '\n';
  std::string_view unsent = line;
  const auto abandon = [&](const std::string& cause) {
    stop({});
    fail(cause);
  };
  complaints_.clear();
  std::size_t end = std::string::npos;
  for (std::size_t searched = 0; (end = received_.find('\n', searched)) == std::string::npos;) {
    searched = received_.size();
    const auto left = std::chrono::ceil<milliseconds>(deadline - SteadyClock::now());
    if (!cleaningUp && interruptFlag()) {
      stop({});
      throw Interrupted();
    }
    if (output_.get() < 0) fail("the engine " + stop(timeToCleanUp));
    if (left.count() <= 0)
      abandon(fmt::format("no reply in {:g} s", std::chrono::duration<double>(limit).count()));
    if (searched > maxReplyMegabytes << 20U) abandon(fmt::format("a reply passed {} MB", maxReplyMegabytes));
    transfer(unsent, std::min(left, pollInterval));
    // What it left running may hold its output open.
    const bool late = left < limit - pollInterval;
    if (late && endsWithin({}) && received_.size() == searched) output_.reset();
  }
  std::string reply = std::exchange(received_, "");
  if (!trimmed(std::string_view(reply).substr(end)).empty())
    abandon("several lines came for one request: " + reply);
  reply.resize(end);
  return reply;
}

void Process::transfer(std::string_view& unsent, milliseconds wait) {
  std::array<pollfd, 3> watched{{{unsent.empty() ? -1 : input_.get(), POLLOUT, 0},
                                 {output_.get(), POLLIN, 0},
                                 {errors_.get(), POLLIN, 0}}};
  if (poll(watched.data(), watched.size(), static_cast<int>(wait.count())) <= 0) return;
  if ((watched[0].revents & POLLERR) != 0) {
    unsent = {};
  } else if (watched[0].revents != 0) {
    unsent.remove_prefix(std::max<ssize_t>(writeWithoutSignal(input_.get(), unsent), 0));
  }
  if (watched[1].revents != 0 && !readSome(output_.get(), received_)) output_.reset();
  if (watched[2].revents != 0 && !readSome(errors_.get(), complaints_)) errors_.reset();
  if (complaints_.size() > keptComplaintBytes) {
    // Whole lines go, so that no password is cut in two and then missed.
    complaints_.erase(0, complaints_.find('\n', complaints_.size() - keptComplaintBytes));
  }
}

bool Process::endsWithin(milliseconds wait) {
  const auto deadline = SteadyClock::now() + wait;
  while (true) {
    // The leader is not reaped yet, so that the group's id cannot pass to another process.
    siginfo_t info{};
    const bool ended = waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    std::string_view nothing;
    transfer(nothing, milliseconds(ended || wait.count() == 0 ? 0 : 1));
    if (ended || SteadyClock::now() >= deadline) return ended;
  }
}

std::string Process::stop(milliseconds patience) {
  input_.reset();
  const bool byItself = endsWithin(patience);
  if (!byItself) {
    kill(-pid_, SIGTERM);
    // The shell may go first; its output stays open until the engine has gone too.
    std::string_view nothing;
    for (const auto deadline = SteadyClock::now() + timeToCleanUp;
         output_.get() >= 0 && SteadyClock::now() < deadline; received_.clear()) {
      transfer(nothing, pollInterval);
    }
  }
  kill(-pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = -1;
  if (!byItself) return "closed its output";
  if (WIFSIGNALED(status)) return fmt::format("was ended by signal {}", WTERMSIG(status));
  return fmt::format("ended with exit code {}", WEXITSTATUS(status));
}

void Process::fail(const std::string& cause) const {
  const std::string_view complaints = trimmed(complaints_);
  throw EngineFault(complaints.empty() ? cause : fmt::format("{}\n{}", cause, complaints));
}

std::string shellQuoted(std::string_view word) {
  return fmt::format("'{}'", replaceAll(std::string(word), "'", R"('\'')"));
}

}  // namespace plumbline::harness
