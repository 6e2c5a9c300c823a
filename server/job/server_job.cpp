#include "job/server_job.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "job/attributes.hpp"
#include "stream/text.hpp"

namespace plumbline::server {
namespace {

enum class Function : std::uint16_t {
  Ping = 0x0000,
  Prepare = 0x1803,
  Open = 0x1804,
  Execute = 0x1805,
  ExecuteImmediate = 0x1806,
  Commit = 0x1807,
  Rollback = 0x1808,
  Close = 0x180A,
  Fetch = 0x180B,
  /// Of Service::NativeDatabase.
  ChangeLibraryList = 0x180C,
  OpenAndFetch = 0x180E,
  CreatePackage = 0x180F,
  ReadLob = 0x1816,
  WriteLob = 0x1817,
  Cancel = 0x1818,
  FreeLob = 0x1819,
  CreateStatement = 0x1D00,
  DeleteStatement = 0x1D02,
  ChangeStatement = 0x1D03,
  SetDescriptor = 0x1E00,
  DeleteDescriptor = 0x1E01,
  ResendResults = 0x1F00,
  DeleteResults = 0x1F01,
  SetAttributes = 0x1F80,
  End = 0x1FFF
};

Function functionOf(const Request& request) { return static_cast<Function>(request.header.function); }

Refusal unknownRequest(const Header& header) {
  const bool isXa = header.service == Service::Sql && (header.function & 0xFFF0) == 0x18A0;
  if (header.service == Service::Sql && header.function == 0x1809) return notImplemented("CONNECT");
  if (isXa) return notImplemented("XA transactions");
  if (header.service == Service::Objects) return notImplemented("metadata source=0");
  return notImplemented(
      fmt::format("request {:04X} of server {:04X}", header.function, static_cast<int>(header.service)));
}

}  // namespace

ServerJob::ServerJob(Database& database, const ServerOptions& options, const std::string& user,
                     Interrupter& interrupter, Cancel cancel)
    : context_(database, options.session, interrupter), cancel_(std::move(cancel)) {
  if (options.observe) context_.observer = options.observe({user, context_.session});
}

bool ServerJob::answer(std::string_view frame, std::string& out) {
  Request& request = context_.request;
  Reply& reply = context_.reply;
  request.readDatabase(frame);
  if (functionOf(request) == Function::End) return false;
  context_.interrupter.startRequest();
  reply.start(request);
  try {
    dispatch(std::exchange(context_.expected, {}));
  } catch (const Refusal& refusal) {
    reply.fail(refusal.condition);
    reply.outcome.hasSqlca = functionOf(request) != Function::SetAttributes;
  }
  if (request.wants(bits::reply)) {
    reply.write(out, context_.formats.ccsid);
    outcomes_[request.results] = std::move(reply.outcome);
  }
  return true;
}

void ServerJob::workAhead() {
  const ExpectedBlock& expected = context_.expected;
  if (expected.statement != nullptr) expected.statement->encodeAhead(expected.shape);
}

void ServerJob::dispatch(const ExpectedBlock& expected) {
  const Request& request = context_.request;
  const Service service = request.header.service;
  if (service == Service::NativeDatabase && functionOf(request) == Function::ChangeLibraryList)
    return changeLibraryList(context_);
  if (service != Service::Sql) throw unknownRequest(request.header);
  dispatchSql(expected);
}

void ServerJob::dispatchSql(const ExpectedBlock& expected) {
  const Request& request = context_.request;
  Outcome& outcome = context_.reply.outcome;
  switch (functionOf(request)) {
    using enum Function;
    case SetAttributes: setAttributes(context_); break;
    case CreateStatement: statements_.erase(request.statement); [[fallthrough]];
    case ChangeStatement: statement().configure(); break;
    case DeleteStatement: statements_.erase(request.statement); break;
    case SetDescriptor: setDescriptor(); break;
    case DeleteDescriptor: descriptors_.erase(request.descriptor); break;
    case ResendResults: outcome = outcomes_[request.results]; break;
    case DeleteResults: outcomes_.erase(request.results); break;
    case Prepare: statement().prepare(); break;
    case ExecuteImmediate: statement().executeImmediate(); break;
    case Execute: statement().execute(descriptor()); break;
    case Open: statement().open(descriptor()); break;
    case OpenAndFetch: statement().openAndFetch(descriptor()); break;
    case Fetch: statement().fetch(expected); break;
    case Close: statement().close(); break;
    case Commit: endTransaction("COMMIT"); break;
    case Rollback: endTransaction("ROLLBACK"); break;
    case ReadLob: readLob(); break;
    case WriteLob: writeLob(); break;
    case FreeLob: context_.locators.free(request.require(0x3818).u32()); break;
    case Function::Cancel: cancelAnother(); break;
    // A package only saves preparing. A driver that is told that its own is new prepares each statement.
    case CreatePackage: break;
    // A driver tests its connection with a function that no server has, and expects to be told so.
    case Ping: outcome = {.errorClass = ErrorClass::Server, .returnCode = -201}; break;
    default: throw unknownRequest(request.header);
  }
}

ServerStatement& ServerJob::statement() {
  return statements_.try_emplace(context_.request.statement, context_).first->second;
}

const Layout* ServerJob::descriptor() const {
  const auto found = descriptors_.find(context_.request.descriptor);
  return found == descriptors_.end() ? nullptr : &found->second;
}

void ServerJob::setDescriptor() {
  // This request has no reply. If it is refused, the next that needs the descriptor must not find the old.
  const Request& request = context_.request;
  descriptors_.erase(request.descriptor);
  descriptors_.emplace(request.descriptor, readDescriptor(request.require(0x381E)));
}

void ServerJob::endTransaction(std::string_view verb) {
  const bool holds = context_.request.number<std::uint8_t>(0x380F) == 1;
  context_.reply.outcome.set(context_.run(fmt::format("{}{}", verb, holds ? " HOLD" : "")));
  if (context_.reply.outcome.condition.isError()) return;
  for (auto& [number, each] : statements_) each.endTransaction(holds);
  context_.locators.remove(context_.strayLocators);
}

void ServerJob::readLob() {
  const Request& request = context_.request;
  const Locators::Lob& lob = context_.locators.at(request.require(0x3818).u32());
  const std::size_t start = std::min(request.require(0x381A).u32() * lob.unitBytes, lob.bytes.size());
  const std::string_view piece =
      std::string_view(lob.bytes).substr(start, request.require(0x3819).u32() * lob.unitBytes);
  Reply& reply = context_.reply;
  reply.add(bits::rows, 0x3810, [&](Writer& out) { out.u16(4).u32(lob.bytes.size() / lob.unitBytes); });
  reply.add(bits::rows, 0x380F,
            [&](Writer& out) { out.u16(lob.ccsid).u32(piece.size() / lob.unitBytes).bytes(piece); });
}

void ServerJob::writeLob() {
  const Request& request = context_.request;
  Reader data = request.require(0x381D);
  data.take(2);
  context_.locators.write(request.require(0x3818).u32(), request.require(0x381A).u32(), data.take(data.u32()),
                          request.number<std::uint8_t>(0x3822) != ebcdicOne);
}

void ServerJob::cancelAnother() {
  if (!cancel_(readText(context_.request.require(0x3826))))
    throw Refusal(-204, "42704", "the job to cancel was not found");
}

}  // namespace plumbline::server
