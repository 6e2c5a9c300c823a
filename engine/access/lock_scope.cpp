#include <algorithm>

#include "access/locker.hpp"

namespace plumbline::engine {
namespace {

constexpr unsigned changingModes =
    bitOf(LockMode::SharedUpdate) | bitOf(LockMode::ExclusiveAllowRead) | bitOf(LockMode::Exclusive);

void noteDisturbances(Hold& hold) {
  for (Hold* other : hold.object->holds) {
    if (other->owner == hold.owner) continue;
    other->isDisturbed |= (hold.modes & changingModes) != 0;
    hold.isDisturbed |= (other->modes & changingModes) != 0;
  }
}

}  // namespace

LockScope::LockScope(LockScope& other, Cursor cursor) : locker_(other.locker_), cursor_(cursor) {
  locker_->cursors_.push_back(this);
  first_ = std::exchange(other.first_, nullptr);
  for (Hold* hold = first_; hold; hold = hold->nextInScope) hold->scope = this;
}

LockScope::~LockScope() {
  release();
  if (cursor_ != Cursor::None) std::erase(locker_->cursors_, this);
}

void LockScope::lock(Lockable& object, LockMode mode) {
  if (!locker_->isAlone() && locker_->isBarred(object, {mode})) locker_->wait(object, {mode});
  Hold& hold = on(object);
  hold.modes |= bitOf(mode);
  if (!locker_->isAlone()) noteDisturbances(hold);
}

Hold& LockScope::find(Lockable& object) {
  for (Hold* hold : object.holds) {
    if (hold->scope == this) return *hold;
  }
  Hold*& unused = locker_->unusedHolds_;
  if (!unused) unused = &locker_->holds_.emplace_back();
  object.holds.push_back(unused);
  Hold& hold = *std::exchange(unused, unused->nextInScope);
  hold.owner = locker_;
  hold.scope = this;
  hold.object = &object;
  hold.nextInScope = std::exchange(first_, &hold);
  return hold;
}

void LockScope::releaseRows() {
  for (Hold* hold = first_; hold; hold = hold->nextInScope) {
    hold->readRows.clear();
    hold->updateRows.clear();
    if (hold->object && !locker_->isAlone()) Locker::wakeWaiters(*hold->object);
  }
}

void LockScope::releaseAll() {
  while (first_) {
    Hold& hold = *std::exchange(first_, first_->nextInScope);
    if (hold.object) {
      hold.object->remove(hold);
      if (!locker_->isAlone()) Locker::wakeWaiters(*hold.object);
    }
    hold.modes = 0;
    hold.readRows.clear();
    hold.updateRows.clear();
    hold.hasChanges = hold.isDisturbed = false;
    hold.formerRows.reset();
    hold.wanted.reset();
    hold.nextInScope = std::exchange(locker_->unusedHolds_, &hold);
  }
}

}  // namespace plumbline::engine
