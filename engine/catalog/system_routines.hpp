// The routines that the system supplies and that are written in SQL.
#pragma once

#include "catalog/catalog.hpp"

namespace plumbline::engine {

/// Null if there is none of this name.
Definition<Routine> systemRoutine(const QualifiedName& name);

}  // namespace plumbline::engine
