// One visitor for std::visit, made of several lambdas.
#pragma once

namespace plumbline::engine {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace plumbline::engine
