#include "net/socket.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "stream/frame.hpp"

namespace plumbline::server {
namespace {

constexpr std::size_t usualBufferBytes = std::size_t{64} << 10;

bool isLoopback(const addrinfo& address) {
  if (address.ai_family == AF_INET)
    return ntohl(reinterpret_cast<const sockaddr_in*>(address.ai_addr)->sin_addr.s_addr) >> 24 ==
           IN_LOOPBACKNET;
  return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6*>(address.ai_addr)->sin6_addr);
}

void switchOn(const Socket& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.descriptor(), level, option, &on, sizeof on);
}

/// The host and the port, as numbers, of the end that `getName` asks about.
std::pair<std::string, std::string> endOf(int descriptor, decltype(getsockname)* getName) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t length = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (getName(descriptor, address, &length) != 0 ||
      getnameinfo(address, length, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0)
    return {"an unknown address", "0"};
  return {host.data(), port.data()};
}

}  // namespace

Socket::~Socket() {
  if (isOpen()) ::close(descriptor_);
}

Socket Socket::listen(const std::string& host, std::uint16_t port, bool mustBeLoopback) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found); error != 0)
    throw std::invalid_argument(fmt::format("cannot find the host '{}': {}", host, gai_strerror(error)));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  // Of a name's addresses, Java tries one of IPv4 first.
  const addrinfo* address = found;
  while (address != nullptr && address->ai_family != AF_INET) address = address->ai_next;
  if (address == nullptr) address = found;
  if (mustBeLoopback && !isLoopback(*address))
    throw std::invalid_argument(fmt::format("{} is not a loopback address, so it needs a password", host));

  Socket socket(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (socket.isOpen()) switchOn(socket, SOL_SOCKET, SO_REUSEADDR);
  if (!socket.isOpen() || bind(socket.descriptor_, address->ai_addr, address->ai_addrlen) != 0 ||
      ::listen(socket.descriptor_, SOMAXCONN) != 0) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot listen on port {} of {}", port, host));
  }
  return socket;
}

std::pair<Socket, Socket> Socket::pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pair of sockets");
  return {Socket(ends[0]), Socket(ends[1])};
}

Socket Socket::accept() const {
  Socket peer(accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC));
  if (peer.isOpen()) {
    switchOn(peer, IPPROTO_TCP, TCP_NODELAY);
    switchOn(peer, SOL_SOCKET, SO_KEEPALIVE);
  }
  return peer;
}

std::uint16_t Socket::port() const {
  return static_cast<std::uint16_t>(std::stoi(endOf(descriptor_, getsockname).second));
}

std::string Socket::peerAddress() const { return endOf(descriptor_, getpeername).first; }

void Socket::shutDown() const { shutdown(descriptor_, SHUT_RDWR); }

std::optional<std::string_view> Channel::readFrame(std::size_t mostBytes, std::optional<Deadline> deadline) {
  if (unread().empty() && !receive(deadline)) return std::nullopt;
  const auto need = [&](std::size_t bytes) {
    while (unread().size() < bytes) {
      if (!deadline) deadline = std::chrono::steady_clock::now() + patience_;
      if (!receive(deadline)) throw ProtocolFault("the connection ended inside a frame");
    }
  };
  need(4);
  const std::size_t length = frameLength(unread(), mostBytes);
  need(length);
  const std::string_view frame = unread().substr(0, length);
  start_ += length;
  return frame;
}

std::string_view Channel::readSome(Deadline deadline) {
  receive(deadline);
  const std::string_view some = unread();
  start_ = end_;
  return some;
}

void Channel::write(std::string_view bytes) {
  std::optional<Deadline> deadline;
  while (!bytes.empty()) {
    unanswered_ = false;
    const ssize_t sent = send(socket_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno == EAGAIN) {
      if (!deadline) deadline = std::chrono::steady_clock::now() + patience_;
      await(POLLOUT, *deadline);
    } else if (errno != EINTR) {
      throw ProtocolFault("the connection ended before its reply");
    }
  }
}

bool Channel::receive(std::optional<Deadline> deadline) {
  // A driver holds a request back until the one before is acknowledged. With no reply to carry that, the
  // kernel would delay it by 40 ms.
  if (std::exchange(unanswered_, true)) switchOn(socket_, IPPROTO_TCP, TCP_QUICKACK);
  // The buffer grows with what has come, and not with what a frame claims.
  if (start_ == end_) {
    start_ = end_ = 0;
    if (buffer_.size() > 64 * usualBufferBytes) std::string().swap(buffer_);
  }
  if (end_ == buffer_.size()) {
    buffer_.erase(0, start_);
    end_ -= std::exchange(start_, 0);
    buffer_.resize(std::max(usualBufferBytes, 2 * end_));
  }
  // Sleeping and being woken would be a fifth of a look-up's round trip. So a peer whose last request came
  // quickly is waited for awake, though any other thread that can run goes first.
  constexpr std::chrono::microseconds quickly(100);
  const Deadline soon = std::chrono::steady_clock::now() + quickly;
  for (;; std::this_thread::yield()) {
    const bool staysAwake = isQuick_ && std::chrono::steady_clock::now() < soon;
    if (deadline && !staysAwake) await(POLLIN, *deadline);
    const ssize_t count = recv(socket_.descriptor(), buffer_.data() + end_, buffer_.size() - end_,
                               staysAwake ? MSG_DONTWAIT : 0);
    if (count < 0 && (errno == EINTR || (errno == EAGAIN && staysAwake))) continue;
    isQuick_ = std::chrono::steady_clock::now() < soon;
    if (count > 0) end_ += static_cast<std::size_t>(count);
    return count > 0;
  }
}

void Channel::await(short event, Deadline deadline) const {
  using std::chrono::milliseconds;
  for (pollfd watched{socket_.descriptor(), event, 0};;) {
    const milliseconds left = std::chrono::ceil<milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0)
      throw ProtocolFault(fmt::format("it kept the server waiting for {} ms", patience_.count()));
    if (poll(&watched, 1, static_cast<int>(std::min(left, milliseconds(60'000)).count())) > 0) return;
  }
}

}  // namespace plumbline::server
