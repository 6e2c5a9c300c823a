// A planned tree as text, one operator a line, for people who want to know why a statement is slow.
#pragma once

#include <string>

#include "bind/change.hpp"

namespace plumbline::engine {

std::string explain(const bound::Relation& relation);
std::string explain(const bound::Change& change);

}  // namespace plumbline::engine
