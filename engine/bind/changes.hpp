// Binds INSERT, UPDATE, DELETE and MERGE.
#pragma once

#include "bind/binder.hpp"
#include "syntax/change.hpp"

namespace plumbline::engine {

bound::Change bindInsert(Binder& binder, const ast::Insert& insert);
bound::Change bindUpdate(Binder& binder, const ast::Update& update);
bound::Change bindDelete(Binder& binder, const ast::Delete& deletion);
bound::Change bindMerge(Binder& binder, const ast::Merge& merge);

}  // namespace plumbline::engine
