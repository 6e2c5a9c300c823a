#include "catalog/generator.hpp"

#include "base/error.hpp"

namespace plumbline::engine {

Value Generator::draw() {
  if (increment >= 0 ? next > maximum : next < minimum) {
    if (!cycle) fail(conditions::generatorUsedUp);
    next = increment >= 0 ? minimum : maximum;
  }
  previous = Value::wideDecimal(next, 0);
  next += increment;
  cachedLeft = (cachedLeft == 0 ? cache : cachedLeft) - 1;
  return previous;
}

void Generator::restart(Number value) {
  next = value;
  cachedLeft = 0;
}

void Generator::discardCache() { restart(next + increment * cachedLeft); }

}  // namespace plumbline::engine
