// A hash table of the names in scope, with the newest first in each bucket.
#include "plugin/ptx/operation/scopes.h"
#include <stdlib.h>
#include <string.h>

static unsigned bucket_of(const char *name, size_t length) {
  unsigned hash = 0;
  for (size_t i = 0; i < length; i++) hash = hash * 31 + (unsigned char)name[i];
  return hash % SCOPE_BUCKETS;
}

static Symbol *find(const Scopes *scopes, const char *name, size_t length, bool is_range) {
  for (Symbol *symbol = scopes->buckets[bucket_of(name, length)]; symbol; symbol = symbol->next_in_bucket) {
    const Statement *statement = symbol->statement;
    if (!strncmp(statement->name, name, length) && !statement->name[length] &&
        is_range == (statement->declaration.range != 0))
      return symbol;
  }
  return NULL;
}

Symbol *scopes_find(const Scopes *scopes, const char *name, uint64_t *index) {
  size_t length = strlen(name);
  Symbol *found = find(scopes, name, length, false);
  *index = 0;
  for (size_t stem = length - 1; stem > 0 && length - stem < 10 && name[stem] >= '0' && name[stem] <= '9'; stem--) {
    Symbol *range = find(scopes, name, stem, true);
    uint64_t number = strtoull(name + stem, NULL, 10);
    if (!range || number >= range->statement->declaration.range || (found && found->depth >= range->depth)) continue;
    found = range;
    *index = number;
  }
  return found;
}

Value *symbol_storage(Scopes *scopes, Symbol *symbol, uint64_t index) {
  struct Storage **node = &symbol->storage;
  for (uint64_t bits = index; *node && (*node)->index != index; bits >>= 1) node = &(*node)->children[bits & 1];
  if (!*node) *node = arena_alloc(scopes->arena, sizeof **node);
  (*node)->index = index;
  return &(*node)->value;
}

static Symbol *declare(Scopes *scopes, Source *owner, const Statement *statement) {
  Symbol *symbol = arena_alloc(scopes->arena, sizeof *symbol);
  Symbol **bucket = &scopes->buckets[bucket_of(statement->name, strlen(statement->name))];
  *symbol = (Symbol){statement, owner, .depth = scopes->depth, .next_in_bucket = *bucket, .older = scopes->newest};
  return *bucket = scopes->newest = symbol;
}

// A branch may name a label before it, so a scope's labels are declared as the scope is entered.
static void declare_labels(Scopes *scopes, Source *owner, unsigned first) {
  const Program *program = &owner->program;
  int depth = 0;
  for (const Statement *at = program->statements + first; at < program->statements + program->count && depth >= 0;
       at++) {
    depth += (at->kind == STATEMENT_OPEN) - (at->kind == STATEMENT_CLOSE);
    if (!depth && (at->kind == STATEMENT_LABEL || at->kind == STATEMENT_TARGETS)) declare(scopes, owner, at);
  }
}

static const char *close_scope(Scopes *scopes, Source *owner, unsigned index) {
  if (!scopes->depth) {
    scopes->closed_too_many = true;
    return "'}' closes no scope";
  }
  for (; scopes->newest && scopes->newest->depth == scopes->depth; scopes->newest = scopes->newest->older) {
    const char *name = scopes->newest->statement->name;
    scopes->buckets[bucket_of(name, strlen(name))] = scopes->newest->next_in_bucket;
  }
  scopes->depth--;
  if (scopes->own_depth)
    scopes->own_depth--;
  else
    declare_labels(scopes, owner, index + 1);
  return NULL;
}

static const char *check_declaration(Scopes *scopes, const Declaration *declaration, const PtxType *type) {
  if (!type || (type->bits < 8 && type->kind != TYPE_PREDICATE))
    return arena_format(scopes->arena, "'.%s' is not a type that can be declared", declaration->type);
  if (!strcmp(declaration->space, "reg")) return declaration->length ? "a register can't be an array" : NULL;
  return type->kind == TYPE_PREDICATE || declaration->range ? "only registers can be predicates or ranges" : NULL;
}

const char *scopes_enter(Scopes *scopes, Source *owner, unsigned index) {
  const Statement *statement = &owner->program.statements[index];
  if (!index) {
    scopes->own_depth = 0;
    declare_labels(scopes, owner, 0);
  }
  if (statement->kind == STATEMENT_INSTRUCTION) return NULL;
  if (statement->kind == STATEMENT_CLOSE) return close_scope(scopes, owner, index);
  if (statement->kind == STATEMENT_OPEN) {
    scopes->depth++;
    scopes->own_depth++;
    declare_labels(scopes, owner, index + 1);
    return NULL;
  }
  // A later source may declare a name again, as happens when its function is inlined twice.
  const Symbol *other = find(scopes, statement->name, strlen(statement->name), statement->declaration.range != 0);
  if (other && other->statement != statement && other->owner == owner && other->depth == scopes->depth)
    return arena_format(scopes->arena, "'%s' is declared twice in one scope", statement->name);
  if (statement->kind != STATEMENT_DECLARATION) return NULL;
  const PtxType *type = ptx_type(statement->declaration.type);
  const char *problem = check_declaration(scopes, &statement->declaration, type);
  if (!problem) declare(scopes, owner, statement)->type = type;
  return problem;
}
