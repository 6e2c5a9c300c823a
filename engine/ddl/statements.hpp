// One function for each DDL statement. When one fails, its caller takes back what it has done.
#pragma once

#include "ddl/definer.hpp"

namespace plumbline::engine {

void define(const ast::CreateTable& create, Definer& definer);
void define(const ast::AlterTable& alter, Definer& definer);
void define(const ast::CreateView& create, Definer& definer);
void define(const ast::CreateIndex& create, Definer& definer);
void define(const ast::CreateAlias& create, Definer& definer);
void define(const ast::CreateSchema& create, Definer& definer);
void define(const ast::CreateSequence& create, Definer& definer);
void define(const ast::AlterSequence& alter, Definer& definer);
void define(const ast::CreateType& create, Definer& definer);
void define(const ast::CreateVariable& create, Definer& definer);
void define(const ast::CreateRoutine& create, Definer& definer);
void define(const ast::AlterRoutine& alter, Definer& definer);
void define(const ast::CreateTrigger& create, Definer& definer);
void define(const ast::AlterTrigger& alter, Definer& definer);
void define(const ast::Drop& drop, Definer& definer);
void define(const ast::Rename& rename, Definer& definer);
void define(const ast::Annotate& annotate, Definer& definer);
void define(const ast::Authorize& authorize, Definer& definer);

}  // namespace plumbline::engine
