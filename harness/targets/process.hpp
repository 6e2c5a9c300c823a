// A child process that is spoken to in lines.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace plumbline::harness {

struct Launch {
  /// Run by /bin/sh.
  std::string command;
  /// Where it runs; empty for here.
  std::string folder;
  /// `NAME=value`, on top of our own environment.
  std::vector<std::string> environment;
};

/// It leads a process group of its own, which ends with this object.
class Process {
 public:
  /// Throws EngineFault.
  explicit Process(const Launch& launch);
  /// Closes its input and gives it a moment to end by itself.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Sends a line and waits for one. If the process ends, hangs or speaks out of turn, it is
  /// stopped and EngineFault is thrown; at Ctrl-C, Interrupted.
  std::string exchange(std::string_view request, std::chrono::milliseconds limit);

 private:
  class Descriptor {
   public:
    Descriptor() = default;
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    void reset(int descriptor = -1);
    int get() const { return descriptor_; }

   private:
    int descriptor_ = -1;
  };

  void transfer(std::string_view& unsent, std::chrono::milliseconds wait);
  bool endsWithin(std::chrono::milliseconds wait);
  /// Ends the group and says how the leader ended.
  std::string stop(std::chrono::milliseconds patience);
  [[noreturn]] void fail(const std::string& cause) const;

  pid_t pid_ = -1;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string received_;
  /// The end of what it wrote on standard error since the last request.
  std::string complaints_;
};

/// As one word of a shell command.
std::string shellQuoted(std::string_view word);

}  // namespace plumbline::harness
