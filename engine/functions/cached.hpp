// Work that depends only on a pattern or format argument, done again only when that argument changes.
#pragma once

#include <optional>

#include "types/value.hpp"

namespace plumbline::engine::functions {

template <class Form>
class Cached {
 public:
  /// What `prepare` returned when the keys last differed from those before.
  template <class Prepare>
  const Form& get(const Value& key, const Value& secondKey, const Prepare& prepare) {
    if (!form_ || !identical(key, key_) || !identical(secondKey, secondKey_)) {
      form_ = prepare();
      key_ = key;
      secondKey_ = secondKey;
    }
    return *form_;
  }

  template <class Prepare>
  const Form& get(const Value& key, const Prepare& prepare) {
    return get(key, Value(), prepare);
  }

 private:
  Value key_;
  Value secondKey_;
  std::optional<Form> form_;
};

}  // namespace plumbline::engine::functions
