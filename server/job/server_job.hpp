// A connection that has signed on: one session, and the answer to each of its requests. It knows no socket.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "job/context.hpp"
#include "job/server_statement.hpp"
#include "plumbline/server.hpp"

namespace plumbline::server {

class ServerJob {
 public:
  /// Interrupts the job that has this jobIdentifier, and says whether there is one.
  using Cancel = std::function<bool(std::string_view identifier)>;

  ServerJob(Database& database, const ServerOptions& options, const std::string& user,
            Interrupter& interrupter, Cancel cancel);

  const std::string& name() const { return context_.session.jobName(); }
  /// Appends the reply, if the request wants one. False if it was the last. Throws ProtocolFault.
  bool answer(std::string_view frame, std::string& out);
  /// For when a reply has gone: does what the next request is likely to need, while the client is busy.
  void workAhead();

 private:
  void dispatch(const ExpectedBlock& expected);
  void dispatchSql(const ExpectedBlock& expected);
  ServerStatement& statement();
  const Layout* descriptor() const;
  void setDescriptor();
  void endTransaction(std::string_view verb);
  void readLob();
  void writeLob();
  void cancelAnother();

  JobContext context_;
  Cancel cancel_;
  /// Each is by the number that the client gave it. Statements are in order, for the commit that visits them.
  std::map<std::uint16_t, ServerStatement> statements_;
  std::unordered_map<std::uint16_t, Layout> descriptors_;
  std::unordered_map<std::uint16_t, Outcome> outcomes_;
};

}  // namespace plumbline::server
