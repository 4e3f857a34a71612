#ifndef CITECAST_CORE_BASE_STATUS_MACROS_H_
#define CITECAST_CORE_BASE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Returns the status of `expression` from the calling function unless it is OK.
#define RETURN_IF_ERROR(expression) \
  CITECAST_RETURN_IF_ERROR(CITECAST_JOIN(error_, __COUNTER__), expression)

// ASSIGN_OR_RETURN(const Foo foo, MakeFoo()) unwraps a StatusOr, or returns its
// error from the calling function.
#define ASSIGN_OR_RETURN(target, expression)                             \
  CITECAST_ASSIGN_OR_RETURN(CITECAST_JOIN(result_, __COUNTER__), target, \
                            expression)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define CITECAST_RETURN_IF_ERROR(error, expression)                   \
  do {                                                                \
    if (absl::Status error = (expression); !error.ok()) return error; \
  } while (false)
#define CITECAST_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                                 \
  if (!result.ok()) return result.status();                   \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define CITECAST_JOIN(a, b) CITECAST_JOIN_EXPANDED(a, b)
#define CITECAST_JOIN_EXPANDED(a, b) a##b

#endif  // CITECAST_CORE_BASE_STATUS_MACROS_H_
