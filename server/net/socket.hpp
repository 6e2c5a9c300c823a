// TCP sockets: one that listens, and one from which whole frames are read.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace plumbline::server {

using Deadline = std::chrono::steady_clock::time_point;

/// Owns a file descriptor.
class Socket {
 public:
  explicit Socket(int descriptor = -1) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Socket& operator=(Socket&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Socket();

  /// Throws std::invalid_argument if the host is unknown, or is not loopback when it must be, and
  /// std::system_error if it cannot listen there.
  static Socket listen(const std::string& host, std::uint16_t port, bool mustBeLoopback);
  /// Both ends of a connection within this process.
  static std::pair<Socket, Socket> pair();
  /// Not open if that failed, and then errno says why.
  Socket accept() const;

  bool isOpen() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  std::uint16_t port() const;
  std::string peerAddress() const;
  /// Ends both directions, which wakes a thread that waits on either.
  void shutDown() const;

 private:
  int descriptor_;
};

/// What fails here throws ProtocolFault.
class Channel {
 public:
  /// `patience` is for each frame, in or out, once it has begun.
  Channel(const Socket& socket, std::chrono::milliseconds patience) : socket_(socket), patience_(patience) {}

  /// The next frame, which is good until the next call. None if the peer ended between frames.
  std::optional<std::string_view> readFrame(std::size_t mostBytes, std::optional<Deadline> deadline);
  /// Whatever has come, for the port mapper, which has no frames. Empty if the peer ended.
  std::string_view readSome(Deadline deadline);
  void write(std::string_view bytes);

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(start_, end_ - start_); }
  /// False if the peer ended.
  bool receive(std::optional<Deadline> deadline);
  void await(short event, Deadline deadline) const;

  const Socket& socket_;
  std::chrono::milliseconds patience_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  /// Nothing has been sent since bytes last came.
  bool unanswered_ = false;
  /// The last bytes came soon after the wait for them began.
  bool isQuick_ = false;
};

}  // namespace plumbline::server
