#include "hunt/rehearsal.hpp"

#include "targets/engine.hpp"

namespace plumbline::harness {

std::vector<Reply> repliesTo(const Move& move, Target& target) {
  std::vector<Reply> replies;
  replies.push_back(target.execute(move.sql));
  for (const std::string& check : move.checks) replies.push_back(target.execute(check));
  return replies;
}

Rehearsal rehearse(std::uint64_t seed, std::uint64_t number) {
  Rehearsal rehearsal{number, generateProgram(seed, number), {}};
  const std::unique_ptr<Target> reference = referenceEngine({}).connect();
  reference->reset({});
  for (const Move& move : rehearsal.program) rehearsal.replies.push_back(repliesTo(move, *reference));
  return rehearsal;
}

Rehearsal Rehearsals::next() {
  if (ready_.empty()) {
    ready_ = coming_.get();
    prepareBatch();
  }
  Rehearsal rehearsal = std::move(ready_.front());
  ready_.pop_front();
  return rehearsal;
}

void Rehearsals::prepareBatch() {
  static constexpr std::uint64_t batchSize = 8;
  coming_ = std::async(std::launch::async, [seed = seed_, before = prepared_] {
    std::deque<Rehearsal> batch;
    while (batch.size() < batchSize) batch.push_back(rehearse(seed, before + batch.size() + 1));
    return batch;
  });
  prepared_ += batchSize;
}

}  // namespace plumbline::harness
