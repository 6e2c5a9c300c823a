#include "net/peer.hpp"

#include <optional>
#include <utility>

#include "job/attributes.hpp"
#include "net/sign_on.hpp"
#include "stream/text.hpp"

namespace plumbline::server {
namespace {

/// Says whether the peer goes on to a job.
bool signOn(Channel& channel, SignOn& exchange, Deadline deadline) {
  while (const std::optional<std::string_view> frame = channel.readFrame(mostSignOnBytes, deadline)) {
    std::string reply;
    const SignOn::Step step = exchange.answer(*frame, reply);
    channel.write(reply);
    if (step == SignOn::Step::Refuse) throw ProtocolFault(exchange.refusal());
    if (step != SignOn::Step::Continue) return step == SignOn::Step::StartJob;
  }
  return false;
}

}  // namespace

void Peer::serveDatabase(Database& database, ServerJob::Cancel cancel) {
  Channel channel(socket_, options_.patience);
  SignOn exchange(options_.password, textCcsidOf(options_.session.job.ccsid));
  if (!signOn(channel, exchange, patienceFromNow())) return;

  ServerJob job(database, options_, exchange.user(), interrupter_, std::move(cancel));
  {
    const std::lock_guard lock(mutex_);
    jobIdentifier_ = jobIdentifier(job.name());
  }
  std::string reply;
  exchange.welcome(job.name(), reply);
  for (;;) {
    channel.write(reply);
    recycle(reply);
    job.workAhead();
    const std::optional<std::string_view> frame = channel.readFrame(mostFrameBytes, std::nullopt);
    if (!frame || !job.answer(*frame, reply)) return;
  }
}

void Peer::servePort(std::uint16_t port) {
  Channel channel(socket_, options_.patience);
  // Nothing marks the end of a service's name, which a driver sends in one piece.
  const std::string_view service = channel.readSome(patienceFromNow());
  const bool isServed = service == "as-database" || service == "as-signon";
  std::string reply;
  Writer(reply).u8(isServed ? '+' : '-').u32(isServed ? port : 0);
  if (!service.empty()) channel.write(reply);
}

bool Peer::runsJob(std::string_view identifier) const {
  const std::lock_guard lock(mutex_);
  return !jobIdentifier_.empty() && jobIdentifier_ == identifier;
}

}  // namespace plumbline::server
