// What all of a job's requests work with.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/layout.hpp"
#include "formats/locators.hpp"
#include "formats/parameters.hpp"
#include "formats/row_encoder.hpp"
#include "job/interrupter.hpp"
#include "job/reply.hpp"
#include "plumbline/job_observer.hpp"
#include "plumbline/session.hpp"

namespace plumbline::server {

class ServerStatement;

/// How a client asks for a block of rows.
struct BlockShape {
  std::size_t mostRows = 0;
  std::size_t mostBytes = 0;
  /// Strings may go without their padding.
  bool mayVary = false;

  bool operator==(const BlockShape&) const = default;
};

/// The block that a client is expected to ask for in its very next request.
struct ExpectedBlock {
  ServerStatement* statement = nullptr;
  BlockShape shape;
  /// The encoder holds it.
  bool isEncoded = false;
};

struct JobContext {
  JobContext(Database& database, SessionOptions options, Interrupter& interrupter);

  /// Runs SQL that stands for a request of the driver's, and tells the observer.
  Condition run(const std::string& sql);
  void setMode(const SessionMode& changed);
  /// Undoes what a CHGJOB did to the formats of dates and times. The driver goes on reading the old ones.
  void keepFormats();
  /// Whether what is done now waits for the client's commit.
  bool isInTransaction() const { return !autoCommit && isolation != IsolationLevel::None; }

  Interrupter& interrupter;
  Session session;
  /// After the session, so that it ends first. It may be null.
  std::unique_ptr<JobObserver> observer;
  std::uint64_t statementsObserved = 0;

  /// As the driver last set them.
  FormatOptions formats;
  bool autoCommit = true;
  IsolationLevel isolation = IsolationLevel::None;
  /// A cursor that cannot go back is closed as its last row is sent.
  bool closesAtEnd = false;

  Locators locators;
  /// Those of rows whose statement has moved on. They last until the transaction ends.
  std::vector<std::uint32_t> strayLocators;

  Request request;
  Parameters parameters{locators};
  RowEncoder encoder{locators};
  Reply reply;
  ExpectedBlock expected;
};

/// The name that a driver means: it sends one as it is, or between quotes.
std::string withoutDelimiters(std::string name);

}  // namespace plumbline::server
